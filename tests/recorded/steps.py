"""Doing one recorded step. Controls are found by what they say, never by their ids."""

import re
from collections import Counter
from datetime import UTC, datetime

from tests.support.screens import TEXT_INPUT, UPLOAD

ORGANISER = "olive"


def by_label(items, label=lambda item: item["label"]):
    """A label that comes up again is "Label|2", then "Label|3"."""
    seen, found = Counter(), {}
    for item in items:
        text = label(item)
        seen[text] += 1
        found[text if seen[text] == 1 else f"{text}|{seen[text]}"] = item
    return found


def menus_of(screen):
    """Each menu by the question above it, or else by its placeholder."""

    def label(menu):
        asking = (question.label for question in screen.questions if menu in question.widgets)
        return next(asking, menu.get("placeholder", ""))

    return by_label(screen.menus, label)


def questions_of(form):
    return by_label(form.questions, lambda question: question.label)


def first_line(club, message):
    return club.read(message).text.partition("\n")[0]


def find_post(club, on):
    """`on` is "battle 3's card", or the first line of a post. The newest such post is meant."""
    if card := re.fullmatch(r"battle (\d+)'s card", on):
        return _one(club.cards(), int(card[1]))
    return _one({first_line(club, message): message for message in club.messages()}, on)


def _one(offered, wanted):
    assert wanted in offered, f"there is no {wanted!r} among {[*offered]}"
    return offered[wanted]


def _values(menu, labels):
    options = by_label(menu["options"])
    return [_one(options, label)["value"] for label in labels]


def _member(club, name):
    return club.organiser if name == ORGANISER else club.player(name)


def _option(club, given):
    if isinstance(given, dict):
        return given["name"], given["text"].encode()
    if isinstance(given, str) and given.startswith("@"):
        return _member(club, given[1:])
    return given


def left_alone(widget):
    """What a form sends for a question that the player does not touch."""
    if widget["type"] == TEXT_INPUT:
        return widget.get("value", "")
    if widget["type"] == UPLOAD:
        return []
    return [option["value"] for option in widget["options"] if option.get("default")]


async def _submit(player, answers):
    assert player.screen.is_modal, f"no form is open:\n{player.screen}"
    questions = questions_of(player.screen)
    widgets = [question.widgets[0] for question in questions.values()]
    values = {widget["custom_id"]: left_alone(widget) for widget in widgets}
    for label, answer in answers.items():
        widget = _one(questions, label).widgets[0]
        typed = widget["type"] == TEXT_INPUT
        values[widget["custom_id"]] = answer if typed else _values(widget, answer)
    await player.submit(values)


async def _use_control(club, player, step):
    post = find_post(club, step["on"]) if "on" in step else None
    screen = club.read(post) if post else player.screen
    if "tap" in step:
        await player.use(_one(by_label(screen.buttons), step["tap"]), on=post)
    else:
        menu = _one(menus_of(screen), step["in"])
        await player.use(menu, _values(menu, step["pick"]), on=post)


async def perform(club, step):
    """Gives the player who acted, if the step has one."""
    if "note" in step:
        return None
    if "clock" in step:
        then = datetime.fromisoformat(step["clock"]).replace(tzinfo=UTC)
        seconds = (then - club.env.now()).total_seconds()
        assert seconds > 0, "the clock can only go forward"
        await club.wait(seconds)
        return None
    player = _member(club, step["who"])
    if "command" in step:
        options = {name: _option(club, given) for name, given in step.get("with", {}).items()}
        await player.slash(step["command"].removeprefix("/"), **options)
    elif "form" in step:
        await _submit(player, step["form"])
    else:
        await _use_control(club, player, step)
    return player
