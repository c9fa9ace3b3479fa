"""What a text list says of itself: its name, faction and total."""

import re
from dataclasses import dataclass

from rules.engine.text import fold
from rules.lists import games, names
from rules.lists.text import roles, words
from rules.lists.text.lines import Line

_BETWEEN = re.compile(r" [-–—|·] ")


@dataclass(frozen=True)
class ListFacts:
    lines: list[Line]
    title: Line | None
    """The title, if it has points."""
    preamble: list[Line]
    """The other text above the first unit."""
    points: int
    """What the units add up to."""
    fills_a_paste: bool

    def total(self) -> int | None:
        totals = [line.points for line in self.lines if line.kind == "total" and line.price]
        if totals:
            # Typed lists total each section too, with or without a grand total.
            return self.points if sum(totals) == self.points else max(totals)
        if self.title and (price := self.title.price):
            # A bare number in a title may be a year or a regiment's.
            stated = price.style in ("bracket", "word") and not self._is_game_size(price.points)
            return price.points if stated or price.points == self.points else None
        return self._total_of_forces()

    def _is_game_size(self, figure: int) -> bool:
        """A builder that puts the Force Disposition in its title gives the limit there too."""
        if figure % words.GAME_SIZE_STEP or (self.fills_a_paste and figure > self.points):
            return False
        parts = [fold(part) for part in _BETWEEN.split(self._written_title())]
        return any(map(words.DISPOSITION.fullmatch, parts[2:])) or (
            len(parts) > 2 and any(line.kind == "attached" for line in self.lines)
        )

    def _total_of_forces(self) -> int | None:
        points = [line.points for line in self.lines if line.kind == "force" and line.price]
        # BattleScribe may frame the whole roster as it does each force.
        if len(points) > 1 and points[0] == sum(points[1:]) != self.points - points[0]:
            return points[0]
        return sum(points) or None

    def figure(self, *keys: str) -> int | None:
        facts = (line for line in self.lines if line.kind == "fact" and line.key in keys)
        return next((line.points for line in facts if line.price), None)

    def warlord(self) -> str:
        said = (line for line in self.lines if line.bullet in ("", "+") and line.value)
        return next((line.value for line in said if roles.is_warlord(line.key)), "")

    def name(self) -> str:
        return names.short(self._name_and_faction()[0])

    def faction(self) -> str:
        for line in self.lines:
            if line.kind == "fact" and line.key == "faction":
                return names.faction(line.value)
            named = line.kind == "force" and re.search(r"\(([^()]* - [^()]*)\)", line.text[:300])
            if named:
                return names.faction(named[1])
        if faction := self._name_and_faction()[1]:
            return names.short(faction)
        for line in self.preamble:
            if games.is_faction(line.text) or (self.title and line.number > self.title.number):
                return names.short(line.text)
        return ""

    def _written_title(self) -> str:
        """The title without its points."""
        if self.title and (price := self.title.price):
            number_is_part_of_it = price.style == "bare" and price.points != self.points
            whole = number_is_part_of_it or not self.title.text.startswith(price.name)
            return self.title.text if whole else price.name
        first = self.lines[0]
        if first.kind == "total" and first.price:
            return "" if words.TOTAL.fullmatch(fold(first.price.name)) else first.price.name
        return first.text.rstrip(":") if _is_a_plain_title(first) else ""

    def _name_and_faction(self) -> tuple[str, str]:
        title = names.head(self._written_title())
        parts = _BETWEEN.split(title)
        if self.title and " - [" in self.title.text and len(parts) > 1:
            return parts[-1], parts[-2]  # New Recruit: shelf, faction, name.
        parts[2:] = [part for part in parts[2:] if not words.DISPOSITION.fullmatch(fold(part))]
        if found := _around_a_known_faction(parts):
            return found
        if self.title and len(parts) > 2:
            return " - ".join(parts[:-2]), parts[-2]  # ListForge: name, faction, detachment.
        if len(parts) == 2 and " - " not in title and self.total() is not None:
            return parts[0], parts[1]
        return title, ""


def _around_a_known_faction(parts: list[str]) -> tuple[str, str] | None:
    known = [at for at, part in enumerate(parts) if games.is_faction(part)]
    if not known or len(parts) < 2:
        return None
    # A Chapter follows "Space Marines", and a list may be named after its own faction.
    start = known[1] if known[0] == 0 and len(known) > 1 else known[0]
    return " - ".join(parts[:start]) or parts[1], parts[known[-1]]


def _is_a_plain_title(line: Line) -> bool:
    if line.kind == "heading":
        is_section = words.is_heading(line.key) or roles.of(line.key)
        return not (line.price or is_section or words.DETACHMENT.match(line.key))
    return line.kind == "text" and not roles.is_warlord(line.key)
