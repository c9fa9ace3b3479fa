"""The parts of a roster's sheet and a unit's card that both games share."""

from collections import Counter
from collections.abc import Sequence

from rules.campaign.system import Hero, Standing
from rules.common.experience import award_blocks
from rules.common.forces.models import Card, Force, ForceGame, U
from rules.common.forces.supply import over_limit
from rules.engine.sheets import Block, Button, Menu, Sheet, do, unit_card
from rules.engine.text import count, dotted


def cp_text(cp: int) -> str:
    return f"{cp} CP".replace("-", "−")


def labelled(noun: str, names: Sequence[str]) -> str:
    """List names under a noun, as in `Scars: Fatigued, Disgraced`. No names give an empty line."""
    return f"{noun}{'s' if len(names) > 1 else ''}: {', '.join(names)}" if names else ""


def roster_entry(unit: Card, name: str, lines: Sequence[str]) -> Block:
    entry = Button(name, unit_card(unit.id), hint=unit.brief)
    return Block(f"{name} · {unit.points:,} pts", lines, unit.datasheet_note, entry=entry)


def _bought(buyer: Card | Force[U]) -> list[Block]:
    lines = [f"{name} ×{n}" if n > 1 else name for name, n in Counter(buyer.bought).items()]
    return [Block("Bought", lines)] if lines else []


def roster_sheet(force: Force[U], subtitle: str, entries: Sequence[Block]) -> Sheet:
    blocks = [*entries, *_bought(force)]
    controls = [Button("Requisition", do("requisition")), Button("Add a unit", do("add"))]
    if force.units:
        controls.append(Button("Points update", do("points")))
    else:
        lines = ["No units yet. Attach your list to /roster import, or paste it."]
        blocks.insert(0, Block(lines=lines, button=Button("Paste a list", do("import"))))
    if over := over_limit(force):
        way_out = "It can't grow until you raise the limit or remove a unit."
        blocks.insert(0, Block(f"❗ {over}", small=way_out))
    totals = dotted(force.supply_text, force.rp_text, cp_text(force.cp))
    return Sheet(lines=[subtitle, totals], blocks=blocks, controls=controls)


def unit_sheet(
    game: ForceGame[U], unit: U, lines: Sequence[str], gained: Sequence[Block], requisitions: Menu
) -> Sheet:
    """After what a unit has `gained` come what it has bought, its wargear and its XP's history."""
    blocks = [*gained, *_bought(unit)]
    if unit.models or unit.wargear:
        models = count(unit.models, "model") if unit.models else ""
        blocks.append(Block("Wargear", [models, unit.wargear]))
    if awards := award_blocks(game.awards(unit), "XP"):
        blocks += [Block("Experience", small=count(unit.battles, "battle"), section=True), *awards]
    buttons = [
        Button("Edit", do("edit", unit.id)),
        Button("Points update", do("points", unit.id)),
        Button("Remove", do("remove", unit.id), "danger"),
    ]
    return Sheet(game.name_of(unit), [unit.brief, *lines], blocks, [requisitions, *buttons])


def honours_owed(units: Sequence[Card], verb: str, subject: str = "") -> list[Block]:
    owed = sum(unit.honours_owed for unit in units)
    button = Button("Choose", do("honours", subject), "primary")
    return [Block(lines=[f"{count(owed, 'honour')} to {verb}"], button=button)] if owed else []


def standing(game: ForceGame[U], allegiance: str = "") -> Standing:
    xp = sum(unit.xp for unit in game.roster.units)
    heroes = [Hero(game.name_of(unit), unit.xp, f"{unit.xp} XP") for unit in game.roster.living]
    return Standing(xp, f"{xp} XP", allegiance, heroes)
