"""Putting right which of their armies a player fought with, where someone else has said."""

from rules.battle import life
from rules.battle.life import Move
from rules.campaign import commitment
from rules.campaign.documents import Listing
from rules.campaign.game import AnyGame
from rules.campaign.system import Action, AnyAction, Scope
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Pick
from rules.engine.refusal import Refusal
from rules.season.battles import freezing, seating, stakes
from rules.season.ledger import current
from rules.season.play import attacks

HAS_PLAYED = "That army has mustered or rolled for this battle, so ask an organiser to void it."
_HAS_MUSTERED = "That army has mustered for this battle, so tap Withdraw muster first."


def other_armies(game: AnyGame, roster: int) -> list[Listing]:
    """The armies that could take a roster's seat. An attack's is fixed, but for who stepped up."""
    battle, listed = game.battle, game.directory.rosters
    if listed[roster].retired:  # Its player's present armies may have joined since.
        return []
    if game.system.fixes_armies(game):
        return []
    seated = [listed[other] for other in battle.rosters if other != roster]
    return [
        army
        for army in game.directory.run_by(listed[roster].player)
        if army.id != roster and not any(map(army.shares_player_with, seated))
        if battle.attack is None or _may_defend_instead(game, army.id, roster)
    ]


def _may_defend_instead(game: AnyGame, army: int, roster: int) -> bool:
    is_attacker = game.battle.attack and roster in game.battle.attack.teams
    return not is_attacker and attacks.side_of(game, army) == attacks.side_of(game, roster)


def change_army(game: AnyGame, ask: Ask, log: Log) -> None:
    """Any report that the other side has confirmed is then run again, as after a ruling."""
    if game.replaying:  # Who fought is a fact, and is already on the battle.
        return
    battle, seat, was = game.battle, game.seat, game.roster_id
    life.make(battle, Move.CHANGE_ARMY, game.mover)
    if not (others := other_armies(game, was)):
        raise Refusal(
            "No other army of yours could have fought it, so report it as it is, or ask an "
            "opponent whose army is wrong to tap Change army."
        )
    if game.side.ids_when_mustered is not None:
        raise Refusal(_HAS_MUSTERED if battle.is_live else HAS_PLAYED)
    army = ask.one("Change army", Pick("army", "Which army fought?", others))
    log.title = f"{battle.title}: another army"
    log.line(f"It is {game.name_of(army)} that fought, and not {seat.name}.")
    game.roster_id = army.id
    # The old army is still seated, so that its side can pass on what the result has fixed.
    freezing.freeze_side(game)
    seat.name, seat.roster, seat.ids_when_bound = game.name_of(army), army.id, None
    if not battle.is_live:
        commitment.bind(game, [army.id])
    if current.pack(game) and current.stakes(game).phase:
        current.stakes(game).alliances.pop(was, None)
        current.stakes(game).other_armies.pop(was, None)
        stakes.open_stakes(game)
    log.pings += battle.players
    log.buttons.append(seating.way_in(game))
    log.offers += log.buttons


CHANGE_ARMY: AnyAction = Action(
    "change-army", "Change army", change_army, Scope.UNREPORTED, undoable=False, corrects=True
)
