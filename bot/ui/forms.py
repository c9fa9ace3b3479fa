"""Choosing widgets for a form's questions, and reading back what Discord sends for them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import discord
from discord import ui

from bot.services.request import Asking, Field
from bot.ui import drawing
from bot.ui.drawing import OPTION_TEXT, OPTIONS_A_MENU, Drawing, Item
from bot.ui.ids import STALE, Ids
from bot.ui.markup import clip, markup
from bot.ui.paging import deal
from rules.engine.questions import Many, Number, Question, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button

_FIELDS_A_MODAL = 5
_MODAL_LABEL = 45
_MODAL_INTRO = 1_500
_CHECKBOXES = 10
_MENUS_A_SCREEN = 4
_MENUS_INSTEAD_OF_MODAL = 2
"""Reopening a modal takes two steps, and so do two menus."""
_BUTTONS_INSTEAD_OF_MENU = 5
_SHORT_LABEL = 24
_FIELD = re.compile(r"([0-9]{1,4})(?:-([0-9]{1,4})-([0-9]{1,4}))?(?:=([0-9]{0,4}))?")


def _is_long(question: Question[Any]) -> bool:
    return len(question.options) > OPTIONS_A_MENU


def _batch(asking: Asking) -> list[int]:
    """The positions of the questions to show now: five at a time, and a long list alone."""
    questions = asking.form.questions
    batches: list[list[int]] = []
    for at, question in enumerate(questions):
        last = batches[-1] if batches else []
        if (
            not last
            or len(last) == _FIELDS_A_MODAL
            or _is_long(question)
            or _is_long(questions[last[0]])
        ):
            batches.append([])
        batches[-1].append(at)
    open_batches = (b for b in batches if any(questions[at].key not in asking.answered for at in b))
    return next(open_batches, batches[-1])


def _chosen(asking: Asking, question: Question[Any]) -> Sequence[str]:
    raw = asking.filled[question.key]
    return [] if raw is None else [raw] if isinstance(raw, str) else raw


def _select(
    asking: Asking, at: int, custom_id: str, start: int = 0, *, in_modal: bool = False
) -> ui.Select[Any]:
    question = asking.form.questions[at]
    chosen, shown = _chosen(asking, question), question.options[start : start + OPTIONS_A_MENU]
    options = [
        drawing.option(option.name, str(position), option.hint, chosen=option.id in chosen)
        for position, option in enumerate(shown, start)
    ]
    least, most, prompt = 1, 1, "Choose…"
    if isinstance(question, Many):
        least = 0 if _is_long(question) else question.least
        most, prompt = (
            min(question.most or len(shown), len(shown)),
            "Tick any" if least else question.none,
        )
    if _is_long(question):
        prompt = f"{clip(shown[0].name, 20)} … {clip(shown[-1].name, 20)}"
    # Discord rejects a menu with more ticked than it allows.
    for extra in [option for option in options if option.default][most:]:
        extra.default = False
    return ui.Select(
        custom_id=custom_id,
        options=options,
        placeholder=prompt,
        min_values=least,
        max_values=most,
        required=bool(least) or not in_modal,
    )


def _modal_field(asking: Asking, at: int) -> Item:
    question = asking.form.questions[at]
    chosen = _chosen(asking, question)
    field: Item
    if not question.options:
        text = question if isinstance(question, Text) else None
        limit = text.limit if text else len("-1,000,000,000")
        field = ui.TextInput(
            custom_id=str(at),
            style=discord.TextStyle.paragraph if text and text.lines else discord.TextStyle.short,
            default="".join(chosen)[:limit] or None,
            required=not (text and text.optional),
            max_length=limit,
        )
    elif isinstance(question, Many) and len(question.options) <= _CHECKBOXES:
        most = min(question.most or _CHECKBOXES, len(question.options))
        boxes = [
            discord.CheckboxGroupOption(
                label=clip(option.name, OPTION_TEXT),
                value=str(position),
                description=clip(option.hint, OPTION_TEXT) or None,
                default=option.id in chosen[:most],
            )
            for position, option in enumerate(question.options)
        ]
        least = question.least
        field = ui.CheckboxGroup(
            custom_id=str(at),
            options=boxes,
            required=bool(least),
            min_values=least,
            max_values=most,
        )
    else:
        field = _select(asking, at, str(at), in_modal=True)
    label = clip(question.label, _MODAL_LABEL)
    hint = question.hint or (question.label if label != question.label else "")
    return ui.Label(text=label, description=clip(hint, OPTION_TEXT) or None, component=field)


def modal(asking: Asking) -> ui.Modal | None:
    """The form as a modal, when that is the quicker way and the player needs nothing else first."""
    batch = _batch(asking)
    questions = [asking.form.questions[at] for at in batch]
    typed = any(not question.options for question in questions)
    intro = deal(asking.form.intro, _MODAL_INTRO, 1)
    intro_fits = len(intro) == 1 and len(batch) + len(intro[0].passages) <= _FIELDS_A_MODAL
    quicker = typed or (len(batch) > 1 and not asking.form.inline)
    if _is_long(questions[0]) or not (
        asking.asked_for or (asking.may_pop_up and quicker and intro_fits)
    ):
        return None
    custom_id = Ids(asking.sheet.source).of(asking.step(asking.submit, ""))
    built = ui.Modal(title=clip(asking.form.title, _MODAL_LABEL), custom_id=custom_id, timeout=None)
    for passage in intro[0].passages if intro_fits else []:
        built.add_item(ui.TextDisplay(passage.text))
    for at in batch:
        built.add_item(_modal_field(asking, at))
    built.stop()
    return built


def _label(question: Question[Any], detail: str = "") -> Item:
    hint = f"\n-# {markup(question.hint)}" if question.hint else ""
    return ui.TextDisplay(f"**{markup(clip(question.label, 150))}**{detail}{hint}")


def _as_buttons(question: Question[Any]) -> bool:
    options = question.options
    return (
        not isinstance(question, Many)
        and len(options) <= _BUTTONS_INSTEAD_OF_MENU
        and all(len(option.name) <= _SHORT_LABEL and not option.hint for option in options)
    )


def _choice_buttons(asking: Asking, at: int, ids: Ids) -> Iterator[Item]:
    question = asking.form.questions[at]
    chosen = _chosen(asking, question)
    yield _label(question)
    yield from drawing.rows(
        [
            Button(
                o.name, asking.step("answer", f"{at}={n}"), "primary" if o.id in chosen else "plain"
            )
            for n, o in enumerate(question.options)
        ],
        ids,
    )


def _menus(asking: Asking, at: int, ids: Ids) -> Iterator[Item]:
    question = asking.form.questions[at]
    if not _is_long(question):
        yield _label(question)
        yield ui.ActionRow(_select(asking, at, ids.of(asking.step("answer", str(at)))))
        return
    total, window = len(question.options), OPTIONS_A_MENU * _MENUS_A_SCREEN
    first = min(asking.window, total - 1) // window * window
    ticked = f" ({len(_chosen(asking, question))} of {total} ticked)"
    yield _label(question, ticked if isinstance(question, Many) else "")
    for start in range(first, min(first + window, total), OPTIONS_A_MENU):
        target = asking.step("answer", f"{at}-{start}-{start + OPTIONS_A_MENU}")
        yield ui.ActionRow(_select(asking, at, ids.of(target), start))
    turns = {"◀ Earlier in the list": first - window, "Later in the list ▶": first + window}
    yield from drawing.rows(
        [
            Button(label, asking.step("show", str(to)))
            for label, to in turns.items()
            if 0 <= to < total
        ],
        ids,
    )


def _summary(asking: Asking, question: Question[Any]) -> str:
    chosen = _chosen(asking, question)
    names = [option.name for option in question.options if option.id in chosen] or list(chosen)
    if isinstance(question, Many) and not names:
        names = [question.none]
    if isinstance(question, Number) or names:
        return (
            f"{question.label.rstrip('?')}: {clip(' '.join(', '.join(names).split()), 120)}".rstrip(
                ": "
            )
        )
    return question.label


def _onward(asking: Asking, batch: list[int]) -> list[Button]:
    """The button that gives what the menus show as the answers."""
    questions = [asking.form.questions[at] for at in batch]
    keep = asking.step("next", ",".join(map(str, batch)))
    if asking.form.rolls and batch[-1] == len(asking.form.questions) - 1:
        buttons = [Button("Roll", asking.step("roll", ""), "primary")]
        if asking.table_dice:
            buttons.append(Button("I rolled at the table", asking.step("table", "")))
        return buttons
    lone = questions[0] if len(questions) == 1 else None
    if (
        lone
        and asking.filled[lone.key] is None
        and not isinstance(lone, Many)
        and not asking.form.inline
    ):
        return []
    if lone and isinstance(lone, Many) and _chosen(asking, lone) and not lone.least:
        return [
            Button("Next", keep, "primary"),
            Button(lone.none, asking.step("answer", f"{batch[0]}=")),
        ]
    return [Button("Next", keep, "primary")]


def message(asking: Asking, page: int = 0) -> Drawing:
    """The form on a message: buttons, menus, or the way into its modal."""
    batch, sheet, inline = _batch(asking), asking.sheet, asking.form.inline
    questions = [asking.form.questions[at] for at in batch]
    typed = any(not question.options for question in questions)
    if typed or (len(batch) > _MENUS_INSTEAD_OF_MODAL and not inline):
        opens = "table" if asking.submit == "faces" else "open"
        onward = [Button("Continue", asking.step(opens, ""), "primary")]
        if all(asking.filled[question.key] is not None for question in questions):
            onward.append(Button("Keep these", asking.step("next", ",".join(map(str, batch)))))
        summary = Block(lines=[_summary(asking, question) for question in questions])
        return drawing.draw(
            replace(sheet, blocks=[*sheet.blocks, summary], controls=[*onward, *sheet.controls]),
            page,
        )
    if len(batch) == 1 and not inline and _as_buttons(questions[0]):
        return drawing.draw(sheet, page, lambda ids: [*_choice_buttons(asking, batch[0], ids)])
    sheet = replace(sheet, controls=[*_onward(asking, batch), *sheet.controls])
    return drawing.draw(
        sheet, page, lambda ids: [item for at in batch for item in _menus(asking, at, ids)]
    )


def _field(name: str, values: Sequence[str]) -> Field:
    found = _FIELD.fullmatch(name)
    if not found:
        raise Refusal(STALE)
    at, start, stop, tapped = found.groups()
    offered = range(int(start), int(stop)) if start else None
    if tapped is not None:
        values = [tapped] if tapped else []
    return Field(int(at), values, offered)


def _submitted(components: Sequence[Mapping[str, Any]]) -> Iterator[Field]:
    for component in components:
        if "component" in component:
            yield from _submitted([component["component"]])
        elif "custom_id" in component:
            values = (
                component["values"] if "values" in component else [component.get("value") or ""]
            )
            yield _field(component["custom_id"], values or [])


def fields(operation: str, argument: str, data: Mapping[str, Any]) -> list[Field]:
    """The answers that an interaction carries."""
    if "components" in data:
        return list(_submitted(data["components"]))
    if operation in ("answer", "next"):
        return [_field(name, data.get("values", [])) for name in argument.split(",")]
    return []
