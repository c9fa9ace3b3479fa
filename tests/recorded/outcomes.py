"""Screens, posts and exports as text that is the same on every run, and that diffs well."""

import json
import re
from datetime import UTC, datetime
from difflib import unified_diff

from tests.support.screens import BUTTON, GALLERY, LABEL, TEXT, TEXT_INPUT, UPLOAD, walk

_COLOURS = {1: " (blue)", 3: " (green)", 4: " (red)"}
_WIDTH = 200


def steady(club, text):
    """Members' ids become names, other ids and seeds go, and times keep only their hour."""
    names = {str(player.id): f"@{name}" for name, player in club.players.items()}

    def hour(moment):
        return f"<{datetime.fromtimestamp(int(moment[1]), UTC):%Y-%m-%dT%H}h{moment[2]}>"

    text = re.sub(r"\b[0-9a-f]{32}(?:[0-9a-f]{32})?\b", "(hex)", text)
    text = re.sub(r"@?\b(\d{17,20})\b", lambda id: names.get(id[1], "(id)"), text)
    text = re.sub(r"<t:(\d+)(:\w|)>", hour, text)
    return re.sub(r"(\d{4}-\d\d-\d\dT\d\d):\d\d:[\d.]+(?:Z|\+00:00)", r"\1h", text)


def _described(item):
    return item["label"] + (f" ({item['description']})" if item.get("description") else "")


def _menu(menu):
    options = " | ".join("☑ " * o.get("default", False) + _described(o) for o in menu["options"])
    least, most = menu.get("min_values", 1), menu.get("max_values", 1)
    limits = "" if least == most == 1 else f"{least}-{most} of "
    return f"{menu.get('placeholder', '')} ▾ {limits}{options}".lstrip()


def lines_of(screen):
    """The text and the controls, from the top down. Buttons that follow each other share a line."""
    lines = [f"Form: {screen.title}"] if screen.is_modal else screen.content.splitlines()
    after_a_button = False
    for part in walk(screen.components):
        if part["type"] == BUTTON:
            look = " (off)" if part.get("disabled") else _COLOURS.get(part["style"], "")
            before = f"{lines.pop()} " if after_a_button else ""
            lines.append(f"{before}[{part['label']}{look}]")
        elif part["type"] == TEXT:
            lines += part["content"].splitlines()
        elif part["type"] == LABEL:
            lines.append(_described(part))
        elif part["type"] == TEXT_INPUT:
            lines.append(f"✎ {part.get('value', '')!r} {part.get('placeholder', '')}")
        elif part["type"] in (GALLERY, UPLOAD):
            lines.append("(a picture)" if part["type"] == GALLERY else "(an upload)")
        elif "options" in part:
            lines.append(_menu(part))
        else:
            continue
        after_a_button = part["type"] == BUTTON
    return [line.rstrip() for line in lines if line.strip()]


def reply_to(player):
    if player.screen.is_modal:
        return lines_of(player.screen)
    if not player.club.stored(player.result):
        return ["(no reply)"]
    if not player.message.is_ephemeral:
        return ["(the reply is in the channel)"]
    files = [f"(file {file['filename']})" for file in player.message.attachments]
    return [*lines_of(player.screen), *files]


def posts_of(club):
    return {message.id: lines_of(club.read(message)) for message in club.messages()}


def channel_changes(before, after):
    """A new post is only named, since its edits and its last state give the rest."""
    lines = []
    for id, post in after.items():
        if id not in before:
            lines.append(f"→ posted: {post[0]}")
        elif post != before[id]:
            diff = [*unified_diff(before[id], post, n=0)][2:]
            lines += [f"→ edited: {post[0]}", *(f"  {d}" for d in diff if d[0] != "@")]
    for id, post in before.items():
        if id not in after:
            lines += [f"→ taken down: {post[0]}", *(f"  -{line}" for line in post[1:])]
    return lines


def export_text(club, data):
    # Discord's ids are read as text, so that the file is still JSON once they are names.
    export = json.loads(data, parse_int=lambda digits: digits if len(digits) > 16 else int(digits))
    return _laid_out(json.loads(steady(club, json.dumps(export, ensure_ascii=False)))) + "\n"


def _laid_out(value, indent=""):
    """JSON with whatever fits on one line kept on one line."""
    flat, inner = json.dumps(value, ensure_ascii=False), indent + " "
    if len(flat) <= _WIDTH or not isinstance(value, dict | list):
        return flat
    if isinstance(value, list):
        items = [_laid_out(item, inner) for item in value]
    else:
        items = [f"{_laid_out(key)}: {_laid_out(item, inner)}" for key, item in value.items()]
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{flat[-1]}"
