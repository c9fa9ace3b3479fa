"""A form on a message: buttons, menus, or the way into its modal."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from discord import ui

from bot.services.core.request import Asking
from bot.ui import counting, drawing
from bot.ui.drawing import OPTIONS_A_MENU, Drawing, Item
from bot.ui.ids import Ids
from bot.ui.markup import clip
from bot.ui.widgets import batch_of, chosen_for, is_long, label_of, select
from rules.engine.people import named
from rules.engine.questions import Counts, Many, Number, Question, Toggles
from rules.engine.sheets import Block, Button

_MENUS_A_SCREEN = 4
_MENUS_INSTEAD_OF_MODAL = 2
"""Reopening a modal takes two steps, and so do two menus."""
_BUTTONS_INSTEAD_OF_MENU = 5
_SHORT_LABEL = 24
_MOST_TOGGLES = 10


def _as_buttons(question: Question[Any]) -> bool:
    options = question.options
    return (
        not isinstance(question, Many)
        and len(options) <= _BUTTONS_INSTEAD_OF_MENU
        and all(len(named(option.name)) <= _SHORT_LABEL and not option.hint for option in options)
    )


def _choice_buttons(asking: Asking, at: int, ids: Ids) -> Iterator[Item]:
    question = asking.form.questions[at]
    chosen = chosen_for(asking, question)
    yield label_of(question)
    buttons = [
        Button(o.name, asking.step("answer", f"{at}={n}"), "primary" if o.id in chosen else "plain")
        for n, o in enumerate(question.options)
    ]
    yield from drawing.rows(buttons, ids)


def _toggles(asking: Asking, at: int, ids: Ids) -> Iterator[Item]:
    """Each button answers for its own part of the list, as each menu of a long one does."""
    question, buttons = asking.form.questions[at], []
    for n, option in enumerate(question.options):
        tick, value = ("✓ ", "") if option.id in chosen_for(asking, question) else ("", str(n))
        buttons.append(
            Button(tick + option.name, asking.step("answer", f"{at}-{n}-{n + 1}={value}"))
        )
    yield label_of(question)
    yield from drawing.rows(buttons, ids)


def _menus(asking: Asking, at: int, ids: Ids) -> Iterator[Item]:
    question = asking.form.questions[at]
    if isinstance(question, Toggles) and len(question.options) <= _MOST_TOGGLES:
        yield from _toggles(asking, at, ids)
        return
    if not is_long(question):
        yield label_of(question)
        yield ui.ActionRow(select(asking, at, ids.of(asking.step("answer", str(at)), unique=True)))
        return
    total, window = len(question.options), OPTIONS_A_MENU * _MENUS_A_SCREEN
    first = min(asking.window, total - 1) // window * window
    ticked = f" ({len(chosen_for(asking, question))} of {total} ticked)"
    yield label_of(question, ticked if isinstance(question, Many) else "")
    for start in range(first, min(first + window, total), OPTIONS_A_MENU):
        target = asking.step("answer", f"{at}-{start}-{start + OPTIONS_A_MENU}")
        yield ui.ActionRow(select(asking, at, ids.of(target, unique=True), start))
    turns = {"◀ Earlier in the list": first - window, "Later in the list ▶": first + window}
    turns = {label: to for label, to in turns.items() if 0 <= to < total}
    buttons = [Button(label, asking.step("show", str(to))) for label, to in turns.items()]
    yield from drawing.rows(buttons, ids)


def _summary(asking: Asking, question: Question[Any]) -> str:
    chosen = chosen_for(asking, question)
    names = [option.name for option in question.options if option.id in chosen] or list(chosen)
    if isinstance(question, Many) and not names:
        names = [question.none]
    if isinstance(question, Number) or names:
        one_line = " ".join(", ".join(names).split())
        return f"{question.label.rstrip('?')}: {clip(one_line, 120)}".rstrip(": ")
    return question.label


def _rolls(asking: Asking, batch: list[int]) -> bool:
    return bool(asking.due) and batch[-1] == len(asking.form.questions) - 1


def _submit_buttons(asking: Asking, batch: list[int]) -> list[Button]:
    """The button that gives what the menus show as the answers."""
    questions = [asking.form.questions[at] for at in batch]
    keep = asking.step("next", ",".join(map(str, batch)))
    if asking.confirm:
        return [asking.confirm]
    if _rolls(asking, batch):
        buttons = [Button("Roll", asking.step("roll", ""), "primary")]
        if asking.form.roll_on:
            buttons.append(Button(asking.form.roll_on, asking.step("roll", "on")))
        if asking.table_dice:
            buttons.append(Button("I rolled at the table", asking.step("table", "")))
        return buttons
    buttons, first = [Button("Next", keep, "primary")], questions[0]
    if len(questions) > 1:
        return buttons
    if isinstance(first, Many):
        if chosen_for(asking, first) and not first.least:
            buttons.append(Button(first.none, asking.step("answer", f"{batch[0]}=")))
    elif asking.filled[first.key] is None and not asking.form.inline:
        return []
    return buttons


def message(asking: Asking, page: int = 0) -> Drawing:
    batch, sheet, inline = batch_of(asking), asking.sheet, asking.form.inline
    questions = [asking.form.questions[at] for at in batch]
    typed = asking.submit == "faces" or any(not question.options for question in questions)
    counted = isinstance(questions[0], Counts)
    if typed or (len(batch) > _MENUS_INSTEAD_OF_MODAL and not inline):
        opens = "table" if asking.submit == "faces" else "open"
        onward = [Button("Continue", asking.step(opens, ""), "primary")]
        if all(asking.filled[question.key] is not None for question in questions):
            onward.append(Button("Keep these", asking.step("next", ",".join(map(str, batch)))))
        summary = Block(lines=[_summary(asking, question) for question in questions])
        sheet = replace(sheet, blocks=[*sheet.blocks, summary], controls=[*onward, *sheet.controls])
        return drawing.draw(sheet, page)
    if len(batch) == 1 and not (inline or counted) and _as_buttons(questions[0]):
        return drawing.draw(sheet, page, lambda ids: [*_choice_buttons(asking, batch[0], ids)])
    widgets = counting.widgets if counted else _menus
    controls = [*_submit_buttons(asking, batch), *counting.controls(asking, batch), *sheet.controls]
    sheet = replace(sheet, controls=controls)
    if counted:
        sheet = counting.with_room(sheet, questions)
    if _rolls(asking, batch):
        sheet = replace(sheet, small=f"To roll: {asking.due}")
    return drawing.draw(
        sheet,
        page,
        lambda ids: [item for at in batch for item in widgets(asking, at, ids)],
    )
