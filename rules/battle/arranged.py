"""A game that is arranged and not yet played: a challenge, a round's pairing or an attack."""

from datetime import datetime, timedelta

from pydantic import Field

from rules.battle.model import Attack, Backing, Status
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
    attack: Attack | None = Field(default=None, exclude_if=lambda attack: attack is None)

    @property
    def backing(self) -> Backing:
        return Backing.ATTACK if self.attack else Backing.NO_RESULT

    @property
    def title(self) -> str:
        return f"Round {self.round}" if self.round else "Attack" if self.attack else "Challenge"

    @property
    def is_queued(self) -> bool:
        return self.status == Status.QUEUED

    @property
    def teams(self) -> list[list[int]]:
        """The rosters that fight together. Only an attack can have more than one a team."""
        if self.attack is None:
            return [[roster] for roster in self.rosters]
        teams: dict[int | None, list[int]] = {}
        for roster in self.rosters:
            teams.setdefault(self.attack.teams.get(roster), []).append(roster)
        return [*teams.values()]

    @property
    def sides(self) -> int:
        """How many teams it will have, once anyone who has yet to take it up has."""
        return len(self.teams) + (not self.is_agreed and self.status != Status.PROPOSED)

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
        return next((team[0] for team in reversed(self.teams) if roster not in team), 0)

    @property
    def lapses(self) -> datetime | None:
        """An unanswered challenge lasts until its day is over or, with no day, for a week."""
        if self.attack or self.status not in (Status.OPEN, Status.PROPOSED):
            return None
        return self.when.day_ends if self.when else self.made + _TO_ANSWER

    def has_lapsed(self, now: datetime) -> bool:
        return self.lapses is not None and self.lapses <= now

    @property
    def next_due(self) -> datetime | None:
        """When Warclerk next has to act on it by itself."""
        return self.lapses or (self.when.remind_at if self.when else None)


class Arrangements(Document):
    """The challenges and attacks in hand, and each pairing that has been given a day or dropped."""

    challenges_made: int = 0
    games: dict[str, Arranged] = {}
