"""What a player types from their own faction's book is offered again to that faction alone."""

from dataclasses import replace

from rules.campaign.game import AnyGame
from rules.engine.tables import Table
from rules.engine.text import fold


def for_faction(game: AnyGame, table: Table, faction: str) -> Table:
    """The table with what this faction has typed. A roster that names none is one by itself."""
    own = "".join(filter(str.isalnum, fold(faction))) or f"#{game.roster_id}"
    return game.table(replace(game.table(table), id=f"{table.id}/{own}"))
