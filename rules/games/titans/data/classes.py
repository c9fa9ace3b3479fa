"""The eight data sheets."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.games.titans.data.tables import FACINGS, GENERATORS, HEAD, LEGS, REACTOR
from rules.games.titans.data.weapons import HAVOC_RACK, HELLSTRIKE

CLOSE_COMBAT = "close combat weapon"


@dataclass(frozen=True, slots=True)
class Part:
    """A location with a damage track of its own."""

    id: str
    name: str
    short: str


@dataclass(frozen=True, slots=True)
class Mount(Part):
    arc: str
    only: tuple[str, ...] = ()
    bans: tuple[str, ...] = ()
    optional: bool = False

    @property
    def fixed(self) -> str | None:
        return self.only[0] if len(self.only) == 1 and not self.optional else None


@dataclass(frozen=True, slots=True)
class Spot:
    """One row of a hit location table."""

    low: int
    high: int
    name: str
    armour: int


@dataclass(frozen=True, slots=True)
class EngineClass:
    id: str
    name: str
    speed: int
    manoeuvre: int
    shields: int
    improvised: str
    repair_dice: int
    mounts: tuple[Mount, ...]
    facings: Mapping[str, tuple[Spot, ...]]
    bans: tuple[str, ...] = ()
    legs: str = "Legs"

    def spot(self, facing: str, roll: int) -> Spot:
        return next(spot for spot in self.facings[facing] if spot.low <= roll <= spot.high)

    @property
    def body(self) -> list[Part]:
        generators = [Part(GENERATORS, "Generators", "VSG")] if self.shields else []
        return [
            *generators,
            Part(LEGS, self.legs, self.legs),
            Part(HEAD, "Head", "Head"),
            Part(REACTOR, "Reactor", "Reactor"),
        ]


CARAPACE = Mount("carapace", "Carapace", "Carapace", "F", bans=(CLOSE_COMBAT,))
LEFT_CARAPACE = replace(CARAPACE, id="carapace-l", name="Left Carapace", short="L Cara")
RIGHT_CARAPACE = replace(CARAPACE, id="carapace-r", name="Right Carapace", short="R Cara")
_LEFT = Mount("arm-l", "Left Arm", "L Arm", "LA")
_RIGHT = Mount("arm-r", "Right Arm", "R Arm", "RA")
_TAIL = Mount("tail", "Tail", "Tail", "AR")
_TORSO = Mount("torso", "Torso", "Torso", "F", only=("Torso Battery",))
# Head guns follow the head's damage, so their mount shares its id.
_HEAD_GUN = Mount(HEAD, "Head", "Head", "A")

PARTS_HIT = {
    "Legs": (LEGS,),
    "Wheels": (LEGS,),
    "Generators": (GENERATORS,),
    "Head": (HEAD,),
    "Reactor": (REACTOR,),
    "Arm": (_LEFT.id, _RIGHT.id),
    "Arm/Tail": (_LEFT.id, _RIGHT.id, _TAIL.id),
    "Carapace": (CARAPACE.id, LEFT_CARAPACE.id, RIGHT_CARAPACE.id),
    "Torso": (_TORSO.id,),
    # Ruling: the Plague Tower has no arms, so those rows hit one of its two upper guns.
    "Upper/Torso": ("upper", _TORSO.id),
    "Lower Torso": ("lower",),
}
"""The parts that a row can land on. Of those that an engine has, the closest is hit."""


def _arms(*, only: tuple[str, ...] = (), bans: tuple[str, ...] = ()) -> tuple[Mount, Mount]:
    return replace(_LEFT, only=only, bans=bans), replace(_RIGHT, only=only, bans=bans)


def _facings(*tables: str) -> dict[str, tuple[Spot, ...]]:
    """Front, Side and Rear, each written as `1-2 Legs 10, 3 Head 11`."""

    def spot(row: str) -> Spot:
        rolls, *name, armour = row.split()
        return Spot(int(rolls[0]), int(rolls[-1]), " ".join(name), int(armour))

    rows = (tuple(map(spot, table.split(","))) for table in tables)
    return dict(zip(FACINGS, rows, strict=True))


# fmt: off
WARHOUND = EngineClass(
    "warhound", "Warhound", speed=25, manoeuvre=3, shields=2, improvised="1", repair_dice=4,
    mounts=_arms(),
    bans=(
        "Gatling Blaster", "Laser Blaster", "Melta-cannon", "Volcano Cannon", "Plasma Destructor",
        "Quake Cannon", "Support Missile", "Doom Burner", HELLSTRIKE, HAVOC_RACK, "Battlehead",
        "Tail", CLOSE_COMBAT,
    ),
    facings=_facings(
        "1-2 Legs 10, 3 Generators 10, 4 Head 11, 5-6 Arm 9",
        "1-3 Legs 10, 4 Head 10, 5-6 Arm 9",
        "1-2 Legs 10, 3 Generators 10, 4 Reactor 10, 5-6 Arm 9",
    ),
)
REAVER = EngineClass(
    "reaver", "Reaver", speed=20, manoeuvre=2, shields=4, improvised="D3", repair_dice=8,
    mounts=(CARAPACE, *_arms(bans=("Support Missile",))),
    bans=("Plasma Destructor", "Battlehead", HAVOC_RACK, "Tail", "Wrecker Ball"),
    facings=_facings(
        "1 Legs 10, 2 Generators 11, 3 Head 13, 4-5 Arm 9, 6 Carapace 9",
        "1 Legs 9, 2 Reactor 10, 3 Head 13, 4-5 Arm 9, 6 Carapace 9",
        "1 Legs 10, 2 Generators 10, 3 Reactor 10, 4-5 Arm 9, 6 Carapace 9",
    ),
)
WARLORD = EngineClass(
    "warlord", "Warlord", speed=15, manoeuvre=1, shields=6, improvised="D3", repair_dice=10,
    mounts=(
        LEFT_CARAPACE,
        RIGHT_CARAPACE,
        *_arms(bans=("Support Missile", HAVOC_RACK)),
        replace(_TAIL, only=("Close Combat Tail", "Cannon Tail"), optional=True),
        replace(_HEAD_GUN, only=("Battlehead",), optional=True),
    ),
    facings=_facings(
        "1 Legs 11, 2 Reactor 12, 3 Head 14, 4-5 Arm 10, 6 Carapace 10",
        "1 Legs 10, 2 Generators 13, 3 Head 13, 4-5 Arm/Tail 10, 6 Carapace 10",
        "1 Legs 9, 2 Generators 13, 3 Reactor 11, 4-5 Arm/Tail 10, 6 Carapace 10",
    ),
)
BANELORD = replace(
    WARLORD, id="banelord", name="Banelord",
    mounts=(
        replace(CARAPACE, only=(HAVOC_RACK,), bans=()),
        replace(_LEFT, only=("Doomfist",)),
        replace(_RIGHT, only=(HELLSTRIKE,)),
        replace(_TAIL, only=("Cannon Tail",)),
        replace(_HEAD_GUN, only=("Battlehead",)),
    ),
)
SUBJUGATOR = EngineClass(
    "subjugator", "Subjugator", speed=25, manoeuvre=3, shields=0, improvised="1", repair_dice=5,
    mounts=(_TORSO, *_arms(only=("Hellslicer",))),
    facings=_facings(
        "1-2 Legs 10, 3 Head 11, 4-5 Arm 9, 6 Torso 9",
        "1-3 Legs 10, 4-5 Arm 9, 6 Torso 9",
        "1-2 Legs 10, 3 Reactor 10, 4-5 Arm 9, 6 Torso 9",
    ),
)
QUESTOR = replace(
    SUBJUGATOR, id="questor", name="Questor", mounts=(_TORSO, *_arms(only=("Castigator Cannon",)))
)
LORD_OF_BATTLE = EngineClass(
    "lord", "Lord of Battle", speed=20, manoeuvre=2, shields=0, improvised="D3", repair_dice=10,
    legs="Wheels",
    mounts=(
        _TORSO,
        *_arms(only=("Doom Burner", "Death Storm", "Hellblades", "Chainfist")),
        replace(_HEAD_GUN, only=("Head Battery",)),
    ),
    facings=_facings(
        "1-2 Wheels 10, 3 Torso 9, 4 Head 13, 5-6 Arm 9",
        "1-2 Wheels 9, 3 Reactor 11, 4 Head 13, 5-6 Arm 9",
        "1-2 Wheels 10, 3 Reactor 10, 4 Head 12, 5-6 Arm 9",
    ),
)
PLAGUE_TOWER = EngineClass(
    "tower", "Plague Tower", speed=15, manoeuvre=1, shields=0, improvised="D3", repair_dice=6,
    legs="Wheels",
    mounts=(
        Mount("upper", "Upper Torso", "Upper", "A", only=("Tower Battery",)),
        replace(_TORSO, only=("Plague Cannon",)),
        Mount("lower", "Lower Torso", "Lower", "LA", only=("Quake Cannon",)),
    ),
    facings=_facings(
        "1 Wheels 10, 2 Reactor 9, 3-4 Lower Torso 13, 5-6 Upper/Torso 9",
        "1-2 Wheels 9, 3 Reactor 11, 4 Head 13, 5-6 Upper/Torso 9",
        "1-2 Wheels 10, 3 Reactor 10, 4 Head 12, 5-6 Upper/Torso 9",
    ),
)

CLASSES = {
    kind.id: kind
    for kind in (
        WARHOUND, REAVER, WARLORD, BANELORD, SUBJUGATOR, QUESTOR, LORD_OF_BATTLE, PLAGUE_TOWER
    )
}
# fmt: on
