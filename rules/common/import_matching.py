"""Telling which listed units a roster already holds."""

import re
from collections.abc import Callable, Sequence
from itertools import product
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

    @property
    def former_datasheets(self) -> Sequence[str]: ...


H = TypeVar("H", bound=Held)
_Sign = tuple[Callable[[ListedUnit], object], Callable[[Held], object]]
"""What a listed unit and a held one have in common, if they are the same."""


def _own_name(unit: Held) -> str | None:
    return None if fold(unit.datasheet) in fold(unit.name) else fold(unit.name)


_SIGNS: list[_Sign] = [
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


def was_once(unit: Held, datasheet: str) -> bool:
    return fold(datasheet) in {*map(fold, unit.former_datasheets)} - {fold(unit.datasheet)}


def _sign_of_former(datasheet: str) -> _Sign:
    return lambda n: fold(n.name), lambda u: fold(datasheet) if was_once(u, datasheet) else None


def _by_size(
    units: list[H], listed: dict[int, ListedUnit], gone: Callable[[H], bool]
) -> dict[int, H]:
    """Pair units that a sign can't tell apart. The nearest are taken, and keep their order of size.

    The living come first, so a replacement is matched before the one that it replaced.
    """
    all_counted = all(u.models for u in units) and all(n.models for n in listed.values())

    def size(one: Held | ListedUnit) -> tuple[int, int]:
        return (one.models or 0) if all_counted else 0, one.points

    def distance(at: int, unit: H) -> list[int]:
        gaps = [abs(a - b) for a, b in zip(size(listed[at]), size(unit), strict=True)]
        return [gone(unit), *gaps]

    nearest: dict[object, int] = {}
    for at, unit in sorted(product(listed, units), key=lambda pair: distance(*pair)):
        if unit.id not in nearest and at not in nearest.values():
            nearest[unit.id] = at
    places = sorted(sorted(nearest.values()), key=lambda at: size(listed[at]))
    taken = sorted((unit for unit in units if unit.id in nearest), key=size)
    return dict(zip(places, taken, strict=True))


def match(
    units: Sequence[H], listed: Sequence[ListedUnit], gone: Callable[[H], bool] = lambda unit: False
) -> dict[int, H]:
    """Pair list positions with units already held, the surest signs first."""
    pairs: dict[int, H] = {}
    names = {fold(entry.name) for entry in listed}
    former = sorted({was for unit in units for was in unit.former_datasheets if fold(was) in names})
    for of_listed, of_unit in [*_SIGNS, *map(_sign_of_former, former)]:
        taken = {unit.id for unit in pairs.values()}
        free: dict[object, list[H]] = {}
        for unit in units:
            if unit.id not in taken:
                free.setdefault(of_unit(unit), []).append(unit)
        waiting: dict[object, dict[int, ListedUnit]] = {}
        for at, entry in enumerate(listed):
            if at not in pairs:
                waiting.setdefault(of_listed(entry), {})[at] = entry
        found: dict[int, H] = {}
        for shared in free.keys() & waiting.keys():
            found |= _by_size(free[shared], waiting[shared], gone)
        pairs |= sorted(found.items())
    return pairs


def other_datasheet(unit: Held, listed: ListedUnit) -> str:
    """What the list seems to make of a unit that it names, unless that is what the unit is."""
    said = [listed.name]
    if not listed.names_its_datasheet:
        name, *rest = _AFTER_A_NAME.split(listed.name, maxsplit=1)
        if fold(listed.name) == fold(unit.name):
            said = said if was_once(unit, listed.name) else []
        elif fold(name) == fold(unit.name):
            said = [text.removesuffix(")") for text in rest]
        said += listed.notes
    is_the_same = fold(unit.datasheet) in map(fold, [listed.name, *said])
    return said[0] if said and not is_the_same else ""
