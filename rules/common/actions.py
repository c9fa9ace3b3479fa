"""The actions that the shared commands start, with the frame that each has in every game."""

from collections.abc import Callable
from dataclasses import replace

from rules.campaign.game import B, C, Game, R, S
from rules.campaign.system import Action, Scope
from rules.common.steps import check_changed, check_room, reason
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.sheets import Button, report

Procedure = Callable[[Game[S, C, R, B], Ask, Log], None]


def create(found: Procedure[S, C, R, B], title: str) -> Action[S, C, R, B]:
    """`found` enrols the player's roster, and its arrival is announced."""

    def run(game: Game[S, C, R, B], ask: Ask, log: Log) -> None:
        found(game, ask, log)
        log.title = f"{game.name_of(game.roster)} joins"

    return Action("create", title, run, Scope.PLAYER, founds=True)


def import_list(run: Procedure[S, C, R, B]) -> Action[S, C, R, B]:
    """Importing a list also founds a roster for a player who has none."""
    return Action("import", "List imported", run, Scope.PLAYER)


def add(recruit: Procedure[S, C, R, B], title: str = "Add a unit") -> Action[S, C, R, B]:
    """A full roster is refused before anything is asked."""

    def run(game: Game[S, C, R, B], ask: Ask, log: Log) -> None:
        check_room(len(game.system.units(game.roster)))
        recruit(game, ask, log)

    return Action("add", title, run, while_committed=True)


def edit(change: Procedure[S, C, R, B], title: str = "Edit a unit") -> Action[S, C, R, B]:
    """An edit that logs no change is refused."""

    def run(game: Game[S, C, R, B], ask: Ask, log: Log) -> None:
        change(game, ask, log)
        check_changed(log)

    return Action("edit", title, run, while_committed=True, sets_values=True)


def remove(run: Procedure[S, C, R, B], title: str = "Remove a unit") -> Action[S, C, R, B]:
    return Action("remove", title, run)


def adjust(correct: Procedure[S, C, R, B]) -> Action[S, C, R, B]:
    """An organiser's correction has to change something, and ends with a public reason.

    `correct` saves a screen by putting `reason()` on a form of its own. Otherwise it is asked last.
    """

    def run(game: Game[S, C, R, B], ask: Ask, log: Log) -> None:
        correct(game, ask, log)
        check_changed(log)
        log.line(f"Reason: {ask.one('Adjust', reason())}")

    return Action("adjust", "Adjustment", run, organiser=True, sets_values=True)


def muster(
    field: Procedure[S, C, R, B], title: str = "Muster", *, undoable: bool = True
) -> Action[S, C, R, B]:
    """A muster needs no confirmation and no post, since the battle's card shows it."""

    def run(game: Game[S, C, R, B], ask: Ask, log: Log) -> None:
        # Mustering again takes in whatever has been added since the last time.
        game.side.ids_when_mustered = None
        field(game, ask, log)
        # The card will be far up the channel by the time that the game ends.
        log.shortcuts.append(Button("Game over", report(game.battle_number)))

    return replace(in_battle("muster", title, run, announce=False), undoable=undoable)


def in_battle(
    name: str, title: str, run: Procedure[S, C, R, B], *, announce: bool = True
) -> Action[S, C, R, B]:
    """An action taken at the table needs no confirmation, and commits the roster to the battle."""
    return Action(
        name, title, run, Scope.UNREPORTED, confirm=False, announce=announce, commits_roster=True
    )


def post_battle(run: Procedure[S, C, R, B]) -> Action[S, C, R, B]:
    return Action("postbattle", "Battle report", run, Scope.UNREPORTED)
