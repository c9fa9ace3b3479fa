"""Points of enemy models destroyed, and kills of a higher rank."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor, prod
from typing import Any

from rules.common.steps import labels
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Number, Question, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.text import dotted, tidy
from rules.games.heresy.claims import enemy_id
from rules.games.heresy.models import Heresy, Unit
from rules.games.heresy.tables import RANKS

_FIGURE = r"\d{1,6}(?:\.\d{1,4})?(?:/[1-9]\d{0,3})?"
_SUM = re.compile(rf"{_FIGURE}(?:[x+]{_FIGURE})*", re.ASCII)
_MOST_POINTS = 999_999


@dataclass(frozen=True)
class Enemy:
    id: str
    name: str
    points: int
    rank: int
    destroyed: bool = False
    """Its owner has reported it so."""


@dataclass(frozen=True)
class Kills:
    points: int = 0
    higher_ranks: int = 0


def model_value(base: int, more: int, models: int, equipment: int = 0) -> Fraction:
    return Fraction(base + more, models) + equipment


def read_points(typed: str) -> Fraction:
    """A figure or a sum such as `4x15 + 35` or `2x100/3`, kept exact."""
    text = re.sub(r"[*×]", "x", tidy(typed).lower())
    text = re.sub(r" ?([x+/]) ?", r"\1", re.sub(r"(?<=\d),(?=\d{3}\b)", "", text))
    if text and not _SUM.fullmatch(text):
        raise Refusal(f"I can't read “{typed[:30]}” as points, so write it like 95 or 4x15 + 35.")

    def figure(part: str) -> Fraction:
        top, _, bottom = part.partition("/")
        return Fraction(top) / int(bottom or 1)

    terms = (Fraction(prod(map(figure, term.split("x")))) for term in text.split("+") if term)
    total = sum(terms, Fraction())
    if total > _MOST_POINTS:
        raise Refusal(f"“{typed[:30]}” is more points than any army has, so check it.")
    return total


def _enemies(game: Heresy) -> list[Enemy]:
    """The enemy's units as they stood before the battle. Conscripts are Battle-Ready."""
    found = []
    for roster in filter(None, (seat.roster for seat in game.enemies)):
        side = game.side_of(roster)
        for id in side.army if side.army_known else side.figures:
            unit = side.figures[id]
            lost = id in side.destroyed
            found.append(Enemy(enemy_id(roster, id), unit.name, unit.points, unit.rank, lost))
        found += [
            Enemy(enemy_id(roster, f"c{at}"), c.name, c.points, 0)
            for at, c in enumerate(side.conscripts)
        ]
    return sorted(found, key=lambda enemy: not enemy.destroyed)


def _describe(enemy: Enemy) -> str:
    lost = "Reported destroyed" if enemy.destroyed else ""
    return dotted(lost, f"{enemy.points:,} pts", RANKS.title(enemy.rank))


def ask_kills(game: Heresy, ask: Ask, killers: Sequence[Unit]) -> dict[str, Kills]:
    enemies, names = _enemies(game), labels(game.roster.units)
    unsure = any(not seat.roster or game.side_of(seat.roster).stale for seat in game.enemies)
    asked = []
    for unit in killers:
        rank, name = game.side.figures[unit.id].rank, names[unit.id]
        whole = Many(
            f"whole/{unit.id}",
            f"Wiped out by {name}",
            enemies,
            hint="A joined Character and its unit both count them, as does each unit that swept.",
            describe=_describe,
        )
        other = Text(
            f"points/{unit.id}",
            f"{'Other points' if enemies else 'Points'} by {name}",
            hint="Models it destroyed, as a figure or a sum: 4x15 + 35. See /heresy model-value.",
            optional=True,
        )
        finished = Number(
            f"finished/{unit.id}",
            f"Higher ranks finished by {name}",
            hint=f"Units above {RANKS.title(rank)} that it finished or broke"
            + (", beyond those picked at such a rank." if enemies else "."),
            high=9,
            default=0,
            when=unsure or any(enemy.rank > rank for enemy in enemies),
        )
        asked.append((unit, rank, whole, other, finished))
    questions: list[Question[Any]] = [q for _, _, *three in asked for q in three]
    ask.form("Enemy models destroyed", *questions)
    game.side.wiped_out = sorted({enemy.id for _, _, whole, _, _ in asked for enemy in ask[whole]})
    return {
        unit.id: Kills(
            floor(sum(enemy.points for enemy in ask[whole]) + read_points(ask[other])),
            sum(enemy.rank > rank for enemy in ask[whole]) + ask[finished],
        )
        for unit, rank, whole, other, finished in asked
    }


def _shown(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"{value} (about {float(value):.1f})"


def work_out_model(game: Heresy, ask: Ask, log: Log) -> None:
    base, more, models, equipment = ask.form(
        "A model's value",
        Number("base", "Base cost of the unit"),
        Number("more", "Cost of its added models", default=0),
        Number("models", "Models in all", low=1, high=999),
        Number("equipment", "This model's own upgrades", default=0),
    )
    lines = [f"{_shown(model_value(base, more, models))} points a model"]
    if equipment:
        lines.append(f"{_shown(model_value(base, more, models, equipment))} with its upgrades")
    log.private.append(Block(lines=lines, small="Your report takes sums, such as 4x15 + 35."))
