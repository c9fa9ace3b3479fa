"""Who owes what: reports, choices, rulings and arranged games."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from rules.battle import controls
from rules.battle.arranged import Arranged
from rules.battle.life import Move
from rules.campaign.copies import Unreadable
from rules.campaign.documents import Listing
from rules.campaign.game import AnyGame
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Line, Mention, do, report
from rules.engine.text import count
from rules.season.battles import naming, unplayed
from rules.season.battles.challenges import page_of
from rules.season.battles.unreported import report_matters
from rules.season.ledger import current
from rules.season.play import attacks, orders
from rules.season.play.joining import PICK_ALLIANCE, is_unallied


@dataclass(frozen=True, slots=True)
class Task:
    player: int
    text: Line
    button: Button | None
    owed: bool = True
    """False for what is only listed for its player, who is not nudged for it."""


def _reports(game: AnyGame, player: int) -> Iterator[Task]:
    for battle in game.unreported:
        if not battle.is_disputed and report_matters(game, battle):
            button = Button(f"Report battle {battle.number}", report(battle.number))
            yield Task(player, ("Report ", *naming.battle_line(battle, game.roster_id)), button)


def _what_is_next(game: AnyGame, arranged: Arranged) -> tuple[str, bool]:
    """What an arranged game needs, and whether `game.roster` owes that."""
    if arranged.attack:
        return naming.game_line(game, arranged), arranged.is_agreed
    if arranged.is_open:
        return "Your open challenge", False
    other = arranged.opponent_of(game.roster_id)
    if arranged.round:
        return f"Play {naming.entrant_names(game)[other]} in round {arranged.round}", True
    opponent = naming.roster_name(game, other)
    if arranged.is_agreed:
        return f"Play {opponent}", True
    if arranged.rosters[0] == game.roster_id:
        return f"Waiting for {opponent} to answer", False
    return f"Answer {opponent}'s challenge", True


def _to_play(game: AnyGame, player: int, arranged: Arranged) -> Task:
    text, owed = _what_is_next(game, arranged)
    button = page_of(arranged, naming.game_label(game, arranged))
    return Task(player, naming.when_line(arranged, text), button, owed)


def _to_defend(game: AnyGame) -> dict[str, list[Arranged]]:
    """By alliance, the attacks on it that none of its players has taken up."""
    found: dict[str, list[Arranged]] = {}
    pack = current.pack(game)
    for one in attacks.unplayed(game) if pack and pack.targets else ():
        if one.is_open and one.attack and one.attack.defended_by:
            found.setdefault(one.attack.defended_by, []).append(one)
    return found


def _of_army(game: AnyGame, army: Listing, games: Sequence[Arranged]) -> Iterator[Task]:
    """What falls to a player and to no one army of theirs is listed with their first."""
    player, is_first = army.player, army == next(iter(game.directory.armies_of(army.owner)), army)
    several = len(game.directory.run_by(player)) > 1 or army.non_player

    def its_own(task: Task, roster: int = army.id) -> Task:
        if not several:
            return task
        button, text = task.button, (task.text,) if isinstance(task.text, str) else task.text
        button = button and replace(button, target=replace(button.target, roster=roster))
        return replace(task, text=(f"{naming.roster_name(game, roster)}: ", *text), button=button)

    # One may have retired with a battle open.
    for roster in game.directory.with_retired(army) if is_first else [army.id]:
        yield from (its_own(task, roster) for task in _reports(game.about(roster), player))
    if is_unallied(game):
        yield its_own(Task(player, PICK_ALLIANCE.label, PICK_ALLIANCE))
    if is_first and orders.owes_one(game, army.id):
        order = Task(player, "Give an order", Button("Give an order", orders.GIVE_ORDERS.target))
        yield its_own(order) if army.non_player else order
    with suppress(Unreadable):
        for owed in game.system.owed(game):
            yield its_own(Task(player, str(owed.lines[0]), owed.button))
    for arranged in games:
        if not arranged.round:
            yield its_own(_to_play(game, player, arranged))
        elif is_first:
            yield _to_play(game, player, arranged)


def _rulings(game: AnyGame, organisers: list[int]) -> Iterator[Task]:
    for battle in game.uncounted if organisers else ():
        if battle.is_disputed:
            rule = Button(f"Rule on battle {battle.number}", do("void", battle=battle.number))
            text = f"Rule on disputed battle {battle.number}: {battle.summary}, "
            yield from (Task(one, (text, naming.day_of(battle)), rule) for one in organisers)


def own_tasks(game: AnyGame) -> list[Task]:
    """This player's tasks alone, for which little of the campaign has to be read."""
    player, found, to_defend = game.player.id, list[Task](), dict[str, Arranged]()
    for army in game.directory.run_by(player) if game.roster_id else ():
        own = game.about(army.id)
        found += _of_army(own, army, unplayed.own(own))
        to_defend |= {one.id: one for one in _to_defend(game).get(current.alliance(own), ())}
    for attack in to_defend.values():
        (defend,) = controls.for_arranged(attack)[Move.ACCEPT]
        found.append(Task(player, f"{naming.game_line(game, attack)}, undefended", defend))
    return [*found, *_rulings(game, [player] if game.is_organiser else [])]


def all_tasks(campaign: AnyGame) -> list[Task]:
    game = campaign.read_only()
    game.load_everyone()
    games, found = unplayed.every(game), list[Task]()
    undefended, joined = _to_defend(game), current.alliances(game)
    for roster in game.directory.active:
        if games_owed := undefended.get(joined.get(roster.id, "")):
            text = f"Find a defender for {count(len(games_owed), 'attack')} on your alliance"
            task = Task(roster.player, text, None)
            found += [] if task in found else [task]  # Their other army may be in it too.
        own = unplayed.played_by(game, games, roster.id)
        found += [task for task in _of_army(game.about(roster.id), roster, own) if task.owed]
    return [*found, *_rulings(game, [organiser.id for organiser in game.organisers])]


def by_player(game: AnyGame, owed: list[Task]) -> list[Block]:
    names = dict(game.organisers) | {r.player: r.player_name for r in game.directory.active}
    texts: dict[int, list[Line]] = {}
    for task in owed:
        texts.setdefault(task.player, []).append(task.text)
    return [
        Block(lines=[(Mention(player, names[player]),), *lines]) for player, lines in texts.items()
    ]


def nudge(game: AnyGame, ask: Ask, log: Log) -> None:
    owed = all_tasks(game)
    if not owed:
        raise Refusal("Nobody owes anything, so there is no one to nudge.")
    log.pings += dict.fromkeys(task.player for task in owed)
    log.line(f"Waiting on {count(len(log.pings), 'player')}. /help takes you to what you owe.")
    log.public += by_player(game, owed)
