"""What an army list says, in no game system's terms. Text that a list leaves out is empty."""

from typing import Literal

from rules.campaign.documents import Model

HonourKind = Literal["trait", "weapon modification", "relic"]
RelicTier = Literal["Artificer", "Antiquity", "Legendary"]


class ListedHonour(Model):
    name: str
    kind: HonourKind = "trait"
    weapon: str = ""
    tier: RelicTier | None = None


class ListedEnhancement(Model):
    name: str
    points: int | None = None
    """Already inside the unit's points. None where the list does not price it."""


class ListedUnit(Model):
    name: str
    """The datasheet, without a rank or a Legends tag."""
    custom_name: str = ""
    points: int
    """Everything in the unit, its Enhancement and nested units included."""
    models: int | None = None
    """Without those of nested units. None where the list does not say."""
    keywords: list[str] = []
    """The unit's own, its battlefield role first, and then those of its models.

    So a Heresy squad has its sergeant's Character: `unit_types` tells it from a lone officer.
    """
    unit_types: list[str] = []
    """Heresy's types, one for each kind of model, such as "Infantry (Character, Line)"."""
    wargear: list[str] = []
    legends: bool = False
    enhancement: ListedEnhancement | None = None
    xp: int = 0
    kills: int = 0
    battles_played: int = 0
    battles_survived: int = 0
    honours: list[ListedHonour] = []
    scars: list[str] = []
    characters: list[str] = []
    """The models inside the unit that are Characters."""
    nested: list["ListedUnit"] = []
    """Retinues, dedicated transports and a Maniple's Titans. Each may hold more."""

    @property
    def own_points(self) -> int:
        """What the unit costs once its nested units are split out."""
        return self.points - sum(unit.points for unit in self.nested)

    def has(self, keyword: str) -> bool:
        return keyword.casefold() in map(str.casefold, self.keywords)


class ArmyList(Model):
    name: str = ""
    faction: str = ""
    units: list[ListedUnit]
    total: int | None = None
    """The total that the list itself states, which a cut-off list's units fall short of."""
    supply_limit: int | None = None
    requisition_points: int | None = None

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)
