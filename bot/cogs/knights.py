from discord import Interaction, Member, app_commands

from bot.cogs.base import FOR_PLAYER, UNITS, SystemGroup
from bot.cogs.shortcuts import ForAPlayer
from rules.engine.sheets import do, view
from rules.season.battles.which_army import on_unit


class KnightsCog(SystemGroup, name="knights", description="Adeptus Titanicus: Knight Households"):
    armoury = ForAPlayer(
        view("armoury"),
        "Every purchase, salvage and income, with the balance",
        player="Whose Armoury, if not yours",
    )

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

    assign = ForAPlayer(do("assign"), "Give a commander or crew in reserve a Banner or Titan")
    repair = ForAPlayer(do("repair"), "Pay for a Titan's repairs, or note its lasting damage")
    reroll = ForAPlayer(do("reroll"), "Spend one of a Banner's re-rolls in this battle")
    change_sides = ForAPlayer(do("allegiance"), "Turn Traitor or Loyalist, in public")

    @app_commands.command(name="high-king", description="Organisers: name a Household's High King")
    @app_commands.describe(player="Whose Household")
    async def high_king(self, interaction: Interaction, player: Member) -> None:
        await self.follow(interaction, do("crown"), player)
