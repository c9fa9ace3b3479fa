"""One unit of a text list, from its own line and those beneath it."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from rules.engine.text import fold
from rules.lists import names
from rules.lists.models import ListedEnhancement, ListedUnit
from rules.lists.text import prices, words
from rules.lists.text.lines import Line
from rules.lists.text.prices import Price
from rules.lists.tree.progress import TALLIES

COUNTED = re.compile(r"(\d{1,4}) ?(?:[x×]|(with)) ", re.I)
_COUNTED_AFTER = re.compile(r" \(?(?:[x×] ?(\d{1,3})|(\d{1,3}) models?)\)?$", re.I)
_SLOT = re.compile(r"(char|[a-z]{2,10})\d{1,3} ?: ", re.I)
_MOST_DETAILS = 200


@dataclass(slots=True)
class Entry:
    line: Line
    price: Price
    keywords: list[str]
    details: list[Line] = field(default_factory=list)


def read_unit(entry: Entry) -> ListedUnit:
    name, keywords = entry.price.name, list(entry.keywords)
    if slot := _SLOT.match(name):
        name = name[slot.end() :]
        keywords += ["Character"] if slot[1].lower() == "char" else []
    role, colon, after = name.partition(": ")
    if colon and (words.is_heading(fold(role)) or fold(role) == "unit"):
        name, keywords = after, keywords + words.roles(fold(role))
    models = None
    if (counted := COUNTED.match(name)) and not counted[2]:
        name, models = name[counted.end() :], int(counted[1])
    elif counted := _COUNTED_AFTER.search(name):
        name, models = name[: counted.start()].rstrip(" ,-"), int(counted[1] or counted[2])
    unit = ListedUnit(
        name=names.datasheet(name),
        points=entry.price.points,
        legends=names.is_legends(name),
        keywords=keywords,
    )
    if not re.search(r"[^\W\d_]", unit.name):
        raise entry.line.refusal("has no unit’s name, so write it as “Name, 100”")
    if entry.price.rest.startswith(":"):
        _add_wargear(unit, entry.price.rest[1:])
    gear = [line for line in entry.details[:_MOST_DETAILS] if not _note(unit, line)]
    counted_models = _sort_gear(unit, gear)
    unit.models = models or counted_models
    _add_cells(unit, entry)
    unit.keywords, unit.wargear = names.unique(unit.keywords), names.unique(unit.wargear)
    return unit


def _add_cells(unit: ListedUnit, entry: Entry) -> None:
    cells = entry.price.cells
    unit.custom_name = names.short(cells.get("custom_name", ""))
    for keyword in re.split("[,;/]", names.head(cells.get("keywords", ""))):
        unit.keywords += words.roles(fold(keyword.strip())) or [keyword]
    for column in ("models", "xp", "kills"):
        if cell := cells.get(column, "").strip("-–—"):
            if (value := prices.number(cells[column])) is None:
                raise entry.line.refusal(
                    f"has “{names.short(cell)}” under {column}, so put a whole number there"
                )
            setattr(unit, column, value)


def _note(unit: ListedUnit, line: Line) -> bool:
    """Take in a line that says something of the unit, and leave one of models or wargear."""
    price = line.price
    if words.ENHANCEMENT.fullmatch(line.key):
        priced = prices.price(line.value) if price and price.style != "bare" else None
        _enhance(unit, priced.name if priced else line.value, priced.points if priced else None)
    elif price and price.extra and unit.has("Character") and not unit.enhancement:
        _enhance(unit, price.name, price.points)
    elif line.key in ("categories", "keywords"):
        unit.keywords += line.value.split(",")[: names.MOST_NAMES]
    elif line.key in TALLIES and (value := prices.number(line.value)) is not None:
        setattr(unit, TALLIES[line.key], value)
    elif words.ATTACHED.fullmatch(line.key):
        unit.keywords += words.roles(fold(line.value.rpartition("(")[2].rstrip(")")))
    else:
        return bool(words.RULES.fullmatch(line.key)) or "|" in line.text
    return True


def _enhance(unit: ListedUnit, name: str, points: int | None) -> None:
    unit.enhancement = ListedEnhancement(name=names.short(name), points=points)
    # Since 11th edition a squad may have one too, so a heading that says otherwise stands.
    if not unit.keywords:
        unit.keywords.append("Character")


def _sort_gear(unit: ListedUnit, lines: list[Line]) -> int | None:
    """Note the wargear and count the models, which are the lines that hold other lines."""
    holders = {above.number for above, below in pairwise(lines) if _holds(above, below)}
    outermost = min((line.depth for line in lines), default=0)
    models = []
    for line in lines:
        _, colon, carried = line.text.partition(": ")
        if colon or line.number not in holders:
            _add_wargear(unit, carried or line.text)
        if line.bullet and line.depth == outermost and (colon or line.number in holders):
            models.append(line)
    if lines and not models and unit.has("Character"):
        return 1
    return _count(models)


def _holds(above: Line, below: Line) -> bool:
    if not above.bullet or below.depth <= above.depth:
        return False
    counted = COUNTED.match(below.text)
    return bool(below.bullet or (counted and counted[2]))


def _count(models: list[Line]) -> int | None:
    counts = [int(counted[1]) if (counted := COUNTED.match(m.text)) else None for m in models]
    # With no "4x" among them, the holders may be bundles of weapons and not models.
    return sum(count or 1 for count in counts) if any(counts) else None


def _add_wargear(unit: ListedUnit, text: str) -> None:
    items = re.sub(r" ?\[[^\[\]]*\]| ?\([^()]*\)", "", text).split(", ")
    for item in takewhile(lambda _: len(unit.wargear) < _MOST_DETAILS, items):
        name, count = names.head(item).strip(), 1
        while counted := COUNTED.match(name):
            name, count = name[counted.end() :], int(counted[1])
        folded = fold(name)
        if words.WARLORD.fullmatch(folded):
            unit.keywords += ["Character", "Warlord"]
        elif folded in TALLIES:
            setattr(unit, TALLIES[folded], count)
        else:
            unit.wargear.append(name)
