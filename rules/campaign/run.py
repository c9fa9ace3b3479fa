"""Running a procedure as far as it will go."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from rules.campaign import commitment
from rules.campaign.game import AnyGame
from rules.campaign.system import AnyAction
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


def _carry_out(action: AnyAction, game: AnyGame, ask: Ask, log: Log) -> None:
    action.run(game, ask, log)
    if action.commits_roster:
        commitment.mark_mustered(game)


def _is_exempt(action: AnyAction, game: AnyGame) -> bool:
    """Whether an action may change a roster that is committed to a battle."""
    if action.scope.is_in_a_battle:
        return True
    if action.organiser:  # It is public, and may be the only way out of a report that is stuck.
        return True
    # What one report gives at once can be taken although another report waits.
    return action.gives_reward(game) and not commitment.is_at_the_table(game)


def _within_commitments(action: AnyAction, game: AnyGame, ask: Ask, log: Log) -> None:
    is_checked = not _is_exempt(action, game)
    if is_checked and action.needs_a_free_roster and game.roster_id:
        commitment.check_free(game)
    _carry_out(action, game, ask, log)
    if is_checked:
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
    return _attempt(partial(_carry_out, action), replace(game, replaying=True), ask)
