"""The parts of a roster's sheet and a unit's card that both games share."""

from collections import Counter
from collections.abc import Sequence

from rules.common.experience import award_blocks
from rules.common.forces.models import Card, Force, ForceGame, U
from rules.engine.sheets import Block, Button, do, unit_card
from rules.engine.text import count, dotted


def cp_text(cp: int) -> str:
    return f"{cp} CP".replace("-", "−")


def totals(force: Force[U], cp: int) -> str:
    return dotted(f"{force.points:,}/{force.supply_limit:,} pts", force.rp_text, cp_text(cp))


def labelled(noun: str, names: Sequence[str]) -> str:
    """List names under a noun, as in `Scars: Fatigued, Disgraced`. No names give an empty line."""
    return f"{noun}{'s' if len(names) > 1 else ''}: {', '.join(names)}" if names else ""


def roster_entry(unit: Card, name: str, lines: Sequence[str]) -> Block:
    entry = Button(name, unit_card(unit.id), hint=unit.brief)
    return Block(f"{name} · {unit.points:,} pts", lines, unit.datasheet_note, entry=entry)


def getting_started(force: Force[U]) -> list[Block]:
    if force.units:
        return []
    lines = ["No units yet. Attach your list to /roster import, or paste it."]
    return [Block(lines=lines, button=Button("Paste a list", do("import")))]


def card_footer(game: ForceGame[U], unit: U) -> list[Block]:
    """The end of a unit's card: what it has bought, its wargear, and where its XP came from."""
    blocks = bought_block(unit)
    if unit.models or unit.wargear:
        models = count(unit.models, "model") if unit.models else ""
        blocks.append(Block("Wargear", [models, unit.wargear]))
    if awards := award_blocks(game.awards(unit), "XP"):
        blocks += [Block("Experience", small=count(unit.battles, "battle"), section=True), *awards]
    return blocks


def bought_block(buyer: Card | Force[U]) -> list[Block]:
    times = Counter(buyer.bought)
    lines = [f"{name} ×{n}" if n > 1 else name for name, n in times.items()]
    return [Block("Bought", lines)] if lines else []


def honours_owed(units: Sequence[Card], verb: str, subject: str = "") -> list[Block]:
    owed = sum(unit.honours_owed for unit in units)
    button = Button("Choose", do("honours", subject), "primary")
    return [Block(lines=[f"{count(owed, 'honour')} to {verb}"], button=button)] if owed else []


def roster_controls(force: Force[U]) -> list[Button]:
    controls = [Button("Requisition", do("requisition")), Button("Add a unit", do("add"))]
    return [*controls, Button("Points update", do("points"))] if force.units else controls


def unit_controls(unit: Card) -> list[Button]:
    return [
        Button("Edit", do("edit", unit.id)),
        Button("Points update", do("points", unit.id)),
        Button("Remove", do("remove", unit.id), "danger"),
    ]
