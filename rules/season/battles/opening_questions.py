"""The screens that ask whom a player means, which game it was, and how it ended."""

from collections.abc import Sequence
from dataclasses import replace

from rules.battle.arranged import Arranged
from rules.battle.model import Battle
from rules.battle.outcome import RESULTS, Outcome, may_correct
from rules.battle.pointer import ANY_GUEST, Pointer
from rules.campaign.documents import Army, Roster
from rules.campaign.game import AnyGame
from rules.engine.sheets import CANCEL, Block, Button, Line, Menu, Moment, NewRow, Sheet, Target
from rules.engine.text import dotted
from rules.season.battles import naming, unplayed
from rules.season.battles.seating import Opponent


def against(target: Target, *opponents: Army | str, another: bool = False) -> Target:
    """The target, naming an opponent. Several are a player's armies, and any may be meant."""
    another = another or Pointer.parse(target.subject).another
    first = opponents[0] if opponents else None
    if isinstance(first, str):
        pointer = Pointer(guest=first, another=another)
    else:
        pointer = Pointer(first.id if first else 0, another=another, any_army=len(opponents) > 1)
    return replace(target, subject=str(pointer))


def who(game: AnyGame, target: Target) -> Sheet:
    """Opponents in an arranged game come first."""
    arranged = {one.opponent_of(game.roster_id) for one in unplayed.own(game)}
    others = [other for other in game.directory.active if not other.shares_player_with(game.roster)]
    others.sort(key=lambda other: other.id not in arranged)
    entries = [Button(game.name_of(o), against(target, o), hint=o.player_name) for o in others]
    entries.append(Button("A guest", against(target, ANY_GUEST), hint="No roster here"))
    return Sheet("Who is the opponent?", controls=[Menu("Opponent", entries), CANCEL])


def for_arranged(target: Target, id: str) -> Target:
    """The target, naming an arranged game."""
    return replace(target, subject=str(Pointer(arranged=id)))


def how_it_ended(
    game: AnyGame,
    target: Target,
    meant: Battle | Arranged | None,
    opponents: Sequence[Opponent],
    *,
    assumed: bool,
) -> Sheet:
    """A game that was `assumed` is named, so saying how it ended confirms that it is the one."""
    buttons = [Button(label, replace(target, name=result)) for result, label in RESULTS.items()]
    lines: list[Line]
    if isinstance(meant, Battle):
        lines = [naming.battle_line(meant, game.roster_id)]
    else:
        (opponent,) = opponents
        theirs = opponent if isinstance(opponent, str) else game.name_of(opponent)
        lines = [f"{game.name_of(game.roster)} v {theirs}"]
        lines += [naming.when_line(meant, naming.title_of(game, meant))] if meant else []
    more = []
    if assumed:
        afresh = Target(target.verb, subject=str(Pointer()), campaign=target.campaign)
        more = [Button("Another opponent", afresh), another_game(game, target, opponents)]
    return Sheet("How did it end?", lines, controls=[*buttons, NewRow(), *more, CANCEL])


def which_game(
    game: AnyGame,
    target: Target,
    own: Sequence[int],
    opponents: Sequence[Opponent],
    games: Sequence[Battle | Arranged],
) -> Sheet:
    blocks = [
        _battle(game, target, one, own) if isinstance(one, Battle) else _arranged(game, target, one)
        for one in games
    ]
    title = "Is this another game?" if len(games) == 1 else "Which game is this?"
    return Sheet(title, blocks=blocks, controls=[another_game(game, target, opponents), CANCEL])


def another_game(game: AnyGame, target: Target, opponents: Sequence[Opponent]) -> Button:
    if not opponents and target.battle:
        enemy = game.about(target.roster or game.roster_id, target.battle).enemies[0]
        opponents = armies_beside(game, enemy.roster) if enemy.roster else [enemy.name]
    afresh = replace(target, roster=0, battle=0)
    return Button("Another game", against(afresh, *opponents, another=True))


def armies_beside(game: AnyGame, roster: int) -> list[Roster]:
    """The armies in play of whoever runs this one or, with none, itself."""
    armies = game.directory.run_by(game.directory.rosters[roster].player)
    return [game.roster_of(army.id) for army in armies] or [game.roster_of(roster)]


def _arranged(game: AnyGame, target: Target, arranged: Arranged) -> Block:
    button = Button(naming.game_label(game, arranged), for_arranged(target, arranged.id))
    lines = [naming.who_plays(game, arranged), naming.when_line(arranged)]
    return Block(naming.title_of(game, arranged), lines, "Not yet played", button)


def _battle(game: AnyGame, target: Target, battle: Battle, own: Sequence[int]) -> Block:
    """Its button says what picking it would do to the result on its card."""
    seat = battle.seat_among(own)
    said, roster, number = Outcome.parse(target.name), seat.roster or 0, battle.number
    to = replace(target, roster=roster, battle=number, subject=str(Pointer(chosen=True)))
    label, small = battle.title, battle.status_note
    if battle.forfeit or (seat.reported and seat.unseen):
        to, small = Target("card", battle=number), "It already counts for you"
    elif seat.reported:
        to = Target("amend", subject=target.name, roster=roster, battle=number)
        label, small = f"Amend battle {number}", "You have reported it"
    elif said and not battle.is_live and said.result != battle.result(seat.team):
        correcting = may_correct(battle, seat)
        label = f"{'Correct' if correcting else 'Dispute'} battle {number}"
        small = "Your result would replace that" if correcting else "Your result differs"
    place = naming.place_of(game.about(roster, number))
    lines: list[Line] = [(Moment(battle.opened),), battle.summary_with_score]
    return Block(dotted(battle.title, battle.mission, place), lines, small, Button(label, to))
