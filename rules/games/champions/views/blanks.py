"""What to note on a printed card during the game, because the report will ask it."""

from rules.campaign.system import Blank
from rules.games.champions.data.models import Champions


def for_unit(game: Champions) -> list[Blank]:
    return [Blank("Was Routed"), Blank("Routed their Champion"), Blank("Others it Routed", 0)]
