"""The figures and tables of a Crusade. Those that differ by campaign book start empty."""

from rules.common.forces.experience import Ranks
from rules.engine.tables import ANYONE, Table, Who

BATTLE_EXPERIENCE = 1
KILLS_AN_XP = 3
MARKED_FOR_GREATNESS = 3
RP_A_BATTLE = 1
AGENDAS_A_BATTLE = 2
MOST_AGENDAS = 4
OUT_OF_ACTION_PASS = 2
MOST_SCARS = 3
XP_CAP = 30
HONOUR_CAP = 3
CHARACTER_HONOUR_CAP = 6
MOST_MODIFICATIONS = 2
SUPPLY_INCREASE = 200

RANKS = Ranks(
    {"Battle-ready": 0, "Blooded": 6, "Battle-hardened": 16, "Heroic": 31, "Legendary": 51}
)

CHARACTER, EPIC_HERO, TITANIC, LEGENDS = "Character", "Epic Hero", "Titanic", "Legends"
GAIN_NO_XP = (EPIC_HERO, "Fortification", "Swarm")
TYPES = ("Infantry", "Mounted", "Beast", "Monster", "Vehicle")
SUB_TYPES = ("Psyker", "Jump Pack", "Walker")
EXCEPTIONS = (EPIC_HERO, TITANIC, "Swarm", "Fortification")
"""They change a unit's XP or CP from its first battle, and a list in text seldom gives them."""
LOCKED_KEYWORDS = (CHARACTER, *EXCEPTIONS)
"""They set a unit's caps and its CP, so they lock with its card."""
KEYWORDS = (CHARACTER, *TYPES, *SUB_TYPES, TITANIC, *GAIN_NO_XP, LEGENDS)

TRAIT, WEAPON, RELIC = "Battle Trait", "Weapon Modification", "Crusade Relic"

BATTLE_SCARS = Table.of(
    "scars",
    "Battle Scars",
    "1 Crippling Damage: Move −1″, and it can't Advance",
    "2 Battle-weary: −1 on Battle-shock, Leadership, Desperate Escape and Out of Action tests",
    "3 Fatigued: OC −1, and no Charge bonus",
    "4 Disgraced: No Stratagems, and it can't be Marked",
    "5 Mark of Shame: No attaching or friendly auras, and it can't be Marked",
    "6 Deep Scars: Critical Hits on it wound automatically",
)
BATTLE_WEARY = "Battle-weary"
SHAMING_SCARS = ("Disgraced", "Mark of Shame")

WEAPON_MODIFICATIONS = Table.of(
    "modifications",
    "Weapon Modifications",
    "1 Finely Balanced: BS or WS better by 1",
    "2 Brutal: Strength +1",
    "3 Armour Piercing: AP better by 1",
    "4 Master-worked: Damage +1",
    "5 Heirloom: Attacks +1",
    "6 Precise: Critical Wounds gain Precision",
)

GENERAL_TRAITS = Table("traits", "Traits: any unit", who=ANYONE)
TRAITS = {
    keyword: Table(
        f"traits-{keyword.lower().replace(' ', '-')}",
        f"Traits: {keyword}",
        who=Who(keywords=(keyword,)),
    )
    for keyword in (CHARACTER, *TYPES, *SUB_TYPES)
}

RELIC_RANKS = {"Artificer": "Battle-ready", "Antiquity": "Heroic", "Legendary": "Legendary"}
RELIC_CP = {"Artificer": 1, "Antiquity": 2, "Legendary": 3}
RELICS = {
    tier: Table(f"relics-{tier.lower()}", f"Relics: {tier}", who=ANYONE) for tier in RELIC_RANKS
}

AGENDAS = Table("agendas", "Agendas")
BLESSINGS = Table("blessings", "Crusade Blessings")

ALL = (
    AGENDAS,
    BLESSINGS,
    GENERAL_TRAITS,
    *TRAITS.values(),
    *RELICS.values(),
    WEAPON_MODIFICATIONS,
    BATTLE_SCARS,
)
