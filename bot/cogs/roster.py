from functools import partial

from discord import Attachment, Interaction, Member, app_commands

from bot.cogs.base import FOR_PLAYER, UNITS, Group, Name, upload
from bot.services.actions import imports
from bot.services.lore import writing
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

    @app_commands.command(description="Add a unit")
    @app_commands.describe(player=FOR_PLAYER)
    async def add(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.router.command(interaction, do("add"), player)

    @app_commands.command(name="import", description="Bring in an army list, or update its points")
    @app_commands.describe(file=".rosz, .ros, .json or .txt; leave out to paste", player=FOR_PLAYER)
    async def import_list(
        self, interaction: Interaction, file: Attachment | None = None, player: Member | None = None
    ) -> None:
        work = partial(imports.start, upload=upload(file) if file else None)
        await self.router.command(interaction, work, player)

    @app_commands.command(description="Change a unit")
    @app_commands.describe(unit="Which unit", player=FOR_PLAYER)
    @app_commands.autocomplete(unit=UNITS)
    async def edit(
        self, interaction: Interaction, unit: str = "", player: Member | None = None
    ) -> None:
        await self.router.command(interaction, on_unit(do("edit"), unit), player)

    @app_commands.command(description="Remove a unit, and its progress with it")
    @app_commands.describe(unit="Which unit", player=FOR_PLAYER)
    @app_commands.autocomplete(unit=UNITS)
    async def remove(
        self, interaction: Interaction, unit: str = "", player: Member | None = None
    ) -> None:
        await self.router.command(interaction, on_unit(do("remove"), unit), player)

    @app_commands.command(description="Add or change a counter of your own, such as a codex's")
    @app_commands.describe(unit="Keep it on this unit", player=FOR_PLAYER)
    @app_commands.autocomplete(unit=UNITS)
    async def counter(
        self, interaction: Interaction, unit: str = "", player: Member | None = None
    ) -> None:
        await self.router.command(interaction, on_unit(do("counter"), unit), player)

    @app_commands.command(description="The story and photo of a roster, or of one unit")
    @app_commands.describe(unit="This unit's", picture="A photo for its card", player=_WHOSE)
    @app_commands.autocomplete(unit=UNITS)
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

    @app_commands.command(description="What has happened to a roster, or to one unit")
    @app_commands.describe(unit="Only this unit", player=_WHOSE)
    @app_commands.autocomplete(unit=UNITS)
    async def history(
        self, interaction: Interaction, unit: str = "", player: Member | None = None
    ) -> None:
        await self.router.command(interaction, on_unit(Target("history"), unit), player)

    @app_commands.command(description="A roster as it stands, as JSON")
    @app_commands.describe(player=_WHOSE)
    async def export(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.router.command(interaction, Target("export"), player)

    @app_commands.command(name="print", description="A PDF of unit cards to take to the table")
    @app_commands.describe(player=_WHOSE)
    async def print_cards(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.router.command(interaction, Target("print"), player)
