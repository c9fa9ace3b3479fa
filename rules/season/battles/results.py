"""Giving a battle its result, and what happens when the players disagree about it."""

from rules.battle import life
from rules.battle.life import Move
from rules.battle.model import Battle
from rules.battle.outcome import Outcome, Score
from rules.campaign import commitment
from rules.campaign.game import AnyGame
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do, report
from rules.season.battles import stakes
from rules.season.battles.scores import ask_result, ask_score


def end_play(game: AnyGame) -> None:
    """The battle has a result, so it is too late to change a roster or roll a secret for it."""
    battle = game.battle
    if battle.result_given is None:
        stakes.open_stakes(game)
        battle.result_given = game.now
    commitment.bind(game, battle.rosters)


def give_result(game: AnyGame, said: Outcome, log: Log, *, amending: bool = False) -> None:
    """Take one team's word for the result, or call an organiser if it contradicts the card."""
    battle, team = game.battle, game.seat.team
    winner, score = said.winner(battle, team), said.score_by_team(team)
    reports = [seat for seat in battle.seats if seat.reported]
    relied_on = any(not (amending and seat is game.seat) for seat in reports)
    may_correct = battle.claimed_by == team and not relied_on
    if battle.is_live:
        life.make(battle, Move.GIVE_RESULT, game.mover)
        battle.winner, battle.score = winner, score
        end_play(game)
    elif winner == battle.winner:
        if battle.disputed_by == team:
            _withdraw_dispute(game, log)
        if score and score != battle.score:
            _give_score(battle, score, log, may_correct=may_correct)
    elif may_correct:
        life.make(battle, Move.CORRECT_RESULT, game.mover)
        battle.winner, battle.score = winner, score
        log.title = f"{battle.title}: result corrected"
        log.line(f"{battle.summary_with_score}.")
    elif not battle.is_disputed:
        life.make(battle, Move.DISPUTE, game.mover)
        says = "it was a draw" if said.result == "draw" else f"they {said.result}"
        _call_organisers(game, f"{game.seat.name} says {says}.", log)


def _give_score(battle: Battle, score: Score, log: Log, *, may_correct: bool) -> None:
    had_one = bool(battle.score)
    if had_one and not may_correct:
        raise Refusal(
            f"The card says that {battle.summary_with_score}, so leave out your score, "
            "or dispute it.",
            Button("Report my side", report(battle.number), "primary"),
            Button("Dispute", do("dispute", battle=battle.number)),
        )
    battle.score = score
    if had_one:
        log.title = f"{battle.title}: score corrected"
        log.line(f"{battle.summary_with_score}.")


def change_result(game: AnyGame, ask: Ask, log: Log) -> None:
    result = ask_result(game, ask)
    give_result(game, ask_score(game, ask, result, when=bool(game.battle.score)), log)


def dispute(game: AnyGame, ask: Ask, log: Log) -> None:
    """Dispute the result or, if it is disputed, withdraw that."""
    if game.battle.is_disputed:
        _withdraw_dispute(game, log)
        return
    life.make(game.battle, Move.DISPUTE, game.mover)
    _call_organisers(game, f"{game.seat.name} disputes it.", log)


def didnt_happen(game: AnyGame, ask: Ask, log: Log) -> None:
    battle = game.battle
    life.make(battle, Move.DIDNT_HAPPEN, game.mover)
    if battle.is_disputed:
        _call_organisers(game, f"{game.seat.name} says it didn't happen.", log)
    else:
        log.title = f"{battle.title} didn't happen"
        log.line(f"{battle.summary} is struck out.")


def _call_organisers(game: AnyGame, why: str, log: Log) -> None:
    battle = game.battle
    log.title = f"{battle.title} is disputed"
    log.line(f"The card says that {battle.summary}.")
    log.line(why)
    log.public.append(
        Block(lines=["An organiser keeps, changes or voids it."], button=Button("Rule", do("void")))
    )
    log.pings += game.campaign.organisers


def _withdraw_dispute(game: AnyGame, log: Log) -> None:
    battle = game.battle
    life.make(battle, Move.WITHDRAW_DISPUTE, game.mover)
    log.title = f"{battle.title}: dispute withdrawn"
    log.line(f"{battle.summary}.")
