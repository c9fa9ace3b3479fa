"""The run of units that follows a line, which that line may be a heading for."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rules.lists.text.lines import Line
from rules.lists.text.unit_lines import describes_a_unit

_MOST_MEMBERS = 50


def with_following(lines: list[Line]) -> Iterator[tuple[int, Line, list[Line]]]:
    """Each line from the last up, with the units after it that are bulleted as the first is.

    Going upwards lets a heading be marked before the heading that encloses it is added up.
    """
    later: defaultdict[tuple[str, int], list[Line]] = defaultdict(list)
    nearest: list[Line] = []
    for at, line in reversed(list(enumerate(lines))):
        yield at, line, nearest[: -_MOST_MEMBERS - 1 : -1]
        if is_unit(line):
            bullet = re.sub(r"\d+", "1", line.bullet)
            nearest = later[bullet, line.depth if bullet else 0]
            nearest.append(line)


def summing(line: Line, following: list[Line]) -> list[Line]:
    """The first few lines, if their points come to this one's."""
    left = line.points
    for count, member in enumerate(following, 1):
        left -= member.points
        if left <= 0:
            return following[:count] if left == 0 and line.points else []
    return []


def units_among(lines: list[Line]) -> list[Line]:
    return [line for line in lines if is_unit(line) and not line.is_exported_detail]


def is_unit(line: Line) -> bool:
    if line.kind != "priced" or not line.price or not line.price.name:
        return False
    return not line.price.extra and not describes_a_unit(line)


def points_of(lines: list[Line]) -> int:
    return sum(line.points for line in lines)
