"""Where each place goes on the map, in points, on a board as wide as a phone shows a picture.

It depends on the pack alone, so a place stays where it is all season.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from rules.season.packs.models import Place

WIDTH = 330
_TALLEST = 560
_WIDEST_HEX = 96
_GAP = 12
_SPARE_CELLS = 1.3
_MOST_TO_UNTANGLE = 30
"""Counting crossings for every swap is too slow for more links or sites than this."""

Cell = tuple[int, int]
Link = tuple[str, str]


class Spot(NamedTuple):
    shape: Literal["hex", "box"]
    x: float
    y: float
    """Its centre."""
    width: float
    height: float


def links(places: Sequence[Place]) -> list[Link]:
    return sorted({(min(p.name, n), max(p.name, n)) for p in places for n in p.next_to})


def _closed_up(numbers: Iterable[int]) -> dict[int, int]:
    """From 0, with wide gaps narrowed so that a far island does not shrink the rest to dots."""
    closed: dict[int, int] = {}
    last = None
    for number in sorted({*numbers}):
        gap = 0 if last is None else number - last
        closed[number] = 0 if last is None else closed[last] + min(gap, 4 + gap % 2)
        last = number
    return closed


def _hexes(places: Sequence[Place]) -> dict[str, Spot]:
    # Rows are counted in halves, since each column is set half a hex lower than the last.
    cells = {p.name: (p.hex[0], 2 * p.hex[1] + p.hex[0]) for p in places if p.hex}
    if not cells:
        return {}
    column, half = (_closed_up(axis) for axis in zip(*cells.values(), strict=True))
    across, down = 0.75 * max(column.values()) + 1, max(half.values()) / 2 + 1
    flatness = math.sqrt(3) / 2
    width = min(WIDTH / across, _TALLEST / down / flatness, _WIDEST_HEX)
    height, left = width * flatness, (WIDTH - width * across) / 2
    return {
        name: Spot(
            "hex",
            left + width * (0.75 * column[q] + 0.5),
            height * (half[r] + 1) / 2,
            width,
            height,
        )
        for name, (q, r) in cells.items()
    }


def _turn(a: Cell, b: Cell, c: Cell) -> int:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _tangle(cells: dict[str, Cell], joined: Sequence[Link]) -> float:
    """How hard the links are to follow: long ones, those that cross, and those under a site."""
    lines = [(cells[a], cells[b]) for a, b in joined]
    crossings = sum(
        _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0
        for (a, b), (c, d) in combinations(lines, 2)
    )
    lengths = [math.dist(a, b) for a, b in lines]
    return 4 * crossings + sum(length**2 + 3 * (length >= 2) for length in lengths)


def _untangle(cells: dict[str, Cell], grid: Sequence[Cell], joined: Sequence[Link]) -> None:
    """Swap what is in two cells for as long as some swap helps."""
    least, helped = _tangle(cells, joined), True
    while helped:
        helped = False
        for one, other in combinations(grid, 2):
            swap = {one: other, other: one}
            tried = {name: swap.get(cell, cell) for name, cell in cells.items()}
            if (tangle := _tangle(tried, joined)) < least:
                cells.update(tried)
                least, helped = tangle, True


def _linked_cells(names: Sequence[str], joined: Sequence[Link]) -> dict[str, Cell]:
    """A spring layout, snapped to a grid so that no two sites overlap."""
    import rustworkx  # Slow to load, and most maps have no links.

    graph: rustworkx.PyGraph[str, None] = rustworkx.PyGraph()
    node = dict(zip(names, graph.add_nodes_from(names), strict=True))
    graph.add_edges_from_no_data([(node[a], node[b]) for a, b in joined])
    sprung = rustworkx.spring_layout(graph, seed=1, num_iter=300)
    size = math.ceil(math.sqrt(len(names) * _SPARE_CELLS))
    xs, ys = zip(*(sprung[node[name]] for name in names), strict=True)

    def stretched(value: float, axis: Sequence[float]) -> float:
        return (size - 1) * (value - min(axis)) / (max(axis) - min(axis) or 1)

    wanted = {
        n: (stretched(x, xs), stretched(y, ys)) for n, x, y in zip(names, xs, ys, strict=True)
    }
    grid = [(column, row) for row in range(size) for column in range(size)]
    free, cells = [*grid], {}
    for name in sorted(names, key=lambda name: math.dist(wanted[name], (size / 2, size / 2))):
        cells[name] = min(free, key=lambda cell: math.dist(cell, wanted[name]))
        free.remove(cells[name])
    if max(len(names), len(joined) / 2) <= _MOST_TO_UNTANGLE:
        _untangle(cells, grid, joined)
    return cells


def _listed_cells(names: Sequence[str]) -> dict[str, Cell]:
    columns = max(3, math.ceil(math.sqrt(len(names) * 0.7)))
    return {name: (at % columns, at // columns) for at, name in enumerate(names)}


def _boxes(cells: dict[str, Cell], top: float, *, filling: float) -> dict[str, Spot]:
    """`filling` is the share of its cell that a box takes. Links show in the rest."""
    column, row = (
        {n: at for at, n in enumerate(sorted({*axis}))}
        for axis in zip(*cells.values(), strict=True)
    )
    across = WIDTH / max(3, len(column))
    down, left = min(across * 0.9, 62 / filling), (WIDTH - across * len(column)) / 2
    return {
        name: Spot(
            "box",
            left + across * (column[c] + 0.5),
            top + down * (row[r] + 0.5),
            across * filling,
            down * filling,
        )
        for name, (c, r) in cells.items()
    }


def bottom(spots: dict[str, Spot]) -> float:
    return max((spot.y + spot.height / 2 for spot in spots.values()), default=0)


def spots(places: Sequence[Place]) -> dict[str, Spot]:
    """Hexes first, then sites that have links, and then places that have neither."""
    placed, joined = _hexes(places), links(places)
    ends = {name for link in joined for name in link}

    def below() -> float:
        return bottom(placed) + _GAP if placed else 0

    if linked := [p.name for p in places if p.name in ends and p.name not in placed]:
        among = [(a, b) for a, b in joined if a not in placed and b not in placed]
        placed |= _boxes(_linked_cells(linked, among), below(), filling=0.78)
    if loose := [p.name for p in places if p.name not in placed]:
        placed |= _boxes(_listed_cells(loose), below(), filling=0.93)
    return placed
