"""Who may run an action, and in which battle.

This is checked on every click, since a control can be forged and a draft can outlive its premises.
"""

from collections.abc import Collection

from rules.battle import which
from rules.battle.model import Battle
from rules.battle.seats import SeatMove
from rules.campaign import commitment
from rules.campaign.game import AnyGame
from rules.campaign.system import AnyAction, Scope
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Target
from rules.engine.text import listed

NOT_YOURSELF = "You can't fight yourself, so name the other player as the opponent."
ONE_PLAYERS = "One player's armies never meet in a battle, so pick somebody else's."
_RUN_NON_PLAYERS = "run a non-player army"


def battle_for(action: AnyAction, game: AnyGame, holding_secrets: Collection[int] = ()) -> int:
    """The battle that an action is about, or 0. `game.battle_number` is what its control named."""
    named = game.battle_number
    if action.scope in (Scope.PLAYER, Scope.ROSTER):
        return 0
    if action.scope is Scope.CAMPAIGN or (named and action.scope.is_in_a_battle):
        return named
    purpose = which.Purpose.SECRET if action.scope is Scope.UPCOMING else which.Purpose.PLAY
    clues = which.Clues([game.roster_id], game.now, named, holding_secrets=holding_secrets)
    battle = which.battle_meant(purpose, game.unreported, clues).game
    if isinstance(battle, Battle):
        return battle.number
    if purpose is which.Purpose.PLAY:
        raise not_in_a_battle(game)
    return named


def not_in_a_battle(game: AnyGame) -> Refusal:
    who = "You are" if game.player.id == game.actor else f"{game.player.name} is"
    return Refusal(f"{who} not in a battle, so open one with /battle start.")


def check_may_open(game: AnyGame) -> None:
    """For `/battle start` and `/postbattle`, before it is known which battle they mean."""
    roster = game.roster
    if roster.non_player:
        game.require_organiser(_RUN_NON_PLAYERS)
    elif roster.player != game.actor:
        game.require_organiser(f"act for {roster.player_name}")


def check_not_retired(game: AnyGame) -> None:
    if game.roster.retired:
        raise Refusal("That roster has retired, so ask an organiser to reinstate it.")


def check_person(action: AnyAction, game: AnyGame) -> None:
    if action.organiser:
        game.require_organiser("do that")
    elif game.player.id != game.actor:
        game.require_organiser(f"act for {game.player.name}")


def check_roster(action: AnyAction, game: AnyGame, holding_secrets: Collection[int] = ()) -> None:
    """Refuse unless the roster, and its seat in any battle, are as the action's scope needs."""
    if action.scope is Scope.CAMPAIGN:
        return
    own = game.player.id == game.actor
    if action.scope is Scope.UPCOMING and not own:
        raise Refusal(f"That is secret, so {game.player.name} has to do it.")
    if not (game.roster_id or action.organiser):
        _check_has_room(game, own=own)
    if game.roster_id and game.roster.non_player:
        game.require_organiser(_RUN_NON_PLAYERS)
    if game.roster_id and not action.scope.is_in_a_battle:
        check_not_retired(game)
    if game.battle_number:
        _check_seat(action, game, holding_secrets)


def _check_has_room(game: AnyGame, *, own: bool) -> None:
    armies = game.directory.armies_of(game.player.id)
    if len(armies) < game.settings.armies_a_player:
        return
    whose = "You already have" if own else f"{game.player.name} already has"
    names = listed(game.name_of(army) for army in armies)
    show = [Button("Show it", Target("roster", roster=armies[0].id))] if len(armies) == 1 else []
    raise Refusal(
        f"{whose} {names} here, so ask an organiser to raise Armies a player for another.", *show
    )


def not_seated(battle: Battle) -> Refusal:
    return Refusal(f"You are not in {battle.title}, so leave it to its players.")


def _check_seat(action: AnyAction, game: AnyGame, holding_secrets: Collection[int]) -> None:
    battle = game.battle
    if game.roster_id not in battle.rosters:
        raise not_seated(battle)
    if battle.is_void:
        raise Refusal(
            f"{battle.title} is void, so open a new one with /battle start or /postbattle."
        )
    if action.scope is Scope.SEAT:
        return
    if battle.forfeit:
        raise Refusal(f"{battle.title} was a forfeit, so there is nothing to report.")
    commitment.check_seat_move(game, SeatMove.PLAY)
    if action.scope is Scope.UPCOMING and not (battle.is_live or battle.number in holding_secrets):
        raise Refusal(f"{battle.title} is over, so report it with /postbattle.")
