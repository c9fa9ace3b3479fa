"""Keeping each dice message in its channel up to date, without a roll ever waiting for an edit."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace

import discord

from bot.services.core.request import bots_own_request
from bot.services.dice import messages
from bot.ui.drawing import draw
from bot.ui.posting import NETWORK_TROUBLE, Poster, digest
from rules.engine.sheets import Sheet
from storage import posts
from storage.database import Database

_SECONDS_TO_JOIN = 0.8


@dataclass(frozen=True)
class DiceAt:
    server: int
    campaign: int
    number: int

    @property
    def name(self) -> str:
        return f"dice/{self.number}"


class DiceCards:
    def __init__(self, poster: Poster, db: Database) -> None:
        self._poster, self._db = poster, db
        self.overtaken: dict[int, list[tuple[posts.Card, Sheet]]] = {}
        """By channel, the messages whose dice had to be posted anew."""

    async def _read(self, at: DiceAt, channel: int) -> tuple[Sheet | None, posts.Card | None]:
        request = bots_own_request(self._db, at.server, channel, discord.utils.utcnow())
        sheet = await messages.current(request, at.campaign, at.number)
        return sheet, await posts.card(self._db.reader, at.campaign, 0, at.name)

    async def _keep(self, at: DiceAt, channel: int, message: int, sheet: Sheet) -> int:
        async with self._db.write() as sql:
            card = posts.Card(at.name, channel, message, digest(sheet))
            await posts.save_card(sql, at.campaign, 0, card)
        return message

    async def _post(self, at: DiceAt, channel: int, sheet: Sheet, nonce: str) -> int:
        message = await self._poster.post(channel, draw(sheet), nonce)
        return await self._keep(at, channel, message, sheet)

    async def show(self, at: DiceAt, channel: int, nonce: str, *, urgent: bool) -> int | None:
        """Show dice, and give the message's id. On a slow edit, post anew if urgent, else None."""
        sheet, old = await self._read(at, channel)
        if sheet is None:
            return 0
        if old and old.digest == digest(sheet):
            return old.message
        if old and old.channel == channel:
            try:
                async with asyncio.timeout(_SECONDS_TO_JOIN):
                    joined = await self._poster.edit(old, draw(sheet))
            except TimeoutError:
                if not urgent:
                    return None
                self.overtaken.setdefault(channel, []).append((old, sheet))
            else:
                if joined:
                    return await self._keep(at, channel, old.message, sheet)
        return await self._post(at, channel, sheet, nonce)

    async def redraw(self, at: DiceAt, channel: int, nonce: str) -> None:
        """Edit, however slowly. Newer dice may be posted meanwhile, so the edit is not noted."""
        sheet, old = await self._read(at, channel)
        if sheet and not (old and await self._poster.edit(old, draw(sheet))):
            await self._post(at, channel, sheet, nonce)

    async def close_overtaken(self, channel: int) -> None:
        """Close old messages. Each keeps its dice, since `/roll verify` links to its seals."""
        for old, sheet in self.overtaken.pop(channel, []):
            closed = replace(sheet, lines=[sheet.lines[0], "Continued below"], controls=[])
            with suppress(*NETWORK_TROUBLE):
                await self._poster.edit(old, draw(closed))
