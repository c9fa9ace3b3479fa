"""Six people export a long campaign at once, and a seventh asks for its standings."""

import asyncio
import time
from contextlib import suppress

import psutil

from tests.support.wire import until, wired_club
from tools.bench.copying import multiply
from tools.bench.replies import megabytes, timed
from tools.bench.worlds import ARMY

EXPORTS, PEAK = 6, 400


async def one_battle(club):
    """A Crusade in which two forces of thirty units have fought, with every unit fielded."""
    await club.start("crusade", answers={"Which rules": "Club rules"})
    alice, bob = club.player("alice"), club.player("bob")
    for player in (alice, bob):
        force = {"Paste": ARMY, "Order of Battle name": player.member.name, "Faction": "Guard"}
        await player.run("roster import", force)
    await alice.run("postbattle", opponent=bob, result="won")
    await bob.run("postbattle")


def _with_children(wire):
    total = megabytes(wire)
    for child in psutil.Process(wire.process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += child.memory_info().rss / 2**20
    return total


async def measure(folder, report):
    async with wired_club(folder / "exports.db") as club:
        wire = club.wire
        await wire.start_bot(club.database)
        await one_battle(club)
        await club.all_posted()
        await wire.kill()
        multiply(club.database)
        await wire.start_bot(club.database)
        await timed(club, club.player("alice").slash("roster show"))
        await asyncio.sleep(3)
        idle, sizes = megabytes(wire), []

        def delivered(suffix):
            messages = club.env.backend.messages[club.channel.id].values()
            return sum(a["filename"].endswith(suffix) for m in messages for a in m.attachments)

        async def wait_for(files, suffix):
            def arrived():
                sizes.append(_with_children(wire))
                return delivered(suffix) == files

            started = time.perf_counter()
            await until(arrived, 15 * 60, every=0.02)
            return time.perf_counter() - started

        async def ask_for_exports():
            with club.all_at_once():
                for n in range(EXPORTS):
                    await club.player(f"reader-{n}").slash("campaign export")

        club.patient = False
        await ask_for_exports()
        took = await wait_for(EXPORTS, ".pdf")
        await asyncio.sleep(3)
        report.figure("Six exports at once, the last arrives after", f"{took:7.2f} s")
        report.ratio("Memory after six exports", megabytes(wire), idle, 1.2, "MB")

        await ask_for_exports()
        await club.player("alice").slash("campaign standings")
        took = await wait_for(1, ".png")
        report.figure("Standings, asked for behind six exports", f"{took:7.2f} s")
        detail = f"{max(sizes):7.2f} MB  (at most {PEAK})"
        report.check("Peak memory, with child processes", detail, max(sizes) < PEAK)
        wire.process.terminate()
        await wire.process.wait()
