"""What a unit's line has besides its name: a slot before it, tags, and a count of models."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.engine.text import fold
from rules.lists.names import head
from rules.lists.text import roles, words
from rules.lists.text.unit_lines import COUNTED

_SLOT = re.compile(
    r"([^\W\d_]+(?:[ '’-][^\W\d_]+){0,3})\.?( ?(?:#|n° ?)?\d{1,3})? ?(:|[-–—.)] ) ?(?=.*[^\W\d_])"
)
_TOURNAMENT_SLOT = re.compile(r"[a-z]{2,10}\d{1,3} ?: ", re.I)
_TAG = re.compile(r" ?(?:\[([^\[\]]*)\]|\(([^()]*)\)|\{([^{}]*)\}|<([^<>]*)>|\*([^*]+)\*)")
_TRAILING = re.compile(r" [-–—·|★] ?([^-–—·|★]+)$")
_BARE_COUNT = re.compile(r"([1-9]\d?) (?=[^\W\d_])")
_COUNTED_AFTER = re.compile(rf" \(?(?:[x×] ?(\d{{1,3}})|(\d{{1,3}}) {words.MODELS})\)?$", re.I)


class Labelled(NamedTuple):
    name: str
    keywords: list[str]


class _Slot(NamedTuple):
    label: str
    numbered: bool
    colon: bool
    name: str

    @property
    def is_known(self) -> bool:
        is_unit = re.fullmatch(rf"{words.UNITS}|body ?guard", self.label)
        return bool(roles.of_label(self.label) or words.is_heading(self.label) or is_unit)


def without_slots(names: Sequence[str]) -> list[Labelled]:
    """Each name without its slot, such as "Char1:" or "Ligne 1 :", and the keywords that gives.

    A label in words that are not known is a slot where the list makes a habit of labels.
    """
    slots = [_slot(name) for name in names]
    habitual = _habitual(slots)
    found = []
    for name, slot in zip(names, slots, strict=True):
        if slot and (slot.is_known or slot in habitual or _TOURNAMENT_SLOT.match(name)):
            found.append(Labelled(slot.name, roles.of_label(slot.label)))
        else:
            found.append(Labelled(name, []))
    return found


def _habitual(slots: list[_Slot | None]) -> set[_Slot]:
    # What is in lower case after a colon is wargear, as in "Intercessors: bolt rifles".
    labelled = [slot for slot in slots if slot and slot.colon and not slot.name[0].islower()]
    times = Counter(slot.label for slot in labelled)
    like_slots = any(slot.is_known or slot.numbered or times[slot.label] > 1 for slot in labelled)
    return set(labelled) if like_slots and 2 * len(labelled) > len(slots) else set()


def _slot(name: str) -> _Slot | None:
    match = _SLOT.match(head(name))
    # "Boyz x10: choppas" counts its models.
    if not match or re.search(r" [x×]$", match[1], re.I):
        return None
    return _Slot(fold(match[1]), bool(match[2]), match[3] == ":", name[match.end() :])


def without_tags(text: str, take: Callable[[str], bool]) -> str:
    """The text without the tags, such as "[WARLORD]", that `take` accepts."""

    def remove(match: re.Match[str]) -> str:
        return "" if take(match[match.lastindex or 0]) else match[0]

    return _TRAILING.sub(remove, _TAG.sub(remove, text)).strip()


def are_row_numbers(names: Sequence[str]) -> bool:
    """Whether the names open with 1, 2, 3, which then count no models."""
    return len(names) > 1 and all(name.startswith(f"{n} ") for n, name in enumerate(names, 1))


def without_count(name: str) -> tuple[str, int | None]:
    counted = COUNTED.match(name)
    if counted and counted[2]:
        return name, None
    if counted := counted or _BARE_COUNT.match(name):
        return name[counted.end() :], int(counted[1])
    if counted := _COUNTED_AFTER.search(name):
        return name[: counted.start()].rstrip(" ,-:"), int(counted[1] or counted[2])
    return name, None
