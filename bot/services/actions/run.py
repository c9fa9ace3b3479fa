"""One draft being worked on: running it, rolling its dice, and committing its outcome."""

import json
from dataclasses import dataclass, field, replace
from typing import Self

from bot.services import commit, outbox
from bot.services.actions import drafts
from bot.services.actions.drafts import Draft
from bot.services.battles import reports
from bot.services.dice import fairness, rolling, sealing
from bot.services.open_campaign import OpenCampaign
from rules.campaign.game import AnyGame
from rules.campaign.run import Run, dice_due, run
from rules.campaign.system import AnyAction, Scope
from rules.engine.ask import Ask, Due, Secret
from rules.engine.dice import Keep, Throw
from rules.engine.sheets import Sheet, Target
from rules.engine.text import dotted
from rules.season import REPORT
from storage import drafts as stored_drafts
from storage import journal, rolls


@dataclass
class Flow:
    opened: OpenCampaign
    action: AnyAction
    draft: Draft
    id: int = 0
    occurrence: int = 0
    """How many times this slot has been committed and not undone."""
    thrown: dict[str, Throw] = field(default_factory=dict)
    secrets: dict[str, Secret] = field(default_factory=dict)
    seed: bytes = b""

    @classmethod
    async def open(
        cls, opened: OpenCampaign, action: AnyAction, draft: Draft, draft_id: int = 0
    ) -> Self:
        await drafts.authorise(opened, action, draft)
        flow = cls(opened, action, draft, draft_id)
        last = await journal.latest_in_slot(opened.sql, opened.id, flow.slot, undone=False)
        flow.occurrence = last.occurrence + 1 if last else 0
        stored = await rolls.faces(opened.sql, opened.id, flow.keepers.values())
        flow.thrown = {key: Throw.model_validate_json(throw) for key, throw in stored.items()}
        if draft.roster and (draft.battle or action.scope is Scope.UPCOMING):
            flow.secrets = await sealing.visible(opened, flow.game)
        return flow

    @property
    def slot(self) -> str:
        return drafts.slot(self.action, self.draft)

    @property
    def dice_slot(self) -> str:
        return f"{self.slot}/{self.occurrence}"

    @property
    def keepers(self) -> dict[Keep, str]:
        """The slot in which each kind of faces is stored."""
        holder = self.draft.holder
        return {
            "action": self.dice_slot,
            "battle": f"{self.draft.battle}/{holder}",
            "roster": holder,
        }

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
        return Ask(self.draft.answers, self.thrown, self.secrets, None, self.draft.take_defaults)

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
        if drawn := result.ask.drawn:
            assert not any(secret.throw for secret in result.ask.sealed), (
                "a seed is public or secret"
            )
            answers = json.dumps(self.draft.answers)
            spent = await rolling.spend(
                opened.request,
                opened.sql,
                opened.id,
                self.seed,
                drawn,
                slot=self.dice_slot,
                answers=answers,
            )
            await self._keep([t.model_copy(update={"roll": spent.number}) for t in result.ask.used])
            if self.action.name == REPORT:
                await reports.put_on_record(opened, self.draft.battle)
            self.draft.rolled, self.draft.bound_by = True, [*self.draft.answers]
            sheet = Sheet(
                f"🎲 {self.action.title}",
                [dotted(f"Battle {self.draft.battle}" * bool(self.draft.battle), self.byline)],
                rolling.blocks(drawn),
                small=spent.small_print,
            )
            await outbox.post(opened, opened.stamp(sheet, Target("")), seal=spent.next_seal)
        return result

    async def _keep(self, throws: list[Throw]) -> None:
        """Store the faces that are new. Fewer dice than were once rolled drop none of them."""
        known = {key: len(throw.faces) for key, throw in self.thrown.items()}
        new = [throw for throw in throws if len(throw.faces) > known.get(throw.key, 0)]
        if new:
            self.thrown |= {throw.key: throw for throw in new}
            rows = [(self.keepers[t.keep], t.key, t.model_dump_json()) for t in new]
            await rolls.keep_faces(self.opened.sql, self.opened.id, rows)

    async def own_up(self, result: Run) -> None:
        """Add to a finished run what the table should know about its dice."""
        for throw in result.ask.used:
            if throw.typed:
                result.log.line(f"{throw.label}: {throw}", "Rolled at the table")
        if not self.thrown:
            return
        changed: dict[str, None] = {}
        for roll in await self._rolls_seen(result):
            seen = json.loads(roll.answers)
            for key, label in result.ask.labels.items():
                if key in seen and _unordered(seen[key]) != _unordered(self.draft.answers[key]):
                    changed[label] = None
        for label in changed:
            result.log.line(label, "Changed after the dice were seen")

    async def _rolls_seen(self, result: Run) -> list[rolls.Roll]:
        """Those of this occurrence, and those of an earlier one whose faces have come back."""
        sql = self.opened.sql
        seen = await rolls.in_slot(sql, self.opened.id, self.dice_slot)
        used = {self.thrown[t.key].roll for t in result.ask.used if t.key in self.thrown}
        for number in sorted(used - {0, *(roll.number for roll in seen)}):
            roll = await rolls.numbered(sql, self.opened.actor.server, number)
            if roll and roll.slot.startswith(f"{self.slot}/"):
                seen.append(roll)
        return seen

    async def save(self) -> None:
        row = stored_drafts.DraftRow(self.id, self.draft.model_dump_json())
        user = self.opened.actor.person.id
        self.id = await stored_drafts.save(self.opened.sql, self.opened.id, user, self.slot, row)

    async def discard(self) -> None:
        await stored_drafts.discard(
            self.opened.sql, self.opened.id, self.opened.actor.person.id, self.slot
        )

    async def commit(self, result: Run) -> journal.Entry | None:
        """Apply a finished run. One that changed and said nothing leaves no entry."""
        opened, action, game, log = self.opened, self.action, result.game, result.log
        is_report = action.name == REPORT
        if is_report:
            await opened.fetch(f"battle/{game.battle_number}")
            game.side.outcome = log.notes
        await self.discard()
        await self._keep(result.ask.used)
        await sealing.seal(opened, game, result.ask.sealed, self.seed)
        changes = game.copies.changes()
        if not (changes or log.notes or result.ask.used):
            return None
        upset = reports.upset_by(opened, changes)
        made = commit.entry(opened, action.name, log.title or action.title, log.notes, self.byline)
        made = made._replace(
            roster=0 if action.scope is Scope.CAMPAIGN else game.roster_id,
            battle=game.battle_number,
            slot=self.slot,
            occurrence=self.occurrence,
            answers=json.dumps(self.draft.answers if is_report else {}),
            awards=commit.AWARDS.dump_json(log.awards).decode(),
            undoable=action.undoable,
            minor=action.scope in (Scope.LIVE, Scope.SEAT)
            and not (action.announce or is_report or self.for_another),
        )
        made = await commit.commit(opened, made, changes)
        if is_report:
            await reports.tell_the_table(opened, self.game, made, log)
        elif log.notes and (action.announce or self.for_another or log.pings):
            await commit.announce(opened, made, log)
        for battle in upset:
            await reports.take_back(opened, battle)
        return made


def _unordered(raw: str | list[str]) -> str | list[str]:
    return raw if isinstance(raw, str) else sorted(raw)
