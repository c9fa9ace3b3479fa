"""The standings and the places, as an export lists them."""

from typing import NamedTuple

from rules.campaign.game import AnyGame
from rules.season.ledger import current, scores
from rules.season.standings import scored, wins


class StandingsRow(NamedTuple):
    position: int
    name: str
    score: int


class PlaceRow(NamedTuple):
    name: str
    holder: str | None
    kind: str
    counters: dict[str, dict[str, int]]


def players(game: AnyGame) -> list[StandingsRow]:
    """With no pack's score, a roster's is its wins."""
    if scored.is_scored(game):
        return [StandingsRow(r.position, r.name, r.score) for r in scored.Table(game).players()]
    ranked = wins.placings(game)
    return [StandingsRow(wins.position(one, ranked), one.name, one.record["won"]) for one in ranked]


def ranked(game: AnyGame) -> list[StandingsRow]:
    """Alliances or players, whichever the campaign ranks."""
    if not scored.is_scored(game):
        return players(game)
    rows = scores.standings(current.ledger(game))
    return [StandingsRow(row.position, row.name, row.score) for row in rows]


def places(game: AnyGame) -> list[PlaceRow]:
    if current.pack(game) is None:
        return []
    ledger = current.ledger(game)
    holders, rows = ledger.holders, []
    for place, kind in ledger.kinds.items():
        holder = ledger.name_of(holders[place]) if place in holders else None
        figures = {
            counter.name: {ledger.name_of(h): n for h, n in ledger.figures(counter, place).items()}
            for counter in ledger.pack.counters
            if counter.per_place
        }
        rows.append(PlaceRow(ledger.place_names[place], holder, kind, figures))
    return rows
