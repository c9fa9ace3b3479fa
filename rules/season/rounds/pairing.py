"""Who plays whom, as a maximum-weight matching."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple


class Entrant(NamedTuple):
    id: int
    allegiance: str = ""
    byes: int = 0
    """The rounds sat out, with those missed by joining late."""
    met: tuple[int, ...] = ()
    """Earlier opponents, once for each meeting."""


# The organiser's draft pairs again on every click, and holds the write lock while it does.
@lru_cache(maxsize=4)
def pair(ranked: tuple[Entrant, ...], *, teams: bool = False) -> tuple[int, ...]:
    """Give the rosters' ids two by two, with the bye last.

    The bye goes to one of those who have had the fewest. After that it matters most to avoid
    rematches, then to oppose unlike sides, and last to pair neighbours in the standings.
    Where the sides are `teams`, a rematch is better than a game between team-mates.
    """
    import rustworkx  # It loads NumPy, which an idle bot should not carry.

    size = len(ranked)
    most_met = max((len(entrant.met) for entrant in ranked), default=0)
    rematch, same_side = (size**2, size**3 * (1 + most_met)) if teams else (size**3, size**2)
    ceiling = rematch * (1 + most_met) + same_side

    def weight(a: int, b: int) -> int:
        one, other = ranked[a], ranked[b]
        allied = bool(one.allegiance) and one.allegiance == other.allegiance
        return ceiling - rematch * one.met.count(other.id) - same_side * allied - (b - a)

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size + size % 2))
    graph.add_edges_from([(a, b, weight(a, b)) for a, b in combinations(range(size), 2)])
    if size % 2:
        fewest = min(entrant.byes for entrant in ranked)
        graph.add_edges_from([(a, size, 1 + a) for a in range(size) if ranked[a].byes == fewest])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    pairs = sorted(map(sorted, matching), key=lambda two: (two[1] == size, two))
    return tuple(ranked[at].id for two in pairs for at in two if at < size)
