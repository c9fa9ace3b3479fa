from contextlib import suppress

from discord import Interaction, app_commands

from bot.cogs.base import Name, SystemGroup, suggesting
from bot.cogs.shortcuts import ForAPlayer, OnAUnit
from bot.services.core.open_campaign import reading
from bot.services.core.request import Reply, Request
from rules.engine.questions import Option
from rules.engine.refusal import Refusal
from rules.engine.sheets import do, view
from rules.games.titans import TITANS
from rules.games.titans.data.classes import CLASSES
from rules.games.titans.data.weapons import Weapon, armoury
from rules.games.titans.views import reference


async def _imperial(request: Request) -> list[Weapon]:
    """The profiles of the Titans campaign that is meant, if any: look-ups work without one."""
    with suppress(Refusal):
        opened = await reading(request)
        if opened.system is TITANS:
            return await opened.read(lambda: list(opened.game().state.imperial))
    return []


async def _weapons(request: Request) -> list[Option]:
    return [Option(weapon.id, weapon.name) for weapon in armoury(await _imperial(request))]


async def _classes(request: Request) -> list[Option]:
    return [Option(kind.id, kind.name) for kind in CLASSES.values()]


class TitansCog(SystemGroup, name="titans", description="Adeptus Titanicus II: Chaos Titans"):
    @app_commands.command(description="Look up a weapon: its figures, its rule and what it fits")
    @app_commands.describe(name="Which weapon")
    @app_commands.autocomplete(name=suggesting(_weapons))
    async def weapon(self, interaction: Interaction, name: Name) -> None:
        async def look_up(request: Request) -> Reply:
            return reference.weapon_sheet(name, await _imperial(request))

        await self.router.command(interaction, look_up)

    @app_commands.command(description="Look up an engine class: its mounts and hit locations")
    @app_commands.describe(name="Which class")
    @app_commands.autocomplete(name=suggesting(_classes))
    async def datasheet(self, interaction: Interaction, name: Name) -> None:
        async def look_up(request: Request) -> Reply:
            return reference.data_sheet(name)

        await self.router.command(interaction, look_up)

    @app_commands.command(description="Look up what each level of damage does")
    async def damage(self, interaction: Interaction) -> None:
        async def look_up(request: Request) -> Reply:
            return reference.damage_effects()

        await self.router.command(interaction, look_up)

    profile = ForAPlayer(do("profile"), "Enter or correct an Imperial weapon's figures")
    sheet = OnAUnit(
        view("sheet"), "Open your engines' damage sheets, in private", unit="Which engine"
    )
    attack = OnAUnit(
        do("attack"), "Roll an attack, or resume the one you have rolled", unit="Which engine"
    )
    correct = OnAUnit(
        do("correct"), "Correct a damage sheet, up until you report the battle", unit="Which engine"
    )
