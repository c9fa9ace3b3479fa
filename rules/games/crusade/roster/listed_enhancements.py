"""Paying RP for the Enhancements that an imported matched-play list takes for granted."""

from collections.abc import Mapping, Sequence

from rules.common.forces.supply import spend_rp
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Number, Option, Pick, YesNo
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.text import count
from rules.games.crusade.data.models import Crusade, Enhancement, Unit
from rules.games.crusade.roster.requisitions import RENOWNED_HEROES, heroes_cost
from rules.lists import ListedUnit
from rules.season.play import for_forces

_PAY, _PAID = Option("pay", "Pay now"), Option("paid", "Already paid")
_LEAVE_OUT = Option("out", "Leave it out")


def price(ask: Ask, log: Log, unit: Unit, listed: ListedUnit) -> int:
    """A points update neither gives an Enhancement nor takes its cost away."""
    held, named = unit.enhancement, listed.enhancement
    if named and not held:
        log.unit(unit, f"{named.name} is left out: buy it with {RENOWNED_HEROES.name}.")
        return max(0, listed.points - named.points) if named.points else listed.points
    if held and held.points and not named and listed.points != unit.points:
        label = f"Is its Enhancement in the {listed.points:,} pts?"
        no, hint = f"No, add {held.points}", f"The list doesn't name {held.name}."
        likely = 2 * (unit.points - listed.points) < held.points
        question = YesNo(f"included/{unit.id}", label, default=likely, no=no, hint=hint)
        if not ask.one(ask.name_of(unit), question):
            return listed.points + held.points
    return listed.points


def _cost(held: int, more: int) -> int:
    return sum(heroes_cost(before) for before in range(held, held + more))


def _on_sale(game: Crusade, wanted: int) -> int:
    """How many of a list's Characters may buy one as they join."""
    if not for_forces.sells(game, RENOWNED_HEROES.name):
        return 0
    if game.settings.joining_enhancement == "any Character":
        return wanted
    return 0 if game.roster.has_had_character else 1


def decide(game: Crusade, ask: Ask, log: Log, new: Sequence[Unit]) -> dict[str, Option]:
    """Ask whether each listed Enhancement is paid for or left out. Gives the choice by unit id."""
    force, bearers = game.roster, [(unit, unit.enhancement) for unit in new if unit.enhancement]
    held, on_sale = force.enhancements, _on_sale(game, len(bearers))
    questions = [
        Pick(
            f"pay/{unit.id}",
            f"{unit.name}: {enhancement.name}",
            [_PAY, _PAID, _LEAVE_OUT] if on_sale else [_PAID, _LEAVE_OUT],
            default=_PAY if nth <= on_sale and _cost(held, nth) <= force.rp else _LEAVE_OUT,
        )
        for nth, (unit, enhancement) in enumerate(bearers, 1)
    ]
    why = f"An Enhancement costs {heroes_cost(held)} RP, and each further one more, up to 3."
    intro = [Block(lines=[f"{why} You have {force.rp}." if on_sale else "None can be bought now."])]
    chosen = ask.form(RENOWNED_HEROES.name, *questions, intro=intro)
    if chosen.count(_PAY) > on_sale:
        raise Refusal("Only your first Character joins with an Enhancement, so pay for just one.")
    decided = {unit.id: choice for (unit, _), choice in zip(bearers, chosen, strict=True)}
    _leave_out(ask, log, [bearer for bearer in bearers if decided[bearer[0].id] is _LEAVE_OUT])
    return decided


def _leave_out(ask: Ask, log: Log, bearers: Sequence[tuple[Unit, Enhancement]]) -> None:
    prices = [
        Number(
            f"pay/{unit.id}/points",
            f"Points of {enhancement.name}",
            hint=f"To take off the {unit.points:,} of {unit.name}.",
            high=unit.points,
            default=enhancement.points,
            when=not enhancement.points,
        )
        for unit, enhancement in bearers
    ]
    for (unit, enhancement), points in zip(bearers, ask.form("Left out", *prices), strict=True):
        unit.points, unit.enhancement = unit.points - points, None
        log.line(f"{enhancement.name} is left out of {unit.name}: −{points} pts")


def settle(game: Crusade, log: Log, joining: Sequence[Unit], decided: Mapping[str, Option]) -> None:
    force = game.roster
    paying = [unit for unit in joining if decided.get(unit.id) is _PAY]
    if paying:
        cost = _cost(force.enhancements - len(paying), len(paying))
        if cost > force.rp and not game.stays_bought:
            raise Refusal(
                f"That takes {cost} RP and you have {force.rp}, so leave an Enhancement out.",
                question=f"pay/{paying[-1].id}",
            )
        spend_rp(game, log, RENOWNED_HEROES.name, cost)
    if free := sum(decided.get(unit.id) is _PAID for unit in joining):
        log.line(f"No RP spent here on {count(free, 'Enhancement')}.")
        log.news(f"❗ No RP spent here on {count(free, 'Enhancement')}")
    for unit in joining:
        if unit.enhancement:
            force.use_first_character(unit)
