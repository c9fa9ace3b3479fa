"""The stored documents that every system shares, and the bases of those it defines."""

from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, ClassVar, Literal, Self

from pydantic import Field

from rules.engine import limits
from rules.engine.log import Award, Log, Note
from rules.engine.people import named
from rules.engine.questions import Raw
from rules.engine.sheets import whole_number
from rules.engine.stored import Document, Model
from rules.engine.tables import Row


class Round(Model):
    number: int
    phase: int = 1
    """The phase in which it opened. One from before format 3 counts as the first's."""
    scenario: Row | None = None
    pairs: list[tuple[int, int]] = []
    bye: int | None = None
    bye_wins: bool = False
    opened: datetime
    deadline: datetime | None = None


class Campaign(Document):
    name: str
    channel: int
    organisers: list[int]
    ended: bool = False
    rounds: list[Round] = []
    tables: dict[str, list[Row]] = {}
    """The organiser's replacements, by table id."""
    first_names: dict[str, dict[str, str]] = {}
    """By table id and then by its present name, the `first_name` of each row that was renamed."""
    time_zone: str = ""
    """A name such as Europe/London. It is asked for when a game is first given a day."""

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
    """The rows that players typed into each table, by its id."""
    organiser_names: dict[int, str] = {}

    def learn_from(self, other: "PermanentRecord", *, unless_in: "PermanentRecord") -> None:
        """Add the typed rows that one version of this record has and another has not."""
        for table, rows in other.learned.items():
            known = [*self.learned.get(table, []), *unless_in.learned.get(table, [])]
            if new := [row for row in rows if row not in known]:
                self.learned.setdefault(table, []).extend(new)


class Army(Model):
    """Who a roster is: what it has in common with its listing in the directory."""

    id: int = 0
    player: int = 0
    """For a non-player army, the organiser who runs it."""
    player_name: str = ""
    name: str
    retired: bool = False
    non_player: bool = Field(False, exclude_if=lambda non_player: not non_player)

    @property
    def owner(self) -> int:
        """Its player's id, or 0 if it belongs to the campaign."""
        return 0 if self.non_player else self.player

    @property
    def marked_name(self) -> str:
        return f"{self.name} (non-player)" if self.non_player else self.name

    def shares_player_with(self, other: "Army") -> bool:
        """Whether this is the other army, or one that nothing may pass to from it."""
        return self.id == other.id or 0 != self.owner == other.owner


class Listing(Army):
    """A roster as the directory lists it."""

    tags: list[str] | None = None
    """What `System.tags` says of the roster. None if it has not been saved since format 1."""

    @classmethod
    def in_roster(cls, body: str) -> "Listing":
        return cls.model_validate_json(body, extra="ignore")


class Directory(Document):
    """Who is in the campaign. It repeats the rosters, so that naming them all loads none."""

    rosters: dict[int, Listing] = {}
    by_roster_until: int = 0
    """The last of the season's records from format 2, which took each roster for another player."""

    @property
    def active(self) -> list[Listing]:
        return [listing for _, listing in sorted(self.rosters.items()) if not listing.retired]

    @property
    def by_player(self) -> dict[int, list[int]]:
        """The ids of each player's own armies in play."""
        armies: dict[int, list[int]] = {}
        for listing in self.active:
            if listing.owner:
                armies.setdefault(listing.owner, []).append(listing.id)
        return armies

    @property
    def players(self) -> int:
        """How many people have an army of their own in play."""
        return len(self.by_player)

    def players_of(self, rosters: Iterable[int]) -> list[int]:
        """Whom to call for each of these rosters."""
        return [self.rosters[roster].player for roster in rosters]

    def run_by(self, player: int) -> list[Listing]:
        """The armies in play that are a person's own, and the non-player ones that they run."""
        theirs = (one for one in self.rosters.values() if one.player == player and not one.retired)
        return sorted(theirs, key=lambda listing: listing.id)

    def armies_of(self, player: int) -> list[Listing]:
        """A player's own armies in play, oldest first."""
        return [listing for listing in self.run_by(player) if not listing.non_player]

    def with_retired(self, army: Army) -> list[int]:
        """The ids of an army and of its player's retired ones, oldest first.

        It carries on from those: retiring and joining again sheds no report, alliance or dice.
        """
        retired = (r.id for r in self.rosters.values() if r.retired and r.shares_player_with(army))
        return sorted({army.id, *retired})

    @property
    def names(self) -> dict[int, str]:
        """What screens call each roster, by its id."""
        uses = Counter(listing.marked_name.casefold() for listing in self.rosters.values())
        return {
            id: self.name_of(listing)
            if uses[listing.marked_name.casefold()] > 1
            else listing.marked_name
            for id, listing in sorted(self.rosters.items())
        }

    def name_of(self, roster: Army) -> str:
        """A roster's name, and its player's if another roster has that name too."""
        name = roster.marked_name
        alike = (r for r in self.rosters.values() if r.name.casefold() == roster.name.casefold())
        twins = [r for r in alike if r.id != roster.id and r.non_player == roster.non_player]
        if not twins:
            return name
        if roster.non_player:  # Whoever runs it may change.
            return f"{name} #{1 + sum(r.id < roster.id for r in twins)}"
        player = named(roster.player_name)
        earlier = sum(named(r.player_name) == player and r.id < roster.id for r in twins)
        return f"{name} ({roster.player_name}{f' #{earlier + 1}' if earlier else ''})"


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
    pairing: Literal["by the standings", "all-play-all"] = Field(
        "by the standings",
        title="Pairing",
        description="In all-play-all everyone meets once, and a new phase starts again.",
    )
    armies_a_player: int = Field(
        1,
        ge=1,
        le=limits.ARMIES_A_PLAYER,
        title="Armies a player",
        description="Lowering it retires nobody.",
    )


class State(Document):
    """What a system keeps about the campaign as a whole."""


class Fallen(Model):
    name: str
    fate: str
    unit: str = ""
    """The id of the card that it had, which its story and photo are kept under."""


class OwnCounter(Model):
    """A counter that a player keeps for themselves, such as a codex's. No pack scores it."""

    name: str
    unit: str = ""
    """A unit's id, or empty for the roster's own."""
    value: int = 0


def unit_id(number: int) -> str:
    return f"u{number}"


def unit_number(id: str) -> int:
    """The number in a unit's id, or 0 for any other text."""
    return whole_number(id[1:]) if id.startswith("u") else 0


class Roster(Army, Document):
    ids_made: int = 0
    """It never falls, by an undo or a correction, since counters and stories are kept by id."""
    fallen: list[Fallen] = []
    commendations: list[str] = []
    own_counters: list[OwnCounter] = []
    planned_ids: Callable[[str], int] | None = Field(None, exclude=True)
    """Gives out ids when a past entry is run again, since later entries refer to them."""

    def play_under(self, settings: Settings) -> None:
        """Work out whatever follows from the house rules. No stored field may change."""

    def exported_fields(self) -> dict[str, Any]:
        """Its fields as an export gives them, with what is worked out."""
        return self.model_dump(mode="json")

    def new_id(self, what: str = "") -> str:
        """An id that no unit has had, the same on every run of a procedure.

        One that makes several things says `what` each is, so that a correction mixes no ids up.
        """
        number = self.planned_ids(what) if self.planned_ids else self.ids_made + 1
        self.ids_made = max(self.ids_made, number)
        return unit_id(number)


class Awards(Document):
    """A roster's awards that still stand, oldest first. Read from the journal, and never saved."""

    awards: list[Award] = []


class SpareChoices(Document):
    """A roster's choices whose ranks a correction has taken away, until those are earned again."""

    answers: dict[str, dict[str, Raw]] = {}


class Side(Document):
    """One roster's part in one battle."""

    provisional: bool = Field(False, alias="stale")
    """The figures may be out of date, as an earlier game was unreported when they were frozen."""
    ids_when_mustered: int | None = Field(None, alias="committed")
    """How many unit ids the roster had made when its player first mustered or tallied."""
    outcome: list[Note] = []
    """The report's ledger."""
    summary: str = ""
    news: list[str] = []
    """What the battle's card tells of the report."""

    TELLING: ClassVar = frozenset({"outcome", "summary", "news"})
    """The fields that only tell of the report, and that no rule reads."""

    def refreeze(self, fresh: Self) -> None:
        """Take the figures that are derived from the roster. What the player has done stays."""

    def tell(self, log: Log) -> None:
        self.outcome = log.notes
        self.summary = log.summary
        self.news = [*log.headlines, *log.remarks]
