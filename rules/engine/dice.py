"""Dice notation, and what a set of faces means. The faces themselves come from outside."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict

from rules.engine import limits
from rules.engine.refusal import Refusal
from rules.engine.text import count, signed

_NOTATION = re.compile(
    r"(?P<count>\d{0,9}) ?d ?(?P<sides>\d{1,9})"
    r"(?: ?(?P<sign>[-+]) ?(?P<bonus>\d{1,6}))?"
    r"(?: (?P<target>\d{1,6}) ?\+)?",
    re.ASCII,
)


@dataclass(frozen=True, slots=True)
class Dice:
    count: int = 1
    sides: int = 6
    bonus: int = 0
    target: int | None = None
    """With a target, each die (plus the bonus) succeeds or fails by itself."""
    d66: bool = False

    def total(self, faces: Sequence[int]) -> int:
        """The sum or, with a target, the number of successes."""
        if self.target is not None:
            return sum(face + self.bonus >= self.target for face in faces)
        return (faces[0] * 10 + faces[1] if self.d66 else sum(faces)) + self.bonus

    def reading(self, faces: Sequence[int]) -> str:
        if self.target is not None:
            return count(self.total(faces), "success", "successes")
        return str(self.total(faces)) if self.count > 1 or self.bonus else ""

    def __str__(self) -> str:
        dice = "D66" if self.d66 else f"{self.count if self.count > 1 else ''}D{self.sides}"
        bonus = signed(self.bonus) if self.bonus else ""
        return dice + bonus + ("" if self.target is None else f" {self.target}+")


D3 = Dice(sides=3)
D6 = Dice()
D66 = Dice(2, d66=True)


def parse(expression: str) -> Dice:
    found = _NOTATION.fullmatch(" ".join(expression.lower().replace("−", "-").split()))
    if not found:
        raise Refusal("I can't read those dice, so write them like 2d6+1, D3, d66 or 10d6 4+.")
    number, sides = int(found["count"] or 1), int(found["sides"])
    if not (1 <= number <= limits.DICE and 2 <= sides <= limits.SIDES):
        raise Refusal(f"Roll 1 to {limits.DICE} dice, with 2 to {limits.SIDES:,} sides each.")
    bonus = int(found["sign"] + found["bonus"]) if found["bonus"] else 0
    target = int(found["target"]) if found["target"] else None
    if sides != 66:
        return Dice(number, sides, bonus, target)
    if number > 1 or target is not None:
        raise Refusal("A D66 is read as tens and units, so roll one at a time, with no target.")
    return Dice(2, 6, bonus, d66=True)


Keep = Literal["action", "battle", "roster"]
"""What stored faces belong to: one occurrence of an action, a roster in a battle, or a roster."""


class Throw(BaseModel):
    """The faces rolled for one question, and what they meant at the time."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    key: str = ""
    label: str
    sides: int
    faces: tuple[int, ...]
    reading: str = ""
    table: str = ""
    keep: Keep = "action"
    typed: bool = False
    roll: int = 0
    """The number of the roll that drew these faces, once they are stored."""

    def __str__(self) -> str:
        faces = " ".join(f"[{face}]" for face in self.faces)
        return f"{faces} → {self.reading}" if self.reading else faces
