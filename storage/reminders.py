"""When each campaign's reminders fall due, and which have gone out."""

from storage.database import Sql, fetch_rows


async def plan(sql: Sql, campaign: int, due: float) -> None:
    await sql.execute(
        "INSERT OR IGNORE INTO reminders (campaign, due) VALUES (?, ?)", (campaign, due)
    )


async def unsent(sql: Sql, now: float) -> list[tuple[int, int, float]]:
    """List the (server, campaign, time) of each reminder that is due."""
    query = "SELECT server, campaign, due FROM reminders JOIN campaigns ON id = campaign"
    return await fetch_rows(sql, f"{query} WHERE NOT sent AND due <= ?", now)


async def mark_sent(sql: Sql, campaign: int, due: float) -> None:
    await sql.execute(
        "UPDATE reminders SET sent = 1 WHERE campaign = ? AND due = ?", (campaign, due)
    )
