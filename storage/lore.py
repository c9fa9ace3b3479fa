"""Stories and photos. They are no part of any document, so nothing copies or waits on them."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from storage.database import Sql, fetch_number, fetch_one, for_each

_TABLES = {"stories": "story", "photos": "jpeg"}
"""Each table is given with the column that holds its content."""
_OF_SUBJECT = "campaign = ?1 AND roster = ?2 AND unit = ?3 AND battle = ?4"


class Subject(NamedTuple):
    """A roster, one of its units, or a battle. With none of them, the campaign."""

    roster: int = 0
    unit: str = ""
    battle: int = 0


class Lore(NamedTuple):
    story: str = ""
    photo: int = 0


AllLore = Mapping[Subject, Lore]


async def _where(sql: Sql, test: str, *values: object) -> dict[Subject, Lore]:
    rows = await sql.execute_fetchall(
        "SELECT roster, unit, battle, max(story), max(id) FROM ("
        f" SELECT roster, unit, battle, story, 0 AS id FROM stories WHERE {test}"
        f" UNION ALL SELECT roster, unit, battle, '', id FROM photos WHERE {test}"
        ") GROUP BY roster, unit, battle",
        values,
    )
    return {Subject(*row[:3]): Lore(*row[3:]) for row in rows}


async def of(sql: Sql, campaign: int, subject: Subject) -> Lore:
    return (await _where(sql, _OF_SUBJECT, campaign, *subject)).get(subject, Lore())


async def of_roster(sql: Sql, campaign: int, roster: int) -> dict[Subject, Lore]:
    """Fetch the lore of a roster and of its units, whether or not they are still on it."""
    return await _where(sql, "campaign = ?1 AND roster = ?2", campaign, roster)


async def of_battles(sql: Sql, campaign: int, first: int, last: int) -> dict[Subject, Lore]:
    test = "campaign = ?1 AND roster = 0 AND unit = '' AND battle BETWEEN ?2 AND ?3"
    return await _where(sql, test, campaign, first, last)


async def of_campaign(sql: Sql, campaign: int) -> dict[Subject, Lore]:
    return await _where(sql, "campaign = ?1", campaign)


async def jpeg(sql: Sql, photo: int) -> bytes | None:
    """Fetch a photo, or None once it has been replaced or removed."""
    return await fetch_one(sql, bytes, "SELECT jpeg FROM photos WHERE id = ?", photo)


async def photo_bytes(sql: Sql, server: int) -> int:
    ours = "campaign IN (SELECT id FROM campaigns WHERE server = ?)"
    return await fetch_number(sql, f"SELECT total(length(jpeg)) FROM photos WHERE {ours}", server)


async def _replace(
    sql: Sql, table: str, campaign: int, subject: Subject, user: int, value: str | bytes
) -> None:
    """Delete and insert, since a new photo needs a new id. An empty value only deletes."""
    await sql.execute(f"DELETE FROM {table} WHERE {_OF_SUBJECT}", (campaign, *subject))
    if value:
        await sql.execute(
            f"INSERT INTO {table} (campaign, roster, unit, battle, user, {_TABLES[table]})"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (campaign, *subject, user, value),
        )


async def set_story(sql: Sql, campaign: int, subject: Subject, user: int, story: str) -> None:
    await _replace(sql, "stories", campaign, subject, user, story)
    if subject.battle and not story:  # Format 1 repeated it in the journal.
        await sql.execute(
            "UPDATE journal SET notes = '[]'"
            " WHERE campaign = ? AND battle = ? AND action = 'story'",
            (campaign, subject.battle),
        )


async def set_photo(sql: Sql, campaign: int, subject: Subject, user: int, jpeg: bytes) -> None:
    await _replace(sql, "photos", campaign, subject, user, jpeg)


async def remove_units(sql: Sql, campaign: int, roster: int, units: Collection[str]) -> None:
    rows = [(campaign, *Subject(roster, unit)) for unit in units]
    for table in _TABLES:
        await for_each(sql, f"DELETE FROM {table} WHERE {_OF_SUBJECT}", rows)


async def erase(sql: Sql, campaign: int, user: int) -> set[Subject]:
    """Remove what a person wrote or sent, and say what it was of."""
    erased: set[Subject] = set()
    for table in _TABLES:
        rows = await sql.execute_fetchall(
            f"DELETE FROM {table} WHERE campaign = ? AND user = ? RETURNING roster, unit, battle",
            (campaign, user),
        )
        erased |= {Subject(*row) for row in rows}
    return erased
