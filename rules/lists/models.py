"""What an army list says, in no game system's terms. Text that a list leaves out is empty."""

from typing import Literal

from rules.engine.stored import Model

HonourKind = Literal["trait", "weapon modification", "relic"]
RelicTier = Literal["Artificer", "Antiquity", "Legendary"]
ListedGame = Literal["40k", "heresy", "other", "unknown"]


class ListedHonour(Model):
    name: str
    kind: HonourKind = "trait"
    weapon: str = ""
    tier: RelicTier | None = None


class ListedEnhancement(Model):
    name: str
    points: int | None = None
    """These are already inside the unit's points. They are None if the list gives no price."""


class ListedUnit(Model):
    name: str
    """The datasheet, without a rank or a Legends tag."""
    custom_name: str = ""
    points: int
    """The points cover everything in the unit, its Enhancement and nested units included."""
    models: int | None = None
    """The count leaves out nested units. It is None where the list does not say."""
    keywords: list[str] = []
    """The unit's own keywords, its battlefield role first, and then those of its models.

    So a Heresy squad has its sergeant's Character: `unit_types` tells it from a lone officer.
    A catalogue's bookkeeping, such as "LoW & Primarchs", is no keyword.
    """
    keywords_complete: bool = False
    """The list gives all of this unit's keywords, so it lacks any that is not there.

    Otherwise a missing keyword is unknown: a heading may say Infantry and nothing of Psyker.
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
    counters: dict[str, int] = {}
    """Its other trackers by name, such as Skull Points."""
    characters: list[str] = []
    """The models inside the unit that are Characters in Heresy's sense, sergeants included.

    Text marks none, so there they are the model lines that have a rank or stand out from the squad.
    """
    nested: list["ListedUnit"] = []
    """Retinues, dedicated transports and a Maniple's Titans. Each may hold more."""
    notes: list[str] = []
    """Other text on its line, such as a cell under no header. It may be its datasheet."""

    @property
    def names_its_datasheet(self) -> bool:
        """Whether `name` is surely a datasheet. In typed text it may be the player's own name."""
        return bool(self.custom_name) or self.keywords_complete

    def has(self, keyword: str) -> bool:
        return keyword.casefold() in map(str.casefold, self.keywords)


class ArmyList(Model):
    name: str = ""
    faction: str = ""
    game: ListedGame = "unknown"
    """What the list is for, where its game system, catalogue or headings show it."""
    game_name: str = ""
    """That game as a sentence would name it. Empty only when it is unknown."""
    units: list[ListedUnit]
    total: int | None = None
    """The total that the list itself states, which a cut-off list's units fall short of."""
    supply_limit: int | None = None
    requisition_points: int | None = None
    crusade_book: str = ""
    """The campaign that a Crusade force is set up for, such as "Nachmund Gauntlet"."""
    counters: dict[str, int] = {}
    """The force's other trackers by name, Battle Tally and Victories among them.

    A name that the file repeats is followed by its menu, as in "Influence Points (Cults)".
    """
    unread: list[str] = []
    """Short names for what the list holds and no field here does, for the player to see."""

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)
