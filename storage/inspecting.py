"""Reading a campaign from a database file, outside the bot."""

import sqlite3
from typing import NamedTuple

from storage.journal import OF_A_ROSTER, Entry


class Campaign(NamedTuple):
    id: int
    server: int
    system: str
    name: str


def campaigns(sql: sqlite3.Connection) -> list[Campaign]:
    query = f"SELECT {', '.join(Campaign._fields)} FROM campaigns"
    return [Campaign(*row) for row in sql.execute(query)]


def names(sql: sqlite3.Connection, server: int) -> dict[int, str]:
    return dict(sql.execute("SELECT user, name FROM people WHERE server = ?", (server,)))


def documents(sql: sqlite3.Connection, campaign: int) -> dict[str, tuple[int, str]]:
    query = "SELECT key, format, body FROM documents WHERE campaign = ?"
    return {key: (format, body) for key, format, body in sql.execute(query, (campaign,))}


def entries_of(sql: sqlite3.Connection, campaign: int, roster: int, key: str) -> list[Entry]:
    """The standing entries that wrote a roster's document, and its reports."""
    query = (
        f"SELECT {', '.join(Entry._fields)} FROM journal j WHERE campaign = ?1 AND {OF_A_ROSTER}"
    )
    return [Entry(*row) for row in sql.execute(query, (campaign, roster, key))]
