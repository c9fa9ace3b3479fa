"""One draft being worked on: running its action as far as its answers and dice go."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from bot.services import commit
from bot.services.actions import drafts
from bot.services.actions.drafts import Draft
from bot.services.battles import reports
from bot.services.dice import fairness, rolling, sealing
from bot.services.dice.faces import Faces
from bot.services.dice.messages import Thread
from bot.services.open_campaign import OpenCampaign
from rules.campaign.game import AnyGame
from rules.campaign.run import Run, dice_due, run
from rules.campaign.system import AnyAction, Scope
from rules.engine.ask import Ask, Due, Secret
from rules.engine.questions import Raw
from rules.engine.sheets import Block, Button, Target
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

    async def thread(self) -> Thread:
        """The dice message that this action's rolls join."""
        opened, draft = self.opened, self.draft
        if draft.battle and self.action.scope is not Scope.CAMPAIGN:
            return await Thread.of_side(opened, draft.battle, draft.roster)
        game, about = self.game, self.byline
        if draft.roster:
            about = dotted(await opened.read(lambda: game.name_of(game.roster)), about)
        return Thread(opened, self.faces.own_slot, self.action.title, about)

    def _ask(self, assuming: Mapping[str, Raw]) -> Ask:
        answers = {**self.draft.answers, **assuming}
        return Ask(answers, self.faces.thrown, self.secrets, None, self.draft.take_defaults)

    async def run(self) -> Run:
        return await self.opened.read(lambda: run(self.action, self.game, self._ask({})))

    async def dice_due(self, assuming: Mapping[str, Raw]) -> list[Due]:
        """The dice that come next, if any, given some further answers."""
        ask = self._ask(assuming)
        return await self.opened.read(lambda: dice_due(self.action, self.game, ask))

    async def roll(self) -> Run:
        """Run, drawing every roll up to the next question, and post the faces."""
        opened = self.opened
        self.seed = await rolling.seed(opened.request, opened.sql, opened.id)

        def attempt() -> Run:
            seeded = fairness.SeededDice(self.seed, opened.actor.interaction)
            ask = replace(self._ask({}), draw=lambda due: seeded.roll(due.count, due.sides))
            return run(self.action, self.game, ask)

        result = await opened.read(attempt)
        if result.ask.drawn:
            await self._spend_seed(result)
        return result

    async def _spend_seed(self, result: Run) -> None:
        opened, draft, ask = self.opened, self.draft, result.ask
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
        if self.action.scope is Scope.LIVE:
            await reports.note_dice(
                opened, draft.battle, draft.roster, of_report=self.action.is_report
            )
        draft.rolled, draft.bound_by = True, [*draft.answers]
        small = dotted(self.byline if self.for_another else "", spent.small_print)
        blocks = [*rolling.blocks(ask.drawn), Block(small=small)]
        waits = self._unfinished() if result.stop or self.action.confirm else None
        await (await self.thread()).add(blocks, seal=spent.next_seal, slot=self.slot, waits=waits)

    def _unfinished(self) -> Block:
        draft, title = self.draft, self.action.title
        resume = Target("resume", draft.action, draft.subject[:40], draft.roster, draft.battle)
        return Block(
            lines=[f"⏳ {title}: not finished"], button=Button("Continue", resume, "primary")
        )

    async def save(self) -> None:
        row = stored_drafts.DraftRow(self.id, self.draft.model_dump_json())
        user = self.opened.actor.person.id
        self.id = await stored_drafts.save(self.opened.sql, self.opened.id, user, self.slot, row)

    async def discard(self) -> None:
        user = self.opened.actor.person.id
        await stored_drafts.discard(self.opened.sql, self.opened.id, user, self.slot)
