"""What the parts that a new pack removes are holding, in words."""

from collections.abc import Callable, Iterator

from rules.engine.text import count
from rules.season.ledger.totals import Ledger
from rules.season.packs.models import Pack, Sort
from rules.season.packs.preview import first_few

_MOST_LINES = 12


def held_by_removed(ledger: Ledger, new: Pack) -> list[str]:
    """A line for each alliance, counter and place that holds anything and that `new` lacks."""
    lines = []
    for sort, holdings in _HOLDINGS.items():
        kept = {part.id for part in new.parts(sort)}
        for part in ledger.pack.parts(sort):
            if part.id not in kept and (held := first_few([*holdings(ledger, part.id)])):
                lines.append(f"With {part.name}: {held}")
    if len(lines) > _MOST_LINES:
        return [*lines[:_MOST_LINES], f"…and what {len(lines) - _MOST_LINES} more hold"]
    return lines


def _of_alliance(ledger: Ledger, alliance: str) -> Iterator[str]:
    if players := sum(m.alliance == alliance and not m.retired for m in ledger.members.values()):
        yield count(players, "player")
    for counter in ledger.pack.counters:
        earners = ledger.credit[counter.id].items()
        if earned := sum(amount for earner, amount in earners if earner.alliance == alliance):
            yield f"{earned:,} {counter.name}"
    yield from (ledger.place_names[p] for p, holder in ledger.holders.items() if holder == alliance)


def _of_counter(ledger: Ledger, id: str) -> Iterator[str]:
    counter = ledger.pack.counter(id)
    assert counter is not None
    holders = (one for place in [*ledger.earned[id]] for one in ledger.figures(counter, place))
    for holder in dict.fromkeys(holders):
        yield f"{ledger.name_of(holder)}'s {ledger.total(counter, holder):,}"


def _of_place(ledger: Ledger, place: str) -> Iterator[str]:
    if holder := ledger.holder_of(place):
        yield f"{ledger.name_of(holder)}'s hold on it"
    for counter in ledger.pack.counters:
        for side, figure in ledger.figures(counter, place).items():
            yield f"{ledger.name_of(side)}'s {figure:,} {counter.name}"


_HOLDINGS: dict[Sort, Callable[[Ledger, str], Iterator[str]]] = {
    "alliances": _of_alliance,
    "counters": _of_counter,
    "places": _of_place,
}
