"""Each document that a journal entry wrote, as it was before, and the keys of those it read."""

import json
import zlib
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from storage.database import Sql, for_each
from storage.journal import STANDS
from storage.texts import pack

Body = tuple[int, str]
"""A document's format and JSON."""


class CopyRow(NamedTuple):
    entry: int
    key: str
    format: int | None
    text: str | None
    packed: bytes | None
    stands: bool = True

    @property
    def body(self) -> Body | None:
        """The document as it was before, or None if the entry created it."""
        text = zlib.decompress(self.packed).decode() if self.packed else self.text
        return None if self.format is None or text is None else (self.format, text)


async def keep(sql: Sql, campaign: int, before: Mapping[int, Mapping[str, Body | None]]) -> None:
    """Store each document as it was before each entry."""
    rows = [
        (campaign, entry, key, body and body[0], body and pack(body[1]))
        for entry, documents in before.items()
        for key, body in documents.items()
    ]
    table = "journal_documents (campaign, entry, key, format, packed)"
    await for_each(sql, f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?, ?, ?)", rows)


async def drop(sql: Sql, campaign: int, copies: Iterable[tuple[int, str]]) -> None:
    query = "DELETE FROM journal_documents WHERE campaign = ? AND entry = ? AND key = ?"
    await for_each(sql, query, [(campaign, *copy) for copy in copies])


async def keep_reads(sql: Sql, campaign: int, read: Mapping[int, Collection[str]]) -> None:
    rows = [(campaign, key, entry) for entry, keys in read.items() for key in keys]
    await for_each(sql, "INSERT OR IGNORE INTO journal_reads VALUES (?, ?, ?)", rows)


async def _copies(
    sql: Sql, campaign: int, where: str, *values: object, index: str = ""
) -> list[CopyRow]:
    rows = await sql.execute_fetchall(
        f"SELECT d.entry, d.key, d.format, d.body, d.packed, {STANDS} FROM journal_documents d"
        f" {index} CROSS JOIN journal j ON j.campaign = d.campaign AND j.number = d.entry"
        f" WHERE d.campaign = ?1 AND {where} ORDER BY +d.entry",
        (campaign, *values),
    )
    return [CopyRow(*row) for row in rows]


async def of_entry(sql: Sql, campaign: int, entry: int) -> list[CopyRow]:
    return await _copies(sql, campaign, "d.entry = ?2", entry)


async def of_keys(sql: Sql, campaign: int, keys: Collection[str], since: int) -> list[CopyRow]:
    """Fetch the copies of these documents from entry `since` onwards, oldest first."""
    where = "d.key IN (SELECT value FROM json_each(?2)) AND d.entry >= ?3"
    by_key = "INDEXED BY journal_documents_by_key"
    return await _copies(sql, campaign, where, json.dumps([*keys]), since, index=by_key)


async def touched(sql: Sql, campaign: int, entries: Collection[int]) -> list[tuple[int, str, bool]]:
    """List what these entries touched, as (entry, key, whether it wrote that document)."""
    theirs = "WHERE campaign = ?1 AND entry IN (SELECT value FROM json_each(?2))"
    rows = await sql.execute_fetchall(
        f"SELECT entry, key, 1 FROM journal_documents {theirs} UNION ALL"
        f" SELECT entry, key, 0 FROM journal_reads INDEXED BY journal_reads_by_entry {theirs}",
        (campaign, json.dumps([*entries])),
    )
    return [(row[0], row[1], bool(row[2])) for row in rows]
