"""Finding one person in a server's rows, and rewriting every text that may hold them."""

import asyncio
import json
import zlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

from storage.database import Database, Sql, for_each
from storage.journal_copies import pack

Edit = Callable[[str, str], str]
"""An edit takes a column's name and its text, and returns the text to keep."""

NOBODY = "A former player"
_ROWS_A_TRANSACTION = 50
_ENTRY_COLUMNS = ("title", "notes", "awards", "answers", "inputs")
_ON_SERVER = "campaign IN (SELECT id FROM campaigns WHERE server = :server)"


class _Texts(NamedTuple):
    table: str
    columns: tuple[str, ...]
    where: str = _ON_SERVER


_TEXTS = (
    _Texts("journal_documents", ("body", "packed")),
    _Texts("spares", ("body",)),
    _Texts("journal_versions", _ENTRY_COLUMNS),
    _Texts("dice_messages", ("thread", "body")),
    _Texts("posts", ("body",), "server = :server"),
    _Texts("rolls", ("slot", "throws", "answers"), "server = :server"),
    _Texts("journal", (*_ENTRY_COLUMNS, "slot")),
    # Someone else of the same name keeps what they signed.
    _Texts("journal", ("byline",), f"{_ON_SERVER} AND (user = :user OR instr(byline, ' for '))"),
    # Last, so that an erasure that is cut short still finds the person's names next time.
    _Texts("documents", ("body",)),
)


async def servers_of(sql: Sql, user: int) -> list[int]:
    rows = await sql.execute_fetchall(
        "SELECT server FROM rolls WHERE user = ?1 UNION SELECT server FROM campaigns WHERE id IN ("
        " SELECT campaign FROM journal WHERE user = ?1 UNION SELECT campaign FROM drafts"
        " WHERE user = ?1 OR instr(body, ?1)"
        " UNION SELECT campaign FROM stories WHERE user = ?1"
        " UNION SELECT campaign FROM photos WHERE user = ?1"
        " UNION SELECT campaign FROM documents WHERE instr(body, ?1))",
        (user,),
    )
    return [row[0] for row in rows]


async def signatures(sql: Sql, server: int, user: int) -> list[str]:
    """The bylines of a person's entries, and the names on their rolls."""
    rows = await sql.execute_fetchall(
        f"SELECT byline FROM journal WHERE {_ON_SERVER} AND user = :user"
        " UNION SELECT name FROM rolls WHERE server = :server AND user = :user",
        {"server": server, "user": user},
    )
    return [row[0] for row in rows]


async def guests(sql: Sql, server: int) -> list[str]:
    """The names of those who have fought with no roster, and so with no id."""
    rows = await sql.execute_fetchall(
        "SELECT DISTINCT json_extract(value, '$.name')"
        " FROM documents d, json_each(iif(json_valid(body), body, '{}'), '$.seats')"
        f" WHERE {_ON_SERVER} AND d.key LIKE 'battle/%'"
        " AND json_extract(value, '$.roster') IS NULL",
        {"server": server},
    )
    return [row[0] for row in rows]


def _edited(edit: Edit, column: str, value: str | bytes | None) -> str | bytes | None:
    if not isinstance(value, bytes):
        return value and edit(column, value)
    text = zlib.decompress(value).decode()
    return value if (new := edit(column, text)) == text else pack(new)


async def _rewrite_rows(sql: Sql, texts: _Texts, rowids: list[int], edit: Edit) -> None:
    table, columns, _ = texts
    rows = await sql.execute_fetchall(
        f"SELECT {', '.join(columns)}, rowid FROM {table}"
        " WHERE rowid IN (SELECT value FROM json_each(?))",
        (json.dumps(rowids),),
    )

    def changed() -> Iterator[tuple[object, ...]]:
        for *old, rowid in rows:
            new = [_edited(edit, column, value) for column, value in zip(columns, old, strict=True)]
            if new != old:
                yield *new, rowid

    setting = ", ".join(f"{column} = ?" for column in columns)
    updates = await asyncio.to_thread(list, changed())
    await for_each(sql, f"UPDATE {table} SET {setting} WHERE rowid = ?", updates)


async def rewrite(db: Database, server: int, user: int, stand_in: int, edit: Edit) -> None:
    """Erase a person a few rows at a time, so that a long campaign keeps no other waiting."""
    ids = {"server": server, "user": user, "stand_in": stand_in}
    async with db.write() as sql:
        await sql.execute(
            f"DELETE FROM drafts WHERE {_ON_SERVER} AND (user = :user OR instr(body, :user))", ids
        )
    for texts in _TEXTS:
        query = f"SELECT rowid FROM {texts.table} WHERE {texts.where}"
        rowids = [row[0] for row in await db.reader.execute_fetchall(query, ids)]
        for start in range(0, len(rowids), _ROWS_A_TRANSACTION):
            async with db.write() as sql:
                await _rewrite_rows(sql, texts, rowids[start : start + _ROWS_A_TRANSACTION], edit)
    async with db.write() as sql:
        for change in (
            # Format 1 repeated a battle's story in the journal.
            f"journal SET notes = '[]' WHERE {_ON_SERVER} AND user = :user AND action = 'story'",
            f"journal SET user = :stand_in WHERE {_ON_SERVER} AND user = :user",
            f"documents SET owner = :stand_in WHERE {_ON_SERVER} AND owner = :user",
            "faces SET slot = replace(slot, :user, :stand_in)"
            f" WHERE {_ON_SERVER} AND instr(slot, :user)",
            "rolls SET user = :stand_in, name = :name WHERE server = :server AND user = :user",
        ):
            await sql.execute(f"UPDATE {change}", ids | {"name": NOBODY})
    await db.rebuild_if_small()
    await db.empty_the_log()
