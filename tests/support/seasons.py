"""A season played at random through the bot."""

import json
import sqlite3
from contextlib import closing
from importlib import import_module

from rules.campaign.copies import Stored
from rules.campaign.system import Scope
from rules.engine.sheets import do
from rules.games.registry import SYSTEMS
from tests.support import monkey

_OPEN_BATTLES = {"create", "liberate"}


def rows(club, query, *values):
    with closing(sqlite3.connect(club.database)) as sql:
        sql.row_factory = sqlite3.Row
        return sql.execute(query, values).fetchall()


def documents(club):
    stored = rows(club, "SELECT key, format, body FROM documents")
    return {row["key"]: Stored(row["format"], row["body"]) for row in stored}


class RandomSeason:
    def __init__(self, club, key, rng):
        self.club, self.system, self.rng = club, SYSTEMS[key], rng
        self.sample = import_module(f"tests.games.{key}.sample")
        self.players = [club.player("alice"), club.player("bob")]
        self.never = ()
        """Labels that nobody picks."""
        club.seed_dice(rng)

    async def play(self, player):
        await monkey.play(player, self.rng, self.sample.TYPED, give_up=True, never=self.never)
        return "✓" in player.text

    async def battle(self):
        first, second = self.rng.sample(self.players, 2)
        await first.slash(
            "postbattle", opponent=second, result=self.rng.choice(["won", "lost", "draw"])
        )
        if "Another game" in first.screen.labels:
            await first.tap("Another game")
        for player in (first, second):
            for _ in range(5):
                if await self.play(
                    player if player.screen.in_flow else await player.slash("postbattle")
                ):
                    break
            assert "✓" in player.text, str(player.screen)

    async def between_battles(self, actions):
        """Purchases, imports, gifts and the like, and some grants and changed settings."""
        own = [
            action.name
            for action in self.system.actions
            if action.scope in (Scope.ROSTER, Scope.PLAYER)
            and not action.organiser
            and action.name not in (*_OPEN_BATTLES, "remove")
        ]
        for _ in range(actions):
            if self.rng.random() < 0.25:
                command = self.rng.choice(["grant", "grant", "settings"])
                player = await self.club.organiser.slash(f"organiser {command}")
            else:
                player, name = self.rng.choice(self.players), self.rng.choice([*own, "rename"])
                await player.forge(do(name))
            await self.play(player)


def rosters_in(stored):
    """Without the count of ids, since a void report's stay taken."""
    found = {
        key: json.loads(body) for key, (_, body) in stored.items() if key.startswith("roster/")
    }
    return {key: roster | {"ids_made": 0} for key, roster in found.items()}
