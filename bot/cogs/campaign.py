from functools import partial

from discord import Attachment, Interaction, Member, app_commands

from bot.cogs.base import CAMPAIGNS, FOR_PLAYER, Group, Name, suggesting, upload
from bot.services.lore import writing
from bot.services.organising import campaigns
from bot.services.views import exports
from rules.engine.sheets import Target, do
from rules.games.registry import SYSTEMS

_SYSTEMS = [app_commands.Choice(name=system.title, value=key) for key, system in SYSTEMS.items()]


async def _packs(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    source = partial(campaigns.built_in_packs, system_key=interaction.namespace.system or "")
    return await suggesting(source)(interaction, typed)


class CampaignCog(Group, name="campaign", description="This channel's campaign"):
    @app_commands.command(description="Start a campaign in this channel (needs Manage Channels)")
    @app_commands.describe(
        name="What the campaign is called",
        system="The game it plays",
        pack="A ready-made way to score it, such as a league or a map",
    )
    @app_commands.choices(system=_SYSTEMS)
    @app_commands.autocomplete(pack=_packs)
    async def create(
        self, interaction: Interaction, name: Name, system: str, pack: str = ""
    ) -> None:
        await self.router.command(
            interaction, partial(campaigns.create, name=name, system_key=system, pack=pack)
        )

    @app_commands.command(
        description="The front page: who leads, the latest results and what you owe"
    )
    async def show(self, interaction: Interaction) -> None:
        await self.router.command(interaction, Target("campaign"))

    @app_commands.command(description="Who leads, the most decorated units and the fallen")
    async def standings(self, interaction: Interaction) -> None:
        await self.router.command(interaction, Target("standings"))

    @app_commands.command(name="map", description="Who holds each place, and what changed lately")
    async def show_map(self, interaction: Interaction) -> None:
        await self.router.command(interaction, Target("map"))

    @app_commands.command(description="The campaign's premise and picture. Organisers write it")
    @app_commands.describe(picture="Organisers: a picture for the campaign")
    async def lore(self, interaction: Interaction, picture: Attachment | None = None) -> None:
        file = upload(picture) if picture else None
        work = partial(writing.command, target=Target("premise"), upload=file)
        await self.router.command(interaction, work)

    @app_commands.command(description="Claim points for painting or a story, or spend them")
    @app_commands.describe(player=FOR_PLAYER)
    async def claim(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.router.command(interaction, do("claim"), player)

    @app_commands.command(description="Give a sealed order, such as an attack, or change yours")
    async def order(self, interaction: Interaction) -> None:
        await self.router.command(interaction, do("order"))

    @app_commands.command(description="The chronicle of battles and changes")
    async def history(self, interaction: Interaction) -> None:
        await self.router.command(interaction, Target("chronicle"))

    @app_commands.command(description="Everything as JSON, the chronicle as a PDF, tables as CSV")
    @app_commands.describe(campaign="An earlier campaign, if not this channel's")
    @app_commands.autocomplete(campaign=CAMPAIGNS)
    async def export(self, interaction: Interaction, campaign: str = "") -> None:
        await self.router.command(interaction, partial(exports.campaign, campaign_name=campaign))
