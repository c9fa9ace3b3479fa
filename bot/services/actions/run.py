"""One draft being worked on: running its action as far as its answers and dice go."""

import json
from dataclasses import dataclass, field, replace
from typing import Self

from bot.services import commit, outbox
from bot.services.actions import drafts
from bot.services.actions.drafts import Draft
from bot.services.battles import reports
from bot.services.dice import fairness, rolling, sealing
from bot.services.dice.faces import Faces
from bot.services.open_campaign import OpenCampaign
from rules.campaign.game import AnyGame
from rules.campaign.run import Run, dice_due, run
from rules.campaign.system import AnyAction, Scope
from rules.engine.ask import Ask, Due, Secret
from rules.engine.sheets import Sheet, Target
from rules.engine.text import dotted
from storage import drafts as stored_drafts
from storage import journal


@dataclass
class Flow:
    opened: OpenCampaign
    action: AnyAction
    draft: Draft
    faces: Faces
    id: int = 0
    secrets: dict[str, Secret] = field(default_factory=dict)
    seed: bytes = b""

    @classmethod
    async def open(
        cls, opened: OpenCampaign, action: AnyAction, draft: Draft, draft_id: int = 0
    ) -> Self:
        await drafts.authorise(opened, action, draft)
        slot = drafts.slot(action, draft)
        last = await journal.latest_in_slot(opened.sql, opened.id, slot, undone=False)
        faces = await Faces.load(opened, slot, last.occurrence + 1 if last else 0, draft.holder)
        flow = cls(opened, action, draft, faces, draft_id)
        if draft.roster and (draft.battle or action.scope is Scope.UPCOMING):
            flow.secrets = await sealing.visible(opened, flow.game)
        return flow

    @property
    def slot(self) -> str:
        return drafts.slot(self.action, self.draft)

    @property
    def game(self) -> AnyGame:
        draft = self.draft
        game = self.opened.game(draft.roster, draft.battle, draft.subject)
        return replace(game, player=draft.player, payload=draft.payload)

    @property
    def for_another(self) -> bool:
        """An organiser is acting for a player. A campaign-wide action only names one."""
        others = self.draft.player.id != self.opened.actor.person.id
        return others and self.action.scope is not Scope.CAMPAIGN

    @property
    def byline(self) -> str:
        return commit.byline(self.opened, self.draft.player if self.for_another else None)

    @property
    def bound(self) -> bool:
        return self.action.binding and self.draft.rolled

    def _ask(self) -> Ask:
        draft = self.draft
        return Ask(draft.answers, self.faces.thrown, self.secrets, None, draft.take_defaults)

    async def run(self) -> Run:
        return await self.opened.read(lambda: run(self.action, self.game, self._ask()))

    async def dice_due(self) -> list[Due]:
        return await self.opened.read(lambda: dice_due(self.action, self.game, self._ask()))

    async def roll(self) -> Run:
        """Run, drawing every roll up to the next question, and post the faces."""
        opened = self.opened
        self.seed = await rolling.seed(opened.request, opened.sql, opened.id)

        def attempt() -> Run:
            seeded = fairness.SeededDice(self.seed, opened.actor.interaction)
            ask = replace(self._ask(), draw=lambda due: seeded.roll(due.count, due.sides))
            return run(self.action, self.game, ask)

        result = await opened.read(attempt)
        if result.ask.drawn:
            await self._spend_seed(result.ask)
        return result

    async def _spend_seed(self, ask: Ask) -> None:
        opened, draft = self.opened, self.draft
        assert not any(secret.throw for secret in ask.sealed), "a seed is public or secret"
        spent = await rolling.spend(
            opened.request,
            opened.sql,
            opened.id,
            self.seed,
            ask.drawn,
            slot=self.faces.own_slot,
            answers=json.dumps(draft.answers),
        )
        await self.faces.keep(t.model_copy(update={"roll": spent.number}) for t in ask.used)
        if self.action.is_report:
            await reports.put_on_record(opened, draft.battle)
        draft.rolled, draft.bound_by = True, [*draft.answers]
        sheet = Sheet(
            f"🎲 {self.action.title}",
            [dotted(f"Battle {draft.battle}" if draft.battle else "", self.byline)],
            rolling.blocks(ask.drawn),
            small=spent.small_print,
        )
        await outbox.post(opened, opened.stamp(sheet, Target("")), seal=spent.next_seal)

    async def save(self) -> None:
        row = stored_drafts.DraftRow(self.id, self.draft.model_dump_json())
        user = self.opened.actor.person.id
        self.id = await stored_drafts.save(self.opened.sql, self.opened.id, user, self.slot, row)

    async def discard(self) -> None:
        user = self.opened.actor.person.id
        await stored_drafts.discard(self.opened.sql, self.opened.id, user, self.slot)
