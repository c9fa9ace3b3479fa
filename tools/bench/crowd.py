"""500 players tap Confirm on their battle reports at the same moment."""

import asyncio
import copy

from storage import files
from tests.games.champions.sample import join
from tests.support.wire import wired_club

CAMPAIGNS, PLAYERS = 10, 50


async def ready_to_confirm(club):
    players = []
    for campaign in range(CAMPAIGNS):
        club.channel = club.organiser.channel = club.guild.create_text_channel(f"table-{campaign}")
        await club.start("champions")
        here = [club.player(f"player-{campaign}-{n}") for n in range(PLAYERS)]
        for player in here:
            await join(player, "Company", "Champion", ["Spears", "Bows", "Riders"])
        for at, player in enumerate(here):
            await player.slash("postbattle", opponent=here[at ^ 1], result="draw")
            await player.finish(until="Confirm")
        players += here
    await club.all_posted()
    return players


async def measure(folder, report):
    async with wired_club(folder / "crowd.db") as club:
        wire, seed = club.wire, club.database
        await wire.start_bot(seed)
        players = await ready_to_confirm(club)
        previews = [(p, p.message, copy.deepcopy(p.message.components)) for p in players]
        for delay, title in (
            (0, "500 Confirms at once"),
            (0.01, "500 Confirms at once, 10 ms a commit"),
        ):
            await wire.kill()
            club.database = folder / f"crowd-{delay}.db"
            files.back_up(seed, club.database)
            await wire.start_bot(club.database, SLOW_COMMIT=str(delay))
            await asyncio.sleep(3)
            club.patient = False
            with club.all_at_once() as interactions:
                for player, message, components in previews:
                    # The first crowd's receipts took the places of their previews.
                    club.env.backend.messages[message.channel_id][message.id] = message
                    message.components = copy.deepcopy(components)
                    await player.use(club.read(message).onward[0], on=message)
            waits = asyncio.gather(*map(wire.response_to, interactions))
            slowest = max(await asyncio.wait_for(waits, 30))
            await asyncio.sleep(1)
            await club.all_posted()
            games = club.query(
                "SELECT json_extract(body, '$.games') FROM documents WHERE owner > 0"
            )
            once = games.count(1)
            detail = f"{slowest:7.2f} s   for the slowest (at most 3), {once} applied once"
            report.check(title, detail, slowest < 3 and once == len(players))
