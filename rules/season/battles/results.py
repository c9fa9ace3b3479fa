"""Giving a battle its result, and what happens when the players disagree about it."""

from rules.battle import life
from rules.battle.life import Move
from rules.battle.model import Battle, Ending, Score
from rules.battle.outcome import Outcome, may_correct
from rules.campaign import commitment
from rules.campaign.game import AnyGame
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import YesNo
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do, report
from rules.season.battles import scores, stakes, unplayed


def end_play(game: AnyGame) -> None:
    """A first result fixes the battle's moment, after which no roster or secret can change."""
    battle = game.battle
    stakes.open_stakes(game)
    battle.result_given = game.now
    for roster in battle.rosters:
        game.system.at_result(game.about(roster))
    commitment.bind(game, battle.rosters)


def _would_dispute(game: AnyGame, ending: Ending) -> bool:
    battle = game.battle
    differs = battle.is_played and ending.leaders != battle.ending.leaders
    return differs and not may_correct(battle, game.seat)


def give_result(game: AnyGame, ending: Ending, log: Log, *, amending: bool = False) -> None:
    """Take one team's word for the result, or call an organiser if it contradicts the card."""
    battle, seat = game.battle, game.seat
    seat.gave_result, correcting = True, may_correct(battle, seat, amending=amending)
    if battle.is_live:
        life.make(battle, Move.GIVE_RESULT, game.mover)
        battle.end_with(ending)
        end_play(game)
    elif ending.leaders == battle.ending.leaders:
        if battle.disputed_by == seat.team:
            _withdraw_dispute(game, log)
        if ending.score and ending.score != battle.score:
            _give_score(battle, ending.score, log, correcting=correcting)
    elif correcting:
        life.make(battle, Move.CORRECT_RESULT, game.mover)
        battle.end_with(ending)
        log.title = f"{battle.title}: result corrected"
        log.line(f"{battle.summary_with_score}.")
    elif not battle.is_disputed:
        life.make(battle, Move.DISPUTE, game.mover)
        _call_organisers(game, f"{seat.name} says {_in_words(game, ending)}.", log)


def _in_words(game: AnyGame, ending: Ending) -> str:
    if len(game.battle.teams) > 2:
        theirs = game.battle.model_copy()
        theirs.end_with(ending)
        return f"that {theirs.summary}"
    result = ending.result(game.seat.team)
    return "it was a draw" if result == "draw" else f"they {result}"


def _give_score(battle: Battle, score: Score, log: Log, *, correcting: bool) -> None:
    had_one = bool(battle.score)
    if had_one and not correcting:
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
    battle = game.battle
    said = Outcome.parse(game.subject)
    typed = said.ending(battle, game.seat.team) if said and said.score else None
    ending = scores.ask_whose_scores(game, ask, typed) if typed else scores.ask_result(game, ask)
    if _would_dispute(game, ending):
        card = Block(lines=[f"The card says that {battle.summary_with_score}."])
        question = YesNo("dispute", "Call an organiser to settle it?", yes="Dispute", no="Leave it")
        if not ask.one(battle.title, question, intro=[card]):
            log.private.append(Block(lines=["The result stays as it is."]))
            return
    if not typed:
        ending = scores.with_score(game, ask, ending, when=bool(battle.score))
    give_result(game, ending, log)
    if battle.is_played:
        log.offers.append(Button("Report my side", report(battle.number), "primary"))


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
        unplayed.put_back(game)


def _call_organisers(game: AnyGame, why: str, log: Log) -> None:
    battle = game.battle
    log.title = f"{battle.title} is disputed"
    log.line(f"The card says that {battle.summary}.")
    log.line(why)
    rule = Button("Rule", do("void"))
    log.public.append(Block(lines=["An organiser keeps, changes or voids it."], button=rule))
    log.pings += game.campaign.organisers


def _withdraw_dispute(game: AnyGame, log: Log) -> None:
    battle = game.battle
    life.make(battle, Move.WITHDRAW_DISPUTE, game.mover)
    log.title = f"{battle.title}: dispute withdrawn"
    log.line(f"{battle.summary}.")
