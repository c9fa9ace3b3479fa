"""Changing a card or a force by hand: a player's edit, and an organiser's correction."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any, TypeVar

from rules.common.editing import edit_fields, write_answers
from rules.common.experience import set_xp
from rules.common.forces.models import Card, Force, ForceGame, U
from rules.common.forces.supply import check_fits, points_question
from rules.common.steps import log_change, options_for
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Maybe, Number, Pick, Question, Text, YesNo
from rules.engine.text import find

MOST_XP = 9_999
MOST_OWED = 24
MOST_MODELS = 1_000

T = TypeVar("T")
Correction = Callable[[], None]


def wargear_question(default: str = "", *, when: bool = True) -> Text:
    return Text("wargear", "Wargear", default=default, optional=True, limit=limits.NOTE, when=when)


def models_question(default: int = 0, *, when: bool = True) -> Number:
    hint = "Leave 0 to keep no count."
    return Number("models", "Models", high=MOST_MODELS, default=default, hint=hint, when=when)


def edit_card(
    game: ForceGame[U], ask: Ask, log: Log, unit: U, *more: Question[Any], locked: bool, why: str
) -> None:
    """A `locked` card keeps its points, models and wargear, and says `why`."""
    points = points_question(unit.points, when=not locked)
    questions = (
        Text("name", "Name", default=unit.name, hint=why if locked else ""),
        *more,
        points,
        models_question(unit.models, when=not locked),
        wargear_question(unit.wargear, when=not locked),
    )
    ask.form("Edit a unit", *questions)
    if not locked:
        check_fits(game, game.name_of(unit), ask[points] - unit.points)
    write_answers(ask, log, unit, unit, *questions)


def remove_ticked(
    ask: Ask,
    log: Log,
    unit: Card | None,
    what: str,
    held: list[T],
    what_it_is: Callable[[T], str] = attrgetter("id"),
    name: Callable[[T], str] = attrgetter("name"),
) -> None:
    options = options_for(held, what_it_is, name)
    for option in ask.one("Adjust", Many(f"strike/{what}", f"Remove which {what}?", [*options])):
        held.remove(options[option])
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
    """Correct a unit's card. `entry` is what the game calls a datasheet."""
    questions = (
        Text("datasheet", entry, default=unit.datasheet),
        points_question(unit.points),
        models_question(unit.models),
        *more,
        wargear_question(unit.wargear),
    )
    edit_fields(ask, log, ask.name_of(unit), unit, unit, *questions)


def adjust_force(ask: Ask, log: Log, force: Force[U], *more: Question[Any]) -> None:
    name = Text("name", "Name", default=force.name)
    rp = Number("rp", "RP", low=-999, high=999, default=force.rp)
    limit = Number("supply_limit", "Supply Limit", high=9_999_999, default=force.supply_limit)
    edit_fields(ask, log, force.name, force, None, name, rp, limit, *more)


def adjust(
    game: ForceGame[U],
    ask: Ask,
    log: Log,
    of_force: Mapping[str, Correction],
    of_unit: Callable[[U], Mapping[str, Correction]],
) -> None:
    """Ask an organiser for the roster or a unit, and then correct the part of it they pick."""
    force = game.roster
    unit: U | None
    if game.subject:
        unit = find(force.units, game.subject)
    else:
        whole = f"The {game.system.roster_word}"
        unit = ask.one("Adjust", Maybe("unit", "Adjust what?", force.units, none=whole))
    parts = dict(of_unit(unit) if unit else of_force)
    if force.fallen and not unit:
        parts["The fallen"] = lambda: remove_ticked(
            ask, log, None, "fallen", force.fallen, lambda one: f"{one.name}: {one.fate}"
        )
    if bought := (unit or force).bought:
        parts["Things bought"] = lambda: remove_ticked(
            ask, log, unit, "things bought", bought, str, str
        )
    part = ask.one(game.name_of(unit or force), Pick("part", "Which part?", [*parts]))
    parts[part]()
