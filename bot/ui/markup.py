"""Plain text to Discord markdown, so that whatever a player typed is shown as typed."""

import re

from rules.campaign.game import is_erased
from rules.engine.people import NOBODY, named
from rules.engine.sheets import Channel, Line, Link, Mention, Moment, Span, Verbatim

# A backslash disarms markdown. A zero-width space breaks @everyone and addresses that would link.
_ACTIVE = re.compile(r"[\\*_~|`\[\]<>#@]|^[^\S\n]*(?:[-+]|\d+\.)(?=\s)|:(?=//)|\.(?=\w{2,}/)", re.M)


def _disarm(found: re.Match[str]) -> str:
    text = found[0]
    if text in ("@", ":", "."):
        return text + "\u200b"
    return f"{text[:-1]}\\{text[-1]}"


def escape(text: str) -> str:
    return _ACTIVE.sub(_disarm, named(text))


def _span(span: Span) -> str:
    match span:
        case str():
            return escape(span)
        case Mention(user, name):
            return escape(name) or (NOBODY if is_erased(user) else f"<@{user}>")
        case Channel(channel):
            return f"<#{channel}>"
        case Moment(at, day_only):
            return f"<t:{int(at.timestamp())}:{'D' if day_only else 'f'}>"
        case Link(label, url):
            return f"[{escape(label)}]({url})"
        case Verbatim(text):
            return "`" + text.replace("`", "'") + "`"


def markup(line: Line) -> str:
    return escape(line) if isinstance(line, str) else "".join(map(_span, line))


def size(text: str) -> int:
    """Length as Discord may count it, with an emoji as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """Shorten a label. The end is kept, since that is where like names differ."""
    keep = limit
    shown = text = named(text)
    while size(shown) > limit:
        keep -= 1
        tail = keep // 4
        shown = f"{text[: keep - tail]}…{text[len(text) - tail :]}"
    return shown
