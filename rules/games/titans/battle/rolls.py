"""Whose dice a roll uses, so that nothing done in between can bring new ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rules.engine.ask import Ask
from rules.engine.dice import Dice
from rules.engine.questions import YesNo
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.games.titans.data.models import DamageSheet


@dataclass(frozen=True, slots=True)
class Rolls:
    """The dice of one attack, repair or other roll."""

    ask: Ask
    key: str
    late: bool = False
    """A correction has made them due."""

    def under(self, key: str) -> "Rolls":
        return replace(self, key=f"{self.key}/{key}")

    def question(self, key: str) -> str:
        """The key of a question about these dice. A correction may ask it of several events."""
        return f"{key}/{self.key}" if self.late else key

    def dice(
        self,
        key: str,
        dice: Dice,
        label: str,
        read: Callable[[Sequence[int]], str] | None = None,
        at: str = "",
    ) -> tuple[int, ...]:
        """`at` is a target. It is kept with the faces, as the table of a roll on one is."""
        return self.ask.dice(f"{self.key}/{key}", dice, label, read=read, keep="battle", table=at)

    def rolled_at(self, key: str) -> str:
        """The target of these D6, if they have been rolled before."""
        throw = self.ask.thrown.get(f"{self.key}/{key}:d6")
        return throw.table if throw else ""


def next_rolls(ask: Ask, sheet: DamageSheet, what: str) -> Rolls:
    """The dice of this engine's next use of a weapon, or next roll of a kind.

    An action's own dice move on whenever any engine takes that action, which would let a player
    undo a miss, fire something else, and fire again. The sheet's count moves only for this one.
    """
    sheet.rolled[what] = sheet.rolled.get(what, 0) + 1
    return Rolls(ask, f"{sheet.engine.id}/{what}/{sheet.rolled[what]}")


def late_rolls(ask: Ask, sheet: DamageSheet, event: str) -> Rolls:
    return Rolls(ask, f"late/{sheet.id}/{event}", late=True)


def unfinished(ask: Ask, sheet: DamageSheet) -> set[str]:
    """The weapons and kinds of roll whose `next_rolls` already have faces, rolled or typed."""
    keys = (key.split("/") for key in (*ask.thrown, *ask.answers))
    own = (key[1:3] for key in keys if len(key) > 3 and key[0] == sheet.engine.id)
    return {what for what, number in own if number == str(sheet.rolled.get(what, 0) + 1)}


def rolls_once_per(period: str, ask: Ask, sheet: DamageSheet, what: str, called: str) -> Rolls:
    """Warclerk counts no turns, so it asks before it repeats a roll that one tap would make."""
    fresh = YesNo(
        "new-turn",
        f"Is this a new {period}?",
        default=True,
        yes=f"A new {period}",
        no=f"The same {period}",
        when=what in sheet.rolled,
    )
    intro = [Block(lines=[f"It has rolled {called} before. That is once a {period}."])]
    ask.form(sheet.name, fresh, intro=intro, inline=True)
    if not ask[fresh]:
        raise Refusal(f"{sheet.name} rolls {called} once a {period}, so tap Cancel.")
    return next_rolls(ask, sheet, what)
