"""Names as a list writes them, made fit for a roster."""

import re
from collections.abc import Iterable
from itertools import islice

from rules.engine import limits
from rules.engine.text import tidy

MOST_NAMES = 60

_RANK = re.compile(
    r"[(\[](?:battle[- ]ready|blooded|battle[- ]hardened|heroic|legendary)[)\]]", re.I
)
_LEGENDS = re.compile(r"[(\[](?:warhammer )?legends?[)\]]", re.I)


def head(text: str) -> str:
    """As much of a name as is ever looked at, which bounds the work that a huge one causes."""
    return text[: 3 * limits.NAME]


def label(text: str) -> str:
    """The form in which a catalogue's names are compared: " Pts" and "HQ:" have stray marks."""
    return head(text).strip().rstrip(":").lower()


def short(text: str) -> str:
    name = tidy(head(text))
    return name if len(name) <= limits.NAME else name[: limits.NAME - 1].rstrip() + "…"


def datasheet(text: str) -> str:
    return short(_LEGENDS.sub("", _RANK.sub("", head(text))))


def is_legends(text: str) -> bool:
    return bool(_LEGENDS.search(head(text)))


def unique(texts: Iterable[str]) -> list[str]:
    """The first few different names, in order."""
    names = map(short, islice(dict.fromkeys(texts), MOST_NAMES))
    return [name for name in dict.fromkeys(names) if name]


def faction(text: str) -> str:
    """A catalogue's name without its shelf: "Xenos - Necrons" gives "Necrons"."""
    parts = [part for part in tidy(head(text)).split(" - ") if part != "Library"]
    return short(parts[-1]) if parts else ""
