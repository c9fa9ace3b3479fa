"""PDFs and the standings picture, set by Typst.

Typst keeps the memory that it takes, so `typeset`, `bind` and `race` are for a child process. It
also takes more for every line, so a long document is set in parts, which are then bound.

Text reaches a template as JSON data and never as markup, so a name prints exactly as typed.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from bot.printing import races
from rules.engine.sheets import Block, Line, Sheet
from rules.season.race import Race, Runner

__all__ = ["Runner", "chronicle", "race", "unit_cards"]

_LINES_A_PART = 8_000
"""About 110 MB."""
_LETTERS_A_LINE = 90


def _text(line: Line) -> str:
    return (
        line if isinstance(line, str) else "".join(span for span in line if isinstance(span, str))
    )


def _sheet(sheet: Sheet) -> dict[str, object]:
    return {
        "title": sheet.title,
        "lines": [_text(line) for line in sheet.lines if line],
        "blocks": [
            {
                "heading": block.heading,
                "lines": [_text(line) for line in block.lines if line],
                "small": _text(block.small),
                "section": block.section,
            }
            for block in sheet.blocks
        ],
    }


def _length(passage: Sheet | Block) -> int:
    """Roughly the lines that it prints as, with a heading and small print."""
    return 2 + sum(1 + len(_text(line)) // _LETTERS_A_LINE for line in passage.lines)


def _in_parts(sheets: Sequence[Sheet]) -> Iterator[list[Sheet]]:
    """A sheet that is cut between two blocks carries on, untitled, in the next part."""
    part: list[Sheet] = []
    room = _LINES_A_PART
    for sheet in sheets:
        blocks: list[Block] = []
        part.append(replace(sheet, blocks=blocks))
        room -= _length(sheet)
        for block in sheet.blocks:
            if room <= 0 and blocks:
                yield part
                blocks = []
                part, room = [Sheet(blocks=blocks)], _LINES_A_PART
            blocks.append(block)
            room -= _length(block)
    yield part


def _write_parts(folder: Path, head: Sheet, sheets: Sequence[Sheet], *, cards: bool) -> list[Path]:
    parts = list(_in_parts(sheets))
    paths = [folder / f"{number}.part" for number in range(len(parts))]
    for path, part in zip(paths, parts, strict=True):
        data = {"head": _sheet(head), "sheets": [*map(_sheet, part)], "cards": cards}
        data |= {"first": path == paths[0], "whole": len(parts) == 1}
        data |= {"template": "sheets", "title": head.title, "items": [{"type": "Sheet"}]}
        path.write_bytes(json.dumps(data).encode())
    return paths


def unit_cards(folder: Path, head: Sheet, cards: Sequence[Sheet]) -> list[Path]:
    """Write the parts, for `typeset`."""
    return _write_parts(folder, head, cards, cards=True)


def chronicle(folder: Path, head: Sheet, chapters: Sequence[Sheet]) -> list[Path]:
    """Write the parts, for `typeset`."""
    return _write_parts(folder, head, chapters, cards=False)


def race(folder: Path, runners: Sequence[Runner]) -> bytes:
    return races.picture(folder, Race("Wins, game by game (a draw is ½)", runners))
