"""Running a procedure as far as it will go."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.campaign.game import AnyGame
from rules.campaign.system import AnyAction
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


def run(action: AnyAction, game: AnyGame, ask: Ask) -> Run:
    """Run on fresh copies of the documents. Neither `game` nor `ask` is touched."""
    game, ask, log = game.fresh(), replace(ask), Log()
    try:
        action.run(game, ask, log)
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

    after_highs = due_if(lambda due: due.sides)
    return [due for due in due_if(lambda due: 1) if due in after_highs]
