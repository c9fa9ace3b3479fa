"""Forms whose answers are written straight to a document's fields."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from rules.campaign.documents import Model
from rules.campaign.game import AnyGame
from rules.common.forces.models import Card, Force
from rules.common.forces.requisitions import MOST_MODELS
from rules.common.steps import check_changed, log_change, reason
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Maybe, Number, Option, Pick, Question, Text
from rules.engine.text import find, listed

T = TypeVar("T")
Correction = Callable[[], None]


def amend(
    ask: Ask, log: Log, title: str, held: Model, unit: Card | None, *questions: Question[Any]
) -> None:
    """Ask a form whose keys are fields of `held`, then set them and log what changed."""
    for question, value in zip(questions, ask.form(title, *questions), strict=True):
        if question.when:
            before = getattr(held, question.key)
            log_change(log, unit, question.label, _worded(before), _worded(value))
            setattr(held, question.key, value)


def _worded(value: object) -> object:
    return listed(sorted(value)) if isinstance(value, list) else value


def wargear_question(default: str = "", *, when: bool = True) -> Text:
    return Text("wargear", "Wargear", default=default, optional=True, limit=limits.NOTE, when=when)


def models_question(default: int = 0, *, when: bool = True) -> Number:
    hint = "Leave 0 to keep no count."
    return Number("models", "Models", high=MOST_MODELS + 1, default=default, hint=hint, when=when)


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
        Number("battles", "Battles", high=9_999, default=unit.battles, hint="0 unlocks its card."),
    )
    ask.form(unit.name, xp, *others)
    log_change(log, unit, "XP", unit.xp, ask[xp])
    log.award(unit, "Adjusted", ask[xp] - unit.xp)
    unit.xp = ask[xp]
    amend(ask, log, unit.name, unit, unit, *others)


def force_questions(force: Force[Any]) -> tuple[Text, Number, Number]:
    return (
        Text("name", "Name", default=force.name),
        Number("rp", "RP", high=999, default=force.rp),
        Number("supply_limit", "Supply Limit", high=9_999_999, default=force.supply_limit),
    )


def adjust(
    game: AnyGame,
    ask: Ask,
    log: Log,
    of_force: Mapping[str, Correction],
    of_unit: Callable[[Any], Mapping[str, Correction]],
) -> None:
    """An organiser's correction: the roster or a unit, then one part of it, then the reason."""
    force = game.roster
    if game.subject:
        unit = find(force.units, game.subject)
    else:
        whole = f"The {game.system.roster_word}"
        unit = ask.one("Adjust", Maybe("unit", "Adjust what?", force.units, none=whole))
    parts = dict(of_unit(unit) if unit else of_force)
    if force.fallen and not unit:
        parts["The fallen"] = lambda: strike(ask, log, None, "fallen", force.fallen, _name)
    parts[ask.one(unit.name if unit else force.name, Pick("part", "Which part?", [*parts]))]()
    check_changed(log)
    log.line(f"Reason: {ask.one('Adjust', reason())}")


def _name(item: Any) -> str:
    return str(item.name)
