"""People in text. Whatever is stored refers to a person, and only drawing gives them a name.

A reference is a Discord id between two code points that Unicode keeps for a program's own use.
So it can go wherever a name would, in any string. Those code points are taken out of all that
players type or upload, by `unmarked` and `text.visible`, so their words never pose as one.
"""

import json
import re
from collections.abc import Mapping
from contextvars import ContextVar
from types import MappingProxyType

NOBODY = "A former player"
OPENS, CLOSES = "\ufdda", "\ufddb"
_REFERENCE = re.compile(f"{OPENS}(-?[0-9]{{1,20}}){CLOSES}")

NAMES: ContextVar[Mapping[int, str]] = ContextVar("names", default=MappingProxyType({}))
"""What people are called, by id, on the server that the running task is working for."""


def reference(user: int) -> str:
    return f"{OPENS}{user}{CLOSES}"


def user_in(text: str) -> int:
    """The id of the person if the text is just a reference, or else 0."""
    found = _REFERENCE.fullmatch(text)
    return int(found[1]) if found else 0


def unmarked(text: str) -> str:
    """Text from outside, in which nothing is left that could pose as a reference."""
    return text.replace(OPENS, "").replace(CLOSES, "")


def _name(found: re.Match[str]) -> str:
    return NAMES.get().get(int(found[1]), NOBODY)


def named(text: str) -> str:
    """The text as people read it. It is to be shown or compared, and never stored."""
    return _REFERENCE.sub(_name, text) if OPENS in text else text


def named_in_json(data: bytes) -> bytes:
    """Do as `named` does, in JSON as UTF-8. A whole campaign's is too large to decode."""

    def name(found: re.Match[bytes]) -> bytes:
        return json.dumps(named(found[0].decode()), ensure_ascii=False)[1:-1].encode()

    return re.sub(_REFERENCE.pattern.encode(), name, data)
