"""A battle freezes the figures that it needs of each roster, so that later changes leave it alone.

While the battle is live they follow a roster that is still free, or that is being corrected.
Figures that were frozen with an earlier battle unreported follow that battle's reports, until one
is confirmed that may have used them.
"""

from collections.abc import Collection

from rules.battle.controls import MUSTER
from rules.battle.seats import SeatMove
from rules.campaign import commitment, kinds
from rules.campaign.copies import Battles, Stored
from rules.campaign.documents import Side
from rules.campaign.game import AnyGame
from rules.engine.ask import Ask
from rules.engine.log import Log


def freeze_side(game: AnyGame) -> None:
    """Give the roster a new side in the battle, with its figures as they stand."""
    side = game.system.open_side(game)
    others = (battle for battle in game.unreported if battle.number != game.battle_number)
    side.provisional = not all(map(game.has_empty_report, others))
    game.copies.opened[kinds.SIDE.key(battle=game.battle_number, roster=game.roster_id)] = side


def withdraw_muster(game: AnyGame, ask: Ask, log: Log) -> None:
    commitment.check_seat_move(game, SeatMove.WITHDRAW)
    freeze_side(game)
    log.title = f"{game.battle.title}: muster withdrawn"
    log.line(f"{game.seat.name} is free to change. Its muster and tallies are cleared.")
    if game.system.action("muster"):
        log.offers.append(MUSTER)


def sides_that_follow(game: AnyGame, keys: Collection[str], *, corrected: bool) -> list[AnyGame]:
    """The sides whose figures follow a change to these documents, each as a view of the game."""
    rosters = {kinds.roster_in(key) for key in keys if kinds.kind_of(key) is kinds.ROSTER}
    with_sides = {kinds.battle_in(key) for key in keys if kinds.kind_of(key) is kinds.SIDE}
    reported = {number for number in with_sides if number <= game.permanent.battles}  # Not new.
    if len(rosters) > 1 or len(reported) > 1:
        game.copies.loaded.require(Battles(waiting=True))  # Or it is one query a roster.
    # A report can tell of the enemy's losses too.
    seated = {roster for number in reported for roster in game.battle_of(number).rosters}
    following = []
    for roster in sorted(rosters | seated):
        for battle in game.about(roster).unreported:
            side = game.about(roster, battle.number)
            after_one = any(number < battle.number for number in reported)
            unplayed = roster in rosters and battle.is_live
            if (unplayed and (corrected or not commitment.is_committed(side))) or (
                after_one and not battle.confirmed and side.side.provisional
            ):
                following.append(side)
    return following


def refrozen(stored: Stored, fresh: Side) -> Stored:
    """A side with the derived figures of a fresh one, and its own facts."""
    side = type(fresh).load(*stored)
    side.refreeze(fresh)
    return Stored.of(side)
