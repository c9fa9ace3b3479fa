"""The real `warclerk` command, on loopback. These variables change how it keeps time:

SLOW_COMMIT adds that many seconds to each commit. NO_LATE_DEFERRAL stops a slow answer from being
deferred, so that any deferral was meant. NO_GATEWAY_WAITS skips the waits between reconnections.
"""

import asyncio
import os
import sys
import time
from types import SimpleNamespace

import aiosqlite
import discord

import tests.support.loopback  # noqa: F401
from bot.cli import main
from bot.ui import router

if delay := float(os.environ.get("SLOW_COMMIT", 0)):
    _commit = aiosqlite.Connection.commit

    async def _slowly(connection):
        await connection._execute(time.sleep, delay)
        await _commit(connection)

    aiosqlite.Connection.commit = _slowly

if "NO_LATE_DEFERRAL" in os.environ:
    router._PATIENCE = 3600

if "NO_GATEWAY_WAITS" in os.environ:
    _hurried = SimpleNamespace(**vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(0)})
    discord.shard.asyncio = discord.client.asyncio = _hurried

sys.exit(main())
