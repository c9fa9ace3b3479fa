"""A season played at random through the bot, and the same one played once on paper."""

import json
import sqlite3
import zlib
from contextlib import closing
from datetime import UTC, datetime
from importlib import import_module

from bot.services.corrections.inputs import Inputs
from rules.battle.model import Ending
from rules.campaign import kinds
from rules.campaign.copies import LoadedDocuments, Stored, WorkingCopies
from rules.campaign.game import Game, Person
from rules.campaign.run import run_again
from rules.campaign.system import Scope
from rules.engine.ask import Ask, Secret
from rules.engine.dice import Throw
from rules.engine.log import Log
from rules.engine.sheets import do
from rules.games.registry import SYSTEMS
from rules.season import action_named
from rules.season.battles.results import give_result
from rules.season.battles.seating import open_battle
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


def on_paper(club, system, start, since):
    """Every entry after `since` that stands, run once and in order on the documents of `start`."""
    loaded = LoadedDocuments(dict(start))
    final = documents(club)
    for entry in rows(club, "SELECT * FROM journal WHERE number > ? ORDER BY number", since):
        if entry["undone_by"] or entry["undoes"] or entry["action"] in ("void", "amend"):
            continue
        if not rows(club, "SELECT 1 FROM journal_documents WHERE entry = ?", entry["number"]):
            continue  # Such as a choice that was put off again.
        now = datetime.fromtimestamp(entry["at"], UTC)
        game = Game(system, WorkingCopies(loaded), now, Person(entry["user"], entry["byline"]))
        if entry["action"] == "battle":
            game = _open(game, kinds.BATTLE.model(system).load(*final[f"battle/{entry['battle']}"]))
        else:
            game = _run(club, game, entry)
        loaded.stored |= game.copies.changes() | _as_played(club, entry)
    return loaded.stored


def _as_played(club, entry):
    """A game keeps the figures that it was played with, so a battle opens with those."""
    if entry["action"] != "battle":
        return {}
    copies = (
        "SELECT * FROM journal_documents WHERE key LIKE ? AND packed IS NOT NULL ORDER BY -entry"
    )
    sides = rows(club, copies, f"side/{entry['battle']}/%")
    return {
        row["key"]: Stored(row["format"], zlib.decompress(row["packed"]).decode()) for row in sides
    }


def _open(game, battle):
    game.roster_id = battle.seats[0].roster
    open_battle(game, [game.roster, game.roster_of(battle.seats[1].roster)])
    give_result(game, Ending(battle.ending.leaders), Log())
    game.battle.status = battle.status
    return game


def _run(club, game, entry):
    inputs = Inputs.model_validate_json(entry["inputs"])
    game = game.about(inputs.roster, inputs.battle)
    game.subject, game.payload = inputs.subject, inputs.payload
    slots = (
        f"{entry['slot']}/{entry['occurrence']}",
        f"{inputs.battle}/r{inputs.roster}",
        f"r{inputs.roster}",
    )
    faces = rows(club, "SELECT key, throw FROM faces WHERE slot IN (?, ?, ?)", *slots)
    thrown = {
        row["key"]: Throw.model_validate_json(row["throw"])
        for row in faces
        if row["key"] in inputs.faces
    }
    held = rows(
        club, "SELECT * FROM secrets WHERE battle = ? AND roster = ?", inputs.battle, inputs.roster
    )
    secrets = {row["name"]: Secret(row["name"], row["label"], row["value"]) for row in held}
    ask = Ask(json.loads(entry["answers"]), thrown, secrets, take_defaults=True)
    result = run_again(action_named(game.system, entry["action"]), game, ask, inputs.ids)
    assert result.stop is None, f"entry {entry['number']} ({entry['title']}): {result.stop!r:.300}"
    return result.game


def rosters_in(stored):
    """Without the count of ids, since a void report's stay taken."""
    found = {
        key: json.loads(body) for key, (_, body) in stored.items() if key.startswith("roster/")
    }
    return {key: roster | {"ids_made": 0} for key, roster in found.items()}
