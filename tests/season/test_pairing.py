import random
from collections import Counter

import pytest

from rules.season.rounds.pairing import Entrant, pair


def pairs_of(order):
    return {frozenset(two) for two in zip(order[::2], order[1::2], strict=False)}


def matchings(ids):
    if not ids:
        yield []
    for other in ids[1:]:
        for rest in matchings([id for id in ids[1:] if id != other]):
            yield [(ids[0], other), *rest]


def test_neighbours_in_the_standings_meet():
    assert pair(tuple(Entrant(id) for id in (7, 3, 9, 1, 5))) == (7, 3, 9, 1, 5)


def test_unlike_sides_meet_but_not_at_the_price_of_a_rematch():
    sides = {1: "Loyalist", 2: "Loyalist", 3: "Traitor", 4: "Traitor"}
    assert all(
        sides[a] != sides[b] for a, b in pairs_of(pair(tuple(Entrant(*e) for e in sides.items())))
    )
    met = {1: (3, 4), 2: (), 3: (1,), 4: (1,)}
    order = pair(tuple(Entrant(id, side, 0, met[id]) for id, side in sides.items()))
    assert pairs_of(order) == {frozenset((1, 2)), frozenset((3, 4))}


@pytest.mark.parametrize("seed", range(20))
def test_no_rematch_while_another_pairing_exists_and_byes_rotate(seed):
    rng = random.Random(seed)
    ids = list(range(1, rng.randint(3, 9)))
    sides = {id: rng.choice("AB") for id in ids}
    met, byes = {id: [] for id in ids}, Counter()
    for _ in range(10):
        rng.shuffle(ids)
        order = pair(tuple(Entrant(id, sides[id], byes[id], tuple(met[id])) for id in ids))
        assert sorted(order) == sorted(ids)
        due = (
            [id for id in ids if byes[id] == min(byes[id] for id in ids)]
            if len(ids) % 2
            else [None]
        )
        fewest = min(
            sum(met[a].count(b) for a, b in matching)
            for bye in due
            for matching in matchings([id for id in ids if id != bye])
        )
        assert sum(met[a].count(b) for a, b in pairs_of(order)) == fewest
        for a, b in pairs_of(order):
            met[a].append(b)
            met[b].append(a)
        if len(ids) % 2:
            assert order[-1] in due
            byes[order[-1]] += 1
