"""Dice as wargamers write them: `2d6+1`, `d6+d3`, `2d6 7+`, `10d6 3+ rr1`, `2d6kh1 charge`."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from rules.engine import limits
from rules.engine.dice import D66, Dice, Throw
from rules.engine.refusal import Refusal
from rules.engine.text import count, signed, tidy

Roller = Callable[[int, int], Sequence[int]]
"""Gives the faces of a number of dice with a number of sides."""

_MOST_TERMS = 10
_MAYBE_ONE_TEST = 3
"""So few dice may be one test on their total, as a charge is."""
_LISTED_FACES = 12
"""A larger pool is counted by face."""
_FLAGS = re.IGNORECASE | re.ASCII
_DICE = r"(?P<count>\d{0,9}) ?d ?(?P<sides>\d{1,9})"
_KEEP = r"(?: ?k(?P<end>[hl]?) ?(?P<kept>\d{1,9})| ?k(?P<only>[hl])\b)?"
_FIRST = re.compile(_DICE + _KEEP, _FLAGS)
_MORE = re.compile(r" ?(?P<sign>[-+]) ?" + _DICE + _KEEP, _FLAGS)
_BONUS = re.compile(r" ?([-+]) ?(\d{1,6})(?!\d)", _FLAGS)
_TARGET = re.compile(
    r",? (?:on )?(?!1'?s)(\d{1,6})(?: ?\+{1,3}(?! ?d?\d)|'?s\b)"
    r"|,? ?(>=|=>|>) ?(\d{1,6})(?!\d)\+?",
    _FLAGS,
)
_REROLL = re.compile(
    r",? ?(?:rr|re-?roll(?:ing|s)?) ?(?:(?P<ones>1(?:'?s)?|ones)|(?P<fails>f|fail(?:s|ed|ures)?|"
    r"miss(?:es)?|all)|(?! ?\w))(?!\w)",
    _FLAGS,
)
_LIKE_DICE = re.compile(
    r"[-+*/x×<>=!]=? ?d?\d|\d*d\d|\d+\+?$|\d+\+ |(?:rr|r|k[hl]?) ?\d|re-?roll|"
    r"(?:and|plus|minus) \d*d\d",
    _FLAGS,
)
_DICE_FURTHER_ON = re.compile(
    r"(?<!\w)\d+\+(?!\w)|\brr[\df]?s?\b|(?<!no )re-?roll(?:s|ing| 1| ones| fail)", _FLAGS
)
_TARGET_IN_WORDS = re.compile(r"\bon [2-9]'?s\b", _FLAGS)
_KEEPING_IN_WORDS = re.compile(
    r"\b(?:keep|pick|tak|drop|discard)\w* (?:the )?(?:\d+ )?(?:high|low)est", _FLAGS
)
_AS_PHONES_TYPE = str.maketrans({"−": "-", "–": "-", "≥": ">=", "’": "'"})
_UNREADABLE = "I can't read those dice, so write them like 2d6+1, d6+d3, 2d6kh1 or 10d6 3+ rr1."


class Term(NamedTuple):
    """Some like dice, added to the total or taken from it."""

    number: int
    sides: int
    sign: int = 1
    keep: int = 0
    """How many of the highest count or, if negative, of the lowest. 0 for all."""

    def kept(self, faces: Sequence[int]) -> Sequence[int]:
        return sorted(faces, reverse=self.keep > 0)[: abs(self.keep)] if self.keep else faces

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{Dice(self.number, self.sides)}{keep}"


class Rolled(NamedTuple):
    throws: list[Throw]
    """Every face, in the order drawn."""
    lines: list[str]
    total: int
    """The sum or, where each die is tested, the successes."""


def _shown(faces: Sequence[int], sides: int) -> list[str]:
    if len(faces) <= _LISTED_FACES or sides > len(faces):
        return [" ".join(f"[{face}]" for face in faces)]
    return [f"[{face}] × {times:,}" for face, times in sorted(Counter(faces).items())]


@dataclass(frozen=True)
class Expression:
    terms: tuple[Term, ...]
    bonus: int = 0
    target: int | None = None
    again: Literal["ones", "failures"] | None = None
    """What is rolled again, once."""
    d66: bool = False
    reason: str = ""

    @property
    def tests_each_die(self) -> bool:
        """A target that no one die can reach is a test on the total."""
        first, *others = self.terms
        # In `2d6+1 7+` the bonus is the charge's, and lifts no die to 7.
        few = (abs(first.keep) or first.number) <= _MAYBE_ONE_TEST
        reach = first.sides + (min(self.bonus, 0) if few else self.bonus)
        return self.target is not None and not others and self.target <= reach

    def roll(self, roller: Roller) -> Rolled:
        throws: list[Throw] = []
        lines: list[str] = []

        def throw(label: str, number: int, sides: int) -> list[int]:
            faces = tuple(roller(number, sides))
            throws.append(Throw(label=label, sides=sides, faces=faces))
            first, *rest = _shown(faces, sides)
            if len(throws) == len(self.terms) == 1:
                lines.extend([first, *rest])
            else:
                lines.extend([f"{label}:", first, *rest] if rest else [f"{label}: {first}"])
            return list(faces)

        pools = [throw(str(term), term.number, term.sides) for term in self.terms]
        for term, faces, again in zip(self.terms, pools, self._again(pools), strict=True):
            if again:
                for at, face in zip(again, throw("Re-rolled", len(again), term.sides), strict=True):
                    faces[at] = face
        total, reading = self._read(pools)
        throws[-1] = throws[-1].model_copy(update={"reading": reading})
        if reading:
            lines = [f"{lines[0]} → {reading}"] if len(lines) == 1 else [*lines, f"→ {reading}"]
        return Rolled(throws, lines, total)

    def _sum(self, pools: Sequence[Sequence[int]]) -> int:
        if self.d66:
            return D66.total(pools[0]) + self.bonus
        sums = (t.sign * sum(t.kept(faces)) for t, faces in zip(self.terms, pools, strict=True))
        return sum(sums) + self.bonus

    def _again(self, pools: Sequence[Sequence[int]]) -> list[list[int]]:
        """The positions in each pool to roll again."""

        def goes_again(face: int) -> bool:
            if self.again == "failures" and self.target is not None:
                tested = face + self.bonus if self.tests_each_die else self._sum(pools)
                return tested < self.target
            return self.again == "ones" and face == 1

        return [[at for at, face in enumerate(faces) if goes_again(face)] for faces in pools]

    def _read(self, pools: Sequence[Sequence[int]]) -> tuple[int, str]:
        total, dice = self._sum(pools), sum(map(len, pools))
        if self.target is None:
            return total, f"{total:,}" if dice > 1 or self.bonus else ""
        if not self.tests_each_die:
            return total, f"{total:,}, {'passed' if total >= self.target else 'failed'}"
        counted = self.terms[0].kept(pools[0])
        successes = sum(face + self.bonus >= self.target for face in counted)
        reading = count(successes, "success", "successes")
        # `2d6 6+` may be two shots or one Leadership test.
        few = 1 < len(counted) <= _MAYBE_ONE_TEST
        return successes, f"{reading}, total {total:,}" if few else reading

    def __str__(self) -> str:
        first, *others = self.terms
        text = "D66" if self.d66 else str(first)
        text += "".join(f"{'+' if term.sign > 0 else '−'}{term}" for term in others)
        if self.bonus:
            text += signed(self.bonus)
        if self.target is not None:
            text += f" {self.target}+"
        return f"{text}, re-rolling {self.again}" if self.again else text


def _term(found: re.Match[str], sign: str = "+") -> Term:
    number, keep = int(found["count"] or 1), 0
    if found["kept"] or found["only"]:
        keep = int(found["kept"] or 1)
        if not 1 <= keep <= number:
            raise Refusal(
                f"You can't keep {keep:,} of {number:,}, so keep at most as many as you roll."
            )
        if (found["end"] or found["only"] or "").lower() == "l":
            keep = -keep
    return Term(number, int(found["sides"]), -1 if sign == "-" else 1, keep)


def _with_next_part(read: Expression, text: str, at: int) -> tuple[Expression, int] | None:
    if read.target is None and (found := _TARGET.match(text, at)):
        target = int(found[1] or found[3])
        return replace(read, target=target + 1 if found[2] == ">" else target), found.end()
    if found := _MORE.match(text, at):
        return replace(read, terms=(*read.terms, _term(found, found["sign"]))), found.end()
    if found := _BONUS.match(text, at):
        return replace(read, bonus=read.bonus + int(found[1] + found[2])), found.end()
    if read.again is None and (found := _REROLL.match(text, at)):
        return replace(read, again="ones" if found["ones"] else "failures"), found.end()
    return None


def _checked(read: Expression) -> Expression:
    terms = read.terms
    sound = all(term.number >= 1 and 2 <= term.sides <= limits.SIDES for term in terms)
    if not sound or sum(term.number for term in terms) > limits.DICE or len(terms) > _MOST_TERMS:
        raise Refusal(f"Roll 1 to {limits.DICE} dice, with 2 to {limits.SIDES:,} sides each.")
    if read.again == "failures" and read.target is None:
        raise Refusal("Re-rolling failures needs a target, so write it like 10d6 3+ rrf.")
    if all(term.sides != 66 for term in terms):
        return read
    if terms != (Term(1, 66),) or read.target is not None or read.again:
        raise Refusal("A D66 is read as tens and units, so roll one at a time, with no target.")
    return replace(read, terms=(Term(2, 6),), d66=True)


def parse(typed: str) -> Expression:
    """Whatever follows the dice is the reason, unless it looks like dice that were not read."""
    text = tidy(typed[: limits.NOTE]).translate(_AS_PHONES_TYPE)
    first = _FIRST.match(text)
    if not first:
        raise Refusal(_UNREADABLE)
    read, at = Expression((_term(first),)), first.end()
    while part := _with_next_part(read, text, at):
        read, at = part
    rest = text[at:]
    if rest and (rest[0] not in " ,:#" or _LIKE_DICE.match(rest.lstrip(" ,"))):
        raise Refusal(_UNREADABLE)
    if _DICE_FURTHER_ON.search(rest) or (read.target is None and _TARGET_IN_WORDS.search(rest)):
        raise Refusal(
            "The target and any re-roll come before the reason, as in 10d6 3+ rr1 to hit."
        )
    if _KEEPING_IN_WORDS.search(rest) and not any(term.keep for term in read.terms):
        raise Refusal("To keep the highest die write 2d6kh1, or for the lowest two 3d6kl2.")
    reason = rest.lstrip(" ,:#-")
    if len(reason) > limits.NAME:
        raise Refusal(f"That reason is too long, so use {limits.NAME} letters at most.")
    return _checked(replace(read, reason=reason))
