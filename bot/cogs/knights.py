from discord import Interaction, Member, app_commands

from bot.cogs.base import FOR_PLAYER, UNITS, SystemGroup
from rules.engine.sheets import do, view
from rules.season.battles.which_army import on_unit


class KnightsCog(SystemGroup, name="knights", description="Adeptus Titanicus: Knight Households"):
    @app_commands.command(description="Every purchase, salvage and income, with the balance")
    @app_commands.describe(player="Whose Armoury, if not yours")
    async def armoury(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, view("armoury"), player)

    @app_commands.command(description="Nominate a founding Seneschal: rolls a level and a Quality")
    @app_commands.describe(banner="The Banner that they lead", player=FOR_PLAYER)
    @app_commands.autocomplete(banner=UNITS)
    async def seneschal(
        self, interaction: Interaction, banner: str = "", player: Member | None = None
    ) -> None:
        await self.follow(interaction, on_unit(do("nominate"), banner), player)

    @app_commands.command(description="Replace a Banner's lost Knights")
    @app_commands.describe(banner="Which Banner", player=FOR_PLAYER)
    @app_commands.autocomplete(banner=UNITS)
    async def refill(
        self, interaction: Interaction, banner: str = "", player: Member | None = None
    ) -> None:
        await self.follow(interaction, on_unit(do("refill"), banner), player)

    @app_commands.command(description="Give a commander or crew in reserve a Banner or Titan")
    @app_commands.describe(player=FOR_PLAYER)
    async def assign(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("assign"), player)

    @app_commands.command(description="Pay for a Titan's repairs, or note its lasting damage")
    @app_commands.describe(player=FOR_PLAYER)
    async def repair(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("repair"), player)

    @app_commands.command(description="Spend one of a Banner's re-rolls in this battle")
    @app_commands.describe(player=FOR_PLAYER)
    async def reroll(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("reroll"), player)

    @app_commands.command(name="change-sides", description="Turn Traitor or Loyalist, in public")
    @app_commands.describe(player=FOR_PLAYER)
    async def change_sides(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("allegiance"), player)

    @app_commands.command(name="high-king", description="Organisers: name a Household's High King")
    @app_commands.describe(player="Whose Household")
    async def high_king(self, interaction: Interaction, player: Member) -> None:
        await self.follow(interaction, do("crown"), player)
