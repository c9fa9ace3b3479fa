"""Ending a phase that pays income, at 200 rosters, 500 places and 1,000 battles."""

import asyncio
import statistics

from rules.season.packs import files
from rules.season.packs.maps import hex_grid
from tests.support.wire import Wire, wired_club
from tools.bench.probing import PROBED, worst
from tools.bench.replies import timed
from tools.bench.scale import LOCK, ROUNDS, STALL, WARM_UP
from tools.bench.season import store

PACK = b"""
name = "The Long War"
system = "any"
alliances = ["Red", "Blue", "Green", "Gold"]
phase = [{ name = "Spring" }, { name = "Summer" }]
counter = [{ name = "Coin", holder = "alliance" }, { name = "Glory" }, { name = "Pay", reset = true }]
ask = [{ name = "Fought at", type = "place", shared = true }, { name = "Painted", type = "tick" }]
award = [
  { take = "here", at = "Fought at", amount = { won = 1 } },
  { counter = "Glory", answers = { Painted = true } },
  { counter = "Coin", for_each = { places = "any" } },
  { counter = "Pay", for_each = { places = "any" } },
  { counter = "Pay", for_each = { counter = "Glory" } },
]
score = [{ counter = "Coin" }, { places = "any" }]
"""  # noqa: E501


async def _bare_reply(club):
    """The median of a bare bot's /ping, which the ceilings are multiples of."""
    ours, pong = club.wire, await Wire(club.env.backend).listen()
    try:
        await pong.start_bot(club.database, module="tools.bench.pong")
        await asyncio.sleep(2)
        club.wire, member = pong, club.organiser.member
        took = [await timed(club, club.command(member, "ping")) for _ in range(WARM_UP + ROUNDS)]
    finally:
        club.wire = ours
        await pong.close()
    return statistics.median(took[WARM_UP:])


async def measure(folder, report):
    async with wired_club(folder / "turn.db") as club:
        await club.wire.start_bot(club.database)
        await club.start("other")
        await club.all_posted()
        await club.wire.kill()
        pack = files.read(PACK).model_copy(update={"places": hex_grid(25, 20)})
        await asyncio.to_thread(store, club.database, {}, pack)
        bare = await _bare_reply(club)
        await club.wire.start_bot(club.database, module=PROBED)
        await asyncio.sleep(2.5)
        stall, lock = await worst(club, club.organiser.run("organiser phase"))
        assert club.posts("Spring is over")
    report.ratio("Turn: longest stall, ending a phase", stall, bare, STALL, "ms")
    report.ratio("Turn: longest lock, ending a phase", lock, bare, LOCK, "ms")
