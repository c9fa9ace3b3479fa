"""How a battle ended for one team: its result and, if it was given, the score."""

import re
from typing import NamedTuple, Self

from rules.battle.model import Battle, Result
from rules.engine import limits
from rules.engine.refusal import Refusal
from rules.engine.text import tidy, typed_number

Score = tuple[int, ...]

RESULTS: dict[Result, str] = {"won": "I won", "lost": "I lost", "draw": "A draw"}
_WORDS = {"won": "a win", "lost": "a loss", "draw": "a draw"}
_SCORE = re.compile(r"([0-9,]+)(?: ?(?:[-–—−:/]|to|vs?) ?|,? )([0-9,]+)", re.IGNORECASE)


def _score_in(text: str) -> tuple[int, int] | None:
    found = _SCORE.fullmatch(tidy(text))
    ours, theirs = map(typed_number, found.groups()) if found else (None, None)
    if ours is None or theirs is None or max(ours, theirs) > limits.FIGURE:
        return None
    return ours, theirs


class Outcome(NamedTuple):
    result: Result
    score: Score | None = None
    """This team's first."""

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
        return "-".join(map(str, self.score)) if self.score else self.result

    def winner(self, battle: Battle, team: int) -> int | None:
        """The team that won, if this is how the battle ended for `team`."""
        if self.result == "lost":
            (rival,) = battle.rivals(team)
            return rival.number
        return team if self.result == "won" else None

    def score_by_team(self, team: int) -> Score | None:
        """The score in the order that a battle stores it."""
        if self.score is None:
            return None
        ours, *others = self.score
        return (*others[:team], ours, *others[team:])


def own_first(battle: Battle, team: int) -> Score | None:
    """A battle's score in the order that this team would give it."""
    if battle.score is None:
        return None
    return (battle.score[team], *(battle.score[rival.number] for rival in battle.rivals(team)))
