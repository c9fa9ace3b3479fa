from rules.engine.sheets import Block, Button, Sheet, do, unit_card
from rules.engine.text import dotted, find, shortened
from rules.games.other.data.models import Other

_NOTE_IN_BRIEF = 60


def roster_sheet(game: Other) -> Sheet:
    units = game.roster.units
    blocks = []
    for unit in units:
        name, note = game.name_of(unit), shortened(unit.note, _NOTE_IN_BRIEF)
        entry = Button(name, unit_card(unit.id))
        blocks.append(Block(dotted(name, unit.cost), small=note, entry=entry))
    lines = [game.roster.totals] if units else []
    controls = [Button("Add units", do("add")), Button("Paste a list", do("import"))]
    return Sheet(lines=lines, blocks=blocks, controls=controls)


def unit_sheet(game: Other) -> Sheet:
    unit = find(game.roster.units, game.subject)
    controls = [Button("Edit", do("edit", unit.id)), Button("Remove", do("remove", unit.id))]
    return Sheet(
        game.name_of(unit), blocks=[Block(lines=[unit.cost, unit.note])], controls=controls
    )
