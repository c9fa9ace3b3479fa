from discord import Interaction, Member, app_commands

from bot.cogs.base import FOR_PLAYER, SystemGroup
from rules.engine.sheets import do, view


class CrusadeCog(SystemGroup, name="crusade", description="Warhammer 40,000 Crusade"):
    @app_commands.command(description="Spend Requisition Points")
    @app_commands.describe(player=FOR_PLAYER)
    async def requisition(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("requisition"), player)

    @app_commands.command(description="Pick or roll the Battle Honours that your units are owed")
    @app_commands.describe(player=FOR_PLAYER)
    async def honours(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("honours"), player)

    @app_commands.command(description="Count kills, losses and Agenda XP during a game")
    @app_commands.describe(player=FOR_PLAYER)
    async def tally(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, view("tally"), player)

    @app_commands.command(description="A points update: free, and it may pass the Supply Limit")
    @app_commands.describe(player=FOR_PLAYER)
    async def points(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("points"), player)

    @app_commands.command(description="Change a unit's datasheet, keeping its progress")
    @app_commands.describe(player=FOR_PLAYER)
    async def datasheet(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("datasheet"), player)

    @app_commands.command(description="Every relic in the campaign, with its lore and bearers")
    async def relics(self, interaction: Interaction) -> None:
        await self.follow(interaction, view("relics"))

    @app_commands.command(description="Organisers: move a relic to another player's unit")
    async def theft(self, interaction: Interaction) -> None:
        await self.follow(interaction, do("theft"))

    @app_commands.command(description="Organisers: switch requisitions off, or add your own")
    async def requisitions(self, interaction: Interaction) -> None:
        await self.follow(interaction, do("requisitions"))
