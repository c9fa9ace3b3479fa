"""A sheet as a Components V2 message.

Views here are only drawings. Each is stopped before it is sent, so discord.py keeps none in
memory, and `router` answers every click from its `custom_id`.
"""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

import discord
from discord import ui

from bot.services.core.request import Attachment
from bot.ui.ids import Ids, component_number, renewed
from bot.ui.ids import menu as menu_id
from bot.ui.markup import clip, markup, size
from bot.ui.paging import Page, paginate
from rules.engine.sheets import Button, Control, Menu, Sheet
from rules.engine.text import dotted

Item = ui.Item[Any]

OPTIONS_A_MENU = 25
OPTION_TEXT = 100
_LETTERS = 4_000
_COMPONENTS = 40
_BUTTONS_A_ROW = 5
_BUTTON_LABEL = 34
_PAGE_NUMBER = 24
_FRAME = 8
"""The container, header, footer, a page's own menu in its row, and the row of page buttons."""
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "success": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}


class _Upload(discord.File):
    """discord.py leaves a buffer that it was given open, in a cycle that holds its memory."""

    def close(self) -> None:
        super().close()
        self.fp.close()


@dataclass(frozen=True, slots=True)
class Drawing:
    view: ui.LayoutView
    text: str
    pages: int
    files: Sequence[Attachment]
    without_files: Callable[[], "Drawing"]

    def uploads(self) -> list[discord.File]:
        return [_Upload(io.BytesIO(file.data), file.name) for file in self.files]


def _file(file: Attachment) -> Item:
    url = f"attachment://{file.name}"
    is_picture = file.name.endswith((".png", ".jpg"))
    return ui.MediaGallery(discord.MediaGalleryItem(url)) if is_picture else ui.File(url)


def button(shown: Button, ids: Ids, page: int = 0) -> ui.Button[Any]:
    label, style = clip(shown.label, _BUTTON_LABEL), _STYLES[shown.style]
    return ui.Button(label=label, style=style, custom_id=ids.of(shown.target, page))


def option(label: str, value: str, hint: str = "", *, chosen: bool = False) -> discord.SelectOption:
    description = clip(" ".join(hint.split()), OPTION_TEXT) or None
    return discord.SelectOption(
        label=clip(label, OPTION_TEXT), value=value, description=description, default=chosen
    )


def fresh_menu(custom_id: str, prompt: str, options: list[discord.SelectOption]) -> ui.Select[Any]:
    return ui.Select(
        custom_id=custom_id, placeholder=prompt, options=options, id=component_number()
    )


def _menus(menu: Menu, ids: Ids) -> Iterator[Item]:
    total = len(menu.entries)
    for start in range(0, total, OPTIONS_A_MENU):
        entries = menu.entries[start : start + OPTIONS_A_MENU]
        part = f" ({start + 1}-{start + len(entries)})" if total > OPTIONS_A_MENU else ""
        options = [option(entry.label, ids.of(entry.target), entry.hint) for entry in entries]
        prompt = clip(menu.prompt + part, OPTION_TEXT)
        yield ui.ActionRow(fresh_menu(menu_id(), prompt, options))


def rows(controls: Sequence[Control], ids: Ids) -> Iterator[Item]:
    for is_button, run in groupby(controls, lambda control: isinstance(control, Button)):
        same = list(run)
        if is_button:
            buttons = [button(control, ids) for control in same if isinstance(control, Button)]
            for start in range(0, len(buttons), _BUTTONS_A_ROW):
                yield ui.ActionRow(*buttons[start : start + _BUTTONS_A_ROW])
        else:
            yield from (row for menu in same if isinstance(menu, Menu) for row in _menus(menu, ids))


def _body(page: Page, ids: Ids, *, under_header: bool) -> Iterator[Item]:
    for at, part in enumerate(page.parts):
        if (part.ruled and at) or (under_header and not at):
            yield ui.Separator()
        text: ui.TextDisplay[Any] = ui.TextDisplay(part.text)
        yield ui.Section(text, accessory=button(part.button, ids)) if part.button else text


def _weight(items: Sequence[Item]) -> tuple[int, int]:
    """How many components and letters some items take."""
    components = sum(1 + len(getattr(item, "children", ())) for item in items)
    return components, sum(size(item.content) for item in items if isinstance(item, ui.TextDisplay))


def draw(
    sheet: Sheet,
    page: int = 0,
    extra: Callable[[Ids], Sequence[Item]] = lambda ids: (),
    *,
    files: Sequence[Attachment] = (),
    photo: Attachment | None = None,
) -> Drawing:
    """One page of a sheet. `extra` adds a form's widgets under the text.

    `photo` is the sheet's, which goes on the first page.
    """
    ids = Ids(sheet.source)
    top, small = header(sheet), markup(sheet.small)
    widgets = extra(ids)
    rule: list[Item] = [ui.Separator()] if widgets and sheet.blocks else []
    below = [*rule, *widgets, *map(_file, files), *rows(sheet.controls, ids)]
    components, letters = _weight(below)
    pages = paginate(
        sheet.blocks,
        _LETTERS - size(top) - size(small) - letters - _PAGE_NUMBER,
        _COMPONENTS - _FRAME - 1 - components - bool(sheet.photo),
    )
    page = min(page, len(pages) - 1)
    items: list[Item] = [ui.TextDisplay(top)] if top else []
    shown = [photo] if photo and not page else []
    items += map(_file, shown)
    items += _body(pages[page], ids, under_header=bool(top) and not shown)
    if len(pages) > 1:
        small = dotted(f"Page {page + 1} of {len(pages)}", small)
    if small:
        items.append(ui.TextDisplay(f"-# {small}"))
    items += _menus(Menu(sheet.menu_prompt, pages[page].entries), ids)
    if len(pages) > 1 and sheet.source and sheet.source.verb:
        turns = {"◀ Previous": page - 1, "Next page ▶": page + 1}
        turns = {label: to for label, to in turns.items() if 0 <= to < len(pages)}
        buttons = [button(Button(label, sheet.source), ids, to) for label, to in turns.items()]
        items.append(ui.ActionRow(*buttons))
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*items, *below, accent_colour=sheet.colour))
    view.stop()
    text = "\n".join([top, *(part.text for part in pages[page].parts)])
    return Drawing(view, text, len(pages), [*shown, *files], partial(draw, sheet, page, extra))


def with_fresh_menus(message: discord.Message) -> ui.LayoutView:
    """A message as it is, but that its menus have forgotten what was picked."""
    view = ui.LayoutView.from_message(message, timeout=None)
    assert isinstance(view, ui.LayoutView)
    for item in view.walk_children():
        if isinstance(item, ui.Select):
            item.custom_id, item.id = renewed(item.custom_id), component_number()
            # discord.py rebuilds every menu as required, which an optional one must not be.
            item.required = bool(item.min_values)
    view.stop()
    return view


def header(sheet: Sheet) -> str:
    title = [f"## {markup(sheet.title)}"] if sheet.title else []
    return "\n".join([*title, *(markup(line) for line in sheet.lines if line)])


def in_full(
    sheet: Sheet, files: Sequence[Attachment] = (), photo: Attachment | None = None
) -> list[Drawing]:
    """A public post: its first page if it can be paged, or else every page as a message."""
    first = draw(sheet, files=files, photo=photo)
    if sheet.source and sheet.source.verb:
        return [first]
    return [first, *(draw(sheet, page) for page in range(1, first.pages))]
