"""Changing a battle that has been reported. Services then run again whatever that upsets."""

from rules.battle import life
from rules.battle.controls import ASK_RESULT, amend_button
from rules.battle.life import Move
from rules.battle.model import Battle, Ending
from rules.battle.outcome import Outcome, may_correct
from rules.battle.seats import SeatMove
from rules.campaign import commitment
from rules.campaign.game import AnyGame
from rules.common.steps import check_changed, reason
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do, whole_number
from rules.engine.text import dotted
from rules.season.battles import results, scores, stakes, unplayed
from rules.season.battles.days import day_text
from rules.season.ledger import current

_KEEP = Option("keep", "Keep the result")
_DRAW = Option("draw", "A draw")
_VOID = Option("void", "Void it")


def amend(game: AnyGame, ask: Ask, log: Log) -> None:
    """The part of an amendment that is not the report: whether it may be made, and the result."""
    battle, before = game.battle, game.battle.summary_with_score
    life.make(battle, Move.AMEND, game.mover)
    commitment.check_seat_move(game, SeatMove.AMEND)
    ending = _amended_ending(game, ask)
    is_own = game.player.id == game.actor
    if ending.leaders == battle.ending.leaders:
        if is_own and battle.score and ending.score != battle.score:
            _check_may_change_score(game)
    elif is_own:
        results.give_result(game, Ending(ending.leaders), log, amending=True)
    else:
        life.overrule(battle, ending)
    if battle.is_disputed:
        return
    ask.claim_waiting_secrets(game.occasion)
    battle.score = ending.score
    log.title, log.notes = f"{battle.title}: {game.seat.name} amended", []
    if battle.summary_with_score != before:
        log.line(f"Was: {before}")
        log.line(f"Now: {battle.summary_with_score}")


def _check_may_change_score(game: AnyGame) -> None:
    battle = game.battle
    if not may_correct(battle, game.seat, amending=True):
        raise Refusal(
            f"The card says that {battle.summary_with_score}, so keep that score, or dispute it.",
            Button("Dispute", do("dispute", roster=game.roster_id, battle=battle.number)),
            question="score",
        )


def _amended_ending(game: AnyGame, ask: Ask) -> Ending:
    """The subject is `ASK_RESULT`, or an `Outcome`, or nothing if the result stays."""
    said = Outcome.parse(game.subject) or Outcome(game.result)
    ending = None if game.subject == ASK_RESULT else said.ending(game.battle, game.seat.team)
    if ending and ending.score:
        return ending
    had_a_score = ending is None and bool(game.battle.score)
    ending = ending or scores.ask_result(game, ask)
    wanted = had_a_score or scores.needs_a_score(game, ending)
    return scores.with_score(game, ask, ending, when=wanted)


def rule_on(game: AnyGame, ask: Ask, log: Log) -> None:
    """An organiser keeps, changes or voids a result, or restores a void battle."""
    if not game.battle_number:
        game.battle_number = _pick_battle(game, ask)
    battle = game.battle
    winners = {Option(str(team.number), f"{team.name} won"): team.number for team in battle.teams}
    rulings = [*winners, _VOID] if battle.forfeit else [*winners, _DRAW, _VOID]
    if battle.is_disputed:
        rulings.insert(0, _KEEP)
    before = _as_it_stands(battle)
    scored = bool(battle.score) or scores.is_needed(game) or scores.is_counted(game)
    ruling, score, why = ask.form(
        battle.title,
        Pick("ruling", "Ruling", rulings),
        scores.score_question(game, 0, when=scored, optional=True),
        reason(),
        intro=[Block(lines=[before])],
    )
    if ruling is _VOID:
        was_void = battle.is_void
        life.make(battle, Move.RULE_VOID, game.mover)
        if not was_void:
            unplayed.put_back(game)
    else:
        ending = battle.ending
        if ruling in winners:
            ending = Ending((winners[ruling],))
        elif ruling is _DRAW:
            ending = scores.ask_leaders(game, ask, least=2)
        if battle.is_void:
            _check_may_restore(game)
            game.arrangements.games.pop(battle.arranged or "", None)
        is_first_result = not battle.has_had_a_result
        life.make(battle, Move.RULE_ON_RESULT, game.mover)
        battle.end_with(Ending(ending.leaders, scores.read_score(game, 0, score, ending)))
        if is_first_result:
            results.end_play(game)
        stakes.settle_without_reports(game)
    log.title = f"{battle.title}: ruling"
    # Format 1 could leave a report standing that a ruling had upset, which ruling again mends.
    if _as_it_stands(battle) != before or battle.confirmed:
        log.line(f"Was: {before}")
        log.line(f"Now: {battle.summary_with_score}{' is void' if battle.is_void else ''}.")
    check_changed(log)
    log.line(f"Reason: {why}")
    log.pings += battle.players


def _as_it_stands(battle: Battle) -> str:
    if battle.forfeit and battle.is_played:
        return battle.summary_with_score
    return f"{battle.summary_with_score} ({battle.status})"


def _check_may_restore(game: AnyGame) -> None:
    battle = game.battle
    if current.phase_number(game) > current.season(game).phase:
        raise Refusal(
            f"{battle.title} was fought in a phase that is not open, so restore it once that is."
        )
    for other in game.read_only().battles_not_void if battle.arranged else ():
        if other.arranged == battle.arranged:
            raise Refusal(f"That game has since been played as {other.title}, so void that first.")


def _pick_battle(game: AnyGame, ask: Ask) -> int:
    battles = sorted(game.read_only().battles, key=lambda b: (not b.is_disputed, -b.number))
    if not battles:
        raise Refusal("No battle has been fought here, so there is nothing to rule on.")
    options = []
    for battle in battles:
        hint = dotted(day_text(game, battle.opened), battle.status)
        options.append(Option(str(battle.number), f"{battle.number}: {battle.summary}", hint))
    return int(ask.one("Ruling", Pick("battle", "Which battle?", options)).id)


def ask_organiser(game: AnyGame, ask: Ask, log: Log) -> None:
    """A player asks for a change that they may not make. The subject is any battle's number."""
    wanted = ask.one("Ask an organiser", Text("wanted", "What needs changing?", limit=200))
    battle = whole_number(game.subject)
    log.title = dotted("An organiser is needed", game.battle_of(battle).title if battle else "")
    log.line(wanted)
    if battle:
        log.buttons.append(amend_button(game.roster_id, battle))
    log.pings += game.campaign.organisers


def for_an_organiser(why: str, battle: int = 0) -> Refusal:
    ask = Button("Ask an organiser", do("ask-organiser", str(battle)), "primary")
    return Refusal(f"{why}, so ask an organiser to put it right.", ask)
