"""Keeping the outbox up to date as its posts are delivered, or fail to be."""

from collections.abc import Iterable
from datetime import datetime

from bot.services.dice import fairness
from storage import campaigns, posts, restores, rolls
from storage.database import Database


async def delivered(db: Database, post: posts.Post, seal: str = "", message: int = 0) -> None:
    async with db.write() as sql:
        await posts.remove(sql, post)
        await restores.note_post(sql, message)
        # A seal that is shown only once its seed is spent proves nothing.
        seed = await rolls.seed(sql, post.server, post.campaign) if seal else None
        if seed and fairness.seal(seed) == seal:
            await rolls.save_seal_message(sql, post.server, seal, post.channel, message)


async def all_delivered(db: Database, sent: Iterable[posts.Post]) -> None:
    async with db.write() as sql:
        for post in sent:
            await posts.remove(sql, post)


async def put_off(db: Database, post: posts.Post, until: datetime) -> None:
    async with db.write() as sql:
        await posts.put_off(sql, post, until.timestamp())


async def amend(db: Database, post: posts.Post) -> None:
    async with db.write() as sql:
        await posts.update(sql, post)


async def home_channel(db: Database, post: posts.Post) -> int | None:
    """The channel of the campaign that a post belongs to, if it belongs to one."""
    rows = await campaigns.on_server(db.reader, post.server)
    return next((row.channel for row in rows if row.id == post.campaign), None)
