"""Every game at 200 rosters of 30 units and 1,000 battles, 100 of them unreported."""

import asyncio
import os
import random
import statistics
from importlib import import_module

from rules.engine.sheets import Target, do
from rules.games.registry import SYSTEMS
from tests.support import monkey
from tests.support.club import open_club
from tests.support.wire import Wire, wired_club
from tools.bench import copying
from tools.bench.probing import PROBED, worst
from tools.bench.replies import timed

ROUNDS, WARM_UP = 50, 8
CEILINGS = {"roster show": 4, "help": 6}
STALL, LOCK = 50, 300
GAMES = ("champions", "crusade", "heresy", "knights", "titans")


def _ids(club):
    people = (club.player(name).id for name in ("alice", "bob"))
    return [club.guild.id, club.channel.id, club.organiser.id, *people]


async def _world(path, key):
    async with open_club(path) as club:
        await import_module(f"tests.games.{key}.sample").under_way(club)
        ids = _ids(club)
    copying.fill_rosters(path)
    copying.multiply(path)
    copying.leave_unreported(path, 100)
    return ids


def _commands(club, key):
    """Those that read or write the most, each taken to its end."""
    alice, olive, rng = club.player("alice"), club.organiser, random.Random(1)
    typed = import_module(f"tests.games.{key}.sample").TYPED

    commendation = {"Reason": "Came"}
    if SYSTEMS[key].grants:
        commendation["Grant what"] = "A commendation"

    async def whole(player, target, answers=None):
        await (await player.forge(target)).finish(answers)

    async def report():
        await monkey.play(await alice.slash("postbattle"), rng, typed)

    return {
        "/campaign show": lambda: olive.slash("campaign show"),
        "/campaign standings": lambda: alice.slash("campaign standings"),
        "/campaign history": lambda: alice.slash("campaign history"),
        "/roster history": lambda: alice.slash("roster history"),
        "/postbattle": report,
        "/undo": lambda: alice.forge(Target("undo", "confirm")),
        "Nudge": lambda: whole(olive, do("nudge")),
        "/organiser next-round": lambda: whole(olive, do("next-round")),
        "/organiser grant": lambda: whole(olive, do("grant"), commendation),
        "/organiser void": lambda: olive.slash("organiser void"),
        **{
            f"the {view} page": lambda view=view: alice.forge(Target("view", view))
            for view in SYSTEMS[key].views
        },
        "/organiser end": lambda: whole(olive, do("end")),
    }


async def _medians(club, ours, pong):
    times = {name: [] for name in ("pong", *CEILINGS)}
    for turn in range(WARM_UP + ROUNDS):
        player = club.player(("alice", "bob")[turn % 2])
        club.wire = pong
        times["pong"].append(await timed(club, club.command(player.member, "ping")))
        club.wire = ours
        for command in CEILINGS:
            times[command].append(await timed(club, player.slash(command)))
            assert player.screen.labels, f"/{command} was refused: {player.text}"
    return {name: statistics.median(took[WARM_UP:]) for name, took in times.items()}


async def _one_game(folder, report, key):
    path = folder / f"{key}.db"
    old_ids = await _world(path, key)
    async with wired_club(path) as club:
        copying.move_to(path, old_ids, _ids(club))
        ours, pong = club.wire, await Wire(club.env.backend).listen()
        try:
            await pong.start_bot(path, module="tools.bench.pong")
            await ours.start_bot(path)
            await asyncio.sleep(2)
            median = await _medians(club, ours, pong)
        finally:
            await pong.close()
        for command, most in CEILINGS.items():
            report.ratio(f"{key}: /{command}", median[command], median["pong"], most, "ms")
        await ours.kill()
        await ours.start_bot(path, module=PROBED)
        await asyncio.sleep(2.5)
        seen = {name: await worst(club, start()) for name, start in _commands(club, key).items()}
        for at, (what, most) in enumerate({"stall": STALL, "lock": LOCK}.items()):
            name = max(seen, key=lambda name: seen[name][at])
            report.ratio(
                f"{key}: longest {what}, {name}", seen[name][at], median["pong"], most, "ms"
            )
        if os.environ.get("EVERY_COMMAND"):
            print(seen)


async def measure(folder, report):
    for key in os.environ.get("GAMES", "").split() or GAMES:
        await _one_game(folder, report, key)
