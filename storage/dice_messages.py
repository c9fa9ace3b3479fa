"""What each dice message in a channel says, so that later rolls can join it."""

from typing import NamedTuple

from storage.database import Sql


class DiceMessageRow(NamedTuple):
    id: int
    body: str


async def newest(sql: Sql, campaign: int, thread: str) -> DiceMessageRow | None:
    rows = await sql.execute_fetchall(
        "SELECT id, body FROM dice_messages WHERE campaign = ? AND thread = ?"
        " ORDER BY id DESC LIMIT 1",
        (campaign, thread),
    )
    return next((DiceMessageRow(*row) for row in rows), None)


async def numbered(sql: Sql, campaign: int, number: int) -> DiceMessageRow | None:
    rows = await sql.execute_fetchall(
        "SELECT id, body FROM dice_messages WHERE campaign = ? AND id = ?", (campaign, number)
    )
    return next((DiceMessageRow(*row) for row in rows), None)


async def save(sql: Sql, campaign: int, thread: str, row: DiceMessageRow) -> int:
    """Store a message. One with id 0 gets a new id."""
    rows = await sql.execute_fetchall(
        "INSERT OR REPLACE INTO dice_messages VALUES (nullif(?, 0), ?, ?, ?) RETURNING id",
        (row.id, campaign, thread, row.body),
    )
    return int(next(iter(rows))[0])
