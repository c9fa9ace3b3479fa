"""Points of enemy models destroyed, and kills of a higher rank."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor, prod
from typing import Any

from rules.common.forces.models import Snapshot
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Number, Option, Question, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.text import dotted, tidy, typed_number
from rules.games.heresy.battle import conscripts
from rules.games.heresy.data.models import Heresy, Unit
from rules.games.heresy.data.tables import RANKS
from rules.games.heresy.report.claims import enemy_id

_FIGURE = r"\d{1,6}(?:\.\d{1,4})?(?:/[1-9]\d{0,3})?"
_SUM = re.compile(rf"{_FIGURE}(?:[x+]{_FIGURE})*", re.ASCII)
_MOST_POINTS = 999_999


@dataclass(frozen=True)
class Kills:
    points: int = 0
    higher_ranks: int = 0


def model_value(base: int, more: int, models: int, equipment: int = 0) -> Fraction:
    return Fraction(base + more, models) + equipment


def read_points(typed: str, question: str = "") -> Fraction:
    """A figure or a sum such as `4x15 + 35` or `2x100/3`, kept exact."""
    text = re.sub(r"[*×]", "x", tidy(typed).lower())
    parts = (part.strip() for part in re.split("([x+/])", text.removesuffix("pts")))
    text = "".join(part if (whole := typed_number(part)) is None else str(whole) for part in parts)
    if text and not _SUM.fullmatch(text):
        raise Refusal(
            f"I can't read “{typed[:30]}” as points, so write it like 95 or 4x15 + 35.",
            question=question,
        )

    def figure(part: str) -> Fraction:
        top, _, bottom = part.partition("/")
        return Fraction(top) / int(bottom or 1)

    terms = (Fraction(prod(map(figure, term.split("x")))) for term in text.split("+") if term)
    total = sum(terms, Fraction())
    if total > _MOST_POINTS:
        raise Refusal(
            f"“{typed[:30]}” is more points than any army has, so check it.", question=question
        )
    return total


def _enemies(game: Heresy) -> dict[Option, Snapshot]:
    """The enemy's units as they stood before the battle, led by those that it reports destroyed."""
    destroyed, others = dict[Option, Snapshot](), dict[Option, Snapshot]()
    seats = {seat.roster: seat for seat in game.enemies if seat.roster}
    for roster, seat in seats.items():
        side, owner = game.side_of(roster), seat.name if len(seats) > 1 else ""
        units = dict(side.fielded if side.army_known else side.figures)
        for option, hired in conscripts.options(side.conscripts).items():
            battle_ready = Snapshot(name=hired.name, points=hired.points, rank=0, cp=0)
            units[f"conscript {option.id}"] = battle_ready
        for id, unit in units.items():
            lost = "Reported destroyed" if id in side.destroyed else ""
            hint = dotted(lost, f"{unit.points:,} pts", RANKS.title(unit.rank), owner)
            (destroyed if lost else others)[Option(enemy_id(roster, id), unit.name, hint)] = unit
    return destroyed | others


def _kill_questions(
    game: Heresy, unit: Unit, enemies: dict[Option, Snapshot]
) -> tuple[Many[Option], Text, Number]:
    rank, name = game.side.figures[unit.id].rank, game.name_of(unit)
    hint = "A joined Character and its unit both count them, as does each unit that swept."
    whole = Many(f"whole/{unit.id}", f"Wiped out by {name}", [*enemies], hint=hint)
    label = f"{'Other points' if enemies else 'Points'} by {name}"
    hint = "Models it destroyed, as a figure or a sum: 4x15 + 35. See /heresy model-value."
    other = Text(f"points/{unit.id}", label, hint=hint, optional=True)
    unsure = any(not seat.roster or game.side_of(seat.roster).provisional for seat in game.enemies)
    finished = Number(
        f"finished/{unit.id}",
        f"Higher ranks finished by {name}",
        hint=f"Units above {RANKS.title(rank)} that it finished or broke"
        + (", beyond those picked at such a rank." if enemies else "."),
        high=9,
        default=0,
        when=unsure or any(enemy.rank > rank for enemy in enemies.values()),
    )
    return whole, other, finished


def ask_kills(
    game: Heresy, ask: Ask, killers: Sequence[Unit], others: Sequence[Question[Any]]
) -> dict[str, Kills]:
    """`others` share the form, since a second form would take a Continue to open."""
    enemies = _enemies(game)
    asked = {unit.id: _kill_questions(game, unit, enemies) for unit in killers}
    questions: list[Question[Any]] = [
        q for whole, other, _ in asked.values() for q in (whole, other)
    ]
    # What overflows the form takes a Continue unless it is a menu, so these menus come last.
    questions += [*others, *(finished for _, _, finished in asked.values())]
    ask.form("Enemy models destroyed" if killers else "The details", *questions)
    game.side.wiped_out = sorted({one.id for whole, _, _ in asked.values() for one in ask[whole]})
    kills = {}
    for unit_id, (whole, other, finished) in asked.items():
        rank, wiped_out = game.side.figures[unit_id].rank, [enemies[one] for one in ask[whole]]
        points = sum(enemy.points for enemy in wiped_out) + read_points(ask[other], other.key)
        higher_ranks = sum(enemy.rank > rank for enemy in wiped_out) + ask[finished]
        kills[unit_id] = Kills(floor(points), higher_ranks)
    return kills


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
