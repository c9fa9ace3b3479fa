"""Sending, editing and deleting the bot's own messages in a channel."""

import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import aiohttp
import discord

from bot.ui.drawing import Drawing
from bot.ui.pings import Ping
from rules.engine.sheets import Sheet
from storage.posts import Card

T = TypeVar("T")

NETWORK_TROUBLE = (discord.HTTPException, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL = 10003
_NO_ACCESS, _NO_PERMISSION, _ARCHIVED_THREAD = 50001, 50013, 50083
_FILE_REFUSED = 400001


def is_shut_out(error: BaseException) -> bool:
    """The channel is gone or closed to the bot, so that no other post would do better."""
    code = getattr(error, "code", 0)
    return code in (UNKNOWN_CHANNEL, _NO_ACCESS, _NO_PERMISSION, _ARCHIVED_THREAD)


def is_temporary(error: BaseException) -> bool:
    """Discord or the network is having a bad moment, as opposed to refusing this request."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, NETWORK_TROUBLE)


def file_refused(error: BaseException) -> bool:
    return getattr(error, "code", 0) in (_FILE_REFUSED, _NO_PERMISSION)


async def with_files_if_allowed(drawing: Drawing, send: Callable[[Drawing], Awaitable[T]]) -> T:
    """Send a drawing, and send it again without its files if Discord refuses those."""
    try:
        return await send(drawing)
    except discord.HTTPException as error:
        if not (drawing.files and file_refused(error)):
            raise
    return await send(drawing.without_files())


def digest(sheet: Sheet) -> str:
    return hashlib.blake2s(repr(sheet).encode(), digest_size=8).hexdigest()


@dataclass
class Poster:
    client: discord.Client

    def __post_init__(self) -> None:
        self.newest: dict[int, int] = {}
        """The last message posted in each channel."""

    def note(self, channel: int, message: int) -> None:
        self.newest[channel] = max(message, self.newest.get(channel, 0))

    async def post(self, channel: int, message: Drawing | Ping, nonce: str) -> int:
        """The nonce lets Discord drop a repeat of a post that was sent just before a crash."""
        where = self.client.get_partial_messageable(channel)
        if isinstance(message, Ping):
            sent = await where.send(
                message.content, view=message.view, nonce=nonce, allowed_mentions=message.mentions
            )
        else:
            sent = await with_files_if_allowed(
                message, lambda d: where.send(view=d.view, files=d.uploads(), nonce=nonce)
            )
        self.note(channel, sent.id)
        return sent.id

    def _message(self, card: Card) -> discord.PartialMessage:
        return self.client.get_partial_messageable(card.channel).get_partial_message(card.message)

    async def edit(self, card: Card, drawing: Drawing) -> bool:
        """Edit a message. False if it can no longer be edited, and so has to be posted anew."""
        edit = partial(self._message(card).edit, allowed_mentions=discord.AllowedMentions.none())
        try:
            await with_files_if_allowed(
                drawing, lambda d: edit(view=d.view, attachments=d.uploads())
            )
        except discord.HTTPException as error:
            if is_temporary(error):
                raise
            return False
        return True

    async def delete(self, card: Card) -> None:
        with suppress(discord.HTTPException):
            await self._message(card).delete()
