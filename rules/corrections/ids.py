"""The ids of what a past entry makes, which later entries have come to name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count


@dataclass
class NewIds:
    """Gives out the ids of one run. A thing has the id that it first had, or one that none has."""

    known: Mapping[str, int]
    """The id of each thing that the entry has ever made, under `roster/what/n`."""
    own: Mapping[int, Sequence[int]]
    """By roster, the ids that the entry is stored with."""
    last_taken: Callable[[int], int]
    named: dict[str, int] = field(default_factory=dict)
    by_roster: dict[int, list[int]] = field(default_factory=dict)

    def give(self, roster: int, what: str) -> int:
        labels = (f"{roster}/{what}/{n}" for n in count())
        label = next(label for label in labels if label not in self.named)
        ever = {**self.known, **self.named}
        taken = {id for name, id in ever.items() if name.startswith(f"{roster}/")}
        offered = chain(self.own.get(roster, ()), count(self.last_taken(roster) + 1))
        self.named[label] = ever.get(label) or next(id for id in offered if id not in taken)
        self.by_roster.setdefault(roster, []).append(self.named[label])
        return self.named[label]
