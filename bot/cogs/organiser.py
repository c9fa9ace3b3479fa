from functools import partial

from discord import Attachment, Interaction, Member, app_commands

from bot.cogs.base import CAMPAIGNS, TABLES, UNITS, Group, upload
from bot.cogs.shortcuts import Shortcut
from bot.services.actions import imports
from bot.services.organising import campaigns, packs
from rules.engine.sheets import Target, do
from rules.season.battles.which_army import on_unit
from rules.season.play import non_players
from rules.season.play.people import NAMED_PLAYER

BattleNumber = app_commands.Range[int, 0, 10**9]


class OrganiserCog(
    Group, name="organiser", description="For organisers, and anyone with Manage Server"
):
    """Discord cannot restrict these by campaign, so services check who is asking."""

    @app_commands.command(description="Change a house rule, or copy another campaign's")
    @app_commands.describe(copy_from="Take this campaign's settings, tables and pack")
    @app_commands.autocomplete(copy_from=CAMPAIGNS)
    async def settings(self, interaction: Interaction, copy_from: str = "") -> None:
        copy = partial(packs.copy_rules, source_name=copy_from)
        await self.router.command(interaction, copy if copy_from else do("settings"))

    @app_commands.command(description="Fill, replace or add a table by pasting its lines")
    @app_commands.describe(name="Which table")
    @app_commands.autocomplete(name=TABLES)
    async def table(self, interaction: Interaction, name: str = "") -> None:
        await self.router.command(interaction, do("table", name))

    alliances = Shortcut(do("alliances"), "Name the teams that players fight for")
    counters = Shortcut(do("counters"), "Points: what a win, a draw, a loss or painting pays")
    places = Shortcut(do("places"), "List the places to fight over, or make a hex map")
    phase = Shortcut(do("phase"), "End this phase and open the next, or name the phases")
    reveal = Shortcut(do("reveal-orders"), "Post everyone's sealed orders, and carry them out")

    @app_commands.command(description="Load a ready-made campaign, or download this one's")
    @app_commands.describe(file="A pack, as a .toml file; leave out for the built-in ones")
    async def pack(self, interaction: Interaction, file: Attachment | None = None) -> None:
        work = partial(packs.load_file, upload=upload(file)) if file else Target("pack")
        await self.router.command(interaction, work)

    @app_commands.command(
        description="Correct a roster, unit, counter, alliance or place, in public"
    )
    @app_commands.describe(player="Whose roster", unit="Which unit")
    @app_commands.autocomplete(unit=UNITS)
    async def adjust(
        self, interaction: Interaction, player: Member | None = None, unit: str = ""
    ) -> None:
        await self.router.command(interaction, on_unit(Target("adjust"), unit), player)

    @app_commands.command(description="Give something to one player or to all, with a reason")
    @app_commands.describe(player="Leave out to choose several, or everyone")
    async def grant(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.router.command(interaction, do("grant", NAMED_PLAYER if player else ""), player)

    @app_commands.command(description="Keep, change or void a battle's result")
    @app_commands.describe(battle="The battle's number")
    async def void(self, interaction: Interaction, battle: BattleNumber = 0) -> None:
        await self.router.command(interaction, do("void", battle=battle))

    @app_commands.command(description="Correct any report, however old, and keep what came after")
    @app_commands.describe(battle="The battle's number", player="Whose report")
    async def amend(
        self, interaction: Interaction, battle: BattleNumber = 0, player: Member | None = None
    ) -> None:
        await self.router.command(interaction, Target("amend", battle=battle), player)

    settle = Shortcut(do("settle"), "Make an unplayed game a forfeit, or drop it")

    @app_commands.command(description="Retire a roster, or reinstate one")
    @app_commands.describe(player="Whose roster")
    async def retire(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.router.command(interaction, do("retire", NAMED_PLAYER if player else ""), player)

    @app_commands.command(description="Make, import and run non-player armies")
    @app_commands.describe(file="An army list or a roster's export, to make one from")
    async def armies(self, interaction: Interaction, file: Attachment | None = None) -> None:
        found = partial(imports.start, prefix=non_players.PREFIX)
        work = partial(found, upload=upload(file)) if file else non_players.PAGE
        await self.router.command(interaction, work)

    next_round = Shortcut(do("next-round"), "Post the next scenario and pairings")

    @app_commands.command(
        name="add-organiser", description="Make someone an organiser, or stand one down"
    )
    @app_commands.describe(player="Who")
    async def add_organiser(self, interaction: Interaction, player: Member) -> None:
        await self.router.command(interaction, do("add-organiser"), player)

    @app_commands.command(description="Bring a campaign to this channel")
    @app_commands.describe(campaign="Which campaign")
    @app_commands.autocomplete(campaign=CAMPAIGNS)
    async def move(self, interaction: Interaction, campaign: str) -> None:
        await self.router.command(interaction, partial(campaigns.move_here, name=campaign))

    @app_commands.command(description="End the campaign and post its final standings, or reopen it")
    @app_commands.describe(campaign="An earlier campaign of this channel, to reopen")
    @app_commands.autocomplete(campaign=CAMPAIGNS)
    async def end(self, interaction: Interaction, campaign: str = "") -> None:
        await self.router.command(interaction, partial(campaigns.end, name=campaign))
