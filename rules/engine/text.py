"""Tidying what players type, and wording what they read."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import filterfalse
from typing import Protocol, TypeVar

from rules.engine import limits
from rules.engine.people import CLOSES, OPENS, named
from rules.engine.refusal import Refusal

_LIST_MARK = re.compile(r"^(?:[0-9]+[.)]|[-*•]) ")
# Control codes, zero-width spaces and direction overrides would hide or reorder a line.
# The marks of a reference would let it pose as a person.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff"
    f"\ud800-\udfff{OPENS}{CLOSES}]"
)
# Normalising sorts each run of accents in quadratic time, so a long run is taken in pieces.
_RUN_OF_MARKS = re.compile(r"([^\w\x00-\u02ff]{30})")


class Named(Protocol):
    @property
    def id(self) -> str | int: ...

    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)
Namer = Callable[[Named], str]
"""Gives what the screens call something, which may be more than its name if it has a namesake."""


def own_name(thing: Named) -> str:
    return thing.name


def visible(text: str) -> str:
    pieces = [unicodedata.normalize("NFC", piece) for piece in _RUN_OF_MARKS.split(text)]
    return _INVISIBLE.sub("", "".join(pieces))


def tidy(text: str) -> str:
    """One line, with single spaces and nothing invisible."""
    return " ".join(visible(text).split())


def tidy_name(text: str) -> str:
    name = tidy(text)
    if not name:
        raise Refusal("That name is blank, so type one with a letter or two in it.")
    if len(name) > limits.NAME:
        raise Refusal(f"“{name[:20]}…” is too long for a name: use {limits.NAME} letters at most.")
    return name


def typed_names(text: str) -> list[str]:
    """Read names typed one a line, with or without bullets or numbers, or between commas."""
    parts = text.splitlines() if "\n" in text else re.split("[,;]", text)
    names = [*filter(None, map(tidy, parts))]
    if len(names) > 1 and all(map(_LIST_MARK.match, names)):
        names = [_LIST_MARK.sub("", name) for name in names]
    return [*map(tidy_name, names)]


def typed_number(text: str) -> int | None:
    """A whole number as people type one, such as `1500`, `1,500` or `1 500`."""
    typed = tidy(text).replace("−", "-")
    if re.fullmatch(r"[-+]?(\d{1,9}|\d{1,3}([, ]\d{3}){1,2})", typed, re.ASCII):
        return int(re.sub("[, ]", "", typed))
    return None


def fold(text: str) -> str:
    """The form in which names are compared: no case, accents or curly apostrophes."""
    if text.isascii():
        return text.lower()
    return "".join(map(_unaccented, named(text).casefold().replace("’", "'")))


@lru_cache(maxsize=1024)
def _unaccented(letter: str) -> str:
    return "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", letter)))


def distinct(names: Sequence[str]) -> list[str]:
    """Number the names that repeat, so that a menu tells them apart."""
    if len({*names}) == len(names):
        return [*names]
    totals = Counter(names)
    seen: Counter[str] = Counter()
    labels = []
    for name in names:
        seen[name] += 1
        labels.append(f"{name} #{seen[name]}" if totals[name] > 1 else name)
    return labels


def told_apart(items: Sequence[N]) -> list[tuple[N, str]]:
    """Each item with its `distinct` name."""
    return list(zip(items, distinct([item.name for item in items]), strict=True))


def find(items: Sequence[N], wanted: str, what: str = "unit") -> N:
    """The item with this id or, since autocomplete is not binding, this typed name."""
    for item in items:
        if str(item.id) == wanted:
            return item
    typed = fold(tidy(wanted))
    labelled = [(fold(name), item) for item, name in told_apart(items)]
    matches = [item for label, item in labelled if label == typed] or [
        item for label, item in labelled if typed in label
    ]
    if len(matches) == 1:
        return matches[0]
    problem = "More than one" if matches else "No"
    shown = tidy(wanted)[: limits.NAME]
    raise Refusal(f"{problem} {what} here matches “{shown}”, so pick one from the list.")


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def dotted(*parts: str) -> str:
    """Join the parts that are not empty."""
    return " · ".join(filter(None, parts))


def listed(names: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(names) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def shortened(text: str, letters: int) -> str:
    """The start of a long text, for a line whose whole is a tap away. It is for showing."""
    line = " ".join(text.split())
    shown = named(line)
    return line if len(shown) <= letters else f"{shown[: letters - 1].rstrip()}…"


def bar(done: int, total: int, width: int = 6) -> str:
    """A progress bar that is full only when the work is."""
    filled = width if done >= total else max(0, done) * width // total
    return "▰" * filled + "▱" * (width - filled)
