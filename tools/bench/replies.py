"""Reply times and memory, with four bots running side by side and taking turns."""

import asyncio
import json
import statistics
from collections import defaultdict

import psutil

from rules.engine.sheets import Target
from rules.games.crusade.data.tables import RANKS
from storage import files
from tests.support.seasons import rows
from tests.support.wire import Wire, wired_club
from tools.bench import worlds
from tools.bench.probing import PROBED, worst

ROUNDS, WARM_UP, INTERACTIONS = 400, 40, 20_000
CEILINGS = {"/roster show, 30 units": 4, "autocomplete": 2, "flow click": 8}
GROWN = {"servers": "10,000 servers", "battles": "1,000 battles"}


def megabytes(wire):
    return psutil.Process(wire.process.pid).memory_info().rss / 2**20


async def timed(club, action):
    """Milliseconds from Discord's push to the first response, once the bots are otherwise idle."""
    await action
    seconds = await club.wire.response_to(next(reversed(club.wire.sent)))
    await asyncio.sleep(0.002)
    return seconds * 1000


class Reporter:
    """A player who goes back and forth between two screens of a report."""

    async def start(self, player, opponent):
        # A promotion would add a screen, and the clicks would no longer be the same ones.
        units = (await player.export())["units"]
        ranks = RANKS.starts.values()
        army = [u["name"] for u in units if u["xp"] + 1 not in ranks and not u["honours_owed"]]
        await player.slash("postbattle", opponent=opponent, result="lost")
        await player.finish({"Which units fought": army}, until="Confirm")
        self.player, self.message, self.preview = player, player.message, True
        return self

    async def click(self):
        screen = self.player.club.read(self.message)
        back = next(
            button for button in screen.buttons if button["label"] == "Back" or not self.preview
        )
        await self.player.use(back if self.preview else self.onward(screen), on=self.message)
        self.preview = not self.preview

    def onward(self, screen):
        return (
            next((b for b in screen.buttons if b["label"] == "Keep these"), None)
            or screen.onward[0]
        )


async def one_of_each(club, reporter, player):
    return {
        "/roster show, 30 units": await timed(club, player.slash("roster show")),
        "autocomplete": await timed(
            club, player.member.autocomplete(club.channel, "roster show", "unit", "squad 1")
        ),
        "flow click": await timed(club, reporter.click()),
    }


async def measure(folder, report):
    async with wired_club(folder / "seed.db") as club:
        await club.wire.start_bot(club.database)
        players = await worlds.found(club)
        await club.all_posted()
        await club.wire.kill()
        paths = {name: folder / f"{name}.db" for name in ("fresh", *GROWN)}
        for path in paths.values():
            files.back_up(club.database, path)
        worlds.add_servers(paths["servers"])
        await worlds.add_battles(paths["battles"], club, players)

        wires = {name: await Wire(club.env.backend).listen() for name in (*paths, "pong")}
        wires["seed"] = club.wire
        try:
            await wires["pong"].start_bot(club.database, module="tools.bench.pong")
            reporters = {}
            for name, path in paths.items():
                club.wire = wires[name]
                await club.wire.start_bot(path)
                reporters[name] = await Reporter().start(players[0], players[1])
            await asyncio.sleep(10)  # For each bot's first daily backup.
            idle = {name: megabytes(wires[name]) for name in ("fresh", "pong")}
            pong = await reply_times(club, wires, reporters, players, report)
            report.figure("Idle memory, bare bot", f"{idle['pong']:7.2f} MB")
            report.ratio("Idle memory", idle["fresh"], idle["pong"], 2, "MB")
            club.wire = wires["fresh"]
            await memory_growth(club, reporters["fresh"], players, report)
            club.wire, club.database = wires["battles"], paths["battles"]
            await correction(club, players[0], pong, report)
        finally:
            for wire in wires.values():
                await wire.close()


async def reply_times(club, wires, reporters, players, report):
    times = defaultdict(list)
    for turn in range(WARM_UP + ROUNDS):
        player = players[turn % len(players)]
        club.wire = wires["pong"]
        times["pong", ""].append(await timed(club, club.command(player.member, "ping")))
        for name, reporter in reporters.items():
            club.wire = wires[name]
            for what, took in (await one_of_each(club, reporter, player)).items():
                times[name, what].append(took)
    median = {key: statistics.median(took[WARM_UP:]) for key, took in times.items()}
    report.figure("Median reply, bare bot's /ping", f"{median['pong', '']:7.2f} ms")
    for what, most in CEILINGS.items():
        report.ratio(what, median["fresh", what], median["pong", ""], most, "ms")
    for name, title in GROWN.items():
        for what in CEILINGS:
            report.ratio(f"{title}: {what}", median[name, what], median["fresh", what], 1.2, "ms")
    return median["pong", ""]


async def correction(club, player, pong, report):
    """An organiser amends the first of a roster's fifty battles, and answers all that follows."""
    await club.wire.kill()
    await club.wire.start_bot(club.database, module=PROBED)
    await asyncio.sleep(3)
    olive = club.organiser
    query = "SELECT answers FROM journal WHERE action = 'postbattle' AND roster = 1 AND battle = 1"
    first = json.loads(rows(club, query)[0]["answers"])["army"][0]
    marked = next(unit["name"] for unit in (await player.export())["units"] if unit["id"] == first)

    async def amend():
        await olive.forge(Target("amend", roster=1, battle=1))
        await olive.finish({"Marked": marked})
        assert "✓ Saved" in olive.text

    _, lock = await worst(club, amend())
    assert "for being Marked" in club.posts("amended")[-1]
    report.ratio("Correcting the first of 50 battles: lock", lock, pong, 300, "ms")


async def memory_growth(club, reporter, players, report):
    before, sent = megabytes(club.wire), len(club.wire.sent)
    turn = 0
    while len(club.wire.sent) - sent < INTERACTIONS:
        turn += 1
        player = players[turn // 8 % len(players)]
        await reporter.click()
        await timed(club, player.member.autocomplete(club.channel, "roster show", "unit", ""))
        # A command only now and then, to stay under each person's limit.
        await (player.slash("roster show") if turn % 8 == 0 else player.forge("1:roster:1:0:0:1::"))
        assert "Force of" in player.text
        club.forget_traffic(keep=reporter.message)
    after = megabytes(club.wire)
    report.ratio(f"Memory after {INTERACTIONS:,} more interactions", after, before, 1.05, "MB")
