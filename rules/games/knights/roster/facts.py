"""A Household or Legion as a correction compares it, and what is always true of one."""

from collections.abc import Iterator

from rules.campaign.facts import Facts, Fault, History
from rules.games.knights.data.models import Household, Knights, Pilot
from rules.games.knights.data.units import Banner, Unit
from rules.games.knights.roster.armoury import ARMOURY


def _of_card(roster: Household, card: Unit | Pilot) -> Facts:
    if isinstance(card, Pilot):
        unit = roster.unit(card.unit)
        return Facts({"XP": card.xp}, states=[f"with {unit.name}" if unit else "in reserve"])
    if isinstance(card, Banner):
        return Facts({"Knights": len(card.standing)}, states=["Veteran"] if card.veteran else [])
    crew = roster.crew_of(card)
    return Facts({"crew XP": crew.xp if crew else 0}, [card.damage] if card.damage else [])


def facts(game: Knights) -> dict[str, Facts]:
    roster = game.roster
    short = {"Armoury points in debt": max(0, -roster.armoury)}
    own = Facts({"Armoury points": roster.armoury}, short=short)
    return {"": own} | {card.id: _of_card(roster, card) for card in roster.cards}


def audit(game: Knights, past: History) -> Iterator[Fault]:
    roster = game.roster
    carried = sum(line.points for line in roster.statement if line.carried)
    yield from past.check_total(ARMOURY, game.name_of(roster), carried, "an Armoury")
    for pilot in roster.pilots:
        yield from past.check_total(pilot, game.name_of(pilot), pilot.xp, "XP")
        if pilot.unit and not roster.unit(pilot.unit):
            remedy = "Move them with /organiser adjust."
            yield Fault(game.name_of(pilot), "is with a unit that is not on the roster", remedy)
    for banner in roster.banners:
        if sum(commander.unit == banner.id for commander in roster.commanders) > 1:
            remedy = "Move one of them with /organiser adjust."
            yield Fault(game.name_of(banner), "has two commanders", remedy)
