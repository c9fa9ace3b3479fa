"""The closed set of questions that a procedure can ask. `bot.ui` picks the widget for each."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from rules.engine import limits
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.text import Named, Namer, count, distinct, own_name, tidy, typed_number, visible

Raw = str | list[str]
"""An answer as a draft stores it: typed text, an option's id, or several ids."""


def same(one: Raw | None, other: Raw | None) -> bool:
    """The order of ticks and taps means nothing."""
    if isinstance(one, list) and isinstance(other, list):
        return sorted(one) == sorted(other)
    return one == other


A = TypeVar("A", covariant=True)
T = TypeVar("T", bound=Named | str)


@dataclass(frozen=True, slots=True)
class Option:
    """An entry of a menu. It also serves as an item, where a choice has no object of its own."""

    id: str
    name: str
    hint: str = ""


def _id(item: Named | str) -> str:
    return item if isinstance(item, str) else str(item.id)


@dataclass
class Question(ABC, Generic[A]):
    key: str
    """The key is stable across runs, and unique in its procedure."""
    label: str
    _: KW_ONLY
    hint: str = ""
    when: bool = True
    """When false, the question is not asked and gives its default."""
    shows_dice: Callable[[str], bool] = lambda key: True
    """Which of the dice just rolled its screen repeats, by their keys. The channel has them all."""
    name_of: Namer = field(default_factory=lambda: own_name, init=False)
    suggested: Raw | None = field(default=None, init=False)
    """An earlier answer, to show filled in. `Ask` sets these two."""

    @cached_property
    def options(self) -> list[Option]:
        """The options to choose from. There are none when the answer has to be typed."""
        return []

    @property
    @abstractmethod
    def prefill(self) -> Raw | None:
        """The answer given by a player who changes nothing, if there is one."""

    @property
    def needed(self) -> bool:
        """Whether there is anything for the player to decide."""
        return self.when

    def prepare(self) -> None:
        """Name the options while the procedure still runs, since a name may need a document."""
        _ = self.options

    @abstractmethod
    def read(self, raw: Raw) -> A:
        """The typed value of an answer, or a `Refusal`."""

    def _lookup(self, items: Sequence[T], raw: Raw) -> T:
        for item in items:
            if _id(item) == raw:
                return item
        raise Refusal(f"“{self.label}” needs an answer from its list.")


@dataclass
class _FromItems(Question[A], Generic[A, T]):
    """A question whose options are a list of items."""

    items: Sequence[T]
    _: KW_ONLY
    describe: Callable[[T], str] | None = None

    @cached_property
    def options(self) -> list[Option]:
        return self._item_options()

    @property
    def needed(self) -> bool:
        return self.when and bool(self.items)

    def _item_options(self) -> list[Option]:
        names = distinct([one if isinstance(one, str) else self.name_of(one) for one in self.items])
        named = zip(self.items, names, strict=True)
        return [Option(_id(item), name, self._hint_for(item)) for item, name in named]

    def _hint_for(self, item: T) -> str:
        if self.describe:
            return self.describe(item)
        return item.hint if isinstance(item, Option) else ""


@dataclass(kw_only=True)
class Pick(_FromItems[T, T]):
    """Exactly one item. A lone item is picked without asking."""

    default: T | None = None
    rolls: bool = False
    """The default is the only way to settle this by dice, so a player can choose it beforehand."""

    @property
    def prefill(self) -> Raw | None:
        if self.default is not None and _id(self.default) in map(_id, self.items):
            return _id(self.default)
        return _id(self.items[0]) if self.items and not self.needed else None

    @property
    def needed(self) -> bool:
        return self.when and len(self.items) > 1

    def read(self, raw: Raw) -> T:
        if not self.items:
            raise Refusal(f"There is nothing to pick for “{self.label}”, so add something first.")
        return self._lookup(self.items, raw)


@dataclass(kw_only=True)
class Maybe(_FromItems[T | None, T]):
    """One item, or none."""

    none: str = "None"
    default: T | None = None
    essential: bool = False
    """If a correction takes the item away, the whole step is dropped, and not just this answer."""

    @cached_property
    def options(self) -> list[Option]:
        return [Option("", self.none), *self._item_options()]

    @property
    def prefill(self) -> Raw:
        chosen = "" if self.default is None else _id(self.default)
        return chosen if chosen in map(_id, self.items) else ""

    def read(self, raw: Raw) -> T | None:
        return self._lookup(self.items, raw) if raw else None


class TickOne(Maybe[T]):
    """One item or none, where the list is worth showing in full to save a tap."""


@dataclass(kw_only=True)
class Many(_FromItems[list[T], T]):
    """Any number of items, given back in the order they were offered."""

    default: Sequence[T] = ()
    least: int = 0
    most: int | None = None
    none: str = "None"

    @property
    def prefill(self) -> Raw | None:
        if self.when and len(self.items) == self.least:
            return [_id(item) for item in self.items]
        wanted = set(map(_id, self.default))
        chosen = [_id(item) for item in self.items if _id(item) in wanted]
        return chosen if len(chosen) >= self.least or not self.when else None

    @property
    def needed(self) -> bool:
        return self.when and len(self.items) > self.least

    def read(self, raw: Raw) -> list[T]:
        wanted = set(raw)
        chosen = [item for item in self.items if _id(item) in wanted]
        if self.when and len(chosen) < self.least:
            raise Refusal(f"Pick at least {self.least} for “{self.label}”.")
        if self.most is not None and len(chosen) > self.most:
            raise Refusal(f"Pick {self.most} at most for “{self.label}”.")
        return chosen


class Ticks(Many[T]):
    """Several yes-or-no questions as one list, so an item that is new has yet to be answered."""


class Toggles(Many[T]):
    """A few words that are each switched on or off, where the rest of a screen follows them."""


@dataclass(kw_only=True)
class Counts(_FromItems[dict[str, int], T]):
    """How many for each item, a tap apiece. It gives those above 0, by id."""

    default: Mapping[str, int] = field(default_factory=dict)
    most: int = 99
    often_none: bool = False
    """While it is at 0 with nothing to follow, its screen is also the preview."""

    @property
    def prefill(self) -> Raw:
        """An item's id stands once for each tap."""
        return [at for at in map(_id, self.items) for _ in range(self.default.get(at, 0))]

    def read(self, raw: Raw) -> dict[str, int]:
        taps = Counter(raw)
        return {at: min(taps[at], self.most) for at in map(_id, self.items) if taps[at]}


@dataclass(kw_only=True)
class YesNo(Question[bool]):
    default: bool | None = None
    yes: str = "Yes"
    no: str = "No"

    @cached_property
    def options(self) -> list[Option]:
        return [Option("yes", self.yes), Option("no", self.no)]

    @property
    def prefill(self) -> Raw | None:
        if self.default is None and self.when:
            return None
        return "yes" if self.default else "no"

    def read(self, raw: Raw) -> bool:
        return self._lookup(self.options, raw).id == "yes"


@dataclass(kw_only=True)
class Number(Question[int]):
    """A whole number: picked where the range is short, typed where it is long."""

    low: int = 0
    high: int = 100_000
    default: int | None = None

    @cached_property
    def options(self) -> list[Option]:
        if self.high - self.low >= limits.SHORT_LIST:
            return []
        return [Option(str(number), str(number)) for number in range(self.low, self.high + 1)]

    @property
    def prefill(self) -> Raw | None:
        if self.default is None:
            return None if self.needed else str(self.low)
        return str(min(max(self.default, self.low), self.high))

    @property
    def needed(self) -> bool:
        return self.when and self.high > self.low

    def read(self, raw: Raw) -> int:
        number = typed_number(str(raw))
        if number is not None and self.low <= number <= self.high:
            return number
        raise Refusal(f"“{self.label}” needs a whole number from {self.low:,} to {self.high:,}.")


@dataclass(kw_only=True)
class Text(Question[str]):
    default: str = ""
    optional: bool = False
    limit: int = limits.NAME
    lines: bool = False
    """Keep line breaks and indentation, for a note or a pasted list."""

    @property
    def prefill(self) -> Raw | None:
        return self.default if self.default or self.optional or not self.when else None

    def read(self, raw: Raw) -> str:
        text = visible("\n".join(str(raw).splitlines())).strip() if self.lines else tidy(str(raw))
        if self.when and not self.optional and not tidy(text):
            raise Refusal(f"“{self.label}” is blank, so type something there.")
        if len(text) > self.limit:
            raise Refusal(f"“{self.label}” is too long: use {count(self.limit, 'letter')} at most.")
        return text


@dataclass
class Picture(Question[None]):
    """An optional file. No draft can hold one, so it reaches a service as `Request.upload`."""

    @property
    def prefill(self) -> None:
        return None

    def read(self, raw: Raw) -> None:
        return None


@dataclass(frozen=True, slots=True)
class Form:
    """One screen of questions."""

    title: str
    questions: Sequence[Question[Any]]
    intro: Sequence[Block] = ()
    inline: bool = False
    """Show menus on the message and wait for the button, for answers that rarely change.

    Where dice come next, that button rolls them too.
    """
    roll_on: str = ""
    """The label of a second button for those dice, which also takes each later `Pick.rolls`."""
