"""A battle as it is stored: who fought, and how it ended.

A field with an alias is stored and exported under that name, which never changes.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, StrEnum, auto
from typing import Literal, NamedTuple

from pydantic import Field

from rules.engine.stored import Document, Model
from rules.engine.text import listed

Result = Literal["won", "lost", "draw"]
Score = tuple[int, ...]


class Status(StrEnum):
    """Where a battle is in its life. `life.py` has the moves from one to another."""

    OPEN = "open"
    """A challenge that anyone may take up."""
    QUEUED = "queued"
    """An attack that waits for an earlier one on the same place."""
    PROPOSED = "proposed"
    """A challenge that waits for its opponent's answer."""
    ARRANGED = "arranged"
    """An accepted challenge, or a round's pairing. It gets a number when it moves on."""
    LIVE = "live"
    PLAYED = "played"
    DISPUTED = "disputed"
    VOID = "void"


class Backing(Enum):
    """What stands behind a battle's result, weakest first."""

    NO_RESULT = auto()
    ATTACK = auto()
    """There is no result yet, and the game was arranged by an attack."""
    CLAIM = auto()
    """One team's word, and nothing else."""
    DICE = auto()
    """A report has rolled its dice, or was confirmed and then undone."""
    RULING = auto()
    """An organiser gave the result."""
    REPORT = auto()
    """At least one report is confirmed."""
    FORFEIT = auto()
    """The game was never played, and has no reports."""


class Ending(NamedTuple):
    """How a battle ended, for every team."""

    leaders: tuple[int, ...]
    """The winning team, or those that share a draw. The rest lost."""
    score: Score | None = None
    """Each team's score, in the order of their numbers."""

    @classmethod
    def by_score(cls, score: Score) -> "Ending":
        return cls(tuple(team for team, own in enumerate(score) if own == max(score)), score)

    def result(self, team: int) -> Result:
        if team not in self.leaders:
            return "lost"
        return "won" if len(self.leaders) == 1 else "draw"


class Attack(Model):
    """What is at stake in a game that a claim or an order has arranged."""

    place: str
    questions: list[str]
    """The pack's questions to which the place is the answer."""
    position: int
    """The position of the record that made it."""
    teams: dict[int, int]
    """Each attacking roster's team. Any other roster in the game defends."""
    defended_by: str = ""
    """The alliance whose players may take the game up. With none, any enemy may."""
    held_by: str | int | None = None
    """The alliance or roster that held the place when the game was last set against it."""
    set_aside: dict[int, int] = {}
    """The team of each attacker whose claim a correction has dropped, in case it comes back."""


class Seat(Model):
    """One roster or guest in a battle."""

    name: str
    team: int
    roster: int | None = None
    """None for a guest."""
    player: int | None = None
    reported: datetime | None = None
    ids_when_bound: int | None = Field(None, alias="committed")
    """How many unit ids the roster had made when dice or a result bound it to the battle."""
    gave_result: bool = False
    """Its player has said how this battle ended, so their next result may be another game's."""
    unseen: bool = False
    """Its report was made along with a later one, so its player may yet tell of this game."""


@dataclass(frozen=True, slots=True)
class Team:
    """The seats that fight together. Screens call a team a side."""

    number: int
    seats: list[Seat]

    @property
    def name(self) -> str:
        return " & ".join(seat.name for seat in self.seats)

    @property
    def rosters(self) -> list[int]:
        return [seat.roster for seat in self.seats if seat.roster]


class Battle(Document):
    number: int
    opened: datetime
    round: int | None = None
    mission: str = ""
    story: str = ""
    """Empty. Format 1 kept it here, and its upgrade moves it to the other stories."""
    seats: list[Seat] = []
    status: Status = Status.LIVE
    winner: int | None = None
    """The number of the winning team. None in a played battle is a draw."""
    drawn_by: tuple[int, ...] = ()
    """The teams that share a draw, where some other team lost."""
    score: Score | None = None
    """Each team's score, in the order of their numbers, if anyone gave them."""
    result_given: datetime | None = Field(None, alias="decided")
    """When the battle first had a result."""
    claimed_by: int | None = None
    """The team that gave the result, until an organiser rules on it. Read `backing` instead."""
    disputed_by: int | None = None
    on_record: bool = False
    """There have been a report's dice, a report or a ruling. Read `backing` instead."""
    forfeit: bool = False
    arranged: str | None = None
    """The id of the arranged game that it is, or "". None if it was stored before format 3."""
    attack: Attack | None = Field(default=None, exclude_if=lambda attack: attack is None)

    # Where it stands

    @property
    def is_live(self) -> bool:
        return self.status == Status.LIVE

    @property
    def is_played(self) -> bool:
        return self.status == Status.PLAYED

    @property
    def is_disputed(self) -> bool:
        return self.status == Status.DISPUTED

    @property
    def is_void(self) -> bool:
        return self.status == Status.VOID

    @property
    def has_had_a_result(self) -> bool:
        """It may be void since. Format 1 kept no time for a result, so there the rest must tell."""
        stands = self.is_played or self.is_disputed
        return stands or self.result_given is not None or self.winner is not None

    @property
    def confirmed(self) -> bool:
        """Whether any seat has confirmed its report."""
        return any(seat.reported for seat in self.seats)

    @property
    def backing(self) -> Backing:
        if self.forfeit:
            return Backing.FORFEIT
        if self.confirmed:
            return Backing.REPORT
        if self.claimed_by is None:
            return Backing.RULING if self.is_played or self.on_record else Backing.NO_RESULT
        return Backing.DICE if self.on_record else Backing.CLAIM

    @property
    def counts(self) -> bool:
        """One report, a ruling or a forfeit puts a battle in everyone's standings."""
        return self.is_played and self.backing in (Backing.REPORT, Backing.RULING, Backing.FORFEIT)

    @property
    def waiting(self) -> list[Seat]:
        """The seats that still owe a report."""
        if self.is_void or self.forfeit:
            return []
        return [seat for seat in self.seats if seat.roster and not seat.reported]

    def waits_for(self, roster: int) -> bool:
        return any(seat.roster == roster for seat in self.waiting)

    # Who fought

    @property
    def rosters(self) -> list[int]:
        return [seat.roster for seat in self.seats if seat.roster]

    @property
    def players(self) -> list[int]:
        return [seat.player for seat in self.seats if seat.player]

    @property
    def seats_by_team(self) -> list[Seat]:
        return sorted(self.seats, key=lambda seat: seat.team)

    def seat(self, roster: int) -> Seat:
        return next(seat for seat in self.seats if seat.roster == roster)

    def number_of(self, seat: Seat) -> int:
        """Seats are numbered as they are taken. None is ever given up, so this never changes."""
        return next(number for number, other in enumerate(self.seats) if other is seat)

    def seat_among(self, rosters: Collection[int]) -> Seat:
        """The seat of whichever of one person's rosters fought. Of two, one yet to report."""
        seats = [seat for seat in self.seats if seat.roster in rosters]
        return min(seats, key=lambda seat: seat.reported is not None)

    @property
    def teams(self) -> list[Team]:
        return [self.team(number) for number in sorted({seat.team for seat in self.seats})]

    def team(self, number: int) -> Team:
        return Team(number, [seat for seat in self.seats if seat.team == number])

    def rivals(self, team: int) -> list[Team]:
        """Every team but this one."""
        return [other for other in self.teams if other.number != team]

    def enemies(self, team: int) -> list[Seat]:
        return [seat for seat in self.seats if seat.team != team]

    # How it ended

    @property
    def ending(self) -> Ending:
        if self.winner is not None:
            return Ending((self.winner,), self.score)
        return Ending(self.drawn_by or tuple(team.number for team in self.teams), self.score)

    def end_with(self, ending: Ending) -> None:
        leaders, self.score = ending
        self.winner = leaders[0] if len(leaders) == 1 else None
        self.drawn_by = leaders if 1 < len(leaders) < len(self.teams) else ()

    def result(self, team: int) -> Result:
        return self.ending.result(team)

    def margin(self, team: int) -> int | None:
        """How far a team's score is ahead of the best of the others. None with no score."""
        if self.score is None:
            return None
        return self.score[team] - max(self.score[rival.number] for rival in self.rivals(team))

    # In words

    @property
    def title(self) -> str:
        return f"Battle {self.number}"

    def enemy_name(self, team: int) -> str:
        return listed(rival.name for rival in self.rivals(team))

    @property
    def summary(self) -> str:
        if self.is_live or self.is_void:
            return " v ".join(team.name for team in self.teams)
        teams = self.teams
        if self.score:
            teams.sort(key=lambda team: self.margin(team.number) or 0, reverse=True)
        first, *level = (team.name for team in teams if self.result(team.number) != "lost")
        losers = listed(team.name for team in teams if self.result(team.number) == "lost")
        if not level:
            return f"{first} beat {losers}" + (" by forfeit" if self.forfeit else "")
        return f"{first} drew with {listed(level)}" + (f", ahead of {losers}" if losers else "")

    @property
    def score_text(self) -> str:
        """The scores with the highest first, as `summary` has the teams."""
        if self.score is None or self.is_live or self.is_void:
            return ""
        return "-".join(str(score) for score in sorted(self.score, reverse=True))

    @property
    def summary_with_score(self) -> str:
        return f"{self.summary} {self.score_text}".rstrip()

    @property
    def status_note(self) -> str:
        """For a list of battles, in which an ordinary played one needs no remark."""
        return {Status.LIVE: "in progress", Status.PLAYED: ""}.get(self.status, str(self.status))
