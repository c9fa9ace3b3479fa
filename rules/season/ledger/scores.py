"""A pack's score and tiebreaks, by alliance or by player."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import NamedTuple, TypeVar

from rules.season.ledger.records import Holder
from rules.season.ledger.totals import Ledger, holder_for
from rules.season.packs.models import ANY, Counter, Level, Term

T = TypeVar("T")


class Ranked(NamedTuple):
    position: int
    """Equals share a position."""
    holder: Holder
    name: str
    score: int
    tiebreaks: tuple[int, ...]


def in_order(merits: Mapping[T, tuple[int, ...]]) -> Iterator[tuple[int, T]]:
    """Each thing with its position, the highest merit first. Equals share one."""
    positions: dict[tuple[int, ...], int] = {}
    for at, thing in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1):
        yield positions.setdefault(merits[thing], at), thing


def standings(
    ledger: Ledger, level: Level | None = None, since: Ledger | None = None
) -> list[Ranked]:
    """The standings, best first, of whoever holds what is scored unless `level` says otherwise.

    An alliance has what its players earned while in it, and a player what they earned for their
    present alliance. A retired roster is listed only if it has scored, and a non-player one never.
    With `since`, an earlier state of the ledger, only what has been gained from then on counts.
    """
    level = level or ledger.pack.ranks or "roster"
    score = _sum(ledger, ledger.pack.score, level, since)
    ties = [_sum(ledger, [term], level, since) for term in ledger.pack.tiebreak]
    retired = {member.id for member in ledger.members.values() if member.retired}
    merits = {
        side: (points, *(tie[side] for tie in ties))
        for side, points in score.items()
        if (points or side not in retired) and not ledger.is_non_player(side)
    }
    return [
        Ranked(position, side, ledger.name_of(side), score[side], merits[side][1:])
        for position, side in in_order(merits)
    ]


def by_counter(ledger: Ledger, counter: Counter) -> Ledger:
    """The same ledger, as it would be read if this counter were the pack's whole score."""
    ranked = copy(ledger)
    ranked.pack = ledger.pack.edited(score=[Term(counter=counter.id)], tiebreak=[])
    return ranked


def scores(ledger: Ledger, level: Level) -> dict[Holder, int]:
    return _sum(ledger, ledger.pack.score, level)


def figures_for(ledger: Ledger, term: Term, counters: Iterable[Counter]) -> dict[Holder, int]:
    """A term's figure for whoever holds what it counts, under the counters of its day."""
    then = copy(ledger)
    then.pack = ledger.pack.edited(counters=[*counters])
    return _worth(then, term, then.pack.level_of(term))


def _sum(
    ledger: Ledger, terms: Sequence[Term], level: Level, since: Ledger | None = None
) -> dict[Holder, int]:
    worths = [_worth(ledger, term, level) for term in terms]
    before = _sum(since, terms, level) if since else {}
    return {
        side: sum(worth[side] for worth in worths) - before.get(side, 0)
        for side in ledger.sides(level)
    }


def _worth(ledger: Ledger, term: Term, level: Level) -> dict[Holder, int]:
    counter, held_by = ledger.pack.counter(term.counter), ledger.pack.level_of(term)
    if term.scores:
        counted = _battle_scores(ledger, term, level)
    elif counter is None:
        counted = _places_held(ledger, term, level)
    elif counter.holder == "unit" or (held_by != level and not term.at_least and not term.kind):
        counted = _credited(ledger, counter, level)
    else:
        counted = _at_level(ledger, _counted(ledger, counter, term), held_by, level)
    return {side: counted.get(side, 0) * term.worth for side in ledger.sides(level)}


def _battle_scores(ledger: Ledger, term: Term, level: Level) -> dict[Holder, int]:
    """Partners each have their team's score, and their alliance has it once."""
    counted: dict[Holder, int] = Tally()
    for team in ledger.team_scores:
        for side in {holder_for(level, earner) for earner in team.earners}:
            counted[side] += team.own if term.scores == "for" else team.margin
    return counted


def _places_held(ledger: Ledger, term: Term, level: Level) -> dict[Holder, int]:
    held_by = ledger.pack.places_held_by
    held = {p: h for p, h in ledger.holders.items() if term.places in (ANY, ledger.kinds[p])}
    if (held_by, level) != ("alliance", "roster"):
        return _at_level(ledger, Tally(held.values()), held_by, level)
    takers = ((ledger.members.get(ledger.takers.get(p, 0)), holder) for p, holder in held.items())
    return Tally(taker.id for taker, holder in takers if taker and taker.alliance == holder)


def _counted(ledger: Ledger, counter: Counter, term: Term) -> dict[Holder, int]:
    """Each holder's total, or its number of places with `at_least`."""
    start, least = counter.start, term.at_least
    places = [""]
    if counter.per_place:
        places = [place for place, kind in ledger.kinds.items() if term.kind in ("", kind)]
    at_start = start if least is None else int(start >= least)
    counted = dict.fromkeys(ledger.sides(ledger.pack.level_of(term)), at_start * len(places))
    earned = ledger.earned[counter.id]
    for place in places:
        for holder, moved in earned[place].items():
            if holder in counted:
                counted[holder] += moved if least is None else (start + moved >= least) - at_start
    return counted


def _at_level(
    ledger: Ledger, counted: dict[Holder, int], held_by: Level, level: Level
) -> dict[Holder, int]:
    """What rosters hold on the map goes where they go, and an alliance's is no one player's."""
    if held_by == level:
        return counted
    summed: dict[Holder, int] = Tally()
    if level == "alliance":
        for member in ledger.members.values():
            summed[member.alliance] += counted.get(member.id, 0)
    return summed


def _credited(ledger: Ledger, counter: Counter, level: Level) -> dict[Holder, int]:
    credited: dict[Holder, int] = Tally()
    for (roster, alliance), amount in ledger.credit[counter.id].items():
        member = ledger.members.get(roster)
        if level == "alliance":
            credited[alliance] += amount
        elif member and (counter.holder != "alliance" or member.alliance == alliance):
            credited[roster] += amount
    return credited
