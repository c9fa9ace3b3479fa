"""Tables of results, as the rulebook prints them or an organiser pastes them."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Self

from pydantic import Field

from rules.engine import limits
from rules.engine.dice import D66, Dice
from rules.engine.refusal import Refusal
from rules.engine.stored import FrozenModel
from rules.engine.text import fold, tidy, tidy_name

_RANGE = re.compile(r"(\d{1,4})(?: ?[-–—] ?(\d{1,4}))?(?:[.):,;]| [-–—:|])? (?=\S)", re.ASCII)
_COST = re.compile(r" ?\[(-?\d{1,4})\]$", re.ASCII)
_WHO = re.compile(r" ?\[((?:for|not) [^][]+)\]", re.IGNORECASE)
_MOST_KEYWORDS = 100


class Who(FrozenModel):
    """The units that may take a row, or anything from a table."""

    keywords: tuple[str, ...] = ()
    """A unit needs any one of these."""
    without: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `for Monster or Vehicle, not Character`. All that follows a `not` is barred."""
        had, *barred = re.split(r"(?i)\bnot\b", tidy(text))

        def words(part: str) -> tuple[str, ...]:
            found = re.split(r"(?i)[,;:\[\]]|\b(?:for|or|nor|but)\b", part)
            return tuple({fold(w.strip()): tidy_name(w) for w in found if w.strip()}.values())

        who = cls(keywords=words(had), without=words(",".join(barred)))
        if len(who.named) > _MOST_KEYWORDS:
            raise Refusal(f"That names over {_MOST_KEYWORDS} keywords, so leave some out.")
        if len(set(map(fold, who.named))) < len(who.named):
            raise Refusal(f"“{tidy(text)[:40]}” both needs and bars a keyword, so keep one.")
        return who

    @property
    def named(self) -> tuple[str, ...]:
        return (*self.keywords, *self.without)

    def allows(self, keywords: Collection[str]) -> bool:
        had = set(map(fold, keywords))
        if not had.isdisjoint(map(fold, self.without)):
            return False
        return not self.keywords or not had.isdisjoint(map(fold, self.keywords))

    def __str__(self) -> str:
        parts = (("for", self.keywords), ("not", self.without))
        return ", ".join(f"{lead} {' or '.join(words)}" for lead, words in parts if words)


ANYONE = Who()


class Row(FrozenModel):
    name: str
    effect: str = ""
    low: int = 0
    high: int = 0
    """The rolls that give this row. A row at 0 can be picked but not rolled."""
    cost: int = 0
    who: Who = Field(ANYONE, exclude_if=lambda who: not who.named)
    first_name: str = Field("", exclude_if=lambda name: not name)
    """Set when a row is renamed, so that it stays the same row."""

    @property
    def id(self) -> str:
        return self.first_name or self.name

    def known_as(self, names: Iterable[str]) -> str:
        """Which of some names, such as those that the rules give an effect, this row has or had."""
        spelled = {fold(name): name for name in names}
        return spelled.get(fold(self.id)) or spelled.get(fold(self.name), "")

    @property
    def rolls(self) -> range:
        return range(self.low, self.high + 1)

    def __str__(self) -> str:
        return f"{self.name}: {self.effect}" if self.effect else self.name

    @property
    def pasted(self) -> str:
        """The line that `parse_rows` reads back as this row."""
        rolls = f"{self.low}-{self.high} " if self.high > self.low else f"{self.low} "
        cost = f" [{self.cost}]" if self.cost else ""
        effect = f": {self.effect}" if self.effect else ""
        who = f" [{self.who}]" if self.who.named else ""
        return f"{rolls if self.low else ''}{self.name}{who}{cost}{effect}"


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    name: str
    rows: Sequence[Row] = ()
    who: Who | None = None
    """None for a table that is not offered by keyword."""
    beside: str = ""
    """For a table that a campaign has added: the id of the game's own that it is offered with."""
    named_at_table: bool = False
    """Its rows are numbered for one even die, and not as a book prints them. So a face that is
    rolled at the table means nothing here, and the player names the row instead."""

    @classmethod
    def of(cls, id: str, name: str, *lines: str) -> "Table":
        """A built-in table, written as an organiser would paste it."""
        return cls(id, name, parse_rows("\n".join(lines)))

    @property
    def rollable(self) -> list[Row]:
        return [row for row in self.rows if row.low]

    @property
    def keywords_named(self) -> list[str]:
        """The keywords that decide who may take any of the table's rows."""
        whos = [self.who or ANYONE, *(row.who for row in self.rows)] if self.rows else []
        return [keyword for who in whos for keyword in who.named]

    def allows(self, keywords: Collection[str]) -> bool:
        return self.who is None or self.who.allows(keywords)

    @property
    def dice(self) -> Dice:
        dice = _dice_for(self.rollable)
        if dice is None:
            raise Refusal(f"{self.name} is empty, so ask an organiser to use /organiser table.")
        return dice

    def row(self, roll: int) -> Row:
        return next(row for row in self.rows if row.low <= roll <= row.high)


def row_called(rows: Iterable[Row], name: str) -> Row | None:
    """The row that has this name or, failing that, had it first."""
    fitting = [row for row in rows if row.known_as([name])]
    return max(fitting, key=lambda row: fold(row.name) == fold(name), default=None)


SCENARIOS = Table("scenarios", "Scenarios")


def narrowed(table: Table, rows: Sequence[Row], dice: Dice) -> Table:
    """Some of a table's rows on one die, each as likely against the others as it was."""
    ways = dice.ways()
    weights = [sum(ways.get(roll, 0) for roll in row.rolls) for row in rows]
    if (total := sum(weights)) > limits.SIDES:
        weights = [max(1, weight * limits.SIDES // total) for weight in weights]
    renumbered = [
        row.model_copy(update={"low": high - weight + 1, "high": high})
        for row, weight, high in zip(rows, weights, accumulate(weights), strict=True)
    ]
    return Table(
        table.id, f"{table.name}, of those left", renumbered, named_at_table=table.named_at_table
    )


def _dice_for(rows: Sequence[Row]) -> Dice | None:
    """The dice whose every result lands on exactly one row."""
    rolls = sorted(roll for row in rows for roll in row.rolls)
    if not rolls:
        return None
    if [roll for roll in rolls if 1 <= roll % 10 <= 6] == D66.totals and rolls[0] == 11:
        return D66
    number, top = rolls[0], rolls[-1]
    if rolls == list(range(number, top + 1)) and (number == 1 or top == number * 6):
        return Dice(number, top // number)
    return None


def parse_rows(text: str) -> tuple[Row, ...]:
    """Read lines such as `1-2 Name: effect`. Lines without numbers are numbered in order."""
    # A spreadsheet's last column is the effect.
    lines = [re.sub(r"(?<=[^\d\s])\t+(?=\S)", ": ", line, count=1) for line in text.splitlines()]
    lines = [line for line in map(tidy, lines) if line]
    if len(lines) > limits.TABLE_ROWS:
        raise Refusal(f"A table holds {limits.TABLE_ROWS} rows at most, so leave some out.")
    numbered = any(_RANGE.match(line) for line in lines)
    rows = tuple(_row(line, None if numbered else at) for at, line in enumerate(lines, 1))
    names = [fold(row.name) for row in rows]
    for row in rows:
        if names.count(fold(row.name)) > 1:
            raise Refusal(f"“{row.name}” is there twice, so give it one line, as in 1-2 Name.")
    dice = _dice_for(rows)
    if rows and dice is None:
        raise Refusal(
            "Those numbers leave a gap or overlap, so cover each roll once: "
            "1 upwards, 2-12 or 11-66."
        )
    for row in rows:
        if dice and not any(roll in dice.totals for roll in row.rolls):
            raise Refusal(
                f"A {dice} can never roll “{row.name}”, so give it rolls that can come up."
            )
    return rows


def _row(line: str, position: int | None) -> Row:
    if position is not None:
        low = high = position
    elif rolls := _RANGE.match(line):
        low, high = int(rolls[1]), int(rolls[2] or rolls[1])
        if not 1 <= low <= high <= limits.SIDES:
            raise Refusal(f"“{line[:30]}” needs rolls from 1 to {limits.SIDES:,}, lowest first.")
        line = line[rolls.end() :]
    else:
        raise Refusal(f"“{line[:30]}” has no roll in front, so number every line or none.")
    name, _, effect = line.partition(":")
    if len(effect) > limits.NOTE:
        raise Refusal(f"The effect of “{name[:30]}” passes {limits.NOTE:,} letters, so shorten it.")
    who, name = _WHO.search(name), _WHO.sub("", name, count=1)
    cost = _COST.search(name.strip())
    return Row(
        name=tidy_name(_COST.sub("", name.strip())),
        effect=effect.strip(),
        low=low,
        high=high,
        cost=int(cost[1]) if cost else 0,
        who=Who.parse(who[1]) if who else ANYONE,
    )
