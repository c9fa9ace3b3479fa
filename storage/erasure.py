"""Finding one person in a server's rows, and putting a stand-in in the place of their id."""

import asyncio
import json
import re
import secrets
from collections.abc import Callable, Iterator
from functools import partial

from storage import meta, people
from storage.database import Database, Sql, for_each
from storage.texts import ON_SERVER, TEXTS, Texts, edited

_ROWS_A_TRANSACTION = 50


async def servers_of(sql: Sql, user: int) -> list[int]:
    rows = await sql.execute_fetchall(
        "SELECT server FROM people WHERE user = ?1 UNION SELECT server FROM rolls WHERE user = ?1"
        " UNION SELECT server FROM campaigns WHERE id IN ("
        " SELECT campaign FROM journal WHERE user = ?1 UNION SELECT campaign FROM drafts"
        " WHERE user = ?1 OR instr(body, ?1)"
        " UNION SELECT campaign FROM stories WHERE user = ?1"
        " UNION SELECT campaign FROM photos WHERE user = ?1"
        " UNION SELECT campaign FROM documents WHERE instr(body, ?1))",
        (user,),
    )
    return [row[0] for row in rows]


async def _rewrite_rows(
    sql: Sql, texts: Texts, rowids: list[int], edit: Callable[[str], str]
) -> int:
    """Edit some rows of one table, and say how many that changed."""
    table, columns, _ = texts
    rows = await sql.execute_fetchall(
        f"SELECT {', '.join(columns)}, rowid FROM {table}"
        " WHERE rowid IN (SELECT value FROM json_each(?))",
        (json.dumps(rowids),),
    )

    def changed() -> Iterator[tuple[object, ...]]:
        for *old, rowid in rows:
            new = [edited(value, edit) for value in old]
            if new != old:
                yield *new, rowid

    setting = ", ".join(f"{column} = ?" for column in columns)
    updates = await asyncio.to_thread(list, changed())
    await for_each(sql, f"UPDATE {table} SET {setting} WHERE rowid = ?", updates)
    return len(updates)


async def _rewrite_server(db: Database, server: int, edit: Callable[[str], str]) -> int:
    """Go a few rows at a time, so that a long campaign keeps no other waiting."""
    changed = 0
    for texts in TEXTS:
        query = f"SELECT rowid FROM {texts.table} WHERE {texts.where}"
        rowids = [row[0] for row in await db.reader.execute_fetchall(query, {"server": server})]
        for start in range(0, len(rowids), _ROWS_A_TRANSACTION):
            batch = rowids[start : start + _ROWS_A_TRANSACTION]
            async with db.write() as sql:
                changed += await _rewrite_rows(sql, texts, batch, edit)
    return changed


async def _stand_in(sql: Sql, key: str) -> int:
    """It is kept until the erasure ends, so that one which is run again makes no second person."""
    new = -1 - secrets.randbelow(10**12)  # Nobody on Discord is below zero.
    stand_in = await meta.recall(sql, key) or str(new)
    await meta.remember(sql, key, stand_in)
    return int(stand_in)


async def erase(db: Database, server: int, user: int) -> None:
    """Erase a person from a server's rows, and then from the unused parts of the files."""
    unfinished = f"{meta.STAND_IN}/{server}/{user}"
    async with db.write() as sql:
        stand_in = await _stand_in(sql, unfinished)
        ids = {"server": server, "user": user, "stand_in": stand_in}
        await sql.execute(
            f"DELETE FROM drafts WHERE {ON_SERVER} AND (user = :user OR instr(body, :user))", ids
        )
    edit = partial(re.compile(rf"(?<!\d){user}(?!\d)").sub, str(stand_in))
    # Others play on meanwhile, and what they save may copy the id to rows that have been passed.
    while await _rewrite_server(db, server, edit):
        continue
    async with db.write() as sql:
        for change in (
            # Format 1 repeated a battle's story in the journal.
            f"journal SET notes = '[]' WHERE {ON_SERVER} AND user = :user AND action = 'story'",
            f"journal SET user = :stand_in WHERE {ON_SERVER} AND user = :user",
            f"documents SET owner = :stand_in WHERE {ON_SERVER} AND owner = :user",
            "faces SET slot = replace(slot, :user, :stand_in),"
            " throw = replace(throw, :user, :stand_in)"
            f" WHERE {ON_SERVER} AND instr(slot || throw, :user)",
            "rolls SET user = :stand_in WHERE server = :server AND user = :user",
        ):
            await sql.execute(f"UPDATE {change}", ids)
        await people.forget(db, sql, server, user)
        await meta.forget(sql, unfinished)
    await db.rebuild_if_small()
    await db.empty_the_log()
