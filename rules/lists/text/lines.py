"""What each line of a text list is, as far as the line alone can tell."""

import re
from dataclasses import dataclass
from typing import Literal

from rules.engine.refusal import Refusal
from rules.engine.text import fold, tidy
from rules.lists import bounds
from rules.lists.names import head
from rules.lists.text import prices, words
from rules.lists.text.prices import Header, Price

Kind = Literal["priced", "heading", "force", "fact", "total", "note", "text"]

_BULLET = re.compile(r"(?:\. )+|[•◦▪‣·●○■] ?|[-*+>–—] |-(?=[^\W\d])|#?\d{1,3}[.)] (?=.*\w)")
_FRAMED = re.compile(r"#{1,6} |[+=]{2,}|-{2,}|\+ (?=.*\+$)")
_KEYED = re.compile(r"(?:[+&] )?([^:]{1,40}?) ?:(?: |\t|$)")
_LABELLED = re.compile(r"(\D{1,30}?)[ ,;\t=-]{1,3}(\d.{0,20})")
_OPEN_QUOTE = re.compile(r'(?:^|[,;\t])"[^",;\t][^"]*$')
_FIGURES = {"supply limit", "requisition points", "rp"}


@dataclass(slots=True)
class Line:
    number: int
    text: str
    """Without its bullet or frame."""
    depth: int
    bullet: str
    apart: bool
    """A blank line is above it."""
    kind: Kind = "text"
    key: str = ""
    """The folded name of a heading or a price, or what stands before a colon."""
    value: str = ""
    """What follows the colon."""
    price: Price | None = None

    def refusal(self, problem: str) -> Refusal:
        text = tidy(head(self.text))
        shown = text if len(text) <= 40 else text[:39] + "…"
        return Refusal(f"Line {self.number}, “{shown}”, {problem}.")


def scan(text: str) -> list[Line]:
    if len(text) > bounds.LONGEST_TEXT or len(rows := text.splitlines()) > bounds.MOST_LINES:
        raise bounds.too_much()
    lines: list[Line] = []
    table: Header | None = None
    apart = False
    for number, row in enumerate(rows, 1):
        if len(row) > bounds.LONGEST_LINE:
            raise Refusal(f"Line {number} is too long, so put each unit on a line of its own.")
        body = _plain(row, table)
        if not re.search(r"[^\W_]", body):
            apart = True
            continue
        bullet = match[0] if (match := _BULLET.match(body)) and not _FRAMED.match(body) else ""
        line = Line(number, body[len(bullet) :], _depth(row, bullet), bullet.strip(), apart)
        apart = False
        if found := not bullet and prices.header(body):
            # Every row under a header is a unit, as under a heading, and never a title.
            table, line.kind, line.key = found, "heading", "units"
        elif table and _OPEN_QUOTE.search(body):
            raise line.refusal("has a line break inside a cell, so keep each unit on one line")
        else:
            _classify(line, table)
        lines.append(line)
    return lines


def _plain(row: str, table: Header | None) -> str:
    """The row without Markdown or a spreadsheet's padding. Tabs stay, to separate cells."""
    row = re.sub(r"(?<=\d)[\u00a0\u202f\u2009](?=\d{3}\b)", "", row)
    row = re.sub(r"\*\*|__|`", "", row)
    body = "\t".join(map(tidy, row.split("\t"))) if "\t" in row else tidy(row)
    body = body.rstrip("\t,;| ").lstrip("| " if table and table.separator == "\t" else "\t| ")
    whole_cell = re.fullmatch(r'"([^"]*)"', body)
    return whole_cell[1].strip() if whole_cell else body


def _depth(row: str, bullet: str) -> int:
    """Some bullets show their level, which outlasts lost indentation."""
    indent = len(row) - len(row.lstrip())
    if "◦" in bullet:
        return indent + 2
    return indent + bullet.count(". ")


def _classify(line: Line, table: Header | None) -> None:
    framed = bool(_FRAMED.match(line.text))
    is_force = framed and "++" in line.text
    if framed:
        line.text = line.text.strip("#+=- ")
    if words.FOOTER.match(fold(head(line.text))):
        line.kind = "note"
        return
    if keyed := _KEYED.match(line.text):
        line.key, line.value = fold(keyed[1]), line.text[keyed.end() :].strip()
    line.price = _price(line, table)
    name = fold(head(line.price.name)) if line.price else fold(head(line.text)).rstrip(": ")
    if _mark_statement(line, name):
        return
    if is_force:
        line.kind = "force"
    elif framed or (not line.bullet and _is_heading(line, name)):
        _mark_heading(line, name)
    elif line.price:
        is_size = words.BATTLE_SIZE.fullmatch(name) and line.price.points % 250 == 0
        line.kind = "note" if is_size else "priced"


def _mark_statement(line: Line, name: str) -> bool:
    """Mark a line that speaks of the whole list, and say whether it is one."""
    # Only a unit's own line has a price before its colon.
    key = line.key if not re.search(r"[(\[]", line.key) else ""
    subject = key or name
    if words.TOTAL.fullmatch(subject) and _figure(line):
        line.kind = "total"
    elif subject in _FIGURES and _figure(line):
        line.kind, line.key = "fact", subject
    elif words.FACTION.fullmatch(key) and line.value and not line.price:
        line.kind, line.key = "fact", "faction"
    elif words.NOTE.fullmatch(subject) or _in_tournament_header(line, key):
        line.kind = "note"
    return line.kind != "text"


def _mark_heading(line: Line, name: str) -> None:
    line.kind, line.key = "heading", name
    if words.is_heading(fold(head(line.text))):  # The number in "Attached unit 2" is no price.
        line.price = None


def _price(line: Line, table: Header | None) -> Price | None:
    # After "Total" there is one number, however its thousands are marked.
    total = not table and _LABELLED.fullmatch(line.text)
    if total and words.TOTAL.fullmatch(fold(total[1])) and (points := prices.number(total[2])):
        return Price(total[1], points, "word")
    try:
        return prices.price(line.text, table)
    except prices.Unclear as problem:
        raise line.refusal(str(problem)) from None


def _figure(line: Line) -> bool:
    """Price a line such as "Total: 1 985 / 2000" by its first number."""
    value = re.split(r" ?(?:/|\bof\b)", line.value)[0]
    if (points := prices.number(value)) is not None:
        line.price = Price(line.key, points, "word")
    return line.price is not None


def _in_tournament_header(line: Line, key: str) -> bool:
    in_frame = line.bullet == "+" and bool(key) and prices.number(line.value) is None
    return in_frame or line.text.startswith("& ")


def _is_heading(line: Line, name: str) -> bool:
    if line.price:
        return words.is_heading(name) or words.is_heading(fold(head(line.text)))
    return words.is_heading(name) or (line.text.endswith(":") and not re.search(r"\d\d", name))
