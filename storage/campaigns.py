"""Campaigns and their documents. Every way in names the server, so none can cross to another."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from storage.database import Clash, Sql, fetch_all, fetch_number, fetch_rows, for_each

EVERYONE = 0


class CampaignRow(NamedTuple):
    id: int
    server: int
    system: str
    channel: int
    name: str
    active: bool
    has_lore: bool = False
    """Whether it has any story or photo. A card looks for none if not."""


class DocumentRow(NamedTuple):
    key: str
    format: int
    body: str
    owner: int | None = None


class SeatRow(NamedTuple):
    roster: int
    result: str | None
    waiting: bool


_CAMPAIGN = (
    "c.id, c.server, c.system, c.channel, c.name, c.active,"
    " EXISTS (SELECT 1 FROM stories WHERE campaign = c.id)"
    " OR EXISTS (SELECT 1 FROM photos WHERE campaign = c.id)"
)
_DOCUMENT = "d.key, d.format, d.body, d.owner"


async def create(sql: Sql, server: int, channel: int, system: str, name: str) -> int:
    query = "INSERT INTO campaigns (server, channel, system, name, active) VALUES (?, ?, ?, ?, 1)"
    return await fetch_number(sql, f"{query} RETURNING id", server, channel, system, name)


async def update(sql: Sql, campaign: int, channel: int, name: str, *, active: bool) -> None:
    try:
        await sql.execute(
            "UPDATE campaigns SET channel = ?, name = ?, active = ? WHERE id = ?",
            (channel, name, active, campaign),
        )
    except sqlite3.IntegrityError as error:
        raise Clash from error


async def on_server(sql: Sql, server: int) -> list[CampaignRow]:
    query = f"SELECT {_CAMPAIGN} FROM campaigns c WHERE server = ? ORDER BY id DESC"
    return await fetch_all(sql, CampaignRow, query, server)


async def open_one(
    sql: Sql, server: int, player: int, *, campaign: int = 0, channel: int = 0
) -> tuple[CampaignRow, list[DocumentRow]] | None:
    """A campaign by id, or a channel's latest, with its common documents and a player's rosters."""
    latest = (
        "(SELECT id FROM campaigns WHERE server = :server AND channel = :channel"
        " ORDER BY active DESC, id DESC LIMIT 1)"
    )
    which = ":campaign" if campaign else latest
    query = (
        f"SELECT {_CAMPAIGN}, {_DOCUMENT} FROM campaigns c"
        " JOIN documents d ON d.campaign = c.id AND d.owner IN (0, :player)"
        f" WHERE c.id = {which} AND c.server = :server"
    )
    values = {"server": server, "player": player, "campaign": campaign, "channel": channel}
    rows = list(await sql.execute_fetchall(query, values))
    if not rows:
        return None
    width = len(CampaignRow._fields)
    return CampaignRow(*rows[0][:width]), [DocumentRow(*row[width:]) for row in rows]


async def _documents(sql: Sql, campaign: int, where: str, *values: object) -> list[DocumentRow]:
    query = f"SELECT {_DOCUMENT} FROM documents d WHERE campaign = ?1 AND {where}"
    return await fetch_all(sql, DocumentRow, query, campaign, *values)


async def by_key(sql: Sql, campaign: int, key: str) -> list[DocumentRow]:
    return await _documents(sql, campaign, "key = ?2", key)


async def by_keys(sql: Sql, campaign: int, keys: Iterable[str]) -> list[DocumentRow]:
    among = "key IN (SELECT value FROM json_each(?2))"
    return await _documents(sql, campaign, among, json.dumps([*keys]))


async def by_prefix(sql: Sql, campaign: int, prefix: str) -> list[DocumentRow]:
    return await _documents(sql, campaign, "key >= ?2 AND key < ?2 || '~'", prefix)


async def by_owner(sql: Sql, campaign: int, player: int) -> list[DocumentRow]:
    return await _documents(sql, campaign, "owner = ?2", player)


async def of_battle(
    sql: Sql, campaign: int, battle: int, patterns: Sequence[str]
) -> list[DocumentRow]:
    """The documents whose keys fit these patterns, for a battle and each roster seated in it."""
    keys = (
        "SELECT replace(replace(value, '{battle}', battle), '{roster}', roster)"
        " FROM seats, json_each(?3) WHERE campaign = ?1 AND battle = ?2"
    )
    return await _documents(sql, campaign, f"key IN ({keys})", battle, json.dumps(patterns))


async def of_battles(
    sql: Sql, campaign: int, prefix: str, roster: int, waiting: bool, uncounted: bool
) -> list[DocumentRow]:
    """Fetch the document under `prefix` of each battle with a seat that passes the filters."""
    seats = "seats INDEXED BY seats_waiting" if waiting else "seats"
    where = "campaign = ?1 AND ?3 >= 0"  # SQLite refuses a value that the query never names.
    if roster:
        where += " AND roster = ?3"
    if waiting:
        where += " AND waiting"
    if uncounted:
        where += " AND result IS NULL"
    keys = f"SELECT ?2 || battle FROM {seats} WHERE {where}"
    return await _documents(sql, campaign, f"key IN ({keys})", prefix, roster)


async def save(sql: Sql, campaign: int, documents: Iterable[DocumentRow]) -> None:
    await for_each(
        sql,
        "INSERT INTO documents (campaign, key, format, body, owner) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (campaign, key) DO UPDATE"
        " SET format = excluded.format, body = excluded.body, owner = excluded.owner",
        [(campaign, *document) for document in documents],
    )


async def save_seats(sql: Sql, campaign: int, battle: int, seats: Iterable[SeatRow]) -> None:
    table = "seats (campaign, battle, roster, result, waiting)"
    rows = [(campaign, battle, *seat) for seat in seats]
    await for_each(sql, f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?, ?, ?)", rows)


async def drop_seat(sql: Sql, campaign: int, battle: int, roster: int) -> None:
    query = "DELETE FROM seats WHERE campaign = ? AND battle = ? AND roster = ?"
    await sql.execute(query, (campaign, battle, roster))


async def record(sql: Sql, campaign: int, roster: int) -> tuple[Counter[str], int | None]:
    """A roster's results, and the oldest battle that waits for its report."""
    rows = await sql.execute_fetchall(
        "SELECT result, count(*) FROM seats WHERE campaign = ?1 AND roster = ?2"
        " AND result IS NOT NULL GROUP BY result"
        " UNION ALL SELECT NULL, min(battle) FROM seats INDEXED BY seats_waiting"
        " WHERE campaign = ?1 AND roster = ?2 AND waiting",
        (campaign, roster),
    )
    results = {row[0]: row[1] for row in rows}
    waiting = results.pop(None)
    return Counter(results), waiting


async def has_reported(sql: Sql, campaign: int, roster: int) -> bool:
    """Whether a roster has reported any battle that counts."""
    seats = "SELECT 1 FROM seats WHERE campaign = ? AND roster = ?"
    query = f"{seats} AND result IS NOT NULL AND NOT waiting LIMIT 1"
    return bool(await fetch_rows(sql, query, campaign, roster))
