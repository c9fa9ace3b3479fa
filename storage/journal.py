"""The append-only record of every change. An undo is one more entry, naming the one it undoes."""

from collections.abc import Iterable
from typing import NamedTuple

from storage.campaigns import DocumentRow
from storage.database import Sql


class Entry(NamedTuple):
    at: float
    user: int
    byline: str
    action: str
    title: str
    notes: str
    roster: int = 0
    battle: int = 0
    slot: str = ""
    occurrence: int = 0
    answers: str = "{}"
    undoable: bool = False
    minor: bool = False
    """A tally or a mark in mid-game, which the campaign's chronicle leaves out."""
    undoes: int | None = None
    awards: str = "[]"
    number: int = 0
    undone: bool = False


_WRITTEN = Entry._fields[:-2]
_UNDONE = "EXISTS (SELECT 1 FROM journal u WHERE u.campaign = j.campaign AND u.undoes = j.number)"


async def append(
    sql: Sql, campaign: int, entry: Entry, before: Iterable[tuple[str, int | None, str | None]]
) -> int:
    rows = await sql.execute_fetchall(
        f"INSERT INTO journal (campaign, number, {', '.join(_WRITTEN)})"
        " VALUES (?1, (SELECT coalesce(max(number), 0) + 1 FROM journal WHERE campaign = ?1),"
        f" {', '.join('?' for _ in _WRITTEN)}) RETURNING number",
        (campaign, *entry[: len(_WRITTEN)]),
    )
    number = int(next(iter(rows))[0])
    await sql.executemany(
        "INSERT INTO journal_documents VALUES (?, ?, ?, ?, ?)",
        [(campaign, number, *document) for document in before],
    )
    return number


async def _entries(sql: Sql, campaign: int, where: str, *values: object, limit: int) -> list[Entry]:
    rows = await sql.execute_fetchall(
        f"SELECT {', '.join(_WRITTEN)}, number, {_UNDONE} FROM journal j"
        f" WHERE campaign = ?1 AND {where} ORDER BY number DESC LIMIT {limit:d}",
        (campaign, *values),
    )
    return [Entry(*row) for row in rows]


async def _latest(sql: Sql, campaign: int, where: str, *values: object) -> Entry | None:
    return next(iter(await _entries(sql, campaign, where, *values, limit=1)), None)


async def numbered(sql: Sql, campaign: int, number: int) -> Entry | None:
    return await _latest(sql, campaign, "number = ?2", number)


async def latest_undoable(sql: Sql, campaign: int, user: int) -> Entry | None:
    return await _latest(sql, campaign, f"user = ?2 AND undoable AND NOT {_UNDONE}", user)


async def latest_in_slot(sql: Sql, campaign: int, slot: str, *, undone: bool) -> Entry | None:
    return await _latest(sql, campaign, f"slot = ?2 AND {_UNDONE} = ?3", slot, undone)


async def resting_on(sql: Sql, campaign: int, number: int) -> Entry | None:
    """The newest later change that still stands and wrote a document that this entry wrote."""
    later = (
        "SELECT b.entry FROM journal_documents a JOIN journal_documents b USING (campaign, key)"
        " WHERE campaign = ?1 AND a.entry = ?2 AND b.entry > ?2"
    )
    where = f"number IN ({later}) AND undoes IS NULL AND NOT {_UNDONE}"
    return await _latest(sql, campaign, where, number)


async def documents_before(sql: Sql, campaign: int, number: int) -> list[DocumentRow]:
    rows = await sql.execute_fetchall(
        "SELECT key, format, body FROM journal_documents WHERE campaign = ? AND entry = ?",
        (campaign, number),
    )
    return [DocumentRow(*row) for row in rows]


async def chronicle(sql: Sql, campaign: int, before: int, limit: int) -> list[Entry]:
    """Of the entries about a battle, only the first."""
    earlier = (
        "SELECT 1 FROM journal e WHERE campaign = ?1 AND battle = j.battle AND number < j.number"
    )
    where = f"number < ?2 AND NOT minor AND (battle = 0 OR NOT EXISTS ({earlier}))"
    return await _entries(sql, campaign, where, before, limit=limit)


async def of_battle(sql: Sql, campaign: int, battle: int, last: int = 0) -> list[Entry]:
    """Oldest first, without tallies and marks. With `last`, those of every battle up to it."""
    where = "battle BETWEEN ?2 AND ?3 AND NOT minor"
    return (await _entries(sql, campaign, where, battle, last or battle, limit=-1))[::-1]


async def of_roster(
    sql: Sql, campaign: int, roster: int, key: str, before: int, limit: int, *, unit: str = ""
) -> list[Entry]:
    """Entries that a roster made or that wrote it. With `unit`, those with a line on that unit."""
    wrote = "SELECT entry FROM journal_documents WHERE campaign = ?1 AND key = ?5"
    about = (
        "SELECT 1 FROM json_each(j.notes) WHERE json_extract(value, '$.unit') = ?4"
        " AND coalesce(nullif(json_extract(value, '$.roster'), 0), j.roster) = ?2"
    )
    where = (
        f"number < ?3 AND (roster = ?2 OR number IN ({wrote})) AND (?4 = '' OR EXISTS ({about}))"
    )
    return await _entries(sql, campaign, where, roster, before, unit, key, limit=limit)


async def awards(sql: Sql, campaign: int, roster: int, key: str) -> str:
    """A JSON array of the awards to a roster's units, from the entries that still stand."""
    rows = await sql.execute_fetchall(
        "SELECT award.value FROM journal_documents d"
        " JOIN journal j ON j.campaign = d.campaign AND j.number = d.entry,"
        " json_each(j.awards) award"
        f" WHERE d.campaign = ?1 AND d.key = ?3 AND NOT {_UNDONE}"
        " AND coalesce(nullif(json_extract(award.value, '$.roster'), 0), j.roster) = ?2"
        " ORDER BY d.entry, award.key",
        (campaign, roster, key),
    )
    return f"[{','.join(row[0] for row in rows)}]"


async def everything(sql: Sql, campaign: int) -> list[Entry]:
    return (await _entries(sql, campaign, "1", limit=-1))[::-1]
