"""The whole bot, assembled. It needs no token until it is started."""

import hashlib
import json
import logging
from datetime import timedelta
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.cogs import COGS
from bot.reconnecting import Backoff
from bot.services.background import reminders
from bot.ui import calls
from bot.ui.router import Router, apology
from rules.engine.refusal import Refusal
from storage import departures, interactions, meta
from storage.database import Database
from storage.shards import Shards

log = logging.getLogger(__name__)

_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_SECONDS_TO_FINISH = 5
_ONE_SHARD = Shards()
_REMOVALS_LOGGED = 20
_REMOVED = (
    "Warclerk is no longer on server %s, and posts nothing there. Its records are kept: "
    "`warclerk forget` with that id erases them."
)


class Tree(app_commands.CommandTree["Warclerk"]):
    async def on_error(
        self, interaction: discord.Interaction["Warclerk"], error: app_commands.AppCommandError
    ) -> None:
        """Only what fails before a command reaches the router arrives here."""
        if isinstance(error, app_commands.TransformerError):
            refusal = Refusal("That person is not on this server, so pick someone who is.")
        elif isinstance(
            error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
        ):
            refusal = Refusal("That command has changed, so restart Discord and try again.")
        else:
            refusal = apology(error)
        if interaction.type is discord.InteractionType.application_command:
            await self.client.router.replier(interaction).refuse(refusal)


class Warclerk(commands.AutoShardedBot):
    router: Router

    def __init__(self, database: Path, shards: Shards | None, about_host: dict[str, str]) -> None:
        sharding: dict[str, Any] = {}
        if shards:
            sharding = {"shard_ids": [*shards.ids], "shard_count": shards.total}
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            http_trace=calls.trace(),
            **sharding,
        )
        self.database = database
        self._about_host = about_host
        self._db: Database | None = None
        self._backoffs: dict[int | None, Backoff] = {}

    async def setup_hook(self) -> None:
        db = self._db = await Database.open(self.database)
        self.router = Router(self, db)
        now, key = discord.utils.utcnow(), f"commands/{self.application_id}"
        synced = await meta.recall(db.reader, key)
        now_as_id = discord.utils.time_snowflake(now, high=True)
        await self.router.lost.note_start(now.timestamp(), now_as_id, same_bot=synced is not None)
        for cog in COGS:
            await self.add_cog(cog(self.router))
        # The commands belong to the whole bot, so they are left to the process with shard 0.
        is_first = not self.shard_ids or 0 in self.shard_ids
        notes = self._about_host | {key: await self._sync_commands(synced) if is_first else ""}
        async with db.write() as sql:
            for name, value in notes.items():
                if await meta.recall(sql, name) != value:  # A full disk need not stop a start.
                    await meta.remember(sql, name, value)
        self.tick.start()

    async def _sync_commands(self, synced: str | None) -> str:
        """Discord allows few syncs a day, so sync only when its commands are not these."""
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
        if synced != digest or len(await self.tree.fetch_commands()) != len(ours):
            await self.tree.sync()
        return digest

    async def launch_shard(self, gateway: Any, shard_id: int, *, initial: bool = False) -> None:
        backoff: Any = self._backoffs.setdefault(shard_id, Backoff(self.shard_count or 1))
        await super().launch_shard(gateway, shard_id, initial=initial)
        self.shards[shard_id]._parent._backoff = backoff  # discord.py has no setting for this.

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        self._backoffs[shard_id].note_login()
        await super().before_identify_hook(shard_id, initial=initial)

    async def _note_departures(self, only: int = 0) -> None:
        """Note which servers have removed the bot, and which have asked it back."""
        db = self.router.db
        noted = await departures.servers(db.reader, only)
        left = [s for s, is_noted in noted.items() if not is_noted and not self.get_guild(s)]
        returned = [s for s, is_noted in noted.items() if is_noted and self.get_guild(s)]
        for server in left[:_REMOVALS_LOGGED]:
            log.warning(_REMOVED, server)
        if len(left) > _REMOVALS_LOGGED:
            log.warning("The same is true of %s more servers.", len(left) - _REMOVALS_LOGGED)
        if left or returned:
            async with db.write() as sql:
                await departures.note(sql, left, returned, discord.utils.utcnow().timestamp())

    async def on_ready(self) -> None:
        await self._note_departures()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note_departures(guild.id)

    on_guild_join = on_guild_available = on_guild_remove

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CONTROLS:
            await self.router.control(interaction)

    @tasks.loop(seconds=10)
    async def tick(self) -> None:
        """Send reminders, and the posts that failed or were owed at the last stop."""
        try:
            await reminders.send_due(self.router.db, discord.utils.utcnow())
            await self.router.sender.retry_all()
            if self.tick.current_loop % 360 == 359:  # Once an hour.
                long_ago = discord.utils.time_snowflake(discord.utils.utcnow() - timedelta(days=1))
                async with self.router.db.write() as sql:
                    await interactions.forget_before(sql, long_ago)
        except Exception:  # An exception would end the loop for good.
            log.exception("Background work failed, and will be tried again")
        # After a laptop's night asleep, the loop would run every tick that it missed.
        due = self.tick.next_iteration
        if due and due < discord.utils.utcnow() - timedelta(minutes=1):
            self.tick.restart()

    async def close(self) -> None:
        db, self._db = self._db, None
        if db:
            self.tick.cancel()
            await self.router.finish(_SECONDS_TO_FINISH)
        await super().close()
        if db:
            await db.close()


def create_bot(
    database: Path,
    *,
    shards: Shards | None = _ONE_SHARD,
    privacy_policy: str = "",
    contact: str = "",
) -> Warclerk:
    """Build the bot. With `shards=None` it has every server, on the shards that Discord advises."""
    about_host = {meta.PRIVACY_POLICY: privacy_policy, meta.CONTACT: contact}
    return Warclerk(Path(database), shards, about_host)
