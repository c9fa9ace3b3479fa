from functools import partial

from discord import Interaction, Member, app_commands

from bot.cogs.base import TABLES, Group, Name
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

    @app_commands.command(
        name="secret-mission", description="Roll in secret, until /postbattle reveals it"
    )
    async def secret_mission(self, interaction: Interaction) -> None:
        await self.router.command(interaction, do("secret-mission"))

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

    @app_commands.command(description="Faces rolled, against the expected spread")
    @app_commands.describe(player="Whose dice, if not yours")
    async def stats(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.router.command(interaction, Target("stats"), player)
