"""Commands that only lead to a target. A cog lists them in place of methods."""

from discord import Interaction, Member, app_commands

from bot.cogs.base import FOR_PLAYER, UNITS, Cog
from rules.engine.sheets import Target
from rules.season.battles.which_army import on_unit


class Shortcut(app_commands.Command[Cog, ..., None]):
    """A command with no options. discord.py reads a subclass's from its `answer`."""

    def __init__(self, target: Target, description: str) -> None:
        super().__init__(name="unnamed", description=description, callback=self.answer)
        self.target = target

    def __set_name__(self, cog: type, name: str) -> None:
        """The attribute `next_round` is the command `next-round`."""
        self.name = name.replace("_", "-")

    @staticmethod
    async def answer(cog: Cog, interaction: Interaction) -> None:
        await cog.follow(interaction, _target_of(interaction))


class ForAPlayer(Shortcut):
    """A command with the option `player`."""

    def __init__(self, target: Target, description: str, *, player: str = FOR_PLAYER) -> None:
        super().__init__(target, description)
        app_commands.describe(player=player)(self)

    @staticmethod
    async def answer(cog: Cog, interaction: Interaction, player: Member | None = None) -> None:
        await cog.follow(interaction, _target_of(interaction), player)


class OnAUnit(Shortcut):
    """A command with the options `unit` and `player`."""

    def __init__(
        self, target: Target, description: str, *, unit: str, player: str = FOR_PLAYER
    ) -> None:
        super().__init__(target, description)
        app_commands.describe(unit=unit, player=player)(self)

    @staticmethod
    @app_commands.autocomplete(unit=UNITS)
    async def answer(
        cog: Cog, interaction: Interaction, unit: str = "", player: Member | None = None
    ) -> None:
        await cog.follow(interaction, on_unit(_target_of(interaction), unit), player)


def _target_of(interaction: Interaction) -> Target:
    assert isinstance(interaction.command, Shortcut)
    return interaction.command.target
