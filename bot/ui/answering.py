"""The calls that answer one interaction: a single first response, and then edits and follow-ups."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import aiohttp
import discord
from discord import ui

from bot.ui.drawing import Drawing

T = TypeVar("T")

_ALREADY_ANSWERED = 40060


async def _retried(call: Callable[[], Awaitable[T]]) -> T:
    """Try once more after a broken connection, which discord.py does not do on Linux."""
    try:
        return await call()
    except (aiohttp.ClientConnectionError, ConnectionError):
        return await call()


class Answering:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction, self._response = interaction, interaction.response
        self._responded = interaction.response.is_done()
        self._responding = asyncio.Lock()
        """Held while responding, so that a late deferral cannot be a second first response."""

    @property
    def has_begun(self) -> bool:
        return self._responded or self._responding.locked()

    async def _first(self, respond: Callable[[], Awaitable[object]]) -> bool:
        """Make the first response. False if there has been one."""
        async with self._responding:
            if self._responded:
                return False
            try:
                await _retried(respond)
            except discord.HTTPException as error:
                # An earlier try got through, and only Discord's answer to it was lost.
                if error.code != _ALREADY_ANSWERED:
                    raise
            self._responded = True
            return True

    async def defer(self) -> None:
        thinking = self._interaction.message is None
        await self._first(lambda: self._response.defer(ephemeral=True, thinking=thinking))

    async def pop_up(self, modal: ui.Modal) -> bool:
        """Open a modal. False if it is too late, since that has to be the first response."""
        return await self._first(lambda: self._response.send_modal(modal))

    async def publish(self, drawing: Drawing) -> int | None:
        """Answer in public, and give the message's id. None if it is too late for that."""
        message = None

        async def respond() -> None:
            nonlocal message
            message = (await self._response.send_message(view=drawing.view)).message_id

        if not await self._first(respond):
            return None
        return message or (await _retried(self._interaction.original_response)).id

    async def say(self, text: str) -> None:
        """Answer with a new private message of plain text."""
        interaction = self._interaction
        if await self._first(lambda: self._response.send_message(text, ephemeral=True)):
            return
        if interaction.message is None:
            await _retried(lambda: interaction.edit_original_response(content=text))
        else:
            await _retried(lambda: interaction.followup.send(text, ephemeral=True))

    async def show(self, drawing: Drawing) -> None:
        """Answer with a new private screen, which takes the place of any "thinking"."""
        await self._defer_for_files(drawing)
        if await self._first(
            lambda: self._response.send_message(view=drawing.view, ephemeral=True)
        ):
            return
        await (self.follow_up(drawing) if self._interaction.message else self.edit(drawing))

    async def follow_up(self, drawing: Drawing) -> discord.WebhookMessage:
        send = self._interaction.followup.send
        return await _retried(
            lambda: send(view=drawing.view, files=drawing.uploads(), ephemeral=True, wait=True)
        )

    async def edit(self, drawing: Drawing, follow_up: discord.WebhookMessage | None = None) -> None:
        """Draw over a follow-up, or else over the message that was tapped or the "thinking"."""
        await self._defer_for_files(drawing)
        view = drawing.view
        if not await self._first(lambda: self._response.edit_message(view=view, attachments=[])):
            edit = follow_up.edit if follow_up else self._interaction.edit_original_response
            await _retried(lambda: edit(view=view, attachments=drawing.uploads()))

    async def edit_controls(self, view: ui.LayoutView) -> None:
        """Draw over the message that was tapped, and keep its files."""
        if not await self._first(lambda: self._response.edit_message(view=view)):
            await _retried(lambda: self._interaction.edit_original_response(view=view))

    async def take_down(self) -> None:
        """Delete the private screen that was tapped, or the first response to a command."""
        with suppress(discord.HTTPException):  # The player dismissed it, or tapped twice.
            await _retried(self._interaction.delete_original_response)

    async def _defer_for_files(self, drawing: Drawing) -> None:
        if drawing.files:
            await self.defer()  # The upload would count towards Discord's three seconds.
