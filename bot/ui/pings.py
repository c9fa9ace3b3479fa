"""A post that calls people, as plain messages, since a Components V2 ping notifies with no text."""

from collections.abc import Collection
from dataclasses import dataclass

import discord
from discord import ui

from bot.ui import drawing
from bot.ui.ids import Ids
from bot.ui.markup import markup, size
from bot.ui.paging import GAP, paginate
from rules.engine.sheets import Button, Sheet

_LETTERS = 2_000
_BUTTONS = 25


@dataclass(frozen=True, slots=True)
class Ping:
    content: str
    view: ui.View
    mentions: discord.AllowedMentions


def draw(sheet: Sheet, called: Collection[int]) -> list[Ping]:
    """As many messages as the text needs, with every button under the last."""
    top, small = drawing.header(sheet), f"-# {markup(sheet.small)}" if sheet.small else ""
    pages = paginate(sheet.blocks, _LETTERS - size(top) - size(small) - len("\n\n"))
    texts = [GAP.join(part.text for part in page.parts) for page in pages]
    texts[0] = f"{top}\n{texts[0]}"
    texts[-1] = f"{texts[-1]}\n{small}"
    controls = [*(block.button for block in sheet.blocks), *sheet.controls]
    buttons, ids = [c for c in controls if isinstance(c, Button)][:_BUTTONS], Ids(sheet.source)
    pings = []
    for at, text in enumerate(texts, 1):
        view = ui.View(timeout=None)
        for button in buttons if at == len(texts) else []:
            view.add_item(drawing.button(button, ids))
        view.stop()
        users = [discord.Object(user) for user in called if f"<@{user}>" in text]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users)
        pings.append(Ping(text.strip(), view, mentions))
    return pings
