"""The pad still works while a report is being filled in, and neither may overrule the other.

A question that starts from a tally has that tally's taps in its key. So a later tap asks it again,
filled in with the earlier answer and what has been tapped since.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from rules.engine.ask import Ask
from rules.engine.questions import Raw


@dataclass(frozen=True)
class TalliedQuestion:
    """One question of the report, and the taps on the tally that it starts from."""

    name: str
    taps: Sequence[str]

    @property
    def key(self) -> str:
        return self._key(len(self.taps))

    def ticks(self, ask: Ask, tallied: Collection[str]) -> list[str]:
        """The units to show ticked. The pad has the last word on any that was tapped since."""
        earlier, since = self._earlier(ask)
        if earlier is None:
            return [*tallied]
        tapped = {tap[1:] for tap in since}
        return [*(u for u in earlier if u not in tapped), *(u for u in tallied if u in tapped)]

    def counts(self, ask: Ask, tallied: Mapping[str, int]) -> dict[str, int]:
        earlier, since = self._earlier(ask)
        if earlier is None:
            return dict(tallied)
        counts = Counter(earlier)
        for tap in since:
            counts[tap[1:]] += 1 if tap.startswith("+") else -1
        return +counts

    def _key(self, seen: int) -> str:
        return self.name + "".join(self.taps[:seen])

    def _earlier(self, ask: Ask) -> tuple[Raw | None, Sequence[str]]:
        for seen in reversed(range(len(self.taps))):
            key = self._key(seen)
            if (entered := ask.answers.get(key, ask.filled_in.get(key))) is not None:
                return entered, self.taps[seen:]
        return None, ()
