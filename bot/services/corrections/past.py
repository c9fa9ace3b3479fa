"""A campaign's documents as they stood before any entry, read back from the journal's copies."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from bot.services.core.open_campaign import OpenCampaign
from rules.battle.model import Battle
from rules.campaign import kinds
from rules.campaign.copies import Battles, LoadedDocuments, NotLoaded, Stored, Wanted, WorkingCopies
from rules.campaign.documents import Directory, Listing, PermanentRecord
from rules.campaign.game import AnyGame, Person
from rules.campaign.kinds import InThePast, Loads, kind_of
from rules.corrections.upsets import wind_back
from rules.engine.stored import Document
from rules.season.battles.report import REPORT
from storage import campaigns, journal, journal_copies
from storage.journal_copies import CopyRow

T = TypeVar("T")

_ALWAYS_NEEDED = [
    kind.key()
    for kind in kinds.KINDS.values()
    if kind.loads is Loads.ALWAYS or kind is kinds.DIRECTORY
]


class _IdsMade(BaseModel):
    """The one field of a roster that is wanted here, whatever its game and format."""

    ids_made: int = 0


def ids_made(roster: Stored | None) -> int:
    """How many ids a roster has made, or 0 if it is missing or can't be read."""
    try:
        return _IdsMade.model_validate_json(roster.body).ids_made if roster else 0
    except ValidationError:
        return 0


def ids_between(before: Stored | None, after: Stored | None) -> list[int]:
    return [*range(ids_made(before) + 1, ids_made(after) + 1)]


@dataclass
class Changes:
    """How a corrected past differs from the record, at the entry that the replay has reached."""

    documents: dict[str, Stored] = field(default_factory=dict)
    reports: dict[tuple[int, int], int | None] = field(default_factory=dict)
    """By battle and roster, the entry of a report that now stands, or None if it no longer does."""
    last_ids: dict[int, int] = field(default_factory=dict)
    """By roster, the highest id that the replay has given out."""


@dataclass
class Past:
    opened: OpenCampaign
    since: int
    """Nothing before this entry is asked for."""
    wrote: dict[int, set[str]] = field(default_factory=dict)
    read: dict[int, set[str]] = field(default_factory=dict)
    """By entry, the keys of the documents that corrections flow through."""
    _now: dict[str, Stored | None] = field(default_factory=dict)
    _copies: dict[str, list[CopyRow]] = field(default_factory=dict)
    _unpacked: dict[tuple[int, str], Stored | None] = field(default_factory=dict)
    _reports: dict[tuple[int, int], int] = field(default_factory=dict)
    _retired: set[str] | None = None

    def model(self, key: str) -> type[Document]:
        return kind_of(key).model(self.opened.system)

    async def load(self, wanted: Iterable[str]) -> None:
        sql, campaign = self.opened.sql, self.opened.id
        if not (keys := {*wanted} - self._now.keys()):
            return
        self._now |= dict.fromkeys(keys)
        for row in await campaigns.by_keys(sql, campaign, keys):
            self._now[row.key] = Stored(row.format, row.body)
        for copy in await journal_copies.of_keys(sql, campaign, keys, self.since):
            if copy.stands or kind_of(copy.key).past is InThePast.OF_ITS_DAY:
                self._copies.setdefault(copy.key, []).append(copy)
        if battles := [kinds.battle_in(key) for key in keys if kind_of(key) is kinds.BATTLE]:
            self._reports |= await journal.numbers_in(sql, campaign, REPORT.name, battles)

    async def load_entries(self, entries: Collection[journal.Entry]) -> None:
        """Load all that these entries are known to need, in a few queries however many they are."""
        new = [entry for entry in entries if entry.number not in self.wrote]
        if not new:
            return
        keys = {kinds.BATTLE.key(battle=entry.battle) for entry in new if entry.battle}
        for entry in new:
            self.wrote[entry.number], self.read[entry.number] = set(), set()
        numbers = [entry.number for entry in new]
        touched = await journal_copies.touched(self.opened.sql, self.opened.id, numbers)
        for number, key, wrote in touched:
            if kinds.is_corrected(key):
                (self.wrote if wrote else self.read)[number].add(key)
                keys.add(key)
        await self.load([*keys, *_ALWAYS_NEEDED])

    def is_written_after(self, key: str, number: int) -> bool:
        return any(copy.entry > number for copy in self._copies.get(key, ()))

    def now(self, key: str) -> Stored | None:
        return self._now[key]

    def ids_made(self, roster: int) -> int:
        return ids_made(self.now(kinds.ROSTER.key(roster=roster)))

    def before(self, key: str, number: int) -> Stored | None:
        """A document as this entry found it. None if there was none yet."""
        copy = next((copy for copy in self._copies.get(key, ()) if copy.entry >= number), None)
        if copy is None:
            return self._now[key]
        if (copy.entry, key) not in self._unpacked:
            body = copy.body
            self._unpacked[copy.entry, key] = body and Stored(*body)
        return self._unpacked[copy.entry, key]

    def after(self, key: str, number: int) -> Stored | None:
        return self.before(key, number + 1)

    def with_rows_typed_since(self, entry: journal.Entry) -> Stored:
        """The permanent record as an entry found it, but with today's entries in its tables."""
        key = kinds.PERMANENT.key()
        versions = (self.before(key, entry.number), self.now(key))
        then, now = (PermanentRecord.load(*v) if v else PermanentRecord() for v in versions)
        then.learn_from(now, unless_in=then)
        return Stored.of(then)

    def _header(
        self, stored: Stored, entry: journal.Entry, changes: Changes, *, live: bool
    ) -> Stored:
        """A battle's result is as it is now. Who had reported by then is read from the journal."""
        battle, reports = Battle.load(*stored), {**self._reports, **changes.reports}
        numbers = {roster: reports.get((battle.number, roster)) for roster in battle.rosters}
        reported = [roster for roster, at in numbers.items() if at and at < entry.number]
        wind_back(battle, reported, is_own=battle.number == entry.battle, mid_game=live)
        return Stored.of(battle)

    async def _keys_in(self, group: Wanted) -> Iterable[str]:
        """The keys in a group. An entry sees only its own battle: the rest were checked once."""
        if isinstance(group, Battles):
            return []
        if group != kind_of(group).prefix:
            return [group]
        rows = await campaigns.by_prefix(self.opened.sql, self.opened.id, group)
        return [row.key for row in rows]

    async def seen_by(
        self, entry: journal.Entry, changes: Changes, rules: Callable[[AnyGame], T], *, live: bool
    ) -> T:
        """Call into the rules with the campaign as this entry saw it, but for `changes`."""
        loaded = LoadedDocuments(fetched=set())
        assert loaded.fetched is not None
        keys = {*self.wrote[entry.number], *self.read[entry.number], *_ALWAYS_NEEDED}
        if entry.battle:
            keys.add(kinds.BATTLE.key(battle=entry.battle))
        game = replace(
            self.opened.game(),
            copies=WorkingCopies(loaded),
            now=datetime.fromtimestamp(entry.at, UTC),
            player=Person(entry.user, entry.byline),
            actor=entry.user,
        )
        while True:
            await self.load(keys)
            loaded.fetched |= keys
            loaded.stored |= self._as_seen(keys, entry, changes, live=live)
            try:
                return rules(game)
            except NotLoaded as missing:
                loaded.fetched.add(missing.wanted)
                keys = {*await self._keys_in(missing.wanted)}

    def _as_seen(
        self, keys: Iterable[str], entry: journal.Entry, changes: Changes, *, live: bool
    ) -> Mapping[str, Stored]:
        seen = {}
        for key in keys:
            stored = changes.documents.get(key) or self.before(key, entry.number)
            if stored and kind_of(key) is kinds.BATTLE:
                stored = self._header(stored, entry, changes, live=live)
            if stored:
                seen[key] = stored
        if directory := seen.get(kinds.DIRECTORY.key()):
            seen[kinds.DIRECTORY.key()] = self._before_retirements(directory, seen)
        return seen

    def _before_retirements(self, stored: Stored, seen: Mapping[str, Stored]) -> Stored:
        """The directory is as it is now, but that the rosters an entry saw are as it saw them."""
        if self._retired is None:
            listed = Directory.load(*stored).rosters.values()
            self._retired = {kinds.ROSTER.key(roster=one.id) for one in listed if one.retired}
        if not (keys := self._retired & seen.keys()):
            return stored
        directory = Directory.load(*stored)
        directory.rosters |= {
            kinds.roster_in(key): Listing.in_roster(seen[key].body) for key in keys
        }
        return Stored.of(directory)
