"""Keeping each battle's cards in the channel as its present state would draw them."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord

from bot.services.battles import cards
from bot.services.core.request import bots_own_request
from bot.services.lore.topics import photo_of
from bot.ui.drawing import Drawing, draw
from bot.ui.posting import Poster, digest, with_files_if_allowed
from rules.engine.sheets import Sheet
from storage import dice_messages, posts
from storage.database import Database


class BattleAt(NamedTuple):
    server: int
    campaign: int
    number: int


class BattleCards:
    def __init__(self, poster: Poster, db: Database) -> None:
        self._poster = poster
        self._db = db
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    async def _sheets(self, battle: BattleAt) -> dict[str, Sheet]:
        request = bots_own_request(self._db, battle.server, 0, discord.utils.utcnow())
        return await cards.current(request, battle.campaign, battle.number)

    async def _draw(self, sheet: Sheet) -> Drawing:
        return draw(sheet, photo=await photo_of(self._db, sheet))

    async def _placed(self, battle: BattleAt) -> dict[str, posts.Card]:
        return await posts.cards(self._db.reader, battle.campaign, battle.number)

    async def _forget(self, battle: BattleAt, card: posts.Card) -> None:
        async with self._db.write() as sql:
            await posts.forget_card(sql, battle.campaign, battle.number, card)

    async def _redrawn(self, battle: BattleAt, card: posts.Card, sheet: Sheet) -> None:
        async with self._db.write() as sql:
            now = card._replace(digest=digest(sheet))
            await posts.card_redrawn(sql, battle.campaign, battle.number, now)

    async def place(self, battle: BattleAt, channel: int, nonce: str, move: str | None) -> None:
        """Post the cards that are not in the channel, and the one that is to move to its foot."""
        # A channel and one of its threads may both be owed the same battle's cards.
        async with self._locks.setdefault(battle, asyncio.Lock()):
            placed = await self._placed(battle)
            for at, (name, sheet) in enumerate((await self._sheets(battle)).items()):
                if name in placed and name != move:
                    continue
                message = await self._poster.post(channel, await self._draw(sheet), f"{nonce}{at}")
                async with self._db.write() as sql:
                    card = posts.Card(name, channel, message, digest(sheet))
                    await posts.save_card(sql, battle.campaign, battle.number, card)
                    if move is None:  # A card that is moved closed them when it was queued.
                        await dice_messages.close(sql, battle.campaign)
                if name in placed and placed[name].message != message:
                    await self._poster.delete(placed[name])

    async def redraw(self, battle: BattleAt) -> bool:
        """Edit the cards that are out of date. False if one has gone, and must be placed again."""
        placed, sheets, all_there = await self._placed(battle), await self._sheets(battle), True
        for name, card in placed.items():
            if name not in sheets:
                await self._poster.delete(card)
                await self._forget(battle, card)
            elif card.digest == digest(sheets[name]):
                continue
            elif await self._poster.edit(card, await self._draw(sheets[name])):
                await self._redrawn(battle, card, sheets[name])
            else:
                await self._forget(battle, card)
                all_there = False
        return all_there

    async def redraw_tapped(
        self, battle: BattleAt, message: int, edit: Callable[[Drawing], Awaitable[None]]
    ) -> bool:
        """Redraw a card through the interaction that tapped it. False if the message is no card."""
        async with self._locks.setdefault(message, asyncio.Lock()):
            placed = (await self._placed(battle)).values()
            card = next((card for card in placed if card.message == message), None)
            sheet = (await self._sheets(battle)).get(card.name) if card else None
            if card is None or sheet is None:
                return False
            await with_files_if_allowed(await self._draw(sheet), edit)
            await self._redrawn(battle, card, sheet)
            return True
