"""Reading a text list, whether an app exported it or a player typed it.

No line that may be a unit is passed over in silence: it is read, or the list is refused with the
line named, or the list's own total stands witness that nothing was lost.
"""

import re

from rules.engine.refusal import Refusal
from rules.engine.text import fold
from rules.lists import bounds, names
from rules.lists.models import ArmyList
from rules.lists.text import prices, words
from rules.lists.text.lines import Line, scan
from rules.lists.text.titles import take_title
from rules.lists.text.unit import COUNTED, Entry, read_unit
from rules.lists.tree.progress import TALLIES

_NO_POINTS = (
    "has no points that can be read, so write it as “Name, 100”, "
    "end a heading with a colon, or take it out"
)
_OPTION = "may be a unit or an option, so line a unit up with the others or write “+10 pts”"
_SUBTOTAL = "is a heading whose points are not those of the units under it, so correct or remove it"
_EXPORT_BULLETS = ("•", "◦", ".")


def read_lines(text: str) -> ArmyList:
    if re.search(r'<roster |"roster" ?: ?\{', text[:5000]):
        raise Refusal("That roster has other text above it, so send it just as it was exported.")
    lines = scan(text)
    if not lines:
        raise Refusal("That list is empty, so give one unit a line, as in “Name, 100”.")
    outline = _Outline(lines)
    total = outline.total()
    outline.check_doubts(total)
    if not outline.entries:
        raise Refusal(
            "That list has no units with points, so give one unit a line, as in “Name, 100”."
        )
    return ArmyList(
        name=outline.name(),
        faction=outline.faction(),
        units=[read_unit(entry) for entry in outline.entries],
        total=total,
        supply_limit=outline.figure("supply limit"),
        requisition_points=outline.figure("requisition points", "rp"),
    )


class _Outline:
    """The lines, sorted into what stands above the units, the units, and what is in doubt."""

    def __init__(self, lines: list[Line]) -> None:
        self.entries: list[Entry] = []
        self._lines = lines
        self._title = take_title(lines)
        self._preamble: list[Line] = []
        self._doubts: list[tuple[Line, str]] = []
        self._heading: Line | None = None
        self._before_section = 0
        self._points = 0
        self._open: Entry | None = None
        for line in lines:
            if line.kind in ("heading", "force"):
                self._begin_section(line)
            elif line.kind == "priced" and line.price:
                self._add_priced(line, line.price)
            elif line.kind == "text":
                self._add_text(line)
        self._begin_section(None, ends_list=True)

    def _begin_section(self, heading: Line | None, ends_list: bool = False) -> None:
        last, spent = self._heading, self._points - self._before_section
        # Points on a heading that the units under it do not account for may be a unit's.
        if last and last.kind == "heading" and last.price and not words.SETUP.fullmatch(last.key):
            points = last.price.points
            if points != spent and not (ends_list and points > spent and self._is_short()):
                self._doubts.append((last, _SUBTOTAL))
        self._heading, self._open, self._before_section = heading, None, self._points

    def _is_short(self) -> bool:
        return (self.total() or 0) > self._points

    def _add_priced(self, line: Line, price: prices.Price) -> None:
        unit = self._open
        if unit and (price.extra or _describes_a_unit(line)):
            unit.details.append(line)
        elif unit and line.bullet and _is_under(line, unit.line):
            unit.details.append(line)
            if _may_be_a_unit(line, price, unit.price):
                self._doubts.append((line, _OPTION))
        elif price.style == "bare" and self._is_numbered_heading(line, price):
            self._begin_section(None)
        elif not price.name and self.entries and price.points == self._points:
            line.kind = "total"
        else:
            self._add_unit(line, price)

    def _add_unit(self, line: Line, price: prices.Price) -> None:
        if prices.holds_several(price):
            raise line.refusal("has more than one price, so give each unit a line and one total")
        if not self.entries:
            self._doubt_preamble(line, price)
        self._open = Entry(line, price, words.roles(self._heading.key) if self._heading else [])
        self.entries.append(self._open)
        self._points += price.points
        bounds.check_units(len(self.entries))

    def _is_numbered_heading(self, line: Line, price: prices.Price) -> bool:
        """The app's "Attached unit 2" in any language."""
        exported = self._title and self._title.price and self._title.price.style == "bracket"
        return bool(exported) and not line.bullet and price.points < 20

    def _add_text(self, line: Line) -> None:
        unit = self._open
        if unit and _is_detail(line, unit):
            unit.details.append(line)
        elif self._heading and words.SETUP.fullmatch(self._heading.key):
            pass
        elif self.entries or (self._heading and words.is_heading(self._heading.key)):
            self._doubts.append((line, _NO_POINTS))
            if unit and line.apart:
                self._begin_section(None)
            elif unit:
                unit.details.append(line)
        else:
            self._preamble.append(line)

    def _doubt_preamble(self, first: Line, price: prices.Price) -> None:
        """A line above the first unit is a title only if it is not written as the units are."""
        touching = not first.apart
        below = first.number
        for line in reversed(self._preamble):
            touching = touching and line.number == below - 1
            below = line.number
            alike = price.style in line.text if len(price.style) == 1 else False
            bulleted = bool(line.bullet and first.bullet)
            plain = line is not self._preamble[0] and not line.key and _is_wordy(line)
            titular = words.ARMY.search(fold(names.head(line.text)))
            if bulleted or (touching and not titular and (alike or plain or _is_mispriced(line))):
                self._doubts.append((line, _NO_POINTS))

    def check_doubts(self, total: int | None) -> None:
        if total == self._points:
            return
        for line, problem in sorted(self._doubts, key=lambda doubt: doubt[0].number):
            # A paste that stops in mid-line is reported by its shortfall.
            cut_off = total is not None and total > self._points and line is self._lines[-1]
            exported = total is not None and any(
                e.price.style == "bracket" for e in self.entries[:1]
            )
            if not cut_off and not (exported and not line.price and not _is_mispriced(line)):
                raise line.refusal(problem)

    def total(self) -> int | None:
        totals = [line.price.points for line in self._lines if line.kind == "total" and line.price]
        if totals:
            # Typed lists total each section too, with or without a grand total.
            return self._points if sum(totals) == self._points else max(totals)
        if self._title and (price := self._title.price):
            # A bare number in a title may be a year or a regiment's.
            stated = price.style in ("bracket", "word") or price.points == self._points
            return price.points if stated else None
        return self._total_of_forces()

    def _total_of_forces(self) -> int | None:
        points = [line.price.points for line in self._lines if line.kind == "force" and line.price]
        # BattleScribe may frame the whole roster as it does each force.
        if len(points) > 1 and points[0] == sum(points[1:]) != self._points - points[0]:
            return points[0]
        return sum(points) or None

    def figure(self, *keys: str) -> int | None:
        facts = (line for line in self._lines if line.kind == "fact" and line.key in keys)
        return next((line.price.points for line in facts if line.price), None)

    def name(self) -> str:
        if parts := self._title_parts():
            return names.short(parts[0])
        first = self._lines[0]
        is_title = first.kind == "text" or (
            first.kind == "heading" and not first.price and not words.is_heading(first.key)
        )
        return names.short(first.text.rstrip(":")) if is_title else ""

    def faction(self) -> str:
        for line in self._lines:
            if line.kind == "fact" and line.key == "faction":
                return names.faction(line.value)
            if line.kind == "force" and (
                named := re.search(r"\(([^()]* - [^()]*)\)", line.text[:300])
            ):
                return names.faction(named[1])
        if len(parts := self._title_parts()) > 1:
            return names.short(parts[1])
        after = (
            line for line in self._preamble if self._title and line.number > self._title.number
        )
        return next((names.short(line.text) for line in after), "")

    def _title_parts(self) -> list[str]:
        """The list's name, and then its faction if the title has it."""
        if not self._title or not (price := self._title.price):
            return []
        number_is_part_of_it = price.style == "bare" and price.points != self._points
        if number_is_part_of_it or not self._title.text.startswith(price.name):
            return [self._title.text]
        parts = price.name.split(" - ")
        if " - [" in self._title.text and len(parts) > 1:  # New Recruit: shelf, faction, name.
            return [parts[-1], parts[-2]]
        if len(parts) > 2:  # ListForge: name, faction, detachment.
            return [" - ".join(parts[:-2]), parts[-2]]
        return [price.name]


def _is_under(line: Line, unit: Line) -> bool:
    if unit.bullet:
        return line.depth > unit.depth + 1 or (
            line.bullet.startswith(_EXPORT_BULLETS) and line.bullet != unit.bullet
        )
    return bool(line.bullet) or line.depth > unit.depth


def _may_be_a_unit(line: Line, price: prices.Price, above: prices.Price) -> bool:
    """Whether a priced line that is set under a unit may be more than one of its options."""
    exported = above.style == "bracket" and line.bullet.startswith(_EXPORT_BULLETS)
    return not exported or (price.points > above.points and price.style != "bare")


def _describes_a_unit(line: Line) -> bool:
    key = line.key
    if key == "unit" and not line.bullet:
        return False
    return key in (*TALLIES, "categories", "keywords", "selections", "wargear") or any(
        pattern.fullmatch(key) for pattern in (words.ENHANCEMENT, words.ATTACHED, words.RULES)
    )


def _is_detail(line: Line, unit: Entry) -> bool:
    if _describes_a_unit(line) or words.WARLORD.fullmatch(fold(names.head(line.text))):
        return True
    if _is_under(line, unit.line):
        return True
    # An export that has lost its indentation still counts its wargear.
    counted = COUNTED.match(line.text)
    return bool(counted and not line.apart and (unit.details or counted[2]))


def _is_wordy(line: Line) -> bool:
    return not re.search(r"[\d,;\t]", line.text)


def _is_mispriced(line: Line) -> bool:
    """Whether it ends in what was meant for points, such as "12.5" or "(?? pts)"."""
    tail = line.text[-40:]
    return bool(
        re.search(rf"[ ,;\t]-?\d+[.,]\d+$|\b{words.POINTS}\W*$|\d{words.POINTS}", tail, re.I)
    )
