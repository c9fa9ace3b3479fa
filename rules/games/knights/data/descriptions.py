"""How a Banner or a Titan is put into words, with its costs."""

from collections.abc import Sequence
from itertools import groupby

from rules.engine.text import dotted
from rules.games.knights.data.units import Banner, Knight, Titan, Unit


def knight_line(knight: Knight) -> str:
    return dotted(knight.name, f"{knight.cost} pts", knight.gear)


def by_weapons(knights: Sequence[Knight]) -> list[str]:
    """Knights under the weapons that they share, which keeps each line short."""
    lines = []
    for gear, alike in groupby(knights, lambda knight: knight.gear):
        if any(knight.gear for knight in knights):
            lines.append(f"{gear or 'No options'}:")
        lines += [f"{knight.name} · {knight.cost} pts" for knight in alike]
    return lines


def itemised(unit: Unit, *, grouped: bool = True) -> list[str]:
    """Each Knight, or the hull and each weapon, with its cost."""
    if isinstance(unit, Banner):
        return by_weapons(unit.standing) if grouped else [*map(knight_line, unit.standing)]
    weapons = [f"{w.mount}: {w.name} · {w.cost}" for w in unit.weapons]
    return [f"Without weapons · {unit.hull}", *weapons]


def summary(unit: Unit) -> str:
    if isinstance(unit, Titan):
        return dotted(unit.type, f"{unit.cost:,} pts")
    size = f"{len(unit.standing)} of {len(unit.knights)}" if unit.losses else len(unit.standing)
    return dotted(
        f"{size} {unit.type}", f"{unit.cost:,} pts", "Freeblades" if unit.freeblade else ""
    )
