"""`warclerk forget-user`: erasing one person from every server, with the bot stopped."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from bot.services.core.request import bots_own_request
from bot.services.erasure import erasing
from storage import files
from storage.database import Database
from storage.erasure import servers_of


async def _erase(database: Path, user: int, confirm: Callable[[list[int]], None]) -> None:
    db = await Database.open(database)
    try:
        confirm(servers := await servers_of(db.reader, user))
        for server in servers:
            await erasing.erase(bots_own_request(db, server, 0, datetime.now(UTC)), user)
    finally:
        await db.close()


def forget_user(database: Path, user: int, confirm: Callable[[list[int]], None]) -> None:
    """`confirm` is given the servers that know them, and raises to stop."""
    files.require_file(database)
    with files.locked(database):
        asyncio.run(_erase(database, user, confirm))
        files.scrub(database)
