"""The record of every change. An undo or a correction is one more entry, and loses nothing."""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from storage.database import Sql, fetch_all, fetch_number, for_each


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
    inputs: str = ""
    undone_by: int | None = None
    number: int = 0

    @property
    def undone(self) -> bool:
        return self.undone_by is not None


_WRITTEN = Entry._fields[:-1]
_NEXT_NUMBER = "SELECT coalesce(max(number), 0) + 1 FROM journal WHERE campaign = ?1"
STANDS = "j.undone_by IS NULL AND j.undoes IS NULL"
"""An entry stands if it is no undo, and has not been undone."""
OF_A_ROSTER = (
    "number IN (SELECT entry FROM journal_documents WHERE campaign = ?1 AND key = ?3"
    " UNION SELECT e.number FROM seats s CROSS JOIN journal e INDEXED BY journal_by_battle"
    " ON e.campaign = s.campaign AND e.battle = s.battle AND e.roster = s.roster"
    " WHERE s.campaign = ?1 AND s.roster = ?2 AND e.action = 'postbattle')"
    f" AND {STANDS}"
)


async def append(sql: Sql, campaign: int, entry: Entry) -> int:
    marks = ", ".join("?" for _ in _WRITTEN)
    query = f"INSERT INTO journal (campaign, number, {', '.join(_WRITTEN)})"
    query += f" VALUES (?1, ({_NEXT_NUMBER}), {marks}) RETURNING number"
    return await fetch_number(sql, query, campaign, *entry[: len(_WRITTEN)])


async def next_number(sql: Sql, campaign: int) -> int:
    return await fetch_number(sql, _NEXT_NUMBER, campaign)


async def revise(sql: Sql, campaign: int, entries: Sequence[Entry], by: int) -> None:
    """Put new versions of some entries in their places, and keep the old."""
    revised = ("title", "notes", "awards", "answers", "inputs", "undone_by")
    await for_each(
        sql,
        f"INSERT INTO journal_versions SELECT campaign, number, ?, {', '.join(revised)}"
        " FROM journal WHERE campaign = ? AND number = ?",
        [(by, campaign, entry.number) for entry in entries],
    )
    await for_each(
        sql,
        f"UPDATE journal SET {', '.join(f'{name} = ?' for name in revised)}"
        " WHERE campaign = ? AND number = ?",
        [(*(getattr(e, name) for name in revised), campaign, e.number) for e in entries],
    )


async def _entries(
    sql: Sql, campaign: int, where: str, *values: object, limit: int = -1
) -> list[Entry]:
    """Fetch the entries that match, newest first."""
    query = f"SELECT {', '.join(Entry._fields)} FROM journal j WHERE campaign = ?1 AND {where}"
    newest_first = f"{query} ORDER BY number DESC LIMIT {limit:d}"
    return await fetch_all(sql, Entry, newest_first, campaign, *values)


async def _latest(sql: Sql, campaign: int, where: str, *values: object) -> Entry | None:
    return next(iter(await _entries(sql, campaign, where, *values, limit=1)), None)


async def numbered(sql: Sql, campaign: int, number: int) -> Entry | None:
    return await _latest(sql, campaign, "number = ?2", number)


async def latest_by(sql: Sql, campaign: int, user: int, *, undoable: bool) -> Entry | None:
    which = "undoable" if undoable else "NOT undoable"
    return await _latest(sql, campaign, f"user = ?2 AND {which} AND {STANDS}", user)


async def latest_to_undo(sql: Sql, campaign: int, user: int, roster: int) -> Entry | None:
    where = f"user = ?2 AND undoable AND roster = ?3 AND {STANDS}"
    return await _latest(sql, campaign, where, user, roster)


async def last_used(sql: Sql, campaign: int, rosters: Collection[int]) -> int:
    """Whichever of these rosters has the newest entry, or 0."""
    among = "roster IN (SELECT value FROM json_each(?2))"
    entry = await _latest(sql, campaign, among, json.dumps([*rosters]))
    return entry.roster if entry else 0


async def latest_in_slot(sql: Sql, campaign: int, slot: str, *, undone: bool) -> Entry | None:
    return await _latest(sql, campaign, "slot = ?2 AND (undone_by IS NOT NULL) = ?3", slot, undone)


async def latest_of_action(
    sql: Sql, campaign: int, action: str, roster: int, limit: int
) -> list[Entry]:
    """Fetch the latest standing entries of one action, by one roster or, with 0, by any."""
    where = f"action = ?2 AND ?3 IN (0, roster) AND {STANDS}"
    return await _entries(sql, campaign, where, action, roster, limit=limit)


async def numbers_in(
    sql: Sql, campaign: int, action: str, battles: Collection[int]
) -> dict[tuple[int, int], int]:
    """Find the number of one action's standing entry, for each battle and roster."""
    rows = await sql.execute_fetchall(
        "SELECT battle, roster, number FROM journal j INDEXED BY journal_by_battle"
        " WHERE campaign = ?"
        f" AND battle IN (SELECT value FROM json_each(?)) AND action = ? AND {STANDS}",
        (campaign, json.dumps([*battles]), action),
    )
    return {(row[0], row[1]): row[2] for row in rows}


async def touching(sql: Sql, campaign: int, key: str, after: int) -> list[Entry]:
    """The later entries that still stand and read or wrote a document."""
    later = "WHERE campaign = ?1 AND key = ?2 AND entry > ?3"
    numbers = (
        f"SELECT entry FROM journal_documents {later} UNION SELECT entry FROM journal_reads {later}"
    )
    return await _entries(sql, campaign, f"number IN ({numbers}) AND {STANDS}", key, after)


async def undone_by_correction(sql: Sql, campaign: int, battle: int) -> list[Entry]:
    undos = "SELECT undoes FROM journal WHERE campaign = ?1 AND battle = ?2 AND undoes IS NOT NULL"
    where = f"battle = ?2 AND undone_by IS NOT NULL AND number NOT IN ({undos})"
    return await _entries(sql, campaign, where, battle)


async def left_out_by(sql: Sql, campaign: int, corrections: Collection[int]) -> list[Entry]:
    where = "undone_by IN (SELECT value FROM json_each(?2))"
    return await _entries(sql, campaign, where, json.dumps([*corrections])) if corrections else []


async def standing_of(sql: Sql, campaign: int, roster: int, key: str) -> list[Entry]:
    """Fetch the standing entries that wrote a roster's document, and its reports."""
    return await _entries(sql, campaign, OF_A_ROSTER, roster, key)


async def chronicle(sql: Sql, campaign: int, before: int, limit: int) -> list[Entry]:
    """Fetch a campaign's history, newest first. A battle appears once, as its first entry."""
    earlier = (
        "SELECT 1 FROM journal e WHERE campaign = ?1 AND battle = j.battle AND number < j.number"
    )
    where = f"number < ?2 AND NOT minor AND (battle = 0 OR NOT EXISTS ({earlier}))"
    return await _entries(sql, campaign, where, before, limit=limit)


async def of_battle(sql: Sql, campaign: int, battle: int, last: int = 0) -> list[Entry]:
    """Fetch a battle's entries but the minor ones, oldest first. `last` ends a run of battles."""
    where = "battle BETWEEN ?2 AND ?3 AND NOT minor"
    return (await _entries(sql, campaign, where, battle, last or battle))[::-1]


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
        f" WHERE d.campaign = ?1 AND d.key = ?3 AND {STANDS}"
        " AND coalesce(nullif(json_extract(award.value, '$.roster'), 0), j.roster) = ?2"
        " ORDER BY d.entry, award.key",
        (campaign, roster, key),
    )
    return f"[{','.join(row[0] for row in rows)}]"


async def everything(sql: Sql, campaign: int) -> list[Entry]:
    return (await _entries(sql, campaign, "1"))[::-1]
