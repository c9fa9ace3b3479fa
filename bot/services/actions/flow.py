"""One draft being worked on: running its action as far as its answers and dice go."""

from collections import ChainMap
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Self, TypeVar

from bot.services.actions import drafts
from bot.services.actions.drafts import Draft
from bot.services.core import armies
from bot.services.core.open_campaign import OpenCampaign
from bot.services.corrections.correcting import Corrected, Correction
from bot.services.corrections.rehearsal import Rehearsal
from bot.services.dice import rolling, sealing
from bot.services.dice.faces import Faces, answers_seen
from bot.services.dice.messages import DiceThread
from bot.services.saving import commit
from rules.campaign.game import AnyGame
from rules.campaign.run import Run, run
from rules.campaign.system import AnyAction, Scope
from rules.engine.ask import ROLL_ON, Ask, Due, NeedsDice, Secret
from rules.engine.dice import Throw
from rules.engine.log import Log, grouped
from rules.engine.questions import Raw
from rules.engine.sheets import Block, Sheet
from rules.engine.text import dotted
from rules.games.old_answers import ANSWER_FORMAT, Conversion
from rules.season.play import orders
from storage import campaigns, journal
from storage import drafts as stored_drafts

T = TypeVar("T")
Draw = Callable[[Due], Sequence[int]]

_MOST_DICE_LISTED = 40


async def _occurrence(opened: OpenCampaign, slot: str, draft: Draft) -> int:
    """A player who founds a roster in place of one that never fought gets the same dice again."""
    last = await journal.latest_in_slot(opened.sql, opened.id, slot, undone=False)
    if last is None:
        return 0
    refounding = last.roster and not draft.roster
    refounding = refounding and last.roster not in await opened.armies(draft.player)
    if refounding and not await campaigns.has_reported(opened.sql, opened.id, last.roster):
        return last.occurrence
    return last.occurrence + 1


@dataclass
class Flow:
    """One person's way through one action. The hooks at the end are what a report overrides."""

    opened: OpenCampaign
    action: AnyAction
    draft: Draft
    faces: Faces
    correction: Correction
    secrets: dict[str, Secret] = field(default_factory=dict)
    waiting: dict[str, Secret] = field(default_factory=dict)
    roller: rolling.Roller | None = None
    rehearsal: Rehearsal | None = None
    army_to_name: str = ""
    """The name of the army, where every screen has to say which it is for."""

    async def _rehearsed(self, what: str, work: Callable[[], Awaitable[T]]) -> T:
        if self.rehearsal is None:
            return await work()
        return await self.rehearsal.result((what, self.draft.model_dump_json()), work)

    @classmethod
    async def open(
        cls, opened: OpenCampaign, action: AnyAction, draft: Draft, rehearsal: Rehearsal | None
    ) -> Self:
        correction = Correction(opened, action)
        if rehearsal:
            correction = await rehearsal.take_up(correction)
            opened = correction.opened
        if draft.roster:  # A non-player army may have been handed on since the draft was begun.
            draft.player = armies.player_of(await opened.roster(draft.roster))
        await drafts.authorise(opened, action, draft)
        draft.upgrade(opened.system)
        slot = drafts.slot(action, draft)
        faces = await Faces.load(opened, slot, await _occurrence(opened, slot, draft), draft.holder)
        flow = cls(opened, action, draft, faces, correction, rehearsal=rehearsal)
        flow.secrets = await sealing.orders_for(opened, action, flow.game)
        if draft.roster and (draft.battle or action.scope is Scope.UPCOMING):
            flow.secrets = await sealing.visible(opened, flow.game)
        if draft.battle and action.scope is not Scope.CAMPAIGN and not flow.for_another:
            flow.waiting = await sealing.on_offer(opened, flow.game)
        if draft.roster and action.scope is not Scope.CAMPAIGN:
            flow.army_to_name = await armies.name_if_in_doubt(opened, draft.roster)
        if draft.format < ANSWER_FORMAT:
            await opened.read(flow._convert_old_answers)
        return flow

    def _convert_old_answers(self) -> None:
        """Run as far as the draft reaches, with made-up dice, so that each question comes up."""
        draft = self.draft
        ask = Ask(
            ChainMap(draft.answers, draft.defaults),
            self.faces.thrown,
            self.secrets,
            lambda due: [due.sides] * due.count,
            take_defaults=True,
            guessing=True,
            before_asking=Conversion(self.game, [draft.answers, draft.defaults]),
        )
        run(self.action, self.game, ask)
        draft.format = ANSWER_FORMAT

    @property
    def slot(self) -> str:
        return drafts.slot(self.action, self.draft)

    @property
    def game(self) -> AnyGame:
        return self.draft.game(self.opened)

    @property
    def for_another(self) -> bool:
        """Whether an organiser is acting for a player, whom a campaign-wide action only names."""
        others = self.draft.player.id != self.opened.user
        return others and self.action.scope is not Scope.CAMPAIGN

    @property
    def byline(self) -> str:
        return commit.byline(self.opened, self.draft.player if self.for_another else None)

    @property
    def bound_by_dice(self) -> bool:
        return self.action.binding and self.draft.rolled

    def is_final(self, keys: Sequence[str]) -> bool:
        """Whether any of these answers had been given when binding dice were rolled."""
        return self.bound_by_dice and any(key in self.draft.bound_by for key in keys)

    def may_go_back(self, result: Run) -> bool:
        return bool(result.ask.trail) and not self.is_final(result.ask.trail[-1])

    def tells(self, log: Log) -> bool:
        """Whether the channel is told of the outcome."""
        return bool(self.action.announce or self.for_another or log.pings)

    async def thread(self) -> DiceThread:
        """The dice message that this action's rolls join."""
        opened, draft = self.opened, self.draft
        if draft.battle and self.action.scope is not Scope.CAMPAIGN:
            return await DiceThread.of_side(opened, draft.battle, draft.roster)
        game, about = self.game, self.byline
        if draft.roster:
            about = dotted(await opened.read(lambda: game.name_of(game.roster)), about)
        return DiceThread(opened, self.faces.own_slot, self.action.title, about)

    async def _attempt(
        self, assuming: Mapping[str, Raw], draw: Draw | None, *, guessing: bool
    ) -> Run:
        ask = Ask(
            {**self.draft.answers, **assuming},
            self.faces.thrown,
            self.secrets,
            draw,
            self.draft.take_defaults,
            guessing,
            waiting=self.waiting,
            filled_in=self.draft.defaults,
        )
        result = await self.opened.read(lambda: run(self.action, self.game, ask))
        if self.action.corrects and result.stop is None:
            return await self.correction.follow(result)
        return result

    async def run(self) -> Run:
        """Run as far as the answers and the stored faces go."""
        result = await self._rehearsed("run", lambda: self._attempt({}, None, guessing=False))
        # Its log is added to afterwards, and a rehearsed run may be given out again.
        result = replace(result, log=result.log.copy()) if self.rehearsal else result
        return await self._reviewed(result)

    async def outcome_if(self, assuming: Mapping[str, Raw]) -> Run | None:
        """The finished run that these answers would give, if nothing more is asked or rolled."""
        result = await self._attempt(assuming, None, guessing=False)
        return None if result.stop else await self._reviewed(result)

    async def _reviewed(self, result: Run) -> Run:
        if result.stop is None:
            await self.review(result)
        return result

    async def dice_due(self, assuming: Mapping[str, Raw]) -> list[Due]:
        """The dice that come next whatever they show: those due after all 1s and all top faces."""
        return await self._rehearsed(f"due {assuming}", lambda: self._dice_due(assuming))

    async def _dice_due(self, assuming: Mapping[str, Raw]) -> list[Due]:
        async def due_if(face: Callable[[Due], int]) -> list[Due]:
            seen: dict[Due, None] = {}

            def draw(due: Due) -> list[int]:
                if len(seen) == _MOST_DICE_LISTED and due not in seen:
                    raise NeedsDice(due)
                seen[due] = None
                return [face(due)] * due.count

            await self._attempt(assuming, draw, guessing=True)
            return [*seen]

        after_ones = await due_if(lambda due: 1)
        after_highs = await due_if(lambda due: due.sides) if after_ones else []
        return [due for due in after_ones if due in after_highs]

    async def roll(self, *, roll_on: bool) -> Run:
        """Run, drawing every roll up to the next question, and post the faces.

        Rolling on holds for this one roll. The faces then settle each choice that it has made.
        """
        self.roller = await rolling.Roller.open(
            self.opened.request, self.opened.sql, self.opened.id
        )
        seeded = self.roller.dice()
        # A run starts again whenever it has to load more, and must be dealt the same faces.
        draw = cache(lambda due: seeded.roll(due.count, due.sides))
        assumed = {ROLL_ON: "yes"} if roll_on else {}
        this_roll = f"roll {self.roller.seed.hex()}"  # With no seed stored, each attempt makes one.
        result = await self._rehearsed(
            this_roll, lambda: self._attempt(assumed, draw, guessing=False)
        )
        self.rehearsal = None  # From here on, only this transaction can see the faces.
        if result.ask.drawn:
            await self._spend_seed(self.roller, result)
        if not roll_on:
            return await self._reviewed(result)
        again = await self.run()  # The screen has to be the one that the next click will find.
        again.ask.drawn = result.ask.drawn
        return again

    def dealt(self, result: Run) -> list[tuple[Faces, Sequence[Throw]]]:
        """The faces that a run used, with where each lot is kept."""
        replayed = result.replay.corrector.dealt if isinstance(result, Corrected) else []
        return [(self.faces, result.ask.used), *replayed]

    async def _spend_seed(self, roller: rolling.Roller, result: Run) -> None:
        opened, draft, ask = self.opened, self.draft, result.ask
        assert not any(secret.throw for secret in ask.sealed), "a seed is public or secret"
        seen = answers_seen(draft.answers)
        spent = await roller.spend(ask.drawn, slot=self.faces.own_slot, answers=seen)
        for faces, used in self.dealt(result):
            # Typed faces are kept only once they are confirmed.
            await faces.keep(
                t.model_copy(update={"roll": spent.number}) for t in used if not t.typed
            )
        await commit.save(opened, await opened.changed(self.game, self.action.after_dice))
        draft.rolled, draft.bound_by = True, [*draft.answers]
        small = dotted(self.byline if self.for_another else "", spent.small_print)
        blocks = [*rolling.blocks(ask.drawn), Block(small=small)]
        unfinished = Block(lines=[f"⏳ {self.action.title}: not finished"], button=draft.resume)
        waits = unfinished if result.stop or self.action.confirm else None
        after = self._dice_so_far(ask.used, but=ask.drawn)
        thread = await self.thread()
        await thread.add(blocks, seal=spent.next_seal, slot=self.slot, waits=waits, after=after)

    def _dice_so_far(self, used: Sequence[Throw], but: Sequence[Throw] = ()) -> list[Block]:
        """The dice that a mid-game action has shown. What comes of them is posted with them."""
        new = {throw.key for throw in but}
        shown = [throw for throw in used if not throw.typed and throw.key not in new]
        return rolling.blocks(shown) if self.action.scope is Scope.UNREPORTED else []

    async def save(self) -> None:
        opened, draft = self.opened, self.draft
        row = stored_drafts.DraftRow(draft.id, draft.model_dump_json())
        draft.id = await stored_drafts.save(opened.sql, opened.id, opened.user, self.slot, row)

    async def discard(self) -> None:
        await stored_drafts.discard(self.opened.sql, self.opened.id, self.opened.user, self.slot)

    # Hooks

    @classmethod
    async def draft_to_use(
        cls, opened: OpenCampaign, action: AnyAction, new: Draft, *, resuming: bool
    ) -> Draft:
        """The draft to go on with. Dice keep one that is binding or being continued."""
        may_go_on = resuming or action.binding
        held = await drafts.held(opened, drafts.slot(action, new)) if may_go_on else None
        return held if held and held.rolled else new

    async def blocking_screen(self, *, confirming: bool) -> Sheet | None:
        """A screen to show instead, if another action must finish first."""
        return None

    async def review(self, result: Run) -> None:
        """Complete the log of a run that has reached its end."""
        await self.faces.review(self.action, result)
        if self.action.scope is Scope.ROSTER and self.action is not orders.ORDER:
            result.log.private += await sealing.orders_broken_by(self.opened, result.game)

    async def abandon(self) -> None:
        """Drop the draft. The action is over, and its dice message says so."""
        await self.discard()
        if self.draft.rolled:
            told = Block(small=f"{self.action.title}: not saved, so its dice are unused for now")
            await (await self.thread()).add([told], slot=self.slot)

    def cancelled(self, dice_note: str) -> Sheet:
        return Sheet(lines=["Cancelled. Nothing changed.", dice_note])

    async def announce(self, made: journal.Entry, result: Run) -> None:
        """Close the action's dice message, with any mid-game outcome, and queue any other post."""
        log, draft, blocks, after = result.log, self.draft, [], []
        if result.ask.claimed:
            blocks = await sealing.reveal(self.opened, draft.battle, draft.roster)
        told = log.notes and self.tells(log)
        with_the_dice = self.action.scope is Scope.UNREPORTED and not log.pings
        if told and with_the_dice:
            signed = Block(small=dotted(made.byline, f"entry {made.number}"))
            blocks = [*grouped(log.notes, under=made.title), *log.public, signed]
            after = self._dice_so_far(result.ask.used)
        await self.close_dice(blocks, after)
        if told and not with_the_dice:
            await commit.announce(self.opened, made, log)

    async def close_dice(self, blocks: Sequence[Block], after: Sequence[Block] = ()) -> None:
        if blocks or self.faces.thrown or self.draft.rolled:
            await (await self.thread()).add(blocks, slot=self.slot, after=after)
