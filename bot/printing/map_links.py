"""Sites joined by links: rustworkx's spring layout, fitted to a board with none overlapping."""

import cmath
import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise, product

import rustworkx

Links = Sequence[tuple[str, str]]
Point = tuple[float, float]

SITE_SHAPE = 0.78
"""A site's height, for a width of 1."""
_WIDEST, _NARROWEST_TO_READ = 80, 26
_SITE_AND_GAP = 1.2
_STEPS = 8
"""Sites sit on a grid with this many points from one to its closest neighbour."""


def _sprung(names: Sequence[str], joined: Links) -> dict[str, complex]:
    """Where springs pull each site."""
    graph: rustworkx.PyGraph[str, None] = rustworkx.PyGraph()
    node = dict(zip(names, graph.add_nodes_from(names), strict=True))
    graph.add_edges_from_no_data([(node[a], node[b]) for a, b in joined])
    # Islands would drift far apart, so an unseen link joins each to the next.
    islands = sorted(map(sorted, rustworkx.connected_components(graph)))
    graph.add_edges_from_no_data([(a[-1], b[0]) for a, b in pairwise(islands)])
    # One road would come out straight and cramped, so another bends it round the board.
    ends = [at for at in node.values() if graph.degree(at) == 1]
    if len(ends) == 2 and graph.num_edges() < len(names):
        graph.add_edge(ends[0], ends[1], None)
    pulled = rustworkx.spring_layout(graph, seed=1, num_iter=1_000, adaptive_cooling=False)
    return {name: complex(*pulled[node[name]]) for name in names}


def _stretched(values: Sequence[float], span: float) -> list[float]:
    """Stretch values to run from 0 to `span`. Sites in a row stay in a row."""
    low, high = min(values), max(values)
    return [span * (0.5 + (value - (low + high) / 2) / max(high - low, 0.5)) for value in values]


def _turned(points: dict[str, complex], degrees: int, size: Point) -> dict[str, Point]:
    turned = [point * cmath.rect(1, math.radians(degrees)) for point in points.values()]
    xs = _stretched([point.real for point in turned], size[0])
    ys = _stretched([point.imag for point in turned], size[1])
    return dict(zip(points, zip(xs, ys, strict=True), strict=True))


def _room(points: dict[str, Point], joined: Links) -> float:
    """How wide sites can be before two that are linked hide their link."""
    ends = ((points[a], points[b]) for a, b in joined)
    apart = (max(abs(a[0] - b[0]), abs(a[1] - b[1]) / SITE_SHAPE) for a, b in ends)
    return min(apart, default=math.inf) / _SITE_AND_GAP


def _apart(wanted: dict[str, Point], width: float, span: float) -> dict[str, Point]:
    """Move each site to the nearest free point. The board grows downwards, so there is one."""
    across, down = (side * _SITE_AND_GAP / _STEPS for side in (width, width * SITE_SHAPE))
    taken: set[tuple[int, int]] = set()
    placed = {}

    def around(x: int, y: int, reach: int) -> set[tuple[int, int]]:
        columns = range(max(0, x - reach), min(int(span / across), x + reach) + 1)
        return {*product(columns, range(max(0, y - reach), y + reach + 1))}

    for name, (left, top) in wanted.items():
        x, y, reach = round(left / across), round(top / down), 1
        while not (free := around(x, y, reach) - taken):
            reach *= 2
        x, y = min(free, key=partial(math.dist, (x, y)))
        taken |= around(x, y, _STEPS - 1)
        placed[name] = (x * across, y * down)
    return placed


def arranged(names: Sequence[str], joined: Links, board: Point) -> tuple[dict[str, Point], float]:
    """Each site's centre, and how wide they are: turned whichever way leaves them most room."""
    share = math.sqrt(board[0] * board[1] / len(names))
    widest, sprung = min(_WIDEST, 0.7 * share), _sprung(names, joined)
    size = (board[0] - widest, board[1] - widest * SITE_SHAPE)
    ways = (_turned(sprung, degrees, size) for degrees in range(0, 180, 5))
    wanted = max(ways, key=lambda points: _room(points, joined))
    width = min(widest, max(_room(wanted, joined), min(_NARROWEST_TO_READ, share / 2)))
    placed = _apart(wanted, width, size[0])
    down = width * SITE_SHAPE / 2 - min(y for _, y in placed.values())
    return {name: (x + widest / 2, y + down) for name, (x, y) in placed.items()}, width
