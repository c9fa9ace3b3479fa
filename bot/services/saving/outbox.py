"""Public posts are written with the change they report, and sent once that has committed."""

import secrets
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace

from pydantic import BaseModel, ConfigDict, Field

from bot.services.core.open_campaign import OpenCampaign, require_channel, writing
from bot.services.core.request import Attachment, Public, Quiet, Request
from bot.services.core.throttle import Use
from rules.campaign.game import is_erased
from rules.engine.sheets import Block, Line, Mention, Sheet, Span
from storage import dice_messages, posts
from storage.database import Sql

_HELD_FOR_REPLY = 20
_PINGS_A_LINE = 20


class OutboxMessage(BaseModel):
    """A post's body: a sheet, dice, a battle whose cards need redrawing, or a message to delete."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    sheet: Sheet | None = None
    files: list[Attachment] = []
    pings: list[int] = []
    replaces: str | None = None
    """The name of a message that there is one of. The one before goes, even with no new sheet."""
    dice: int | None = None
    seal: str = ""
    """The seal that the message shows, so that `/roll verify` can link to it."""
    battle: int = 0
    repost: str | None = None
    take_down: posts.Card | None = None
    map_after_phase: int = 0
    """The map as this phase ended. It is drawn as it is sent, since drawing takes a while."""
    nonce: str = Field(default_factory=lambda: secrets.token_hex(8))


async def send(
    request: Request, sql: Sql, campaign: int, outgoing: OutboxMessage, *, due: float = 0
) -> posts.Post:
    if outgoing.sheet:
        request.count(Use.POST)
    if outgoing.sheet or outgoing.map_after_phase or outgoing.repost is not None:
        await dice_messages.close(sql, campaign)
    actor = request.actor
    place = actor.channel if campaign and actor.in_private_thread else actor.place
    request.posted_in.add(place)
    body = outgoing.model_dump_json(exclude_none=True)
    return await posts.add(sql, posts.Post(actor.server, campaign, place, body, due))


async def as_reply(request: Request, sql: Sql, campaign: int, outgoing: OutboxMessage) -> Public:
    """Hold a post back briefly, so that it can be the command's own answer."""
    due = request.actor.now.timestamp() + _HELD_FOR_REPLY
    return Public(await send(request, sql, campaign, outgoing, due=due))


async def with_way_back(opened: OpenCampaign, sheet: Sheet) -> Sheet:
    """A post is about to be the foot of the channel, where those who are playing will look."""
    button = opened.system.way_back
    if button is None or not await opened.read(lambda: opened.game().has_a_live_battle):
        return sheet
    sheet = sheet if sheet.source else opened.for_campaign(sheet)
    return replace(sheet, controls=[*sheet.controls, button])


def _with_pings(sheet: Sheet, called: list[int]) -> Sheet:
    """The sheet with each of these people pinged: where it mentions them, or else at its foot."""
    unmentioned = dict.fromkeys(called)

    def pinging(span: Span) -> Span:
        if isinstance(span, Mention) and span.user in called:
            unmentioned.pop(span.user, None)
            return Mention(span.user)
        return span

    def line(spans: Line) -> Line:
        return spans if isinstance(spans, str) else tuple(map(pinging, spans))

    top = [*map(line, sheet.lines)]
    blocks = [replace(block, lines=[*map(line, block.lines)]) for block in sheet.blocks]
    rest: list[Span] = [span for user in unmentioned for span in (Mention(user), " ")]
    step = 2 * _PINGS_A_LINE
    foot = Block(lines=[tuple(rest[at : at + step]) for at in range(0, len(rest), step)])
    return replace(sheet, lines=top, blocks=[*blocks, foot])


def _people_to_ping(opened: OpenCampaign, pings: Iterable[int]) -> list[int]:
    """Each of these people once, but for the actor and anyone who has been erased."""
    nobody = (0, opened.user)
    return [user for user in dict.fromkeys(pings) if not (user in nobody or is_erased(user))]


async def post(
    opened: OpenCampaign,
    sheet: Sheet | None,
    pings: Iterable[int] = (),
    *,
    seal: str = "",
    replaces: str | None = None,
) -> None:
    """Post in the campaign's channel. With no sheet, only take down the post that it replaces."""
    called = _people_to_ping(opened, pings)
    if sheet:
        tied = sheet if sheet.source else opened.for_campaign(sheet)
        sheet = _with_pings(await with_way_back(opened, tied), called)
    outgoing = OutboxMessage(sheet=sheet, pings=called, seal=seal, replaces=replaces)
    await send(opened.request, opened.sql, opened.id, outgoing)


async def ping(
    opened: OpenCampaign, battle: int, sheet: Sheet | None = None, pings: Iterable[int] = ()
) -> None:
    """A battle has one ping, which this replaces. With nobody to call, it only takes that down."""
    called = _people_to_ping(opened, pings)
    call = opened.for_campaign(sheet, battle=battle) if sheet and called else None
    await post(opened, call, called, replaces=f"ping/{battle}")


async def share(
    seen_in: OpenCampaign,
    sheet: Sheet,
    draw: Callable[[], Awaitable[list[Attachment]]] | None = None,
) -> Quiet:
    """Post in the channel what someone was looking at in private, with any picture of it."""
    request = seen_in.request
    request.count(Use.SHARE)
    require_channel(seen_in)
    files = await draw() if draw else []  # Before the transaction, so that nobody waits for it.
    async with writing(request, seen_in.id, even_ended=True) as opened:
        signed = replace(sheet, small=f"Shared by {opened.actor.person.name}")
        outgoing = OutboxMessage(sheet=await with_way_back(opened, signed), files=files)
        await send(request, opened.sql, opened.id, outgoing)
    return Quiet(Sheet(lines=["Shared in the channel."]), stay=True)


async def redraw(opened: OpenCampaign, battle: int, *, repost: str | None = None) -> None:
    await send(opened.request, opened.sql, opened.id, OutboxMessage(battle=battle, repost=repost))
