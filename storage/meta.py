"""What the bot remembers about itself, such as the commands that it last synced."""

from storage.database import Sql, fetch_one

PRIVACY_POLICY = "privacy-policy"
"""This key holds the link to the host's privacy policy, if there is one."""
CONTACT = "contact"
"""This key holds how to reach the host, if they have said."""
STAND_IN = "stand-in"
"""With a server and a user, this key holds the id that an unfinished erasure is giving them."""


async def recall(sql: Sql, key: str) -> str | None:
    return await fetch_one(sql, str, "SELECT value FROM meta WHERE key = ?", key)


async def remember(sql: Sql, key: str, value: str) -> None:
    await sql.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


async def forget(sql: Sql, key: str) -> None:
    await sql.execute("DELETE FROM meta WHERE key = ?", (key,))
