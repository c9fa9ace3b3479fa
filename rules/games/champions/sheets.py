"""How a Company, its units and its battles are shown."""

from rules.campaign.system import Hero, Standing
from rules.common.experience import award_blocks
from rules.engine.sheets import Block, Button, Sheet, do, unit_card
from rules.engine.tables import Row
from rules.engine.text import bar, count, dotted, find, fold, signed, told_apart
from rules.games.champions.models import Champions, Unit
from rules.games.champions.muster import bonuses_left, underdog_bonuses
from rules.games.champions.tables import HONOURS_AN_UPGRADE, MOST_UNITS
from rules.games.champions.upgrades import upgrades_owed


def _progress(unit: Unit) -> str:
    done = unit.honours % HONOURS_AN_UPGRADE
    return dotted(
        f"{bar(done, HONOURS_AN_UPGRADE, HONOURS_AN_UPGRADE)} {unit.honours} BH",
        f"upgrade in {HONOURS_AN_UPGRADE - done}",
    )


def _modifiers(unit: Unit) -> str:
    return dotted(*(f"{stat} {signed(change)}" for stat, change in unit.modifiers.items()))


def roster_sheet(game: Champions) -> Sheet:
    company = game.roster
    blocks = [
        Block(
            dotted(name, "Champion" if unit.champion else ""),
            [
                _progress(unit),
                _modifiers(unit),
                f"Damage: {unit.damage.name}" if unit.damage else "",
            ],
            entry=Button(name, unit_card(unit.id), hint=f"{unit.honours} BH"),
        )
        for unit, name in told_apart(company.units)
    ]
    if company.orders:
        blocks.append(Block("Faction Orders", [str(order) for order in company.orders]))
    controls = [Button("Add a unit", do("add"))] if len(company.units) <= MOST_UNITS else []
    return Sheet(
        lines=[dotted(f"{company.honours} BH", f"{company.games} of {game.settings.games} games")],
        blocks=blocks,
        controls=[*controls, Button("Secret Mission", do("secret-mission"))],
    )


def _skill(unit: Unit, skill: Row) -> str:
    level = f"{skill.name} +{unit.level(skill)}"
    return f"{level}: {skill.effect}" if skill.effect else level


def unit_sheet(game: Champions) -> Sheet:
    unit = find(game.roster.units, game.subject)
    skills = {fold(skill.name): skill for skill in unit.skills}.values()
    blocks = [
        Block("Next game", [_modifiers(unit)]),
        Block("Skills", [_skill(unit, skill) for skill in skills]),
        Block("Battle Damage", [str(unit.damage or "")], "Ends when the next game is reported."),
        Block("Faction Orders", [str(order) for order in game.roster.orders if unit.champion]),
    ]
    history = award_blocks(game.awards(unit), "BH")
    controls = [Button("Rename", do("edit", unit.id))]
    if not unit.champion:
        controls.append(Button("Remove", do("remove", unit.id), "danger"))
    return Sheet(
        unit.name,
        ["Champion" if unit.champion else "", _progress(unit)],
        [*(block for block in blocks if any(block.lines)), *history],
        controls,
    )


def orders(game: Champions) -> Sheet:
    """Every Company's added Faction Orders, since both players need to know them."""
    blocks = [Block(c.name, [str(order) for order in c.orders]) for c in game.rosters if c.orders]
    return Sheet(
        "Faction Orders",
        ["Still three a Round: each of these replaces a standard Order."],
        blocks or [Block(lines=["No Champion has unlocked one yet."])],
    )


def owed(game: Champions) -> list[Block]:
    total = sum(upgrades_owed(game, unit) for unit in game.roster.units)
    button = Button("Upgrade", do("upgrade"), "primary")
    return [Block(lines=[f"{count(total, 'upgrade')} to roll"], button=button)] if total else []


def standing(game: Champions) -> Standing:
    company = game.roster
    heroes = [Hero(unit.name, unit.honours, f"{unit.honours} BH") for unit in company.units]
    return Standing(company.honours, f"{company.honours} BH", heroes=heroes)


def battle_panel(game: Champions) -> Sheet:
    blocks = []
    for roster in game.battle.rosters:
        theirs = game.about(roster)
        bonuses, heading = underdog_bonuses(theirs), f"Underdog: {theirs.seat.name}"
        if bonuses is None:
            line = "Needs a figure that Warclerk lacks."
            blocks.append(
                Block(heading, [line], button=Button("Give it", do("muster", roster=roster)))
            )
        elif bonuses:
            left = bonuses_left(theirs, bonuses)
            spend = Button("Spend one", do("underdog", roster=roster)) if left else None
            hint = "+2 Nerve, before the test is rolled. One a test."
            blocks.append(Block(heading, [f"{left} of {bonuses} left"], hint, spend))
    return Sheet(blocks=blocks, controls=[Button("Secret Mission", do("secret-mission"))])


def campaign_panel(game: Champions) -> Sheet:
    planned = game.settings.games
    byes = [round_.bye for round_ in game.campaign.rounds]
    played = [company.games + byes.count(company.id) for company in game.rosters]
    if played and min(played) >= planned:
        return Sheet(lines=["Every planned game is played. /organiser end posts the standings."])
    return Sheet(lines=[f"{count(planned, 'game')} planned"])
