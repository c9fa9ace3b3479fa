"""Which servers have removed the bot, and since when, for `warclerk forget --gone`."""

from collections.abc import Iterable

from storage.database import Sql, for_each


async def servers(sql: Sql, only: int = 0) -> dict[int, bool]:
    """Each server that has a campaign or has rolled, and whether it is noted as gone."""
    where = f"WHERE server {'=' if only else '!='} ?1"
    rows = await sql.execute_fetchall(
        "SELECT server, server IN (SELECT server FROM departures)"
        f" FROM (SELECT server FROM campaigns {where} UNION SELECT server FROM rolls {where})",
        (only,),
    )
    return {row[0]: bool(row[1]) for row in rows}


async def note(sql: Sql, left: Iterable[int], returned: Iterable[int], now: float) -> None:
    await for_each(sql, "INSERT OR IGNORE INTO departures VALUES (?, ?)", [(s, now) for s in left])
    await for_each(sql, "DELETE FROM departures WHERE server = ?", [(s,) for s in returned])
