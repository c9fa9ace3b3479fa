"""What each dice message in a channel says, so that later rolls can join it."""

from typing import NamedTuple

from storage.database import Sql, fetch_number, fetch_one

_SELECT = "SELECT id, body FROM dice_messages WHERE campaign = ?"


class DiceMessageRow(NamedTuple):
    id: int
    body: str


async def newest(sql: Sql, campaign: int, thread: str) -> DiceMessageRow | None:
    query = f"{_SELECT} AND thread = ? ORDER BY id DESC LIMIT 1"
    return await fetch_one(sql, DiceMessageRow, query, campaign, thread)


async def close(sql: Sql, campaign: int) -> None:
    """Note that something comes under a campaign's last dice message. No earlier one is open."""
    await sql.execute(
        "UPDATE dice_messages SET body = json_set(body, '$.at_foot', json('false'))"
        " WHERE id = (SELECT max(id) FROM dice_messages WHERE campaign = ?)"
        " AND json_extract(body, '$.at_foot')",
        (campaign,),
    )


async def numbered(sql: Sql, campaign: int, number: int) -> DiceMessageRow | None:
    return await fetch_one(sql, DiceMessageRow, f"{_SELECT} AND id = ?", campaign, number)


async def save(sql: Sql, campaign: int, thread: str, row: DiceMessageRow) -> int:
    """Store a message. One with id 0 gets a new id."""
    query = "INSERT OR REPLACE INTO dice_messages VALUES (nullif(?, 0), ?, ?, ?) RETURNING id"
    return await fetch_number(sql, query, row.id, campaign, thread, row.body)
