"""Whose dice a roll uses, so that nothing done in between can bring new ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.engine.ask import Ask
from rules.engine.dice import Dice
from rules.games.titans.models import DamageSheet


@dataclass(frozen=True, slots=True)
class Rolls:
    """The dice of one attack, repair or other roll."""

    ask: Ask
    key: str

    def under(self, key: str) -> "Rolls":
        return Rolls(self.ask, f"{self.key}/{key}")

    def dice(
        self, key: str, dice: Dice, label: str, read: Callable[[Sequence[int]], str] | None = None
    ) -> tuple[int, ...]:
        return self.ask.dice(f"{self.key}/{key}", dice, label, read=read, keep="battle")


def next_rolls(ask: Ask, sheet: DamageSheet, what: str) -> Rolls:
    """The dice of this engine's next use of a weapon, or next roll of a kind.

    An action's own dice move on whenever any engine takes that action, which would let a player
    undo a miss, fire something else, and fire again. The sheet's count moves only for this one.
    """
    sheet.rolled[what] = sheet.rolled.get(what, 0) + 1
    return Rolls(ask, f"{sheet.engine.id}/{what}/{sheet.rolled[what]}")
