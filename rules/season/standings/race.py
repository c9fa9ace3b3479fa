"""The race for the lead, as a chart tells it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.campaign.game import AnyGame
from rules.season.ledger import history, scores
from rules.season.ledger.books import Books
from rules.season.ledger.totals import Ledger
from rules.season.standings import wins


class Runner(NamedTuple):
    name: str
    totals: Sequence[float]


class Race(NamedTuple):
    caption: str
    runners: Sequence[Runner]
    """The runners are listed best first."""
    games: Sequence[int] = ()
    """How many had been played at each step, unless each step is a runner's own next game."""
    phase_ends: Sequence[int] = ()
    """The steps at which a phase ended."""


def by_wins(game: AnyGame, ranked: Sequence[wins.Placing]) -> Race | None:
    totals = wins.race(game)
    runners = [Runner(p.name, totals[p.roster.id]) for p in ranked if p.roster.id in totals]
    return Race("Wins, game by game (a draw is ½)", runners) if runners else None


def by_score(books: Books, ledger: Ledger) -> Race | None:
    """The race by the pack's score, of alliances where there are any."""
    level = "alliance" if books.pack.alliances else books.pack.ranks
    points = history.race(books, level)
    if len(points) < 2:
        return None
    return Race(
        "Score, by battles played",
        [
            Runner(row.name, [point.scores[row.holder] for point in points])
            for row in scores.standings(ledger, level)
        ],
        [point.battles for point in points],
        [at for at, (one, next_) in enumerate(pairwise(points)) if one.phase != next_.phase],
    )
