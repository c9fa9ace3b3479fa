"""A campaign with a pack, at 200 rosters, 400 places and 1,000 battles."""

import asyncio
import random
import sqlite3
import statistics
from collections import defaultdict
from contextlib import closing

from rules.battle.model import Battle
from rules.campaign import kinds
from rules.campaign.documents import Campaign
from rules.games.other import OTHER
from rules.games.other.data.models import Army
from rules.season.ledger import current
from rules.season.packs import files
from rules.season.packs.maps import hex_grid
from rules.season.setup.loading import Offered
from tests.support.tabletop import Tabletop
from tests.support.wire import Wire, until, wired_club
from tools.bench.replies import timed

ROSTERS, BATTLES, ROUNDS, WARM_UP = 200, 1_000, 20, 3
PLACES = hex_grid(20, 20)
PACK = b"""
name = "The Long War"
system = "any"
alliances = ["Red", "Blue", "Green", "Gold"]
counter = [{ name = "Points", holder = "alliance" }, { name = "Glory" }]
ask = [{ name = "Fought at", type = "place", shared = true }, { name = "Painted", type = "tick" }]
award = [
  { counter = "Points", amount = { won = 3, draw = 1 } },
  { take = "here", at = "Fought at", amount = { won = 1 } },
  { counter = "Glory", answers = { Painted = true } },
]
score = [{ counter = "Points" }, { places = "any" }]
"""


def _played(players, pack):
    """The documents of the season, with both sides of every battle reported."""
    table, rng = Tabletop(OTHER), random.Random(1)
    table.do("pack", payload=Offered(pack=pack).model_dump_json())
    game = table.game()
    for number in range(1, ROSTERS + 1):
        game.player = game.player._replace(id=players.get(number, number))
        game.enrol(Army(name=f"Army {number}"))
        current.members(game).alliances[number] = pack.alliance_ids[number % len(pack.alliances)]
    table.keep(game)
    stored = table.loaded.stored
    for _ in range(BATTLES):
        ours, theirs = rng.sample(range(1, ROSTERS + 1), 2)
        battle = table.battle(ours, theirs, rng.choice(["won", "lost", "draw"]))
        for roster, answers in (
            (ours, {"pack/ask/Fought at": rng.choice(pack.places).name}),
            (theirs, {}),
        ):
            painted = {"pack/ask/Painted": rng.random() < 0.5}
            table.do("postbattle", roster, answers | painted, battle=battle)
        # Rules in memory look through every battle that is there, so each is put aside.
        for key in [key for key in stored if kinds.battle_in(key)]:
            yield key, stored.pop(key)
    yield from stored.items()


def store(path, players, pack):
    with closing(sqlite3.connect(path)) as sql, sql:
        for key, stored in _played(players, pack):
            kind, owner = kinds.kind_of(key), None
            if kind is kinds.ROSTER:
                owner = Army.load(*stored).player
            elif kind.loads is kinds.Loads.ALWAYS:
                owner = 0
            if kind.model(OTHER) is not Campaign:
                row = (key, owner, *stored)
                sql.execute("INSERT OR REPLACE INTO documents VALUES (1, ?, ?, ?, ?)", row)
            if kind is kinds.BATTLE:
                battle = Battle.load(*stored)
                seats = [(s.roster, battle.number, battle.result(s.team)) for s in battle.seats]
                sql.executemany("INSERT INTO seats VALUES (1, ?, ?, ?, 0)", seats)


async def _one_of_each(club, reporter, onlooker):
    """The reporter goes back from the preview as far as the map, and comes forward again."""
    took = {"standings": await timed(club, onlooker.slash("campaign standings"))}
    assert "Army" in onlooker.text
    await _chart_drawn(club, onlooker)
    took["click"] = await timed(club, reporter.tap("Back"))
    took["map"] = await timed(club, reporter.tap("Back"))
    await reporter.finish({"Fought at": "None", "Painted": "No"}, until="Confirm")
    return took


async def _chart_drawn(club, player):
    await until(lambda: club.still_there(player.message).attachments)


async def measure(folder, report):
    async with wired_club(folder / "season.db") as club:
        ours, alice, bob = club.wire, club.player("alice"), club.player("bob")
        await ours.start_bot(club.database)
        await club.start("other")
        await club.all_posted()
        await ours.kill()
        pack = files.read(PACK).model_copy(update={"places": PLACES})
        await asyncio.to_thread(store, club.database, {1: alice.id, 2: bob.id}, pack)
        await ours.start_bot(club.database)
        pong, times = await Wire(club.env.backend).listen(), defaultdict(list)
        try:
            await pong.start_bot(club.database, module="tools.bench.pong")
            await asyncio.sleep(2)
            await alice.slash("postbattle", opponent=bob, result="won")
            await alice.finish({"Fought at": "None", "Painted": "No"}, until="Confirm")
            for _ in range(WARM_UP + ROUNDS):
                club.wire = pong
                times["pong"].append(await timed(club, club.command(bob.member, "ping")))
                club.wire = ours
                for what, took in (await _one_of_each(club, alice, bob)).items():
                    times[what].append(took)
        finally:
            await pong.close()
    median = {what: statistics.median(took[WARM_UP:]) for what, took in times.items()}
    report.figure("Season: bare bot's /ping", f"{median['pong']:7.2f} ms")
    report.ratio("Season: the standings' text", median["standings"], median["pong"], 200, "ms")
    report.ratio("Season: flow click", median["click"], median["pong"], 8, "ms")
    report.figure("Season: the click that orders 400 places", f"{median['map']:7.2f} ms")
