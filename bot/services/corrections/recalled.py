"""One past entry, with all that running it again takes."""

from dataclasses import dataclass, replace
from typing import Self

from bot.services.corrections.inputs import Inputs, answers_of
from bot.services.corrections.past import Changes, Past, ids_between
from bot.services.dice import sealing
from bot.services.dice.faces import Faces
from rules.campaign import kinds
from rules.campaign.documents import unit_id
from rules.campaign.game import AnyGame, Person
from rules.campaign.run import Run, run_again
from rules.campaign.system import AnyAction
from rules.corrections.carrying import holds
from rules.corrections.choices import Kept
from rules.corrections.ids import NewIds
from rules.engine.recall import Recall, StaysOwed
from rules.games.old_answers import ANSWER_FORMAT, Conversion
from rules.season import action_named
from rules.season.battles.report import REPORT
from rules.season.ledger.kinds import DEED
from rules.season.ledger.records import Claim, DeedRecord, PhaseEnd, Reveal
from storage import journal

_TYPED = kinds.PERMANENT.key()


@dataclass(frozen=True)
class Rerun(Run):
    ask: Recall
    ids: NewIds


@dataclass
class Recalled:
    past: Past
    entry: journal.Entry
    action: AnyAction
    inputs: Inputs
    faces: Faces
    ask: Recall
    """An `Ask` that answers as the entry did."""
    runs: bool = True
    """Today's rules can still run it."""
    today: Run | None = None
    """What today's rules make of it, if that is not its stored result."""

    @classmethod
    async def of(cls, past: Past, entry: journal.Entry) -> Self | None:
        """Recall an entry. None if its inputs were not kept, or if it created a document."""
        opened, wrote = past.opened, past.wrote[entry.number]
        action, inputs = action_named(opened.system, entry.action), Inputs.of(entry)
        if not (action and inputs and all(past.before(key, entry.number) for key in wrote)):
            return None
        faces = await Faces.load(opened, entry.slot, entry.occurrence, f"r{inputs.roster}")
        battle, answers = inputs.battle, answers_of(entry, opened.system)
        secrets = await sealing.revealed(opened, battle, inputs.roster) if battle else {}
        ask = Recall(
            thrown=faces.thrown,
            secrets=secrets,
            take_defaults=True,
            old=answers,
            memory=inputs,
            is_report=action is REPORT,
        )
        inputs.ids = ids_of(past, entry)
        inputs.payload = inputs.payload or _deed_done(past, entry)
        recalled = cls(past, entry, action, inputs, faces, ask)
        if not (entry.undone or inputs.dropped):
            await recalled._learn()
        return recalled

    @property
    def choices(self) -> Kept:
        """The choices that it makes. A choice's answers are among its entry's."""
        return dict.fromkeys(self.inputs.choices or (), self.ask.old)

    async def as_it_was(self) -> Rerun:
        """One that no correction has revised was held to every rule, which decided its options."""
        if self.inputs.choices is None:
            return await self.run(Changes(), self.ask, stays_bought=False)
        return await self.run(Changes(), replace(self.ask, choices=self.choices))

    async def _learn(self) -> None:
        """Run the entry as it was, to check its stored result and learn what it was shown."""
        inputs, first = self.inputs, await self.as_it_was()
        if inputs.faces is None and not self._gave_what_is_stored(first):
            # Format 1 does not say which faces had been rolled by then, so none may have been.
            inputs.faces = []
            first = await self.as_it_was()
        self.runs, ask = first.stop is None, first.ask
        if self.runs and not self._gave_what_is_stored(first):
            self.today = first
        if inputs.choices is not None or not self.runs:
            return
        self.ask.old = {**ask.to_keep, **ask.given, **ask.old}
        ask.remember_in(inputs)
        if self.action.sets_values:
            inputs.shown = {key: question.prefill for key, question in ask.asked.items()}
        inputs.format, inputs.named_ids = ANSWER_FORMAT, first.ids.named

    def _gave_what_is_stored(self, run: Run) -> bool:
        """A report is judged by all but its side, which holds wording that may have changed."""
        return run.stop is None and all(
            (made := run.game.copies.opened.get(key))
            and (stored := self.past.after(key, self.entry.number))
            and holds(made, stored)
            for key in self.past.wrote[self.entry.number]
            if self.action is not REPORT or kinds.kind_of(key) is not kinds.SIDE
        )

    async def run(self, changes: Changes, ask: Recall, *, stays_bought: bool = True) -> Rerun:
        inputs = self.inputs

        def last_id(roster: int) -> int:
            return max(self.past.ids_made(roster), changes.last_ids.get(roster, 0))

        def rules(game: AnyGame) -> Rerun:
            ids = NewIds(inputs.named_ids, inputs.ids, last_id)
            game = replace(game, subject=inputs.subject, payload=inputs.payload)
            game = game.about(inputs.roster, inputs.battle)
            game.stays_bought, game.planned_ids = stays_bought, ids.give
            if listed := game.directory.rosters.get(inputs.roster):
                game.player = Person(listed.player, listed.player_name)
            if inputs.format < ANSWER_FORMAT:
                ask.before_asking = Conversion(game, [ask.old], finished=True)
            run = run_again(self.action, game, ask)
            assert isinstance(run.ask, Recall)
            return Rerun(run.game, run.ask, run.log, run.stop, ids)

        try:
            return await self.past.seen_by(self.entry, changes, rules, live=inputs.live)
        except StaysOwed as owed:
            if _TYPED not in changes.documents:  # It may be of a row that was typed later.
                typed = {_TYPED: self.past.with_rows_typed_since(self.entry)}
                changes = replace(changes, documents=changes.documents | typed)
            else:
                others = {key: kept for key, kept in (ask.choices or {}).items() if key != owed.key}
                ask = replace(ask, choices=others)
        return await self.run(changes, ask, stays_bought=stays_bought)


def _deed_done(past: Past, entry: journal.Entry) -> str:
    """What came of a claim, a reveal or a phase's end on its day, for running it again."""
    for key in past.wrote[entry.number]:
        stored = past.after(key, entry.number) if kinds.kind_of(key) is DEED else None
        if stored and isinstance(deed := DeedRecord.load(*stored).deed, Claim | Reveal | PhaseEnd):
            return deed.model_dump_json()
    return ""


def ids_of(past: Past, entry: journal.Entry) -> dict[int, list[int]]:
    """By roster, the ids that an entry made. Format 1 did not keep them, so its copies tell."""
    if entry.inputs:
        return Inputs.model_validate_json(entry.inputs).ids
    ids = {}
    for key in (key for key in past.wrote[entry.number] if kinds.kind_of(key) is kinds.ROSTER):
        before, after = past.before(key, entry.number), past.after(key, entry.number)
        # The count also takes in the ids of later, undone entries, which the roster does not hold.
        made = ids_between(before, after)
        ids[kinds.roster_in(key)] = [n for n in made if after and f'"{unit_id(n)}"' in after.body]
    return ids
