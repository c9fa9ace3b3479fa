"""Ending an arranged game with no battle: a player concedes, or an organiser settles it."""

from rules.battle import life
from rules.battle.arranged import Arranged
from rules.battle.life import Move
from rules.battle.model import Ending
from rules.campaign.game import AnyGame
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do
from rules.engine.text import count, dotted
from rules.season.battles import naming, results, scores, seating, stakes, unplayed
from rules.season.battles.days import day_text
from rules.season.battles.naming import title_of, who_plays
from rules.season.ledger import current
from rules.season.ledger.gain_text import log_gains
from rules.season.play import attacks

_DROP = Option("drop", "Drop it", "Nobody wins or loses")
_LEAVE = Option("leave", "Leave it", "It can still be played")
_EARLIER = "earlier"


def _open_forfeit(game: AnyGame, arranged: Arranged, winner: int, move: Move) -> None:
    """Make the battle that stands for the game, with the winner as team 0."""
    absent = naming.missing_side(game, arranged) if arranged.is_open else ""
    unplayed.make(game, arranged, move)
    battle = seating.open_arranged(game, arranged, winner)
    if absent:
        seating.take_seat(game, absent, len(battle.teams))
    battle.end_with(Ending((0,)))


def _pay(game: AnyGame, log: Log) -> None:
    battle = game.battle
    results.end_play(game)
    stakes.settle_without_reports(game)
    log.title = f"{battle.title}: a forfeit"
    log.line(f"{battle.summary_with_score}.")
    if current.pack(game) and (position := current.stakes(game).position):
        log_gains(game, log, current.ledger(game), [position])
    log.pings += battle.players


def split(game: AnyGame, ask: Ask, log: Log) -> None:
    """An organiser has an attack's sides meet the holder one at a time."""
    arranged = unplayed.with_id(game, game.subject.partition(".")[0])
    unplayed.make(game, arranged, Move.SPLIT)
    if arranged.sides <= 2:
        raise Refusal("That attack has only two sides, so there is nothing to split.")
    attacks.split(game, arranged)
    log.title = f"{title_of(game, arranged)} is split"
    log.line(f"First, {who_plays(game, arranged)}.")
    log.line("Each other attacker then meets whoever holds the place, in turn.")


def concede(game: AnyGame, ask: Ask, log: Log) -> None:
    """A player who is not the last of two sides only leaves the game."""
    arranged = unplayed.with_id(game, game.subject.partition(".")[0])
    if len(arranged.teams) > 2 or [game.roster_id] not in arranged.teams:
        unplayed.check(game, arranged, Move.CONCEDE)
        arranged.rosters.remove(game.roster_id)
        log.title = title_of(game, arranged)
        log.line(f"{naming.roster_name(game, game.roster_id)} concedes.")
        log.line(f"That leaves {who_plays(game, arranged)}.")
        log.pings += game.directory.players_of(arranged.rosters)
        return
    _open_forfeit(game, arranged, arranged.opponent_of(game.roster_id), Move.CONCEDE)
    _pay(game, log)
    cost = "It counts as a loss, and you earn nothing for it. Only an organiser can take it back."
    log.private.append(Block(lines=[cost]))


def settle(game: AnyGame, ask: Ask, log: Log) -> None:
    """An organiser makes an unplayed game a forfeit, drops it or leaves it."""
    arranged, *others = _games_meant(game, ask)
    if others:
        drop(game, log, [arranged, *others])
        return
    teams = arranged.teams if life.anyone_may(arranged, Move.AWARD_FORFEIT) else []
    wins = [Option(str(t[0]), f"{naming.team_name(game, t)} wins", "By forfeit") for t in teams]
    about = Block(title_of(game, arranged), [naming.when_line(arranged, who_plays(game, arranged))])
    ways = Pick("way", "What becomes of it?", [*wins, _DROP, _LEAVE])
    way = ask.one("Settle", ways, intro=[about])
    if way is _LEAVE:
        log.private.append(Block(lines=["It is left to be played."]))
    elif way is _DROP:
        drop(game, log, [arranged])
    else:
        _open_forfeit(game, arranged, int(way.id), Move.AWARD_FORFEIT)
        question = scores.score_question(game, 0, when=True, optional=True)
        game.battle.score = scores.read_score(game, 0, ask.one(way.name, question), Ending((0,)))
        _pay(game, log)
    if any(one.id != arranged.id for one in unplayed.every(game)):
        log.offers.append(Button("Settle another", do("settle")))


def _games_meant(game: AnyGame, ask: Ask) -> list[Arranged]:
    """One game, or all the pairings that earlier rounds have left."""
    if game.subject:
        return [unplayed.with_id(game, game.subject)]
    games = {one.id: one for one in unplayed.every(game)}
    if not games:
        raise Refusal("No arranged game is unplayed, so there is nothing to settle.")
    options = [
        Option(one.id, who_plays(game, one), dotted(title_of(game, one), day_text(game, one.made)))
        for one in games.values()
    ]
    earlier = [one for one in games.values() if one.round and one.round < len(game.campaign.rounds)]
    if len(earlier) > 1:
        options.append(Option(_EARLIER, f"Drop all {len(earlier)} from earlier rounds"))
    chosen = ask.one("Settle", Pick("game", "Which unplayed game?", options))
    return earlier if chosen.id == _EARLIER else [games[chosen.id]]


def drop(game: AnyGame, log: Log, games: list[Arranged], heading: str = "") -> None:
    log.title = f"{count(len(games), 'game')} dropped"
    for arranged in games:
        log.line(naming.game_line(game, arranged), heading)
        log.pings += game.directory.players_of(arranged.rosters)
        unplayed.make(game, arranged, Move.DROP)
