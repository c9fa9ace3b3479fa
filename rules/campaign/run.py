"""Running a procedure as far as it will go."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from rules.campaign import commitment
from rules.campaign.game import AnyGame
from rules.campaign.system import AnyAction, Scope
from rules.engine.ask import Ask, NeedsAnswers, NeedsDice
from rules.engine.log import Log
from rules.engine.refusal import Refusal

Procedure = Callable[[AnyGame, Ask, Log], None]


@dataclass(frozen=True, slots=True)
class Run:
    game: AnyGame
    ask: Ask
    log: Log
    stop: NeedsAnswers | NeedsDice | Refusal | None
    """What stopped the procedure. None when it reached its end."""


def _takes_a_reward(action: AnyAction, game: AnyGame) -> bool:
    """What one report gives at once can be taken although another report waits."""
    return action.gives_reward(game) and not commitment.is_at_the_table(game)


def _within_commitments(action: AnyAction, game: AnyGame, ask: Ask, log: Log) -> None:
    if action.scope in (Scope.UNREPORTED, Scope.SEAT):
        action.run(game, ask, log)
        if action.commits_roster:
            commitment.mark_mustered(game)
        return
    if action.organiser:  # It is public, and may be the only way out of a report that is stuck.
        action.run(game, ask, log)
        return
    if _takes_a_reward(action, game):
        action.run(game, ask, log)
        return
    if action.needs_a_free_roster and game.roster_id:
        commitment.check_free(game)
    action.run(game, ask, log)
    commitment.check_changes(game)


def _attempt(procedure: Procedure, game: AnyGame, ask: Ask) -> Run:
    game = game.editable()
    ask, log = replace(ask, name_of=game.name_of), Log(name_of=game.name_of)
    try:
        procedure(game, ask, log)
    except (NeedsAnswers, NeedsDice, Refusal) as stop:
        return Run(game, ask, log, stop.with_traceback(None))
    return Run(game, ask, log, None)


def run(action: AnyAction, game: AnyGame, ask: Ask) -> Run:
    """Run on fresh copies of the documents. Neither `game` nor `ask` is touched."""
    return _attempt(partial(_within_commitments, action), game, ask)


def run_again(action: AnyAction, game: AnyGame, ask: Ask) -> Run:
    """Run a past entry. No commitment binds the past."""

    def procedure(game: AnyGame, ask: Ask, log: Log) -> None:
        action.run(game, ask, log)
        if action.commits_roster:
            commitment.mark_mustered(game)

    return _attempt(procedure, replace(game, replaying=True), ask)
