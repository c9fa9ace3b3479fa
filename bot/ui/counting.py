"""Counts on a message, where one tap adds one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from discord import ui

from bot.services.core.request import Asking
from bot.ui import drawing
from bot.ui.drawing import OPTIONS_A_MENU, Item
from bot.ui.ids import Ids
from bot.ui.markup import clip
from bot.ui.widgets import BUTTONS_TO_COUNT, chosen_for, label_of
from rules.engine.questions import Counts, Question
from rules.engine.sheets import Button, Sheet

_NAME_ON_A_BUTTON = 26
_BUTTONS_BESIDE_BLOCKS = 10


def widgets(asking: Asking, at: int, ids: Ids) -> Iterator[Item]:
    question = asking.form.questions[at]
    counts = Counter(chosen_for(asking, question))
    operation, sign = ("take", "−1 ") if asking.taking_back else ("add", "")
    offered = [
        (position, option.name, f" ×{counts[option.id]}" if counts[option.id] else "")
        for position, option in enumerate(question.options)
        if counts[option.id] or not asking.taking_back
    ]
    yield label_of(question, f" · {counts.total()}")
    if len(offered) <= BUTTONS_TO_COUNT:
        buttons = [
            Button(
                sign + clip(name, _NAME_ON_A_BUTTON) + times, asking.step(operation, f"{at}={n}")
            )
            for n, name, times in offered
        ]
        yield from drawing.rows(buttons, ids)
        return
    for start in range(0, len(offered), OPTIONS_A_MENU):
        part = offered[start : start + OPTIONS_A_MENU]
        menu = drawing.fresh_menu(
            ids.of(asking.step(operation, str(at)), unique=True),
            f"{sign or '+1 '}{clip(part[0][1], 20)} … {clip(part[-1][1], 20)}",
            [drawing.option(name + times, str(n)) for n, name, times in part],
        )
        yield ui.ActionRow(menu)


def with_room(sheet: Sheet, questions: Sequence[Question[Any]]) -> Sheet:
    """A message has 40 components at most, so beside many buttons its blocks join the header."""
    if sum(len(question.options) for question in questions) <= _BUTTONS_BESIDE_BLOCKS:
        return sheet
    lines = [line for b in sheet.blocks for line in (b.heading, *b.lines, b.small)]
    buttons = [block.button for block in sheet.blocks if block.button]
    return replace(
        sheet, lines=[*sheet.lines, *lines], blocks=[], controls=[*sheet.controls, *buttons]
    )


def controls(asking: Asking, batch: list[int]) -> list[Button]:
    if asking.taking_back:
        return [Button("Back to adding", asking.step("show", ""))]
    questions = (asking.form.questions[at] for at in batch)
    if any(isinstance(question, Counts) and chosen_for(asking, question) for question in questions):
        return [Button("Take one back", asking.step("less", ""))]
    return []
