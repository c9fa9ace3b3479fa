"""The campaign's tables and figures."""

from dataclasses import dataclass

from rules.engine.tables import Row, Table

HOUSEHOLD_BONUS = 500
BANNERS_A_TITAN = 3
BANNERS_A_LANCE = 3
MOST_SENESCHALS = 2
SURVIVAL_XP = 1
VETERAN_REROLLS = 1

# Salvage, in per cent of what the wreck cost.
FRIENDLY_KNIGHT = 20
FRIENDLY_TITAN = 15
TITAN_WEAPON = 50
ENEMY_WRECK = 10


@dataclass(frozen=True, slots=True)
class Level:
    name: str
    xp: int
    rerolls: int = 0
    benefit: Row | None = None


_EXPERIENCED = Row(
    name="Experienced Commander",
    effect="A failed Command check in their Lance stops only that Lance's Orders",
)
_VETERAN = Row(
    name="Veteran Commander",
    effect="Their Lance is never Shaken, and its Knights have +1 attack on a Charge",
)

GREEN = Level("Green", 0)
TESTED = Level("Tested", 5, rerolls=2)
LEVELS = (
    GREEN,
    TESTED,
    Level("Seasoned", 10, benefit=_EXPERIENCED),
    Level("Hardened", 15, rerolls=3),
    Level("Elite", 25, benefit=_VETERAN),
)


@dataclass(frozen=True, slots=True)
class Kill:
    id: str
    name: str
    titan: bool
    least_scale: int
    xp: int


KILLS = (
    Kill("titan9", "Titan, Scale 9 or more", True, 9, 5),
    Kill("titan7", "Titan, Scale 7 or 8", True, 7, 4),
    Kill("titan6", "Titan, Scale 6 or less", True, 0, 3),
    Kill("banner5", "Banner, Scale 5 or more", False, 5, 3),
    Kill("banner4", "Banner, Scale 4 or less", False, 0, 2),
)
"""The rows are best first, and each kill earns only one."""


@dataclass(frozen=True, slots=True)
class Blow:
    """What destroyed a commander's Knight."""

    id: str
    name: str
    escape: int


BLOWS = (
    Blow("direct", "Direct hit", 3),
    Blow("devastating", "Devastating hit", 3),
    Blow("critical", "Critical hit", 5),
    Blow("other", "Something else", 3),
)

STARTING_LEVEL = Table.of("starting-level", "Starting Experience", "1-4 Tested", "5-6 Hardened")

QUALITIES = Table.of(
    "qualities",
    "Knightly Qualities",
    "1 First Born: Their Lance takes Full Stride with no check, and has −1 on Shaken checks",
    "2 Elder Patriarch: +1 on Shaken checks within 12″",
    "3 Young Blood: Their Lance takes Charge with no check",
    "4 Second Son: Banners within 12″ re-roll shooting 1s; their own loses its +3 Command",
    "5 Former Freeblade: Their Lance takes Split Fire with no check",
    "6 Outcast Bloodline: Their Lance takes Coordinated Strike with no check;"
    " their Banner loses its +3 Command",
)
