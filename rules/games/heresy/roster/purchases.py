"""Choosing a Requisition Request, and whether RP can be spent on it now."""

from rules.common.forces import requisitions, supply
from rules.common.forces.shop import Extra
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.sheets import Button, do
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import Heresy
from rules.games.heresy.roster import spending
from rules.games.heresy.roster.requisitions import (
    ALL,
    EVEN_IN_DEATH,
    REARM,
    SUPPLY,
    HeresyRequisition,
    pay_for,
)
from rules.season.play import for_forces


def on_offer(game: Heresy) -> list[HeresyRequisition]:
    return [one for one in ALL if for_forces.sells(game, one.name)]


def requisition(game: Heresy, ask: Ask, log: Log) -> None:
    def pay(what: str, cost: int) -> None:
        if cost:
            spending.check_window(game, what)
            spending.pay(game, log, what, cost)
        else:
            log.line(f"{what}: no RP")

    shut = (
        "Until your last battle of this Chapter is played, RP buy only Rearm and Resupply, "
        "a Fruit of Victory, or a chassis for someone who has just died."
    )
    shop = for_forces.shop(game)
    chosen = requisitions.choose(game, ask, ALL, shop, "" if spending.window_open(game) else shut)
    if isinstance(chosen, Extra):
        requisitions.buy_extra(game, ask, log, shop, chosen, pay)
    else:
        _buy(game, ask, log, chosen)
    if game.roster.rp and spending.window_open(game):
        log.offers.append(Button("Another requisition", do("requisition")))


def _buy(game: Heresy, ask: Ask, log: Log, chosen: HeresyRequisition) -> None:
    # Internment checks its own timing, since it may also follow a death at once.
    if chosen not in (REARM, EVEN_IN_DEATH) and chosen.id != game.roster.fruit:
        spending.check_window(game, chosen.name)
    if chosen.buy:
        requisitions.buy_for_a_unit(game, ask, log, chosen)
    else:
        pay_for(game, log, SUPPLY, 1)
        supply.raise_limit(game.roster, tables.SUPPLY_INCREASE, log)
