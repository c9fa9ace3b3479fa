"""Who was fielded, and how the two sides' Crusade Points compare."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rules.campaign.game import AnyGame
from rules.common.figures import SeatFigure
from rules.common.forces.models import Figures, ForceGame, ForceSide, U
from rules.common.forces.sheets import cp_text
from rules.common.forces.supply import brief, over_limit
from rules.common.latecomers import in_time
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.questions import Many, Number
from rules.engine.refusal import Refusal
from rules.engine.text import count, dotted

F = TypeVar("F", bound=ForceSide)


FIELDED_CP = SeatFigure[ForceSide](
    "Fielded CP",
    frozen=lambda side: side.cp,
    stated=lambda side: side.cp_stated,
    settled=lambda side: side.army_known,
)


def freeze(
    game: ForceGame[U],
    side: F,
    units: Sequence[U],
    army: Sequence[U],
    figures: Callable[[U], Figures],
) -> F:
    """`units` are all that could fight, and `army` those that did or probably will."""
    side.figures = {u.id: figures(u).model_copy(update={"name": game.name_of(u)}) for u in units}
    side.army = [unit.id for unit in army]
    return side


def field(game: ForceGame[U], army: Sequence[U], figures: Callable[[U], Figures]) -> None:
    """Record the army. Its figures stay as frozen, unless the battle is still to be fought."""
    side = game.side
    frozen = {} if side.provisional or game.battle.is_live else side.figures
    freeze(game, side, game.roster.units, army, lambda unit: frozen.get(unit.id) or figures(unit))
    side.army_known, side.provisional = True, False


def remember(game: ForceGame[U], army: Sequence[U]) -> None:
    """What the next muster and report start from."""
    force = game.roster
    force.last_army = [unit.id for unit in army]
    force.battle_size = game.side.size or force.battle_size


def size_question(game: AnyGame) -> Number:
    force, sizes = game.roster, (game.side_of(roster).size for roster in game.battle.rosters)
    agreed = game.side.size or max(sizes) or force.battle_size or force.supply_limit
    over = f"You are {over_limit(force)}." if force.excess else ""
    return Number(
        "size", "Agreed size, in points", low=1, high=9_999_999, default=agreed, hint=over
    )


def check_size(points: int, size: int) -> None:
    if points > size:
        raise Refusal(
            f"That army is {points:,} points and the agreed size is {size:,}, so leave a unit out."
        )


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


def army_lines(game: ForceGame[U]) -> list[str]:
    """For the muster's receipt and the battle's card."""
    side, force = game.side, game.roster
    points = sum(unit.points for unit in side.fielded.values())
    size = f"{points:,}/{side.size:,} pts" if side.size else f"{points:,} pts"
    line = dotted(count(len(side.fielded), "unit"), size, cp_text(side.cp))
    return [line, f"❗ {over_limit(force)}"] if force.excess else [line]


def fielded(game: ForceGame[U]) -> list[U]:
    """The mustered army or, without a muster, every unit that might be in it."""
    units = game.roster.among(game.side.army) if game.side.army_known else []
    return units or list(game.roster.units)
