"""How long each next screen of a battle takes when every call to Discord takes 300 ms."""

import asyncio
import importlib
import random
import statistics
import time
from datetime import UTC, datetime, timedelta

from tests.games.titans import sample as titans
from tests.support import monkey
from tests.support.wire import until, wired_club

GAMES = ("champions", "crusade", "heresy", "knights", "titans", "other")
LATENCY, CEILING = 0.3, 2.5


class Stopwatch:
    """Times each step from Discord's push of it to the answer of the call that shows its screen."""

    def __init__(self, club):
        self.club, self.wire = club, club.wire
        self.seconds, self.buried = [], 0
        self._foot = club.messages()[-1].id
        self._acknowledged, club.answered = club.answered, self._answered

    def _is_quiet(self):
        last = self.wire.calls[-1].arrived
        answered = all(call.answered for call in self.wire.calls)
        return answered and time.perf_counter() - last > LATENCY + 0.1

    async def _answered(self, result):
        club, interaction = self.club, result._interaction
        await self._acknowledged(result)
        await club.all_posted()
        await until(self._is_quiet, every=0.01)
        own = [call for call in self.wire.calls if interaction.token in call.path]
        shown = max(call.answered for call in own if call.kind in ("screen", "defer"))
        self.seconds.append(shown - self.wire.sent[str(interaction.id)])
        screen, foot = club.stored(result), club.messages()[-1].id
        if screen and screen.is_ephemeral and foot > self._foot:
            self.buried += screen.id < foot
        self._foot = foot


async def finish(player, rng, typed):
    """Fill in forms at random, which brings casualties and dice, and otherwise go straight on."""
    while (screen := player.screen).in_flow:
        if screen.is_modal or not screen.onward or "⚠️" in screen.text:
            await monkey.step(player, rng, typed)
        else:
            await player.use(screen.onward[0])


async def battles(club, game, typed):
    """One battle that is started, played for hours and reported late, and one reported at once."""
    alice, bob, rng = club.player("alice"), club.player("bob"), random.Random(1)
    hours = 0
    club.env.backend.clock.now = lambda: datetime.now(UTC) + timedelta(hours=hours)

    await finish(await alice.slash("battle start", opponent=bob), rng, typed)
    if "Muster" in club.read(club.card(1)).labels:
        await finish(await bob.tap("Muster", club.card(1)), rng, typed)
    if game == "champions":
        await alice.slash("roll secret-mission")
    if game == "titans":
        for engine in (titans.BANELORD, titans.WARLORD):
            await titans.mark(alice, engine, "Reactor", "Superficial")
            await titans.tap(alice, engine, "🎲 Power")
    hours += 2
    await alice.slash("postbattle", opponent=bob, result="won")
    hours += 1
    await finish(alice, rng, typed)
    await finish(await bob.slash("postbattle"), rng, typed)

    hours += 7 * 24
    await finish(await bob.slash("postbattle", opponent=alice, result="won"), rng, typed)
    await finish(await alice.slash("postbattle"), rng, typed)
    assert club.query("SELECT count(*) FROM seats WHERE NOT waiting") == [4]


async def measure(folder, report):
    for game in GAMES:
        sample = importlib.import_module(f"tests.games.{game}.sample")
        async with wired_club(folder / f"{game}.db") as club:
            await club.wire.start_bot(club.database)
            await sample.founded(club)
            await club.all_posted()
            await asyncio.sleep(1)  # For the bot's first daily backup.
            club.wire.latency, watch = LATENCY, Stopwatch(club)
            for _ in range(3):
                await club.player("alice").slash("roster show")
            one_call, watch.seconds = statistics.median(watch.seconds), []
            await battles(club, game, sample.TYPED)
        name = f"{game.title()}: slowest of {len(watch.seconds)} screens"
        report.ratio(name, max(watch.seconds) * 1000, one_call * 1000, CEILING, "ms")
        report.check(
            f"{game.title()}: screens that a post hid", str(watch.buried), not watch.buried
        )
