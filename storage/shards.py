"""Discord's shards. Each server is on one, so a range of them is a share of the data too."""

import math
import re
from typing import NamedTuple, Self

EXAMPLE = "a range of shards and their total, such as 0-3/8 or 4-7/8"


class Shards(NamedTuple):
    first: int = 0
    last: int = 0
    total: int = 1

    @classmethod
    def parse(cls, typed: str) -> Self:
        """Read "0-3/8", or "2/8" for one shard. Raises `ValueError` for anything else."""
        found = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?/([0-9]{1,4})", "".join(typed.split()))
        shards = found and cls(int(found[1]), int(found[2] or found[1]), int(found[3]))
        if not (shards and shards.first <= shards.last < shards.total):
            raise ValueError(typed)
        return shards

    def __str__(self) -> str:
        return f"{self.first}-{self.last}/{self.total}"

    @property
    def ids(self) -> range:
        return range(self.first, self.last + 1)

    def hold(self, server: int) -> bool:
        return (server >> 22) % self.total in self.ids

    def cover(self, other: "Shards") -> bool:
        """Whether every server that could be on the other shards is on these."""
        step = math.gcd(self.total, other.total)
        theirs = {shard % step for shard in other.ids}
        return all(shard in self.ids for shard in range(self.total) if shard % step in theirs)
