"""A season played at random through the bot."""

import json
import sqlite3
from contextlib import closing
from importlib import import_module

from rules.campaign.copies import Stored
from rules.games.registry import SYSTEMS
from tests.support import monkey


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
        club.seed_dice(rng)

    async def play(self, player):
        await monkey.play(player, self.rng, self.sample.TYPED, give_up=True)
        return "✓" in player.text


def rosters_in(stored):
    """Without the count of ids, since a void report's stay taken."""
    found = {
        key: json.loads(body) for key, (_, body) in stored.items() if key.startswith("roster/")
    }
    return {key: roster | {"ids_made": 0} for key, roster in found.items()}
