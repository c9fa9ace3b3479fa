"""Sending, editing and deleting the bot's own messages in a channel."""

import asyncio
import hashlib
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.ui.calls import LetNextGo, call, ignore
from bot.ui.drawing import Drawing
from bot.ui.pings import Ping
from rules.engine.sheets import Sheet
from storage.posts import Card

T = TypeVar("T")

NETWORK_TROUBLE = (discord.HTTPException, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL = 10003
_NO_ACCESS, _NO_PERMISSION, _ARCHIVED_THREAD, _LOCKED_THREAD = 50001, 50013, 50083, 160005
_FILE_REFUSED = (400, 403, 413)
"""Discord has many codes for a file that it will not take, all under these statuses."""
_EDITS_KEPT_FOR_DICE = 1
_POSTS_REMEMBERED = 1_000


def is_shut_out(error: BaseException) -> bool:
    """The channel is gone or closed to the bot, so that no other post would do better."""
    code = getattr(error, "code", 0)
    return code in (UNKNOWN_CHANNEL, _NO_ACCESS, _NO_PERMISSION, _ARCHIVED_THREAD, _LOCKED_THREAD)


def is_temporary(error: BaseException) -> bool:
    """Discord or the network is having a bad moment, as opposed to refusing this request."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, NETWORK_TROUBLE)


async def with_files_if_allowed(drawing: Drawing, send: Callable[[Drawing], Awaitable[T]]) -> T:
    """Send a drawing, and send it again without its files if Discord refuses those."""
    try:
        return await send(drawing)
    except discord.HTTPException as error:
        if not (drawing.files and error.status in _FILE_REFUSED):
            raise
    return await send(drawing.without_files())


def digest(sheet: Sheet) -> str:
    return hashlib.blake2s(repr(sheet).encode(), digest_size=8).hexdigest()


@dataclass
class _EditsLeft:
    """How many more edits Discord will take in a channel, and when it starts counting afresh."""

    count: int = 0
    until: float = 0

    def read(self, headers: Mapping[str, str]) -> None:
        self.count = int(headers.get("X-RateLimit-Remaining", 0))
        self.until = time.monotonic() + float(headers.get("X-RateLimit-Reset-After", 0))


class Poster:
    def __init__(self, client: discord.Client) -> None:
        self.client = client
        self.newest: dict[int, int] = {}
        """The last message posted in each channel."""
        self._edits_left: defaultdict[int, _EditsLeft] = defaultdict(_EditsLeft)
        self._posting: WeakValueDictionary[int, asyncio.Future[None]] = WeakValueDictionary()
        self._landed: dict[tuple[int, str], int] = {}
        """The latest posts, by channel and nonce. One stays owed for as long as the disk is full,
        and Discord knows its nonce for only a few minutes."""

    def note(self, channel: int, message: int) -> None:
        self.newest[channel] = max(message, self.newest.get(channel, 0))

    def posting_in(self, channel: int) -> asyncio.Future[None]:
        """Give a future that is done as soon as a new message is on its way to this channel."""
        return self._posting.setdefault(channel, asyncio.get_running_loop().create_future())

    async def post(
        self, channel: int, message: Drawing | Ping, nonce: str, let_next_go: LetNextGo = ignore
    ) -> int:
        """The nonce lets Discord drop a repeat of a post that was sent just before a crash."""
        if (channel, nonce) in self._landed:
            return self._landed[channel, nonce]
        send = partial(self.client.get_partial_messageable(channel).send, nonce=nonce)

        async def send_drawing(drawing: Drawing) -> int:
            request = partial(send, view=drawing.view, files=drawing.uploads())
            # An upload is slow, so whatever set off behind it would overtake it.
            return await call(request, let_next_go=ignore if drawing.files else let_next_go)

        posting = self.posting_in(channel)
        if not posting.done():
            posting.set_result(None)
        try:
            if isinstance(message, Ping):
                ping = partial(
                    send, message.content, view=message.view, allowed_mentions=message.mentions
                )
                sent = await call(ping, let_next_go=let_next_go)
            else:
                sent = await with_files_if_allowed(message, send_drawing)
        finally:
            self._posting.pop(channel, None)
        self.note(channel, sent)
        self._landed[channel, nonce] = sent
        if len(self._landed) > _POSTS_REMEMBERED:
            del self._landed[next(iter(self._landed))]
        return sent

    def _message(self, card: Card) -> discord.PartialMessage:
        return self.client.get_partial_messageable(card.channel).get_partial_message(card.message)

    def seconds_to_a_spare_edit(self, channel: int) -> float:
        """How long a card's redraw has to wait, so that no roll need wait behind it."""
        left = self._edits_left[channel]
        return max(0, left.until - time.monotonic()) if left.count <= _EDITS_KEPT_FOR_DICE else 0

    async def edit(self, card: Card, drawing: Drawing) -> bool:
        """Edit a message. False if it can no longer be edited, and so has to be posted anew."""
        edit = partial(self._message(card).edit, allowed_mentions=discord.AllowedMentions.none())
        left = self._edits_left[card.channel]

        async def send(shown: Drawing) -> None:
            left.count -= 1
            request = partial(edit, view=shown.view, attachments=shown.uploads())
            await call(request, read_headers=left.read)

        try:
            await with_files_if_allowed(drawing, send)
        except discord.HTTPException as error:
            if is_temporary(error):
                raise
            return False
        return True

    async def delete(self, card: Card) -> None:
        try:
            await self._message(card).delete()
        except discord.HTTPException as error:
            if is_temporary(error):
                raise
