"""Asking for a battle's result and score."""

from rules.battle.model import Result
from rules.battle.outcome import RESULTS, Outcome, own_first
from rules.campaign.game import AnyGame
from rules.engine.ask import Ask
from rules.engine.questions import Pick, Text
from rules.engine.refusal import Refusal
from rules.season.ledger import current
from rules.season.packs.asking import needs_score


def margin_matters(game: AnyGame) -> bool:
    pack = current.pack(game)
    if pack is None or current.phase(game) is None:
        return False
    return needs_score(pack, current.phase_number(game))


def score_question(game: AnyGame, team: int, *, when: bool, optional: bool = False) -> Text:
    """It comes filled in with the card's score. Read its answer with `answered`."""
    score = own_first(game.battle, team)
    return Text(
        "score",
        "Score",
        hint=f"As in 72-45, {game.battle.team(team).name} first",
        default="-".join(map(str, score or ())),
        optional=optional,
        when=when,
    )


def answered(typed: str, result: Result) -> Outcome:
    try:
        return Outcome.typed(typed, result) if typed else Outcome(result)
    except Refusal as refusal:
        raise Refusal(refusal.sentence, question="score") from None


def ask_result(game: AnyGame, ask: Ask) -> Result:
    chosen = ask.one(game.battle.title, Pick("result", "How did it end?", [*RESULTS.values()]))
    return next(result for result, label in RESULTS.items() if label == chosen)


def ask_score(game: AnyGame, ask: Ask, result: Result, *, when: bool) -> Outcome:
    """The result with its score, which has to be given where a margin pays."""
    needed = result != "draw" and margin_matters(game)
    question = score_question(game, game.seat.team, when=when, optional=not needed)
    if result != game.result:
        question.default = ""
    return answered(ask.one(game.battle.title, question), result)
