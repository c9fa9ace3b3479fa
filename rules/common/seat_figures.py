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
        seats = self._seats(game)
        is_missing = not all(is_certain for _, is_certain in seats)
        if is_missing and len(self.stated(game.side)) != len(seats):
            return None
        return [figure for figure, _ in seats]

    def is_stated(self, game: AnyGame) -> bool:
        """Whether the comparison rests on a figure that the player gave."""
        return self.known(game) is not None and any(q.when for q in self.questions(game))

    def questions(self, game: AnyGame) -> list[Number]:
        """A question for each seat, asked where its figure is not certain."""
        hint = "Ask them, since Warclerk's figure may be out of date."
        questions = []
        for at, (figure, is_certain) in enumerate(self._seats(game)):
            key, label = f"figure/{at}", f"{self.name}: {game.battle.seats[at].name}"
            asked = Number(key, label, hint=hint, low=-1_000, default=figure, when=not is_certain)
            questions.append(asked)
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

    def _seats(self, game: AnyGame) -> list[tuple[int, bool]]:
        """The best figure that there is for each seat, and whether it is certain."""
        seats, stated, found = game.battle.seats, self.stated(game.side), []
        for at, seat in enumerate(seats):
            side = game.side_of(seat.roster) if seat.roster else None
            if side and self.settled(side) and not side.provisional:
                found.append((self.frozen(side), True))
            elif len(stated) == len(seats):
                found.append((stated[at], False))
            else:
                found.append((self.frozen(side) if side else 0, False))
        return found


def team_totals(game: AnyGame, figures: Sequence[int]) -> tuple[int, int]:
    """The sums of each seat's figure: for this roster's team, and for the strongest other."""
    totals: Counter[int] = Counter()
    for figure, seat in zip(figures, game.battle.seats, strict=True):
        totals[seat.team] += figure
    return totals.pop(game.seat.team), max(totals.values())
