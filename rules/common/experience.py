"""Recording the experience that a unit is given, and showing what it has."""

from collections.abc import Sequence
from typing import Protocol

from rules.common.steps import log_change
from rules.engine.log import Award, Log
from rules.engine.sheets import Block
from rules.engine.text import Named, bar, dotted, signed

Earned = Sequence[tuple[int, str]]
"""Amounts of experience, each with what it is for."""


class Experienced(Named, Protocol):
    xp: int


def set_xp(log: Log, unit: Experienced, xp: int, occasion: str) -> None:
    """Overwrite a total. The difference is an award, so that the unit's history still adds up."""
    log_change(log, unit, "XP", unit.xp, xp)
    log.award(unit, occasion, xp - unit.xp)
    unit.xp = xp


def xp_bar(xp: int, rank: str, start: int, goal: int | None) -> str:
    """Draw the progress from a rank's `start` to the next rank, which the top rank lacks."""
    if goal is None:
        return dotted(f"{bar(1, 1)} {xp} XP", rank)
    return dotted(f"{bar(xp - start, goal - start)} {xp}/{goal} XP", rank)


def award_blocks(awards: Sequence[Award], points: str) -> list[Block]:
    """Why a unit has the experience it has, newest first."""
    return [
        Block(f"{signed(award.amount)} {points} · {award.occasion}", award.reasons)
        for award in reversed(awards)
    ]
