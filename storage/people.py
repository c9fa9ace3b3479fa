"""What people are called on each server. No other table holds a person's name."""

from collections.abc import Mapping

from storage.database import Database, Sql, fetch_rows, for_each


async def names(db: Database, server: int) -> dict[int, str]:
    """A server's names by id. Every screen needs them, so they are read once and then kept."""
    if server not in db.names:
        query = "SELECT user, name FROM people WHERE server = ?"
        db.names.setdefault(server, dict(await fetch_rows(db.reader, query, server)))
    return db.names[server]


async def keep(db: Database, sql: Sql, server: int, met: Mapping[int, str]) -> None:
    """Store those of these names that are new."""
    known = await names(db, server)
    if new := {user: name for user, name in met.items() if known.get(user) != name}:
        rows = [(server, user, name) for user, name in new.items()]
        await for_each(sql, "INSERT OR REPLACE INTO people VALUES (?, ?, ?)", rows)
        db.once_committed(lambda: known.update(new))


async def forget(db: Database, sql: Sql, server: int, user: int) -> None:
    known = await names(db, server)
    await sql.execute("DELETE FROM people WHERE server = ? AND user = ?", (server, user))
    db.once_committed(lambda: known.pop(user, None))
