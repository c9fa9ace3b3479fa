from functools import partial

from discord import Attachment, Interaction, app_commands

from bot.cogs.base import CAMPAIGNS, Group, Name, suggesting, upload
from bot.cogs.shortcuts import ForAPlayer, Shortcut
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

    show = Shortcut(
        Target("campaign"), "The front page: who leads, the latest results and what you owe"
    )
    standings = Shortcut(Target("standings"), "Who leads, the most decorated units and the fallen")
    map = Shortcut(Target("map"), "Who holds each place, and what changed lately")

    @app_commands.command(description="The campaign's premise and picture. Organisers write it")
    @app_commands.describe(picture="Organisers: a picture for the campaign")
    async def lore(self, interaction: Interaction, picture: Attachment | None = None) -> None:
        file = upload(picture) if picture else None
        work = partial(writing.command, target=Target("premise"), upload=file)
        await self.router.command(interaction, work)

    claim = ForAPlayer(do("claim"), "Claim points for painting or a story, or spend them")
    order = Shortcut(do("order"), "Give a sealed order, such as an attack, or change yours")
    history = Shortcut(Target("chronicle"), "The chronicle of battles and changes")

    @app_commands.command(description="Everything as JSON, the chronicle as a PDF, tables as CSV")
    @app_commands.describe(campaign="An earlier campaign, if not this channel's")
    @app_commands.autocomplete(campaign=CAMPAIGNS)
    async def export(self, interaction: Interaction, campaign: str = "") -> None:
        await self.router.command(interaction, partial(exports.campaign, campaign_name=campaign))
