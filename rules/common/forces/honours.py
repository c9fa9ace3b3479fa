"""The honours that a force is owed, and what is always true of its ranks."""

from collections.abc import Iterator, Sequence

from rules.campaign.facts import Facts, Fault, History
from rules.common.forces.experience import Ranks
from rules.common.forces.models import Card, Force, ForceGame, U
from rules.engine.ask import Ask


def owing(force: Force[U], ask: Ask, units: Sequence[U]) -> list[U]:
    """Those of these units that are owed an honour, and any other that has a choice waiting."""
    return [
        unit
        for unit in force.units
        if unit.honours_owed and (unit in units or ask.kept_choices(unit.honour_choices))
    ]


def turn_to_next(ask: Ask, unit: Card) -> bool:
    """Whether the unit's next honour can be settled now. Its `honour_key` is then that one's."""
    number = ask.next_choice(unit.honour_choices, unit.honours_settled)
    if not unit.honours_owed or number is None:
        return False
    unit.honours_settled = number
    return True


def force_facts(force: Force[U]) -> Facts:
    short = {"RP in debt": max(0, -force.rp), "points over the Supply Limit": force.excess}
    figures = {"RP": force.rp, "points of Supply Limit": force.supply_limit}
    return Facts(figures, force.bought, short=short)


def card_facts(unit: Card, holds: Sequence[str], tallies: dict[str, int]) -> Facts:
    honours = [
        *(honour.name for honour in unit.honours),
        *["an honour to take"] * unit.honours_owed,
    ]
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
