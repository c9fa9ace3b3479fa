"""Who was fielded, and how the two sides' Crusade Points compare."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from rules.campaign.documents import Seat
from rules.campaign.game import AnyGame, B, C, Game, R, S
from rules.common.forces.models import Figures, ForceSide, U
from rules.common.forces.sheets import cp_text
from rules.common.forces.supply import brief
from rules.common.steps import seat_figures
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.questions import Many
from rules.engine.text import count

F = TypeVar("F", bound=ForceSide)


def freeze(side: F, game: AnyGame, army: Sequence[U], figures: Callable[[U], Figures]) -> F:
    side.figures = {unit.id: figures(unit) for unit in game.roster.units}
    side.army = [unit.id for unit in army]
    return side


def field(game: AnyGame, army: Sequence[U], figures: Callable[[U], Figures]) -> None:
    """Record the army. Its figures stay as frozen, unless the battle is still to be fought."""
    side = game.side
    frozen = {} if side.stale or game.battle.status == "live" else side.figures
    freeze(side, game, army, lambda unit: frozen.get(unit.id) or figures(unit))
    side.army_known, side.stale = True, False


def army_question(
    game: AnyGame, usual: Sequence[U], describe: Callable[[U], str] = brief
) -> Many[U]:
    force, side = game.roster, game.side
    default = force.among(side.army) if side.army_known else usual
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


def known_cp(game: AnyGame) -> list[int] | None:
    """Each seat's fielded Crusade Points, or None while Warclerk lacks one of them."""
    seats, stated, found = game.battle.seats, game.side.cp_stated, []
    for at, seat in enumerate(seats):
        side = game.side_of(seat.roster) if seat.roster else None
        if side and side.army_known and not side.stale:
            found.append(side.cp)
        elif len(stated) == len(seats):
            found.append(stated[at])
        else:
            return None
    return found


def ask_cp(game: AnyGame, ask: Ask) -> list[int]:
    if known_cp(game) is None:
        game.side.cp_stated = seat_figures(
            game,
            ask,
            "Fielded CP",
            game.battle.seats,
            lambda side: side.cp if side.army_known else None,
            guess=lambda side: side.cp,
        )
    return known_cp(game) or []


def team_totals(game: AnyGame, cp: Sequence[int]) -> tuple[int, int]:
    """Our side's Crusade Points and theirs."""
    seats = zip(cp, game.battle.seats, strict=True)
    ours = sum(points for points, seat in seats if seat.team == game.seat.team)
    return ours, sum(cp) - ours


def cp_behind(game: AnyGame) -> int | None:
    cp = known_cp(game)
    if cp is None:
        return None
    ours, theirs = team_totals(game, cp)
    return max(0, theirs - ours)


def confirmed(game: Game[S, C, R, B], seats: Sequence[Seat]) -> list[tuple[Seat, B]]:
    """The reports that these seats have confirmed so far."""
    return [(seat, game.side_of(seat.roster)) for seat in seats if seat.roster and seat.reported]


def army_line(side: ForceSide) -> str:
    points = sum(side.figures[unit].points for unit in side.army)
    units = count(len(side.army), "unit")
    return f"{units} · {points:,} pts · {cp_text(side.cp)}"


def fielded(game: AnyGame) -> list[Any]:
    """The mustered army or, without a muster, every unit that might be in it."""
    units: list[Any] = game.roster.among(game.side.army) if game.side.army_known else []
    return units or list(game.roster.units)
