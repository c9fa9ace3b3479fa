"""`warclerk forget` and `forget-user`: erasing servers or a person, with the bot stopped."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from bot.services.core.request import bots_own_request
from bot.services.erasure import erasing
from rules.engine.text import count
from storage import erasure, files, servers
from storage.database import Database
from storage.schema import StorageError, failure

T = TypeVar("T")


def _confirm(what: str, answer: int) -> None:
    if input(f"Type {what} to go on: ").strip() != str(answer):
        raise StorageError("That is not the same number, so nothing was erased.")


@contextmanager
def _scrubbed_afterwards(database: Path) -> Iterator[None]:
    """Scrub even with nothing to erase, so that the same command ends one that was cut short."""
    files.require_file(database)
    with files.locked(database):
        yield
        try:
            files.scrub(database)
        except KeyboardInterrupt:
            raise StorageError(f"Stopped. Traces stay in {database} until you try again.") from None


def _say_erased(database: Path) -> None:
    print("Erased. Backups made before now still hold it.")
    for copy in files.kept_copies(database):
        print(f"So may {copy}, until you delete it.")


def _records(database: Path, server: int) -> str:
    return ", ".join([*servers.campaigns_of(database, server), "its dice"])


def forget_server(database: Path, server: int) -> None:
    with _scrubbed_afterwards(database):
        if is_stored := server in servers.stored_in(database):
            print(f"This erases server {server} for good: {_records(database, server)}.")
            _confirm("the server's id again", server)
            servers.forget(database, [server])
            _say_erased(database)
    if not is_stored:
        raise StorageError(f"Nothing is stored about server {server}.")


def forget_gone(database: Path, days: int, now: datetime) -> None:
    with _scrubbed_afterwards(database):
        if gone := {s: at for s, at in servers.gone(database).items() if (now - at).days >= days}:
            print(f"This erases {count(len(gone), 'server')} for good:")
            for server, at in gone.items():
                print(f"  {server}, gone since {at:%Y-%m-%d}: {_records(database, server)}")
            _confirm("how many servers that is", len(gone))
            servers.forget(database, gone)
            _say_erased(database)
    if not gone:
        print(f"No server has been gone for {count(days, 'day')}.")


def _with_open(database: Path, work: Callable[[Database], Awaitable[T]]) -> T:
    async def run() -> T:
        db = await Database.open(database)
        try:
            return await work(db)
        finally:
            await db.close()

    return asyncio.run(run())


def _servers_of(database: Path, user: int) -> list[int]:
    """Opening a database upgrades it, which has to wait until the host has confirmed."""
    is_older = files.is_of_an_older_format(database)
    with files.converted_copy(database) if is_older else nullcontext(database) as path:
        return _with_open(path, lambda db: erasure.servers_of(db.reader, user))


def _erase_user(database: Path, user: int, known_on: list[int]) -> None:
    async def erase_everywhere(db: Database) -> None:
        for server in known_on:
            await erasing.erase(bots_own_request(db, server, 0, datetime.now(UTC)), user)

    try:  # An erasure is many transactions.
        _with_open(database, erase_everywhere)
    except sqlite3.DatabaseError as error:
        print("The erasure stopped part-way. The same command finishes it.")
        raise failure(database, "changed", error) from error
    except KeyboardInterrupt:
        raise StorageError("Stopped part-way, so run the same command to finish.") from None


def forget_user(database: Path, user: int) -> None:
    with _scrubbed_afterwards(database):
        if known_on := _servers_of(database, user):
            print(
                f"This erases user {user}'s name, id, stories and photos from "
                f"{count(len(known_on), 'server')} for good, and retires their rosters."
            )
            _confirm("the user's id again", user)
            _erase_user(database, user, known_on)
            _say_erased(database)
    if not known_on:
        raise StorageError(f"Nothing is stored about user {user}.")
