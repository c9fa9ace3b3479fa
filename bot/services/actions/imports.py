"""`/roster import`: reading an attached list, and handing it to the system's `import` action."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.services.actions import clicks
from bot.services.open_campaign import reading
from bot.services.request import Reply, Request
from rules.engine.refusal import Refusal
from rules.engine.sheets import do
from rules.lists import LARGEST_FILE, read_file


@dataclass(frozen=True, slots=True)
class Upload:
    size: int
    download: Callable[[], Awaitable[bytes]]


async def start(request: Request, upload: Upload | None) -> Reply:
    """The file is read on a thread, before the write transaction, so that nobody waits for it."""
    system = (await reading(request)).system
    if not system.action("import"):
        raise Refusal(f"{system.title} reads no army lists, so add units with /roster add.")
    if upload:
        if upload.size > LARGEST_FILE:
            raise Refusal(
                f"That file is over {LARGEST_FILE // 2**20} MB, so export the list as text instead."
            )
        data = await upload.download()
        await asyncio.to_thread(lambda: request.attach(read_file(data)))
    return await clicks.start(request, do("import"))
