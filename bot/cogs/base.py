"""What the cogs share."""

from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.services.core.request import Reply, Request, Upload
from bot.services.organising import campaigns
from bot.services.routes import ROUTES
from bot.services.views import rosters
from bot.ui import uploads
from bot.ui.router import Router
from rules.engine import limits
from rules.engine.questions import Option
from rules.engine.sheets import Target

Name = app_commands.Range[str, 1, limits.NAME]
FOR_PLAYER = "Organisers: do this for another player"


class Cog(commands.Cog):
    def __init__(self, router: Router) -> None:
        self.router = router

    async def follow(
        self, interaction: discord.Interaction, target: Target, player: discord.Member | None = None
    ) -> None:
        await self.router.command(interaction, target, player)


class Group(Cog, commands.GroupCog):
    """A cog whose commands are the subcommands of one name."""


class SystemGroup(Group):
    """The commands that only one game has. The group's name is the system's key."""

    async def follow(
        self, interaction: discord.Interaction, target: Target, player: discord.Member | None = None
    ) -> None:
        async def in_own_system(request: Request) -> Reply:
            await campaigns.for_system(request, self.__cog_group_name__)  # type: ignore[arg-type]
            return await ROUTES[target.verb](request, target)

        await self.router.command(interaction, in_own_system, player)


Suggester = Callable[
    [discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]
]


def suggesting(source: Callable[[Request], Awaitable[Sequence[Option]]]) -> Suggester:
    """An autocomplete callback that offers what a service lists."""

    async def suggest(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        router: Router = interaction.client.router  # type: ignore[attr-defined]
        return await router.suggest(interaction, typed, source)

    return suggest


UNITS = suggesting(rosters.units)
TABLES = suggesting(rosters.tables)
CAMPAIGNS = suggesting(campaigns.on_server)


def upload(file: discord.Attachment) -> Upload:
    return uploads.of(file.size, file.read)
