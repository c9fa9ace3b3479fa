"""A whole campaign as it stood at one moment, read by another process while the bot plays on."""

import asyncio
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import aiosqlite

from storage import campaigns, journal, lore, rolls
from storage.database import Sql
from storage.lore import Lore, Subject
from storage.schema import lenient_text


class Snapshot(NamedTuple):
    documents: list[campaigns.DocumentRow]
    entries: list[journal.Entry]
    public_rolls: list[rolls.Roll]
    lore: dict[Subject, Lore]


async def path_of(sql: Sql) -> Path:
    rows = await sql.execute_fetchall("SELECT file FROM pragma_database_list WHERE name = 'main'")
    return Path(next(iter(rows))[0])


async def of_campaign(database: Path, campaign: int) -> Snapshot:
    async with aiosqlite.connect(database, isolation_level=None) as sql:
        sql.text_factory = lenient_text
        await sql.executescript("PRAGMA query_only = ON; BEGIN;")
        return Snapshot(
            await campaigns.by_prefix(sql, campaign, ""),
            await journal.everything(sql, campaign),
            await rolls.public_in(sql, campaign),
            await lore.of_campaign(sql, campaign),
        )


async def copy_photos(database: Path, files: Mapping[int, Path]) -> None:
    """Write photos to files one at a time, since they may come to a hundred megabytes."""
    async with aiosqlite.connect(database, isolation_level=None) as sql:
        for photo, file in files.items():
            if jpeg := await lore.jpeg(sql, photo):
                await asyncio.to_thread(file.write_bytes, jpeg)
