"""Who owes what: reports, choices, rulings and unplayed pairings."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from rules.campaign.copies import Unreadable
from rules.campaign.documents import Listing
from rules.campaign.game import AnyGame
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Mention, Target, do, report
from rules.engine.text import count
from rules.season.battles.opening import unplayed_opponent
from rules.season.play.joining import PICK_ALLIANCE, is_unallied


@dataclass(frozen=True, slots=True)
class Task:
    player: int
    text: str
    button: Button | None


def unplayed(game: AnyGame) -> list[tuple[int, int]]:
    """This round's pairings that have no battle yet."""
    current = game.campaign.current_round
    if current is None:
        return []
    fought = [b.rosters for b in game.battles_not_void if b.round == current.number]
    active = {roster.id for roster in game.directory.active}
    return [
        (a, b)
        for a, b in current.pairs
        if {a, b} <= active and not any(a in rosters and b in rosters for rosters in fought)
    ]


def _of_roster(game: AnyGame, player: int, opponents: list[Listing]) -> Iterator[Task]:
    for battle in game.unreported:
        if not battle.is_disputed:
            enemy = battle.enemy_name(battle.seat(game.roster_id).team)
            text = f"Report battle {battle.number} v {enemy}"
            yield Task(player, text, Button("Report", report(battle.number)))
    if is_unallied(game):
        yield Task(player, PICK_ALLIANCE.label, PICK_ALLIANCE)
    with suppress(Unreadable):
        for owed in game.system.owed(game):
            yield Task(player, str(owed.lines[0]), owed.button)
    for other in opponents:
        start = Button("Start", Target("start", subject=str(other.id)))
        yield Task(player, f"Play {game.name_of(other)}", start)


def _rulings(game: AnyGame, organisers: list[int]) -> Iterator[Task]:
    for battle in game.uncounted if organisers else ():
        if battle.is_disputed:
            rule = Button("Rule", do("void", battle=battle.number))
            text = f"Rule on disputed battle {battle.number}"
            yield from (Task(organiser, text, rule) for organiser in organisers)


def own_tasks(game: AnyGame) -> list[Task]:
    """This player's tasks alone, for which little of the campaign has to be read."""
    roster, player, found = game.roster_id, game.player.id, list[Task]()
    if roster:
        paired = unplayed_opponent(game)
        found += _of_roster(game, player, [game.directory.rosters[paired]] if paired else [])
    return [*found, *_rulings(game, [player] if game.is_organiser else [])]


def all_tasks(campaign: AnyGame) -> list[Task]:
    game = campaign.read_only()
    game.load_everyone()
    listed, pairs = game.directory.rosters, unplayed(game)
    opponents = {ours: [listed[theirs]] for two in pairs for ours, theirs in (two, two[::-1])}
    found = [
        task
        for roster in game.directory.active
        for task in _of_roster(game.about(roster.id), roster.player, opponents.get(roster.id, []))
    ]
    return [*found, *_rulings(game, [organiser.id for organiser in game.organisers])]


def by_player(game: AnyGame, owed: list[Task]) -> list[Block]:
    names = dict(game.organisers) | {r.player: r.player_name for r in game.directory.active}
    texts: dict[int, list[str]] = {}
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
