"""A form as a modal."""

import discord
from discord import ui

from bot.services.core.request import Asking
from bot.ui.drawing import OPTION_TEXT, Item
from bot.ui.ids import Ids
from bot.ui.markup import clip, markup
from bot.ui.paging import paginate
from bot.ui.widgets import FIELDS_A_MODAL, batch_of, chosen_for, is_long, select
from rules.engine.people import named
from rules.engine.questions import Counts, Many, Picture, Text, TickOne
from rules.engine.text import dotted, shortened

_MODAL_LABEL = 45
_TITLE_BESIDE_A_BATTLE = 16
_MODAL_INTRO = 1_500
_CHECKBOXES = 10


def _checkboxes(asking: Asking, at: int, least: int, most: int) -> Item:
    """The option that stands for none has no box."""
    question = asking.form.questions[at]
    chosen = chosen_for(asking, question)[:most]
    boxes = [
        discord.CheckboxGroupOption(
            label=clip(option.name, OPTION_TEXT),
            value=str(position),
            description=clip(option.hint, OPTION_TEXT) or None,
            default=option.id in chosen,
        )
        for position, option in enumerate(question.options)
        if option.id
    ]
    return ui.CheckboxGroup(
        custom_id=str(at), options=boxes, required=bool(least), min_values=least, max_values=most
    )


def _modal_field(asking: Asking, at: int) -> Item:
    question = asking.form.questions[at]
    chosen = chosen_for(asking, question)
    field: Item
    if isinstance(question, Picture):
        field = ui.FileUpload(custom_id=str(at), required=False, min_values=0, max_values=1)
    elif not question.options:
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
        field = _checkboxes(asking, at, question.least, most)
    elif isinstance(question, TickOne) and len(question.items) <= _CHECKBOXES:
        field = _checkboxes(asking, at, 0, 1)
    else:
        field = select(asking, at, str(at))
    label = clip(question.label, _MODAL_LABEL)
    hint = question.hint or (question.label if label != named(question.label) else "")
    return ui.Label(text=label, description=clip(hint, OPTION_TEXT) or None, component=field)


def draw(asking: Asking) -> ui.Modal | None:
    """The form as a modal, when that is the quicker way and the player needs nothing else first."""
    batch = batch_of(asking)
    questions = [asking.form.questions[at] for at in batch]
    typed = any(not question.options for question in questions)
    intro = paginate(asking.form.intro, _MODAL_INTRO, 1)
    intro_fits = len(intro) == 1 and len(batch) + len(intro[0].parts) <= FIELDS_A_MODAL
    quicker = typed or (len(batch) > 1 and not asking.form.inline)
    if is_long(questions[0]) or isinstance(questions[0], Counts):
        return None
    if not (asking.asked_for or (asking.may_pop_up and quicker and intro_fits)):
        return None
    custom_id = Ids(asking.sheet.source).of(asking.step(asking.submit, ""), unique=True)
    title, texts = asking.form.title, [part.text for part in intro[0].parts if intro_fits]
    if asking.about and len(texts) + len(batch) < FIELDS_A_MODAL:
        texts.insert(0, f"-# {markup(asking.about)}")
    elif asking.about:
        title = shortened(
            dotted(shortened(title, _TITLE_BESIDE_A_BATTLE), asking.about), _MODAL_LABEL
        )
    built = ui.Modal(title=clip(title, _MODAL_LABEL), custom_id=custom_id, timeout=None)
    for text in texts:
        built.add_item(ui.TextDisplay(text))
    for at in batch:
        built.add_item(_modal_field(asking, at))
    built.stop()
    return built
