"""What a game tells the rest of Warclerk about a roster, to compare it and to audit it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.engine.questions import Raw
from rules.engine.text import Named


@dataclass(frozen=True)
class Facts:
    """A roster or a unit, in the terms in which a correction says what has changed."""

    figures: Mapping[str, int] = field(default_factory=dict)
    """By the word that follows each, such as "XP"."""
    holds: Sequence[str] = ()
    """Whatever it can gain or lose, such as a scar."""
    tallies: Mapping[str, int] = field(default_factory=dict)
    """Lesser figures, which are left to Details where many units change alike."""
    states: Sequence[str] = ()
    """Whatever it can be, such as "Shaken"."""
    short: Mapping[str, int] = field(default_factory=dict)
    """Debts and excesses, by the words that follow each, such as "RP in debt"."""


class Fault(NamedTuple):
    """Something that is always true, and is not."""

    who: str
    rule: str
    """What is wrong, with no figures, so that one fault is known again after a correction."""
    remedy: str
    figures: str = ""

    def __str__(self) -> str:
        figures = f" ({self.figures})" if self.figures else ""
        return f"{self.who} {self.rule}{figures}"


@dataclass
class History:
    """What the standing entries of the journal say of one roster."""

    awarded: Counter[str] = field(default_factory=Counter)
    """By unit, the sum of its awards."""
    set_by_hand: set[str] = field(default_factory=set)
    """The units that came with progress, or that an organiser has changed or given something."""
    reports: dict[int, Mapping[str, Raw]] = field(default_factory=dict)
    """The answers of each of its reports, by battle."""

    def check_total(self, unit: Named, name: str, total: int, what: str) -> Iterator[Fault]:
        """A total is the sum of its lines."""
        if total != (lines := self.awarded[str(unit.id)]):
            remedy = "If the total is wrong, set it with /organiser adjust."
            figures = f"{total:,}, and they come to {lines:,}"
            yield Fault(name, f"has {what} that its history doesn't add up to", remedy, figures)
