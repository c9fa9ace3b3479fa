"""How a battle ended for one side: its result and, if it was given, the score."""

import re
from typing import NamedTuple, Self

from rules.campaign.documents import Result
from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.questions import Text
from rules.engine.refusal import Refusal
from rules.engine.text import tidy, typed_number
from rules.season import current
from rules.season.packs.asking import needs_score

Score = tuple[int, int]

RESULTS: dict[Result, str] = {"won": "I won", "lost": "I lost", "draw": "A draw"}
_WORDS = {"won": "a win", "lost": "a loss", "draw": "a draw"}
_SCORE = re.compile(r"([0-9,]+)(?: ?(?:[-–—−:/]|to|vs?) ?|,? )([0-9,]+)", re.IGNORECASE)


def _score_in(text: str) -> Score | None:
    found = _SCORE.fullmatch(tidy(text))
    ours, theirs = map(typed_number, found.groups()) if found else (None, None)
    if ours is None or theirs is None or max(ours, theirs) > limits.FIGURE:
        return None
    return ours, theirs


class Outcome(NamedTuple):
    result: Result
    score: Score | None = None
    """This side's, then the other's."""

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """From a control, which holds `won` or `72-45`."""
        if score := _score_in(text):
            ours, theirs = score
            return cls("draw" if ours == theirs else "won" if ours > theirs else "lost", score)
        return next((cls(result) for result in RESULTS if result == text), None)

    @classmethod
    def typed(cls, score: str, result: Result | None) -> Self:
        """A score as a player gave it, which has to agree with any result."""
        said = cls.parse(score)
        if said is None or said.score is None:
            raise Refusal("That score is not two whole numbers, so type it as in 72-45.")
        if result and said.result != result:
            raise Refusal(
                f"{said} is {_WORDS[said.result]} and the result is {_WORDS[result]}, "
                "so check which side's score comes first."
            )
        return said

    def __str__(self) -> str:
        return f"{self.score[0]}-{self.score[1]}" if self.score else self.result

    def winner(self, team: int) -> int | None:
        return {"won": team, "lost": 1 - team, "draw": None}[self.result]

    def by_team(self, team: int) -> Score | None:
        return turned(self.score, team)


def turned(score: Score | None, team: int) -> Score | None:
    """From the header's order to a team's own first, or back."""
    return (score[1], score[0]) if score and team else score


def margin_matters(game: AnyGame) -> bool:
    pack = current.pack(game)
    if pack is None or current.phase(game) is None:
        return False
    return needs_score(pack, current.phase_number(game))


def score_question(game: AnyGame, team: int, *, when: bool, optional: bool = False) -> Text:
    """It comes filled in with the card's score. Read its answer with `answered`."""
    score = turned(game.battle.score, team)
    return Text(
        "score",
        "Score",
        hint=f"As in 72-45, {game.battle.team_name(team)} first",
        default=f"{score[0]}-{score[1]}" if score else "",
        optional=optional,
        when=when,
    )


def answered(typed: str, result: Result) -> Outcome:
    try:
        return Outcome.typed(typed, result) if typed else Outcome(result)
    except Refusal as refusal:
        raise Refusal(refusal.sentence, question="score") from None
