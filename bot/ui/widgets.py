"""What a form needs whether it is drawn as a modal or on a message."""

from collections.abc import Sequence
from typing import Any

from discord import ui

from bot.services.core.request import Asking
from bot.ui import drawing
from bot.ui.drawing import OPTIONS_A_MENU, Item
from bot.ui.markup import clip, markup
from rules.engine.questions import Counts, Many, Question

FIELDS_A_MODAL = 5
BUTTONS_TO_COUNT = 20
"""Things are counted a tap each on buttons, or on a menu if there are more than this."""


def is_long(question: Question[Any]) -> bool:
    return len(question.options) > OPTIONS_A_MENU


def _share_a_screen(questions: Sequence[Question[Any]]) -> bool:
    counts = [question for question in questions if isinstance(question, Counts)]
    if counts:
        return len(counts) == len(questions) <= 2 and (
            sum(len(question.options) for question in counts) <= BUTTONS_TO_COUNT
        )
    return len(questions) <= FIELDS_A_MODAL and not any(map(is_long, questions))


def batch_of(asking: Asking) -> list[int]:
    """The positions of the questions to show now: five at a time, and a long list alone."""
    questions = asking.form.questions
    batches: list[list[int]] = []
    counts_first = isinstance(questions[0], Counts)
    for at in range(len(questions)):
        if batches and _share_a_screen(questions[batches[-1][0] : at + 1]):
            batches[-1].append(at)
        else:
            batches.append([at])
    if batches == [[0, 1], [2]] and _share_a_screen(questions[1:]) and counts_first:
        batches = [[0], [1, 2]]  # The first of three counts is the odd one out, as kills are.
    open_batches = (b for b in batches if any(questions[at].key not in asking.answered for at in b))
    return next(open_batches, batches[-1])


def chosen_for(asking: Asking, question: Question[Any]) -> Sequence[str]:
    raw = asking.filled[question.key]
    return [] if raw is None else [raw] if isinstance(raw, str) else raw


def select(asking: Asking, at: int, custom_id: str, start: int = 0) -> ui.Select[Any]:
    question = asking.form.questions[at]
    chosen, shown = chosen_for(asking, question), question.options[start : start + OPTIONS_A_MENU]
    options = [
        drawing.option(option.name, str(position), option.hint, chosen=option.id in chosen)
        for position, option in enumerate(shown, start)
    ]
    least, most, prompt = 1, 1, "Choose…"
    if isinstance(question, Many):
        least = 0 if is_long(question) else question.least
        most = min(question.most or len(shown), len(shown))
        prompt = "Tick any" if least else question.none
    if is_long(question):
        prompt = f"{clip(shown[0].name, 20)} … {clip(shown[-1].name, 20)}"
    # Discord rejects a menu with more ticked than it allows.
    for extra in [option for option in options if option.default][most:]:
        extra.default = False
    menu = drawing.fresh_menu(custom_id, prompt, options)
    menu.min_values, menu.max_values, menu.required = least, most, bool(least)
    return menu


def label_of(question: Question[Any], detail: str = "") -> Item:
    hint = f"\n-# {markup(question.hint)}" if question.hint else ""
    return ui.TextDisplay(f"**{markup(clip(question.label, 150))}**{detail}{hint}")
