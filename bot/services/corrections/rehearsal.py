"""Working a long correction out while the write lock is free.

A click that needs such a run gives up its transaction, has the run made on the reading connection,
and starts again. It uses what was worked out only if the campaign has not moved on meanwhile.
"""

from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from bot.services.core.open_campaign import OpenCampaign
from bot.services.corrections.correcting import Correction
from storage import journal, rolls

T = TypeVar("T")

_SHORT_JOURNAL = 100
"""Nothing in a campaign with fewer entries takes long enough to be worth a second transaction."""
_MOST_RUNS = 5


class Unrehearsed(Exception):
    def __init__(self, key: Hashable, work: Callable[[], Awaitable[object]]) -> None:
        self.key, self.work = key, work


@dataclass
class Rehearsal:
    """What one click has worked out, kept through all of its attempts."""

    correction: Correction | None = None
    runs_left: int = _MOST_RUNS
    _next_entry: int = 0
    _seed: bytes | None = None
    _results: dict[Hashable, Any] = field(default_factory=dict)

    async def take_up(self, fresh: Correction) -> Correction:
        """Reuse the last attempt's correction, unless an entry or a roll has come since."""
        opened = fresh.opened
        entry = await journal.next_number(opened.sql, opened.id)
        seed = await rolls.seed(opened.sql, opened.actor.server, opened.id)
        if self.correction is None or (entry, seed) != (self._next_entry, self._seed):
            self.correction, self._results = fresh, {}
            self._next_entry, self._seed = entry, seed
        return self.correction

    async def result(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        if key in self._results:
            return cast(T, self._results[key])
        if not self.runs_left or self._next_entry < _SHORT_JOURNAL:
            return await work()
        self.runs_left -= 1
        raise Unrehearsed(key, work)

    async def perform(self, wanted: Unrehearsed) -> None:
        assert self.correction is not None
        opened = self.correction.opened
        writer, opened.sql = opened.sql, opened.request.db.reader
        try:
            # An entry that shared this click's commit may not be on disk yet.
            if await self._stands(opened):
                self._results[wanted.key] = await wanted.work()
        except Exception:
            if await self._stands(opened):
                raise
        finally:
            opened.sql = writer

    async def _stands(self, opened: OpenCampaign) -> bool:
        return await journal.next_number(opened.sql, opened.id) == self._next_entry
