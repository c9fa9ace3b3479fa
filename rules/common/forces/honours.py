"""Settling the Battle Honours that units are owed, one choice at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from rules.campaign.game import AnyGame
from rules.common.choices import choosing
from rules.common.forces.models import Card, Honour, U
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option
from rules.engine.refusal import Refusal
from rules.engine.text import count, find

LATER, ALL_LATER = Option("later", "Decide later"), Option("all-later", "Decide all later")


@dataclass(frozen=True)
class Honours(Generic[U]):
    """A game's own part in settling honours."""

    choose: Callable[[AnyGame, Ask, Log, U, list[Option]], Option]
    """Ask for one honour, with these ways to put it off, and take it. Gives the option picked."""
    if_put_off: str
    """What is left to do, in the words that follow "2 honours"."""
    is_owed: Callable[[AnyGame, U], bool] = lambda game, unit: bool(unit.honours_owed)
    prepare: Callable[[AnyGame, Ask, Log, U], None] = lambda *given: None
    """Runs as each unit's turn comes, even if it then has nothing to choose."""

    def action(self, game: AnyGame, ask: Ask, log: Log) -> None:
        units = [find(game.roster.units, game.subject)] if game.subject else game.roster.units
        if not self._waiting(game, ask, units):
            raise Refusal("No Battle Honour is owed, so earn a rank first.")
        self.settle(game, ask, log, units)

    def settle(self, game: AnyGame, ask: Ask, log: Log, units: Sequence[U]) -> None:
        """Settle what these units are owed, or leave it for later."""
        waiting, picked = self._waiting(game, ask, units), None
        for unit in waiting:
            self.prepare(game, ask, log, unit)
            put_off = [LATER] if unit is waiting[-1] else [LATER, ALL_LATER]
            while picked is not ALL_LATER and self.is_owed(game, unit) and _turn_to_next(ask, unit):
                with choosing(game, ask, unit.honour_key):
                    picked = self.choose(game, ask, log, unit, put_off)
                if picked is LATER:
                    break
            if self.is_owed(game, unit):
                ask.put_off.add(unit.honour_key)
                log.unit(unit, f"{count(unit.honours_owed, 'honour')} {self.if_put_off}")

    def _waiting(self, game: AnyGame, ask: Ask, units: Sequence[U]) -> list[U]:
        """Those of these units that are owed an honour, and any other that has a choice waiting."""
        owed = [unit for unit in game.roster.units if self.is_owed(game, unit)]
        return [unit for unit in owed if unit in units or ask.kept_choices(unit.honour_choices)]


def _turn_to_next(ask: Ask, unit: Card) -> bool:
    """Whether the unit's next honour can be settled now. Its `honour_key` is then that one's."""
    number = ask.next_choice(unit.honour_choices, unit.honours_settled)
    if number is not None:
        unit.honours_settled = number
    return number is not None


def record_honour(ask: Ask, log: Log, unit: Card, honour: Honour, replaced: str = "") -> None:
    """The unit has been given this for the honour that it was owed."""
    ask.chosen[unit.honour_key] = honour.name
    unit.settle_honour()
    log.unit(unit, in_place_of(f"{honour.kind}: {honour.name}", replaced))
    log.news(f"🎖️ {log.name_of(unit)}: {honour.name}")


def in_place_of(gained: str, replaced: str) -> str:
    return f"{gained}, in place of {replaced}" if replaced else gained
