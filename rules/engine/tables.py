"""Tables of results, as the rulebook prints them or an organiser pastes them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from pydantic import BaseModel, ConfigDict

from rules.engine import limits
from rules.engine.dice import D66, Dice
from rules.engine.refusal import Refusal
from rules.engine.text import fold, tidy, tidy_name

_RANGE = re.compile(r"(\d{1,4})(?: ?[-–—] ?(\d{1,4}))?(?:[.):,;]| [-–—:|])? (?=\S)", re.ASCII)
_COST = re.compile(r" ?\[(-?\d{1,4})\]$", re.ASCII)


class Row(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    effect: str = ""
    low: int = 0
    high: int = 0
    """The rolls that give this row. A row at 0 can be picked but not rolled."""
    cost: int = 0

    @property
    def id(self) -> str:
        return self.name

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
        return f"{rolls if self.low else ''}{self.name}{cost}{effect}"


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    name: str
    rows: Sequence[Row] = ()

    @classmethod
    def of(cls, id: str, name: str, *lines: str) -> "Table":
        """A built-in table, written as an organiser would paste it."""
        return cls(id, name, parse_rows("\n".join(lines)))

    @property
    def rollable(self) -> list[Row]:
        return [row for row in self.rows if row.low]

    @property
    def dice(self) -> Dice:
        dice = _dice_for(self.rollable)
        if dice is None:
            raise Refusal(f"{self.name} is empty, so ask an organiser to use /organiser table.")
        return dice

    def row(self, roll: int) -> Row:
        return next(row for row in self.rows if row.low <= roll <= row.high)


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
    return Table(table.id, f"{table.name}, of those left", renumbered)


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
    cost = _COST.search(name.strip())
    return Row(
        name=tidy_name(_COST.sub("", name.strip())),
        effect=effect.strip(),
        low=low,
        high=high,
        cost=int(cost[1]) if cost else 0,
    )
