"""Rolling the dice that a player typed, and saying what they came to. `notation` reads them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal, NamedTuple

from rules.engine import limits
from rules.engine.dice import D66, Dice, Throw
from rules.engine.text import count, dotted, signed

Roller = Callable[[int, int], Sequence[int]]
"""Gives the faces of a number of dice with a number of sides."""
Faces = list[list[int]]
"""The faces of each term of an expression."""
Again = Literal["ones", "ones and twos", "failures"]
"""What is rolled again, once."""

POOL = 4
"""This many dice against a target are tested one by one, whatever the target."""
_LISTED_FACES = 12
"""A larger throw is counted by face."""


class Way(Enum):
    """A way to read dice."""

    TOTAL = "As a total"
    EACH_DIE = "Die by die"


class Term(NamedTuple):
    """Some like dice, added to the total or taken from it."""

    number: int
    sides: int
    sign: int = 1
    keep: int = 0
    """How many of the highest count or, if negative, of the lowest. 0 for all."""
    explodes: bool = False
    """Each highest face adds another die, which may add one in turn."""

    def kept(self, faces: Sequence[int]) -> Sequence[int]:
        return sorted(faces, reverse=self.keep > 0)[: abs(self.keep)] if self.keep else faces

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{Dice(self.number, self.sides)}{'!' if self.explodes else ''}{keep}"


class Needed(NamedTuple):
    """A target: this score or more or, in a roll-under test, this score or less."""

    score: int
    under: bool = False

    def met_by(self, score: int) -> bool:
        return score <= self.score if self.under else score >= self.score

    def __str__(self) -> str:
        return f"{self.score} or less" if self.under else f"{self.score}+"


@dataclass(frozen=True)
class Expression:
    terms: tuple[Term, ...]
    multiplier: int = 1
    """Applies to the first term alone."""
    bonus: int = 0
    target: Needed | None = None
    again: Again | None = None
    d66: bool = False
    reason: str = ""

    @property
    def is_sum(self) -> bool:
        return len(self.terms) > 1 or self.multiplier > 1

    @property
    def dice_that_count(self) -> int:
        return sum(abs(term.keep) or term.number for term in self.terms)

    @property
    def ways(self) -> list[Way]:
        """Every way that the player could mean. `2d6 6+` may be one test, or two shots."""
        first = self.terms[0]
        if self.target is None or self.is_sum:
            return [Way.TOTAL]
        if self.dice_that_count >= POOL:
            return [Way.EACH_DIE]
        no_die_fails_under = self.target.under and self.passes(first.sides + self.bonus)
        if self.target.score > first.sides or no_die_fails_under:
            return [Way.TOTAL]
        if self.dice_that_count == 1 and not first.explodes:
            return [Way.EACH_DIE]
        return [Way.TOTAL, Way.EACH_DIE]

    def passes(self, score: int) -> bool:
        return self.target is None or self.target.met_by(score)

    def total(self, faces: Faces) -> int:
        if self.d66:
            return D66.total(faces[0]) * self.multiplier + self.bonus
        first, *others = (t.sign * sum(t.kept(f)) for t, f in zip(self.terms, faces, strict=True))
        return first * self.multiplier + sum(others) + self.bonus

    def goes_again(self, face: int, faces: Faces, way: Way) -> bool:
        if self.again == "failures":
            return not self.passes(self.total(faces) if way is Way.TOTAL else face + self.bonus)
        return self.again is not None and face <= (1 if self.again == "ones" else 2)

    def reading(self, faces: Faces, way: Way) -> str:
        if way is Way.EACH_DIE:
            return self._successes(faces[0])
        total = self.total(faces)
        if self.target is not None:
            return f"{total:,}, {'passed' if self.passes(total) else 'failed'}"
        return "" if faces == [[total]] else f"{total:,}"

    def _successes(self, faces: Sequence[int]) -> str:
        (term,) = self.terms
        passed = sum(self.passes(face + self.bonus) for face in term.kept(faces))
        reading = count(passed, "success", "successes")
        # If the lowest face does as well as the highest, the player may have meant something else.
        if self.passes(1 + self.bonus) == self.passes(term.sides + self.bonus):
            return f"{reading}, as no die can {'fail' if passed else 'pass'}"
        return reading

    def __str__(self) -> str:
        first, *others = self.terms
        text = "D66" if self.d66 else str(first)
        if self.multiplier > 1:
            text += f"×{self.multiplier:,}"
        text += "".join(f"{'+' if term.sign > 0 else '−'}{term}" for term in others)
        if self.bonus:
            text += signed(self.bonus)
        if self.target is not None:
            text += f", {self.target}" if self.target.under else f" {self.target}"
        return f"{text}, re-rolling {self.again}" if self.again else text


class Rolled(NamedTuple):
    throws: list[Throw]
    """Every face, in the order drawn."""
    lines: list[str]


@dataclass
class _Tray:
    """The throws of one roll, as they are made. `docs/dice.md` promises their order."""

    wanted: Expression
    roller: Roller
    throws: list[Throw] = field(default_factory=list)
    ran_out: bool = False
    """The limit on dice stopped an explosion."""

    def throw(self, label: str, number: int, sides: int) -> list[int]:
        return self._note(label, sides, self.roller(number, sides))

    def _note(self, label: str, sides: int, faces: Sequence[int]) -> list[int]:
        if faces:
            self.throws.append(Throw(label=label, sides=sides, faces=tuple(faces)))
        return list(faces)

    def played_out(self, first: Faces, way: Way, label: str = "Re-rolled") -> Faces:
        """The faces that stand after any re-rolls, and then any explosions."""
        faces = [list(thrown) for thrown in first]
        for term, thrown in zip(self.wanted.terms, faces, strict=True):
            again = [at for at, f in enumerate(thrown) if self.wanted.goes_again(f, first, way)]
            for at, face in zip(again, self.throw(label, len(again), term.sides), strict=True):
                thrown[at] = face
        for term, thrown in zip(self.wanted.terms, faces, strict=True):
            if term.explodes:
                self._explode(thrown, term.sides, room=limits.DICE - sum(map(len, faces)))
        return faces

    def _explode(self, faces: list[int], sides: int, room: int) -> None:
        extra: list[int] = []
        while owed := faces.count(sides) + extra.count(sides) - len(extra):
            if len(extra) == room:
                self.ran_out = True
                break
            extra += self.roller(min(owed, room - len(extra)), sides)
        faces += self._note(f"Extra for each {sides}", sides, extra)


def _shown(throw: Throw, *, labelled: bool) -> list[str]:
    faces = throw.faces
    if len(faces) <= _LISTED_FACES or throw.sides > len(faces):
        return [f"{throw.label}: {throw}" if labelled else str(throw)]
    rows = [f"[{face}] × {times:,}" for face, times in sorted(Counter(faces).items())]
    return [f"{throw.label}:", *rows] if labelled else rows


def _lines(wanted: Expression, throws: Sequence[Throw], readings: Sequence[str]) -> list[str]:
    lines = _shown(throws[0], labelled=len(wanted.terms) > 1)
    for throw in throws[1:]:
        lines += _shown(throw, labelled=True)
    if len(lines) == len(readings) == 1:
        return [f"{lines[0]} → {readings[0]}"]
    return [*lines, *(f"→ {reading}" for reading in readings)]


def _for_proof(wanted: Expression, throws: Sequence[Throw], reading: str) -> list[Throw]:
    """`/roll verify` has only the throws, so the first says what was asked and the last answers."""
    stored = list(throws)
    label = dotted(str(wanted), stored[0].label if len(wanted.terms) > 1 else "")
    stored[0] = stored[0].model_copy(update={"label": label})
    answer = f"{reading} (whole roll)" if len(stored) > 1 else reading
    stored[-1] = stored[-1].model_copy(update={"reading": answer})
    return stored


def roll(wanted: Expression, roller: Roller) -> Rolled:
    tray, ways = _Tray(wanted, roller), wanted.ways
    first = [tray.throw(str(term), term.number, term.sides) for term in wanted.terms]
    if len(ways) > 1 and wanted.again == "failures":
        # What has failed depends on the way, so each has re-rolls of its own.
        faces = {way: tray.played_out(first, way, f"{way.value}, re-rolled") for way in ways}
    else:
        faces = dict.fromkeys(ways, tray.played_out(first, ways[0]))
    readings = []
    for way in ways:
        if reading := wanted.reading(faces[way], way):
            readings.append(f"{way.value}: {reading}" if len(ways) > 1 else reading)
    if tray.ran_out:
        readings.append(f"Stopped exploding at the limit of {limits.DICE} dice")
    throws = _for_proof(wanted, tray.throws, dotted(*readings))
    return Rolled(throws, _lines(wanted, tray.throws, readings))
