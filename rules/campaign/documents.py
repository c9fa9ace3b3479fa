"""The stored documents that every system shares, and the bases of those it defines.

Models check shape and never rules: a lowered cap must not make an old roster unloadable.
"""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from rules.engine.log import Award, Log, Note
from rules.engine.sheets import whole_number
from rules.engine.tables import Row
from rules.engine.text import Named

Result = Literal["won", "lost", "draw"]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Document(Model):
    upgrades: ClassVar[Sequence[Callable[[dict[str, Any]], None]]] = ()
    """Step n edits the JSON of format n into that of format n + 1."""

    @classmethod
    def format(cls) -> int:
        return len(cls.upgrades) + 1

    @classmethod
    def load(cls, stored_format: int, body: str) -> Self:
        if stored_format == cls.format():
            return cls.model_validate_json(body)
        if stored_format > cls.format():
            raise ValueError(f"this {cls.__name__} was stored by a newer Warclerk")
        data = json.loads(body)
        for upgrade in cls.upgrades[stored_format - 1 :]:
            upgrade(data)
        return cls.model_validate(data)


class Round(Model):
    number: int
    scenario: Row | None = None
    pairs: list[tuple[int, int]] = []
    bye: int | None = None
    bye_wins: bool = False
    opened: datetime
    deadline: datetime | None = None

    def opponent_of(self, roster: int) -> int | None:
        for first, second in self.pairs:
            if roster in (first, second):
                return second if roster == first else first
        return None


class Campaign(Document):
    name: str
    channel: int
    organisers: list[int]
    ended: bool = False
    rounds: list[Round] = []
    tables: dict[str, list[Row]] = {}
    """The organiser's replacements, by table id."""

    @property
    def current_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None


class PermanentRecord(Document):
    """What a campaign accumulates and `/undo` leaves alone, so that nobody's undo waits on it."""

    rosters: int = 0
    battles: int = 0
    positions: int = 0
    """How many of the season's records have been numbered."""
    learned: dict[str, list[Row]] = {}
    """Entries that players typed, by table id."""
    organiser_names: dict[int, str] = {}

    def take_in(self, other: "PermanentRecord", *, unless_in: "PermanentRecord") -> None:
        """Offer the typed entries that one version of this record has and another has not."""
        for table, rows in other.learned.items():
            known = [*self.learned.get(table, []), *unless_in.learned.get(table, [])]
            if new := [row for row in rows if row not in known]:
                self.learned.setdefault(table, []).extend(new)


class Listing(Model):
    id: int
    name: str
    player: int
    player_name: str
    retired: bool
    tags: list[str] | None = None
    """As `System.tags` gave them. None for a roster that has not been saved since format 1."""

    @classmethod
    def in_roster(cls, body: str) -> "Listing":
        return cls.model_validate_json(body, extra="ignore")


class Directory(Document):
    """Who is in the campaign. It repeats the rosters, so that naming them all loads none."""

    rosters: dict[int, Listing] = {}

    @property
    def active(self) -> list[Listing]:
        return [listing for _, listing in sorted(self.rosters.items()) if not listing.retired]

    @property
    def names(self) -> dict[int, str]:
        """Each roster's `name_of`, by id."""
        uses = Counter(listing.name.casefold() for listing in self.rosters.values())
        return {
            id: self.name_of(listing) if uses[listing.name.casefold()] > 1 else listing.name
            for id, listing in sorted(self.rosters.items())
        }

    def name_of(self, roster: "Roster | Listing") -> str:
        """A roster's name, and its player's if another roster has that name too."""
        name = roster.name.casefold()
        twins = [
            r for r in self.rosters.values() if r.name.casefold() == name and r.id != roster.id
        ]
        if not twins:
            return roster.name
        earlier = sum(r.player_name == roster.player_name and r.id < roster.id for r in twins)
        return f"{roster.name} ({roster.player_name}{f' #{earlier + 1}' if earlier else ''})"


class Settings(Document):
    """A system's house rules: flat fields of bool, int, `int | None` or Literal, with titles."""

    table_dice: bool = Field(
        True, title="Dice rolled at the table", description="Players may type faces they rolled."
    )
    bye_wins: bool = Field(
        False, title="A bye counts as a win", description="For rounds opened from now on."
    )
    scenarios: Literal["in order", "rolled"] = Field(
        "in order", title="Scenarios", description="How each round takes one from the table."
    )


class State(Document):
    """What a system keeps about the campaign as a whole."""


class Fallen(Model):
    name: str
    fate: str
    unit: str = ""
    """The id of the card that it had, which its story and photo are kept under."""


class OwnCounter(Model):
    """One that a player keeps for themselves, such as a codex's. No pack pays or scores it."""

    name: str
    unit: str = ""
    """A unit's id, or empty for the roster's own."""
    value: int = 0


class Roster(Document):
    id: int = 0
    player: int = 0
    player_name: str = ""
    name: str
    retired: bool = False
    ids_made: int = 0
    fallen: list[Fallen] = []
    commendations: list[str] = []
    own_counters: list[OwnCounter] = []
    planned_ids: list[int] = Field([], exclude=True)
    """For an entry that is run again: later ones know its units by the ids that it first made."""

    def new_id(self) -> str:
        """An id for a unit, the same on every run of a procedure."""
        number = self.planned_ids.pop(0) if self.planned_ids else self.ids_made + 1
        self.ids_made = max(self.ids_made, number)
        return f"u{number}"

    def made_after(self, unit: Named, ids_made: int) -> bool:
        return whole_number(str(unit.id).removeprefix("u")) > ids_made


class Awards(Document):
    """A roster's awards that still stand, oldest first. Read from the journal, and never saved."""

    awards: list[Award] = []


class Side(Document):
    """One roster's part in one battle."""

    stale: bool = False
    """The roster had an earlier game to report when its figures were frozen."""
    committed: int | None = None
    """How many ids the roster had made when its player mustered or tallied. That can be undone."""
    outcome: list[Note] = []
    """The report's ledger."""
    summary: str = ""
    news: list[str] = []
    """What the battle's card tells of the report."""

    TELLING: ClassVar = frozenset({"outcome", "summary", "news"})
    """The fields that only tell of the report, and that no rule reads."""

    def tell(self, log: Log) -> None:
        self.outcome, self.summary, self.news = log.notes, log.summary, log.headlines


class Seat(Model):
    name: str
    team: int
    roster: int | None = None
    """None for a guest."""
    player: int | None = None
    reported: datetime | None = None
    committed: int | None = None
    """As `Side.committed`, when a result or dice made it final."""


class Battle(Document):
    number: int
    opened: datetime
    round: int | None = None
    mission: str = ""
    story: str = ""
    """Empty. Format 1 kept it here, and its upgrade moves it to the other stories."""
    seats: list[Seat] = []
    status: Literal["live", "played", "disputed", "void"] = "live"
    winner: int | None = None
    """The winning team. None in a played battle is a draw."""
    score: tuple[int, int] | None = None
    """Team 0's, then team 1's, if anyone gave them."""
    decided: datetime | None = None
    """When it first had a result."""
    claimed_by: int | None = None
    """The team that gave the result, until an organiser has ruled on it."""
    disputed_by: int | None = None
    on_record: bool = False
    """A report has rolled dice or been confirmed, so only an organiser can strike it out."""

    @property
    def rosters(self) -> list[int]:
        return [seat.roster for seat in self.seats if seat.roster]

    @property
    def confirmed(self) -> bool:
        return any(seat.reported for seat in self.seats)

    @property
    def counts(self) -> bool:
        """One report, or an organiser's ruling, puts a battle in both sides' standings."""
        return self.status == "played" and (self.confirmed or self.claimed_by is None)

    @property
    def waiting(self) -> list[Seat]:
        """The seats that still owe a report."""
        owing = (seat for seat in self.seats if seat.roster and not seat.reported)
        return [] if self.status == "void" else list(owing)

    @property
    def title(self) -> str:
        return f"Battle {self.number}"

    def waits_for(self, roster: int) -> bool:
        return any(seat.roster == roster for seat in self.waiting)

    def seat(self, roster: int) -> Seat:
        return next(seat for seat in self.seats if seat.roster == roster)

    def team(self, team: int) -> list[Seat]:
        return [seat for seat in self.seats if seat.team == team]

    def team_name(self, team: int) -> str:
        return " & ".join(seat.name for seat in self.team(team))

    def result(self, team: int) -> Result:
        return "draw" if self.winner is None else "won" if self.winner == team else "lost"

    @property
    def score_text(self) -> str:
        """In the order of `summary`."""
        if self.score is None or self.status in ("live", "void"):
            return ""
        return f"{max(self.score)}-{min(self.score)}"

    @property
    def summary_with_score(self) -> str:
        return f"{self.summary} {self.score_text}".rstrip()

    @property
    def summary(self) -> str:
        first, second = self.team_name(0), self.team_name(1)
        if self.status in ("live", "void"):
            return f"{first} v {second}"
        if self.winner is None:
            return f"{first} drew with {second}"
        return f"{self.team_name(self.winner)} beat {self.team_name(1 - self.winner)}"
