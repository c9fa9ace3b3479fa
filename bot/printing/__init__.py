"""PDFs and the standings picture, set by Typst. Call these off the event loop.

Text reaches a template as JSON data and never as markup, so a name prints exactly as typed.
"""

import json
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, Literal, NamedTuple

from rules.engine.sheets import Line, Sheet

_NAMED_RUNNERS = 8


class Runner(NamedTuple):
    name: str
    totals: Sequence[float]


def _render(template: str, data: object, output: Literal["pdf", "png"] = "pdf") -> bytes:
    import typst  # Tens of megabytes that an idle bot should not carry.

    source = files(__name__).joinpath(f"{template}.typ").read_bytes()
    made = typst.compile(source, format=output, ppi=216, sys_inputs={"data": json.dumps(data)})
    assert isinstance(made, bytes)
    return made


def _text(line: Line) -> str:
    return (
        line if isinstance(line, str) else "".join(span for span in line if isinstance(span, str))
    )


def _sheet(sheet: Sheet) -> dict[str, Any]:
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


def unit_cards(head: Sheet, cards: Sequence[Sheet]) -> bytes:
    return _render("sheets", {"head": _sheet(head), "sheets": [*map(_sheet, cards)], "cards": True})


def chronicle(head: Sheet, chapters: Sequence[Sheet]) -> bytes:
    return _render(
        "sheets", {"head": _sheet(head), "sheets": [*map(_sheet, chapters)], "cards": False}
    )


def race(runners: Sequence[Runner]) -> bytes:
    """Running totals, with the leaders named at the end of their lines and the rest in grey."""
    data = {"runners": [runner._asdict() for runner in runners], "named": _NAMED_RUNNERS}
    return _render("race", data, "png")
