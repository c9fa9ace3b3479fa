"""How a battle ended for one team: its result and, if it was given, the score."""

import re
from typing import NamedTuple, Self

from rules.battle.model import Battle, Ending, Result, Score, Seat
from rules.engine import limits
from rules.engine.refusal import Refusal
from rules.engine.text import tidy, typed_number

RESULTS: dict[Result, str] = {"won": "I won", "lost": "I lost", "draw": "A draw"}
_WORDS = {"won": "a win", "lost": "a loss", "draw": "a draw"}
_BETWEEN_SCORES = re.compile(r" ?(?:[-–—−:/]|to|vs?) ?|,? ", re.IGNORECASE)


def _score_in(text: str) -> Score | None:
    figures = [typed_number(part) for part in _BETWEEN_SCORES.split(tidy(text))]
    score = tuple(n for n in figures if n is not None and 0 <= n <= limits.FIGURE)
    return score if 2 <= len(score) == len(figures) <= limits.SEATS else None


class Outcome(NamedTuple):
    result: Result
    score: Score | None = None
    """This team's first."""

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """From a control, which holds `won` or `72-45`."""
        if score := _score_in(text):
            ours, theirs = score[0], max(score[1:])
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

    def ending(self, battle: Battle, team: int) -> Ending | None:
        """The whole ending, if this one team's word is enough to tell it."""
        teams = [other.number for other in battle.teams]
        if self.score:
            if len(self.score) != len(teams):
                raise Refusal(
                    f"{battle.title} has {len(teams)} sides, so give a score for each, "
                    "or leave the score out and use Add a side on its card.",
                    question="score",
                )
            ours, *others = self.score
            return Ending.by_score((*others[:team], ours, *others[team:]))
        if self.result == "won":
            return Ending((team,))
        if not battle.is_live and battle.result(team) == self.result:
            return Ending(battle.ending.leaders)
        if len(teams) > 2:
            return None
        return Ending(tuple(one for one in teams if one != team or self.result == "draw"))

    def contradicts(self, battle: Battle, team: int) -> bool:
        """Whether this differs from the result or the score that a battle already has."""
        if battle.is_live:
            return False
        other_score = self.score and battle.score and self.score != own_first(battle, team)
        return self.result != battle.result(team) or bool(other_score)


def own_first(battle: Battle, team: int) -> Score | None:
    """A battle's score in the order that this team would give it."""
    if battle.score is None:
        return None
    return (battle.score[team], *(battle.score[rival.number] for rival in battle.rivals(team)))


def may_correct(battle: Battle, seat: Seat, *, amending: bool = False) -> bool:
    """A team may change the result that it gave, until someone else's report stands on it."""
    reports = [other for other in battle.seats if other.reported]
    relied_on = any(not (amending and other is seat) for other in reports)
    return battle.claimed_by == seat.team and not relied_on
