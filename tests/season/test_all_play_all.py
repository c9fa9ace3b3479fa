"""All-play-all, against a search of every way to play the games that are left."""

import random
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from rules.season.rounds.fixtures import all_play_all
from rules.season.rounds.pairing import Entrant


class Season:
    def __init__(self, ids, rng):
        self.ids, self.rng, self.rounds = list(ids), rng, []

    @property
    def games(self):
        return Counter(game for round_ in self.rounds for game in round_)

    @property
    def unmet(self):
        return frozenset(map(frozenset, combinations(self.ids, 2))) - set(self.games)

    def enter(self, order):
        assert sorted(order) == sorted(self.ids)
        self.rounds.append([frozenset(two) for two in zip(order[::2], order[1::2], strict=False)])
        return order

    def play(self):
        """A round, with the standings in any order."""
        self.rng.shuffle(self.ids)
        met = {id: [] for id in self.ids}
        for a, b in self.games.elements():
            met.setdefault(a, []).append(b)
            met.setdefault(b, []).append(a)
        entrants = (Entrant(i, "", len(self.rounds) - len(met[i]), (*met[i],)) for i in self.ids)
        return self.enter(all_play_all(tuple(entrants)))

    def rounds_to_finish(self):
        before = len(self.rounds)
        while self.unmet:
            self.play()
        return len(self.rounds) - before


def full_rounds(games):
    """Every set of these games that can be played at once, with the first of them."""
    first, *others = games
    rest = [game for game in others if not game & first]
    if not rest:
        yield {first}
    for at in range(len(rest)):
        yield from ({first, *more} for more in full_rounds(rest[at:]))


@cache
def can_be_played(games, rounds):
    if not games:
        return True
    if max(Counter(id for game in games for id in game).values()) > rounds:
        return False
    options = full_rounds(sorted(games, key=sorted))
    return any(can_be_played(games - round_, rounds - 1) for round_ in options)


@pytest.mark.parametrize("players", [*range(2, 22), 40, 41])
def test_everyone_meets_once_in_the_fewest_rounds_and_then_once_more(players):
    rng = random.Random(players)
    season = Season(rng.sample(range(1, 200), players), rng)
    for lap in (1, 2):
        last = [season.play()[-1] for _ in range(players if players % 2 else players - 1)]
        assert season.games == {frozenset(two): lap for two in combinations(season.ids, 2)}
        assert players % 2 == 0 or sorted(last) == sorted(season.ids), "one bye each"


@pytest.mark.parametrize("seed", range(150))
def test_joiners_leavers_and_swaps_cost_no_more_rounds_and_so_rematches_than_they_must(seed):
    rng = random.Random(seed)
    season = Season(range(1, rng.randint(4, 7)), rng)
    for newcomer in range(10, 10 + rng.randint(1, 3)):
        for _ in range(rng.randint(1, 2)):
            season.play()
        change = rng.choice(["joins", "leaves", "swaps"])
        if change == "swaps":
            season.enter(rng.sample(season.ids, len(season.ids)))
        elif change == "leaves" and len(season.ids) > 2:
            season.ids.pop()
        elif len(season.ids) < 7:
            season.ids.append(newcomer)
    left, before = season.unmet, len(season.rounds)
    assert not left or not can_be_played(left, season.rounds_to_finish() - 1)
    for round_ in season.rounds[before:]:
        games = sorted(left, key=sorted)
        most = max(len(one) for at in range(len(games)) for one in full_rounds(games[at:]))
        assert len(left & set(round_)) == most, "no rematch while there is a new game to play"
        left -= set(round_)


@pytest.mark.parametrize("players", [8, 12, 16, 30])
def test_a_leaver_from_an_even_league_costs_no_rematch(players):
    season = Season(range(1, players + 1), random.Random(players))
    for _ in range(3):
        season.play()
    season.ids.pop()
    assert season.rounds_to_finish() <= players - 4
    assert set(season.games.values()) == {1}


@pytest.mark.parametrize("players", [9, 10, 19, 20])
def test_a_late_joiner_plays_someone_new_in_every_round_and_rematches_come_last(players):
    season = Season(range(1, players + 1), random.Random(players))
    for _ in range(3):
        season.play()
    season.ids.append(99)
    season.play()
    assert set(season.games.values()) == {1}
    assert season.rounds_to_finish() == players - 1


@pytest.mark.parametrize("seed", range(12))
def test_a_league_that_began_with_any_other_round_still_finishes_on_time(seed):
    rng = random.Random(seed)
    season = Season(range(1, 9 + 2 * seed), rng)
    season.enter(rng.sample(season.ids, len(season.ids)))
    assert season.rounds_to_finish() == len(season.ids) - 2
