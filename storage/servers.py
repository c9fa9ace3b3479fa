"""Whole servers in a database file: listing them, erasing some, and copying only some."""

import json
import sqlite3
from collections.abc import Callable, Collection
from datetime import UTC, datetime
from pathlib import Path

from storage import files, meta


def _tables(sql: sqlite3.Connection) -> list[str]:
    """The tables that name a server, in this file's format. The rest go with their campaign."""
    rows = sql.execute(
        "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c"
        " WHERE m.type = 'table' AND c.name = 'server'"
    )
    return [table for (table,) in rows]


def _stored(sql: sqlite3.Connection) -> set[int]:
    queries = (f"SELECT DISTINCT server FROM {table}" for table in _tables(sql))
    return {server for query in queries for (server,) in sql.execute(query)}


def _delete(sql: sqlite3.Connection, servers: Collection[int]) -> None:
    listed = json.dumps([*servers])
    sql.execute("PRAGMA foreign_keys = ON")
    sql.execute("BEGIN IMMEDIATE")
    for table in _tables(sql):
        among = "server IN (SELECT value FROM json_each(?))"
        sql.execute(f"DELETE FROM {table} WHERE {among}", (listed,))
    stand_ins = [(f"{meta.STAND_IN}/{server}/*",) for server in servers]
    sql.executemany("DELETE FROM meta WHERE key GLOB ?", stand_ins)
    sql.execute("COMMIT")


def stored_in(database: Path) -> set[int]:
    with files.opened(database, or_empty=True) as sql:
        return _stored(sql)


def campaigns_of(database: Path, server: int) -> list[str]:
    with files.opened(database) as sql:
        return [n for (n,) in sql.execute("SELECT name FROM campaigns WHERE server = ?", (server,))]


def gone(database: Path) -> dict[int, datetime]:
    """The servers that have removed the bot, and when, with the longest gone first."""
    with files.opened(database) as sql:
        if "departures" not in _tables(sql):  # An earlier format did not note them.
            return {}
        rows = sql.execute("SELECT server, at FROM departures ORDER BY at, server")
        return {server: datetime.fromtimestamp(at, UTC) for server, at in rows}


def forget(database: Path, servers: Collection[int]) -> None:
    """Erase all of these or none. Traces stay in the file until `files.scrub`."""
    with files.opened(database, "changed") as sql:
        _delete(sql, servers)


def back_up(database: Path, target: Path, wanted: Callable[[int], bool]) -> None:
    """Copy some servers to a new file, which has no trace of the others."""

    def cut(copy: sqlite3.Connection) -> None:
        _delete(copy, [server for server in _stored(copy) if not wanted(server)])
        copy.execute("DELETE FROM interactions")  # These are not kept by server.
        # Whoever is handed the file could foretell the dice of the bot that it came from.
        copy.execute("DELETE FROM seeds")
        copy.execute("VACUUM")

    files.back_up(database, target, cut)
