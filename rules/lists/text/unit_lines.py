"""A unit's line with the lines that belong to it, before either is read."""

import re
from dataclasses import dataclass, field

from rules.lists.crusade import TALLIES
from rules.lists.text import links, roles, words
from rules.lists.text.lines import Line
from rules.lists.text.prices import Price

COUNTED = re.compile(r"(\d{1,4}) ?(?:[x×]|(with)) ", re.I)
_ABOUT_A_UNIT = (words.ENHANCEMENT, words.WARGEAR, words.RULES, words.HONOURS, words.SCARS)


@dataclass(slots=True)
class UnitLines:
    line: Line
    price: Price
    keywords: list[str]
    """The keywords that its heading gives it."""
    group: Line | None = None
    """The heading of the attached unit that it is part of."""
    details: list[Line] = field(default_factory=list)


def describes_a_unit(line: Line) -> bool:
    """Whether the line's words tie it to the unit above, however it is indented."""
    key = line.key
    if line.price and line.price.cells:
        return False
    if key == "unit" and not line.bullet:
        return False
    if key in TALLIES or key in ("categories", "keywords") or re.fullmatch(words.MODELS, key):
        return True
    if not line.price and (links.link(line.text) or roles.is_warlord(key or line.folded)):
        return True
    return any(pattern.fullmatch(key) for pattern in _ABOUT_A_UNIT)
