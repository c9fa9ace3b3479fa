"""What a map shows at one moment of a season: each place, its holder, its figures and its news."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from rules.campaign.game import AnyGame
from rules.engine.text import dotted
from rules.season.ledger import current
from rules.season.ledger.records import Holder
from rules.season.ledger.totals import Handover, Ledger
from rules.season.packs.models import Place

_LETTERS_A_LABEL = 3
_RECENT_EVENTS = 3
_ARTICLES = ("the", "da", "a", "an")


@dataclass(frozen=True, slots=True)
class MapSide:
    name: str
    initials: str
    number: int
    """The number stays the same all season, and so does the look that it picks."""


@dataclass(frozen=True, slots=True)
class Site:
    place: Place
    label: str
    kind: str
    holder: MapSide | None
    figures: dict[str, dict[MapSide, int]]
    """Each side's figure, highest first, for each counter that has moved here."""
    news: str
    """How it changed hands, if it did lately."""

    @property
    def title(self) -> str:
        return titled(self.place, self.label)


@dataclass(frozen=True, slots=True)
class Atlas:
    sites: Sequence[Site]
    counters: Sequence[str]
    """The counters kept by place, with the one that decides who holds a place first."""

    @property
    def held(self) -> Counter[MapSide]:
        return Counter(site.holder for site in self.sites if site.holder)


def has_map(game: AnyGame) -> bool:
    pack = current.pack(game)
    return bool(pack and pack.places)


def labels(places: Sequence[Place]) -> dict[str, str]:
    """What the map prints on each place, by id: a name as short as C4, or else a number."""
    short = {place.name for place in places if len(place.name) <= _LETTERS_A_LABEL}
    if len(short) < len(places) and any(name.isdecimal() for name in short):
        short = set()
    return {p.id: p.name if p.name in short else str(n) for n, p in enumerate(places, 1)}


def titled(place: Place, label: str) -> str:
    """A place as a list names it, so that it can be found on the map."""
    return dotted(label if label != place.name else "", place.name)


def _initials_for(name: str) -> Iterator[str]:
    words = ["".join(filter(str.isalnum, word)) for word in name.split()]
    words = [word for word in words if word] or ["X"]
    first, *others = words[1:] if words[1:] and words[0].casefold() in _ARTICLES else words
    initial = first[0].upper()
    yield initial
    yield from (initial + word[0].upper() for word in others)
    yield from (initial + letter.lower() for letter in first[1:] if letter.isalpha())
    yield from (f"{initial}{number}" for number in count(2))


def _sides(ledger: Ledger) -> dict[Holder, MapSide]:
    sides: dict[Holder, MapSide] = {}
    taken: set[str] = set()
    for number, holder in enumerate([*ledger.sides("alliance"), *ledger.sides("roster")]):
        name = ledger.name_of(holder)
        taken.add(initials := next(i for i in _initials_for(name) if i not in taken))
        sides[holder] = MapSide(name, initials, number)
    return sides


def _earlier_holders(ledger: Ledger, *, whole_phase: bool) -> dict[str, Holder | None]:
    """Who held each place before the handovers that are still news."""

    def event(handover: Handover) -> int:
        return handover.battle or -handover.position

    newest = [*reversed(ledger.handovers)]
    if whole_phase:
        return {one.place: one.before for one in newest if one.phase == ledger.phase}
    recent = [*dict.fromkeys(map(event, newest))][:_RECENT_EVENTS]
    return {one.place: one.before for one in newest if event(one) in recent}


def _news(before: MapSide | None, now: MapSide | None) -> str:
    if before == now:
        return ""
    if before and now:
        return f"{now.name} took it from {before.name}"
    return f"{now.name} took it" if now else f"{before and before.name} lost it"


def atlas(ledger: Ledger, *, whole_phase: bool = False) -> Atlas:
    """The map. Its news is that of the last few battles or else of the whole phase."""
    pack, holders, sides = ledger.pack, ledger.holders, _sides(ledger)
    counters = sorted((c for c in pack.counters if c.per_place), key=lambda c: not c.holds_at)
    label, before = labels(pack.places), _earlier_holders(ledger, whole_phase=whole_phase)

    def site(place: Place) -> Site:
        id = place.id
        holder = sides.get(holders.get(id, ""))
        figures = {
            counter.name: {sides[side]: figure for side, figure in moved.items()}
            for counter in counters
            if (moved := ledger.figures(counter, id))
        }
        news = _news(sides.get(before[id] or ""), holder) if id in before else ""
        return Site(place, label[id], ledger.kinds[id], holder, figures, news)

    return Atlas([*map(site, pack.places)], [counter.name for counter in counters])
