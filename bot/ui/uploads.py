"""Files that people send, with a command or in a modal."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

import discord

from bot.services.core.request import Upload
from bot.ui.posting import NETWORK_TROUBLE
from rules.engine.refusal import Refusal


def of(size: int, read: Callable[[], Awaitable[bytes]]) -> Upload:
    async def download() -> bytes:
        try:
            return await read()
        except NETWORK_TROUBLE:
            raise Refusal("Discord would not hand me that file, so attach it again.") from None

    return Upload(size, download)


def in_modal(client: discord.Client, data: Mapping[str, Any]) -> Upload | None:
    for file in data.get("resolved", {}).get("attachments", {}).values():
        return of(file["size"], partial(client.http.get_from_cdn, file["url"]))
    return None
