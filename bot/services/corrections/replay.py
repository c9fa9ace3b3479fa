"""Walking the journal from a corrected entry, and bringing along each one that depends on it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from bot.services.corrections import steps
from bot.services.corrections.corrector import Corrector
from bot.services.corrections.past import Changes, Past, ids_made
from bot.services.corrections.recalled import Recalled
from bot.services.corrections.steps import Revision
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.campaign.documents import PermanentRecord
from rules.campaign.kinds import kind_of
from rules.corrections.carrying import Versions, same_facts
from rules.corrections.choices import Choices
from rules.corrections.upsets import Treatment, reads_that_matter
from rules.season.battles.report import REPORT
from storage import journal

Prizes = Mapping[journal.Entry, str]
"""The entries to be run again for their prizes, each with the deed as it is now to be paid."""


@dataclass
class Replay:
    past: Past
    corrector: Corrector = field(default_factory=Corrector)
    changes: Changes = field(default_factory=Changes)
    prizes: Prizes = field(default_factory=dict)
    until: int | None = None
    recalled: dict[int, Recalled | None] = field(default_factory=dict)
    undoing: bool = False
    """In an undo, every later entry has to do just what it did before."""
    revisions: list[Revision] = field(default_factory=list)
    learned: list[tuple[PermanentRecord, PermanentRecord]] = field(default_factory=list)
    """The permanent record before and after each entry, for the table entries typed on the way."""
    _choices: dict[int, Choices] = field(default_factory=dict)
    _queue: dict[int, journal.Entry] = field(default_factory=dict)
    _facts_changed: set[str] = field(default_factory=set)
    """The changed documents that differ in more than wording."""
    _watched: set[str] = field(default_factory=set)

    async def run(self, treatments: Mapping[journal.Entry, Treatment]) -> None:
        treatments = {**dict.fromkeys(self.prizes, Treatment.RUN_AGAIN), **treatments}
        await self._enqueue(treatments)
        while self._queue and (self.until is None or min(self._queue) <= self.until):
            entry = self._queue.pop(min(self._queue))
            treatment = treatments.get(entry, Treatment.FOLLOW)
            if entry in treatments or self._depends(entry):
                await self._apply(await steps.revise(self, entry, treatment))

    async def _enqueue(self, entries: Iterable[journal.Entry]) -> None:
        new = {entry.number: entry for entry in entries}
        await self.past.load_entries(new.values())
        self._queue = new | self._queue

    def _depends(self, entry: journal.Entry) -> bool:
        wrote, read = self.past.wrote[entry.number], self.past.read[entry.number]
        read = reads_that_matter(entry.action == REPORT.name, wrote, read, undoing=self.undoing)
        return bool(wrote & self.changes.documents.keys() or read & self._facts_changed)

    async def recall(self, entry: journal.Entry) -> Recalled | None:
        if entry.number not in self.recalled:
            await self.past.load_entries([entry])
            self.recalled[entry.number] = await Recalled.of(self.past, entry)
        return self.recalled[entry.number]

    async def choices(self, roster: int) -> Choices:
        if roster not in self._choices:
            opened = self.past.opened
            spare = await opened.read(lambda: opened.game().document(kinds.CHOICES, roster=roster))
            self._choices[roster] = Choices(spare)
        return self._choices[roster]

    async def look_ahead(self, now: Recalled, keys: Collection[str]) -> bool:
        """Fetch these choices from the roster's later reports. False if none of them made one."""
        opened, roster, found = self.past.opened, now.inputs.roster, False
        key = kinds.ROSTER.key(roster=roster)
        for entry in await journal.touching(opened.sql, opened.id, key, now.entry.number):
            is_its_report = (entry.action, entry.roster) == (REPORT.name, roster)
            later = await self.recall(entry) if is_its_report else None
            if later and (made := {k: kept for k, kept in later.choices.items() if k in keys}):
                self._choices[roster].add(made)
                found = True
        return found

    def versions(self, entry: journal.Entry, also: Iterable[str] = ()) -> dict[str, Versions]:
        """The documents that an entry is recorded to have written, and `also` these."""
        past, versions = self.past, {}
        for key in {*past.wrote[entry.number], *also}:
            before, after = past.before(key, entry.number), past.after(key, entry.number)
            found = self.changes.documents.get(key) or before
            found = found or kind_of(key).blank(past.opened.system)
            versions[key] = Versions(past.model(key), before, after, found)
        return versions

    async def _apply(self, revision: Revision) -> None:
        entry, number = revision.was, revision.was.number
        for key, (_, _, recorded, found) in self.versions(entry, revision.wrote).items():
            if key in revision.wrote:
                revision.before[key] = found
            # A document that an entry made is never unmade, since others have come to name it.
            if left := revision.wrote.get(key) or found or recorded:
                await self._note(key, self._with_ids_taken(key, left, recorded), recorded, number)
        if entry.action == REPORT.name:
            self.changes.reports[entry.battle, entry.roster] = None if revision.left_out else number
        self.revisions.append(revision)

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
        model, is_side = self.past.model(key), kind_of(key) is kinds.SIDE
        if not (is_side and recorded and same_facts(model, left, recorded)):
            self._facts_changed.add(key)
        matters_later = key in self._facts_changed or self.past.is_written_after(key, number)
        if matters_later and key not in self._watched:
            self._watched.add(key)
            opened = self.past.opened
            await self._enqueue(await journal.touching(opened.sql, opened.id, key, number))

    @property
    def documents(self) -> dict[str, Stored]:
        """The documents that the replay leaves different from how they are now."""
        return {k: stored for k, stored in self.changes.documents.items() if kinds.is_corrected(k)}

    @property
    def spare_choices(self) -> dict[str, Stored]:
        return {
            kinds.CHOICES.key(roster=roster): Stored.of(spare)
            for roster, choices in self._choices.items()
            if (spare := choices.left_over)
        }

    @property
    def rosters(self) -> list[int]:
        return sorted(kinds.roster_in(k) for k in self.documents if kind_of(k) is kinds.ROSTER)
