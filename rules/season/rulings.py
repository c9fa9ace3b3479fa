"""Changing a battle that has been reported. Services then run again whatever that upsets."""

from rules.campaign.game import AnyGame
from rules.common.steps import check_changed, reason
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.season import outcomes
from rules.season.battles import ask_result, ask_score, claim, decide
from rules.season.outcomes import Outcome
from rules.season.play import reporting

ASK_RESULT = "result"
"""A subject of `amend`. It may also be an `Outcome`, or nothing if that stays."""


def amend(game: AnyGame, ask: Ask, log: Log) -> None:
    """The part of an amendment that is not the report: whether it may be made, and the result."""
    battle, before = game.battle, game.battle.summary_with_score
    if battle.status != "played":
        raise Refusal(
            f"{battle.title} is {battle.status}, so amend it after an organiser has ruled."
        )
    if not game.seat.reported:
        raise Refusal(
            f"{game.seat.name} has no report in {battle.title}, so make one with /postbattle."
        )
    team = game.seat.team
    result, score = Outcome.parse(game.subject) or Outcome(game.result)
    if game.subject == ASK_RESULT:
        result = ask_result(game, ask)
    if score is None:
        matters = result != "draw" and outcomes.margin_matters(game)
        asked = matters or (game.subject == ASK_RESULT and bool(battle.score))
        score = ask_score(game, ask, result, when=asked)
    if result != game.result and game.player.id != game.actor:
        battle.winner, battle.claimed_by = Outcome(result).winner(team), None
    elif result != game.result:
        claim(game, result, log, amending=True)
    if battle.status == "played":
        ask.claim_waiting_secrets(game.occasion)
        battle.score = outcomes.turned(score, team)
        log.title, log.notes = f"{battle.title}: {game.seat.name} amended", []
        if battle.summary_with_score != before:
            log.line(f"Was: {before}", "The result")
            log.line(f"Now: {battle.summary_with_score}", "The result")


def rule_on(game: AnyGame, ask: Ask, log: Log) -> None:
    """An organiser keeps, changes or voids a result, or restores a void battle."""
    if not game.battle_number:
        game.battle_number = _pick_battle(game, ask)
    battle = game.battle
    rulings = [Option(str(team), f"{battle.team_name(team)} won") for team in (0, 1)]
    rulings += [Option("draw", "A draw"), Option("void", "Void it")]
    if battle.status == "disputed":
        rulings.insert(0, Option("keep", "Keep the result"))
    before = f"{battle.summary_with_score} ({battle.status})"
    scored = bool(battle.score) or outcomes.margin_matters(game)
    ruling, score, why = ask.form(
        battle.title,
        Pick("ruling", "Ruling", rulings),
        outcomes.score_question(game, 0, when=scored, optional=True),
        reason(),
        intro=[Block(lines=[before])],
    )
    battle.status = "void" if ruling.id == "void" else "played"
    if ruling.id in ("0", "1", "draw"):
        battle.winner = None if ruling.id == "draw" else int(ruling.id)
    battle.claimed_by, battle.disputed_by, battle.on_record = None, None, True
    if battle.status == "played":
        battle.score = outcomes.answered(score, battle.result(0)).score
        decide(game)
        reporting.settle_by_ruling(game)
    log.title = f"{battle.title}: ruling"
    # Format 1 could leave a report standing that a ruling had upset, which ruling again mends.
    if f"{battle.summary_with_score} ({battle.status})" != before or battle.confirmed:
        log.line(f"Was: {before}")
        log.line(f"Now: {battle.summary_with_score}{' is void' if ruling.id == 'void' else ''}.")
    check_changed(log)
    log.line(f"Reason: {why}")
    log.pings += [seat.player for seat in battle.seats if seat.player]


def _pick_battle(game: AnyGame, ask: Ask) -> int:
    battles = sorted(game.looking().battles, key=lambda b: (b.status != "disputed", -b.number))
    if not battles:
        raise Refusal("No battle has been fought here, so there is nothing to rule on.")
    options = [Option(str(b.number), f"{b.number}: {b.summary}", b.status) for b in battles]
    return int(ask.one("Ruling", Pick("battle", "Which battle?", options)).id)
