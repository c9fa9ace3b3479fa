"""The one road from an interaction to a service and back, for commands and controls alike."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from bot.services.actions.steps import Step
from bot.services.background.restored import LostPeriods
from bot.services.core import armies, naming
from bot.services.core.request import Actor, Reply, Request
from bot.services.core.throttle import Throttle, Use
from bot.services.routes import ROUTES
from bot.ui import fields, ids, uploads
from bot.ui.drawing import OPTION_TEXT, OPTIONS_A_MENU
from bot.ui.markup import clip
from bot.ui.outbox_sender import OutboxSender
from bot.ui.posting import NETWORK_TROUBLE, is_temporary
from bot.ui.replies import Replier
from rules.campaign.game import Person
from rules.engine.people import reference
from rules.engine.questions import Option
from rules.engine.refusal import Refusal
from rules.engine.sheets import Target
from rules.engine.text import fold, tidy
from storage.database import Database
from storage.schema import is_disk_trouble

log = logging.getLogger(__name__)

Work = Callable[[Request], Awaitable[Reply]]

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_NO_BOT = "I have only my commands here and can't post, so ask an admin to [add me in full](<{}>)."
_PATIENCE = 1.0
"""Seconds before deferring. Discord allows three, and the network needs some of them."""


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def person(user: discord.User | discord.Member) -> Person:
    return Person(user.id, reference(user.id))


def _met(interaction: discord.Interaction) -> dict[int, str]:
    """The names of whoever is acting, and of those in a command's options."""
    return {
        user.id: tidy(user.display_name) or user.name
        for user in (interaction.user, *(value for _, value in interaction.namespace))
        if isinstance(user, discord.User | discord.Member)
    }


def _lacking(interaction: discord.Interaction) -> list[str]:
    """Name the permissions that the bot lacks where its posts will go."""
    has, place = interaction.app_permissions, interaction.channel
    in_thread = isinstance(place, discord.Thread)
    if isinstance(place, discord.Thread) and place.is_private() and place.parent:
        has, in_thread = place.parent.permissions_for(place.guild.me), False
    needs = {
        "View Channel": has.view_channel,
        "Send Messages": has.send_messages or in_thread,
        "Send Messages in Threads": has.send_messages_in_threads or not in_thread,
    }
    return [name for name, held in needs.items() if not held]


def _actor(interaction: discord.Interaction) -> Actor:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal("Campaigns live on a server, so use me in one of its channels.")
    rights, place = interaction.permissions, interaction.channel
    thread = place if isinstance(place, discord.Thread) else None
    # A forum takes no messages of its own, so each of its posts is a channel.
    in_channel = thread and not isinstance(thread.parent, discord.ForumChannel)
    return Actor(
        person(interaction.user),
        interaction.guild_id,
        thread.parent_id if thread and in_channel else interaction.channel_id,
        interaction.channel_id,
        interaction.id,
        interaction.created_at,
        manages_server=rights.manage_guild or rights.administrator,
        manages_channel=rights.manage_channels,
        bot_lacks=_lacking(interaction),
        in_private_thread=bool(thread and thread.is_private()),
        bot_attaches=interaction.app_permissions.attach_files,
    )


def _is_out_of_reach(error: Exception) -> bool:
    """The interaction or its message has gone, or Discord has, so an apology would fail too."""
    is_gone = isinstance(error, discord.HTTPException) and error.status in (401, 404)
    return is_gone or is_temporary(error)


def apology(error: BaseException) -> Refusal:
    if is_disk_trouble(error):
        log.error("The database could not be written: %s", error)
        return Refusal(
            "The host's disk is full or failing and nothing was saved, so tell them and try again."
        )
    reference = secrets.token_hex(4)
    log.error("Reference %s", reference, exc_info=error)
    return Refusal(
        f"Sorry, that went wrong at my end, so try again or give the host reference {reference}."
    )


class Router:
    def __init__(self, client: discord.Client, db: Database) -> None:
        self.db = db
        self.lost = LostPeriods(db)
        self.sender = OutboxSender(client, db)
        self._throttle = Throttle()
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._screens: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def command(
        self,
        interaction: discord.Interaction,
        work: Target | Work,
        player: discord.User | discord.Member | None = None,
    ) -> None:
        """Answer a slash command by following a target, or with a service call of its own."""

        async def throttled(request: Request) -> Reply:
            request.count(Use.COMMAND)
            if player and player.bot:
                raise Refusal("Bots don't play, so name a person.")
            request.named = person(player) if player else None
            if isinstance(work, Target):
                return await ROUTES[work.verb](request, work)
            return await work(request)

        await self._answer(self.replier(interaction), throttled)

    async def control(self, interaction: discord.Interaction) -> None:
        """Answer any button, menu or modal, however old its message."""
        data: Mapping[str, Any] = interaction.data or {}
        custom_id = data.get("custom_id", "")
        if ids.is_menu(custom_id):
            custom_id = "".join(data.get("values", []))
        try:
            target, page = ids.parse(custom_id)
        except Refusal:
            target, page = Target(""), 0

        async def follow(request: Request) -> Reply:
            if target.verb not in ROUTES:
                raise Refusal(ids.STALE)
            if message := interaction.message:
                edited = discord.utils.time_snowflake(message.edited_at) if message.edited_at else 0
                await self.lost.check(target.campaign, message.id, edited)
            if target.verb == "flow":
                request.fields = fields.read(target.name, Step.parse(target.subject).argument, data)
            elif "components" in data:
                request.fields = fields.read(target.name, "", data)
                request.upload = uploads.in_modal(interaction.client, data)
            return await ROUTES[target.verb](request, target)

        await self._answer(self.replier(interaction, target, page), follow)

    def replier(
        self, interaction: discord.Interaction, tapped: Target | None = None, page: int = 0
    ) -> Replier:
        return Replier(interaction, self.db, self.sender, tapped, page)

    def _turn(self, message: discord.Message | None) -> AbstractAsyncContextManager[None]:
        """Quick taps on one private screen take turns, so that it ends up showing the last."""
        if message is None or not message.flags.ephemeral:
            return nullcontext()
        return self._screens.setdefault(message.id, asyncio.Lock())

    async def _answer(self, replier: Replier, work: Work) -> None:
        task, interaction = asyncio.current_task(), replier.interaction
        assert task is not None
        self._in_hand.add(task)
        task.add_done_callback(self._in_hand.discard)
        deferring: list[asyncio.Task[None]] = []
        timer = asyncio.get_running_loop().call_later(
            _PATIENCE, lambda: deferring.append(asyncio.create_task(replier.answering.defer()))
        )
        try:
            # An app can be added to a server for its commands alone, without its bot.
            if interaction.guild_id and not interaction.client.get_guild(interaction.guild_id):
                await replier.answering.say(_NO_BOT.format(invite_link(interaction.application_id)))
                return
            async with self._turn(interaction.message):
                await self._reply(replier, await self._work(replier, work))
        except NETWORK_TROUBLE as error:
            log.warning("Interaction %s could not be answered: %s", interaction.id, error)
        finally:
            timer.cancel()
            for channel in replier.posted_in:
                self.sender.deliver(channel)
            # A deferral that failed has already shown as a reply that failed.
            await asyncio.gather(*deferring, return_exceptions=True)

    async def _work(self, replier: Replier, work: Work) -> Reply | Refusal:
        try:
            request = Request(self.db, _actor(replier.interaction), throttle=self._throttle)
            request.posted_in, request.meanwhile = replier.posted_in, replier.meanwhile
            request.met = _met(replier.interaction)
            await naming.use_names_of(self.db, request.actor.server, request.met)
            await self.lost.end_by(replier.interaction.id)
            try:
                return await work(request)
            except armies.SeveralArmies as several:
                return await armies.question(request, several)
            except Refusal as refusal:
                await naming.keep_guests(request, refusal)
                raise
        except Refusal as refusal:
            return refusal
        except Exception as error:
            return apology(error)

    async def _reply(self, replier: Replier, reply: Reply | Refusal) -> None:
        try:
            await (replier.refuse(reply) if isinstance(reply, Refusal) else replier.send(reply))
        except Refusal as refusal:
            await replier.refuse(refusal)
        except Exception as error:
            if _is_out_of_reach(error):
                raise
            await replier.refuse(apology(error))

    async def suggest(
        self,
        interaction: discord.Interaction,
        typed: str,
        source: Callable[[Request], Awaitable[Sequence[Option]]],
    ) -> list[app_commands.Choice[str]]:
        """Autocomplete. Whatever would be refused suggests nothing."""
        try:
            request = Request(self.db, _actor(interaction))
            await naming.use_names_of(self.db, request.actor.server)
            if player := interaction.namespace.player:
                request.named = Person(player.id, "")
            options = await source(request)
        except Refusal:
            return []
        wanted = fold(typed.strip())
        matching = [option for option in options if not wanted or wanted in fold(option.name)]
        return [
            app_commands.Choice(name=clip(option.name, OPTION_TEXT), value=option.id)
            for option in matching[:OPTIONS_A_MENU]
        ]

    async def finish(self, seconds: float) -> None:
        """Give the interactions and posts in hand a moment. The rest is owed at the next start."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while busy := {*self._in_hand, *self.sender.workers}:
                    await asyncio.wait(busy)
        for worker in self.sender.workers:
            worker.cancel()
