"""Choosing a requisition, and the unit that it is for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.common.forces.models import Card, ForceGame, U
from rules.common.forces.shop import NAMED, Extra, Purchase, Shop
from rules.common.forces.supply import NO_UNITS, points_question, reprice
from rules.common.steps import log_change
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Number, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Menu, do
from rules.engine.text import find

G = TypeVar("G", bound=ForceGame[Any])

MOST_MODELS = 999


@dataclass(frozen=True)
class Requisition(Generic[G, U]):
    id: str
    name: str
    price: str
    summary: str
    buy: Callable[[G, Ask, Log, U], None] | None = None
    """Buys it for a unit. Increase Supply Limit, which is for no unit, has None."""
    barred: Callable[[G, U], str] = lambda game, unit: ""
    """Why a unit may not take it, worded to follow the unit's name."""

    def button(self, unit: U | None = None) -> Button:
        subject = str(Purchase(self.id, unit.id if unit else ""))
        return Button(self.name, do("requisition", subject), hint=_terms(self))


def menu(game: G, unit: U, offered: Sequence[Requisition[G, U]]) -> Menu:
    """The menu of requisitions on a unit's card."""
    buttons = [one.button(unit) for one in offered if one.buy and not one.barred(game, unit)]
    other = do("requisition", str(Purchase(NAMED.id, unit.id)))
    return Menu("Requisition…", [*buttons, Button(NAMED.name, other, hint=_terms(NAMED))])


def _terms(one: Requisition[G, U] | Extra) -> str:
    return f"{one.price}: {one.summary}" if one.summary else one.price


def choose(
    game: G, ask: Ask, own: Sequence[Requisition[G, U]], shop: Shop, note: str = ""
) -> Requisition[G, U] | Extra:
    """The requisition that the button named, or else the one that the player picks."""
    every: list[Requisition[G, U] | Extra] = [*own, *shop.added, NAMED]
    offered = [one for one in every if isinstance(one, Extra) or shop.sells(one.name)]
    if named := Purchase.parse(game.subject).requisition:
        chosen = find(every, named, "requisition")
        if chosen not in offered:
            raise Refusal(f"{chosen.name} is switched off here, so choose another requisition.")
        return chosen
    which = Pick("requisition", "Which?", offered, describe=_terms)
    funds = f"You {'are' if game.roster.rp < 0 else 'have'} {game.roster.rp_text}."
    intro = [Block(lines=[funds], small=note)]
    return ask.one("Requisition", which, intro=intro)


def buy_for_a_unit(game: G, ask: Ask, log: Log, requisition: Requisition[G, U]) -> None:
    assert requisition.buy
    units: list[U] = game.roster.units
    if not units:
        raise Refusal(NO_UNITS)
    if named := Purchase.parse(game.subject).unit:
        units = [find(units, named)]
    eligible = [unit for unit in units if not requisition.barred(game, unit)]
    if not eligible:
        problem = f"{game.name_of(units[0])} {requisition.barred(game, units[0])}"
        if len(units) > 1:
            problem += ", and no other unit qualifies"
        raise Refusal(f"{problem}, so choose something other than {requisition.name}.")
    which = Pick("unit", "For which unit?", eligible, describe=lambda unit: unit.brief)
    unit = ask.one(requisition.name, which)
    requisition.buy(game, ask, log, unit)
    unit.invested = True


def enhanced_weapons(unit: Card) -> list[str]:
    return [*dict.fromkeys(honour.weapon for honour in unit.honours if honour.weapon)]


def rearm(game: ForceGame[U], log: Log, unit: U, wargear: str, points: int) -> None:
    log_change(log, unit, "Wargear", unit.wargear, wargear)
    unit.wargear = wargear
    reprice(game, log, unit, points)


def add_models(game: ForceGame[U], ask: Ask, log: Log, unit: U) -> None:
    now = Block(game.name_of(unit), [unit.brief, f"{unit.models} models" if unit.models else ""])
    models, points = ask.form(
        "Fresh Recruits",
        Number("models", "Models in all", low=max(unit.models, 1) + 1, high=MOST_MODELS + 1),
        points_question(label="Its points with them"),
        intro=[now],
    )
    if points < unit.points:
        raise Refusal(f"More models can't cost less, so give {unit.points:,} points or more.")
    reprice(game, log, unit, points)
    log_change(log, unit, "Models", unit.models or "not given", models)
    unit.models = models
