"""How an Order of Battle, its units and its battles are shown."""

from dataclasses import replace

from rules.common.forces import sheets
from rules.common.forces.armies import army_lines
from rules.common.forces.requisitions import menu
from rules.engine.sheets import Block, Button, Sheet, do, view
from rules.engine.text import count, dotted, find, listed
from rules.games.crusade.battle.muster import own_blessings
from rules.games.crusade.data import tables
from rules.games.crusade.data.models import Crusade, Unit
from rules.games.crusade.roster.relics import story_of
from rules.games.crusade.roster.requisitions import in_the_rules
from rules.season.play import for_forces


def _progress(unit: Unit) -> str:
    if unit.gains_xp:
        return tables.RANKS.progress(unit, unit.xp_cap)
    return dotted(*(k for k in unit.keywords if k in tables.GAIN_NO_XP), "gains no XP")


def _entry(game: Crusade, unit: Unit) -> Block:
    lines = [
        _progress(unit),
        sheets.labelled("Honour", [honour.name for honour in unit.honours]),
        sheets.labelled("Scar", [scar.name for scar in unit.scars]),
        f"Enhancement: {unit.enhancement.name}" if unit.enhancement else "",
    ]
    return sheets.roster_entry(unit, game.name_of(unit), lines)


def roster_sheet(game: Crusade) -> Sheet:
    force = game.roster
    return sheets.roster_sheet(force, force.faction, [_entry(game, unit) for unit in force.units])


def unit_sheet(game: Crusade) -> Sheet:
    unit = find(game.roster.units, game.subject)
    blocks = sheets.honours_owed([unit], "pick", unit.id)
    if unit.refit:
        blocks.append(Block(lines=["Victory bonus: Edit its wargear or size once, free."]))
    blocks += [
        Block(f"🎖️ {h.name}", [*h.effects, *story_of(h)], dotted(h.kind, h.tier))
        for h in unit.honours
    ]
    blocks += [Block(f"🩹 {scar.name}", [scar.effect], "Battle Scar") for scar in unit.scars]
    if enhancement := unit.enhancement:
        cost = f"{enhancement.points} pts" if enhancement.points else ""
        blocks.append(Block(enhancement.name, small=dotted("Enhancement", cost)))
    keywords = dotted(*unit.keywords, "Legendary Veterans" if unit.veteran else "")
    record = dotted(sheets.cp_text(unit.cp), count(unit.kills, "kill"))
    on_sale = menu(game, unit, in_the_rules(game), for_forces.shop(game))
    sheet = sheets.unit_sheet(game, unit, [keywords, _progress(unit), record], blocks, on_sale)
    if any(honour.kind == tables.RELIC for honour in unit.honours):
        return replace(sheet, controls=[*sheet.controls, Button("Relic lore", do("lore", unit.id))])
    return sheet


def owed(game: Crusade) -> list[Block]:
    return sheets.honours_owed(game.roster.units, "pick")


def _blessings(game: Crusade) -> tuple[list[str], Button | None]:
    """Either side's new muster, or a correction, can change how many are due."""
    held, due = game.side.blessings, own_blessings(game)
    choose = do("blessings", roster=game.roster_id)
    lines = [f"Blessing: {blessing}" for blessing in held[:due]]
    if due is None:
        return lines, Button("Compare CP", choose) if game.side.army_known else None
    if len(held) > due:
        lines.append(f"❗ No longer due: {listed(blessing.name for blessing in held[due:])}")
    elif len(held) < due:
        lines.append(f"Underdog: {count(due - len(held), 'Blessing')} to choose")
    return lines, Button("Choose", choose) if due and len(held) != due else None


def side_panel(game: Crusade) -> list[Block]:
    side, lines = game.side, ["Yet to muster"]
    if side.army_known:
        lines = [*army_lines(game), side.detachment, *(f"Agenda: {a.name}" for a in side.agendas)]
    kills, lost = sum(side.tallies.kills.values()), len(side.tallies.destroyed)
    tally = f"{count(kills, 'kill')} · {lost} lost" if kills or lost else ""
    blessings, button = _blessings(game)
    return [Block(lines=[*lines, *blessings, tally], button=button)]


def battle_panel(game: Crusade) -> Sheet:
    return Sheet(controls=[Button("Tally", view("tally"))])


def campaign_panel(game: Crusade) -> Sheet:
    return Sheet(controls=[Button("Relics", view("relics"))])
