"""`warclerk forget-user`: erasing one person from every server, with the bot stopped."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from bot.services import erasure
from bot.services.battles.cards import clerk
from storage import files
from storage.database import Database
from storage.erasure import servers_of
from storage.schema import StorageError

_SMALLEST_ID = 10**16
"""A shorter number is no Discord id, and could be any figure on a roster."""


async def _erase(database: Path, user: int, confirm: Callable[[list[int]], None]) -> None:
    db = await Database.open(database)
    try:
        confirm(servers := await servers_of(db.reader, user) if user > _SMALLEST_ID else [])
        for server in servers:
            await erasure.erase(clerk(db, server, 0, datetime.now(UTC)), user)
    finally:
        await db.close()


def forget_user(database: Path, user: int, confirm: Callable[[list[int]], None]) -> None:
    """`confirm` is given the servers that know them, and raises to stop."""
    if not database.is_file():
        raise StorageError(f"There is no file at {database}.")
    with files.held(database):
        asyncio.run(_erase(database, user, confirm))
        files.scrub(database)
