"""Opening a battle, and seating rosters and guests in it."""

from rules.battle import life
from rules.battle.life import Move
from rules.battle.model import Battle, Seat
from rules.campaign import commitment, kinds
from rules.campaign.documents import Roster, Round
from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.text import fold
from rules.season.battles import freezing, stakes

Opponent = Roster | str
"""A roster, or a guest's name."""


def open_battle(game: AnyGame, opponent: Opponent) -> Battle:
    """Open a battle for `game.roster`, and make it `game.battle`."""
    game.permanent.battles += 1
    battle = Battle(number=game.permanent.battles, opened=game.now)
    if round_ := _round_against(game, opponent):
        battle.round = round_.number
        battle.mission = round_.scenario.name if round_.scenario else ""
    game.battle_number = battle.number
    game.copies.opened[kinds.BATTLE.key(battle=battle.number)] = battle
    for team, who in enumerate([game.roster, opponent]):
        take_seat(game, who, team)
    return battle


def _round_against(game: AnyGame, opponent: Opponent) -> Round | None:
    """The round of a pairing that is being played late, or else the present one."""
    rounds = game.campaign.rounds
    if isinstance(opponent, Roster):
        for round_ in rounds[:-1]:
            paired = round_.opponent_of(game.roster_id) == opponent.id
            if paired and not game.has_met(opponent.id, round_.number):
                return round_
    return game.campaign.current_round


def take_seat(game: AnyGame, who: Opponent, team: int) -> None:
    """Add a roster or a guest to the battle, freezing the roster's figures as they stand."""
    seats = game.battle.seats
    if len(seats) >= limits.SEATS:
        raise Refusal(f"A battle seats {limits.SEATS}, so report the rest as another battle.")
    if isinstance(who, str):
        taken = any(fold(other.name) == fold(who) for other in game.directory.rosters.values())
        seats.append(Seat(name=f"{who} (guest)" if taken else who, team=team))
        return
    if who.retired:
        raise Refusal(f"{who.name} has retired, so pick another opponent.")
    seats.append(Seat(name=game.name_of(who), team=team, roster=who.id, player=who.player))
    freezing.freeze_side(game.about(who.id))


def _which_team(game: AnyGame) -> Pick[Option]:
    life.make(game.battle, Move.ADD_SEAT, game.mover)
    teams = [game.team, *game.battle.rivals(game.seat.team)]
    options = [Option(str(team.number), team.name) for team in teams]
    return Pick("team", "Fighting beside", options, default=options[0])


def add_ally(game: AnyGame, ask: Ask, log: Log) -> None:
    free = [roster for roster in game.directory.active if roster.id not in game.battle.rosters]
    if not free:
        raise Refusal("Every roster is already in this battle, so use Add guest for a visitor.")
    who = Pick("ally", "Who joins?", free, describe=lambda roster: roster.player_name)
    ally, team = ask.form("Add ally", who, _which_team(game))
    take_seat(game, game.roster_of(ally.id), int(team.id))
    if not game.battle.is_live:
        commitment.bind(game, [ally.id])
        stakes.open_stakes(game)
    log.title = f"{game.battle.title}: an ally"
    log.line(f"{game.name_of(ally)} fights beside {team.name}.")
    log.pings.append(ally.player)


def add_guest(game: AnyGame, ask: Ask, log: Log) -> None:
    name, team = ask.form("Add guest", Text("guest", "Guest's name"), _which_team(game))
    take_seat(game, name, int(team.id))
    log.title = f"{game.battle.title}: a guest"
    log.line(f"{name} (guest) fights beside {team.name}.")
