"""A side's report: what every game's has in common, and how it differs from other actions."""

from collections.abc import Sequence
from typing import Any

from rules.battle import life
from rules.battle.controls import amend_button
from rules.battle.life import Move
from rules.campaign.game import AnyGame
from rules.campaign.system import Action, Scope
from rules.common.steps import check_reported
from rules.engine.ask import Ask
from rules.engine.dice import Throw
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, battle_story, report
from rules.season.battles import stakes

UNSEEN = "unseen"
"""The subject of a report that has nothing to ask, and is made along with its player's next."""


def _post_battle(game: AnyGame, ask: Ask, log: Log) -> None:
    """Run the game's own `postbattle`, and the pack's questions."""
    battle = game.battle
    if not game.replaying and any(secret.value is None for secret in ask.secrets.values()):
        raise Refusal(
            f"{game.player.name} has a secret in this battle, so say whether to reveal it.",
            Button("Report", report(battle.number)),
        )
    check_reported(game)
    life.check(battle, Move.REPORT, game.mover)
    log.title = f"{battle.title}: {game.result} v {battle.enemy_name(game.seat.team)}"
    own = game.system.action("postbattle")
    assert own is not None
    ask.claim_waiting_secrets(game.occasion)
    # The pack asks last, unless it pays a currency that the game's own summary has to include.
    steps = [stakes.report, own.run] if stakes.pays_currency(game) else [own.run, stakes.report]
    for step in steps:
        step(game, ask, log)
    life.make(battle, Move.REPORT, game.mover)
    game.seat.reported = game.now
    game.seat.unseen = game.subject == UNSEEN and not game.seat.gave_result
    log.offers.append(Button("Add a story", battle_story()))


class _Report(Action[Any, Any, Any, Any]):
    def after_dice(self, game: AnyGame) -> None:
        super().after_dice(game)
        life.note_report_dice(game.battle)

    def conclude(self, game: AnyGame, log: Log, unused: Sequence[Throw]) -> None:
        """Copy the report's log to its `Side`, for the battle's card and its Details."""
        for throw in unused:
            log.flag("Rolled and not used", f"{throw.label}: {throw}")
        game.side.tell(log)

    def undo(self, game: AnyGame, log: Log) -> None:
        game.seat.reported = None
        log.offers.append(Button("Report it again", report(game.battle_number), "primary"))

    def instead_of_undo(self, game: AnyGame) -> tuple[str, list[Button]]:
        return "use Amend", [amend_button(game.roster_id, game.battle_number)]


REPORT = _Report("postbattle", "Battle report", _post_battle, Scope.UNREPORTED)
