"""Names as a list writes them, made fit for a roster."""

import re
from collections.abc import Iterable
from itertools import islice

from rules.engine import limits
from rules.engine.text import fold, shortened, tidy

MOST_NAMES = 60

_RANK = re.compile(
    r"[(\[](?:battle[- ]ready|blooded|battle[- ]hardened|heroic|legendary)[)\]]", re.I
)
_LEGENDS = re.compile(r"[(\[](?:warhammer )?legends?[)\]]", re.I)
# A category that is a quota, a condition or a shelf for several kinds says nothing of its units.
_BOOKKEEPING = re.compile(
    r"[&/%+]|\b(?:and|or|no|non|not|only|limit|min|max|compulsory|allowance|slots?)\b"
    r"|\b(?:primarch|character)(?:['’]?s)? (?:retinue|escort|bodyguard|upgrade)"
    r"|\bof (?:the|a) primarch"
)


def head(text: str) -> str:
    """Cut a name to as much as is ever looked at, which bounds the work that a huge one causes."""
    return text[: 3 * limits.NAME]


def fold_head(text: str) -> str:
    return fold(head(text))


def label(text: str) -> str:
    """The form in which a catalogue's names are compared: " Pts" and "HQ:" have stray marks."""
    return tidy(head(text)).rstrip(":").lower()


def short(text: str) -> str:
    return shortened(tidy(head(text)), limits.NAME)


def datasheet(text: str) -> str:
    return short(_LEGENDS.sub("", _RANK.sub("", head(text))))


def is_legends(text: str) -> bool:
    return bool(_LEGENDS.search(head(text)))


def unique(texts: Iterable[str]) -> list[str]:
    """The first few different names, in order."""
    names = map(short, islice(dict.fromkeys(texts), MOST_NAMES))
    return [name for name in dict.fromkeys(names) if name]


def is_keyword(category: str) -> bool:
    return not _BOOKKEEPING.search(label(category))


def keywords(categories: Iterable[str]) -> list[str]:
    return unique(name.rstrip(": ") for name in categories if is_keyword(name))


def unread(texts: Iterable[str]) -> list[str]:
    """The names of what was not read. Those past the limit are counted, so none goes unsaid."""
    different = list(dict.fromkeys(texts))
    if len(different) <= MOST_NAMES:
        return unique(different)
    return [*unique(different[: MOST_NAMES - 1]), f"{len(different) - MOST_NAMES + 1:,} more"]


def faction(text: str) -> str:
    """A catalogue's name without its shelf: "Xenos - Necrons" gives "Necrons"."""
    parts = [part for part in tidy(head(text)).split(" - ") if part != "Library"]
    return short(parts[-1]) if parts else ""
