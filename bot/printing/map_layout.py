"""Where each place goes on the map, in points, on a board as wide as a phone shows a picture.

It depends on the pack alone, so a place stays where it is all season.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from rules.season.packs.models import Place

WIDTH = 330
_TALLEST = 560
_WIDEST_HEX = 116
_GAP = 12
_TALLEST_LINKED = 480

Link = tuple[str, str]


class Spot(NamedTuple):
    shape: Literal["hex", "box"]
    x: float
    y: float
    """`x` and `y` are the spot's centre."""
    width: float
    height: float


def links(places: Sequence[Place]) -> list[Link]:
    return sorted({(min(p.id, n), max(p.id, n)) for p in places for n in p.next_to})


def _closed_up(numbers: Iterable[int]) -> dict[int, int]:
    """Renumber from 0, narrowing wide gaps so that a far island does not shrink the rest."""
    closed: dict[int, int] = {}
    last = None
    for number in sorted({*numbers}):
        gap = 0 if last is None else number - last
        closed[number] = 0 if last is None else closed[last] + min(gap, 4 + gap % 2)
        last = number
    return closed


def _hexes(places: Sequence[Place]) -> dict[str, Spot]:
    # Rows are counted in halves, since each column is set half a hex lower than the last.
    cells = {p.id: (p.hex[0], 2 * p.hex[1] + p.hex[0]) for p in places if p.hex}
    if not cells:
        return {}
    column, half = (_closed_up(axis) for axis in zip(*cells.values(), strict=True))
    across, down = 0.75 * max(column.values()) + 1, max(half.values()) / 2 + 1
    flatness = math.sqrt(3) / 2
    width = min(WIDTH / across, _TALLEST / down / flatness, _WIDEST_HEX)
    height, left = width * flatness, (WIDTH - width * across) / 2
    placed = {}
    for name, (q, r) in cells.items():
        x, y = left + width * (0.75 * column[q] + 0.5), height * (half[r] + 1) / 2
        placed[name] = Spot("hex", x, y, width, height)
    return placed


def _linked(names: Sequence[str], joined: Sequence[Link], top: float) -> dict[str, Spot]:
    from bot.printing.map_links import SITE_SHAPE, arranged  # Slow to load, and seldom needed.

    centres, width = arranged(names, joined, (WIDTH, min(_TALLEST_LINKED, 55 * len(names))))
    return {
        name: Spot("box", x, top + y, width, width * SITE_SHAPE) for name, (x, y) in centres.items()
    }


def _listed(names: Sequence[str], top: float) -> dict[str, Spot]:
    columns = max(3, math.ceil(math.sqrt(len(names) * 0.7)))
    across = WIDTH / columns
    down, left = min(across * 0.9, 66), (WIDTH - across * min(columns, len(names))) / 2
    placed = {}
    for at, name in enumerate(names):
        x, y = left + across * (at % columns + 0.5), top + down * (at // columns + 0.5)
        placed[name] = Spot("box", x, y, across * 0.93, down * 0.93)
    return placed


def bottom(spots: dict[str, Spot]) -> float:
    return max((spot.y + spot.height / 2 for spot in spots.values()), default=0)


def spots(places: Sequence[Place]) -> dict[str, Spot]:
    """Hexes first, then sites that have links, and then places that have neither."""
    placed, joined = _hexes(places), links(places)
    ends = {name for link in joined for name in link}

    def below() -> float:
        return bottom(placed) + _GAP if placed else 0

    if linked := [p.id for p in places if p.id in ends and p.id not in placed]:
        among = [(a, b) for a, b in joined if a not in placed and b not in placed]
        placed |= _linked(linked, among, below())
    if loose := [p.id for p in places if p.id not in placed]:
        placed |= _listed(loose, below())
    return placed
