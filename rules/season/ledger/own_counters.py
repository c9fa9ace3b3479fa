"""Counters that a player keeps for themselves, such as a codex's. No pack pays or scores them."""

from rules.campaign.documents import Document, Model
from rules.engine.refusal import Refusal
from rules.engine.text import tidy_name
from rules.season.packs import limits
from rules.season.packs.names import key

UNITS_OWN = 10


class OwnCounter(Model):
    name: str
    unit: str = ""
    """A unit's id, or empty for the roster's own."""
    value: int = 0


class OwnCounters(Document):
    """One roster's. They are plain figures, since only its player writes them."""

    counters: list[OwnCounter] = []

    def of(self, unit: str = "") -> list[OwnCounter]:
        return [counter for counter in self.counters if counter.unit == unit]

    def find(self, name: str, unit: str = "") -> OwnCounter | None:
        return next((one for one in self.of(unit) if key(one.name) == key(name)), None)

    def add(self, name: str, amount: int, unit: str = "") -> OwnCounter:
        """Move a counter, or start one from 0. Spending is an amount below 0."""
        known = self.find(name, unit)
        counter = known or OwnCounter(name=tidy_name(name), unit=unit)
        most = UNITS_OWN if unit else limits.COUNTERS
        if known is None and len(self.of(unit)) >= most:
            raise Refusal(f"There is room for {most} counters here, so remove one first.")
        if not 0 <= counter.value + amount <= limits.FIGURE:
            raise Refusal(
                f"{counter.name} is at {counter.value:,} and runs from 0 to {limits.FIGURE:,}, "
                "so change it by less."
            )
        counter.value += amount
        if known is None:
            self.counters.append(counter)
        return counter

    def remove(self, counter: OwnCounter) -> None:
        self.counters.remove(counter)
