"""However late or muddled the reports, each game that anyone reports is exactly one battle."""

import json
import random
from dataclasses import dataclass, field
from importlib import import_module

import pytest

from rules.games.registry import SYSTEMS
from tests.support import monkey
from tests.support.seasons import documents

EVENINGS = 8
DAY = 24 * 3600


@dataclass
class Played:
    """The test's own note of a game."""

    players: tuple
    winner: object
    yet_to_tell: list = field(default_factory=list)
    battle: int = 0

    def result_for(self, player):
        return "draw" if self.winner is None else "won" if self.winner is player else "lost"


def play_a_game(rng, players):
    pair = tuple(rng.sample(players, 2))
    tellers = rng.sample(pair, rng.choice([0, 1, 1, 2, 2, 2]))
    return Played(pair, rng.choice([*pair, None]), tellers)


async def give_result(club, game, player):
    """A player who is asked which game it is answers truthfully. Nothing else is put right."""
    (opponent,) = (other for other in game.players if other is not player)
    before = set(club.cards())
    await player.slash("postbattle", opponent=opponent, result=game.result_for(player))
    if "Another game" in player.screen.labels:
        await player.tap(f"Battle {game.battle}" if game.battle else "Another game")
    new = set(club.cards()) - before
    assert len(new) == (0 if game.battle else 1), str(player.screen)
    game.battle = game.battle or new.pop()


async def catch_up(player, rng, typed):
    """Make the report in hand or, if an earlier one has to come first, that one."""
    if any(label.startswith("Report battle") for label in player.screen.labels):
        await player.tap("Report battle")
    await monkey.play(player, rng, typed, give_up=True)


def on_record(club):
    """Each battle's status, players and winner, by its number."""
    found = {}
    for key, stored in documents(club).items():
        if key.startswith("battle/"):
            battle = json.loads(stored.body)
            players = {seat["team"]: seat["player"] for seat in battle["seats"]}
            winner = players.get(battle["winner"])
            found[battle["number"]] = (battle["status"], {*players.values()}, winner)
    return found


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("key", SYSTEMS)
async def test_each_reported_game_is_one_battle_with_its_own_result(club, key, seed):
    rng, sample = random.Random(f"{key}/{seed}"), import_module(f"tests.games.{key}.sample")
    club.seed_dice(rng)
    await sample.founded(club)
    players = [club.player(name) for name in ("alice", "bob", "carol")]
    await monkey.play(await players[2].tap("Join", club.post("Tap Join")), rng, sample.TYPED)
    games = []
    for _ in range(EVENINGS):
        if rng.random() < 0.25:
            await monkey.play(await club.organiser.slash("organiser next-round"), rng, {})
        games += [play_a_game(rng, players) for _ in range(rng.randint(1, 3))]
        first_to_tell = {}
        for game in rng.sample(games * 2, 2 * len(games)):
            if not game.yet_to_tell or rng.random() < 0.6:
                continue
            player, pair = game.yet_to_tell[0], frozenset(game.players)
            # Of two games that are first told of on one night, one player gives both results.
            if not game.battle and first_to_tell.setdefault(pair, player) is not player:
                continue
            if game.battle and has_reported(club, game, player):
                game.yet_to_tell.clear()
                continue
            await give_result(club, game, game.yet_to_tell.pop(0))
            if rng.random() < 0.7:
                await catch_up(player, rng, sample.TYPED)
        await club.wait(rng.choice([1, 7]) * DAY)

    expected = {
        game.battle: ("played", {p.id for p in game.players}, game.winner and game.winner.id)
        for game in games
        if game.battle
    }
    assert len(expected) > EVENINGS // 2
    assert on_record(club) == expected


def has_reported(club, game, player):
    """They may have been sent to this game's report on the way to a later one."""
    seats = json.loads(documents(club)[f"battle/{game.battle}"].body)["seats"]
    return any(seat["player"] == player.id and seat["reported"] for seat in seats)
