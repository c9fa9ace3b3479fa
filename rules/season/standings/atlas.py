"""What a map shows at one moment of a season: each place, its holder, its figures and its news."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count

from rules.campaign.game import AnyGame
from rules.engine.people import named
from rules.engine.text import dotted, listed
from rules.season.ledger import current
from rules.season.ledger.records import Holder
from rules.season.ledger.totals import Handover, Ledger, net_handovers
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
    attacked: bool = False
    """A battle waits for it."""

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
        taken.add(initials := next(i for i in _initials_for(named(name)) if i not in taken))
        sides[holder] = MapSide(name, initials, number)
    return sides


def _losers(ledger: Ledger, *, whole_phase: bool) -> dict[str, list[Holder | None]]:
    """By place, who had it before each handover that is still news, oldest first.

    A place that passes through several hands in one battle, or one phase's end, changes once.
    """
    events: dict[int, list[Handover]] = {}
    for one in ledger.handovers:
        if one.phase == ledger.phase or not whole_phase:
            events.setdefault(one.battle or -one.position, []).append(one)
    news = [*filter(None, map(net_handovers, events.values()))]
    losers: dict[str, list[Holder | None]] = {}
    if not whole_phase:
        # Attacks are fought side by side, so all those of this turn and the last are news.
        in_turns = [event for event in news if event[0].phase >= ledger.phase - 1]
        news = news[-max(len(in_turns) if ledger.pack.targets else 0, _RECENT_EVENTS) :]
    for one in chain(*news):
        losers.setdefault(one.place, []).append(one.before)
    return losers


def _news(before: Sequence[MapSide | None], now: MapSide | None) -> str:
    """It names everyone who lost the place."""
    losers = [*dict.fromkeys(side for side in before if side and side != now)]
    if now is None:
        return f"{listed(side.name for side in losers)} lost it" if losers else ""
    news = f"{now.name} took it back" if now in before else f"{now.name} took it"
    if last := before[-1]:
        news += f" from {last.name}"
    earlier = listed(side.name for side in losers if side != last)
    return f"{news}, after {earlier} lost it" if earlier else news


def atlas(ledger: Ledger, *, whole_phase: bool = False, attacked: Collection[str] = ()) -> Atlas:
    """The map. Its news is that of the last few battles or else of the whole phase."""
    pack, holders, sides = ledger.pack, ledger.holders, _sides(ledger)
    counters = sorted((c for c in pack.counters if c.per_place), key=lambda c: not c.holds_at)
    label, before = labels(pack.places), _losers(ledger, whole_phase=whole_phase)

    def site(place: Place) -> Site:
        id = place.id
        holder = sides.get(holders.get(id, ""))
        figures = {
            counter.name: {sides[side]: figure for side, figure in moved.items()}
            for counter in counters
            if (moved := ledger.figures(counter, id))
        }
        news = _news([sides.get(side or "") for side in before[id]], holder) if id in before else ""
        return Site(place, label[id], ledger.kinds[id], holder, figures, news, id in attacked)

    return Atlas([*map(site, pack.places)], [counter.name for counter in counters])
