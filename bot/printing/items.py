"""What a PDF is made of. A template draws each item by the name of its class."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from rules.campaign.system import Blank
from rules.engine.sheets import Block, Line
from rules.season.standings.atlas import Atlas
from rules.season.standings.race import Race


@dataclass(frozen=True)
class Passage:
    title: str
    lines: Sequence[Line] = ()
    _: KW_ONLY
    small: str = ""
    story: str = ""
    blocks: Sequence[Block] = ()
    photo: int = 0

    PHOTO_SIDE: ClassVar = 1_000
    """The photo's longest side in pixels: enough for the size at which it prints."""


class Cover(Passage):
    PHOTO_SIDE = 1_280


class Chapter(Passage):
    """A passage that starts a page."""


class Article(Passage):
    """A battle or an army."""


class Portrait(Passage):
    """A unit, in the book."""

    PHOTO_SIDE = 500


class Heading(Passage):
    """The passage across the top of the unit cards."""

    PHOTO_SIDE = 500


@dataclass(frozen=True)
class Card(Passage):
    blanks: Sequence[Blank] = ()

    PHOTO_SIDE = 400


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class MapPage:
    title: str
    atlas: Atlas


@dataclass(frozen=True)
class RacePage:
    race: Race
    alliances: Sequence[str]


Item = Passage | Table | MapPage | RacePage
