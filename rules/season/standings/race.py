"""The race for the lead, as a chart tells it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.campaign.game import AnyGame
from rules.season.ledger import history, scores
from rules.season.ledger.books import Books
from rules.season.ledger.totals import Ledger
from rules.season.packs.models import Level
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
    level: Level = "alliance" if books.pack.alliances else "roster"
    points = history.race(books, level)
    if len(points) < 2:
        return None
    runners = [
        Runner(row.name, [point.scores[row.holder] for point in points])
        for row in scores.standings(ledger, level)
    ]
    ends = [at for at, (one, next_) in enumerate(pairwise(points)) if one.phase != next_.phase]
    return Race("Score, by battles played", runners, [point.battles for point in points], ends)
