"""Running a procedure as far as it will go."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.campaign import commitment
from rules.campaign.game import AnyGame
from rules.campaign.system import AnyAction, Scope
from rules.engine.ask import Ask, Due, NeedsAnswers, NeedsDice
from rules.engine.log import Log
from rules.engine.refusal import Refusal

_MOST_DICE_LISTED = 40


@dataclass(frozen=True, slots=True)
class Run:
    game: AnyGame
    ask: Ask
    log: Log
    stop: NeedsAnswers | NeedsDice | Refusal | None
    """What stopped the procedure. None when it reached its end."""


def _within_commitments(action: AnyAction, game: AnyGame, ask: Ask, log: Log) -> None:
    if action.scope in (Scope.LIVE, Scope.SEAT):
        action.run(game, ask, log)
        if action.commits:
            commitment.commit(game)
        return
    if action.organiser:  # Theirs are public corrections, and may be the only way out of a report.
        action.run(game, ask, log)
        return
    if (
        action.scope in (Scope.PLAYER, Scope.ROSTER)
        and game.roster_id
        and not action.while_committed
    ):
        commitment.check_free(game)
    action.run(game, ask, log)
    commitment.check_changes(game)


def run(action: AnyAction, game: AnyGame, ask: Ask) -> Run:
    """Run on fresh copies of the documents. Neither `game` nor `ask` is touched."""
    game = game.fresh()
    ask, log = replace(ask, name_of=game.name_of), Log(name_of=game.name_of)
    try:
        _within_commitments(action, game, ask, log)
    except (NeedsAnswers, NeedsDice, Refusal) as stop:
        return Run(game, ask, log, stop.with_traceback(None))
    return Run(game, ask, log, None)


def dice_due(action: AnyAction, game: AnyGame, ask: Ask) -> list[Due]:
    """The dice that will be needed whatever they show: those due after all 1s and all top faces."""

    def due_if(face: Callable[[Due], int]) -> list[Due]:
        seen: list[Due] = []

        def draw(due: Due) -> list[int]:
            if len(seen) == _MOST_DICE_LISTED:
                raise NeedsDice(due)
            seen.append(due)
            return [face(due)] * due.count

        run(action, game, replace(ask, draw=draw, guessing=True))
        return seen

    after_ones = due_if(lambda due: 1)
    after_highs = due_if(lambda due: due.sides) if after_ones else []
    return [due for due in after_ones if due in after_highs]
