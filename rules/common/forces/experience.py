"""XP, its history, lifetime tallies and ranks."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.campaign.game import AnyGame
from rules.common.forces.models import Card
from rules.common.steps import award_blocks
from rules.engine.log import Log
from rules.engine.sheets import Block
from rules.engine.text import bar, count, dotted, signed

Earned = Sequence[tuple[int, str]]
"""Amounts of XP, each with what it is for. A line worth 0 is shown as it is."""


def tally_xp(before: int, added: int, every: int) -> int:
    """A lifetime tally pays each time it passes a multiple, so a remainder carries over."""
    return (before + added) // every - before // every


@dataclass(frozen=True)
class Ranks:
    starts: Mapping[str, int]
    """The XP at which each rank starts, lowest first."""

    def of(self, unit: Card) -> int:
        return max(0, bisect_right([*self.starts.values()], unit.xp) - 1)

    def named(self, name: str) -> int:
        return [*self.starts].index(name)

    def title(self, rank: int) -> str:
        return [*self.starts][rank]

    def next_at(self, unit: Card) -> int | None:
        return next((xp for xp in self.starts.values() if xp > unit.xp), None)

    def progress(self, unit: Card, cap: int | None = None) -> str:
        title, goal = self.title(self.of(unit)), self.next_at(unit)
        if goal is None:
            return dotted(f"{bar(1, 1)} {unit.xp} XP", title)
        goal, start = min(goal, cap or goal), self.starts[title]
        return dotted(f"{bar(unit.xp - start, goal - start)} {unit.xp}/{goal} XP", title)

    def award(
        self, log: Log, unit: Card, occasion: str, earned: Earned, cap: int | None = None
    ) -> int:
        """Give XP, up to a cap, and owe an honour for each rank gained. Gives those ranks."""
        rank, total = self.of(unit), sum(xp for xp, _ in earned)
        reasons = [f"{signed(xp)} for {why}" if xp else why for xp, why in earned]
        kept = total if cap is None else min(total, max(0, cap - unit.xp))
        if kept < total:
            reasons.append(f"{signed(kept - total)} lost at the {cap} XP cap")
        unit.xp += kept
        log.award(unit, occasion, kept, reasons)
        if len(reasons) == 1:
            log.unit(unit, reasons[0] + f", now {unit.xp} XP" * bool(kept))
        else:
            for line in [*reasons, f"Now {unit.xp} XP"]:
                log.unit(unit, line)
        gained = self.of(unit) - rank
        if gained:
            unit.honours_owed += gained
            log.unit(unit, f"⭐ Promoted to {self.title(rank + gained)}")
        return gained


def history(game: AnyGame, unit: Card) -> list[Block]:
    blocks = award_blocks(game, unit, "XP")
    heading = Block("Experience", small=count(unit.battles, "battle"), section=True)
    return [heading, *blocks] if blocks else []
