"""Delivering what the outbox owes, and trying again after a failure.

A player's next screen waits for the channel's new messages, so those have a lane to themselves.
Edits of dice, redraws of cards and deletions are handed on to a lane each, where none waits for
another kind.
"""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

import discord

from bot.services.background import deliveries
from bot.services.core.naming import use_names_of
from bot.services.core.request import bots_own_request
from bot.services.lore.topics import photo_of
from bot.services.saving.outbox import OutboxMessage
from bot.services.views import maps
from bot.ui import pings
from bot.ui.calls import Job, LetNextGo, ignore, overlapping
from bot.ui.cards import BattleAt, Cards, DiceAt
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


class _Change(NamedTuple):
    """A post that changes a message which is already there. A `Card` is one to delete."""

    what: BattleAt | DiceAt | posts.Card
    post: posts.Post
    outgoing: OutboxMessage


class OutboxSender:
    def __init__(self, client: discord.Client, db: Database) -> None:
        self.poster = Poster(client)
        self.cards = Cards(self.poster, db)
        self._db = db
        self._posting = _Lane(self._post_owed)
        self._changing: dict[type, _Lane] = {
            kind: _Lane(partial(self._change_owed, kind)) for kind in (BattleAt, DiceAt, posts.Card)
        }
        self._handed_on: dict[int, dict[int, _Change]] = {}
        """By channel and id, the posts that have left the lane of new messages."""
        self._backing_off: dict[int, tuple[datetime, int]] = {}
        self._failures: Counter[int] = Counter()
        """How often each post has failed, in any lane, until it is delivered."""

    @property
    def workers(self) -> list[asyncio.Task[None]]:
        lanes = (self._posting, *self._changing.values())
        return [worker for lane in lanes for worker in lane.workers.values()]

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
            for kind in {type(change.what) for change in self._handed_on.get(channel, {}).values()}:
                self._changing[kind].call(channel)  # Its lane may have stopped on an error.

    def _job(self, post: posts.Post) -> tuple[object, Job]:
        """Give the job that sends a post, under the key of the posts that must land before it.

        Dice and news keep strictly to the order in which things happened. A card or a ping only
        says how things stand, so it sets off right behind the post before.
        """
        try:
            outgoing = OutboxMessage.model_validate_json(post.body)
        except ValueError:  # Sending it reports what is wrong.
            outgoing = OutboxMessage()
        key = post.id if outgoing.battle or outgoing.take_down else outgoing.replaces or "news"
        return key, partial(self._send, post)

    async def _post_owed(self, channel: int) -> None:
        overtaken: list[posts.Post] = []
        handed_on = {*self._handed_on.get(channel, ())}
        due = await posts.owed(self._db.reader, channel, discord.utils.utcnow().timestamp())
        owed = deque(post for post in due if post.id not in handed_on)
        while owed:
            for error in await overlapping(map(self._job, owed)):
                post = owed.popleft()
                if error is None:
                    while overtaken:
                        await self._set_aside(overtaken.pop())
                    continue
                if await self._redirect(post, error):
                    continue
                self._note_failure(post, error)
                # Order is kept through one bad moment, but not for a post that fails again.
                if is_shut_out(error) or (is_temporary(error) and self._failures[post.id] == 1):
                    return self._back_off(channel)
                if is_temporary(error):
                    overtaken.append(post)
                else:
                    await self._set_aside(post)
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
        if not is_shut_out(error):
            return False
        home = await deliveries.home_channel(self._db, post)
        if home is None and getattr(error, "code", 0) == UNKNOWN_CHANNEL:
            await deliveries.delivered(self._db, [post])
            return True
        if home is None or home == post.channel:
            return False
        await deliveries.amend(self._db, post._replace(channel=home))
        self.deliver(home)
        return True

    async def _send(self, post: posts.Post, let_next_go: LetNextGo = ignore) -> None:
        outgoing = OutboxMessage.model_validate_json(post.body)
        await use_names_of(self._db, post.server)
        if outgoing.take_down:
            return self._hand_on(_Change(outgoing.take_down, post, outgoing))
        if outgoing.battle:
            battle, move = BattleAt(post.server, post.campaign, outgoing.battle), outgoing.repost
            for deletion in await self.cards.place(battle, post, outgoing.nonce, move, let_next_go):
                await self._send(deletion)
            return self._hand_on(_Change(battle, post, outgoing))
        if outgoing.dice:
            dice = DiceAt(post.server, post.campaign, outgoing.dice)
            if await self.cards.has_dice_in(dice, post.channel):
                return self._hand_on(_Change(dice, post, outgoing))
            message = await self.cards.show_dice(dice, post.channel, outgoing.nonce, let_next_go)
        else:
            message = await self._send_sheet(post, outgoing, let_next_go)
        if outgoing.replaces:
            await self._replace(post, outgoing.replaces, message)
        del self._failures[post.id]
        return await deliveries.delivered(self._db, [post], message, outgoing.seal)

    async def _send_sheet(
        self, post: posts.Post, outgoing: OutboxMessage, let_next_go: LetNextGo
    ) -> int:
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
            is_last, nonce = at + 1 == len(parts), f"{outgoing.nonce}{at}"
            message = await self.poster.post(
                post.channel, parts[at], nonce, let_next_go if is_last else ignore
            )
            if not is_last:
                await deliveries.amend(self._db, post._replace(parts_sent=at + 1))
        return message

    async def _replace(self, post: posts.Post, name: str, message: int) -> None:
        old = await posts.card(self._db.reader, post.campaign, name)
        if message == (old.message if old else 0):
            return
        async with self._db.write() as sql:
            if message:
                card = posts.Card(post.campaign, posts.NO_BATTLE, name, post.channel, message)
                await posts.save_card(sql, card)
            if old is None:
                return
            await posts.forget_card(sql, old)
            deletion = await deliveries.owe_deletion(sql, post, old)
        await self._send(deletion)

    def _hand_on(self, change: _Change) -> None:
        self._handed_on.setdefault(change.post.channel, {})[change.post.id] = change
        self._changing[type(change.what)].call(change.post.channel)

    async def _change(self, change: _Change) -> int:
        """Make a change, and give the id of the message if it shows dice."""
        what, nonce = change.what, f"{change.outgoing.nonce}again"
        await use_names_of(self._db, change.post.server)
        if isinstance(what, DiceAt):
            return await self.cards.show_dice(what, change.post.channel, nonce)
        if isinstance(what, posts.Card):
            await self.poster.delete(what)
        elif not await self.cards.redraw(what):
            await self.cards.place(what, change.post, nonce)
        return 0

    async def _change_owed(self, kind: type, channel: int) -> None:
        """However many redraws a message is owed, it is edited once."""
        owed = self._handed_on.get(channel, {})
        for what in dict.fromkeys(c.what for c in owed.values() if type(c.what) is kind):
            theirs = [change for change in owed.values() if change.what == what]
            sealed = [change for change in theirs if change.outgoing.seal]
            last, settled = (sealed or theirs)[-1], [change.post for change in theirs]
            try:
                message, seal = await self._change(last), last.outgoing.seal
            except Exception as error:
                if not await self._redirect(last.post, error):
                    self._note_failure(last.post, error)
                    await self._set_aside(last.post)
                settled.remove(last.post)
                message, seal = 0, ""
            await deliveries.delivered(self._db, settled, message, seal)
            for post in settled:
                del self._failures[post.id]
            for change in theirs:
                del owed[change.post.id]
        if not owed:
            self._handed_on.pop(channel, None)
