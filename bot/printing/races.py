"""The race for the lead, as the data that race.typ draws for the channel and for the book."""

from pathlib import Path

from bot.printing.typesetting import Data, png
from rules.season.race import Race


def data(race: Race) -> Data:
    return race._asdict() | {"runners": [runner._asdict() for runner in race.runners]}


def picture(folder: Path, race: Race) -> bytes:
    return png("race_picture", data(race), folder)
