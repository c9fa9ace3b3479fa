"""The whole bot, assembled. It needs no token until it is started."""

import hashlib
import json
import logging
from datetime import timedelta
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.cogs import COGS
from bot.services.background import reminders
from bot.ui.router import Router, apology
from rules.engine.refusal import Refusal
from storage import campaigns, interactions, meta
from storage.database import Database

log = logging.getLogger(__name__)

_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_SECONDS_TO_FINISH = 5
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

    def __init__(self, database: Path, shards: int | None, privacy_policy: str) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=shards,
        )
        self.database = database
        self._privacy_policy = privacy_policy
        self._db: Database | None = None

    async def setup_hook(self) -> None:
        self._db = await Database.open(self.database)
        self.router = Router(self, self._db)
        for cog in COGS:
            await self.add_cog(cog(self.router))
        await self._sync_commands(self._db)
        if (await meta.recall(self._db.reader, meta.PRIVACY_POLICY) or "") != self._privacy_policy:
            async with self._db.write() as sql:
                await meta.remember(sql, meta.PRIVACY_POLICY, self._privacy_policy)
        self.tick.start()

    async def _sync_commands(self, db: Database) -> None:
        """Discord allows few syncs a day, so sync only when its commands are not these."""
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
        key = f"commands/{self.application_id}"
        unchanged = await meta.recall(db.reader, key) == digest
        if unchanged and len(await self.tree.fetch_commands()) == len(ours):
            return
        await self.tree.sync()
        async with db.write() as sql:
            await meta.remember(sql, key, digest)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.warning(_REMOVED, guild.id)

    async def on_ready(self) -> None:
        """Log the servers that removed the bot while it was stopped."""
        stored = await campaigns.servers(self.router.db.reader)
        gone = [server for server in stored if self.get_guild(server) is None]
        for server in gone[:_REMOVALS_LOGGED]:
            log.warning(_REMOVED, server)
        if len(gone) > _REMOVALS_LOGGED:
            log.warning("The same is true of %s more servers.", len(gone) - _REMOVALS_LOGGED)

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


def create_bot(database: Path, *, shards: int | None = 1, privacy_policy: str = "") -> Warclerk:
    """Build the bot. With `shards=None`, Discord says how many shards are needed."""
    return Warclerk(Path(database), shards, privacy_policy)
