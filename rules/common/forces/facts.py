"""A force and its cards as a correction compares them, and what is always true of a card."""

from collections.abc import Iterator, Sequence

from rules.campaign.facts import Facts, Fault, History
from rules.common.forces.experience import Ranks
from rules.common.forces.models import Card, Force, ForceGame, U


def force_facts(force: Force[U]) -> Facts:
    short = {"RP in debt": max(0, -force.rp), "points over the Supply Limit": force.excess}
    figures = {"RP": force.rp, "points of Supply Limit": force.supply_limit}
    return Facts(figures, force.bought, short=short)


def card_facts(unit: Card, holds: Sequence[str], tallies: dict[str, int]) -> Facts:
    honours = [honour.name for honour in unit.honours] + ["an honour to take"] * unit.honours_owed
    figures = {"XP": unit.xp, "pts": unit.points}
    return Facts(figures, [*honours, *holds, *unit.bought], tallies)


def audit_card(
    game: ForceGame[U], past: History, unit: U, ranks: Ranks, granted: int = 0
) -> Iterator[Fault]:
    """`granted` are the honours that it has been given beyond those of its ranks."""
    name = game.name_of(unit)
    remedy = "With /organiser adjust, remove any honour that it has twice, and set Honours owed."
    yield from past.check_total(unit, name, unit.xp, "XP")
    if unit.honours_owed < 0:
        yield Fault(name, "is owed less than no honours", remedy, str(unit.honours_owed))
    held, earned = len(unit.honours) + unit.honours_owed, ranks.of(unit) + granted
    if held > earned and unit.id not in past.set_by_hand:
        figures = f"{held} held or owed, and {earned} earned"
        yield Fault(name, "has more honours than it has earned", remedy, figures)
