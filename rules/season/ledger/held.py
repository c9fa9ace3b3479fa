"""What the parts that a new pack removes are holding, in words."""

from collections.abc import Iterator

from rules.engine.text import count
from rules.season.ledger.records import Holder
from rules.season.ledger.totals import Ledger
from rules.season.packs.models import SORTS, Counter, Pack
from rules.season.packs.preview import first_few

_MOST_LINES = 12


def held_by_removed(ledger: Ledger, new: Pack) -> list[str]:
    """A line for each alliance, counter and place that holds anything and that `new` lacks."""
    old, kept = ledger.pack, {sort: {part.id for part in new.parts(sort)} for sort in SORTS}
    held = [
        *(
            (alliance.name, _of_alliance(ledger, alliance.id))
            for alliance in old.alliances
            if alliance.id not in kept["alliances"]
        ),
        *(
            (counter.name, _of_counter(ledger, counter))
            for counter in old.counters
            if counter.id not in kept["counters"]
        ),
        *(
            (place.name, _of_place(ledger, place.id))
            for place in old.places
            if place.id not in kept["places"]
        ),
    ]
    lines = [f"With {name}: {text}" for name, things in held if (text := first_few([*things]))]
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


def _of_counter(ledger: Ledger, counter: Counter) -> Iterator[str]:
    holders: dict[Holder, None] = {}
    for place in [*ledger.earned[counter.id]]:
        holders |= dict.fromkeys(ledger.figures(counter, place))
    yield from (f"{ledger.name_of(one)}'s {ledger.total(counter, one):,}" for one in holders)


def _of_place(ledger: Ledger, place: str) -> Iterator[str]:
    if holder := ledger.holders.get(place):
        yield f"{ledger.name_of(holder)}'s hold on it"
    for counter in ledger.pack.counters:
        for side, figure in ledger.figures(counter, place).items():
            yield f"{ledger.name_of(side)}'s {figure:,} {counter.name}"
