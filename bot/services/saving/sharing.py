"""Posting in the channel what someone was looking at in private."""

from collections.abc import Sequence
from dataclasses import replace

from bot.services.core.open_campaign import OpenCampaign
from bot.services.core.request import Attachment, Quiet, Reply
from bot.services.saving import outbox
from rules.engine.sheets import Sheet


async def share(opened: OpenCampaign, sheet: Sheet, files: Sequence[Attachment] = ()) -> Reply:
    signed = replace(sheet, small=f"Shared by {opened.actor.person.name}")
    outgoing = outbox.OutboxMessage(sheet=signed, files=[*files])
    await outbox.send(opened.request, opened.sql, opened.id, outgoing)
    return Quiet(Sheet(lines=["Shared in the channel."]), stay=True)
