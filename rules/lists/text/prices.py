"""Finding the name and the points in one line of text."""

import csv
import re
from dataclasses import dataclass, field

from rules.lists.names import fold_head
from rules.lists.text import roles, words

# Points are whole, so a mark before three digits can only be a thousands separator.
_WHOLE = r"[1-9]\d{0,2}[,.'’]\d{3}|\d{1,6}"
_SPACED = rf"[1-9]\d? \d{{3}}|{_WHOLE}"
_ZEROS = r"(?:[.,]00?)?"
_NUMBER = re.compile(rf"({_SPACED}){_ZEROS}( ?{words.POINTS}\.?)?", re.I)
_BRACKETED = re.compile(
    rf"[(\[](?:[^()\[\]]{{1,40}}, )? ?(\+?)({_SPACED}){_ZEROS} ?{words.POINTS}\.? ?"
    r"(?:, [^()\[\]]{1,40})?[)\]]",
    re.I,
)
_WORDED = re.compile(
    rf"(?<![\w.'’])(?<!\d,)(\+?)({_WHOLE}){_ZEROS} ?{words.POINTS}\b(?! limit| de )\.?", re.I
)
_LAST = re.compile(rf"(?:(?<= )-?|(?<=\D[:=–—]))(\+?)(?!0\d)({_WHOLE}){_ZEROS}$")
_LAST_BRACKETED = re.compile(rf"[(\[](\+?)({_SPACED})[)\]]$")
# Before other text, a bracket's number is points only if no squad has so many models.
_AMID_BRACKETED = re.compile(r"[(\[]()(3[1-9]|[4-9]\d|[1-9]\d\d)[)\]]")
_FIRST = re.compile(rf"({_WHOLE}) ?[-–—:] (?=\D+$)")
_NEGATIVE = re.compile(r"(?:[,;\t|(\[:] ?-|−)\d{1,6}\D{0,8}$")
_UNADDED = re.compile(rf"[^\W\d]\W+\d{{2,4}} ?\+ ?\d{{1,3}}(?: ?{words.POINTS})?\W?$", re.I)
# As in "Marshal 95 (80+15)".
_WORKING = re.compile(
    rf"\b(\d{{1,4}})( ?{words.POINTS})?"
    rf" ?\((\d{{1,4}}(?: ?\+ ?\d{{1,3}})+)(?: ?{words.POINTS})?\)$",
    re.I,
)
# The comma of "Titan - 1,100" separates nothing. That of "Squad 5,100" does.
_THOUSANDS = re.compile(r"( [1-3]|(?:[-–—:=]|titan) [4-9]|[(\[][1-9]),(?=\d{3}\b)", re.I)
_FIGURE = re.compile(rf"[-+]?[\d,.'’ ]+(?:{words.POINTS}\.?|pl|cp)", re.I)
_WIDEST = 30
_EDGES = " \t,;:|=-–—."


class Unclear(Exception):
    """Why a line cannot be read and what to do, worded to follow a mention of the line."""


@dataclass(frozen=True, slots=True)
class Cell:
    kind: str
    """What its column holds, or nothing for a column that is not read."""
    heading: str
    text: str


@dataclass(slots=True)
class Price:
    name: str
    points: int
    style: str
    """How it was written: "bracket", "word", "bare" or the separator of its cells."""
    rest: str = ""
    extra: bool = False
    """Whether it is written with a plus, as the price of an option is."""
    notes: list[str] = field(default_factory=list)
    """Whatever shares its brackets, or the other cells of a row that has no header."""
    cells: list[Cell] = field(default_factory=list)


def number(text: str) -> int | None:
    match = _NUMBER.fullmatch(text)
    return _digits(match[1]) if match else None


def price(text: str) -> Price | None:
    if not re.search(r"\d", text):
        return None
    text = _without_working(text)
    if match := _BRACKETED.search(text):
        found = _around(text, match, "bracket")
        shared = (part.strip() for part in match[0][1:-1].split(", "))
        found.notes = [part for part in shared if not _FIGURE.fullmatch(part)]
        return found
    if _NEGATIVE.search(text):
        return None
    if _UNADDED.search(text[-60:]):
        raise Unclear("gives its points as a sum, so add them up")
    if row := _loose_row(text):
        return row
    if match := _WORDED.search(text):
        return _around(text, match, "word")
    if match := _LAST.search(text) or _LAST_BRACKETED.search(text) or _AMID_BRACKETED.search(text):
        return _around(text, match, "bare")
    if match := _FIRST.match(text):
        return Price(text[match.end() :], _digits(match[1]), "bare")
    return None


def _without_working(text: str) -> str:
    """A sum after a price is a remark. The 12 of "Squad 12 (80+15)" is no price."""
    match = _WORKING.search(text)
    if match and (match[2] or int(match[1]) == sum(map(int, match[3].split("+")))):
        return text[: match.start(3) - 1].rstrip()
    return text


def holds_several(found: Price) -> bool:
    """Whether more units or prices share the line, as when a paste has lost its line ends."""
    if re.search(rf"(?<![\w-])\d{{2,4}}(?: ?{words.POINTS}\b|[,;] )", found.name, re.I):
        return True
    if found.rest.startswith(":"):
        return any(found.rest.startswith(":", m.end()) for m in _BRACKETED.finditer(found.rest))
    again = any(not match[1] for match in _WORDED.finditer(found.rest))
    return again or bool(re.match(r"\W*(?:[x×] ?\d|each\b|= ?\d)", found.rest, re.I))


def _digits(text: str) -> int:
    return int(re.sub(r"\D", "", text))


def _around(text: str, match: re.Match[str], style: str) -> Price:
    name, rest = text[: match.start()].strip(_EDGES), text[match.end() :].strip()
    digits = match[2]
    if style != "bracket" and len(digits) == 3 and re.search(r" [1-3] $", text[: match.start()]):
        if name[-3:-2] not in _EDGES:
            raise Unclear("may cost over a thousand points, so put a comma after the name")
        name, digits = name[:-1].strip(_EDGES), name[-1] + digits
    if not name:
        name, rest = rest.strip(_EDGES), ""
    return Price(name.replace("\t", " "), _digits(digits), style, rest, bool(match[1]))


def separator_of(text: str) -> str:
    unquoted = re.sub(r'"[^"]*"', "", text)
    return next((separator for separator in "\t;|," if separator in unquoted), "")


def cells_of(text: str, separator: str) -> list[str]:
    if separator == ",":
        # Someone who types a space after each comma leaves none in "1,100".
        text = re.sub(r"(?<=, [1-9]),(?=\d{3}\b)", "", text)
    row = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in row]


def _loose_row(text: str) -> Price | None:
    """Read a row of cells that has no header row to say which is which."""
    if not (separator := separator_of(_THOUSANDS.sub(r"\1", text))):
        return None
    if ", " in text:
        text = _THOUSANDS.sub(r"\1", text)
    cells = [cell for cell in cells_of(text, separator) if cell]
    numbers = {at: value for at, cell in enumerate(cells) if (value := number(cell)) is not None}
    if not numbers or len(cells) > _WIDEST:
        return None
    if len(numbers) == len(cells):
        return Price("", numbers[0], separator) if len(cells) == 1 else None
    at = _points_cell(cells, list(numbers))
    if separator == "," and _is_priced_elsewhere(cells, at):
        return None
    # Heresy's names have commas in them, as in "Tactical Squad, Legion".
    name, notes = _name_and_notes(cells, at, may_be_split=separator == "," and ", " in text)
    return Price(name, numbers[at], separator, notes=notes)


def _points_cell(cells: list[str], numeric: list[int]) -> int:
    worded = [at for at in numeric if _says_points(cells[at])]
    # A number before the name is the row's own or a model count, if another follows.
    name = _first_text(cells)
    choices = worded or [at for at in numeric if at > name] or numeric
    if len(choices) > 1:
        raise Unclear(
            "has more than one number, so write “pts” after the points "
            "or add a header row such as “name, models, points”"
        )
    return choices[0]


def _says_points(numeric_cell: str) -> bool:
    return numeric_cell[-1] not in "0123456789"


def _first_text(cells: list[str]) -> int:
    return next(at for at, cell in enumerate(cells) if number(cell) is None)


def _is_priced_elsewhere(cells: list[str], at: int) -> bool:
    """Whether the cell that is a number counts something else, as in "Scouts 60 pts, 5"."""
    return not _says_points(cells[at]) and any(map(_WORDED.search, cells))


def _name_and_notes(
    cells: list[str], points_at: int, *, may_be_split: bool
) -> tuple[str, list[str]]:
    texts = [cell for cell in cells if number(cell) is None]
    before_points = texts[: max(1, points_at - _first_text(cells))]
    parts = [cell for cell in before_points if not roles.of_label(fold_head(cell))] or texts[:1]
    if not may_be_split:
        parts = parts[:1]
    return ", ".join(parts), [cell for cell in texts if cell not in parts]
