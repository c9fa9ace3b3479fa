"""Sorting a text list's lines into its units and their sections.

No line that may be a unit is passed over in silence: it is read, or the list is refused with the
line named, or the list's own total stands witness that nothing was lost.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.lists import bounds, games
from rules.lists.text import prices, roles, words
from rules.lists.text.lines import Line
from rules.lists.text.unit_lines import COUNTED, UnitLines, describes_a_unit

_NO_POINTS = (
    "has no points that can be read, so write it as “Name, 100”, "
    "end a heading with a colon, or take it out"
)
_OPTION = "may be a unit or an option, so line a unit up with the others or write “+10 pts”"
_TOO_CHEAP = "has a number too small for a unit, so write “pts” after it or take the line out"
_CHEAPEST = 10
"""Below this, a bare number counts something else, as in "Game 2"."""
_SUBTOTAL = "is a heading whose points are not those of the units under it, so correct or remove it"


class _Subtotal(NamedTuple):
    heading: Line
    points_above: int
    units_above: int

    @property
    def end(self) -> int:
        """What the list comes to after the last of the heading's units."""
        return self.points_above + self.heading.points


class Outline:
    """The lines, sorted into what stands above the units, the units, and what is in doubt."""

    def __init__(self, lines: list[Line], title: Line | None) -> None:
        self.units: list[UnitLines] = []
        self.preamble: list[Line] = []
        self.points = 0
        self._lines = lines
        self._title = title
        self._doubts: list[tuple[Line, str]] = []
        self._heading: Line | None = None
        self._group: _Subtotal | None = None
        self._open_unit: UnitLines | None = None
        self._subtotals: list[_Subtotal] = []
        self._breaks: dict[int, int] = {}
        """The points above each place where a section or group ends, by the units above it."""
        for line in lines:
            if line.kind in ("heading", "force"):
                self._begin_section(line)
            elif line.kind == "attached":
                self._begin_group(line)
            elif line.kind == "priced" and line.price:
                self._add_priced(line, line.price)
            elif line.kind == "text":
                self._add_text(line)
        self._end_run()

    def _end_run(self) -> None:
        self._breaks[len(self.units)] = self.points
        self._group = None

    def _begin_section(self, heading: Line | None) -> None:
        self._end_run()
        self._heading, self._open_unit = heading, None
        if heading and heading.kind == "heading" and not words.SETUP.fullmatch(heading.key):
            self._note_subtotal(heading)

    def _begin_group(self, heading: Line) -> None:
        self._end_run()
        self._open_unit, self._group = None, self._note_subtotal(heading)
        if not heading.price:  # Then only the next heading ends it.
            self._heading = None

    def _note_subtotal(self, heading: Line) -> _Subtotal:
        subtotal = _Subtotal(heading, self.points, len(self.units))
        if heading.points:
            self._subtotals.append(subtotal)
        return subtotal

    def _add_priced(self, line: Line, price: prices.Price) -> None:
        unit = self._open_unit
        if unit and (price.extra or describes_a_unit(line)):
            unit.details.append(line)
        elif unit and line.bullet and _is_under(line, unit.line):
            unit.details.append(line)
            if _may_be_a_unit(line, price, unit.price):
                self._doubts.append((line, _OPTION))
        elif price.style == "bare" and self._is_numbered_heading(line, price):
            line.price = None
            self._begin_group(line)
        elif not price.name and self.units and price.points == self.points:
            line.kind = "total"
        else:
            self._add_unit(line, price)

    def _add_unit(self, line: Line, price: prices.Price) -> None:
        if prices.holds_several(price):
            raise line.refusal("has more than one price, so give each unit a line and one total")
        if not self.units:
            self._doubt_preamble(line, price)
        if price.style == "bare" and 0 < price.points < _CHEAPEST:
            self._doubts.append((line, _TOO_CHEAP))
        group = self._group
        keywords = roles.of(self._heading.key) if self._heading and not group else []
        self._open_unit = UnitLines(line, price, keywords, group.heading if group else None)
        self.units.append(self._open_unit)
        self.points += price.points
        bounds.check_units(len(self.units))
        if group and group.heading.points and self.points >= group.end:
            self._end_run()

    def _is_numbered_heading(self, line: Line, price: prices.Price) -> bool:
        """Whether the line is the app's "Attached unit 2", in any language."""
        exported = self._title and self._title.price and self._title.price.style == "bracket"
        return bool(exported) and not line.bullet and price.points < 20

    def _add_text(self, line: Line) -> None:
        unit = self._open_unit
        if unit and _is_detail(line, unit):
            unit.details.append(line)
        elif self._heading and words.SETUP.fullmatch(self._heading.key):
            pass
        elif self.units or self._group or (self._heading and words.is_heading(self._heading.key)):
            self._doubts.append((line, _NO_POINTS))
            if unit and line.apart:
                self._begin_section(None)
            elif unit:
                unit.details.append(line)
        else:
            self.preamble.append(line)

    def _doubt_preamble(self, first: Line, price: prices.Price) -> None:
        """A line above the first unit is a title only if it is not written as the units are."""
        touching = not first.apart
        below = first.number
        for line in reversed(self.preamble):
            touching = touching and line.number == below - 1
            below = line.number
            alike = price.style in line.text if len(price.style) == 1 else False
            bulleted = bool(line.bullet and first.bullet)
            is_wordy = not line.key and not re.search(r"[\d,;\t]", line.text)
            plain = is_wordy and line is not self.preamble[0]
            titular = words.ARMY.search(line.folded) or games.is_faction(line.text)
            if bulleted or (touching and not titular and (alike or plain or _is_mispriced(line))):
                self._doubts.append((line, _NO_POINTS))

    def _wrong_subtotals(self, total: int | None) -> Iterator[tuple[Line, str]]:
        """Points on a heading that the units under it do not account for may be a unit's."""
        ends = set(self._breaks.values())
        for subtotal in self._subtotals:
            heading = subtotal.heading
            cut_off = subtotal.end > self.points and (total or 0) > self.points
            in_brackets = heading.text.endswith(f"({heading.points})")  # As in "Characters (2)".
            is_a_count = in_brackets and subtotal.units_above + heading.points in self._breaks
            if subtotal.end not in ends and not cut_off and not is_a_count:
                yield heading, _SUBTOTAL

    def check_doubts(self, total: int | None) -> None:
        if total == self.points:
            return
        doubts = [*self._doubts, *self._wrong_subtotals(total)]
        exported = total is not None and any(u.price.style == "bracket" for u in self.units[:1])
        for line, problem in sorted(doubts, key=lambda doubt: doubt[0].number):
            # A paste that stops in mid-line is reported by its shortfall.
            cut_off = total is not None and total > self.points and line is self._lines[-1]
            if not cut_off and not (exported and not line.price and not _is_mispriced(line)):
                raise line.refusal(problem)

    def game_clues(self, title: Line | None) -> list[str]:
        """The text that may show the game: all but the title and what units are called or carry."""
        passed = {title.number} if title else set()
        keys = []
        for unit in self.units:
            for line in (unit.line, *unit.details):
                passed.add(line.number)
                keys.append(f"{line.key}:")
        return [*keys, *(line.text for line in self._lines if line.number not in passed)]


def _is_under(line: Line, unit: Line) -> bool:
    if unit.bullet:
        return line.depth > unit.depth + 1 or (
            line.is_exported_detail and line.bullet != unit.bullet
        )
    return bool(line.bullet) or line.depth > unit.depth


def _may_be_a_unit(line: Line, price: prices.Price, above: prices.Price) -> bool:
    """Whether a priced line that is set under a unit may be more than one of its options."""
    exported = above.style == "bracket" and line.is_exported_detail
    return not exported or (price.points > above.points and price.style != "bare")


def _is_detail(line: Line, unit: UnitLines) -> bool:
    if describes_a_unit(line) or _is_under(line, unit.line):
        return True
    if re.fullmatch(rf"\d{{1,3}} {words.MODELS}", line.text, re.I):
        return True
    # An export that has lost its indentation still counts its wargear.
    counted = COUNTED.match(line.text)
    if not counted or line.apart:
        return False
    names_the_unit = line.text[counted.end() :].casefold() in unit.price.name.casefold()
    return bool(unit.details or counted[2] or names_the_unit)


def _is_mispriced(line: Line) -> bool:
    """Whether it ends in what was meant for points, such as "12.5" or "(?? pts)"."""
    meant = rf"[ ,;\t]-?\d+[.,]\d+$|\b{words.POINTS}\W*$|\d{words.POINTS}"
    return bool(re.search(meant, line.text[-40:], re.I))
