"""Reading what `probed_bot` prints."""

import asyncio
import re

PROBED = "tools.bench.probed_bot"


async def worst(club, action):
    """The longest stall and the longest hold of the write lock, in milliseconds, that it causes."""
    wire, start = club.wire, len(club.wire.output)
    await action
    await club.all_posted()
    await asyncio.sleep(0.1)
    assert "Traceback" not in wire.output, wire.output[-3000:]
    return tuple(
        max(map(float, re.findall(rf"^{what} ([\d.]+)$", wire.output[start:], re.M)), default=0)
        for what in ("stall", "lock")
    )
