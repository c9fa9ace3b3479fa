"""What to note on a printed card during the game, because the report will ask it."""

from collections.abc import Iterator

from rules.campaign.system import Blank
from rules.engine.text import find
from rules.games.knights.data.models import Commander, Knights
from rules.games.knights.data.units import Banner, Titan


def for_unit(game: Knights) -> Iterator[Blank]:
    match find(game.roster.cards, game.subject):
        case Banner() as banner:
            yield Blank("Fought")
            yield from (Blank(f"{knight.name} lost") for knight in banner.standing)
        case Titan() as titan:
            yield from (Blank("Fought"), Blank("Destroyed"))
            if game.roster.crew_of(titan):
                yield from (Blank("Crew lived"), Blank("Crew XP", 0))
            yield from (Blank("Weapons disabled when it fell", 0), Blank("Lasting damage", 0))
        case Commander(unit=str()):
            yield Blank("Titans and whole Banners killed", 0)
            yield Blank("If felled, by what kind of hit", 0)
