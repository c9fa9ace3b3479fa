"""The parts of a unit, a roster and a side that both games keep in the same way."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar

from pydantic import Field

from rules.battle.model import Battle
from rules.campaign.documents import Roster, Settings, Side
from rules.campaign.system import AnySystem
from rules.common.steps import HasSubject
from rules.engine.log import Award
from rules.engine.stored import Model
from rules.engine.tables import Row
from rules.engine.text import Named, dotted, listed


class ForceSettings(Settings):
    starting_supply: int = Field(
        1_000,
        ge=1,
        le=1_000_000,
        title="Starting Supply Limit",
        description="For forces that join from now on. A phase sets it for everyone.",
    )
    starting_rp: int = Field(5, ge=0, le=99, title="Starting RP")
    rp_cap: int
    """Each game gives its own default. It is declared here to keep its place on the form."""
    paid_battles: int | None = Field(
        None,
        ge=1,
        le=99,
        title="Battles that pay in a phase",
        description="Later ones pay a force no RP, and a unit no XP. Blank for all.",
    )


class Honour(Model):
    kind: str
    rows: list[Row]
    """One honour can hold two results, as on a weapon."""
    weapon: str = ""

    @property
    def id(self) -> str:
        """What it is. Two honours of one unit that share this are alike in every way."""
        return "/".join([self.kind, *(row.id for row in self.rows), self.weapon])

    @property
    def name(self) -> str:
        names = listed(row.name for row in self.rows)
        return f"{names} ({self.weapon})" if self.weapon else names

    @property
    def effects(self) -> list[str]:
        return [row.effect for row in self.rows]


class Card(Model):
    """A unit's record on its roster."""

    id: str
    name: str
    datasheet: str
    points: int
    models: int = 0
    """The number of models, or 0 when nobody has said."""
    wargear: str = ""
    keywords: list[str] = []
    battles: int = 0
    xp: int = 0
    honours_owed: int = 0
    honours_settled: int = 0
    """This count only rises, so that each owed honour has dice of its own."""
    invested: bool = False
    """Whether RP have been spent on it."""
    bought: list[str] = []
    """What it has from requisitions that the game's own rules don't know."""
    fought: dict[str, int] = {}
    """Its battles by phase, where only so many of them pay."""
    former_datasheets: list[str] = []
    """What it was before each change of datasheet, which an old army list may still call it."""

    if TYPE_CHECKING:

        @property
        def honours(self) -> Sequence[Honour]:
            """A field of each game's unit, which holds that game's kind of honour."""

        @property
        def cp(self) -> int: ...

        @property
        def rank(self) -> int: ...

    @property
    def is_dead(self) -> bool:
        """Whether its card is only kept in case it returns. It then counts towards nothing."""
        return False

    @property
    def has_history(self) -> bool:
        """Whether it has gained anything that a rebuilt unit should not keep."""
        return bool(self.battles or self.xp or self.honours or self.invested)

    @property
    def datasheet_note(self) -> str:
        """Its datasheet, unless its name already says that."""
        return "" if self.datasheet in self.name else self.datasheet

    @property
    def brief(self) -> str:
        return dotted(f"{self.points:,} pts", self.datasheet_note)

    @property
    def honour_choices(self) -> str:
        return f"honour/{self.id}"

    @property
    def honour_key(self) -> str:
        """The key of its next honour's choice and dice."""
        return f"{self.honour_choices}/{self.honours_settled}"

    def settle_honour(self) -> None:
        self.honours_owed -= 1
        self.honours_settled += 1


U = TypeVar("U", bound=Card)


class Force(Roster, Generic[U]):
    stored_limit: int = Field(alias="supply_limit")
    """The Supply Limit that it has while the starting limit is `counted_from`."""
    counted_from: int | None = Field(None, exclude_if=lambda limit: limit is None)
    """None on a force from before format 3, until the starting limit next changes."""
    limit_held: bool = Field(False, exclude_if=lambda held: not held)
    """The starting limit was changed for later joiners alone, and no phase has set it since."""
    rp: int
    units: list[U] = []
    battles: int = 0
    last_army: list[str] = []
    battle_size: int = 0
    bought: list[str] = []
    fought: dict[str, int] = {}
    """The force's battles by phase, where only so many of them pay."""
    _moved_by: int = 0
    """How far the starting limit in force is from `counted_from`. It is never stored."""

    @classmethod
    def founded(cls, settings: ForceSettings, **who: Any) -> Self:
        limit = settings.starting_supply
        return cls(supply_limit=limit, counted_from=limit, rp=settings.starting_rp, **who)

    def play_under(self, settings: Settings) -> None:
        assert isinstance(settings, ForceSettings)
        if self.counted_from and not self.limit_held:
            self._moved_by = settings.starting_supply - self.counted_from
        else:
            self._moved_by = 0

    def exported_fields(self) -> dict[str, Any]:
        fields = self.model_dump(mode="json", exclude={"counted_from", "limit_held"})
        return fields | {"supply_limit": self.supply_limit}

    @property
    def supply_limit(self) -> int:
        """The starting limit in force, and whatever the force has bought or been granted."""
        return max(0, self.stored_limit + self._moved_by)

    @supply_limit.setter
    def supply_limit(self, limit: int) -> None:
        if limit != self.supply_limit:
            self.stored_limit = limit - self._moved_by

    @property
    def living(self) -> list[U]:
        return [unit for unit in self.units if not unit.is_dead]

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.living)

    @property
    def cp(self) -> int:
        return sum(unit.cp for unit in self.living)

    @property
    def supply_text(self) -> str:
        return f"{self.points:,}/{self.supply_limit:,} pts"

    @property
    def rp_text(self) -> str:
        return f"{-self.rp} RP in debt" if self.rp < 0 else f"{self.rp} RP"

    @property
    def excess(self) -> int:
        return max(0, self.points - self.supply_limit)

    def with_ids(self, ids: Iterable[str]) -> list[U]:
        wanted = set(ids)
        return [unit for unit in self.units if unit.id in wanted]

    @property
    def usual_army(self) -> list[U]:
        return self.with_ids(self.last_army) or list(self.units)


class Snapshot(Model):
    """A unit as it stood before a battle."""

    name: str
    points: int
    rank: int
    cp: int


class ForceSide(Side):
    figures: dict[str, Snapshot] = {}
    army: list[str] = []
    """The ids of the units fielded. They are a guess from the last battle until `army_known`."""
    army_known: bool = False
    size: int = 0
    """The battle's size in points, as agreed at the muster."""
    cp_stated: list[int] = []
    """Each seat's Crusade Points as this player gave them, where the frozen ones would not do."""

    def refreeze(self, fresh: Self) -> None:
        self.figures = fresh.figures
        if not self.army_known:
            self.army = fresh.army

    @property
    def fielded(self) -> dict[str, Snapshot]:
        """The army, without any unit that a correction has since taken out of the fight."""
        return {unit: self.figures[unit] for unit in self.army if unit in self.figures}

    @property
    def cp(self) -> int:
        return sum(unit.cp for unit in self.fielded.values())


class ForceGame(HasSubject, Protocol[U]):
    """A `Game` whose roster is a force of `U`."""

    stays_bought: bool

    @property
    def system(self) -> AnySystem: ...

    @property
    def settings(self) -> ForceSettings: ...

    @property
    def roster(self) -> Force[U]: ...

    @property
    def battle(self) -> Battle: ...

    @property
    def side(self) -> ForceSide: ...

    @property
    def is_organiser(self) -> bool: ...

    def name_of(self, thing: Named) -> str: ...

    def awards(self, unit: Named) -> list[Award]: ...


G = TypeVar("G", bound=ForceGame[Any])
