from itertools import pairwise
from typing import Any, Literal, Self

from pydantic import Field, JsonValue, model_validator

from rules.campaign.documents import Roster, Settings, Side, State
from rules.campaign.game import Game
from rules.engine.stored import Model
from rules.engine.tables import Row
from rules.games.titans.data.classes import CARAPACE, CLASSES, EngineClass, Mount, Part
from rules.games.titans.data.events import Event
from rules.games.titans.data.tables import HAVOC_MISSILES, HEAD, LEGS, REACTOR, Level
from rules.games.titans.data.weapons import HAVOC_RACK, Weapon


def _margin(level: Level) -> Any:
    hint = "From your rulebook: the least D6 + Strength − Armour that gives it."
    return Field(None, ge=-20, le=20, title=f"Margin for {level.label}", description=hint)


class TitansSettings(Settings):
    lasting_damage: bool = Field(
        False,
        title="Lasting damage",
        description="Losses and unrepairable damage stay after a battle.",
    )
    shields: Literal["one a hit", "players say"] = Field(
        "one a hit",
        title="Shields dropped",
        description="One for each shooting or blast hit, or the players are asked.",
    )
    cracked_margin: int | None = _margin(Level.CRACKED)
    superficial_margin: int | None = _margin(Level.SUPERFICIAL)
    major_margin: int | None = _margin(Level.MAJOR)
    catastrophic_margin: int | None = _margin(Level.CATASTROPHIC)

    @property
    def margins(self) -> list[int]:
        """The margins that have been entered, mildest first."""
        entered = (getattr(self, f"{level.name.lower()}_margin") for level in Level if level)
        return [margin for margin in entered if margin is not None]

    @model_validator(mode="after")
    def _margins_rise(self) -> Self:
        if any(lower >= higher for lower, higher in pairwise(self.margins)):
            raise ValueError(
                "Margins rise from Cracked to Catastrophic, so enter one that keeps that order, "
                "or clear the one in its way."
            )
        return self

    def level_for(self, margin: int) -> Level | None:
        """The level is None until all four margins are entered: Warclerk lacks the damage table."""
        if len(self.margins) < Level.CATASTROPHIC:
            return None
        return Level(sum(margin >= least for least in self.margins))


class Armoury(State):
    imperial: list[Weapon] = []
    """The profiles that players have entered."""


class Damage(Model):
    levels: dict[str, Level] = {}
    """The levels are by part, and an undamaged part is left out."""
    cracked: list[str] = []
    """Cracked armour is never repaired, so it shows again when worse damage is."""
    shields_destroyed: int = 0
    head_gun_lost: bool = False

    def level(self, part: str) -> Level:
        return self.levels.get(part, Level.NONE)

    def write(self, part: str, level: Level) -> None:
        self.levels = {p: worst for p, worst in (self.levels | {part: level}).items() if worst}


class Service(Model):
    """A part of an engine's record."""

    occasion: str
    battles: int = 0
    victories: int = 0
    kills: int = 0
    losses: int = 0
    notes: list[str] = []


class Engine(Model):
    id: str
    name: str
    engine_class: str
    weapons: dict[str, str] = {}
    """Names by mount. A Warlord's Havoc Rack is on one mount that stands for both."""
    damage: Damage = Damage()
    """On a roster, lasting damage. On a damage sheet, the damage now."""
    wrecked: bool = False
    """A wrecked engine is lost for good, under lasting damage."""
    record: list[Service] = []
    """Its figures are the sum of these: a running total, and any that have a line of their own."""

    @property
    def kind(self) -> EngineClass:
        return CLASSES[self.engine_class]

    @property
    def mounts(self) -> list[Mount]:
        """The mounts that hold a weapon."""
        mounts = {mount.id: mount for mount in (CARAPACE, *self.kind.mounts)}
        return [mount for mount in mounts.values() if mount.id in self.weapons]

    @property
    def parts(self) -> list[Part]:
        return [*(mount for mount in self.mounts if mount.id != HEAD), *self.kind.body]

    @property
    def destroyed(self) -> bool:
        return Level.CATASTROPHIC in map(self.damage.level, (LEGS, HEAD, REACTOR))

    def total(self, figure: str) -> int:
        return sum(getattr(service, figure) for service in self.record)

    @property
    def battles(self) -> int:
        return self.total("battles")

    @property
    def kills(self) -> int:
        return self.total("kills")


class Battlegroup(Roster):
    legion: Row
    """The effect of the Legion's row is its colours."""
    patron: str = ""
    engines: list[Engine] = []
    last_fielded: list[str] = []

    @property
    def fit_to_fight(self) -> list[Engine]:
        return [engine for engine in self.engines if not engine.wrecked]


class Aim(Model):
    """An engine's last attack, which the next one starts from."""

    weapon: str = ""
    target: str = ""
    facing: str = "Front"
    modifier: int = 0
    missiles: int = 1
    improvised_strength: int | None = None


class Incoming(Model):
    """The last hits that an engine took from one with no sheet."""

    strength: int | None = None
    hits: int = 1
    facing: str = "Front"
    kind: str = "shooting"


class Condition(Model):
    """The part of a damage sheet that follows from what has happened to its engine."""

    damage: Damage
    shields_down: int
    unpowered: list[str]
    may_move: bool | None
    spreading: list[str]
    destroyed_by: str


class DamageSheet(Model):
    """One engine in one battle. Its copy has no record, and a name that no twin has."""

    roster: int
    engine: Engine
    fielded: bool = True
    """False once a later muster has left it out."""
    shields_down: int = 0
    missiles: int = HAVOC_MISSILES
    unpowered: list[str] = []
    """The mounts that failed the last reactor roll."""
    may_move: bool | None = None
    """How the last reactor roll to move went."""
    spreading: list[str] = []
    """Weapons marked Catastrophic by hand, whose other location has not been rolled here."""
    traces: JsonValue = None
    """Format 2's notes for Correct. Nothing reads them."""
    blast_rolled: bool = False
    destroyed_by: str = ""
    """The id of another sheet, if Warclerk rolled the blow."""
    attacks: int = 0
    rolled: dict[str, int] = {}
    """How often each weapon has been used, and each other kind of roll made."""
    aim: Aim = Aim()
    incoming: Incoming = Incoming()
    start: Condition | None = None
    """How it stood before its history. Formats 1 and 2 stored neither."""
    history: list[Event] = []
    """Its present `condition` is always what these make of `start`."""

    @property
    def condition(self) -> Condition:
        return Condition.model_validate(self, from_attributes=True).model_copy(deep=True)

    @condition.setter
    def condition(self, condition: Condition) -> None:
        for name, value in condition.model_copy(deep=True):
            setattr(self.engine if name == "damage" else self, name, value)

    @property
    def id(self) -> str:
        return engine_ref(self.roster, self.engine.id)

    @property
    def name(self) -> str:
        return self.engine.name

    @property
    def damage(self) -> Damage:
        return self.engine.damage

    @property
    def absence(self) -> str:
        """Why it is no longer fighting, if it is not."""
        if not self.fielded:
            return "out of this battle"
        return "destroyed" if self.engine.destroyed else ""

    @property
    def shields_up(self) -> int:
        return self.engine.kind.shields - self.damage.shields_destroyed - self.shields_down

    @property
    def has_havoc_rack(self) -> bool:
        return HAVOC_RACK in self.engine.weapons.values()

    @property
    def blast_due(self) -> bool:
        return self.damage.level(REACTOR) is Level.CATASTROPHIC and not self.blast_rolled


def engine_ref(roster: int, engine: str) -> str:
    """Tells an engine from those of every other battlegroup."""
    return f"{roster}.{engine}"


class Listed(Model):
    """An engine as its enemies can name it."""

    id: str
    name: str
    engine_class: str


class BattlegroupSide(Side):
    engines: list[Listed] = []
    """These were fit to fight when the battle opened, so a kill outlasts the wreck's removal.

    The list is empty once there are sheets, which name the engines.
    """
    sheets: list[DamageSheet] = []
    lost: list[str] = []
    """As reported: the ids of its own engines that were destroyed."""
    claimed: list[str] = []
    """As reported: the `engine_ref` of each enemy engine that it destroyed."""
    totalled: bool = False
    """Whether the report adds to running totals. Format 1's must replay to what it stored."""

    def refreeze(self, fresh: Self) -> None:
        self.engines = [] if self.sheets else fresh.engines

    @property
    def fielded(self) -> list[DamageSheet]:
        return [sheet for sheet in self.sheets if sheet.fielded]


Titans = Game[TitansSettings, Armoury, Battlegroup, BattlegroupSide]
