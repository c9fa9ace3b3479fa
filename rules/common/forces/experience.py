"""XP, its history, lifetime tallies and ranks."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass

from rules.common.experience import Earned, xp_bar
from rules.common.forces.models import Card
from rules.engine.log import Log
from rules.engine.text import signed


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
        if goal and cap:
            goal = min(goal, cap)
        return xp_bar(unit.xp, title, self.starts[title], goal)

    def award(
        self, log: Log, unit: Card, occasion: str, earned: Earned, cap: int | None = None
    ) -> int:
        """Give XP, up to a cap, and owe an honour for each rank gained. Gives those ranks.

        A line of `earned` that is worth 0 is shown as it is, for the player to check.
        """
        rank, total = self.of(unit), sum(xp for xp, _ in earned)
        reasons = [f"{signed(xp)} for {why}" if xp else why for xp, why in earned]
        kept = total if cap is None else min(total, max(0, cap - unit.xp))
        if kept < total:
            reasons.append(f"{signed(kept - total)} lost at the {cap} XP cap")
        unit.xp += kept
        log.award(unit, occasion, kept, reasons)
        told = ", ".join([*reasons, f"now {unit.xp} XP"] if kept else reasons)
        is_plain = 0 < kept == total and all(xp for xp, _ in earned)
        log.unit(unit, told, plain=f"{signed(kept)} XP" if is_plain else "")
        gained = self.of(unit) - rank
        if gained:
            unit.honours_owed += gained
            log.unit(unit, f"⭐ Promoted to {self.title(rank + gained)}")
            log.news(f"⭐ {log.name_of(unit)} is {self.title(rank + gained)}")
        return gained
