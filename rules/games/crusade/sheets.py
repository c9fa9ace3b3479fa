"""How an Order of Battle, its units and its battles are shown."""

from rules.campaign.system import Hero, Standing
from rules.common.forces import sheets
from rules.common.forces.armies import army_line
from rules.common.forces.experience import history
from rules.common.forces.requisitions import open_to
from rules.common.forces.supply import excess_block
from rules.common.steps import labels
from rules.engine.sheets import Block, Button, Control, Menu, Sheet, do, view
from rules.engine.text import count, dotted, find
from rules.games.crusade import tables
from rules.games.crusade.models import Crusade, Unit
from rules.games.crusade.muster import blessings_due
from rules.games.crusade.relics import story_of
from rules.games.crusade.requisitions import on_offer


def _progress(unit: Unit) -> str:
    if unit.gains_xp:
        return tables.RANKS.progress(unit, unit.xp_cap)
    return dotted(*(k for k in unit.keywords if k in tables.GAIN_NO_XP), "gains no XP")


def roster_sheet(game: Crusade) -> Sheet:
    force = game.roster
    names = labels(force.units)
    entries = [
        sheets.roster_entry(
            unit,
            names[unit.id],
            [
                _progress(unit),
                dotted(
                    sheets.counted(honour=len(unit.honours), scar=len(unit.scars)),
                    "Enhancement" if unit.enhancement else "",
                ),
            ],
        )
        for unit in force.units
    ]
    controls = [Button("Requisition", do("requisition")), Button("Add a unit", do("add"))]
    if force.units:
        controls.append(Button("Points update", do("points")))
    return Sheet(
        lines=[force.faction, sheets.totals(force, force.cp)],
        blocks=[*excess_block(force), *sheets.getting_started(force), *entries],
        controls=controls,
    )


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
    bought = [one.button(unit) for one in open_to(game, unit, on_offer(game))]
    controls: list[Control] = [Menu("Requisition…", bought), *sheets.unit_controls(unit)]
    if any(honour.kind == tables.RELIC for honour in unit.honours):
        controls.append(Button("Relic lore", do("lore", unit.id)))
    return Sheet(
        unit.name,
        [
            unit.brief,
            dotted(*unit.keywords, "Legendary Veterans" if unit.veteran else ""),
            _progress(unit),
            dotted(sheets.cp_text(unit.cp), count(unit.kills, "kill")),
        ],
        [*blocks, *sheets.wargear_block(unit), *history(game, unit)],
        controls,
    )


def owed(game: Crusade) -> list[Block]:
    return sheets.honours_owed(game.roster.units, "pick")


def standing(game: Crusade) -> Standing:
    units = game.roster.units
    xp = sum(unit.xp for unit in units)
    return Standing(xp, f"{xp} XP", heroes=[Hero(u.name, u.xp, f"{u.xp} XP") for u in units])


def _army(game: Crusade) -> Block:
    side, name = game.side, game.seat.name
    kills, lost = sum(side.tallies.kills.values()), len(side.tallies.destroyed)
    tally = f"{count(kills, 'kill')} · {lost} lost" if kills or lost else ""
    if not side.army_known:
        return Block(name, ["Yet to muster", tally])
    due, button = blessings_due(game), None
    lines = [army_line(side), side.detachment, *(f"Agenda: {a.name}" for a in side.agendas)]
    if side.blessings:
        lines += [f"Blessing: {blessing}" for blessing in side.blessings]
    elif due != 0:
        lines.append(f"Underdog: {count(due, 'Blessing')}" if due else "")
        button = Button("Choose" if due else "Compare CP", do("blessings", roster=game.roster_id))
    return Block(name, [*lines, tally], button=button)


def battle_panel(game: Crusade) -> Sheet:
    blocks = [_army(game.about(roster)) for roster in game.battle.rosters]
    return Sheet(blocks=blocks, controls=[Button("Tally", view("tally"))])


def campaign_panel(game: Crusade) -> Sheet:
    return Sheet(controls=[Button("Relics", view("relics"))])
