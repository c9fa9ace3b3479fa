"""What to note on a printed card during the game, because the report will ask it."""

from collections.abc import Iterator

from rules.campaign.system import Blank
from rules.engine.text import find
from rules.games.titans.data.models import Titans


def for_unit(game: Titans) -> Iterator[Blank]:
    if find(game.roster.engines, game.subject).wrecked:
        return
    yield from (Blank("Fought"), Blank("Destroyed"), Blank("Engines it destroyed", 0))
    if game.settings.lasting_damage:
        yield Blank("Lasting damage", 0)
