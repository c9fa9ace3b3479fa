"""Walking the journal from a corrected entry, and bringing along each one that depends on it."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bot.services.corrections import steps
from bot.services.corrections.corrector import Corrector
from bot.services.corrections.past import Changes, Past
from bot.services.corrections.recalled import Recalled, ids_made
from bot.services.corrections.steps import Replayed
from rules.battle.model import Battle
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.campaign.documents import PermanentRecord, Side
from rules.campaign.kinds import kind_of
from rules.corrections.undoing import was_fought_under
from rules.corrections.upsets import Treatment
from rules.engine.log import Log
from rules.engine.questions import Raw
from rules.season.battles.report import REPORT
from storage import journal


@dataclass
class Revision:
    entry: journal.Entry
    """The entry as it is to be from now on."""
    before: dict[str, Stored | None]
    """Each document that it now writes, as it finds it."""
    read: set[str]
    left_out: bool


@dataclass
class Replay:
    past: Past
    corrector: Corrector
    changes: Changes = field(default_factory=Changes)
    undoing: bool = False
    """In an undo, every later entry has to do just what it did before."""
    until: int | None = None
    recalled: dict[int, Recalled | None] = field(default_factory=dict)
    log: Log = field(default_factory=Log)
    """What the corrector decided during the replay."""
    revisions: list[Revision] = field(default_factory=list)
    newly_answered: set[str] = field(default_factory=set)
    learned: list[tuple[PermanentRecord, PermanentRecord]] = field(default_factory=list)
    """The permanent record before and after each entry, for the table entries typed on the way."""
    last_ids: dict[int, int] = field(default_factory=dict)
    amended: int = 0
    """The report that is being answered afresh, once it has been reached."""
    _queue: dict[int, journal.Entry] = field(default_factory=dict)
    _facts_changed: set[str] = field(default_factory=set)
    """The changed documents that differ in more than wording."""
    _watched: set[str] = field(default_factory=set)

    async def run(self, treatments: Mapping[journal.Entry, Treatment]) -> None:
        await self._enqueue(treatments)
        by_number = {entry.number: treatment for entry, treatment in treatments.items()}
        while self._queue and (self.until is None or min(self._queue) <= self.until):
            entry = self._queue.pop(min(self._queue))
            treatment = by_number.get(entry.number, Treatment.FOLLOW)
            if treatment is Treatment.LEAVE_OUT:
                await self._apply(entry, steps.left_out(self, entry))
            elif treatment is Treatment.ASK_AGAIN:
                self.amended = entry.number
                await self._apply(entry, await steps.again(self, entry, afresh=True))
            elif treatment is Treatment.RUN_AGAIN:
                await self._apply(entry, await steps.again(self, entry, afresh=False))
            elif self._depends(entry):
                await self._apply(entry, await steps.follow(self, entry))

    async def _enqueue(self, entries: Iterable[journal.Entry]) -> None:
        new = {entry.number: entry for entry in entries}
        await self.past.load_entries(new.values())
        self._queue = new | self._queue

    def _depends(self, entry: journal.Entry) -> bool:
        wrote, read = self.past.wrote[entry.number], self.past.read[entry.number]
        if wrote & self.changes.documents.keys():
            return True
        if entry.action != REPORT.name and all(map(kinds.battle_in, wrote)):
            # What was done at the table was done with the rosters as they were.
            read = {
                key for key in read if kinds.battle_in(key) or self._was_fought_under(key, entry)
            }
        return bool(wrote and read & self._facts_changed)

    def _was_fought_under(self, key: str, entry: journal.Entry) -> bool:
        if not (self.undoing and entry.battle):
            return False
        header = self.past.now(kinds.BATTLE.key(battle=entry.battle))
        return header is not None and was_fought_under(Battle.load(*header), key)

    def found(self, key: str, entry: journal.Entry) -> Stored | None:
        """A document as this entry finds it in the corrected past."""
        stored = self.changes.documents.get(key) or self.past.before(key, entry.number)
        return stored or kind_of(key).blank(self.past.opened.system)

    def hints(self, entry: journal.Entry) -> dict[str, Raw]:
        """What the roster's later entries answered, the nearest first."""
        later = sorted(self._queue.values(), key=lambda other: -other.number)
        texts = (other.answers for other in later if other.roster == entry.roster)
        return {key: raw for text in texts for key, raw in json.loads(text).items()}

    def stays_as_played(self, entry: journal.Entry, key: str) -> bool:
        """A game keeps the figures and bonuses that it was played with, until its report."""
        battle = kinds.battle_in(key)
        if not battle or entry.action == REPORT.name:
            return False
        return battle not in map(kinds.battle_in, self._facts_changed)

    async def _apply(self, entry: journal.Entry, replayed: Replayed) -> None:
        past, number, before = self.past, entry.number, dict[str, Stored | None]()
        await past.load(replayed.wrote)
        for key in past.wrote[number] | replayed.wrote.keys():
            found, recorded = self.found(key, entry), past.after(key, number)
            if key in replayed.wrote:
                before[key] = found
            # A document that an entry made is never unmade, since others have come to name it.
            if left := replayed.wrote.get(key) or found or recorded:
                await self._note(key, self._with_ids_taken(key, left, recorded), recorded, number)
        if entry.action == REPORT.name:
            self.changes.reports[entry.battle, entry.roster] = None if replayed.left_out else number
        self.revisions.append(Revision(replayed.entry, before, replayed.read, replayed.left_out))

    def _with_ids_taken(self, key: str, left: Stored, recorded: Stored | None) -> Stored:
        """An id that a roster had given out by then stays taken, whatever becomes of its unit."""
        if kind_of(key) is not kinds.ROSTER or ids_made(left) >= ids_made(recorded):
            return left
        roster = self.past.opened.system.roster.load(*left)
        roster.ids_made = ids_made(recorded)
        return Stored.of(roster)

    async def _note(self, key: str, left: Stored, recorded: Stored | None, number: int) -> None:
        self._facts_changed.discard(key)
        if left == recorded:
            self.changes.documents.pop(key, None)
            return
        self.changes.documents[key] = left
        if kind_of(key) is not kinds.SIDE or _facts(left) != _facts(recorded):
            self._facts_changed.add(key)
        if key not in self._watched and (
            key in self._facts_changed or self.past.writers(key, number)
        ):
            self._watched.add(key)
            opened = self.past.opened
            await self._enqueue(await journal.touching(opened.sql, opened.id, key, number))

    @property
    def documents(self) -> dict[str, Stored]:
        """The documents that the replay leaves different from how they are now."""
        return {k: stored for k, stored in self.changes.documents.items() if kinds.is_corrected(k)}


def _facts(side: Stored | None) -> object:
    return side and {k: v for k, v in json.loads(side.body).items() if k not in Side.TELLING}
