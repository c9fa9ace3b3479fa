"""`/roster import`: reading an attached file, and handing it to the action that takes it."""

import asyncio

from bot.services.actions import clicks
from bot.services.core.open_campaign import reading
from bot.services.core.request import Reply, Request, Upload
from rules.campaign.system import AnySystem
from rules.common.transfers.arrival import TRANSFER
from rules.common.transfers.reading import is_export, read_export, read_stories
from rules.engine.refusal import Refusal
from rules.engine.sheets import do
from rules.lists import LARGEST_FILE, read_file


def _attach(request: Request, system: AnySystem, data: bytes) -> str:
    """Gives the action that takes what was read."""
    if system.action("import") and not is_export(data):
        request.attach(read_file(data))
        return "import"
    request.attach(read_export(data, system))
    request.stories = read_stories(data, system)
    return TRANSFER


async def start(request: Request, upload: Upload | None, prefix: str = "") -> Reply:
    """The file is read on a thread, before the write transaction, so that nobody waits for it.

    `prefix` goes before the action's name, to make it a non-player army.
    """
    system = (await reading(request)).system
    if upload is None and not system.action("import"):
        raise Refusal(
            f"{system.title} reads no army lists, "
            "so add units with /roster add, or attach a file from /roster export."
        )
    if upload is None:
        return await clicks.start(request, do("import"))
    if upload.size > LARGEST_FILE:
        raise Refusal(
            f"That file is over {LARGEST_FILE // 2**20} MB, so export the list as text instead."
        )
    data = await upload.download()
    action = await asyncio.to_thread(_attach, request, system, data)
    return await clicks.start(request, do(prefix + action))
