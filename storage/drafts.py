"""Forms that people are part-way through, one for each person and slot."""

from typing import NamedTuple

from storage.database import Sql, fetch_all, fetch_number, fetch_one


class DraftRow(NamedTuple):
    id: int
    body: str


async def by_id(sql: Sql, campaign: int, user: int, draft: int) -> DraftRow | None:
    query = "SELECT id, body FROM drafts WHERE id = ? AND campaign = ? AND user = ?"
    return await fetch_one(sql, DraftRow, query, draft, campaign, user)


async def by_slot(sql: Sql, campaign: int, user: int, slot: str) -> DraftRow | None:
    query = "SELECT id, body FROM drafts WHERE campaign = ? AND user = ? AND slot = ?"
    return await fetch_one(sql, DraftRow, query, campaign, user, slot)


async def in_battle(sql: Sql, campaign: int, battle: int) -> list[DraftRow]:
    query = "SELECT id, body FROM drafts WHERE campaign = ? AND slot LIKE ? || '/%'"
    return await fetch_all(sql, DraftRow, query, campaign, battle)


async def discard_by_id(sql: Sql, draft: int) -> None:
    await sql.execute("DELETE FROM drafts WHERE id = ?", (draft,))


async def save(sql: Sql, campaign: int, user: int, slot: str, draft: DraftRow) -> int:
    """Store a draft. One with id 0 gets a new id, and replaces any other in its slot."""
    query = "INSERT OR REPLACE INTO drafts VALUES (nullif(?, 0), ?, ?, ?, ?) RETURNING id"
    return await fetch_number(sql, query, draft.id, campaign, user, slot, draft.body)


async def discard(sql: Sql, campaign: int, user: int, slot: str) -> None:
    await sql.execute(
        "DELETE FROM drafts WHERE campaign = ? AND user = ? AND slot = ?", (campaign, user, slot)
    )
