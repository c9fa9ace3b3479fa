"""Searching a whole database."""

import sqlite3
import zlib
from contextlib import closing


def tables_with(database, *words):
    """The tables that hold any of these words in any case, deflated or not."""
    found = set()
    with closing(sqlite3.connect(database)) as sql:
        for (table,) in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            for cell in (cell for row in sql.execute(f"SELECT * FROM {table}") for cell in row):
                packed = isinstance(cell, bytes) and cell[:2] == b"x^"
                text = str(zlib.decompress(cell).decode() if packed else cell).lower()
                if any(str(word).lower() in text for word in words):
                    found.add(table)
    return found
