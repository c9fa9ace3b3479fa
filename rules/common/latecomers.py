"""Units that joined a roster after it was committed to a battle."""

from collections.abc import Sequence

from rules.campaign.commitment import added_since
from rules.campaign.game import AnyGame
from rules.engine.log import Log
from rules.engine.text import N


def in_time(game: AnyGame, units: Sequence[N]) -> list[N]:
    """The units to tick as having fought, before the player says otherwise."""
    late = {unit.id for unit in added_since(game, units)}
    return [unit for unit in units if unit.id not in late]


def flag_latecomers(game: AnyGame, log: Log, army: Sequence[N]) -> None:
    """Say in public which of the units that fought were added after the battle began."""
    for unit in added_since(game, army):
        log.unit(unit, "Added after the battle began, and counted as having fought")
        log.news(f"❗ {log.name_of(unit)} was added after the battle began")
