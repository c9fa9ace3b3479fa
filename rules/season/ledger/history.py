"""The season as it went: the state as each phase ended, and the score over time."""

from typing import NamedTuple

from rules.season.ledger.books import Books
from rules.season.ledger.fold import Folding
from rules.season.ledger.records import Holder
from rules.season.ledger.scores import scores
from rules.season.ledger.totals import Ledger
from rules.season.packs.models import Level

MOST_POINTS = 60


class RacePoint(NamedTuple):
    phase: int
    battles: int
    """How many had paid anything by then."""
    scores: dict[Holder, int]


def as_phases_ended(books: Books) -> list[Ledger]:
    """For each ended phase, the state with its end paid and nothing yet reset."""
    folding = Folding(books)
    return [folding.ledger.snapshot() for step in folding.steps() if step == "phase ended"]


def around_the_last_end(books: Books) -> tuple[Ledger, Ledger]:
    """The state as the last phase ended, and now, with its resets and the income that follows."""
    folding = Folding(books)
    ended = folding.ledger
    for step in folding.steps():
        if step == "phase ended" and folding.ledger.phase == len(books.season.ended):
            ended = folding.ledger.snapshot()
    return ended, folding.ledger


def as_phase_opened(books: Books, phase: int) -> Ledger:
    """The state with the phase before it paid and reset, and nothing of its own."""
    folding = Folding(books)
    opened = (folding.ledger for step in folding.steps() if step == "phase opened")
    return next(ledger for ledger in opened if ledger.phase == phase)


def race(books: Books, level: Level) -> list[RacePoint]:
    """The scores at the start, along the way, at each phase's end, and now.

    A long season is sampled, since a chart has room for only so many points.
    """
    folding = Folding(books)
    ledger = folding.ledger
    stride = 1 + (len(books.stakes) + len(books.deeds)) // MOST_POINTS
    points = [RacePoint(1, 0, scores(ledger, level))]
    battles: set[int] = set()
    events, seen = 0, (0, 0)
    for step in (step for step in folding.steps() if step != "phase opened"):
        battles.add(ledger.battle)
        event = (ledger.battle, 0 if ledger.battle else ledger.position)
        # A battle's reports make one point when they follow one another.
        same, seen = event == seen, event
        events += not same
        if step == "phase ended" or events % stride == 0:
            if same:
                points.pop()
            points.append(RacePoint(ledger.phase, len(battles - {0}), scores(ledger, level)))
    now = RacePoint(ledger.phase, len(battles - {0}), scores(ledger, level))
    return points if now == points[-1] else [*points, now]
