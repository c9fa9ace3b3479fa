"""The real bot on loopback, printing each stall of its loop and each hold of the write lock."""

import asyncio
import time
from contextlib import asynccontextmanager

from bot.app import Warclerk
from storage.database import Database

_TICK, _WORTH_PRINTING = 0.002, 0.004
_write, _setup = Database.write, Warclerk.setup_hook


def _note(what, seconds):
    if seconds > _WORTH_PRINTING:
        print(f"{what} {seconds * 1000:.1f}", flush=True)


@asynccontextmanager
async def _timed_write(db):
    started = None
    try:
        async with _write(db) as sql:
            started = time.perf_counter()
            yield sql
    finally:
        _note("lock", time.perf_counter() - (started or time.perf_counter()))


async def _watch():
    while True:
        started = time.perf_counter()
        await asyncio.sleep(_TICK)
        _note("stall", time.perf_counter() - started - _TICK)


async def _watched_setup(bot):
    await _setup(bot)
    bot.watcher = asyncio.create_task(_watch())


Database.write, Warclerk.setup_hook = _timed_write, _watched_setup

import tests.support.wired_bot  # noqa: E402, F401
