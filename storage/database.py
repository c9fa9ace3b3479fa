"""The two connections, and the transaction that every change goes through."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Self

import aiosqlite

from storage.schema import migrate

Sql = aiosqlite.Connection

_LARGEST_BATCH = 32
_BUSY_MS = 5_000
"""How long a statement waits for another process, which is sqlite3's default."""
_CHECKPOINT_TRIES, _CHECKPOINT_PAUSE = 300, 0.1


class Clash(Exception):
    """A write would give a channel two active campaigns, or a player two active rosters."""


def is_disk_trouble(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)


async def for_each(sql: Sql, statement: str, rows: Iterable[Sequence[object]]) -> None:
    """`executemany`, whose cursor would break the statement's next run if it were freed in it."""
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


class Database:
    """One writer behind a lock, since tasks that share a connection share its transaction.

    Reads have a connection of their own, and so never wait for a commit.
    """

    def __init__(self, writer: Sql, reader: Sql) -> None:
        self.reader = reader
        self._writer = writer
        self._lock = asyncio.Lock()
        self._queued = 0
        self._batch: list[asyncio.Future[None]] = []

    @classmethod
    async def open(cls, path: Path) -> Self:
        migrate(path)
        writer = await aiosqlite.connect(path, isolation_level=None)
        await writer.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        )
        reader = await aiosqlite.connect(path, isolation_level=None)
        await reader.executescript("PRAGMA query_only = ON;")
        return cls(writer, reader)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Sql]:
        """All or nothing, and on disk by the time the block is left.

        Writers that are queued together share one commit, each inside a savepoint of its own, so
        a slow disk costs a crowd one wait and not one each.
        """
        committed = asyncio.get_running_loop().create_future()
        self._queued += 1
        try:
            await self._lock.acquire()
        except asyncio.CancelledError:
            self._queued -= 1
            if self._batch and not self._queued:
                async with self._lock:
                    await self._commit()
            raise
        self._queued -= 1
        try:
            if not self._writer.in_transaction:
                await self._writer.execute("BEGIN IMMEDIATE")
            await self._writer.execute("SAVEPOINT work")
            try:
                yield self._writer
            except BaseException as error:
                if self._writer.in_transaction:
                    await self._writer.execute("ROLLBACK TO work")
                else:  # SQLite gave up the whole transaction, as it does on a full disk.
                    self._settle(error)
                raise
            self._batch.append(committed)
        finally:
            try:
                if not self._queued or len(self._batch) >= _LARGEST_BATCH:
                    await self._commit()
            finally:
                self._lock.release()
        await committed

    async def _commit(self) -> None:
        try:
            await asyncio.shield(self._writer.commit())
        except sqlite3.Error as error:
            self._settle(error)
            await self._writer.rollback()
        finally:
            self._settle(None)

    def _settle(self, error: BaseException | None) -> None:
        batch, self._batch = self._batch, []
        for committed in batch:
            if committed.cancelled():
                continue
            if error is None:
                committed.set_result(None)
            else:
                committed.set_exception(error)

    async def empty_the_log(self) -> None:
        """The file and its write-ahead log keep a row's old text until this happens.

        A long read, such as a backup's, is waited for with the write lock free.
        """
        for _ in range(_CHECKPOINT_TRIES):
            async with self._lock:
                await self._commit()
                await self._writer.execute_fetchall("PRAGMA busy_timeout = 0")
                try:
                    result = await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {_BUSY_MS}")
            if not any(is_busy for is_busy, _, _ in result):
                return
            await asyncio.sleep(_CHECKPOINT_PAUSE)

    async def close(self) -> None:
        """Wait for the writes in hand, then close."""
        async with self._lock:
            await self._commit()
            await self.reader.close()
            await self._writer.close()
