"""Telling which listed units a force already holds, and telling the new ones apart."""

from collections import Counter
from collections.abc import Callable, Sequence

from rules.common.forces.models import Card, U
from rules.engine import limits
from rules.engine.text import fold
from rules.lists import ListedUnit


def match(units: Sequence[U], listed: Sequence[ListedUnit]) -> dict[int, U]:
    """Pair list positions with units already held, the surest signs first."""
    signs: list[tuple[Callable[[ListedUnit], object], Callable[[U], object]]] = [
        (
            lambda n: (fold(n.custom_name), fold(n.name)),
            lambda u: (fold(u.name), fold(u.datasheet)),
        ),
        (
            lambda n: (fold(n.name), n.models or 0, n.points),
            lambda u: (fold(u.datasheet), u.models, u.points),
        ),
        (lambda n: (fold(n.name), n.models), lambda u: (fold(u.datasheet), u.models)),
        (lambda n: (fold(n.name), n.points), lambda u: (fold(u.datasheet), u.points)),
        (lambda n: fold(n.name), lambda u: fold(u.datasheet)),
        (lambda n: fold(n.custom_name or n.name), lambda u: fold(u.name)),
    ]
    pairs: dict[int, U] = {}
    for of_listed, of_unit in signs:
        taken = {unit.id for unit in pairs.values()}
        free: dict[object, list[U]] = {}
        for unit in units:
            if unit.id not in taken:
                free.setdefault(of_unit(unit), []).append(unit)
        for at, entry in enumerate(listed):
            if at not in pairs and (same := free.get(of_listed(entry))):
                pairs[at] = same.pop(0)
    return pairs


def number_twins(held: Sequence[Card], new: Sequence[Card]) -> None:
    """Number repeated names, or three Tactical Squads would look alike in every report."""
    seen = Counter(unit.name for unit in held)
    for unit in new:
        name = unit.name
        while seen[unit.name]:
            seen[name] += 1
            unit.name = f"{name[: limits.NAME - 4]} {seen[name]}"
        seen[unit.name] += 1
