"""Dealing a sheet's blocks into pages that fit a message."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.ui.markup import markup, size
from rules.engine.sheets import Block, Button

ENTRIES_A_PAGE = 12
_MENTIONS_A_MESSAGE = 100
_LONGEST_LINE = 600
"""The longest line is in letters before escaping, which can double them."""
GAP = "\n-# \u200b\n"
"""An empty line of small print: less than a blank line, and no component."""


@dataclass(slots=True)
class TextPart:
    """One text component: a run of blocks, or a single block with a button beside it."""

    text: str
    button: Button | None = None
    ruled: bool = False


@dataclass(slots=True)
class Page:
    parts: list[TextPart] = field(default_factory=list)
    entries: list[Button] = field(default_factory=list)
    letters: int = 0
    components: int = 0
    mentions: int = 0


def _stretches(block: Block) -> list[str]:
    """Where a page may end. Each starts with what joins it to the last: a new line or a space."""
    stretches = []
    if block.heading:
        heading = markup(block.heading)
        stretches.append(f"\n### {heading}" if block.section else f"\n**{heading}**")
    for line in block.lines:
        if isinstance(line, str) and len(line) > _LONGEST_LINE:
            for paragraph in line.splitlines():
                parts = textwrap.wrap(paragraph, _LONGEST_LINE, break_on_hyphens=False)
                stretches += [(" " if at else "\n") + markup(part) for at, part in enumerate(parts)]
        elif line:
            stretches.append(f"\n{markup(line)}")
    if block.small:
        stretches.append(f"\n-# {markup(block.small)}")
    return stretches


def _pieces(block: Block, letters: int) -> Iterator[str]:
    """A block's text, in one piece unless it is longer than a page."""
    piece = ""
    for stretch in _stretches(block):
        longer = piece + stretch if piece else stretch[1:]
        if piece and (size(longer) > letters or longer.count("<@") > _MENTIONS_A_MESSAGE):
            yield piece
            longer = stretch[1:]
        piece = longer
    if piece:
        yield piece


def paginate(blocks: Sequence[Block], letters: int, components: float = math.inf) -> list[Page]:
    pages = [Page()]
    for block in blocks:
        for at, text in enumerate(_pieces(block, letters - len(GAP))):
            button, entry = (None, None) if at else (block.button, block.entry)
            ruled = block.section and not at
            page, length, mentions = pages[-1], size(text) + len(GAP), text.count("<@")
            joins = bool(page.parts) and not (button or ruled or page.parts[-1].button)
            cost = 0 if joins else ruled + (3 if button else 1)
            if page.parts and (
                page.letters + length > letters
                or page.components + cost > components
                or page.mentions + mentions > _MENTIONS_A_MESSAGE
                or (entry and len(page.entries) == ENTRIES_A_PAGE)
            ):
                page, joins, cost = Page(), False, ruled + (3 if button else 1)
                pages.append(page)
            if joins:
                page.parts[-1].text += GAP + text
            else:
                page.parts.append(TextPart(text, button, ruled))
            if entry:
                page.entries.append(entry)
            page.letters += length
            page.components += cost
            page.mentions += mentions
    return pages
