"""Seeds, the rolls that spent them, and the faces that procedures get back."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from storage.database import Sql, fetch_all, fetch_number, fetch_one, fetch_rows, for_each


class Roll(NamedTuple):
    campaign: int
    user: int
    interaction: int
    seed: bytes
    throws: str
    hidden: bool = False
    slot: str = ""
    answers: str = "{}"
    name: str = ""
    """The name of the person who rolled."""
    number: int = 0


async def seed(sql: Sql, server: int, campaign: int) -> bytes | None:
    query = "SELECT seed FROM seeds WHERE server = ? AND campaign = ?"
    return await fetch_one(sql, bytes, query, server, campaign)


async def set_seed(sql: Sql, server: int, campaign: int, new: bytes) -> None:
    await sql.execute("INSERT OR REPLACE INTO seeds VALUES (?, ?, ?)", (server, campaign, new))


async def add(sql: Sql, server: int, roll: Roll) -> int:
    number = "SELECT coalesce(max(number), 0) + 1 FROM rolls WHERE server = ?1"
    query = f"INSERT INTO rolls VALUES (?1, ({number}), ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING number"
    return await fetch_number(sql, query, server, *roll[:-1])


async def _rolls(sql: Sql, where: str, *values: object) -> list[Roll]:
    query = f"SELECT {', '.join(Roll._fields)} FROM rolls WHERE {where} ORDER BY +number"
    return await fetch_all(sql, Roll, query, *values)


async def numbered(sql: Sql, server: int, number: int) -> Roll | None:
    return next(iter(await _rolls(sql, "server = ? AND number = ?", server, number)), None)


async def in_slot(sql: Sql, campaign: int, slot: str) -> list[Roll]:
    return await _rolls(sql, "campaign = ? AND slot = ?", campaign, slot)


async def public_by(sql: Sql, server: int, user: int) -> list[Roll]:
    return await _rolls(sql, "server = ? AND user = ? AND NOT hidden", server, user)


async def public_in(sql: Sql, campaign: int) -> list[Roll]:
    return await _rolls(sql, "campaign = ? AND NOT hidden", campaign)


async def faces(sql: Sql, campaign: int, slots: Collection[str]) -> dict[str, str]:
    marks = ", ".join("?" for _ in slots)
    query = f"SELECT key, throw FROM faces WHERE campaign = ? AND slot IN ({marks})"
    return dict(await fetch_rows(sql, query, campaign, *slots))


async def any_faces(sql: Sql, campaign: int, battle: int, holder: str) -> bool:
    """Whether a holder has been dealt any dice in a battle."""
    theirs = "slot = ?2 OR slot BETWEEN ?2 || '/' AND ?2 || '/~'"
    query = f"SELECT 1 FROM faces WHERE campaign = ?1 AND ({theirs}) LIMIT 1"
    return bool(await fetch_rows(sql, query, campaign, f"{battle}/{holder}"))


async def keep_faces(sql: Sql, campaign: int, throws: Iterable[tuple[str, str, str]]) -> None:
    """Store (slot, key, throw) rows."""
    rows = [(campaign, *throw) for throw in throws]
    await for_each(sql, "INSERT OR REPLACE INTO faces VALUES (?, ?, ?, ?)", rows)


async def drop_faces(sql: Sql, campaign: int, slot: str, keys: Iterable[str]) -> None:
    query = "DELETE FROM faces WHERE campaign = ? AND slot = ? AND key = ?"
    await for_each(sql, query, [(campaign, slot, key) for key in keys])


async def hand_on_faces(sql: Sql, campaign: int, holder: str, heir: str) -> None:
    """Give an heir the faces that a holder was dealt outside any battle."""
    await sql.execute(
        "INSERT OR IGNORE INTO faces SELECT campaign, replace(slot, ?2, ?3), key, throw FROM faces"
        " WHERE campaign = ?1"
        " AND (slot = ?2 OR slot BETWEEN '0/' || ?2 || '/' AND '0/' || ?2 || '/~')",
        (campaign, holder, heir),
    )


async def save_seal_message(sql: Sql, server: int, seal: str, channel: int, message: int) -> None:
    await sql.execute(
        "INSERT OR IGNORE INTO seals VALUES (?, ?, ?, ?)", (server, seal, channel, message)
    )


async def seal_message(sql: Sql, server: int, seal: str) -> tuple[int, int] | None:
    """The channel and message that first showed a seal."""
    query = "SELECT channel, message FROM seals WHERE server = ? AND seal = ?"
    return next(iter(await fetch_rows(sql, query, server, seal)), None)
