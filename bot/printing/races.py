"""The race for the lead, as the data that race.typ draws for the channel and for the book."""

from collections.abc import Sequence
from pathlib import Path

from bot.printing.typesetting import Data, png
from rules.season.standings.race import Race

_COLOURS = 8


def data(race: Race, alliances: Sequence[str]) -> Data:
    """In a race of alliances each has its colour on the map. Other colours go by rank."""
    names = [runner.name for runner in race.runners]
    order = alliances if {*names} == {*alliances} and len(names) <= _COLOURS else names
    runners = [runner._asdict() | {"colour": order.index(runner.name)} for runner in race.runners]
    return race._asdict() | {"runners": runners}


def picture(folder: Path, race: Race, alliances: Sequence[str]) -> bytes:
    return png("race_picture", data(race, alliances), folder)
