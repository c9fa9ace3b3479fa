"""The real `warclerk` command, on loopback. SLOW_COMMIT adds that many seconds to each commit."""

import os
import sys
import time

import aiosqlite

import tests.support.loopback  # noqa: F401
from bot.cli import main

if delay := float(os.environ.get("SLOW_COMMIT", 0)):
    _commit = aiosqlite.Connection.commit

    async def _slowly(connection):
        await connection._execute(time.sleep, delay)
        await _commit(connection)

    aiosqlite.Connection.commit = _slowly

sys.exit(main())
