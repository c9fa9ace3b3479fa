"""The campaign's tables and figures."""

from rules.engine.tables import Row, Table

SURVIVED = 1
ROUTED_A_UNIT = 2
ROUTED_THE_CHAMPION = 3
VICTORY = 3
SECRET_MISSION = 3
HONOURS_AN_UPGRADE = 3
HONOURS_AN_UNDERDOG_BONUS = 3
BEST_SKILL = 3
MOST_UNITS = 8

SECRET_MISSIONS = Table.of(
    "missions",
    "Secret Mission",
    "1 Remove the Head: Rout their Champion",
    "2 Battle Rage: Rout more units than they do",
    "3 Infiltration: End with a unit at least partly in their deployment zone",
    "4 Veteran: Your Champion Routs a unit",
    "5 Live to Fight Another Day: Your Champion is not Routed",
    "6 Tactical Genius: Charge a flank or rear",
)

SKILLS = Table.of(
    "skills",
    "Skills",
    "1 Wild Charge: added to charge range",
    "2 Attacks: added to Att",
    "3 Nerve: added to Ne",
    "4 Brutal: added to Nerve tests it causes in Melee",
    "5 Life Leech: damage healed when it deals damage in Melee",
    "6 Iron Resolve: damage healed when it is Steady after a Nerve test",
)

FACTION_ORDERS = Table.of(
    "orders",
    "Faction Orders",
    "1 Bitter Revenge: If Steady after a Melee, its attackers take D3 damage, with no Nerve test",
    "2 Sneak Attack: +1 Att this Round when it fights within 3″ of terrain",
    "3 Stoic Defence: Enemies fighting its front have −2 Att",
    "4 Desperate Charge: +1 to hit in Melee; takes 2 damage as the Turn ends, with no Nerve test",
    "5 You Shall Not Pass!: If Steady after a Melee, the attacker is Pushed Back instead",
    "6 Counter Attack: If a Melee attack does not Rout it, it hits back on 6s, with no Nerve test,"
    " and is then Pushed Back",
)

BATTLE_DAMAGE = Table.of(
    "damage",
    "Battle Damage",
    "1 Nasty Limp: Sp −1",
    "2 Damaged Armour: De −1",
    "3 Broken Weapons: Att −1",
    "4 Shattered Resolve: Inspiring does not help it",
    "5 Concussion: It takes no Faction Orders",
    "6 ’Tis but a scratch!: No effect",
)

# The rows that change a figure on the unit's profile, so that skills and damage can be netted.
# Names are folded, since an organiser may retype a table.
STAT_CHANGES = {
    "attacks": ("Att", 1),
    "nerve": ("Ne", 1),
    "nasty limp": ("Sp", -1),
    "damaged armour": ("De", -1),
    "broken weapons": ("Att", -1),
}
NO_DAMAGE = BATTLE_DAMAGE.row(6)


def can_come_up(table: Table) -> list[Row]:
    """A stored table may have a row that its dice never give, such as 37-40 on a D66."""
    totals = table.dice.totals if table.rollable else ()
    return [row for row in table.rollable if any(roll in totals for roll in row.rolls)]
