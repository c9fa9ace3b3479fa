"""Who was fielded, and how the two sides' Crusade Points compare."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rules.campaign.game import AnyGame
from rules.common.figures import SeatFigure
from rules.common.forces.models import Figures, Force, ForceGame, ForceSide, U
from rules.common.forces.sheets import cp_text
from rules.common.forces.supply import brief
from rules.common.latecomers import in_time
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.questions import Many
from rules.engine.text import count

F = TypeVar("F", bound=ForceSide)


FIELDED_CP = SeatFigure[ForceSide](
    "Fielded CP",
    frozen=lambda side: side.cp,
    stated=lambda side: side.cp_stated,
    settled=lambda side: side.army_known,
)


def freeze(side: F, force: Force[U], army: Sequence[U], figures: Callable[[U], Figures]) -> F:
    side.figures = {unit.id: figures(unit) for unit in force.units}
    side.army = [unit.id for unit in army]
    return side


def field(game: ForceGame[U], army: Sequence[U], figures: Callable[[U], Figures]) -> None:
    """Record the army. Its figures stay as frozen, unless the battle is still to be fought."""
    side = game.side
    frozen = {} if side.stale or game.battle.status == "live" else side.figures
    freeze(side, game.roster, army, lambda unit: frozen.get(unit.id) or figures(unit))
    side.army_known, side.stale = True, False


def army_question(
    game: AnyGame, usual: Sequence[U], describe: Callable[[U], str] = brief
) -> Many[U]:
    force, side = game.roster, game.side
    default = force.among(side.army) if side.army_known else in_time(game, usual)
    return Many("army", "Which units fought?", force.units, default=default, describe=describe)


def narrow(ask: Ask, question: Many[U]) -> Sequence[U]:
    """The units to offer in a report's first form.

    A short roster gives its army in that same form. A long one gives it beforehand, so that the
    other lists fit one menu each.
    """
    if len(question.items) > limits.SHORT_LIST:
        question.default, question.when = ask.one("The army", question), False
        return question.default
    return question.items


def with_named(army: Sequence[U], offered: Sequence[U], *named: Sequence[U]) -> list[U]:
    """A unit that was destroyed or made a kill has fought, ticked or not."""
    fought = {unit.id for units in (army, *named) for unit in units}
    return [unit for unit in offered if unit.id in fought]


def army_line(side: ForceSide) -> str:
    points = sum(side.figures[unit].points for unit in side.army)
    units = count(len(side.army), "unit")
    return f"{units} · {points:,} pts · {cp_text(side.cp)}"


def fielded(game: ForceGame[U]) -> list[U]:
    """The mustered army or, without a muster, every unit that might be in it."""
    units = game.roster.among(game.side.army) if game.side.army_known else []
    return units or list(game.roster.units)
