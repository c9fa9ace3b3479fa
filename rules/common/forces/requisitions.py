"""Choosing a requisition and buying it, and the steps of those that both games have."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from rules.common.forces import supply
from rules.common.forces.editing import MOST_MODELS, wargear_question
from rules.common.forces.models import Card, ForceGame, G, U
from rules.common.forces.shop import NAMED, Extra, Purchase, Shop
from rules.common.forces.supply import Pay, brief, points_question, reprice
from rules.common.steps import log_change
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Number, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Menu, do
from rules.engine.tables import Row
from rules.engine.text import find


@dataclass(frozen=True)
class Requisition(Generic[G, U]):
    id: str
    name: str
    cost: int | str
    """The RP that are taken before `buy`. If `buy` takes them itself, its price in words."""
    summary: str
    buy: Callable[[G, Ask, Log, U], None] | None = None
    """Buys it for a unit. Increase Supply Limit, which is for no unit, has None."""
    barred: Callable[[G, U], str] = lambda game, unit: ""
    """Why a unit may not take it, worded to follow the unit's name."""
    adds_supply: int = 0

    @property
    def price(self) -> str:
        return self.cost if isinstance(self.cost, str) else f"{self.cost} RP"

    def button(self, unit: U | None = None) -> Button:
        subject = str(Purchase(self.id, unit.id if unit else ""))
        return Button(self.name, do("requisition", subject), hint=_terms(self))


def increase_supply(points: int) -> Requisition[Any, Any]:
    return Requisition("supply", supply.INCREASE_SUPPLY, 1, f"+{points} points", adds_supply=points)


def menu(game: G, unit: U, own: Sequence[Requisition[G, U]], shop: Shop) -> Menu:
    """The menu of requisitions on a unit's card."""
    sold = [one for one in own if one.buy and one.name not in shop.off]
    buttons = [one.button(unit) for one in sold if not one.barred(game, unit)]
    other = do("requisition", str(Purchase(NAMED.id, unit.id)))
    return Menu("Requisition…", [*buttons, Button(NAMED.name, other, hint=_terms(NAMED))])


def _terms(one: Requisition[G, U] | Extra) -> str:
    return f"{one.price}: {one.summary}" if one.summary else one.price


def choose(
    game: G, ask: Ask, own: Sequence[Requisition[G, U]], shop: Shop, note: str = ""
) -> Requisition[G, U] | Extra:
    """The requisition that the button named, or else the one that the player picks."""
    every: list[Requisition[G, U] | Extra] = [*own, *shop.added, NAMED]
    offered = [one for one in every if isinstance(one, Extra) or one.name not in shop.off]
    if named := Purchase.parse(game.subject).requisition:
        chosen = find(every, named, "requisition")
        if chosen not in offered:
            raise Refusal(f"{chosen.name} is switched off here, so choose another requisition.")
        return chosen
    which = Pick("requisition", "Which?", offered, describe=_terms)
    funds = f"You {'are' if game.roster.rp < 0 else 'have'} {game.roster.rp_text}."
    return ask.one("Requisition", which, intro=[Block(lines=[funds], small=note)])


def _ask_unit(game: G, ask: Ask, requisition: Requisition[G, U]) -> U:
    units: list[U] = game.roster.units
    if not units:
        raise Refusal(supply.NO_UNITS)
    if named := Purchase.parse(game.subject).unit:
        units = [find(units, named)]
    eligible = [unit for unit in units if not requisition.barred(game, unit)]
    if not eligible:
        problem = f"{game.name_of(units[0])} {requisition.barred(game, units[0])}"
        if len(units) > 1:
            problem += ", and no other unit qualifies"
        raise Refusal(f"{problem}, so choose something other than {requisition.name}.")
    return ask.one(requisition.name, Pick("unit", "For which unit?", eligible, describe=brief))


def buy(game: G, ask: Ask, log: Log, requisition: Requisition[G, U], pay: Pay[G]) -> None:
    unit = _ask_unit(game, ask, requisition) if requisition.buy else None
    if isinstance(requisition.cost, int):
        pay(game, log, requisition.name, requisition.cost)
    supply.raise_limit(game.roster, requisition.adds_supply, log)
    if requisition.buy and unit:
        requisition.buy(game, ask, log, unit)
        unit.invested = True


def replaced_question(key: str, unit: Card, hint: str = "") -> Many[str]:
    weapons = dict.fromkeys(honour.weapon for honour in unit.honours if honour.weapon)
    return Many(key, "Does it replace any of these?", [*weapons], hint=hint)


def rearm(game: ForceGame[U], ask: Ask, log: Log, unit: U, replaced: Many[str]) -> list[str]:
    """Change a unit's wargear and points. Gives the weapons with honours that it gives up."""
    wargear, points, weapons = ask.form(
        game.name_of(unit), wargear_question(unit.wargear), points_question(unit.points), replaced
    )
    if (wargear, points, weapons) == (unit.wargear, unit.points, []):
        raise Refusal("That is the wargear it has, so change it or keep your RP.")
    log_change(log, unit, "Wargear", unit.wargear, wargear)
    unit.wargear = wargear
    reprice(game, log, unit, points)
    return weapons


def remove_scar(ask: Ask, title: str, scars: list[Row]) -> str:
    """Take away the scar that the player picks, and give the line that says so."""
    scar = ask.one(title, Pick("scar", "Remove which scar?", scars, describe=lambda r: r.effect))
    scars.remove(scar)
    return f"Recovers from {scar.name}"


def add_models(game: ForceGame[U], ask: Ask, log: Log, unit: U) -> None:
    now = Block(game.name_of(unit), [unit.brief, f"{unit.models} models" if unit.models else ""])
    models, points = ask.form(
        "Fresh Recruits",
        Number("models", "Models in all", low=max(unit.models, 1) + 1, high=MOST_MODELS),
        points_question(label="Its points with them"),
        intro=[now],
    )
    if points < unit.points:
        raise Refusal(f"More models can't cost less, so give {unit.points:,} points or more.")
    reprice(game, log, unit, points)
    log_change(log, unit, "Models", unit.models or "not given", models)
    unit.models = models
