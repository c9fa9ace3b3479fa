"""Small records that keep the bot from doing a thing twice."""

from storage.database import Sql


async def first_delivery(sql: Sql, interaction: int) -> bool:
    return bool(
        await sql.execute_fetchall(
            "INSERT OR IGNORE INTO interactions VALUES (?) RETURNING id", (interaction,)
        )
    )


async def forget_interactions(sql: Sql, before: int) -> None:
    await sql.execute("DELETE FROM interactions WHERE id < ?", (before,))


async def plan_reminder(sql: Sql, campaign: int, due: float) -> None:
    await sql.execute(
        "INSERT OR IGNORE INTO reminders (campaign, due) VALUES (?, ?)", (campaign, due)
    )


async def reminders_due(sql: Sql, now: float) -> list[tuple[int, int, float]]:
    """The server, campaign and time of each."""
    rows = await sql.execute_fetchall(
        "SELECT server, campaign, due FROM reminders JOIN campaigns ON id = campaign"
        " WHERE NOT sent AND due <= ?",
        (now,),
    )
    return [(row[0], row[1], row[2]) for row in rows]


async def reminder_sent(sql: Sql, campaign: int, due: float) -> None:
    await sql.execute(
        "UPDATE reminders SET sent = 1 WHERE campaign = ? AND due = ?", (campaign, due)
    )


async def recall(sql: Sql, key: str) -> str | None:
    rows = await sql.execute_fetchall("SELECT value FROM meta WHERE key = ?", (key,))
    return next((row[0] for row in rows), None)


async def remember(sql: Sql, key: str, value: str) -> None:
    await sql.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))
