"""Public posts are written with the change they report, and sent once that has committed."""

import secrets
from collections.abc import Iterable
from dataclasses import replace

from pydantic import BaseModel, ConfigDict, Field

from bot.services.open_campaign import OpenCampaign
from bot.services.request import Attachment, Public, Request
from rules.engine.sheets import Block, Mention, Sheet, Span
from storage import campaigns, posts, rolls
from storage.database import Database, Sql

_HELD_FOR_REPLY = 20
_PINGS_A_LINE = 20


class OutboxMessage(BaseModel):
    """A post's body: a sheet to send, or a battle whose cards are to be redrawn."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    sheet: Sheet | None = None
    files: list[Attachment] = []
    pings: list[int] = []
    seal: str = ""
    """The seal that the sheet shows, so that `/roll verify` can link to it."""
    battle: int = 0
    repost: str | None = None
    nonce: str = Field(default_factory=lambda: secrets.token_hex(8))


async def send(
    request: Request, sql: Sql, campaign: int, outgoing: OutboxMessage, *, due: float = 0
) -> posts.Post:
    actor = request.actor
    place = actor.channel if campaign and actor.secluded else actor.place
    request.posted_in.add(place)
    body = outgoing.model_dump_json(exclude_none=True)
    return await posts.add(sql, posts.Post(actor.server, campaign, place, body, due))


async def as_reply(request: Request, sql: Sql, campaign: int, outgoing: OutboxMessage) -> Public:
    """Hold a post back briefly, so that it can be the command's own answer."""
    due = request.actor.now.timestamp() + _HELD_FOR_REPLY
    return Public(await send(request, sql, campaign, outgoing, due=due))


async def post(
    opened: OpenCampaign, sheet: Sheet, pings: Iterable[int] = (), *, seal: str = ""
) -> None:
    """Post in the campaign's channel. Anyone pinged whom the sheet does not mention is added."""
    called = [user for user in dict.fromkeys(pings) if user != opened.actor.person.id]
    spans = (
        span for b in sheet.blocks for line in b.lines for span in line if not isinstance(line, str)
    )
    mentioned = {span.user for span in spans if isinstance(span, Mention)}
    rest: list[Span] = [s for user in called if user not in mentioned for s in (Mention(user), " ")]
    step = 2 * _PINGS_A_LINE
    lines = [tuple(rest[at : at + step]) for at in range(0, len(rest), step)]
    sheet = replace(sheet, blocks=[*sheet.blocks, Block(lines=lines)])
    await send(
        opened.request, opened.sql, opened.id, OutboxMessage(sheet=sheet, pings=called, seal=seal)
    )


async def redraw(opened: OpenCampaign, battle: int, *, repost: str | None = None) -> None:
    await send(opened.request, opened.sql, opened.id, OutboxMessage(battle=battle, repost=repost))


async def delivered(
    db: Database, post: posts.Post, outgoing: OutboxMessage, message: int = 0
) -> None:
    async with db.write() as sql:
        await posts.remove(sql, post)
        if outgoing.seal:
            await rolls.seal_posted(sql, post.server, outgoing.seal, post.channel, message)


async def amend(db: Database, post: posts.Post) -> None:
    async with db.write() as sql:
        await posts.update(sql, post)


async def card_placed(db: Database, campaign: int, battle: int, card: posts.Card) -> None:
    async with db.write() as sql:
        await posts.save_card(sql, campaign, battle, card)


async def home_channel(db: Database, post: posts.Post) -> int | None:
    """The channel of the campaign that a post belongs to, if it belongs to one."""
    rows = await campaigns.on_server(db.reader, post.server)
    return next((row.channel for row in rows if row.id == post.campaign), None)
