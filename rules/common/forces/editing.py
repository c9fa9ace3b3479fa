"""The questions on a unit's card, and a player's edit of it."""

from typing import Any

from rules.common.editing import edit_fields
from rules.common.forces.models import ForceGame, U
from rules.common.forces.requisitions import MOST_MODELS
from rules.common.forces.supply import check_fits, points_question
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Number, Question, Text


def wargear_question(default: str = "", *, when: bool = True) -> Text:
    return Text("wargear", "Wargear", default=default, optional=True, limit=limits.NOTE, when=when)


def models_question(default: int = 0, *, when: bool = True) -> Number:
    hint = "Leave 0 to keep no count."
    return Number("models", "Models", high=MOST_MODELS + 1, default=default, hint=hint, when=when)


def edit_card(
    game: ForceGame[U], ask: Ask, log: Log, unit: U, *more: Question[Any], locked: bool, why: str
) -> None:
    """A `locked` card keeps its points, models and wargear, and says `why`."""
    before = unit.points
    questions = (
        Text("name", "Name", default=unit.name, hint=why if locked else ""),
        *more,
        points_question(unit.points, when=not locked),
        models_question(unit.models, when=not locked),
        wargear_question(unit.wargear, when=not locked),
    )
    edit_fields(ask, log, "Edit a unit", unit, unit, *questions)
    # The limit is checked from the force as it was.
    points, unit.points = unit.points, before
    check_fits(game, game.name_of(unit), points - before)
    unit.points = points
