"""Which army does a player mean? Every command, control and autocomplete asks `armies_meant`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.battle.arranged import Arranged
from rules.campaign.game import AnyGame
from rules.campaign.system import Scope
from rules.engine.sheets import CANCEL, Button, Control, Menu, NewRow, Sheet, Target
from rules.season.battles import naming, permissions, unplayed
from rules.season.play import attacks

_ON_AN_ARRANGED_GAME = ("arranged", "accept", "decline", "unchallenge", "set-day", "concede")
_UNIT_OF_AN_ARMY = re.compile(r"(\S+)@([0-9]{1,9})")
_MOST_BUTTONS = 5


def armies_meant(game: AnyGame, target: Target, scope: Scope, held: Sequence[int]) -> list[int]:
    """The rosters that a target may mean. With more than one, the player has to be asked.

    `held` are those in play that `game.player` runs, and `scope` is what the one meant is for.
    """
    if target.roster:
        return [target.roster]
    in_a_battle = scope.is_in_a_battle
    if target.battle and in_a_battle:
        if seated := _seated(game, target.battle, scope, held):
            return seated
        if target.verb != "view":  # A look-up, such as My engines, finds the reader's own battle.
            raise permissions.not_seated(game.battle_of(target.battle))
    if len(held) < 2:
        return [*held]
    fitting = []
    if target.battle:
        fitting = [army for army in held if army in game.battle_of(target.battle).rosters]
    elif target.name in _ON_AN_ARRANGED_GAME:
        fitting = able_to_play(game, unplayed.with_id(game, target.subject), held)
        fitting = fitting[:1] if target.name == "set-day" else fitting
    elif in_a_battle or scope is Scope.UPCOMING:
        waiting = {army: game.about(army).unreported for army in held}
        fitting = [army for army in held if any(battle.is_live for battle in waiting[army])]
        fitting = fitting or [army for army in held if waiting[army] and in_a_battle]
    return fitting or [*held]


def _seated(game: AnyGame, number: int, scope: Scope, held: Sequence[int]) -> list[int]:
    """The player's seats, even a retired roster's, or else any non-player one for an organiser."""
    battle = game.battle_of(number)
    own = [s.roster for s in battle.seats if s.roster in held or s.player == game.player.id]
    waiting = [army for army in own if army and battle.waits_for(army)]
    non_player = []
    if not waiting and game.player.id == game.actor and game.is_organiser:
        non_player = [army for army in battle.rosters if game.directory.rosters[army].non_player]
    if scope is Scope.UNREPORTED:
        waiting = waiting or [army for army in non_player if battle.waits_for(army)]
        own = [*waiting] or own
    return [army for army in own or non_player if army]


def able_to_play(game: AnyGame, arranged: Arranged, held: Sequence[int]) -> list[int]:
    """Those of a player's armies that are in an arranged game, or else could take it up."""
    playing = [a for a in held if a in unplayed.with_army(game, arranged, a).rosters]
    if playing or not arranged.attack:
        return playing
    return [army for army in held if attacks.may_defend(game, arranged, army)]


def question(
    game: AnyGame,
    armies: Sequence[int],
    way_on: Callable[[int], Target],
    title: str = "Which army?",
) -> Sheet:
    """Ask which army, in one tap unless there are too many for buttons."""
    buttons = [Button(naming.roster_name(game, army), way_on(army)) for army in armies]
    few = len(buttons) <= _MOST_BUTTONS
    controls: list[Control] = [*buttons] if few else [Menu("Pick one", buttons)]
    return Sheet(title, controls=[*controls, NewRow(), CANCEL])


def unit_option(unit: str, army: int) -> str:
    """What autocomplete gives for a unit of someone with several armies."""
    return f"{unit}@{army}"


def on_unit(target: Target, option: str) -> Target:
    """The target, for the unit that a command's option gives, and in its army if that says."""
    if found := _UNIT_OF_AN_ARMY.fullmatch(option):
        return replace(target, subject=found[1], roster=int(found[2]))
    return replace(target, subject=option)
