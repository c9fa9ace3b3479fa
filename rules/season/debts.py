"""Who owes what: reports, choices, rulings and unplayed pairings."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from rules.campaign.copies import Unreadable
from rules.campaign.documents import Listing
from rules.campaign.game import AnyGame
from rules.engine.sheets import Block, Button, Mention, Target, do, report
from rules.season.battles.opening import unplayed_opponent
from rules.season.play.joining import PICK_ALLIANCE, is_unallied


@dataclass(frozen=True, slots=True)
class Debt:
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


def _of_roster(game: AnyGame, player: int, opponents: list[Listing]) -> Iterator[Debt]:
    for battle in game.unreported:
        if not battle.is_disputed:
            enemy = battle.enemy_name(battle.seat(game.roster_id).team)
            text = f"Report battle {battle.number} v {enemy}"
            yield Debt(player, text, Button("Report", report(battle.number)))
    if is_unallied(game):
        yield Debt(player, PICK_ALLIANCE.label, PICK_ALLIANCE)
    with suppress(Unreadable):
        for owed in game.system.owed(game):
            yield Debt(player, str(owed.lines[0]), owed.button)
    for other in opponents:
        start = Button("Start", Target("start", subject=str(other.id)))
        yield Debt(player, f"Play {game.name_of(other)}", start)


def _rulings(game: AnyGame, organisers: list[int]) -> Iterator[Debt]:
    for battle in game.uncounted if organisers else ():
        if battle.is_disputed:
            rule = Button("Rule", do("void", battle=battle.number))
            text = f"Rule on disputed battle {battle.number}"
            yield from (Debt(organiser, text, rule) for organiser in organisers)


def own_debts(game: AnyGame) -> list[Debt]:
    """The player's alone, for which little of the campaign is read."""
    roster, player, found = game.roster_id, game.player.id, list[Debt]()
    if roster:
        paired = unplayed_opponent(game)
        found += _of_roster(game, player, [game.directory.rosters[paired]] if paired else [])
    return [*found, *_rulings(game, [player] if game.is_organiser else [])]


def debts(campaign: AnyGame) -> list[Debt]:
    game = campaign.looking()
    game.load_everyone()
    listed, pairs = game.directory.rosters, unplayed(game)
    opponents = {ours: [listed[theirs]] for two in pairs for ours, theirs in (two, two[::-1])}
    found = [
        debt
        for roster in game.directory.active
        for debt in _of_roster(game.about(roster.id), roster.player, opponents.get(roster.id, []))
    ]
    return [*found, *_rulings(game, [organiser.id for organiser in game.organisers])]


def by_player(game: AnyGame, owed: list[Debt]) -> list[Block]:
    names = dict(game.organisers) | {r.player: r.player_name for r in game.directory.active}
    texts: dict[int, list[str]] = {}
    for debt in owed:
        texts.setdefault(debt.player, []).append(debt.text)
    return [
        Block(lines=[(Mention(player, names[player]),), *lines]) for player, lines in texts.items()
    ]


def damage(game: AnyGame) -> list[Block]:
    """What a list of every roster has had to leave out."""
    return [Block(lines=[f"❗ {why.sentence}"], button=why.buttons[0]) for why in game.damaged]
