from functools import partial

from discord import Interaction, app_commands

from bot.cogs.base import CAMPAIGNS, Group, Name
from bot.services import campaigns
from bot.services.views import exports
from rules.engine.sheets import Target
from rules.games.registry import SYSTEMS

_SYSTEMS = [app_commands.Choice(name=system.title, value=key) for key, system in SYSTEMS.items()]


class CampaignCog(Group, name="campaign", description="This channel's campaign"):
    @app_commands.command(description="Start a campaign in this channel (needs Manage Channels)")
    @app_commands.describe(name="What the campaign is called", system="The game it plays")
    @app_commands.choices(system=_SYSTEMS)
    async def create(self, interaction: Interaction, name: Name, system: str) -> None:
        await self.router.command(
            interaction, partial(campaigns.create, name=name, system_key=system)
        )

    @app_commands.command(description="The round, the house rules, and who owes what")
    async def show(self, interaction: Interaction) -> None:
        await self.router.command(interaction, Target("campaign"))

    @app_commands.command(description="Who leads, the most decorated units and the fallen")
    async def standings(self, interaction: Interaction) -> None:
        await self.router.command(interaction, Target("standings"))

    @app_commands.command(description="The chronicle of battles and changes")
    async def history(self, interaction: Interaction) -> None:
        await self.router.command(interaction, Target("chronicle"))

    @app_commands.command(description="Everything as JSON, and the chronicle as a PDF")
    @app_commands.describe(campaign="An earlier campaign, if not this channel's")
    @app_commands.autocomplete(campaign=CAMPAIGNS)
    async def export(self, interaction: Interaction, campaign: str = "") -> None:
        await self.router.command(interaction, partial(exports.campaign, campaign_name=campaign))
