"""What to note on a printed card during the game, because the report will ask it."""

from collections.abc import Iterator

from rules.campaign.system import Blank
from rules.engine.text import find
from rules.games.crusade.data.models import Crusade


def for_unit(game: Crusade) -> Iterator[Blank]:
    unit = find(game.roster.units, game.subject)
    yield from (Blank("Fought"), Blank("Destroyed"))
    if unit.may_be_marked:
        yield Blank("Marked for Greatness")
    yield Blank("Kills", 5)
    if unit.gains_xp:
        yield from (Blank(f"Agenda {n + 1} XP", 5) for n in range(game.settings.agendas))
        if game.settings.mission_focussed:
            yield Blank("Mission Focussed", 5)
