"""Filling a unit's fields from text, whether a cell or a line such as "Scars: Limp" holds it."""

import re
from itertools import islice

from rules.engine.text import fold
from rules.lists import crusade, names
from rules.lists.models import ListedEnhancement, ListedUnit
from rules.lists.text import prices, roles, words
from rules.lists.text.columns import BREAK
from rules.lists.text.lines import Line
from rules.lists.text.prices import Cell
from rules.lists.text.unit_lines import COUNTED

_ITEM = re.compile(rf"(?:[^,;/|()\[\]{BREAK}]|\([^()]*\)|\[[^\[\]]*\])+")
_NOTHING = re.compile(r"\W*|none|n/?a|nil|no?|non|nein|false|0")
_TICKED = re.compile("y|yes|x|true|1|oui|ja|si|[✓✔✅☑]\ufe0f?")
_BRACKETED = re.compile(r"(.+?) ?[(\[](.*)[)\]]")
_NUMBERS = ("models", "xp", "kills", "battles_played", "battles_survived")
_MOST_WARGEAR = 200


def add_number(unit: ListedUnit, field: str, text: str, line: Line) -> None:
    if (value := prices.number(text)) is not None:
        setattr(unit, field, value)
    elif not is_nothing(text):
        shown, column = names.short(text)[:30], field.replace("_", " ")
        raise line.refusal(f"has “{shown}” under {column}, so put a whole number there")


def add_cell(unit: ListedUnit, cell: Cell, line: Line) -> bool:
    """Take in a spreadsheet's cell, and say whether nothing in it is lost."""
    if cell.kind in _NUMBERS:
        add_number(unit, cell.kind, cell.text, line)
        return True
    return cell.kind in ("name", "points", "row") or is_nothing(cell.text) or _add_words(unit, cell)


def _add_words(unit: ListedUnit, cell: Cell) -> bool:
    text = cell.text.replace(BREAK, ", ")
    if cell.kind == "tick" and _TICKED.fullmatch(fold(text)):
        unit.keywords += roles.of_tag(fold(cell.heading).replace("_", " ").rstrip(":?"))
    elif cell.kind == "custom_name":
        unit.custom_name = names.short(text)
    elif prices.number(text) is not None:  # A count of honours names none.
        return False
    elif cell.kind == "keywords":
        add_keywords(unit, text)
    elif cell.kind == "wargear":
        add_wargear(unit, text.replace(";", ","))
    elif cell.kind == "enhancement":
        enhance(unit, text)
    elif cell.kind in ("honours", "scars"):
        add_honours(unit, "scars" if cell.kind == "scars" else fold(cell.heading), cell.text)
    else:
        return False
    return True


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(fold(text))) and not _TICKED.fullmatch(text)


def add_keywords(unit: ListedUnit, text: str) -> None:
    for keyword in map(str.strip, re.split("[,;/]", text)[: names.MOST_NAMES]):
        unit.keywords += roles.of_label(names.fold_head(keyword)) or [keyword]


def add_honours(unit: ListedUnit, menu: str, text: str) -> None:
    """Take in honours, or scars. Each may say its own kind: "Relic: Lantern", "Lantern (relic)"."""
    for match in islice(_ITEM.finditer(text), names.MOST_NAMES):
        name, kind, weapon = _honour(names.head(match[0]).strip(" -•*"), menu)
        if is_nothing(name) or len(unit.honours) + len(unit.scars) >= names.MOST_NAMES:
            continue
        if words.SCARS.fullmatch(kind):
            unit.scars.append(names.short(name))
        else:
            unit.honours.append(crusade.honour(names.short(name), kind, weapon))


def _honour(item: str, kind: str) -> tuple[str, str, str]:
    """An item's name, its kind, and the weapon that it modifies."""
    label, colon, after = item.partition(":")
    if colon and _is_a_kind(label):
        item, kind = after.strip(), fold(label.strip())
    if bracketed := _BRACKETED.fullmatch(item):
        if _is_a_kind(bracketed[2]):
            return bracketed[1], fold(bracketed[2]), ""
        if "weapon" in kind:
            return bracketed[1], kind, bracketed[2]
    return item, kind, ""


def _is_a_kind(text: str) -> bool:
    folded = fold(text.strip())
    return bool(words.HONOURS.fullmatch(folded) or words.SCARS.fullmatch(folded))


def enhance(unit: ListedUnit, text: str) -> None:
    try:
        price = prices.price(text)
    except prices.Unclear:
        price = None
    if price and price.name and (price.style != "bare" or price.extra):
        unit.enhancement = ListedEnhancement(name=names.short(price.name), points=price.points)
    elif name := names.short(text):
        unit.enhancement = ListedEnhancement(name=name)


def add_wargear(unit: ListedUnit, text: str) -> None:
    """Take in a run of wargear, among which exports also put Warlord, XP and trackers."""
    items = re.sub(r" ?\[[^\[\]]*\]| ?\([^()]*\)", "", text).split(", ")
    for item in items[: max(0, _MOST_WARGEAR - len(unit.wargear))]:
        name, count = names.head(item).strip(), 1
        if counted := re.search(r" [x×] ?(\d{1,4})$", name):
            name, count = name[: counted.start()], int(counted[1])
        while counted := COUNTED.match(name):
            name, count = name[counted.end() :], int(counted[1])
        folded = fold(name)
        if roles.is_warlord(folded):
            unit.keywords += roles.of_label(folded)
        elif folded in crusade.TALLIES:
            setattr(unit, crusade.TALLIES[folded], count)
        elif crusade.TRACKER.search(folded) and len(unit.counters) < names.MOST_NAMES:
            unit.counters[names.short(name)] = count
        else:
            unit.wargear.append(name)
