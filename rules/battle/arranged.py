"""A game that is arranged and not yet played: a challenge, or one of a round's pairings."""

from datetime import datetime, timedelta

from rules.battle.model import Backing, Status
from rules.engine.stored import Document, Model

_TO_ANSWER = timedelta(days=7)


class When(Model):
    """The day of a game, as instants that were worked out in the campaign's time zone."""

    starts: datetime
    """Noon, if no time was picked."""
    has_time: bool
    day_ends: datetime
    remind_at: datetime | None
    """None once that moment has passed."""
    reminded: bool = False


class Arranged(Model):
    id: str
    status: Status
    rosters: list[int]
    """The challenger first. An open challenge has no other."""
    made: datetime
    round: int | None = None
    note: str = ""
    when: When | None = None

    @property
    def backing(self) -> Backing:
        return Backing.NO_RESULT

    @property
    def title(self) -> str:
        return f"Round {self.round}" if self.round else "Challenge"

    @property
    def is_open(self) -> bool:
        return self.status == Status.OPEN

    @property
    def is_agreed(self) -> bool:
        return self.status == Status.ARRANGED

    @property
    def is_dropped(self) -> bool:
        return self.status == Status.VOID

    def opponent_of(self, roster: int) -> int:
        """0 for an open challenge."""
        return next((other for other in self.rosters if other != roster), 0)

    @property
    def lapses(self) -> datetime | None:
        """An unanswered challenge lasts until its day is over or, with no day, for a week."""
        if self.status not in (Status.OPEN, Status.PROPOSED):
            return None
        return self.when.day_ends if self.when else self.made + _TO_ANSWER

    def has_lapsed(self, now: datetime) -> bool:
        return self.lapses is not None and self.lapses <= now

    @property
    def next_due(self) -> datetime | None:
        """When Warclerk next has to act on it by itself."""
        return self.lapses or (self.when.remind_at if self.when else None)


class Arrangements(Document):
    """The challenges in hand, and each pairing that has been given a day or dropped."""

    challenges_made: int = 0
    games: dict[str, Arranged] = {}
