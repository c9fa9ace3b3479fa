"""Who was fielded, and how the two sides' Crusade Points compare."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rules.campaign.game import AnyGame
from rules.common.forces.models import ForceGame, ForceSide, Snapshot, U
from rules.common.forces.sheets import cp_text
from rules.common.forces.supply import brief, over_limit
from rules.common.latecomers import in_time
from rules.common.seat_figures import SeatFigure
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


def freeze(game: ForceGame[U], side: F, units: Sequence[U], army: Sequence[U]) -> F:
    """Snapshot all the `units` that could fight. `army` is those that did, or probably will."""
    side.figures = {
        unit.id: Snapshot(name=game.name_of(unit), points=unit.points, rank=unit.rank, cp=unit.cp)
        for unit in units
    }
    side.army = [unit.id for unit in army]
    return side


def record_army(game: ForceGame[U], army: Sequence[U]) -> None:
    """Record who fights. Units keep their snapshots, unless the battle is still to be fought."""
    side = game.side
    kept = {} if side.provisional or game.battle.is_live else side.figures
    freeze(game, side, game.roster.units, army)
    for unit in game.roster.units:
        if unit.id in kept:
            side.figures[unit.id] = kept[unit.id].model_copy(update={"name": game.name_of(unit)})
    side.army_known, side.provisional = True, False


def size_question(game: AnyGame) -> Number:
    force, sizes = game.roster, (game.side_of(roster).size for roster in game.battle.rosters)
    agreed = game.side.size or max(sizes) or force.battle_size or force.supply_limit
    over = f"You are {over_limit(force)}." if force.excess else ""
    label = "Agreed size, in points"
    return Number("size", label, low=1, high=9_999_999, default=agreed, hint=over)


def check_size(points: int, size: int) -> None:
    if points > size:
        raise Refusal(
            f"That army is {points:,} points and the agreed size is {size:,}, so leave a unit out."
        )


def army_question(game: AnyGame, describe: Callable[[U], str] = brief) -> Many[U]:
    force, side = game.roster, game.side
    default = force.with_ids(side.army) if side.army_known else in_time(game, force.usual_army)
    return Many("army", "Which units fought?", force.living, default=default, describe=describe)


def units_to_offer(ask: Ask, question: Many[U]) -> Sequence[U]:
    """The units to offer in a report's first form.

    A short roster gives its army in that same form. A long one gives it beforehand, so that the
    other lists fit one menu each.
    """
    if len(question.items) > limits.SHORT_LIST:
        question.default, question.when = ask.one("The army", question), False
        return question.default
    return question.items


def including(army: Sequence[U], offered: Sequence[U], *named: Sequence[U]) -> list[U]:
    """Add the `named` units to an army: one that was destroyed or made a kill has fought."""
    fought = {unit.id for units in (army, *named) for unit in units}
    return [unit for unit in offered if unit.id in fought]


def army_lines(game: ForceGame[U]) -> list[str]:
    """Describe the army, for the muster's receipt and the battle's card."""
    side, force = game.side, game.roster
    points = sum(unit.points for unit in side.fielded.values())
    size = f"{points:,}/{side.size:,} pts" if side.size else f"{points:,} pts"
    line = dotted(count(len(side.fielded), "unit"), size, cp_text(side.cp))
    return [line, f"❗ {over_limit(force)}"] if force.excess else [line]


def fielded(game: ForceGame[U]) -> list[U]:
    """The units in the mustered army or, without a muster, all that might be in it."""
    units = game.roster.with_ids(game.side.army) if game.side.army_known else []
    return units or list(game.roster.units)
