"""What to note on a printed card during the game, because the report will ask it."""

from collections.abc import Iterator

from rules.campaign.system import Blank
from rules.engine.text import find
from rules.games.heresy.data.models import Heresy


def for_unit(game: Heresy) -> Iterator[Blank]:
    unit = find(game.roster.units, game.subject)
    if unit.state != "ready":
        return
    yield Blank("Fought")
    if unit.unique:
        return
    yield from (Blank("Destroyed"), Blank("Marked for Greatness"))
    yield from (Blank("Units it wiped out", 0), Blank("Other points destroyed", 0))
    yield Blank("Higher ranks finished or broken", 3)
    for character in unit.present:
        yield Blank("If slain, how" if unit.lone else f"If {character.name} is slain, how", 0)
