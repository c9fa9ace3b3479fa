"""What a restore leaves for the next start: when its backup ends, and which cards to redraw.

Moments are Discord ids, which count up with Discord's clock whatever the host's says.
"""

import json
import sqlite3
from typing import NamedTuple

from storage import meta
from storage.database import Sql, fetch_all, fetch_one, fetch_rows

_NEWEST_POST, _BACKUP_ENDS, _LOST = "newest-post", "backup-ends", "lost-periods"
_DISCORD_EPOCH = 1_420_070_400


class KnownCard(NamedTuple):
    server: int
    campaign: int
    channel: int
    battle: int
    is_open: bool
    """Its battle is being played, or waits for a report."""
    place: int
    """Its turn in its campaign, from 0: open battles first, and then the newest."""


async def note_post(sql: Sql, message: int) -> None:
    """Note how far the channels have got, so that a backup knows which messages it has seen."""
    await sql.execute(
        "INSERT INTO meta VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2"
        " WHERE CAST(value AS INTEGER) < ?2",
        (_NEWEST_POST, message),
    )


def mark(sql: sqlite3.Connection) -> None:
    """Make a backup of any format ready to be played on."""
    # These may have been spent, and so published, since the backup was made.
    sql.execute("DELETE FROM seeds")
    sql.execute(
        "INSERT OR IGNORE INTO meta SELECT ?, coalesce(max(moment), 0) FROM ("
        " SELECT CAST((max(at) - ?) * 1000 AS INTEGER) << 22 AS moment FROM journal"
        " UNION SELECT max(id) FROM interactions UNION SELECT max(message) FROM cards"
        " UNION SELECT CAST(value AS INTEGER) FROM meta WHERE key = ?)",
        (_BACKUP_ENDS, _DISCORD_EPOCH, _NEWEST_POST),
    )


async def take_mark(sql: Sql) -> int | None:
    """The last moment that a backup knows, if one has just been restored."""
    query = "DELETE FROM meta WHERE key = ? RETURNING value"
    return await fetch_one(sql, int, query, _BACKUP_ENDS)


async def lost_periods(sql: Sql) -> list[range]:
    return [range(*ends) for ends in json.loads(await meta.recall(sql, _LOST) or "[]")]


async def save_lost_periods(sql: Sql, periods: list[range]) -> None:
    await meta.remember(sql, _LOST, json.dumps([(one.start, one.stop) for one in periods]))


async def doubt_cards(sql: Sql) -> list[KnownCard]:
    """Forget what each battle's cards show, and list those of running campaigns, by `place`."""
    await sql.execute("UPDATE cards SET digest = '' WHERE battle")
    return await fetch_all(
        sql,
        KnownCard,
        "SELECT *, row_number() OVER"
        " (PARTITION BY campaign ORDER BY is_open DESC, battle DESC) - 1 AS place FROM ("
        " SELECT server, campaign, campaigns.channel, battle, max(waiting) AS is_open"
        " FROM cards JOIN seats USING (campaign, battle) JOIN campaigns ON id = campaign"
        " WHERE active GROUP BY campaign, battle) ORDER BY place",
    )


async def is_card(sql: Sql, campaign: int, message: int) -> bool:
    query = "SELECT 1 FROM cards WHERE campaign = ? AND message = ?"
    return bool(await fetch_rows(sql, query, campaign, message))
