"""Keeping each dice message in its channel up to date."""

from dataclasses import dataclass

import discord

from bot.services.core.request import bots_own_request
from bot.services.dice import messages
from bot.ui.calls import LetNextGo, ignore
from bot.ui.drawing import draw
from bot.ui.posting import Poster, digest
from storage import posts
from storage.database import Database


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

    async def _placed(self, at: DiceAt) -> posts.Card | None:
        return await posts.card(self._db.reader, at.campaign, 0, at.name)

    async def is_in(self, at: DiceAt, channel: int) -> bool:
        old = await self._placed(at)
        return old is not None and old.channel == channel

    async def show(
        self, at: DiceAt, channel: int, nonce: str, let_next_go: LetNextGo = ignore
    ) -> int:
        """Edit the dice into their message, or post it if it is not here. Gives its id."""
        request = bots_own_request(self._db, at.server, channel, discord.utils.utcnow())
        sheet = await messages.current(request, at.campaign, at.number)
        if sheet is None:
            return 0
        old = await self._placed(at)
        if old and old.digest == digest(sheet):
            return old.message
        if old and old.channel == channel and await self._poster.edit(old, draw(sheet)):
            async with self._db.write() as sql:
                await posts.card_redrawn(sql, at.campaign, 0, old._replace(digest=digest(sheet)))
            return old.message
        message = await self._poster.post(channel, draw(sheet), nonce, let_next_go)
        async with self._db.write() as sql:
            card = posts.Card(at.name, channel, message, digest(sheet))
            await posts.save_card(sql, at.campaign, 0, card)
        return message
