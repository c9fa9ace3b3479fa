"""Checking that an export, which anyone can edit, is a roster that Warclerk could have made."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from pydantic import BaseModel

from rules.campaign.documents import Fallen, Roster
from rules.engine import limits
from rules.engine.refusal import Refusal
from rules.engine.tables import Row
from rules.engine.text import shortened

_LARGEST_NUMBER = 9_999_999
_LONGEST_LIST = 2_000
_LONGEST_EPITAPH = 2 * limits.NAME + 3


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Refusal(f"In that file, {fault}, so correct it or export the roster again.")


def at_most(who: str, held: int, most: int, what: str) -> None:
    require(held <= most, f"{who} has {held:,} {what} and may have {most:,}")


def _values(held: object) -> Iterator[object]:
    """A field's value, and everything in its lists and tables."""
    yield held
    if isinstance(held, list | dict):
        for value in [*held, *held.values()] if isinstance(held, dict) else held:
            yield from _values(value)


def _fields(model: BaseModel, path: str) -> Iterator[tuple[BaseModel, str, object, str]]:
    """Each value under a model, with the model and the field that hold it, and its path."""
    for field, held in model:
        for value in _values(held):
            if isinstance(value, BaseModel):
                yield from _fields(value, f"{path}.{field}")
            else:
                yield model, field, value, f"{path}.{field}"


def _check_text(owner: BaseModel, field: str, text: str, where: str) -> None:
    shown = f"“{shortened(text, 20)}” ({where})"
    longest = limits.NOTE
    if field == "name":
        longest = _LONGEST_EPITAPH if isinstance(owner, Fallen) else limits.NAME
        require(text, f"{where} is blank")
    require(len(text) <= longest, f"{shown} is longer than {longest:,} letters")


def check_counters(roster: Roster) -> None:
    for unit, held in Counter(counter.unit for counter in roster.own_counters).items():
        most = limits.OWN_COUNTERS_A_UNIT if unit else limits.OWN_COUNTERS
        at_most(f"unit {unit}" if unit else "the roster", held, most, "counters")
    for counter in roster.own_counters:
        require(counter.value <= limits.FIGURE, f"{counter.name} is over {limits.FIGURE:,}")


def check_values(roster: Roster, signed: Collection[str]) -> None:
    """`signed` names the fields in and under which a number may be negative."""
    ids: set[str] = set()
    for owner, field, value, where in _fields(roster, "roster"):
        if isinstance(value, str) and field == "id":
            require(re.fullmatch(r"u[1-9]\d{0,5}", value, re.ASCII), f"{where} is not like u1")
            require(value not in ids, f"the id {value} is there twice")
            ids.add(value)
            roster.ids_made = max(roster.ids_made, int(value[1:]))
        elif isinstance(value, str):
            _check_text(owner, field, value, where)
        elif isinstance(value, int):
            either_way = isinstance(owner, Row) or any(name in signed for name in where.split("."))
            require(value >= 0 or either_way, f"{where} is below 0")
            require(abs(value) <= _LARGEST_NUMBER, f"{where} is over {_LARGEST_NUMBER:,}")
        elif isinstance(value, list | dict):
            at_most(where, len(value), _LONGEST_LIST, "entries")
