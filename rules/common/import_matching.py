"""Telling which listed units a roster already holds."""

import re
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from rules.engine.text import Named, fold
from rules.lists import ListedUnit

_AFTER_A_NAME = re.compile(r", | \(| [-–—] ")
_TWINS_NUMBER = re.compile(r" \d+$")


class Held(Named, Protocol):
    """What a roster keeps of a unit that a list can be compared with."""

    datasheet: str
    points: int
    models: int


H = TypeVar("H", bound=Held)


def _own_name(unit: Held) -> str | None:
    return None if fold(unit.datasheet) in fold(unit.name) else fold(unit.name)


_SIGNS: list[tuple[Callable[[ListedUnit], object], Callable[[Held], object]]] = [
    (lambda n: (fold(n.custom_name), fold(n.name)), lambda u: (fold(u.name), fold(u.datasheet))),
    (lambda n: fold(n.custom_name), lambda u: fold(u.name)),
    (
        lambda n: (fold(n.name), n.models or 0, n.points),
        lambda u: (fold(u.datasheet), u.models, u.points),
    ),
    (lambda n: (fold(n.name), n.models), lambda u: (fold(u.datasheet), u.models)),
    (lambda n: (fold(n.name), n.points), lambda u: (fold(u.datasheet), u.points)),
    (lambda n: fold(n.name), lambda u: fold(u.datasheet)),
    (lambda n: fold(n.custom_name or n.name), lambda u: fold(u.name)),
    # "Old Thunder, Leman Russ" is a name and then a datasheet.
    (lambda n: fold(_AFTER_A_NAME.split(n.custom_name or n.name)[0]), _own_name),
    # "Praetor 2" may have become something else since the list was written.
    (lambda n: fold(n.custom_name or n.name), lambda u: fold(_TWINS_NUMBER.sub("", u.name))),
]


def match(units: Sequence[H], listed: Sequence[ListedUnit]) -> dict[int, H]:
    """Pair list positions with units already held, the surest signs first."""
    pairs: dict[int, H] = {}
    for of_listed, of_unit in _SIGNS:
        taken = {unit.id for unit in pairs.values()}
        free: dict[object, list[H]] = {}
        for unit in units:
            if unit.id not in taken:
                free.setdefault(of_unit(unit), []).append(unit)
        for at, entry in enumerate(listed):
            if at not in pairs and (same := free.get(of_listed(entry))):
                pairs[at] = same.pop(0)
    return pairs


def other_datasheet(unit: Held, listed: ListedUnit) -> str:
    """What the list seems to make of a unit that it names, unless that is what the unit is."""
    said = [listed.name]
    if not listed.names_its_datasheet:
        name, *rest = _AFTER_A_NAME.split(listed.name, maxsplit=1)
        if fold(listed.name) == fold(unit.name):
            said = []
        elif fold(name) == fold(unit.name):
            said = [text.removesuffix(")") for text in rest]
        said += listed.notes
    is_the_same = fold(unit.datasheet) in map(fold, [listed.name, *said])
    return said[0] if said and not is_the_same else ""
