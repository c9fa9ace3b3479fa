from functools import partial

from discord import Interaction, app_commands

from bot.cogs.base import TABLES, Group, Name
from bot.cogs.shortcuts import ForAPlayer, Shortcut
from bot.services.dice import rolling
from rules.engine.sheets import Target, do


class RollCog(Group, name="roll", description="Dice that anyone can check"):
    @app_commands.command(name="dice", description="Roll dice in public, in any channel")
    @app_commands.describe(
        expression="Such as 2d6+1, d6+d3, d66, 2d6kh1, 2d6x10, 6d6!, 2d6 7+, 2d6 8- or 10d6 3+ rr1",
        reason="What they are for",
    )
    async def roll_dice(self, interaction: Interaction, expression: str, reason: Name = "") -> None:
        await self.router.command(
            interaction, partial(rolling.roll, typed=expression, reason=reason)
        )

    secret_mission = Shortcut(do("secret-mission"), "Roll in secret, until /postbattle reveals it")

    @app_commands.command(description="Roll on one of this campaign's tables, changing nothing")
    @app_commands.describe(name="Which table")
    @app_commands.autocomplete(name=TABLES)
    async def table(self, interaction: Interaction, name: str) -> None:
        await self.router.command(interaction, partial(rolling.roll_table, name=name))

    @app_commands.command(description="The proof of a roll")
    @app_commands.describe(number="The number under the roll")
    async def verify(
        self, interaction: Interaction, number: app_commands.Range[int, 1, 10**9]
    ) -> None:
        await self.router.command(interaction, Target("verify", subject=str(number)))

    stats = ForAPlayer(
        Target("stats"),
        "Faces rolled, against the expected spread",
        player="Whose dice, if not yours",
    )
