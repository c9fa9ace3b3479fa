from functools import partial
from typing import Literal

from discord import Interaction, Member, app_commands

from bot.cogs.base import FOR_PLAYER, Cog, Group
from bot.cogs.shortcuts import Shortcut
from bot.services.battles import opening
from bot.ui.router import person
from rules.engine.sheets import Target


class BattleCog(Group, name="battle", description="Before and during a game"):
    @app_commands.command(description="Open a battle: muster, underdog bonus and a live card")
    @app_commands.describe(opponent="Whom you are playing", player=FOR_PLAYER)
    async def start(
        self, interaction: Interaction, opponent: Member | None = None, player: Member | None = None
    ) -> None:
        work = partial(
            opening.start, target=Target("start"), opponent=person(opponent) if opponent else None
        )
        await self.router.command(interaction, work, player)

    @app_commands.command(description="Propose a game to one player, or to anyone")
    @app_commands.describe(opponent="Leave out to challenge anyone", player=FOR_PLAYER)
    async def challenge(
        self, interaction: Interaction, opponent: Member | None = None, player: Member | None = None
    ) -> None:
        work = partial(opening.challenge, opponent=person(opponent) if opponent else None)
        await self.router.command(interaction, work, player)


class PlayCog(Cog):
    """The commands that stand alone."""

    @app_commands.command(description="Report a game, or carry on with the one that waits for you")
    @app_commands.describe(
        opponent="Whom you played",
        result="How it ended for you",
        score="Yours first, as in 72-45. It gives the result too",
        player=FOR_PLAYER,
    )
    async def postbattle(
        self,
        interaction: Interaction,
        opponent: Member | None = None,
        result: Literal["won", "lost", "draw"] | None = None,
        score: app_commands.Range[str, 1, 30] = "",
        player: Member | None = None,
    ) -> None:
        enemy = person(opponent) if opponent else None
        work = partial(opening.report_typed, opponent=enemy, result=result, score=score)
        await self.router.command(interaction, work, player)

    undo = Shortcut(Target("undo"), "Take back your latest change, after a preview")
    help = Shortcut(Target("help"), "What to do next")
