from discord import Interaction, Member, app_commands

from bot.cogs.base import FOR_PLAYER, SystemGroup
from rules.engine.sheets import do, view


class HeresyCog(SystemGroup, name="heresy", description="Horus Heresy: Bitter Conquest"):
    @app_commands.command(description="Spend Requisition Points")
    @app_commands.describe(player=FOR_PLAYER)
    async def requisition(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("requisition"), player)

    @app_commands.command(description="Roll the Battle Honours that your units are owed")
    @app_commands.describe(player=FOR_PLAYER)
    async def honours(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("honours"), player)

    @app_commands.command(description="Give newly gained RP to a Company of your Allegiance")
    @app_commands.describe(player=FOR_PLAYER)
    async def gift(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("gift"), player)

    @app_commands.command(
        name="last-battle",
        description="Declare your last battle of this Chapter played, to spend RP",
    )
    @app_commands.describe(player=FOR_PLAYER)
    async def last_battle(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("last-battle"), player)

    @app_commands.command(description="Bring a past Conscript into your Registry")
    @app_commands.describe(player=FOR_PLAYER)
    async def enrol(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("enrol"), player)

    @app_commands.command(description="Open the mission to free a captured Character")
    @app_commands.describe(player=FOR_PLAYER)
    async def liberate(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("liberate"), player)

    @app_commands.command(description="Return a dead Character in a Dreadnought")
    @app_commands.describe(player=FOR_PLAYER)
    async def inter(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("inter"), player)

    @app_commands.command(description="A points update: free, and it may pass the Supply Limit")
    @app_commands.describe(player=FOR_PLAYER)
    async def points(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.follow(interaction, do("points"), player)

    @app_commands.command(description="Who is held, and by whom")
    async def captives(self, interaction: Interaction) -> None:
        await self.follow(interaction, view("captives"))

    @app_commands.command(name="model-value", description="Work out what one model is worth")
    async def model_value(self, interaction: Interaction) -> None:
        await self.follow(interaction, do("model-value"))

    @app_commands.command(description="Organisers: end this Chapter and open the next")
    async def chapter(self, interaction: Interaction) -> None:
        await self.follow(interaction, do("chapter"))

    @app_commands.command(description="Organisers: switch requisitions off, or add your own")
    async def requisitions(self, interaction: Interaction) -> None:
        await self.follow(interaction, do("requisitions"))
