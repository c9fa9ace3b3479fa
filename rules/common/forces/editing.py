"""A player's edit of a unit's card, and an organiser's correction of a force."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from rules.common.editing import amend, write_answers
from rules.common.experience import set_xp
from rules.common.forces.models import Card, Force, ForceGame, U
from rules.common.forces.requisitions import MOST_MODELS
from rules.common.forces.supply import check_fits, points_question
from rules.common.steps import log_change
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Maybe, Number, Option, Pick, Question, Text, YesNo
from rules.engine.text import find

T = TypeVar("T")
Correction = Callable[[], None]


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
    amend(ask, log, "Edit a unit", unit, unit, *questions)
    # The limit is checked from the force as it was.
    points, unit.points = unit.points, before
    check_fits(game, game.name_of(unit), points - before)
    unit.points = points


def by_position(items: Sequence[T], name: Callable[[T], str]) -> list[Option]:
    """Options for things that have no id of their own."""
    return [Option(str(at), name(item)) for at, item in enumerate(items)]


def strike(
    ask: Ask, log: Log, unit: Card | None, what: str, held: list[T], name: Callable[[T], str]
) -> None:
    """Take the ticked items out of a list."""
    question = Many(f"strike/{what}", f"Remove which {what}?", by_position(held, name))
    for option in reversed(ask.one("Adjust", question)):
        del held[int(option.id)]
        log_change(log, unit, what.capitalize(), option.name, "removed")


def adjust_xp(ask: Ask, log: Log, unit: Card, tally: Number) -> None:
    xp = Number("xp", "XP", high=9_999, default=unit.xp, hint="Owed honours are set below.")
    others = (
        tally,
        Number("honours_owed", "Honours owed", high=24, default=unit.honours_owed),
        Number("battles", "Battles", high=9_999, default=unit.battles),
        YesNo("invested", "RP spent on it", default=unit.invested, hint="That locks its card."),
    )
    ask.form(ask.name_of(unit), xp, *others)
    set_xp(log, unit, ask[xp], "Adjusted")
    write_answers(ask, log, unit, unit, *others)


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
