"""What each line of a text list is, as far as the line alone can tell."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from rules.engine.refusal import Refusal
from rules.engine.text import fold, shortened, tidy
from rules.lists import bounds
from rules.lists.crusade import TALLIES
from rules.lists.names import fold_head, head
from rules.lists.text import columns, decoration, links, prices, words
from rules.lists.text.columns import HeaderRow
from rules.lists.text.prices import Price

Kind = Literal["priced", "heading", "attached", "force", "fact", "total", "note", "text"]
"""An "attached" line heads a leader and its bodyguard."""

_KEYED = re.compile(r"(?:[+&] )?([^:]{1,40}?) ?:(?:[ \t,;]|$)")
_LABELLED = re.compile(r"(\D{1,30}?)[ ,;\t=-]{1,3}(\d.{0,20})")
_OPEN_QUOTE = re.compile(r'(?:^|[,;\t])"[^",;\t][^"]*$')
_UNIT_COUNT = re.compile(
    rf" ?[(\[]\d{{1,3}} {words.UNITS}[)\]]|(?: ?[-–—·•|,/])? ?\b\d{{1,3}} {words.UNITS}(?=[)\]]?$)"
    rf"|(?<![\w.,])\d{{1,3}} {words.UNITS} ?[-–—·•|,/] ?",
    re.I,
)
_OF_A_LIMIT = re.compile(
    rf"[(\[]?\b(\d[\d,.]{{1,5}}) ?(?:{words.POINTS} ?)?(?:/|of|sur|von|de|su) ?"
    rf"[1-9]?[,.]?(?:[05]00|[27]50) ?{words.POINTS}\b[)\]]?",
    re.I,
)
_FIGURES = {"supply limit", "requisition points", "rp"}
_MOST_BREAKS = 30


@dataclass(slots=True)
class Line:
    number: int
    text: str
    """The text has no bullet or frame."""
    depth: int = 0
    bullet: str = ""
    apart: bool = False
    """Whether a blank line is above it."""
    kind: Kind = "text"
    key: str = ""
    """The folded name of a heading or a price, or what stands before a colon."""
    value: str = ""
    """What follows the colon."""
    price: Price | None = None
    underlined: bool = False

    @property
    def points(self) -> int:
        return self.price.points if self.price else 0

    @property
    def folded(self) -> str:
        return fold_head(self.text)

    @property
    def name(self) -> str:
        """The folded text without its price."""
        # Folding spells out a ligature, which may make 18 letters of one.
        return head(fold_head(self.price.name if self.price else self.text)).rstrip(":")

    @property
    def is_exported_detail(self) -> bool:
        """Whether it has a bullet that the apps put only before a unit's models and wargear."""
        return self.bullet.startswith(("•", "◦", "."))

    def refusal(self, problem: str) -> Refusal:
        shown = shortened(tidy(head(self.text).replace(columns.BREAK, " ")), 40)
        return Refusal(f"Line {self.number}, “{shown}”, {problem}.")

    def find_key(self) -> None:
        if keyed := _KEYED.match(self.text):
            self.key, self.value = fold(keyed[1]), self.text[keyed.end() :].strip()
        elif (labelled := _LABELLED.fullmatch(self.text)) and fold(labelled[1]) in TALLIES:
            self.key, self.value = fold(labelled[1]), labelled[2]  # "XP 7" needs no colon.


def scan(text: str) -> list[Line]:
    if len(text) > bounds.LONGEST_TEXT or len(rows := text.splitlines()) > bounds.MOST_LINES:
        raise Refusal(bounds.TOO_MUCH)
    lines: list[Line] = []
    table: HeaderRow | None = None
    apart = False
    numbered = enumerate(rows, 1)
    for number, row in numbered:
        if table and _OPEN_QUOTE.search(row[: bounds.LONGEST_LINE]):
            row = _whole_row(number, row, numbered)
        if len(row) > bounds.LONGEST_LINE:
            raise Refusal(f"Line {number} is too long, so put each unit on a line of its own.")
        body = decoration.plain(row, tabs_matter=bool(table and table.separator == "\t"))
        if not re.search(r"[^\W_]", body):
            if lines and not apart and decoration.closes_with_a_rule(body):
                _underline(lines[-1], is_first=len(lines) == 1)
            apart = True
            continue
        line = _line(number, row, body, table)
        line.apart, apart = apart, False
        if found := not line.bullet and columns.header(body):
            # Every row under a header is a unit, as under a heading, and never a title.
            table, line.kind, line.key, line.price = found, "heading", "units", None
        else:
            _classify(line, table)
        lines.append(line)
    return lines


def _whole_row(number: int, row: str, following: Iterator[tuple[int, str]]) -> str:
    """A spreadsheet's row, where a quoted cell runs on over several lines."""
    parts, quotes = [row], row.count('"')
    for _, part in islice(following, _MOST_BREAKS):
        parts.append(part)
        quotes += part.count('"')
        if quotes % 2 == 0:
            return columns.BREAK.join(parts)
    raise Line(number, row).refusal("has a quote that is never closed, so close it or take it out")


def _line(number: int, row: str, body: str, table: HeaderRow | None) -> Line:
    if arrow := decoration.arrow(body):
        # With points of its own, what hangs from a unit is another unit.
        text = body[len(arrow) :]
        is_unit = re.search(rf"\d(?: ?{words.POINTS})?\W?$|\d ?{words.POINTS}\b", text[-200:], re.I)
        return Line(number, text, decoration.depth(row, ""), "" if is_unit else "-")
    # In a spreadsheet, a dash is an empty cell.
    bullet = "" if table and re.match(r"\W ?[,;|\t]", body) else decoration.bullet(body)
    return Line(number, body[len(bullet) :], decoration.depth(row, bullet), bullet.strip())


def _underline(line: Line, *, is_first: bool) -> None:
    """A rule under a line that stands alone makes a heading of it."""
    line.underlined = (line.apart or is_first) and not line.bullet
    if line.underlined and line.kind == "text" and not line.key and not line.text[0].isdigit():
        _mark_heading(line, line.folded)


def _classify(line: Line, table: HeaderRow | None) -> None:
    framed, is_force = _unframe(line)
    if words.FOOTER.match(line.folded):
        line.kind = "note"
        return
    if not table and not line.bullet and _mark_summary(line):
        return
    line.find_key()
    line.price = _price(line, table)
    name = fold_head(line.price.name) if line.price else line.folded.rstrip(": ")
    if _mark_statement(line, name):
        return
    if is_force and not words.is_heading(name):
        line.kind = "force"
    elif framed or _is_heading(line, name):
        _mark_heading(line, name)
    elif line.price:
        is_size = words.BATTLE_SIZE.fullmatch(name) and line.points % words.GAME_SIZE_STEP == 0
        line.kind = "note" if is_size else "priced"


def _unframe(line: Line) -> tuple[bool, bool]:
    """Take the rules off a line. Says whether they frame it, and whether as a whole force."""
    opens = decoration.opens_with_a_rule(line.text)
    closes = decoration.closes_with_a_rule(line.text)
    is_force = opens and "++" in line.text
    if opens or closes:
        line.text = decoration.without_rules(line.text)
        line.underlined = True
    return opens or (closes and not re.search(r"\d", line.text)), is_force


def _mark_summary(line: Line) -> bool:
    """Mark a line such as "620 / 1000 pts · 4 units", which may follow the list's name."""
    line.text, counts = _UNIT_COUNT.subn("", line.text)
    line.text = line.text.strip()
    ratio = _OF_A_LIMIT.search(line.text)
    points = prices.number(ratio[1]) if ratio else prices.number(line.text) if counts else None
    if points is not None:
        name = line.text[: ratio.start()].strip(" -–—·|,:") if ratio else ""
        if "supply" in name.lower() and "limit" in name.lower():
            return False
        line.kind, line.price = "total", Price(name, points, "word")
    elif not line.text:
        line.kind = "note"
    return line.kind != "text"


def _mark_statement(line: Line, name: str) -> bool:
    """Mark a line that speaks of the whole list, and say whether it is one."""
    # Only a unit's own line has a price before its colon.
    key = line.key if not re.search(r"[(\[]", line.key) else ""
    subject = key or name
    if words.TOTAL.fullmatch(subject) and _read_figure(line):
        line.kind = "total"
    elif subject in _FIGURES and _read_figure(line):
        line.kind, line.key = "fact", subject
    elif words.FACTION.fullmatch(key) and line.value and not line.price:
        line.kind, line.key = "fact", "faction"
    elif words.NOTE.fullmatch(subject) or _in_tournament_header(line, key):
        line.kind = "note"
    return line.kind != "text"


def _mark_heading(line: Line, name: str) -> None:
    line.key = decoration.bare(name) if words.is_heading(decoration.bare(name)) else name
    whole = decoration.bare(line.folded)
    if words.is_heading(whole):  # The number in "Attached unit 2" is no price.
        line.key, line.price = whole, None
    line.kind = "attached" if words.ATTACHED_UNIT.fullmatch(line.key) else "heading"


def _price(line: Line, table: HeaderRow | None) -> Price | None:
    # After "Total" there is one number, however its thousands are marked.
    total = not table and _LABELLED.fullmatch(line.text)
    points = _figure_before_limit(total[2]) if total else None
    if total and points and words.TOTAL.fullmatch(fold(total[1])):
        return Price(total[1], points, "word")
    try:
        if table and table.separator in line.text:
            return columns.row(line.text, table)
        return prices.price(line.text)
    except prices.Unclear as problem:
        if words.NOTE.fullmatch(line.key):
            return None
        raise line.refusal(str(problem)) from None


def _read_figure(line: Line) -> bool:
    """Price a line such as "Total: 1 985 / 2000" by its first number."""
    if (points := _figure_before_limit(line.value)) is not None:
        line.price = Price(line.key, points, "word")
    return line.price is not None


def _figure_before_limit(text: str) -> int | None:
    return prices.number(re.split(r" ?(?:/|\bof\b)", text)[0])


def _in_tournament_header(line: Line, key: str) -> bool:
    in_frame = line.bullet == "+" and bool(key) and prices.number(line.value) is None
    return in_frame or line.text.startswith("& ")


def _is_heading(line: Line, name: str) -> bool:
    if line.bullet and line.bullet not in "■●▪>":
        return False
    if any(words.is_heading(decoration.bare(text)) for text in (name, line.folded)):
        return True
    if line.price or line.bullet or not line.text.endswith(":"):
        return False
    return not re.search(r"\d\d", name) and not links.link(line.text)
