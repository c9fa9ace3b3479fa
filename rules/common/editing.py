"""Forms whose answers are written straight to a document's fields."""

from typing import Any

from rules.common.steps import log_change
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Question
from rules.engine.stored import Model
from rules.engine.text import Named, listed


def edit_fields(
    ask: Ask, log: Log, title: str, held: Model, unit: Named | None, *questions: Question[Any]
) -> None:
    """Ask a form whose keys are all fields of `held`, and write its answers."""
    ask.form(title, *questions)
    write_answers(ask, log, held, unit, *questions)


def write_answers(
    ask: Ask, log: Log, held: Model, unit: Named | None, *questions: Question[Any]
) -> None:
    """Set the field that each answered question's key names, and log any change under `unit`."""
    for question in questions:
        if question.when:
            before = getattr(held, question.key)
            log_change(log, unit, question.label, _worded(before), _worded(ask[question]))
            setattr(held, question.key, ask[question])


def _worded(value: object) -> object:
    return listed(sorted(value)) if isinstance(value, list) else value
