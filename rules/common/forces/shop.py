"""What a campaign adds to a game's requisitions or switches off, and spending on anything named."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Self

from rules.common.forces.models import Card, Force, G, U
from rules.common.forces.supply import NO_UNITS, Pay, brief
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Maybe, Number, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.text import Named, dotted, find, fold

_MOST_NOTED = 50
"""A card shows the latest things bought, and the history has them all."""


@dataclass(frozen=True, slots=True)
class Purchase:
    """The subject of `requisition`, such as `repair/u3`. The player picks a part left empty."""

    requisition: str
    unit: str = ""

    @classmethod
    def parse(cls, subject: str) -> Self:
        requisition, _, unit = subject.partition("/")
        return cls(requisition, unit)

    def __str__(self) -> str:
        return f"{self.requisition}/{self.unit}"


@dataclass(frozen=True)
class Purse:
    """A currency: RP, or a counter of the force or of each unit."""

    name: str
    of_units: bool = False

    @property
    def id(self) -> str:
        return f"{'unit' if self.of_units else 'force'} {self.name}"


RP = Purse("RP")


@dataclass(frozen=True)
class Extra:
    """A requisition that Warclerk pays for and records, and whose effect is the players' affair."""

    id: str
    name: str
    cost: int | None = None
    """The cost, or None if the player types it."""
    purse: Purse | None = None
    """What it is paid with, or None if the player picks that."""
    summary: str = ""

    @property
    def price(self) -> str:
        if self.purse is None:
            return "RP or a counter"
        return self.purse.name if self.cost is None else f"{self.cost:,} {self.purse.name}"


NAMED = Extra("named", "Something else", summary="name it, as from your codex")


@dataclass(frozen=True)
class Shop:
    spend: Callable[[Log, str, int, Named | None], None]
    """Takes a cost from the counter of this name, the unit's or else the force's."""
    off: Collection[str] = ()
    """The names of the game's requisitions that are switched off."""
    added: Sequence[Extra] = ()
    purses: Sequence[Purse] = ()


def _purses(force: Force[U], shop: Shop) -> list[Purse]:
    holders = {"", *(unit.id for unit in force.units)}
    kept = {fold(purse.name) for purse in (RP, *shop.purses)}
    own = (
        Purse(counter.name, of_units=bool(counter.unit))
        for counter in force.own_counters
        if counter.unit in holders and fold(counter.name) not in kept
    )
    return [RP, *shop.purses, *dict.fromkeys(own)]


def buy_extra(game: G, ask: Ask, log: Log, shop: Shop, extra: Extra, pay: Pay[G]) -> None:
    unit_id = Purchase.parse(game.subject).unit
    force, named = game.roster, extra is NAMED
    purses = [extra.purse] if extra.purse else _purses(force, shop)
    units = [find(force.units, unit_id)] if unit_id else force.units
    which: Pick[Card] | Maybe[Card] = Maybe(
        "unit", "For which unit?", units, none="The whole force", describe=brief, essential=True
    )
    if unit_id or all(purse.of_units for purse in purses):
        if not units:
            raise Refusal(NO_UNITS)
        which = Pick("unit", which.label, units, describe=brief)
    if named:
        details, intro = Text("what", "What are you buying?", hint="Everyone will see it."), []
    else:
        details = Text("what", "Any details", optional=True)
        intro = [Block(lines=[extra.price, extra.summary])]
    label, typed = "Its cost" if named else f"Its cost in {purses[0].name}", extra.cost is None
    low = 1 if typed else 0
    price = Number("cost", label, low=low, high=limits.FIGURE, default=extra.cost, when=typed)
    paid_with = Pick("purse", "Paid with", purses, default=RP)
    text, purse, cost, unit = ask.form(extra.name, details, paid_with, price, which, intro=intro)
    what = text if named else dotted(extra.name, text)
    if purse.of_units and unit is None:
        raise Refusal(f"{purse.name} is kept for each unit, so pick the one that pays.")
    if purse is RP:
        pay(game, log, what, cost)
    else:
        log.line(what)
        shop.spend(log, purse.name, cost, unit if purse.of_units else None)
    buyer = unit or force
    buyer.bought = [*buyer.bought, what][-_MOST_NOTED:]
    if unit:
        unit.invested |= bool(cost) and purse is RP
        log.unit(unit, f"Gains {what}")
