"""Damage levels and what they do, the Legions, and the game's figures."""

from enum import IntEnum

from rules.engine.dice import Dice
from rules.engine.tables import Table

SKILL = 4
"""Every data sheet has Gunnery and CC Skill 4+."""
REPAIRS_ON = 4
REACTOR_HOLDS_ON = 4
HAVOC_MISSILES = 6
DAMAGED_LEGS_CM = 5
BLAST_RADIUS = Dice(4)
BLAST_STRENGTH = 7

MOST_SHEETS = 8
"""Warclerk's own limit for one battlegroup in one battle: each sheet is a message."""

FACINGS = ("Front", "Side", "Rear")
GENERATORS, LEGS, HEAD, REACTOR = "generators", "legs", "head", "reactor"


class Level(IntEnum):
    NONE = 0
    CRACKED = 1
    SUPERFICIAL = 2
    MAJOR = 3
    CATASTROPHIC = 4

    @property
    def label(self) -> str:
        return self.name.title() if self else "No damage"


EFFECTS = {
    "Weapon": ("out until repaired", "lost for the battle", "lost, plus Superficial elsewhere"),
    "Generators": ("1 shield destroyed", "D3 shields destroyed", "all shields destroyed"),
    "Legs": ("−5 cm until repaired", "−5 cm for the battle", "destroyed"),
    "Head": ("no moving or head gun", "no moving or shooting, head gun lost", "destroyed"),
    "Reactor": ("each weapon needs 4+ a turn", "also 4+ to move", "explodes"),
}
"""What Superficial, Major and Catastrophic damage do."""

LEGIONS = Table.of(
    "legions",
    "Legions",
    "Legio Mortis: red, black",
    "Storm Lords: blue, grey, black and white checks",
    "Flaming Skulls: red, orange, yellow, black",
    "Legio Vulcanum: yellow, dark green, black",
    "Tiger Eyes: yellow, white, green",
    "Fire Masters: orange, yellow, grey",
    "Legio Vulturum: silver, white, black",
)

PATRONS = {
    "Khorne": "brass, black, blood red",
    "Nurgle": "rust, sickly green, brown",
    "Slaanesh": "pastel pink, blue and green",
    "Tzeentch": "electric blue, yellow, purple",
}
