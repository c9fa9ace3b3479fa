"""Running the bot for a host: the token, the invite link, daily backups and a clean stop."""

import asyncio
import gc
import getpass
import logging
import re
import signal
import sqlite3
import sys
from datetime import UTC, datetime
from pathlib import Path

import aiohttp
import discord

from bot import document_checks
from bot.app import create_bot
from bot.config import ENV_FILE, BadSetting, Config, save_token
from bot.services.files import rendering
from bot.ui.router import PERMISSIONS, invite_link
from storage import files
from storage.schema import StorageError, failure, require_sqlite

log = logging.getLogger(__name__)

_PORTAL = "https://discord.com/developers/applications"
_WELCOME = f"""\
Warclerk needs the token of a Discord bot that belongs to you.

  1. Open {_PORTAL} and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Paste it here. It will not be shown, and is saved in {ENV_FILE}.
"""
_AUTHENTICATION_FAILED = 4004
_INVALID_SHARD, _TOO_FEW_SHARDS = 4010, 4011
_NO_CONNECTION = (
    discord.ConnectionClosed,
    discord.GatewayNotFound,
    discord.HTTPException,
    aiohttp.ClientError,
    TimeoutError,
)


class TokenTrouble(Exception):
    """Trying again will not help until the host has changed the token."""


class Unreachable(Exception):
    pass


def _rejected() -> TokenTrouble:
    return TokenTrouble(
        f"Discord rejected DISCORD_TOKEN, so get a new one from your bot's page at {_PORTAL}."
    )


async def _back_up_daily(database: Path) -> None:
    while True:
        try:
            await asyncio.to_thread(files.back_up_daily, database, datetime.now(UTC).date())
        except (StorageError, OSError) as error:
            log.error("Today's backup failed, and will be tried again in an hour: %s", error)
        await asyncio.sleep(3600)


def _collect_garbage_less_often() -> None:
    """Keep Python's garbage collector from stalling replies while a large campaign is read.

    Without this, `make bench` misses its ceiling for the longest stall in three games of five.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


async def _install_with_the_bot(app: discord.AppInfo) -> None:
    """By default, Add App on the bot's profile installs its commands and leaves the bot out."""
    config = app.guild_integration_config
    install = config.oauth2_install_params if config else None
    # Discord refuses install settings on a private app, which has no such button.
    if not app.bot_public or app.custom_install_url or (install and "bot" in install.scopes):
        return
    try:
        await app.edit(
            guild_install_scopes=["applications.commands", "bot"],
            guild_install_permissions=PERMISSIONS,
        )
    except discord.HTTPException as error:
        log.warning("Add App may leave the bot out, so use the invite link: %s", error)


async def _run(config: Config, token: str, *, keep_token: bool) -> None:
    database, policy = config.warclerk_database.absolute(), str(config.warclerk_privacy_url or "")
    if not token:
        raise TokenTrouble("DISCORD_TOKEN is not set, so put it in .env or start from a terminal.")
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise _rejected()
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    shards, contact = config.warclerk_shards, config.warclerk_contact
    async with create_bot(database, shards=shards, privacy_policy=policy, contact=contact) as bot:
        await bot.login(token)
        if keep_token:
            save_token(token)
        assert bot.application is not None
        await _install_with_the_bot(bot.application)
        invite = invite_link(bot.application.id)
        print(f"Warclerk is running on {database}. Add it to a server:\n{invite}", flush=True)
        if not contact:
            print(f"Set WARCLERK_CONTACT in {ENV_FILE}, so that players can reach you.", flush=True)
        _collect_garbage_less_often()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        jobs = (bot.connect(), stop.wait(), _back_up_daily(database))
        work = [asyncio.create_task(job) for job in jobs]
        done, _ = await asyncio.wait(work, return_when=asyncio.FIRST_COMPLETED)
        rendering.stop(bot.router.db)
        await bot.close()
        for task in work:
            task.cancel()
        for task in done:
            task.result()


def _connect(config: Config, token: str, *, keep_token: bool) -> None:
    try:
        asyncio.run(_run(config, token, keep_token=keep_token))
    except discord.LoginFailure:
        raise _rejected() from None
    except sqlite3.DatabaseError as error:
        raise failure(config.warclerk_database, "changed", error) from error
    except _NO_CONNECTION as error:
        code = getattr(error, "code", 0)
        if code == _AUTHENTICATION_FAILED:
            raise _rejected() from None
        if config.warclerk_shards and code in (_INVALID_SHARD, _TOO_FEW_SHARDS):
            raise BadSetting("Discord refused WARCLERK_SHARDS, so raise its total.") from None
        raise Unreachable(
            f"Discord could not be reached ({error}), so check the connection."
        ) from None


def serve(config: Config) -> None:
    """Run until stopped. At a terminal, a missing or rejected token is asked for."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    discord.utils.setup_logging(level=logging.WARNING)
    token, asked = config.discord_token.get_secret_value().strip(), False
    require_sqlite()
    with files.locked(config.warclerk_database):
        if config.warclerk_database.exists():
            document_checks.none_is_newer(config.warclerk_database)
            config.require_own_servers(config.warclerk_database)
        while True:
            try:
                _connect(config, token, keep_token=asked)
                return
            except TokenTrouble:
                if not (sys.stdin and sys.stdin.isatty()):
                    raise
                if token:
                    print("Discord rejected that token.")
                print(_WELCOME)
                token, asked = getpass.getpass("Token: ").strip(), True
