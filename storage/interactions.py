"""The interactions already applied, in case Discord delivers one again."""

from storage.database import Sql


async def first_delivery(sql: Sql, interaction: int) -> bool:
    query = "INSERT OR IGNORE INTO interactions VALUES (?) RETURNING id"
    return bool(await sql.execute_fetchall(query, (interaction,)))


async def forget_before(sql: Sql, interaction: int) -> None:
    await sql.execute("DELETE FROM interactions WHERE id < ?", (interaction,))
