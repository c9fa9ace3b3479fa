from functools import partial

from discord import Attachment, Interaction, Member, app_commands

from bot.cogs.base import FOR_PLAYER, UNITS, Group, Name, suggesting, upload
from bot.cogs.shortcuts import ForAPlayer, OnAUnit
from bot.services.actions import imports
from bot.services.lore import writing
from bot.services.views import rosters
from rules.engine.sheets import Target, do
from rules.season.battles.which_army import on_unit

_WHOSE = "Whose roster, if not yours"


class RosterCog(Group, name="roster", description="Your army in this campaign"):
    @app_commands.command(description="Join the campaign with a new roster")
    @app_commands.describe(name="What your army is called", player=FOR_PLAYER)
    async def create(
        self, interaction: Interaction, name: Name, player: Member | None = None
    ) -> None:
        await self.router.command(interaction, do("create", name), player)

    @app_commands.command(description="A roster, or one unit's card")
    @app_commands.describe(player=_WHOSE, unit="Go straight to one unit")
    @app_commands.autocomplete(unit=UNITS)
    async def show(
        self, interaction: Interaction, player: Member | None = None, unit: str = ""
    ) -> None:
        await self.router.command(interaction, on_unit(Target("roster"), unit), player)

    add = ForAPlayer(do("add"), "Add a unit")

    @app_commands.command(name="import", description="Bring in an army list, or update its points")
    @app_commands.describe(file=".rosz, .ros, .json or .txt; leave out to paste", player=FOR_PLAYER)
    async def import_list(
        self, interaction: Interaction, file: Attachment | None = None, player: Member | None = None
    ) -> None:
        work = partial(imports.start, upload=upload(file) if file else None)
        await self.router.command(interaction, work, player)

    edit = OnAUnit(do("edit"), "Change a unit", unit="Which unit")
    remove = OnAUnit(do("remove"), "Remove a unit, and its progress with it", unit="Which unit")
    counter = OnAUnit(
        do("counter"),
        "Add or change a counter of your own, such as a codex's",
        unit="Keep it on this unit",
    )

    @app_commands.command(description="The story and photo of a roster, or of one unit")
    @app_commands.describe(unit="This unit's", picture="A photo for its card", player=_WHOSE)
    @app_commands.autocomplete(unit=suggesting(partial(rosters.units, even_fallen=True)))
    async def lore(
        self,
        interaction: Interaction,
        unit: str = "",
        picture: Attachment | None = None,
        player: Member | None = None,
    ) -> None:
        target, file = on_unit(Target("lore"), unit), upload(picture) if picture else None
        work = partial(writing.command, target=target, upload=file)
        await self.router.command(interaction, work, player)

    history = OnAUnit(
        Target("history"),
        "What has happened to a roster, or to one unit",
        unit="Only this unit",
        player=_WHOSE,
    )
    export = ForAPlayer(Target("export"), "A roster as it stands, as JSON", player=_WHOSE)
    print = ForAPlayer(Target("print"), "A PDF of unit cards to take to the table", player=_WHOSE)
