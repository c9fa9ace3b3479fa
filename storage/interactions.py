"""The interactions already applied, in case Discord delivers one again."""

from storage.database import Sql


async def first_delivery(sql: Sql, interaction: int) -> bool:
    return bool(
        await sql.execute_fetchall(
            "INSERT OR IGNORE INTO interactions VALUES (?) RETURNING id", (interaction,)
        )
    )


async def forget_before(sql: Sql, interaction: int) -> None:
    await sql.execute("DELETE FROM interactions WHERE id < ?", (interaction,))
