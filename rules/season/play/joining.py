"""Picking an alliance: on joining, or when it first matters.

Once a player has fought for one, only an organiser moves them.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules.battle.model import Battle
from rules.campaign.documents import Roster
from rules.campaign.game import AnyGame
from rules.campaign.system import AnyAction
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do
from rules.engine.text import count, dotted
from rules.season.ledger import current

PICK_ALLIANCE = Button("Pick an alliance", do("alliance"))


def is_unallied(game: AnyGame) -> bool:
    return bool(current.alliance_ids(game)) and not current.alliance(game)


def ask_alliance(game: AnyGame, ask: Ask, log: Log) -> str:
    """The id of the roster's alliance, which its player picks now if it has none."""
    pack = current.pack(game)
    if pack is None or not is_unallied(game):
        return current.alliance(game)
    offered, joined = pack.alliances, current.alliances(game)
    sizes = Counter(joined.get(roster.id) for roster in game.directory.active if roster.owner)
    intro = Block(lines=[f"{one.name}: {count(sizes[one.id], 'player')}" for one in offered])
    chosen = ask.one("Your alliance", Pick("alliance", "Fight for whom?", offered), intro=[intro])
    current.members(game).alliances[game.roster_id] = chosen.id
    log.line(f"Fights for {chosen.name}.")
    return chosen.id


def fought_for(game: AnyGame, roster: int) -> Iterator[tuple[str, Battle]]:
    """Each alliance that a roster has fought for, with the battle. A void one does not count."""
    reading = game.read_only().about(roster)
    for battle in reading.own_battles:
        alliance = current.stakes(reading.about(roster, battle.number)).alliances.get(roster)
        if alliance and not battle.is_void:
            yield alliance, battle


def last_alliance(game: AnyGame, roster: Roster) -> str:
    """The newest alliance among a roster and its player's retired ones, or else ""."""
    joined, rosters = current.alliances(game), game.directory.with_retired(roster)
    return next((joined[id] for id in reversed(rosters) if id in joined), "")


def keep_players_alliance(game: AnyGame, log: Log, roster: Roster) -> None:
    """A new or reinstated roster takes its player's last alliance, if they have fought for any."""
    rosters, last = game.directory.with_retired(roster), last_alliance(game, roster)
    battles = (battle for id in rosters for _, battle in fought_for(game, id))
    if last and last != current.alliances(game).get(roster.id) and any(battles):
        current.members(game).alliances[roster.id] = last
        name = current.alliance_name(game, last)
        log.line(f"Fights for {name}, as {roster.player_name} did before.")


def pick_alliance(game: AnyGame, ask: Ask, log: Log) -> None:
    if not current.alliance_ids(game):
        raise Refusal("This campaign has no alliances, so there is none to pick.")
    if joined := current.alliance_name(game, current.alliance(game)):
        raise Refusal(f"You fight for {joined}, so ask an organiser if you want to change.")
    chosen = current.alliance_name(game, ask_alliance(game, ask, log))
    log.title = f"{game.name_of(game.roster)} joins {chosen}"


def with_alliance(action: AnyAction) -> AnyAction:
    """A game's action that may found a roster, which then has its places and picks its alliance."""

    def run(game: AnyGame, ask: Ask, log: Log) -> None:
        newcomer = not game.roster_id
        action.run(game, ask, log)
        if not (newcomer and game.roster_id):
            return
        current.bind_starting_holders(game)
        if is_unallied(game):
            keep_players_alliance(game, log, game.roster)
            chosen = current.alliance_name(game, ask_alliance(game, ask, log))
            log.summary = log.summary and dotted(chosen, log.summary)

    return replace(action, run=run)
