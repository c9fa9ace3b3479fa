"""Every stored text that can refer to a person."""

import zlib
from collections.abc import Callable
from typing import NamedTuple

ON_SERVER = "campaign IN (SELECT id FROM campaigns WHERE server = :server)"
_ENTRY_COLUMNS = ("title", "notes", "awards", "answers", "inputs")


class Texts(NamedTuple):
    table: str
    columns: tuple[str, ...]
    where: str = ON_SERVER


TEXTS = (
    Texts("drafts", ("body",)),
    Texts("journal_documents", ("body", "packed")),
    Texts("spares", ("body",)),
    Texts("journal_versions", _ENTRY_COLUMNS),
    Texts("dice_messages", ("thread", "body")),
    Texts("posts", ("body",), "server = :server"),
    Texts("rolls", ("slot", "throws", "answers", "name"), "server = :server"),
    Texts("journal", (*_ENTRY_COLUMNS, "slot", "byline")),
    Texts("documents", ("body",)),
)


def pack(text: str) -> bytes:
    return zlib.compress(text.encode(), 3)


def edited(value: str | bytes | None, edit: Callable[[str], str]) -> str | bytes | None:
    """Edit a column's text, whether or not it is deflated. One that can't be inflated stays."""
    if not isinstance(value, bytes):
        return value and edit(value)
    try:
        text = zlib.decompress(value).decode()
    except (zlib.error, UnicodeDecodeError):
        return value
    return value if (new := edit(text)) == text else pack(new)
