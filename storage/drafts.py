"""Forms that people are part-way through, one for each person and slot."""

from typing import NamedTuple

from storage.database import Sql


class DraftRow(NamedTuple):
    id: int
    body: str


async def by_id(sql: Sql, campaign: int, user: int, draft: int) -> DraftRow | None:
    rows = await sql.execute_fetchall(
        "SELECT id, body FROM drafts WHERE id = ? AND campaign = ? AND user = ?",
        (draft, campaign, user),
    )
    return next((DraftRow(*row) for row in rows), None)


async def by_slot(sql: Sql, campaign: int, user: int, slot: str) -> DraftRow | None:
    rows = await sql.execute_fetchall(
        "SELECT id, body FROM drafts WHERE campaign = ? AND user = ? AND slot = ?",
        (campaign, user, slot),
    )
    return next((DraftRow(*row) for row in rows), None)


async def in_battle(sql: Sql, campaign: int, battle: int) -> list[DraftRow]:
    """Everyone's, whose slot is of this battle."""
    rows = await sql.execute_fetchall(
        "SELECT id, body FROM drafts WHERE campaign = ? AND slot LIKE ? || '/%'", (campaign, battle)
    )
    return [DraftRow(*row) for row in rows]


async def discard_by_id(sql: Sql, draft: int) -> None:
    await sql.execute("DELETE FROM drafts WHERE id = ?", (draft,))


async def save(sql: Sql, campaign: int, user: int, slot: str, draft: DraftRow) -> int:
    """Store a draft. One with id 0 gets a new id, and replaces any other in its slot."""
    rows = await sql.execute_fetchall(
        "INSERT OR REPLACE INTO drafts VALUES (nullif(?, 0), ?, ?, ?, ?) RETURNING id",
        (draft.id, campaign, user, slot, draft.body),
    )
    return int(next(iter(rows))[0])


async def discard(sql: Sql, campaign: int, user: int, slot: str) -> None:
    await sql.execute(
        "DELETE FROM drafts WHERE campaign = ? AND user = ? AND slot = ?", (campaign, user, slot)
    )
