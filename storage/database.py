"""The two connections, and the transaction that every change goes through."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite

from storage.schema import DURABLE, is_disk_trouble, lenient_text, migrate

log = logging.getLogger(__name__)

Sql = aiosqlite.Connection
T = TypeVar("T")

_WRITER = f"{DURABLE} PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
_READER = "PRAGMA query_only = ON"
_LARGEST_REBUILT = 64 * 2**20
_BUSY_MS = 5_000
"""How long a statement waits for another process, which is sqlite3's default."""
_CHECKPOINT_TRIES, _CHECKPOINT_PAUSE = 300, 0.1


class Clash(Exception):
    """A write would give a channel two active campaigns."""


async def _connect(path: Path, settings: str) -> Sql:
    sql = await aiosqlite.connect(path, isolation_level=None)
    sql.text_factory = lenient_text
    await sql.executescript(settings)
    return sql


async def fetch_rows(sql: Sql, query: str, *values: object) -> list[Any]:
    """Run a query, and give each row as a plain tuple."""
    return list(await sql.execute_fetchall(query, values))


async def fetch_all(sql: Sql, make: Callable[..., T], query: str, *values: object) -> list[T]:
    """Run a query, and call `make` with the columns of each row."""
    return [make(*row) for row in await sql.execute_fetchall(query, values)]


async def fetch_one(sql: Sql, make: Callable[..., T], query: str, *values: object) -> T | None:
    return next(iter(await fetch_all(sql, make, query, *values)), None)


async def fetch_number(sql: Sql, query: str, *values: object) -> int:
    (number,) = await fetch_all(sql, int, query, *values)
    return number


async def for_each(sql: Sql, statement: str, rows: Sequence[Sequence[object]]) -> None:
    """Run `executemany` and close its cursor, which breaks the next run if freed during it."""
    if rows:
        cursor = await sql.executemany(statement, rows)
        await cursor.close()


@asynccontextmanager
async def savepoint(sql: Sql) -> AsyncIterator[None]:
    """If the block raises, its writes are dropped and the rest of the transaction stands."""
    await sql.execute("SAVEPOINT part")
    try:
        yield
    except Exception:
        if sql.in_transaction:
            await sql.execute("ROLLBACK TO part")
        raise
    finally:
        if sql.in_transaction:  # Or a savepoint around this one would roll back only to here.
            await sql.execute("RELEASE part")


@contextmanager
def _if_there_is_room() -> Iterator[None]:
    """An erasure has been saved by the time that its traces are cleared, so it has not failed."""
    try:
        yield
    except sqlite3.OperationalError as error:
        if not is_disk_trouble(error):
            raise
        log.warning("The traces of an erasure stay in the database's files for now: %s", error)


class Database:
    """One writer behind a lock, since tasks that share a connection share its transaction.

    Reads have a connection of their own, and so never wait for a commit.
    """

    def __init__(self, writer: Sql, reader: Sql) -> None:
        self.reader = reader
        self._writer = writer
        self._lock = asyncio.Lock()
        self._once_committed: list[Callable[[], object]] = []
        self.names: dict[int, dict[int, str]] = {}
        """The table `people` by server, as far as `people.names` has read it."""

    @classmethod
    async def open(cls, path: Path) -> Self:
        migrate(path)
        return cls(await _connect(path, _WRITER), await _connect(path, _READER))

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Sql]:
        """One transaction: all or nothing, and on disk by the time the block is left."""
        async with self._lock:
            try:
                # A statement still runs when its task is cancelled, so BEGIN is inside the `try`.
                await self._writer.execute("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.commit()
                for follow_up in self._once_committed:
                    follow_up()
            except BaseException:
                # This does nothing if SQLite has already rolled back, as it may on a full disk.
                await self._writer.rollback()
                raise
            finally:
                self._once_committed.clear()

    def once_committed(self, follow_up: Callable[[], object]) -> None:
        """Change something in memory if, and as soon as, the transaction in hand commits."""
        self._once_committed.append(follow_up)

    async def rebuild_if_small(self) -> None:
        """SQLite can leave an old copy of a row in the gap of a page that it has rearranged.

        Only a rebuild clears those. It holds the write lock, so a large file is left as it is.
        """
        async with self._lock:
            ((size,),) = await self._writer.execute_fetchall(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            )
            if size <= _LARGEST_REBUILT:
                with _if_there_is_room():
                    await self._writer.execute_fetchall("VACUUM")

    async def empty_the_log(self) -> None:
        """Checkpoint, since the file and its write-ahead log keep a row's old text until then.

        A long read, such as a backup's, is waited for with the write lock free.
        """
        with _if_there_is_room():
            for _ in range(_CHECKPOINT_TRIES):
                if await self._checkpoint():
                    return
                await asyncio.sleep(_CHECKPOINT_PAUSE)

    async def _checkpoint(self) -> bool:
        async with self._lock:
            await self._writer.execute_fetchall("PRAGMA busy_timeout = 0")
            try:
                result = await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {_BUSY_MS}")
        return not any(is_busy for is_busy, _, _ in result)

    async def close(self) -> None:
        """Wait for the writes in hand, then close."""
        async with self._lock:
            await self.reader.close()
            await self._writer.close()
