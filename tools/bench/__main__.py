"""Measures Warclerk beside a bare discord.py bot, and exits non-zero on a miss."""

import asyncio
import platform
import random
import sys
import tempfile
import time
from pathlib import Path

import psutil

from rules.season.rounds.pairing import Entrant, pair
from tools.bench import crowd, exports, replies, scale, season, trips, turn
from tools.bench.report import Report


async def pairing(folder, report):
    """The slowest of ten rounds, the first of which also loads the matching library."""
    rng, ids, slowest = random.Random(1), list(range(200)), 0
    met = dict.fromkeys(ids, ())
    for _ in range(10):
        rng.shuffle(ids)
        started = time.perf_counter()
        order = pair(tuple(Entrant(id, "AB"[id % 3 % 2], 0, met[id]) for id in ids))
        slowest = max(slowest, time.perf_counter() - started)
        met = {id: (*met[id], order[at ^ 1]) for at, id in enumerate(order)}
    report.check("Pairing 200 players", f"{slowest:7.2f} s   (at most 1)", slowest < 1)


PARTS = {
    "replies": replies.measure,
    "trips": trips.measure,
    "crowd": crowd.measure,
    "scale": scale.measure,
    "season": season.measure,
    "turn": turn.measure,
    "exports": exports.measure,
    "pairing": pairing,
}

report = Report()
print(f"Python {platform.python_version()}, {platform.machine()}, {psutil.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    # Beside the project, since a temporary folder may be in memory, where commits are free.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        asyncio.run(PARTS[name](Path(folder).resolve(), report))
sys.exit(bool(report.misses))
