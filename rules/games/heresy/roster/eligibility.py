"""Why a unit may not take a requisition, worded to follow its name. Empty when it may."""

from rules.games.heresy.data import tables
from rules.games.heresy.data.models import Character, Heresy, Unit
from rules.games.heresy.data.tables import RANKS


def no_card(game: Heresy, unit: Unit) -> str:
    if unit.unique:
        return "is Unique and never advances"
    return "" if unit.state == "ready" else f"is {unit.state}"


def no_character(game: Heresy, unit: Unit) -> str:
    if why := no_card(game, unit):
        return why
    return "" if unit.present else "has no Character"


def too_senior(game: Heresy, unit: Unit) -> str:
    if why := no_card(game, unit):
        return why
    return "has reached Grizzled" if unit.rank >= RANKS.named("Grizzled") else ""


def no_recruits(game: Heresy, unit: Unit) -> str:
    if why := too_senior(game, unit):
        return why
    return "is an Independent Character" if tables.INDEPENDENT in unit.keywords else ""


def unblooded(game: Heresy, unit: Unit) -> str:
    if why := no_character(game, unit):
        return why
    return "is not yet Blooded" if unit.rank < RANKS.named("Blooded") else ""


def no_fatality(game: Heresy, unit: Unit) -> str:
    return "" if any(c.state == "dead" for c in unit.characters) else "has had no Fatality"


def promoted(unit: Unit) -> list[Character]:
    return [character for character in unit.present if character.promotions]


def scarred(unit: Unit) -> list[Character]:
    return [character for character in unit.present if character.scars]


def no_promotion(game: Heresy, unit: Unit) -> str:
    return "" if promoted(unit) else "has had no Field Promotion"


def no_scar(game: Heresy, unit: Unit) -> str:
    return "" if scarred(unit) else "has no Character here with a scar"
