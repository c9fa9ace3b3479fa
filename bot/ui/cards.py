"""Keeping the messages that change, a battle's cards and dice, as the present would draw them."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.services.background import deliveries
from bot.services.battles import cards
from bot.services.core.request import bots_own_request
from bot.services.dice import messages
from bot.services.lore.topics import photo_of
from bot.ui.calls import LetNextGo, ignore, overlapping
from bot.ui.drawing import Drawing, draw
from bot.ui.posting import Poster, digest, with_files_if_allowed
from rules.engine.sheets import Sheet
from storage import dice_messages, posts
from storage.database import Database
from storage.posts import NO_BATTLE, Card


@dataclass(frozen=True)
class _Numbered:
    server: int
    campaign: int
    number: int


class BattleAt(_Numbered):
    """A battle, which has a card and any live sheets."""


class DiceAt(_Numbered):
    """A dice message."""

    @property
    def name(self) -> str:
        return f"dice/{self.number}"


class Cards:
    def __init__(self, poster: Poster, db: Database) -> None:
        self._poster = poster
        self._db = db
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        """A battle's is held while its cards are posted, and a message's while a tap redraws it."""

    async def _sheets(self, battle: BattleAt) -> dict[str, Sheet]:
        request = bots_own_request(self._db, battle.server, 0, discord.utils.utcnow())
        return await cards.current(request, battle.campaign, battle.number)

    async def _draw(self, sheet: Sheet) -> Drawing:
        return draw(sheet, photo=await photo_of(self._db, sheet))

    async def _placed(self, battle: BattleAt) -> dict[str, Card]:
        return await posts.cards(self._db.reader, battle.campaign, battle.number)

    async def _forget(self, card: Card) -> None:
        async with self._db.write() as sql:
            await posts.forget_card(sql, card)

    async def _redrawn(self, card: Card, sheet: Sheet) -> None:
        async with self._db.write() as sql:
            await posts.card_redrawn(sql, card, digest(sheet))

    async def _edit(self, card: Card, sheet: Sheet) -> bool:
        """Edit a card. False if it has to be posted anew."""
        if edited := await self._poster.edit(card, await self._draw(sheet)):
            await self._redrawn(card, sheet)
        return edited

    async def place(
        self,
        battle: BattleAt,
        post: posts.Post,
        nonce: str,
        move: str | None = None,
        let_next_go: LetNextGo = ignore,
    ) -> list[posts.Post]:
        """Post the cards that are not in the channel, and the one that is to move to its foot.

        Gives the deletion that is now owed, if a card has moved.
        """
        deletions: list[posts.Post] = []

        async def post_card(name: str, at: int, let_next_card_go: LetNextGo) -> None:
            drawing = await self._draw(sheets[name])
            sent = await self._poster.post(post.channel, drawing, f"{nonce}{at}", let_next_card_go)
            shown = digest(sheets[name])
            card = Card(battle.campaign, battle.number, name, post.channel, sent, shown)
            async with self._db.write() as sql:
                await posts.save_card(sql, card)
                if move is None:  # A card that is moved closed them when it was queued.
                    await dice_messages.close(sql, battle.campaign)
                if name in placed and placed[name].message != sent:
                    deletions.append(await deliveries.owe_deletion(sql, post, placed[name]))

        placing = self._locks.setdefault(battle, asyncio.Lock())
        if placing.locked() and move is None:
            let_next_go()  # Whatever is missing is being posted already.
        async with placing:
            placed, sheets = await self._placed(battle), await self._sheets(battle)
            jobs = [
                (name, partial(post_card, name, at))
                for at, name in enumerate(sheets)
                if name not in placed or name == move
            ]
            for error in await overlapping(jobs, then=let_next_go):
                if error:
                    raise error
        return deletions

    async def _had_to_wait(self, card: Card) -> bool:
        """Wait for a tap that is redrawing this card, or for an edit that its channel can spare."""
        tapped = self._locks.get(card.message)
        if tapped and tapped.locked():
            async with tapped:
                return True
        if seconds := self._poster.seconds_to_a_spare_edit(card.channel):
            await asyncio.sleep(seconds)
        return seconds > 0

    async def redraw(self, battle: BattleAt) -> bool:
        """Edit the cards that are out of date. False if one has gone, and must be placed again."""
        async with self._locks.setdefault(battle, asyncio.Lock()):
            placed = await self._placed(battle)
        sheets, all_there = await self._sheets(battle), True
        for name, card in placed.items():
            if name not in sheets:
                await self._poster.delete(card)
                await self._forget(card)
            elif card.digest == digest(sheets[name]):
                continue
            elif await self._had_to_wait(card):  # What was read may be out of date by now.
                return await self.redraw(battle) and all_there
            elif not await self._edit(card, sheets[name]):
                await self._forget(card)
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
            await self._redrawn(card, sheet)
            return True

    async def has_dice_in(self, dice: DiceAt, channel: int) -> bool:
        old = await posts.card(self._db.reader, dice.campaign, dice.name)
        return old is not None and old.channel == channel

    async def show_dice(
        self, dice: DiceAt, channel: int, nonce: str, let_next_go: LetNextGo = ignore
    ) -> int:
        """Edit the dice into their message, or post it if it is not here. Gives its id."""
        request = bots_own_request(self._db, dice.server, channel, discord.utils.utcnow())
        sheet = await messages.current(request, dice.campaign, dice.number)
        if sheet is None:
            return 0
        old, shown = await posts.card(self._db.reader, dice.campaign, dice.name), digest(sheet)
        if old and old.digest == shown:
            return old.message
        if old and old.channel == channel and await self._edit(old, sheet):
            return old.message
        sent = await self._poster.post(channel, draw(sheet), nonce, let_next_go)
        card = Card(dice.campaign, NO_BATTLE, dice.name, channel, sent, shown)
        async with self._db.write() as sql:
            await posts.save_card(sql, card)
        return sent
