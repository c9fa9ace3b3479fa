"""Matching a pack's names whatever their case, and saying which entry is at fault."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from difflib import get_close_matches

from rules.engine import limits
from rules.engine.people import named
from rules.engine.refusal import Refusal
from rules.engine.text import fold, listed, tidy

THE_PACK = "The pack"
_FEW = 6
_ALIKE = 0.77
"""Enough for a slip of the finger, and too much for “game” to suggest “name”."""


def key(name: str) -> str:
    return fold(tidy(named(name)))


def short(text: str) -> str:
    text = tidy(text[: limits.NOTE])
    return text if len(text) <= limits.NAME else f"{text[:40]}…"


def quoted(text: str) -> str:
    return f"“{short(text)}”"


def entry(word: str, number: int, name: str = "") -> str:
    """An entry as a refusal names it, such as `Award 3 (Points)`."""
    label = f"{word.capitalize()} {number}"
    return f"{label} ({short(name)})" if short(name) else label


def nearest(typed: str, known: Iterable[str]) -> str | None:
    spellings = {key(name): name for name in known}
    close = get_close_matches(key(short(typed)), spellings, n=1, cutoff=_ALIKE)
    return spellings[close[0]] if close else None


def checked_name(text: str, where: str, word: str = "name", most: int = limits.NAME) -> str:
    name = tidy(text)
    if not name:
        raise Refusal(f"{where} has a blank {word}, so give it one.")
    if len(name) > most:
        raise Refusal(f"{where} has a {word} of over {most} letters, so shorten it.")
    return name


def checked_text(text: str, where: str, word: str = "note", most: int = limits.NOTE) -> str:
    text = "\n".join(map(tidy, text.splitlines())).strip()
    if len(text) > most:
        raise Refusal(f"{where} has over {most:,} letters in its {word}, so shorten it.")
    return text


def check_count(entries: Sized, most: int, what: str, where: str = THE_PACK) -> None:
    if len(entries) > most:
        raise Refusal(
            f"{where} has {len(entries):,} {what} and the limit is {most}, so leave some out."
        )


def distinct_names(names: Sequence[str], word: str, where: str = "") -> list[str]:
    """The tidied names of a list's entries, of which no two may match."""
    seen: dict[str, str] = {}
    for number, typed in enumerate(names, 1):
        label = entry(word, number, typed)
        if where:
            label = f"{where}, {word} {number},"
        name = checked_name(typed, label)
        if key(name) in seen:
            raise Refusal(f"{label} repeats the name {quoted(name)}, so rename or remove one.")
        seen[key(name)] = name
    return list(seen.values())


class Names:
    """The things of one sort that an entry may refer to."""

    def __init__(
        self,
        what: str,
        names: Iterable[str],
        *,
        owner: str = THE_PACK.lower(),
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        self.what, self.owner = what, owner
        self.names = list(dict.fromkeys(names))
        self.spellings = {**(aliases or {}), **{name: name for name in self.names}}
        self._by_key = {key(spelling): name for spelling, name in self.spellings.items()}

    def get(self, typed: str) -> str | None:
        return self._by_key.get(key(typed))

    def find(self, typed: str, where: str) -> str:
        if (name := self.get(typed)) is not None:
            return name
        problem = f"{where} names the {self.what} {quoted(typed)}, which {self.owner} doesn't have"
        if close := nearest(typed, self.spellings):
            raise Refusal(f"{problem}: did you mean {quoted(close)}?")
        add = "add it or " if self.owner == THE_PACK.lower() else ""
        if not self.names:
            raise Refusal(f"{problem}, so {add}leave it out.")
        if len(self.names) <= _FEW:
            raise Refusal(f"{problem}, so {add}use {listed(map(quoted, self.names), 'or')}.")
        raise Refusal(f"{problem}, so {add}check its spelling.")
