"""The lines of an Age of Sigmar export that are no units.

They are known only in such a list: in any other, "Regiment 1" or "Auxiliaries: 90" may be a unit.
"""

import re

from rules.lists.text.lines import Line
from rules.lists.text.prices import Price

_SIGN = re.compile(r"age of sigmar|^general's (?:regiment|handbook)|^drops ?: ?\d\d?$")
_SETTING = re.compile(
    r"(?:drops|wounds|auxiliaries|allies|reinforced units|app|data(?: version)?) ?: ?v?\d"
    r"|(?:battle tactics?(?: cards?)?|grand strategy|triumphs?) ?:"
    r"|general's handbook|\d+ points limit"
)
_REGIMENT = re.compile(r"general's regiment|regiment \d{1,2}|auxiliary units?")
_TERRAIN = re.compile("(?:faction )?terrain")
# A Regiment of Renown has one price for all of its members.
_UNPRICED = re.compile("regiments? of renown|core battalions?")
_ROLE = re.compile("behemoths?|artillery|endless spells.*")
_HEADINGS = (_REGIMENT, _TERRAIN, _UNPRICED, _ROLE)


def mark(lines: list[Line]) -> None:
    """Mark the settings and headings, if the list is for this game."""
    if not any(_SIGN.search(line.folded) for line in lines):
        return
    for line in lines:
        if _SETTING.match(_whole(line)):
            line.kind, line.price = "note", None
    _mark_header(lines)
    section = ""
    for line in lines:
        if heading := _heading(line):
            section, line.kind, line.key = heading, "heading", "units"
            # The number of "Regiment 2" is no price, but a regiment may have its points after it.
            if heading == _whole(line):
                line.price = None
        elif line.kind == "heading":
            section = ""
        elif line.price:
            _mark_price(line, line.price)
        elif line.kind == "text" and not line.bullet:
            _mark_unpriced(line, section)


def _whole(line: Line) -> str:
    return line.folded.rstrip(":")


def _heading(line: Line) -> str:
    if any(heading.fullmatch(_whole(line)) for heading in _HEADINGS):
        return _whole(line)
    return line.name if _REGIMENT.fullmatch(line.name) else ""


def _mark_price(line: Line, price: Price) -> None:
    if line.is_exported_detail:
        price.extra = True
    elif line.text.endswith(")"):
        price.style = "word"  # "(10)" is points here, however few.


def _mark_unpriced(line: Line, section: str) -> None:
    if _TERRAIN.fullmatch(section):
        line.kind, line.price = "priced", Price(line.text, 0, "word")
    elif _UNPRICED.fullmatch(section):
        line.kind = "note"


def _mark_header(lines: list[Line]) -> None:
    """Pass over the faction, formation and lores, which stand between the title and the units."""
    regiments = [at for at, line in enumerate(lines) if _REGIMENT.fullmatch(_heading(line))]
    priced = [at for at, line in enumerate(lines) if at and line.price]
    for line in lines[1 : min(regiments or priced, default=0)]:
        if line.kind == "text" and not re.search(r"\d", line.text):
            line.kind = "note"
