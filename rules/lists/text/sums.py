"""Finding the headings that look like units, because they carry the points of those below.

Two Squires may cost what the Knight above them does, so a sum alone never makes a heading.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rules.lists.text import words
from rules.lists.text.lines import Line
from rules.lists.text.runs import is_unit, points_of, summing, units_among, with_following


@dataclass(frozen=True, slots=True)
class _Sum:
    """A line whose points are those of the next few."""

    line: Line
    members: list[Line]
    signs: frozenset[str]
    """What else sets it apart from them."""
    joins: bool
    """Whether the members are a leader and its bodyguard."""

    def mark(self) -> None:
        line = self.line
        if self.joins:
            line.kind = "attached"
        elif line.price:
            line.kind, line.key = "heading", line.name
            line.text, line.price = line.price.name, None

    @property
    def is_varied(self) -> bool:
        """Twins often cost half of the unit above them."""
        return len({member.points for member in self.members}) > 1

    @property
    def is_sure(self) -> bool:
        if self.signs == {"bare"}:
            return self.is_varied or (self.joins and len(self.members) > 1)
        return bool(self.signs) and len(self.members) > 1


def mark_sums(lines: list[Line], stated: set[int]) -> bool:
    """Mark the other headings that sum their units, and say whether there were any.

    `stated` has the figures that the list may be giving as its total.
    """
    if points_of(units_among(lines)) in stated:
        return False
    described = {line.number for line, below in pairwise(lines) if below.bullet}
    attached = set(_among_attached_units(lines))
    sure, doubtful = [], []
    for at, line, following in with_following(lines):
        members = summing(line, following) if is_unit(line) else []
        if members and _may_head(line, members):
            signs = frozenset(_signs(line, members, lines[at + 1], described))
            found = _Sum(line, members, signs, joins=line.number in attached)
            if found.is_sure:
                sure.append(found)
                found.mark()
            else:
                doubtful.append(found)
    chosen = _confirmed_headings(doubtful[::-1], sure, units_among(lines), stated)
    for found in chosen:
        found.mark()
    return bool(sure or chosen)


def _among_attached_units(lines: list[Line]) -> Iterator[int]:
    section = ""
    for line in lines:
        if line.kind == "heading":
            section = line.key
        elif words.ATTACHED_UNITS.fullmatch(section):
            yield line.number


def _may_head(line: Line, members: list[Line]) -> bool:
    """An export lists a unit's models under it with their points, and a sheet has no such rows."""
    if members[0].is_exported_detail or (line.price and line.price.cells):
        return False
    return line.name not in (member.name for member in members)


def _signs(line: Line, members: list[Line], below: Line, described: set[int]) -> Iterator[str]:
    """What sets a line apart from the units that it adds up."""
    price = line.price
    assert price
    if words.GROUP.match(line.name):
        yield "worded"
    if price.name.isupper() and not any(member.text.split()[0].isupper() for member in members):
        yield "capitals"
    if line.underlined and not members[0].underlined:
        yield "ruled"
    if below is not members[0] or below.bullet:
        return
    if price.rest == ":" and not any(m.price and m.price.rest == ":" for m in members):
        yield "colon"
    if all(member.depth > line.depth for member in members):
        yield "indented"
    if not members[0].apart and not price.rest and all(m.number in described for m in members):
        yield "bare"


def _confirmed_headings(
    doubtful: list[_Sum], sure: list[_Sum], units: list[Line], stated: set[int]
) -> list[_Sum]:
    """The doubtful sums that the rest of the list shows to be headings."""
    habits = {sign for found in sure for sign in found.signs} - {"bare"}
    alike = [found for found in doubtful if found.signs & habits]
    every = _without_overlaps(doubtful)
    several = _without_overlaps([f for f in doubtful if len(f.members) > 1 or f.signs & habits])
    for sums in (alike, several, every):
        left = points_of(units) - sum(found.line.points for found in sums)
        if left in stated and any(f.signs - {"bare"} or len(f.members) > 1 for f in sums):
            return sums
    return every if _cover_every_unit(every, units) else alike


def _cover_every_unit(sums: list[_Sum], units: list[Line]) -> bool:
    """Whether every unit is under one of several sums, which chance would hardly arrange."""
    covered = sum(1 + len(found.members) for found in sums)
    return len(sums) > 1 and covered == len(units) and any(f.signs or f.is_varied for f in sums)


def _without_overlaps(sums: list[_Sum]) -> list[_Sum]:
    kept: list[_Sum] = []
    for found in sums:
        if not kept or found.line.number > kept[-1].members[-1].number:
            kept.append(found)
    return kept
