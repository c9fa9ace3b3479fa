from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from rules.campaign.documents import Roster, Settings, Side, State
from rules.campaign.game import Game
from rules.engine.stored import Model
from rules.engine.tables import Row
from rules.engine.text import told_apart
from rules.games.knights.data.tables import GREEN, LEVELS, Level
from rules.games.knights.data.units import Banner, Titan, Unit

Allegiance = Literal["Loyalist", "Traitor"]
ALLEGIANCES: tuple[Allegiance, ...] = ("Loyalist", "Traitor")


class KnightsSettings(Settings):
    armoury: int | None = Field(
        None,
        ge=0,
        le=100_000,
        title="Starting Armoury",
        description="The agreed level. Households get 500 more.",
    )
    income: int | None = Field(
        None,
        ge=0,
        le=100_000,
        title="Income per battle",
        description="Armoury points for each report. 0 for none.",
    )
    rerolls: Literal["cumulative", "best level only"] = Field(
        "cumulative", title="Re-rolls", description="Hardened has 5 if cumulative, or else 3."
    )
    salvaged_weapons: Literal["disabled", "intact"] = Field(
        "disabled",
        title="Titan weapons salvaged",
        description="The book says disabled, which may be a misprint.",
    )


_WRECKS_KEPT = 10


class Pilot(Model):
    """Experience belongs to people, who can outlive their machines."""

    id: str
    name: str
    unit: str | None = None
    """The id of their Banner or Titan. None in reserve."""
    xp: int = 0


class Crew(Pilot):
    pass


class Commander(Pilot):
    quality: Row
    high_king: bool = False

    @property
    def title(self) -> str:
        return "High King" if self.high_king else "Seneschal"

    @property
    def levels(self) -> list[Level]:
        return [level for level in LEVELS if level.xp <= self.xp] or [GREEN]

    @property
    def level(self) -> Level:
        return self.levels[-1]

    @property
    def benefits(self) -> list[Row]:
        return [level.benefit for level in self.levels if level.benefit]

    def rerolls(self, settings: KnightsSettings) -> int:
        given = [level.rerolls for level in self.levels]
        return sum(given) if settings.rerolls == "cumulative" else max(given)


class StatementLine(Model):
    """A line of the Armoury's statement."""

    what: str
    points: int
    details: list[str] = []
    carried: bool = False
    """A carried line is the sum of the lines that the journal keeps."""


class Lance(Model):
    banners: list[str]
    high_scion: str
    """The id of the Banner that leads it."""
    irregular: bool = False


class Force(Model):
    units: list[str] = []
    level: int | None = None
    lances: list[Lance] = []
    commander: str | None = None
    """The id of the commanding Banner: a Seneschal's, or else a High Scion's."""


class Army(Model):
    """Machines and who commands them: a roster's, or a copy frozen for a battle."""

    banners: list[Banner] = []
    titans: list[Titan] = []
    commanders: list[Commander] = []

    @property
    def units(self) -> list[Unit]:
        return [*self.banners, *self.titans]

    @property
    def names(self) -> dict[str, str]:
        """Names by id, with namesakes told apart, since `game.name_of` knows no frozen copy."""
        cards: list[Unit | Pilot] = [*self.commanders, *self.units]
        return {card.id: name for card, name in told_apart(cards)}

    def unit(self, id: str | None) -> Unit | None:
        return next((unit for unit in self.units if unit.id == id), None)

    def commander_of(self, unit: Unit) -> Commander | None:
        return next((c for c in self.commanders if c.unit == unit.id), None)


class Household(Roster, Army):
    """A Knight Household or, with `legion`, a Titan Legion."""

    house: str
    legion: bool = False
    allegiance: Allegiance
    crews: list[Crew] = []
    statement: list[StatementLine] = []
    """Any lines that format 1 stored, and then one that carries the rest."""
    wrecked: list[Unit] = []
    """The latest wrecks are kept for an organiser to bring back."""
    nominated: int = 0
    """Founding Seneschals rolled, so that dismissing one brings no fresh dice."""
    heirs: list[str] = []
    """The key of each succession so far, by which a correction knows its heir."""
    battles: int = 0
    last_force: Force = Force()

    @property
    def armoury(self) -> int:
        return sum(line.points for line in self.statement)

    @property
    def points(self) -> int:
        return sum(unit.cost for unit in self.units)

    @property
    def pilots(self) -> list[Pilot]:
        return [*self.commanders, *self.crews]

    @property
    def founding(self) -> bool:
        return not self.battles

    @property
    def seneschals(self) -> list[Commander]:
        """The High King is a Knight Commander, but no Seneschal."""
        return [commander for commander in self.commanders if not commander.high_king]

    @property
    def cards(self) -> list[Unit | Pilot]:
        """Everything with a card of its own. A crew aboard a Titan is on that Titan's card."""
        return [*self.commanders, *self.units, *(crew for crew in self.crews if not crew.unit)]

    @property
    def units_and_pilots(self) -> list[Unit | Pilot]:
        return [*self.cards, *(crew for crew in self.crews if crew.unit)]

    @property
    def leaderless(self) -> list[Banner]:
        """The Banners that could take a commander."""
        return [b for b in self.banners if not b.freeblade and not self.commander_of(b)]

    def unused_name(self, stem: str, among: Sequence[Unit | Pilot]) -> str:
        taken = {held.name for held in among} | {fallen.name for fallen in self.fallen}
        names = (f"{stem} {number}" for number in range(1, len(taken) + 2))
        return next(name for name in names if name not in taken)

    def crew_of(self, unit: Unit) -> Crew | None:
        return next((crew for crew in self.crews if crew.unit == unit.id), None)

    def strike(self, gone: Unit | Pilot) -> None:
        """Take something off the roster. Whoever was aboard goes to reserve."""
        for held in (self.banners, self.titans, self.commanders, self.crews):
            for at in [at for at, other in enumerate(held) if other is gone]:
                del held[at]
        for pilot in self.pilots:
            if pilot.unit == gone.id:
                pilot.unit = None

    def keep_wreck(self, unit: Unit) -> None:
        self.wrecked = [*self.wrecked, unit][-_WRECKS_KEPT:]


FieldHeld = Literal["both", "ours", "lost"]


class HouseholdSide(Side, Army):
    """The roster as the battle opened or was mustered, so that wrecks outlast their report."""

    force: Force | None = None
    """The force is None unless it was mustered."""
    rerolls_spent: dict[str, int] = {}
    field: FieldHeld | None = None
    lost: list[str] = []
    claimed: list[str] = []
    """Enemy models that this side killed or salvaged."""
    salvaged: list[str] = []
    """Models of any roster. All three lists hold `Casualty` ids."""

    def refreeze(self, fresh: Self) -> None:
        self.banners, self.titans, self.commanders = fresh.banners, fresh.titans, fresh.commanders


Knights = Game[KnightsSettings, State, Household, HouseholdSide]
