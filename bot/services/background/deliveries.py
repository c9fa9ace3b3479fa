"""Keeping the outbox up to date as its posts are delivered, or fail to be."""

from collections.abc import Iterable
from datetime import datetime

from bot.services.dice import fairness
from bot.services.saving.outbox import OutboxMessage
from storage import campaigns, posts, restores, rolls
from storage.database import Database, Sql


async def delivered(
    db: Database, sent: Iterable[posts.Post], message: int = 0, seal: str = ""
) -> None:
    """Settle the posts that one message has made good, and note the seal that it shows."""
    async with db.write() as sql:
        await restores.note_post(sql, message)
        for post in sent:
            await posts.remove(sql, post)
            # A seal that is shown only once its seed is spent proves nothing.
            seed = await rolls.seed(sql, post.server, post.campaign) if seal else None
            if seed and fairness.seal(seed) == seal:
                await rolls.save_seal_message(sql, post.server, seal, post.channel, message)


async def owe_deletion(sql: Sql, cause: posts.Post, old: posts.Card) -> posts.Post:
    """Owe the deletion of a message that a post has replaced, so that no screen waits for it."""
    body = OutboxMessage(take_down=old).model_dump_json(exclude_none=True)
    return await posts.add(sql, posts.Post(cause.server, cause.campaign, cause.channel, body))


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
