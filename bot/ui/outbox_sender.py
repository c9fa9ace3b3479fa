"""Delivering what the outbox owes: in order for each channel, and again after a failure."""

import asyncio
import hashlib
import logging
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.services import outbox
from bot.services.battles import cards
from bot.services.outbox import OutboxMessage
from bot.ui.drawing import Drawing, draw, in_full
from storage import posts
from storage.database import Database

log = logging.getLogger(__name__)

NETWORK_TROUBLE = (discord.HTTPException, aiohttp.ClientError, OSError)
_UNKNOWN_CHANNEL, _ARCHIVED_THREAD = 10003, 50083
_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=10), timedelta(minutes=30)


def mentions(drawing: Drawing, pings: Iterable[int]) -> discord.AllowedMentions:
    users = [discord.Object(user) for user in pings if f"<@{user}>" in drawing.text]
    return discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)


def _shut_out(error: BaseException) -> bool:
    """The channel is gone or closed to the bot, as opposed to Discord having a bad moment."""
    return isinstance(error, discord.HTTPException) and (
        error.status == 403 or error.code in (_UNKNOWN_CHANNEL, _ARCHIVED_THREAD)
    )


class OutboxSender:
    def __init__(self, client: discord.Client, db: Database) -> None:
        self._client = client
        self._db = db
        self._busy: dict[int, bool] = {}
        """The channels being delivered to, and whether more has arrived meanwhile."""
        self._drawing: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()
        self._resting: dict[int, tuple[datetime, timedelta]] = {}

    async def retry_all(self) -> None:
        """Discord blocks an address that keeps failing, so each channel waits longer each time."""
        now = discord.utils.utcnow()
        for channel in await posts.channels_owed(self._db.reader):
            if channel not in self._resting or self._resting[channel][0] <= now:
                await self.deliver(channel)

    async def deliver(self, channel: int) -> None:
        if channel in self._busy:
            self._busy[channel] = True
            return
        self._busy[channel] = True
        try:
            while self._busy[channel]:
                self._busy[channel] = False
                if not await self._deliver_owed(channel):
                    wait = (
                        min(self._resting[channel][1] * 2, _LONGEST_WAIT)
                        if channel in self._resting
                        else _FIRST_WAIT
                    )
                    self._resting[channel] = (discord.utils.utcnow() + wait, wait)
                    return
            self._resting.pop(channel, None)
        finally:
            del self._busy[channel]

    async def _deliver_owed(self, channel: int) -> bool:
        all_sent = True
        for post in await posts.owed(self._db.reader, channel, discord.utils.utcnow().timestamp()):
            try:
                await self._send(post)
            except NETWORK_TROUBLE as error:
                log.warning(
                    "Post %s to channel %s will be tried again: %s", post.id, channel, error
                )
                if _shut_out(error) and await self._redirect(post, error):
                    continue
                if (
                    not isinstance(error, discord.HTTPException)
                    or error.status != 400
                    or _shut_out(error)
                ):
                    return False
                all_sent = False
            except Exception:
                # One post that cannot be drawn must not hold up the rest of its channel.
                log.exception("Post %s could not be sent", post.id)
                all_sent = False
        return all_sent

    async def _redirect(self, post: posts.Post, error: BaseException) -> bool:
        """Move a post from a dead thread to its campaign's channel. True if it is dealt with."""
        home = await outbox.home_channel(self._db, post)
        if home is None and getattr(error, "code", 0) == _UNKNOWN_CHANNEL:
            await outbox.delivered(self._db, post, OutboxMessage())
            return True
        if home is None or home == post.channel:
            return False
        await outbox.amend(self._db, post._replace(channel=home))
        await self.deliver(home)
        return True

    async def _send(self, post: posts.Post) -> None:
        outgoing, message = OutboxMessage.model_validate_json(post.body), 0
        if outgoing.sheet is None:
            # A channel and one of its threads may both be owed the same battle's cards.
            async with self._drawing.setdefault((post.campaign, outgoing.battle), asyncio.Lock()):
                await self._redraw(post, outgoing)
        else:
            parts = in_full(outgoing.sheet, outgoing.files)
            for at in range(post.parts_sent, len(parts)):
                message = await self._post(
                    post.channel, parts[at], f"{outgoing.nonce}{at}", outgoing.pings
                )
                if at + 1 < len(parts):
                    await outbox.amend(self._db, post._replace(parts_sent=at + 1))
        await outbox.delivered(self._db, post, outgoing, message)

    async def _post(
        self, channel: int, drawing: Drawing, nonce: str, pings: Iterable[int] = ()
    ) -> int:
        """The nonce lets Discord drop a repeat of a post that was sent just before a crash."""
        where = self._client.get_partial_messageable(channel)
        sent = await where.send(
            view=drawing.view,
            files=drawing.uploads(),
            nonce=nonce,
            allowed_mentions=mentions(drawing, pings),
        )
        return sent.id

    def _message(self, card: posts.Card) -> discord.PartialMessage:
        return self._client.get_partial_messageable(card.channel).get_partial_message(card.message)

    async def _redraw(self, post: posts.Post, outgoing: OutboxMessage) -> None:
        request = cards.clerk(self._db, post.server, post.channel, discord.utils.utcnow())
        placed = await posts.cards(self._db.reader, post.campaign, outgoing.battle)
        sheets = await cards.current(request, post.campaign, outgoing.battle)
        for at, (name, sheet) in enumerate(sheets.items()):
            digest = hashlib.blake2s(repr(sheet).encode(), digest_size=8).hexdigest()
            old, moving = placed.get(name), outgoing.repost == name
            if old and old.digest == digest and not moving:
                continue
            drawing = draw(sheet)
            if old and not moving and await self._edit(old, drawing):
                new = old._replace(digest=digest)
            else:
                message = await self._post(post.channel, drawing, f"{outgoing.nonce}{at}")
                new = posts.Card(name, post.channel, message, digest)
            await outbox.card_placed(self._db, post.campaign, outgoing.battle, new)
            if old and old.message != new.message:
                with suppress(discord.HTTPException):
                    await self._message(old).delete()

    async def _edit(self, card: posts.Card, drawing: Drawing) -> bool:
        """False if this card can no longer be edited, and so has to be posted anew."""
        try:
            await self._message(card).edit(
                view=drawing.view, allowed_mentions=mentions(drawing, ())
            )
        except discord.HTTPException as error:
            if error.status >= 500:
                raise
            return False
        return True
