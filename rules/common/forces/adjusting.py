"""What an organiser's correction of a force asks in both games."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from rules.common.editing import edit_fields, write_answers
from rules.common.experience import set_xp
from rules.common.forces.editing import models_question, wargear_question
from rules.common.forces.models import Card, Force, ForceGame, U
from rules.common.forces.supply import points_question
from rules.common.steps import by_position, log_change
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Maybe, Number, Pick, Question, Text, YesNo
from rules.engine.text import find

MOST_XP = 9_999
MOST_OWED = 24

T = TypeVar("T")
Correction = Callable[[], None]


def strike(
    ask: Ask, log: Log, unit: Card | None, what: str, held: list[T], name: Callable[[T], str]
) -> None:
    """Take the ticked items out of a list."""
    question = Many(f"strike/{what}", f"Remove which {what}?", by_position(held, name))
    for option in reversed(ask.one("Adjust", question)):
        del held[int(option.id)]
        log_change(log, unit, what.capitalize(), option.name, "removed")


def adjust_xp(ask: Ask, log: Log, unit: Card, tally: Number) -> None:
    xp = Number("xp", "XP", high=MOST_XP, default=unit.xp, hint="Owed honours are set below.")
    others = (
        tally,
        Number("honours_owed", "Honours owed", high=MOST_OWED, default=unit.honours_owed),
        Number("battles", "Battles", high=9_999, default=unit.battles),
        YesNo("invested", "RP spent on it", default=unit.invested, hint="That locks its card."),
    )
    ask.form(ask.name_of(unit), xp, *others)
    set_xp(log, unit, ask[xp], "Adjusted")
    write_answers(ask, log, unit, unit, *others)


def adjust_card(ask: Ask, log: Log, unit: Card, entry: str, *more: Question[Any]) -> None:
    """`entry` is what the game calls a datasheet."""
    questions = (
        Text("datasheet", entry, default=unit.datasheet),
        points_question(unit.points),
        models_question(unit.models),
        *more,
        wargear_question(unit.wargear),
    )
    edit_fields(ask, log, ask.name_of(unit), unit, unit, *questions)


def force_questions(force: Force[U]) -> tuple[Text, Number, Number]:
    return (
        Text("name", "Name", default=force.name),
        Number("rp", "RP", high=999, default=force.rp),
        Number("supply_limit", "Supply Limit", high=9_999_999, default=force.supply_limit),
    )


def adjust(
    game: ForceGame[U],
    ask: Ask,
    log: Log,
    of_force: Mapping[str, Correction],
    of_unit: Callable[[U], Mapping[str, Correction]],
) -> None:
    """An organiser's correction: the roster or a unit, and then one part of it."""
    force = game.roster
    unit: U | None
    if game.subject:
        unit = find(force.units, game.subject)
    else:
        whole = f"The {game.system.roster_word}"
        unit = ask.one("Adjust", Maybe("unit", "Adjust what?", force.units, none=whole))
    parts = dict(of_unit(unit) if unit else of_force)
    if force.fallen and not unit:
        parts["The fallen"] = lambda: strike(
            ask, log, None, "fallen", force.fallen, lambda fallen: fallen.name
        )
    if bought := (unit or force).bought:
        parts["Things bought"] = lambda: strike(ask, log, unit, "things bought", bought, str)
    parts[ask.one(game.name_of(unit or force), Pick("part", "Which part?", [*parts]))]()
