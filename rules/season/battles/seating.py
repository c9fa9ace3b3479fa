"""Opening a battle, and seating rosters and guests in it."""

from collections.abc import Sequence
from operator import attrgetter

from rules.battle import life
from rules.battle.arranged import Arranged
from rules.battle.controls import MUSTER, REPORT_MY_SIDE
from rules.battle.life import Move
from rules.battle.model import Battle, Ending, Seat
from rules.battle.outcome import may_correct
from rules.campaign import commitment, kinds
from rules.campaign.documents import Army, Listing, Roster
from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Maybe, Number, Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button
from rules.engine.text import fold
from rules.season.battles import freezing, permissions, stakes

Opponent = Roster | str
"""A roster, or a guest's name."""


def open_battle(
    game: AnyGame, sides: Sequence[Opponent], arranged: Arranged | None = None
) -> Battle:
    """Open a battle with a team for each of these, and make it `game.battle`."""
    game.permanent.battles += 1
    battle = Battle(number=game.permanent.battles, opened=game.now, arranged="")
    round_ = game.campaign.current_round
    if arranged and arranged.round:
        round_ = game.campaign.rounds[arranged.round - 1]
    if round_:
        battle.round = round_.number
        battle.mission = round_.scenario.name if round_.scenario else ""
    game.battle_number = battle.number
    game.copies.opened[kinds.BATTLE.key(battle=battle.number)] = battle
    for team, who in enumerate(sides):
        take_seat(game, who, team)
    if arranged:
        life.take_over(battle, arranged)
    return battle


def open_arranged(game: AnyGame, arranged: Arranged, first: int) -> Battle:
    """Open an arranged game's battle, in which this roster's team is team 0."""
    teams = sorted(arranged.teams, key=lambda team: first not in team)
    battle = open_battle(game, [game.roster_of(team[0]) for team in teams], arranged)
    for number, team in enumerate(teams):
        for ally in team[1:]:
            take_seat(game, game.roster_of(ally), number)
    return battle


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
        raise Refusal(f"{who.marked_name} has retired, so pick another opponent.")
    if _is_seated(game, who):
        raise Refusal(permissions.ONE_PLAYERS)
    seats.append(Seat(name=game.name_of(who), team=team, roster=who.id, player=who.player))
    freezing.freeze_side(game.about(who.id))


def _which_team(game: AnyGame) -> Pick[Option]:
    life.make(game.battle, Move.ADD_SEAT, game.mover)
    teams = [game.team, *game.battle.rivals(game.seat.team)]
    options = [Option(str(team.number), team.name) for team in teams]
    return Pick("team", "Fighting beside", options, default=options[0])


def _not_yet_seated(game: AnyGame) -> list[Listing]:
    return [roster for roster in game.directory.active if not _is_seated(game, roster)]


def _is_seated(game: AnyGame, army: Army) -> bool:
    """Whether the army, or another of its player's, is in the battle."""
    return any(army.shares_player_with(game.directory.rosters[one]) for one in game.battle.rosters)


def way_in(game: AnyGame) -> Button:
    """What an army that is seated late does next."""
    return MUSTER if game.battle.is_live and game.system.action("muster") else REPORT_MY_SIDE


def _seat_late(game: AnyGame, log: Log, roster: Listing, team: int) -> None:
    take_seat(game, game.roster_of(roster.id), team)
    if not game.battle.is_live:
        commitment.bind(game, [roster.id])
        stakes.open_stakes(game)
    log.pings.append(roster.player)
    log.buttons.append(way_in(game))


def add_ally(game: AnyGame, ask: Ask, log: Log) -> None:
    free = _not_yet_seated(game)
    if not free:
        raise Refusal("Every roster is already in this battle, so use Add guest for a visitor.")
    who = Pick("ally", "Who joins?", free, describe=lambda roster: roster.player_name)
    ally, team = ask.form("Add ally", who, _which_team(game))
    _seat_late(game, log, ally, int(team.id))
    log.title = f"{game.battle.title}: an ally"
    log.line(f"{game.name_of(ally)} fights beside {team.name}.")


def add_side(game: AnyGame, ask: Ask, log: Log) -> None:
    battle = game.battle
    life.make(battle, Move.ADD_SEAT, game.mover)
    before, team = battle.ending, len(battle.teams)
    free, describe = _not_yet_seated(game), attrgetter("player_name")
    who = Maybe("side", "Who else fights?", free, none="A guest", describe=describe)
    if army := ask.one("Add a side", who):
        _seat_late(game, log, army, team)
    else:
        take_seat(game, ask.one("Add a side", Text("guest", "Guest's name")), team)
    log.title = f"{battle.title}: another side"
    log.line(f"{battle.team(team).name} fights as a side of its own.")
    if not battle.is_live:
        _end_for_a_new_side(game, ask, before, team)
        log.line(f"{battle.summary_with_score}.")
        log.offers.append(REPORT_MY_SIDE)


def _end_for_a_new_side(game: AnyGame, ask: Ask, before: Ending, team: int) -> None:
    """Only the team that gave the result can say that the newcomer won instead."""
    battle, name = game.battle, game.battle.team(team).name
    ways = {Option("lost", "They lost"): before.leaders}
    if len(before.leaders) > 1:
        ways[Option("draw", "They shared the draw")] = (*before.leaders, team)
    if may_correct(battle, game.seat):
        ways[Option("won", "They won")] = (team,)
    if before.score is None:
        how = ask.one("Add a side", Pick("fared", f"How did it end for {name}?", [*ways]))
        battle.end_with(Ending(ways[how]))
        return
    theirs = ask.one("Add a side", Number("score", f"Score of {name}", high=limits.FIGURE))
    ending = Ending.by_score((*before.score, theirs))
    if ending.leaders not in ways.values() and not may_correct(battle, game.seat):
        raise Refusal(
            "That score would change who won, so dispute the result instead.", question="score"
        )
    battle.end_with(ending)


def add_guest(game: AnyGame, ask: Ask, log: Log) -> None:
    name, team = ask.form("Add guest", Text("guest", "Guest's name"), _which_team(game))
    take_seat(game, name, int(team.id))
    log.title = f"{game.battle.title}: a guest"
    log.line(f"{name} (guest) fights beside {team.name}.")
