"""One typed line of a name and points, read as a list's lines are."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.refusal import Refusal
from rules.engine.text import tidy, tidy_name
from rules.lists.text import decoration, prices


class PricedLine(NamedTuple):
    name: str
    points: int
    flag: str = ""
    """Whichever of the allowed flags the line ends with."""


def read_priced_line(text: str, flags: Sequence[str] = ()) -> PricedLine:
    """Read "Reaver Titan, 1,500", or "Sigismund, 230, Unique" if "Unique" is among `flags`.

    A line that holds anything else is a `Refusal`.
    """
    body = decoration.plain(text, tabs_matter=False)
    body, flag = _without_flag(body.removeprefix(decoration.bullet(body)), flags)
    shown = tidy(text)[:30]
    try:
        price = prices.price(body)
    except prices.Unclear:
        price = None
    # A list would take the "Support" of "Tactical Squad, Support, 100" for its role.
    name = ", ".join([price.name, *price.notes]) if price and price.name else ""
    if price and name and name in body and not price.rest and not prices.holds_several(price):
        return PricedLine(tidy_name(name), price.points, flag)
    raise Refusal(f"“{shown}” needs a name and then its points, so write it like Rhino, 35.")


def _without_flag(body: str, flags: Sequence[str]) -> tuple[str, str]:
    for flag in flags:
        for written in (f"({flag})", flag):
            if body.lower().endswith(written.lower()):
                return body[: -len(written)].rstrip(" ,;\t-"), flag
    return body, ""
