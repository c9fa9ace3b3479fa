"""Writing a PDF's items as the parts that `typesetting` sets, with its photos beside them."""

import asyncio
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Literal, NamedTuple

from bot.printing import maps, photos, races
from bot.printing.items import Card, Chapter, Item, MapPage, Passage, RacePage, Table
from bot.printing.typesetting import Data
from rules.engine.sheets import Block, Line, plain_text
from storage import snapshots

_LINES_A_PART = 8_000
"""Typst takes about 110 MB for this many lines."""
_LETTERS_A_LINE = 90
_LINES_A_PLACE = 8
_PIXELS_A_LINE = 4_000
"""Typst holds each photo decoded."""
_BYTES_A_PDF = 9 * 2**20
"""A PDF's size leaves room to spare under Discord's limit."""
_BYTES_A_LINE = 110
_LEAST_FOR_PHOTOS = 2 * 2**20


class Printout(NamedTuple):
    template: Literal["book", "cards"]
    title: str
    items: Sequence[Item]
    colour: int = 0

    @property
    def illustrated(self) -> list[Passage]:
        return [item for item in self.items if isinstance(item, Passage) and item.photo]


class _Photo(NamedTuple):
    file: str
    width: int
    height: int


def _file(folder: Path, photo: int) -> Path:
    return folder / f"{photo}.jpg"


def _texts(lines: Sequence[Line]) -> list[str]:
    return [plain_text(line) for line in lines if line]


def _block(block: Block) -> Data:
    return {
        "heading": block.heading,
        "lines": _texts(block.lines),
        "small": plain_text(block.small),
        "section": block.section,
    }


def _fields(item: Item, prints: dict[int, _Photo]) -> Data:
    match item:
        case Passage():
            return {
                "title": item.title,
                "lines": _texts(item.lines),
                "small": item.small,
                "story": item.story,
                "blocks": [_block(b) for b in item.blocks if b.heading or b.small or any(b.lines)],
                "photo": prints[item.photo]._asdict() if item.photo in prints else None,
                "blanks": [*map(asdict, item.blanks)] if isinstance(item, Card) else [],
            }
        case Table():
            return asdict(item)
        case MapPage():
            return {"title": item.title, "map": maps.data(item.atlas)}
        case RacePage():
            return {"race": races.data(item.race, item.alliances)}


def _lines(item: Item) -> int:
    """Roughly the lines that it prints as, with its headings and small print."""
    match item:
        case Passage():
            texts = [*item.lines, *item.story.splitlines()]
            texts += [line for block in item.blocks for line in block.lines]
            wrapped = sum(1 + len(plain_text(line)) // _LETTERS_A_LINE for line in texts)
            return wrapped + 2 * (2 + len(item.blocks))
        case Table():
            return 3 * len(item.rows)
        case MapPage():
            return _LINES_A_PLACE * len(item.atlas.sites)
        case RacePage():
            return len(item.race.runners)


def _sized_photos(folder: Path, printout: Printout) -> dict[int, _Photo]:
    """The more photos there are the smaller each is made, so that Discord takes the PDF."""
    shown = [item for item in printout.illustrated if _file(folder, item.photo).exists()]
    for_text = _BYTES_A_LINE * sum(map(_lines, printout.items))
    spare = max(_LEAST_FOR_PHOTOS, _BYTES_A_PDF - for_text)
    area, prints = sum(item.PHOTO_SIDE**2 for item in shown), {}
    for item in shown:
        file, share = _file(folder, item.photo), item.PHOTO_SIDE**2
        size = photos.shrink(file, item.PHOTO_SIDE, spare * share // area)
        prints[item.photo] = _Photo(file.name, *size)
        spare, area = spare - file.stat().st_size, area - share
    return prints


def _in_parts(items: Sequence[Item], prints: dict[int, _Photo]) -> Iterator[list[Item]]:
    part: list[Item] = []
    room = _LINES_A_PART
    for item in items:
        if room <= 0 and not isinstance(part[-1], Chapter):
            yield part
            part, room = [], _LINES_A_PART
        part.append(item)
        room -= _lines(item)
        if isinstance(item, Passage) and (shown := prints.get(item.photo)):
            room -= shown.width * shown.height // _PIXELS_A_LINE
    yield part


def write(folder: Path, printout: Printout, database: Path) -> list[Path]:
    files = {item.photo: _file(folder, item.photo) for item in printout.illustrated}
    asyncio.run(snapshots.copy_photos(database, files))
    prints = _sized_photos(folder, printout)
    parts = list(_in_parts(printout.items, prints))
    paths = [folder / f"{number}.part" for number in range(len(parts))]
    for path, part in zip(paths, parts, strict=True):
        data = {
            "template": printout.template,
            "title": printout.title,
            "colour": f"{printout.colour:06x}",
            "whole": len(parts) == 1,
            "items": [{"type": type(item).__name__, **_fields(item, prints)} for item in part],
        }
        path.write_bytes(json.dumps(data).encode())
    return paths
