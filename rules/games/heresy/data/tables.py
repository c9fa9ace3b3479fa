"""The figures of Bitter Conquest, and its tables of honours, scars and rewards.

Names and numbers are from Astra Appalachia's appendices. A cost in brackets is in Crusade Points.
"""

from rules.common.forces.experience import Ranks
from rules.engine.tables import Table

BATTLE_EXPERIENCE = 1
MARKED_FOR_GREATNESS = 2
POINTS_AN_XP = 300
HIGHER_RANK_KILL = 1
RP_A_BATTLE = 1
LEAST_FRUIT_RP = 2
OUT_OF_ACTION_PASS = 3
SCARS_A_MODIFIER = 2
MOST_SCARS = 6
CAPTIVE_LOST_ON = 6
SUPPLY_INCREASE = 100
PROMOTION_CP = 2
MISSED_GAMES_A_DRILL = 2

RANKS = Ranks({"Battle-Ready": 0, "Blooded": 11, "Grizzled": 21, "Heroic": 51, "Legendary": 81})

ALLEGIANCES = ("Loyalist", "Traitor", "Opportunistic", "Unknown / Xenos")

INFANTRY, DREADNOUGHT = "Infantry", "Dreadnought"
INDEPENDENT, UNIQUE, AGENT = "Independent Character", "Unique", "Agent or Fugitive"
PSYKER, SUPER_HEAVY = "Psyker", "Super-heavy or Gargantuan"
PSYCHIC = (PSYKER, "Corrupted", "Daemon")
SUB_TYPES = (INDEPENDENT, UNIQUE, *PSYCHIC, SUPER_HEAVY, AGENT)

TRAIT, FORTITUDE, ENHANCEMENT = "Battle Trait", "Psychic Fortitude", "Weapon Enhancement"

INFANTRY_TRAITS = Table.of(
    "traits-infantry",
    "Traits: Infantry, Cavalry",
    "Swift & Agile [4]: Crusader",
    "Veteran's Fury [4]: Hatred of the opposite Allegiance",
    "Independent Actions [2]: Models may split fire, but not onto troops that this fire disembarks",
    "Tactical Expertise [4]: Line, and Counter-Attack (2) within 6″ of an objective",
    "Cool-Headed [2]: Its lowest Ld +1",
    "Apex Predator [8]: WS or BS +1 for its lowest profile, up to WS 5 or BS 6",
)
VEHICLE_TRAITS = Table.of(
    "traits-vehicles",
    "Traits: Vehicles, Knights",
    "Enhanced Engines [2]: +2″ on every move",
    "Elite Crew [2]: Power of the Machine Spirit",
    "Improved Armour [4]: Its weakest facing +1 AV",
    "Repair Systems [4]: It Will Not Die (6+)",
    "Wide Formation [4]: Coherency of 8″",
    "Resilient Power Cells [4]: One model has +1 Hull Point, or +2 if Super-heavy",
)
DREADNOUGHT_TRAITS = Table.of(
    "traits-dreadnoughts",
    "Traits: Dreadnoughts, Armigers, Automata",
    "Unstoppable [2]: Fleet (2)",
    "Practiced Warmonger [4]: The lower of WS and BS +1",
    "Envy of Nightmares [6]: It Will Not Die (6+)",
    "Camouflaged Chassis [4]: Shrouded (5+), even where that is barred",
    "Frenzied [4]: Rage +1 and Counter-Attack +2",
    "Mark of Valor [6]: Automata become Paragons and may split up;"
    " others gain Crusader and Preferred Enemy (Characters)",
)
SWIFT, APEX, POWER_CELLS = "Swift & Agile", "Apex Predator", "Resilient Power Cells"

FORTITUDES = Table.of(
    "fortitudes",
    "Psychic Fortitudes",
    "1-2 Psychic Aura [2]: May shift Psychic tests within 6″ by 1",
    "3-4 Paragon of Spirit [4]: Adamantium Will (5++), or better by 1 up to 3++",
    "5-6 Master of Lore / Warp-Touched [6]: A Psyker gains a power or weapon; otherwise its"
    " highest-Ld model becomes one, with Aetheric Lightning",
)
AWAKENING = FORTITUDES.row(6).name

RANGED = Table.of(
    "ranged",
    "Enhancements: ranged weapon",
    "Master-Worked [2]: Master-crafted, or a second re-roll if it had that",
    "Electro-Infused Ammunition [6]: Deflagrate, or 2 more hits a wound if it had that",
    "High Caliber [4]: Strength +1",
    "Improved Sights [4]: No BS penalty from Night Fighting",
    "Accelerator [6]: Range +6″, or Torrent (6″) on a Template",
    "Auto-Loader [4]: One more shot",
)
MELEE = Table.of(
    "melee",
    "Enhancements: melee weapon",
    "Heirloom [2]: Master-crafted, or a second re-roll if it had that",
    "Enhanced Shock Field [6]: Each unsaved wound adds one plain S6 AP4 Haywire hit",
    "Finely Balanced [4]: One more Attack at base Initiative, or at I2 if Unwieldy",
    "Holographic Imprints [4]: Concussive (2)",
    "Ejecting Mag-Lock Holster [4]: Duelist Edge +1",
    "Baneful Infusion [6]: Poisoned (4+), unless its Strength wounds more easily",
)

INFANTRY_SCARS = Table.of(
    "scars-infantry",
    "Scars: Infantry, Cavalry",
    "Crippled Leg: −1″ to Move, Run and Charge; −2″ for Cavalry (a Misfiring Cylinder)",
    "Blind In One Eye: BS −1, to no less than 1",
    "Hindering Scars: Re-roll its melee hits",
    "Excessive Tissue Damage: Wounds −1, to no less than 1",
    "Fractured Skull: Initiative −1, to no less than 1",
    "Loss of Reputation: Ld −2, to no less than 1",
)
VEHICLE_SCARS = Table.of(
    "scars-vehicles",
    "Scars: Vehicles, Knights, Titans",
    "Engine Fault: −2″ to Move, Flat Out and Charge",
    "Cracked Targeters: BS −1, to no less than 1",
    "Weakened Armour: AV −1 on one facing",
    "Weapon Crippled: Main Battle Weapon Strength −1",
    "Compromised Chassis: Hull Points −1, or −2 with front AV 14 or more",
    "Angered Machine Spirit: Each turn, on a 1 on a D6, it halts (a Flyer flies its minimum,"
    " straight) and its Battle Weapons fire Snap Shots",
)
DREADNOUGHT_SCARS = Table.of(
    "scars-dreadnoughts",
    "Scars: Dreadnoughts, Armigers, Automata",
    "Damaged Servos: −1″ to Move, Run and Charge",
    "Compromised Logic Engine: BS −1, to no less than 1",
    "Environment Breach: Toughness −1, to no less than 1",
    "Calibration Error: Re-roll its hits, and its Blasts' Scatter die",
    "Disgraced: A Fellow Warrior to its own army, with no Warlord Trait or friendly effects",
    "Mark of Shame: No special actions, scoring or denying",
)
WEAKENED_ARMOUR = "Weakened Armour"
FACINGS = Table.of("facings", "Facing", "1-2 Front", "3-5 Side", "6 Rear")

_ON_FOOT, _HULLS = (INFANTRY_TRAITS, INFANTRY_SCARS), (VEHICLE_TRAITS, VEHICLE_SCARS)
_WALKERS = (DREADNOUGHT_TRAITS, DREADNOUGHT_SCARS)
TYPES = {
    INFANTRY: _ON_FOOT,
    "Cavalry": _ON_FOOT,
    DREADNOUGHT: _WALKERS,
    "Armiger": _WALKERS,
    "Automata": _WALKERS,
    "Vehicle": _HULLS,
    "Knight": _HULLS,
    "Titan": _HULLS,
}
"""Each unit type's Battle Traits and Battle Scars."""

DEMISES = {
    "Slain in a Challenge": 1,
    "Instant Death": 1,
    "Strength over 12": 1,
    "Fell Back off the table": -1,
    "Caught in a Sweeping Advance": -1,
    "Tank Shock": -1,
}
SURVIVED, SHAKEN, SCARRED = "Survived", "Shaken", "Battle Scarred"
CAPTURED, FATALITY = "Scarred and Captured", "Fatality"
CASUALTY_SURVIVAL = {8: FATALITY, 7: CAPTURED, 5: SCARRED, 3: SHAKEN}
"""The lowest modified roll for each result. Anything less is Survived."""

FRUITS = Table.of(
    "fruits",
    "Fruits of Victory",
    "Spoils: RP of half your Victory Points, at least 2, in place of the usual 1",
    "Two Marks: Two units are Marked for Greatness",
    "Birth of a Warlord: That requisition at once, for the battle's 1 RP",
    "Three Marks: Three units are Marked for Greatness",
    "Increase Supply Limit: That requisition at once, for the battle's 1 RP",
    "Repair and Recuperate: That requisition at once, for the battle's 1 RP",
)
SPOILS = "Spoils"
FRUIT_MARKS = {"Two Marks": 2, "Three Marks": 3}
FRUIT_REQUISITIONS = {
    "Birth of a Warlord": "warlord",
    "Increase Supply Limit": "supply",
    "Repair and Recuperate": "repair",
}

CORTUS = "Cortus Dreadnought"
CHASSIS = {
    "Contemptor Dreadnought": "Astartes",
    "Castra Ferrum Dreadnought": "Astartes",
    "Leviathan Dreadnought": "Astartes; agree it with an organiser",
    "Deredeo Dreadnought": "Astartes",
    "Domitar Battle-Automata": "Mechanicum",
    "Arlatax Battle-Automata": "Mechanicum",
    "Spirit of the Throne": "Questoris Knights; agree it with an organiser",
    "Contemptor-Achillus Dreadnought": "Custodes",
    "Ancillae Casket": "Silent Sisterhood",
    "The Inheritance of Duty": "Solar Auxilia; agree it with an organiser",
}

REROLL_USES = (
    "Your own To Hit, To Wound, Damage Mitigation of 5+ or worse, Charge, Scatter distance, "
    "Leadership and Initiative rolls. Never a die already re-rolled, or a mission roll."
)

AGENDAS = Table("agendas", "Agendas")
ARMOURY = Table("armoury", "Armoury")

ALL = (
    AGENDAS,
    ARMOURY,
    FRUITS,
    INFANTRY_TRAITS,
    VEHICLE_TRAITS,
    DREADNOUGHT_TRAITS,
    FORTITUDES,
    RANGED,
    MELEE,
    INFANTRY_SCARS,
    VEHICLE_SCARS,
    DREADNOUGHT_SCARS,
)
