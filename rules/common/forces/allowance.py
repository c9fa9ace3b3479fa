"""The house rule that only a phase's first few battles pay: RP by the force, and XP by the unit."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rules.common.forces.models import Card, Force, U
from rules.engine.log import Log
from rules.engine.text import count


@dataclass(frozen=True)
class Allowance:
    """Whether this battle pays the force RP, and which units it pays XP."""

    most: int | None
    pays_rp: bool = True
    spent: Collection[str] = ()
    """The ids of the units that it pays no XP."""

    def pays(self, unit: Card) -> bool:
        return unit.id not in self.spent

    def _after(self, what: str) -> str:
        return f"No {what} after {count(self.most or 0, 'battle')} this phase"

    @property
    def no_xp(self) -> str:
        return self._after("XP")

    def tell_no_rp(self, log: Log) -> None:
        log.line(self._after("RP"))
        log.news(self._after("RP"))


def for_battle(force: Force[U], phase: str, most: int | None) -> Allowance:
    if most is None:
        return Allowance(most)
    spent = {unit.id for unit in force.units if unit.fought.get(phase, 0) >= most}
    return Allowance(most, force.fought.get(phase, 0) < most, spent)


def count_battle(allowance: Allowance, force: Force[U], army: Sequence[U], phase: str) -> None:
    """Battles are counted only while the rule is on, so other campaigns store nothing for it."""
    if allowance.most is not None:
        for fought in (force.fought, *(unit.fought for unit in army)):
            fought[phase] = fought.get(phase, 0) + 1
