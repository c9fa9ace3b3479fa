"""Dice, and what a set of faces means. The faces themselves come from outside."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from rules.engine.stored import FrozenModel
from rules.engine.text import count


@dataclass(frozen=True, slots=True)
class Dice:
    count: int = 1
    sides: int = 6
    target: int | None = None
    """With a target, each die succeeds or fails by itself."""
    d66: bool = False

    def total(self, faces: Sequence[int]) -> int:
        """The sum or, with a target, the number of successes."""
        if self.target is not None:
            return sum(face >= self.target for face in faces)
        return faces[0] * 10 + faces[1] if self.d66 else sum(faces)

    @property
    def totals(self) -> Collection[int]:
        """Every total that can come up."""
        if self.d66:
            return [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
        return range(self.count, self.count * self.sides + 1)

    def ways(self) -> dict[int, int]:
        """In how many ways each total can come up."""
        if self.d66:
            return dict.fromkeys(self.totals, 1)
        ways = [1]
        for _ in range(self.count):
            running = [0, *accumulate(ways)]
            ways = [
                running[min(at + 1, len(ways))] - running[max(0, at + 1 - self.sides)]
                for at in range(len(ways) + self.sides - 1)
            ]
        return dict(zip(self.totals, ways, strict=True))

    def reading(self, faces: Sequence[int]) -> str:
        if self.target is not None:
            return count(self.total(faces), "success", "successes")
        return str(self.total(faces)) if self.count > 1 else ""

    def __str__(self) -> str:
        dice = "D66" if self.d66 else f"{self.count if self.count > 1 else ''}D{self.sides}"
        return dice if self.target is None else f"{dice} {self.target}+"


D3 = Dice(sides=3)
D6 = Dice()
D66 = Dice(2, d66=True)


Keep = Literal["action", "battle", "roster"]
"""What stored faces belong to: one occurrence of an action, a roster in a battle, or a roster."""


class Throw(FrozenModel):
    """The faces rolled for one question, and what they meant at the time."""

    key: str = ""
    label: str
    sides: int
    faces: tuple[int, ...]
    reading: str = ""
    table: str = ""
    keep: Keep = "action"
    typed: bool = False
    final: int = 0
    """Of typed faces, how many at the start were Warclerk's own, which are never typed over."""
    was: tuple[int, ...] = ()
    """The typed faces that these replace."""
    roll: int = 0
    """The number of the roll that drew these faces, once they are stored."""

    def __str__(self) -> str:
        faces = " ".join(f"[{face}]" for face in self.faces)
        return f"{faces} → {self.reading}" if self.reading else faces
