"""Comparing the sides by a figure, which the player states for any seat that Warclerk lacks."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from rules.campaign.game import AnyGame, B
from rules.engine.ask import Ask
from rules.engine.questions import Number


@dataclass(frozen=True)
class SeatFigure(Generic[B]):
    """A figure that each side has frozen. A guest has none, and a stale side's may be wrong."""

    name: str
    frozen: Callable[[B], int]
    stated: Callable[[B], list[int]]
    """The list in which a side keeps every seat's figure as its player gave them."""
    settled: Callable[[B], bool] = lambda side: True
    """Whether a side's frozen figure is more than a guess."""

    def known(self, game: AnyGame) -> list[int] | None:
        """Each seat's figure, or None while one is neither certain nor stated."""
        sides, stated, found = self._sides(game), self.stated(game.side), []
        for at, side in enumerate(sides):
            if side and self._certain(side):
                found.append(self.frozen(side))
            elif len(stated) == len(sides):
                found.append(stated[at])
            else:
                return None
        return found

    def is_stated(self, game: AnyGame) -> bool:
        """Whether the comparison rests on a figure that the player gave."""
        return self.known(game) is not None and any(q.when for q in self.questions(game))

    def questions(self, game: AnyGame) -> list[Number]:
        """A question for each seat, asked where its figure is not certain."""
        sides, stated = self._sides(game), self.stated(game.side)
        frozen = [self.frozen(side) if side else 0 for side in sides]
        last_given = stated if len(stated) == len(sides) else frozen
        questions = []
        for at, side in enumerate(sides):
            is_certain = bool(side and self._certain(side))
            question = Number(
                f"figure/{at}",
                f"{self.name}: {game.battle.seats[at].name}",
                hint="Ask them, since Warclerk's figure may be out of date.",
                low=-1_000,
                default=frozen[at] if is_certain else last_given[at],
                when=not is_certain,
            )
            questions.append(question)
        return questions

    def ask(self, game: AnyGame, ask: Ask, *, again: bool = False) -> list[int]:
        """Each seat's figure, asking for the unknown and, with `again`, for any already stated."""
        if self.known(game) is None or (again and self.is_stated(game)):
            self.stated(game.side)[:] = ask.form(self.name, *self.questions(game))
        return self.known(game) or []

    def behind(self, game: AnyGame) -> int | None:
        """How far this roster's team trails the strongest other. None until that is known."""
        figures = self.known(game)
        if figures is None:
            return None
        ours, theirs = team_totals(game, figures)
        return max(0, theirs - ours)

    def _sides(self, game: AnyGame) -> list[B | None]:
        return [game.side_of(seat.roster) if seat.roster else None for seat in game.battle.seats]

    def _certain(self, side: B) -> bool:
        return self.settled(side) and not side.provisional


def team_totals(game: AnyGame, figures: Sequence[int]) -> tuple[int, int]:
    """The sums of each seat's figure: for this roster's team, and for the strongest other."""
    totals: Counter[int] = Counter()
    for figure, seat in zip(figures, game.battle.seats, strict=True):
        totals[seat.team] += figure
    return totals.pop(game.seat.team), max(totals.values())
