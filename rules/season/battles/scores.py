"""Asking for a battle's result and score."""

from rules.battle.model import Ending, Score
from rules.battle.outcome import RESULTS, Outcome, own_first
from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.questions import Many, Number, Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.season.ledger import current
from rules.season.packs.asking import needs_score


def is_needed(game: AnyGame, *, drawn: bool = False) -> bool:
    """Whether a pack's awards can't be paid without the score."""
    pack = current.pack(game)
    if pack is None or current.phase(game) is None:
        return False
    return needs_score(pack, current.phase_number(game), drawn=drawn)


def is_counted(game: AnyGame) -> bool:
    """Whether a pack's standings count the score, if there is one."""
    pack = current.pack(game)
    return bool(pack and pack.counts_scores)


def score_question(game: AnyGame, team: int, *, when: bool, optional: bool = False) -> Text:
    """It comes filled in with the card's score. Read its answer with `read_score`."""
    battle = game.battle
    hint = f"As in 72-45, {battle.team(team).name} first"
    if len(battle.teams) > 2:
        names = [one.name for one in (battle.team(team), *battle.rivals(team))]
        hint = f"As in 72-45-30, in the order {', '.join(names)}"
    default = "-".join(map(str, own_first(battle, team) or ()))
    return Text("score", "Score", hint=hint, default=default, optional=optional, when=when)


def read_score(game: AnyGame, team: int, typed: str, ending: Ending) -> Score | None:
    """A score that was typed with this team's first. It has to agree with the result."""
    if not typed:
        return None
    try:
        scored = Outcome.typed(typed, ending.result(team)).ending(game.battle, team)
    except Refusal as refusal:
        raise Refusal(refusal.sentence, question="score") from None
    if scored is None or scored.leaders != ending.leaders:
        raise Refusal("That score puts another side first, so check its order.", question="score")
    return scored.score


def ask_leaders(game: AnyGame, ask: Ask, *, least: int = 1) -> Ending:
    """Who won, or shared the draw, in a battle of three sides or more."""
    teams = [Option(str(team.number), team.name) for team in game.battle.teams]
    label = "Who won?" if least == 1 else "Who shared the draw?"
    hint = "Tick several if they shared a draw. The rest lost." if least == 1 else "The rest lost."
    ticked = ask.one(game.battle.title, Many("leaders", label, teams, least=least, hint=hint))
    return Ending(tuple(int(team.id) for team in ticked))


def ask_whose_scores(game: AnyGame, ask: Ask, typed: Ending) -> Ending:
    """A command can't say which enemy each figure is for, so its order is only a suggestion."""
    questions = [
        Number(f"score/{team.number}", f"Score of {team.name}", high=limits.FIGURE, default=figure)
        for team, figure in zip(game.battle.teams, typed.score or (), strict=True)
    ]
    return Ending.by_score(ask.form("Whose score is which?", *questions))


def ask_result(game: AnyGame, ask: Ask) -> Ending:
    battle = game.battle
    if len(battle.teams) > 2:
        return ask_leaders(game, ask)
    results = {Option(result, label): result for result, label in RESULTS.items()}
    result = results[ask.one(battle.title, Pick("result", "How did it end?", [*results]))]
    ending = Outcome(result).ending(battle, game.seat.team)
    assert ending is not None
    return ending


def needs_a_score(game: AnyGame, ending: Ending) -> bool:
    return is_needed(game, drawn=len(ending.leaders) > 1)


def with_score(game: AnyGame, ask: Ask, ending: Ending, *, when: bool) -> Ending:
    """The same ending with its score, which has to be given where an award needs it."""
    battle, team = game.battle, game.seat.team
    question = score_question(game, team, when=when, optional=not needs_a_score(game, ending))
    if ending.leaders != battle.ending.leaders:
        question.default = ""
    return Ending(ending.leaders, read_score(game, team, ask.one(battle.title, question), ending))
