from discord import Interaction, Member, app_commands

from bot.cogs.base import FOR_PLAYER, SystemGroup
from rules.engine.sheets import do, view


class ChampionsCog(SystemGroup, name="champions", description="Kings of War Champions"):
    @app_commands.command(description="Roll the skills or Faction Orders that your units are owed")
    @app_commands.describe(player=FOR_PLAYER)
    async def upgrade(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("upgrade"), player)

    @app_commands.command(description="Spend an Underdog bonus: +2 Nerve for one test")
    @app_commands.describe(player=FOR_PLAYER)
    async def underdog(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("underdog"), player)

    @app_commands.command(description="The Faction Orders that each Company has unlocked")
    async def orders(self, interaction: Interaction) -> None:
        await self.follow(interaction, view("orders"))
