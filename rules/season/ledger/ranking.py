"""What a phase's end pays: by position, and as income."""

from collections import Counter as Tally
from collections.abc import Collection, Mapping
from typing import NamedTuple

from rules.season.ledger.records import Holder, Income, PhaseEnd, Ranking
from rules.season.ledger.scores import figures_for
from rules.season.ledger.totals import Earner, Ledger
from rules.season.packs.models import Counter


class Prize(NamedTuple):
    terms: Ranking | Income
    side: Earner
    """A roster with its alliance, or 0 with an alliance."""
    place: str
    amount: int


def _sides(ledger: Ledger, end: PhaseEnd, level: str) -> dict[Holder, Earner]:
    ids = ledger.alliance_ids
    if level == "alliance":
        return {ids[alliance]: Earner(alliance=ids[alliance]) for alliance in end.alliances}
    return {roster: Earner(roster, ids[alliance]) for roster, alliance in end.members.items()}


def _figures(
    ledger: Ledger, ranked: Counter, sides: Mapping[Holder, Earner]
) -> dict[str, dict[Holder, int]]:
    """By place, the sides that are above 0. A non-player army is in no race for a prize."""
    sides = {side: earner for side, earner in sides.items() if not ledger.is_non_player(side)}
    earned, start = ledger.earned[ranked.id], ranked.start
    if start > 0:
        places = ledger.kinds if ranked.per_place else [""]
        earned = {place: dict.fromkeys(sides, 0) | earned[place] for place in places}
    return {
        place: {side: start + n for side, n in moved.items() if start + n > 0 and side in sides}
        for place, moved in earned.items()
        if bool(place) == ranked.per_place
    }


def _totals(figures: Mapping[str, Mapping[Holder, int]]) -> dict[Holder, int]:
    totals = Tally[Holder]()
    for values in figures.values():
        totals.update(values)
    return totals


def prizes(ledger: Ledger, end: PhaseEnd, ranking: Ranking, ranked: Counter) -> list[Prize]:
    """A ranking's prizes in the order of collecting: by total, and equals as they are listed."""
    sides = _sides(ledger, end, ranked.holder)
    figures = _figures(ledger, ranked, sides)
    totals = _totals(figures)
    won: dict[Holder, list[Prize]] = {side: [] for side in sides if side in totals}
    for place, values in figures.items():
        order = sorted(values.values(), reverse=True)
        for side, value in values.items():
            position = order.index(value) + (order.count(value) > 1)
            if position < len(ranking.amounts) and ranking.amounts[position]:
                won[side].append(Prize(ranking, sides[side], place, ranking.amounts[position]))
    return [prize for side in sorted(won, key=lambda side: -totals[side]) for prize in won[side]]


def incomes(ledger: Ledger, end: PhaseEnd, counters: Collection[Counter]) -> list[Prize]:
    """Each income of each side that was playing. Less than none of a thing earns nothing."""
    sides = _sides(ledger, end, "alliance") | _sides(ledger, end, "roster")
    return [
        Prize(income, sides[side], "", amount)
        for income in end.incomes
        for side, figure in figures_for(ledger, income.each, counters).items()
        if side in sides and (amount := max(figure, 0) // income.per * income.amount)
    ]


def collectors(ledger: Ledger, end: PhaseEnd, prize: Prize, level: str) -> list[Earner]:
    """Who is paid a side's prize: each of its rosters, if an alliance won what rosters hold."""
    if prize.side.roster or level == "alliance":
        return [prize.side]
    rosters = _sides(ledger, end, "roster").values()
    allies = [earner for earner in rosters if earner.alliance == prize.side.alliance]
    if isinstance(prize.terms, Income):
        return allies
    return [earner for earner in allies if not ledger.is_non_player(earner.roster)]


def sole_leader(ledger: Ledger, end: PhaseEnd, ranked: Counter) -> Holder | None:
    """The side with the highest total, unless it is tied."""
    totals = _totals(_figures(ledger, ranked, _sides(ledger, end, ranked.holder)))
    top = max(totals.values(), default=0)
    best = [side for side, total in totals.items() if total == top]
    return best[0] if len(best) == 1 else None
