"""How a Company, its units and its battles are shown."""

from collections import Counter

from rules.campaign.system import Hero, Standing
from rules.common.experience import award_blocks
from rules.common.steps import once_each
from rules.engine.sheets import Block, Button, Sheet, do, unit_card
from rules.engine.tables import Row
from rules.engine.text import bar, count, dotted, find, signed
from rules.games.champions.battle.muster import bonuses_spent, underdog_bonuses
from rules.games.champions.data.models import Champions, Unit
from rules.games.champions.data.tables import HONOURS_AN_UPGRADE, MOST_UNITS
from rules.games.champions.roster.upgrades import upgrades_owed


def _progress(unit: Unit) -> str:
    done = unit.honours % HONOURS_AN_UPGRADE
    progress = bar(done, HONOURS_AN_UPGRADE, HONOURS_AN_UPGRADE)
    return f"{progress} {unit.honours} BH · upgrade in {HONOURS_AN_UPGRADE - done}"


def _modifiers(unit: Unit) -> str:
    return dotted(*(f"{stat} {signed(change)}" for stat, change in unit.modifiers.items()))


def _entry(unit: Unit, name: str) -> Block:
    damage = f"Damage: {unit.damage.name}" if unit.damage else ""
    lines = [_progress(unit), _modifiers(unit), damage]
    button = Button(name, unit_card(unit.id), hint=f"{unit.honours} BH")
    return Block(dotted(name, "Champion" if unit.champion else ""), lines, entry=button)


def roster_sheet(game: Champions) -> Sheet:
    company = game.roster
    blocks = [_entry(unit, game.name_of(unit)) for unit in company.units]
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
    blocks = [
        Block("Next game", [_modifiers(unit)]),
        Block("Skills", [_skill(unit, skill) for skill in once_each(unit.skills)]),
        Block("Battle Damage", [str(unit.damage or "")], "Ends when the next game is reported."),
        Block("Faction Orders", [str(order) for order in game.roster.orders if unit.champion]),
    ]
    history = award_blocks(game.awards(unit), "BH")
    controls = [Button("Rename", do("edit", unit.id))]
    if not unit.champion:
        controls.append(Button("Remove", do("remove", unit.id), "danger"))
    lines = ["Champion" if unit.champion else "", _progress(unit)]
    filled = [block for block in blocks if any(block.lines)]
    return Sheet(game.name_of(unit), lines, [*filled, *history], controls)


def orders(game: Champions) -> Sheet:
    """Every Company's added Faction Orders, since both players need to know them."""
    blocks = [
        Block(game.name_of(c), [str(order) for order in c.orders]) for c in game.rosters if c.orders
    ]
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
    heroes = [Hero(game.name_of(u), u.honours, f"{u.honours} BH") for u in company.units]
    return Standing(company.honours, f"{company.honours} BH", heroes=heroes)


def _underdog(game: Champions) -> Block | None:
    bonuses, spent = underdog_bonuses(game), bonuses_spent(game)
    heading, roster = f"Underdog: {game.seat.name}", game.roster_id
    if bonuses is None:
        give = Button("Give it", do("muster", roster=roster))
        return Block(heading, ["Needs a figure that Warclerk lacks."], button=give)
    if spent > bonuses:
        return Block(heading, [f"❗ {spent} spent, and {bonuses} now due"], "None is left.")
    if not bonuses:
        return None
    spend = Button("Spend one", do("underdog", roster=roster)) if spent < bonuses else None
    hint = "+2 Nerve, before the test is rolled. One a test."
    return Block(heading, [f"{bonuses - spent} of {bonuses} left"], hint, spend)


def battle_panel(game: Champions) -> Sheet:
    blocks = [_underdog(game.about(roster)) for roster in game.battle.rosters]
    return Sheet(
        blocks=[*filter(None, blocks)], controls=[Button("Secret Mission", do("secret-mission"))]
    )


def campaign_panel(game: Champions) -> Sheet:
    planned = game.settings.games
    unfought = [round_.bye for round_ in game.campaign.rounds]
    unfought += [roster for b in game.battles_not_void if b.forfeit for roster in b.rosters]
    played = Counter[int]()
    for company in game.rosters:
        played[company.owner] += company.games + unfought.count(company.id)
    del played[0]  # Non-player Companies have no games planned.
    if played and min(played.values()) >= planned:
        return Sheet(lines=["Every planned game is played. /organiser end posts the standings."])
    return Sheet(lines=[f"{count(planned, 'game')} planned"])
