"""Advanced Skills and Warlord Traits, from Astra Appalachia's appendices.

A cost in brackets is in Crusade Points. "Its unit" is the Character and the unit that it is with.
"""

from rules.engine.tables import Table


def _skills(kind: str, *lines: str) -> Table:
    return Table.of(f"skills-{kind.split()[0].lower()}", f"Skills: {kind}", *lines)


ADVANCED_SKILLS = (
    _skills(
        "Morale",
        "Rallying Cry [6]: Units in full sight regroup without a test",
        "Intractable [6]: Stubborn for units in full sight and within 6″",
        "Here I Stand [2]: Ld +1 for units in full sight, wholly in their own deployment zone",
        "Forward Unto the Breach [2]: Ld +1 for units in full sight, wholly in the enemy's zone",
        "Paladin of Glory [2]: +1 Combat Resolution within 12″",
    ),
    _skills(
        "Melee",
        "Headlong Charge [4]: Its unit charges 1″ further",
        "Overrun [4]: +1 on Sweeping Advances",
        "Ferocious Escalade [6]: Fear +1 once it declares a Charge",
        "Rapid Strike [6]: Initiative +1 in a phase that it charged",
        "Headsmen [4]: Once a game, Instant Death on a melee weapon that has hit and wounded twice",
    ),
    _skills(
        "Movement",
        "Ruin Strider [2]: Its unit ignores Difficult Terrain",
        "Swift Stride [2]: Its unit runs 1″ further",
        "Leap Back [6]: Its unit has Hit and Run",
        "Hunger for Victory [2]: Its unit may consolidate 2D6″",
        "Ever Onwards! [2]: Each turn, units in sight may run the higher of two D6",
    ),
    _skills(
        "Ranged",
        "Shielded by Ruins [4]: Its unit has +1 on Cover Saves",
        "In the Shadow of Empires [4]: Wholly in terrain, its unit has Shrouded (6+), or +1 to it",
        "Waster of the Land [2]: Its unit ignores cover on hits of 6",
        "Hail of Fire [4]: Its unit's shots have Pinning on hits of 5+",
        "No Escape [4]: Once a game, its unit's Precision Shots have Instant Death",
        "Leading Shot [2]: After moving, its unit has BS +1 with Assault weapons",
    ),
    _skills(
        "Command",
        "Inspiring Presence [4]: Friends in full sight within 12″ may use the Warlord's Ld",
        "Intimidating Presence [4]: Enemies in full sight within 12″ test on their lowest Ld",
        "Dust of a Thousand Worlds [6]: Ignores Rad-Phage; units it hits have T −1 that phase",
        "Master of the Vanguard [4]: Fearless and Initiative +2 in the enemy's deployment zone",
        "Target Priority [6]: Friends in full sight, wholly within 12″, re-roll shooting 1s to hit",
        "Coordinated Assault [4]: Friends within 12″ re-roll Charges at one named enemy",
    ),
    _skills(
        "Persona",
        "Night Stalker [2]: Its unit has Shrouded (5+) in Night Fighting",
        "Distilled Rage [4]: Its unit has Furious Charge (2)",
        "Let Them Come [4]: Its unit has Counter-Attack (2)",
        "Legendary Fighter [2]: 1 VP for each Character that the Warlord slays in a Challenge",
        "Tenacity [6]: The Warlord's unit has Feel No Pain (6+), or +1 to it up to 4+",
        "Immovable Object [6]: The Warlord has Fearless and It Will Not Die, or +1 to that",
    ),
    _skills(
        "Strategic",
        "Unrelenting / Strategic Withdrawal [2]: Re-roll for Variable Game Length",
        "Terminus Strider [4]: +1 on rolls for Night Fighting",
        "Master Tactician [2]: Redeploy its unit, or one other, before the first turn",
        "Strategic Genius [2]: +1 to Seize the Initiative",
        "Divide to Conquer [4]: One kind of enemy Reserves rolls at −1 all game",
        "Princeps of Deceit [4]: One unit takes a Pinning test as each of your turns starts",
    ),
    _skills(
        "Solar Auxilia",
        "Siege Master [2]: One terrain piece in the enemy's zone gives cover worse by 1",
        "Kick Up the Dust [2]: Auxilia have Shrouded +2 (6+ at least) behind last turn's Blasts",
        "Bitter Blood [2]: Hatred of the enemy's Allegiance in a Challenge",
        "Uncanny Survivor [4]: It Will Not Die (5+)",
        "Ruthless Tyrant [2]: Ld +1 up to 10; Stubborn for units in full sight within 9″",
        "Merchant Princeling [4]: One Infantry unit's weapons have AP better by 1",
        "Beloved Officer [2]: If the Warlord falls, its Detachment has Hatred (Everything)",
        "Marcher Lord [4]: It and Infantry within 12″ have Line and Stubborn",
        "Connoisseur of Curios [4]: A random Dark Age artifact for each game",
        "Martyr's Defiance [2]: Preferred Enemy (Infantry) within 12″ of the Warlord",
    ),
    _skills(
        "Armoured",
        "Rolling Offense [4]: After it moved, Infantry assaulting it are wounded on 4+ at AP 3",
        "Extreme Caution [2]: Its squadron passes Dangerous Terrain at Cruising Speed",
        "Shattering Ammunition [2]: Once a game, its squadron re-rolls 1s to wound",
        "Range Dialed In [4]: Its squadron re-rolls a Blast's first Scatter",
        "Artificed Hulls [2]: Its squadron takes −2 on the damage chart from below Strength 10",
        "Master of Maneuvers [2]: Its squadron has Outflank",
    ),
)

PUBLISHED_TRAITS = Table("warlord", "Warlord Traits: published")
WARLORD_TRAITS = (
    PUBLISHED_TRAITS,
    Table.of(
        "warlord-defenders",
        "Warlord Traits: Void Defenders (Zone Mortalis)",
        "Command Access: Unless in combat, opens or shuts one door in sight as Movement starts",
        "Ship-Wide Alert: While it is in play, the Defender has +1 on Reserves rolls",
        "Dominus Lux, Dominus Nox: Each turn, Night Fighting hides its unit, or is ignored by it",
        "Eidetic Memory: Its unit has Move Through Cover, and uses Jump Packs freely",
        "Grav Repeller Access: Each turn, ground within 12″ may be Difficult (Dangerous if it was)",
        "Purge Order: Once a game, Depressurization within 12″ of a point, in place of the roll",
    ),
    Table.of(
        "warlord-ravagers",
        "Warlord Traits: Void Ravagers (Zone Mortalis)",
        "Tip of the Spear: It and one Elites unit have Line",
        "Ferocious Assault: Enemy Reactions within 12″ are wasted if either of two D6 shows 4+",
        "Master of Ordnance: While it is in play, shift Catastrophic Damage rolls by 1",
        "Teleport Assault Veteran: Its unit Deep Strikes with no Scatter, and passes Disordered"
        " Charge tests that turn",
        "Steady Presence: It and models in its sight ignore Blind Panic",
        "Sixth Sense: Its unit avoids Catastrophic Damage on an Initiative test",
    ),
)
