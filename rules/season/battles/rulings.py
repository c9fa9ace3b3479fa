"""Changing a battle that has been reported. Services then run again whatever that upsets."""

from rules.battle import life
from rules.battle.controls import ASK_RESULT
from rules.battle.life import Move
from rules.battle.outcome import Outcome
from rules.battle.seats import SeatMove
from rules.campaign import commitment
from rules.campaign.game import AnyGame
from rules.common.steps import check_changed, reason
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.season.battles import results, scores, stakes

_KEEP = Option("keep", "Keep the result")
_DRAW = Option("draw", "A draw")
_VOID = Option("void", "Void it")


def amend(game: AnyGame, ask: Ask, log: Log) -> None:
    """The part of an amendment that is not the report: whether it may be made, and the result."""
    battle, before = game.battle, game.battle.summary_with_score
    life.make(battle, Move.AMEND, game.mover)
    commitment.check_seat_move(game, SeatMove.AMEND)
    team, said = game.seat.team, _amended_outcome(game, ask)
    if said.result != game.result:
        if game.player.id == game.actor:
            results.give_result(game, Outcome(said.result), log, amending=True)
        else:
            life.overrule(battle, said.winner(battle, team))
    if battle.is_disputed:
        return
    ask.claim_waiting_secrets(game.occasion)
    battle.score = said.score_by_team(team)
    log.title, log.notes = f"{battle.title}: {game.seat.name} amended", []
    if battle.summary_with_score != before:
        log.line(f"Was: {before}", "The result")
        log.line(f"Now: {battle.summary_with_score}", "The result")


def _amended_outcome(game: AnyGame, ask: Ask) -> Outcome:
    """The subject is `ASK_RESULT`, or an `Outcome`, or nothing if the result stays."""
    said = Outcome.parse(game.subject) or Outcome(game.result)
    if said.score:
        return said
    asked = game.subject == ASK_RESULT
    result = scores.ask_result(game, ask) if asked else said.result
    matters = result != "draw" and scores.margin_matters(game)
    return scores.ask_score(game, ask, result, when=matters or (asked and bool(game.battle.score)))


def rule_on(game: AnyGame, ask: Ask, log: Log) -> None:
    """An organiser keeps, changes or voids a result, or restores a void battle."""
    if not game.battle_number:
        game.battle_number = _pick_battle(game, ask)
    battle = game.battle
    winners = {Option(str(team.number), f"{team.name} won"): team.number for team in battle.teams}
    rulings = [*([_KEEP] if battle.is_disputed else []), *winners, _DRAW, _VOID]
    before = f"{battle.summary_with_score} ({battle.status})"
    scored = bool(battle.score) or scores.margin_matters(game)
    ruling, score, why = ask.form(
        battle.title,
        Pick("ruling", "Ruling", rulings),
        scores.score_question(game, 0, when=scored, optional=True),
        reason(),
        intro=[Block(lines=[before])],
    )
    if ruling is _VOID:
        life.make(battle, Move.RULE_VOID, game.mover)
    else:
        life.make(battle, Move.RULE_ON_RESULT, game.mover)
        if ruling is not _KEEP:
            battle.winner = winners.get(ruling)
        battle.score = scores.answered(score, battle.result(0)).score
        results.end_play(game)
        stakes.settle_by_ruling(game)
    log.title = f"{battle.title}: ruling"
    # Format 1 could leave a report standing that a ruling had upset, which ruling again mends.
    if f"{battle.summary_with_score} ({battle.status})" != before or battle.confirmed:
        log.line(f"Was: {before}")
        log.line(f"Now: {battle.summary_with_score}{' is void' if battle.is_void else ''}.")
    check_changed(log)
    log.line(f"Reason: {why}")
    log.pings += [seat.player for seat in battle.seats if seat.player]


def _pick_battle(game: AnyGame, ask: Ask) -> int:
    battles = sorted(game.read_only().battles, key=lambda b: (not b.is_disputed, -b.number))
    if not battles:
        raise Refusal("No battle has been fought here, so there is nothing to rule on.")
    options = [Option(str(b.number), f"{b.number}: {b.summary}", b.status) for b in battles]
    return int(ask.one("Ruling", Pick("battle", "Which battle?", options)).id)
