"""What the bot remembers about itself, such as the commands that it last synced."""

from storage.database import Sql

PRIVACY_POLICY = "privacy-policy"
"""The link to the host's, or nothing."""


async def recall(sql: Sql, key: str) -> str | None:
    rows = await sql.execute_fetchall("SELECT value FROM meta WHERE key = ?", (key,))
    return next((row[0] for row in rows), None)


async def remember(sql: Sql, key: str, value: str) -> None:
    await sql.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))
