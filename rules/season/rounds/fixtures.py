"""All-play-all: fitting the games that are still due into as few rounds as can be.

Everyone but the bye plays in every round, so each round too many is a round of rematches. The plan
is made afresh for each round, from who has met, and so follows joiners, leavers and swaps.
"""

from collections import Counter, deque
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, combinations, product
from math import ceil
from zlib import crc32

from rules.season.rounds.pairing import Entrant, pair

Fixture = tuple[int, int]
Opponents = dict[int, int]
"""One round of a plan: the opponent of each roster that has a game in it."""

_MOST_SETBACKS = 2_000
"""Whether a plan exists is too hard to settle in general, so after these a round is added."""


@lru_cache(maxsize=4)
def all_play_all(entrants: tuple[Entrant, ...]) -> tuple[int, ...]:
    """Give the rosters' ids two by two, with the bye last. Once all have met it starts again."""
    if len(entrants) < 2:
        return pair(entrants)
    plan = _shortest_plan(entrants)

    def merit(round_: Opponents) -> tuple[int, int]:
        fewest_byes = min((one.byes for one in entrants if one.id not in round_), default=0)
        return len(round_), -fewest_byes

    *later, first = sorted(plan, key=merit)
    games = _with_games_brought_forward(first, later)
    playing = set(chain(*games))
    return (*chain(*games), *pair(tuple(one for one in entrants if one.id not in playing)))


def _games(round_: Opponents) -> list[Fixture]:
    return sorted((a, b) for a, b in round_.items() if a < b)


def _shortest_plan(entrants: Sequence[Entrant]) -> list[Opponents]:
    met = {one.id: Counter(one.met) for one in entrants}
    meetings = {(a, b): met[a][b] for a, b in combinations(sorted(met), 2)}
    fewest = min(meetings.values())
    due = [fixture for fixture, times in meetings.items() if times == fewest]
    busiest = max(Counter(id for fixture in due for id in fixture).values())
    rounds = max(busiest, ceil(len(due) / (len(entrants) // 2)))
    # Those who have left keep their seats, so that the others' rotation goes on as it was.
    rotation = _rotation(due, seats=sorted(set(met).union(*met.values())))
    while not (plan := _fitted(rotation, rounds)):
        rounds += 1
    return plan


def _rotation(due: Sequence[Fixture], seats: Sequence[int]) -> list[list[Fixture]]:
    """The games by round, fullest first, as the circle method has them.

    That is a whole plan while nobody comes or goes. With an even number the last seat stays still.
    """
    seat = {id: at for at, id in enumerate(seats)}
    turning = len(seats) if len(seats) % 2 else len(seats) - 1
    rounds: list[list[Fixture]] = [[] for _ in range(turning)]
    for a, b in due:
        across = seat[a] if seat[b] == turning else seat[b]
        rounds[(seat[a] + across) % turning].append((a, b))
    return sorted(rounds, key=len, reverse=True)


def _fitted(draft: Sequence[Sequence[Fixture]], rounds: int) -> list[Opponents] | None:
    """Keep the first rounds of a draft, and find room in them for the games of the rest."""
    plan: list[Opponents] = [{} for _ in range(rounds)]
    for round_, games in zip(plan, draft, strict=False):
        for a, b in games:
            round_[a], round_[b] = b, a
    waiting = deque(fixture for games in draft[rounds:] for fixture in games)
    setbacks = 0
    while waiting and setbacks < _MOST_SETBACKS:
        a, b = waiting.popleft()
        room = _room_for(a, b, plan)
        if room is None:
            # Push aside the games in some round. A checksum varies it, and is the same on each run.
            setbacks += 1
            room = plan[crc32(str(setbacks).encode()) % rounds]
            waiting += [(room.pop(room[id]), room.pop(id)) for id in (a, b) if id in room]
        room[a], room[b] = b, a
    return None if waiting else plan


def _room_for(a: int, b: int, plan: Sequence[Opponents]) -> Opponents | None:
    """A round in which both are free, if need be by trading games between two rounds."""
    free_for_a = [round_ for round_ in plan if a not in round_]
    for round_ in free_for_a:
        if b not in round_:
            return round_
    for round_, other in product(free_for_a, [round_ for round_ in plan if b not in round_]):
        linked = _linked(b, round_, other)
        if a not in linked:
            _trade(linked, round_, other)
            return round_
    return None


def _linked(start: int, first: Opponents, second: Opponents) -> list[int]:
    """A roster that is free in `second`, its opponent in `first`, theirs in `second`, and so on."""
    linked = [start]
    while linked[-1] in first:
        linked.append(first[linked[-1]])
        first, second = second, first
    return linked


def _trade(linked: Sequence[int], one: Opponents, other: Opponents) -> None:
    """Move each of their games to the other round, which gives nobody two games in either."""
    from_one = {id: one.pop(id) for id in linked if id in one}
    from_other = {id: other.pop(id) for id in linked if id in other}
    one.update(from_other)
    other.update(from_one)


def _with_games_brought_forward(first: Opponents, later: Sequence[Opponents]) -> list[Fixture]:
    """As many new games as one round can hold, if the rest still fit. So rematches come late."""
    import rustworkx  # It loads NumPy, which an idle bot should not carry.

    rounds = [_games(round_) for round_ in (*later, first)]
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    # Whoever had a game in the round keeps one, since they may have no round to spare.
    graph.extend_from_weighted_edge_list(
        [(a, b, 1 + (a in first) + (b in first)) for a, b in chain(*rounds)]
    )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    fullest = {(min(game), max(game)) for game in matching}
    rest = [[game for game in games if game not in fullest] for games in rounds]
    if len(fullest) > len(_games(first)) and _fitted(rest, len(later)):
        return sorted(fullest)
    return _games(first)
