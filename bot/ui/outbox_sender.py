"""Delivering what the outbox owes, and trying again after a failure.

Each channel has two lanes. New messages and dice go out in order in one. Edits of cards, which
Discord rations, wait in the other, so that no roll waits for a redraw.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

import discord

from bot.services.background import deliveries
from bot.services.core.request import bots_own_request
from bot.services.lore.topics import photo_of
from bot.services.saving.outbox import OutboxMessage
from bot.services.views import maps
from bot.ui import pings
from bot.ui.battle_cards import BattleAt, BattleCards
from bot.ui.dice_cards import DiceAt, DiceCards
from bot.ui.drawing import in_full
from bot.ui.posting import NETWORK_TROUBLE, UNKNOWN_CHANNEL, Poster, is_shut_out, is_temporary
from storage import posts
from storage.database import Database

log = logging.getLogger(__name__)

_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=10), timedelta(minutes=30)


def _retry_time(failures: int) -> datetime:
    """Discord blocks an address that keeps failing, so each wait is twice the last."""
    wait: timedelta = _FIRST_WAIT * 2 ** min(failures - 1, 10)
    return discord.utils.utcnow() + min(wait, _LONGEST_WAIT)


class _Lane:
    """One worker for each channel, which goes round again if more arrives meanwhile."""

    def __init__(self, work: Callable[[int], Awaitable[None]]) -> None:
        self._work = work
        self._called: set[int] = set()
        self.workers: dict[int, asyncio.Task[None]] = {}

    def call(self, channel: int) -> asyncio.Task[None]:
        self._called.add(channel)
        if channel not in self.workers:
            self.workers[channel] = asyncio.create_task(self._run(channel))
        return self.workers[channel]

    async def _run(self, channel: int) -> None:
        try:
            while channel in self._called:
                self._called.remove(channel)
                await self._work(channel)
        except Exception:
            log.exception("Channel %s could not be delivered to", channel)
        finally:
            del self.workers[channel]


class OutboxSender:
    def __init__(self, client: discord.Client, db: Database) -> None:
        self.poster = Poster(client)
        self.cards = BattleCards(self.poster, db)
        self._dice = DiceCards(self.poster, db)
        self._db = db
        self._posting, self._editing = _Lane(self._post_owed), _Lane(self._edit_owed)
        self._to_edit: dict[int, dict[int, tuple[posts.Post, BattleAt | DiceAt]]] = {}
        """By channel and id, the redraws that have crossed to the editing lane."""
        self._backing_off: dict[int, tuple[datetime, int]] = {}
        self._failures: Counter[int] = Counter()
        """How often each post has failed, in either lane, until it is delivered."""

    @property
    def workers(self) -> list[asyncio.Task[None]]:
        return [*self._posting.workers.values(), *self._editing.workers.values()]

    def deliver(self, channel: int) -> asyncio.Task[None]:
        """Start on a channel. The task ends once its new messages are out, or have failed."""
        return self._posting.call(channel)

    async def retry_all(self) -> None:
        now = discord.utils.utcnow()
        client = self.poster.client
        for server, channel in await posts.channels_owed(self._db.reader):
            # Posts for a server that has removed the bot wait, in case it is asked back.
            if client.is_ready() and client.get_guild(server) is None:
                continue
            if channel not in self._backing_off or self._backing_off[channel][0] <= now:
                self.deliver(channel)

    async def _post_owed(self, channel: int) -> None:
        overtaken: list[posts.Post] = []
        editing = {*self._to_edit.get(channel, ())}
        for post in await posts.owed(self._db.reader, channel, discord.utils.utcnow().timestamp()):
            if post.id in editing:
                continue
            try:
                await self._send(post)
            except Exception as error:
                if is_shut_out(error) and await self._redirect(post, error):
                    continue
                self._note_failure(post, error)
                # Order is kept through one bad moment, but not for a post that fails again.
                if is_shut_out(error) or (is_temporary(error) and self._failures[post.id] == 1):
                    return self._back_off(channel)
                if is_temporary(error):
                    overtaken.append(post)
                else:
                    await self._set_aside(post)
            else:
                while overtaken:
                    await self._set_aside(overtaken.pop())
        if overtaken:
            return self._back_off(channel)
        self._backing_off.pop(channel, None)
        return None

    def _note_failure(self, post: posts.Post, error: Exception) -> None:
        self._failures[post.id] += 1
        if isinstance(error, NETWORK_TROUBLE):
            log.warning(
                "Post %s to channel %s will be tried again: %s", post.id, post.channel, error
            )
        else:
            log.error("Post %s could not be sent", post.id, exc_info=error)

    def _back_off(self, channel: int) -> None:
        failures = self._backing_off[channel][1] + 1 if channel in self._backing_off else 1
        self._backing_off[channel] = (_retry_time(failures), failures)

    async def _set_aside(self, post: posts.Post) -> None:
        await deliveries.put_off(self._db, post, _retry_time(self._failures[post.id]))

    async def _redirect(self, post: posts.Post, error: BaseException) -> bool:
        """Move a post from a dead thread to its campaign's channel. True if it is dealt with."""
        home = await deliveries.home_channel(self._db, post)
        if home is None and getattr(error, "code", 0) == UNKNOWN_CHANNEL:
            await deliveries.delivered(self._db, post)
            return True
        if home is None or home == post.channel:
            return False
        await deliveries.amend(self._db, post._replace(channel=home))
        self.deliver(home)
        return True

    async def _send(self, post: posts.Post) -> None:
        outgoing = OutboxMessage.model_validate_json(post.body)
        if outgoing.battle:
            battle = BattleAt(post.server, post.campaign, outgoing.battle)
            await self.cards.place(battle, post.channel, outgoing.nonce, outgoing.repost)
            return self._edit_later(post, battle)
        if outgoing.dice:
            dice = DiceAt(post.server, post.campaign, outgoing.dice)
            shown = await self._dice.show(
                dice, post.channel, outgoing.nonce, urgent=bool(outgoing.seal)
            )
            if shown is None:
                return self._edit_later(post, dice)
            if post.channel in self._dice.overtaken:
                self._editing.call(post.channel)
            message = shown
        else:
            message = await self._send_sheet(post, outgoing)
        if outgoing.replaces:
            await self._replace(post, outgoing.replaces, message)
        del self._failures[post.id]
        return await deliveries.delivered(self._db, post, outgoing.seal, message)

    async def _send_sheet(self, post: posts.Post, outgoing: OutboxMessage) -> int:
        if outgoing.map_after_phase:
            request = bots_own_request(self._db, post.server, post.channel, discord.utils.utcnow())
            outgoing = await maps.as_phase_ended(request, post.campaign, outgoing)
        sheet, message = outgoing.sheet, 0
        if sheet is None:
            return 0
        parts = (
            pings.draw(sheet, outgoing.pings)
            if outgoing.pings
            else in_full(sheet, outgoing.files, await photo_of(self._db, sheet))
        )
        for at in range(post.parts_sent, len(parts)):
            message = await self.poster.post(post.channel, parts[at], f"{outgoing.nonce}{at}")
            if at + 1 < len(parts):
                await deliveries.amend(self._db, post._replace(parts_sent=at + 1))
        return message

    async def _replace(self, post: posts.Post, name: str, message: int) -> None:
        old = await posts.card(self._db.reader, post.campaign, 0, name)
        if old and old.message != message:
            await self.poster.delete(old)
        if message:
            async with self._db.write() as sql:
                card = posts.Card(name, post.channel, message, "")
                await posts.save_card(sql, post.campaign, 0, card)
        elif old:
            async with self._db.write() as sql:
                await posts.forget_card(sql, post.campaign, 0, old)

    def _edit_later(self, post: posts.Post, what: BattleAt | DiceAt) -> None:
        self._to_edit.setdefault(post.channel, {})[post.id] = (post, what)
        self._editing.call(post.channel)

    async def _edit(self, what: BattleAt | DiceAt, post: posts.Post) -> None:
        nonce = f"{OutboxMessage.model_validate_json(post.body).nonce}again"
        if isinstance(what, DiceAt):
            await self._dice.redraw(what, post.channel, nonce)
        elif not await self.cards.redraw(what):
            await self.cards.place(what, post.channel, nonce, None)

    async def _edit_owed(self, channel: int) -> None:
        """However many redraws a message is owed, it is edited once."""
        owed = self._to_edit.get(channel, {})
        for what in dict.fromkeys(what for _, what in owed.values()):
            theirs = [post for post, at in owed.values() if at == what]
            try:
                await self._edit(what, theirs[-1])
            except Exception as error:
                self._note_failure(theirs[-1], error)
                await self._set_aside(theirs[-1])
                settled = theirs[:-1]
            else:
                settled = theirs
            await deliveries.all_delivered(self._db, settled)
            for post in settled:
                del self._failures[post.id]
            for post in theirs:
                del owed[post.id]
        if not owed:
            self._to_edit.pop(channel, None)
        await self._dice.close_overtaken(channel)
