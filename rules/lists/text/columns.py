"""A spreadsheet's header row, and the rows under it."""

import re
from dataclasses import dataclass

from rules.engine.text import fold
from rules.lists.names import fold_head
from rules.lists.text import prices, roles, words
from rules.lists.text.prices import Price, Unclear

BREAK = "\u2424"
"""Stands for a line break inside a cell."""

_SINGLE = {
    "points": rf"(?:unit |total )?(?:{words.POINTS}|cost|cout|kosten|coste?o?)"
    rf"(?: cost| value| \({words.POINTS}\))?",
    "datasheet": rf"datasheet|{words.UNITS}|unit ?name",
    "name": "name|nom|nombre|nome",
    "custom_name": "custom name|nickname",
    "models": rf"{words.MODELS}|model count|(?:no\.?|number) of models|size|unit size",
    "xp": "(?:total )?(?:xp|exp|experience(?: points)?)",
    "kills": "(?:total )?kills|kill tally|(?:enemy )?units destroyed",
    "battles_played": "(?:battles|games)(?: played| fought)?",
    "battles_survived": "(?:battles |games )?survived",
    "enhancement": "enhancements?",
}
_SEVERAL = {
    "keywords": "keywords?|(?:battlefield )?role|(?:unit )?type|category",
    "wargear": words.WARGEAR.pattern,
    "scars": words.SCARS.pattern,
    "honours": words.HONOURS.pattern,
    "row": r"#|no\.?|row",
}
_MENTIONS_POINTS = re.compile(_SINGLE["points"])
_LONGEST_HEADER = 1_000


@dataclass(frozen=True, slots=True)
class HeaderRow:
    separator: str
    headings: list[str]
    kinds: list[str]
    """What each column holds, or nothing for one that is not read."""


def header(text: str) -> HeaderRow | None:
    separator = prices.separator_of(text)
    if not separator or len(text) > _LONGEST_HEADER or not _MENTIONS_POINTS.search(fold(text)):
        return None
    headings = prices.cells_of(text, separator)
    if any(prices.number(heading) is not None for heading in headings):
        return None
    # Beside a total, a cost is that of one model or of the unit without its options.
    has_total = any(_kind(each) == "points" and "total" in fold(each) for each in headings)
    kinds: list[str] = []
    for heading in headings:
        kind = _kind(heading)
        if kind == "points" and has_total and "total" not in fold(heading):
            kind = ""
        kinds.append("" if kind in _SINGLE and kind in kinds else kind)
    if "points" not in kinds:
        return None
    _choose_name_columns(kinds)
    return HeaderRow(separator, headings, kinds)


def _kind(heading: str) -> str:
    folded = fold_head(heading).replace("_", " ").rstrip(":?")
    # Sheets give each honour a column: "Honour 1", "Honour 2".
    unnumbered = re.sub(r"(?<=\w)(?: ?#?\d\d?|\(s\))$", "", folded)
    for text, table in ((folded, _SINGLE), (unnumbered, _SEVERAL)):
        for kind, pattern in table.items():
            if re.fullmatch(pattern, text):
                return kind
    return "tick" if roles.of_tag(folded) else ""


def _choose_name_columns(kinds: list[str]) -> None:
    """Beside a datasheet, a name is the player's own. With neither, the first column serves."""
    if "datasheet" in kinds:
        if "name" in kinds:
            kinds[kinds.index("name")] = "" if "custom_name" in kinds else "custom_name"
        kinds[kinds.index("datasheet")] = "name"
    elif "name" not in kinds and "custom_name" not in kinds:
        free = (at for at, kind in enumerate(kinds) if kind in ("", "tick", "keywords"))
        if (at := next(free, None)) is not None:
            kinds[at] = "name"


def row(text: str, table: HeaderRow) -> Price | None:
    values = prices.cells_of(text, table.separator)
    if not re.search(r"\d", text):
        return None
    if any(values[len(table.kinds) :]):
        raise Unclear("has more cells than the header row, so put quotes around any with a comma")
    named = dict(zip(table.kinds, values, strict=False))
    if (points := prices.number(named.get("points", ""))) is None:
        return None
    name = named.get("name") or named.get("custom_name")
    if not name or words.TOTAL.fullmatch(fold_head(values[0]).rstrip(":")):
        return Price(values[0] if not values[0].isdigit() else "", points, table.separator)
    if BREAK in name + named.get("custom_name", ""):
        raise Unclear("has a line break inside a name, so keep each name on one line")
    cells = [
        prices.Cell(table.kinds[at], table.headings[at] or f"Column {at + 1}", value)
        for at, value in enumerate(values)
        if value
    ]
    return Price(name, points, table.separator, cells=cells)
