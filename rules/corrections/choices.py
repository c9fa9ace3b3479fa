"""The players' choices, which a replay moves from the entries that made them to their ranks."""

from collections.abc import Iterable, Mapping

from rules.campaign.documents import SpareChoices
from rules.engine.questions import Raw

Kept = dict[str, dict[str, Raw]]
"""By its key, each choice's answers."""


class Choices:
    """One roster's choices during a replay. Each is made once, by the first entry that earns it."""

    def __init__(self, spare: SpareChoices) -> None:
        self.waiting: Kept = {**spare.answers}
        self.spare = spare
        self._settled: set[str] = set()

    def add(self, choices: Mapping[str, dict[str, Raw]]) -> None:
        self.waiting |= {key: kept for key, kept in choices.items() if key not in self._settled}

    def settle(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._settled.add(key)
            self.waiting.pop(key, None)

    @property
    def left_over(self) -> SpareChoices | None:
        """Those with no rank, if they are not the ones that are stored already."""
        return None if self.waiting == self.spare.answers else SpareChoices(answers=self.waiting)
