"""Telling a list's format from its content."""

import codecs
import re

from rules.engine.refusal import Refusal
from rules.lists import bounds
from rules.lists.models import ArmyList

_ZIP = b"PK\x03\x04", b"PK\x05\x06"
_OTHER_FILES = {
    (b"%PDF",): "a PDF, which Warclerk cannot read",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "a picture, which Warclerk cannot read",
    (b"{\\rtf", b"\xd0\xcf\x11\xe0"): "a document or spreadsheet and not plain text",
    _ZIP: "a zip inside a zip",
}
# A title may open with a bracket too, as in "[Draft] Iron Hounds".
_XML = re.compile(rb"<(?:[?!]|(?:roster|html|catalogue|gameSystem)\b|\w+><)")
# A code block's own lines, as Discord and forums write them: "```csv" names no list.
_FENCE = re.compile(rb"^```\w{0,10}(?=\r?$)", re.M)
_JSON = re.compile(rb'[{\[]\s*(?:["{}\[\]]|\Z)')


def read_file(data: bytes) -> ArmyList:
    """Read an upload. Whatever cannot be read is a `Refusal`."""
    # Most bots read a list a few times a season, so an idle one does not carry the readers.
    from rules.lists.archive import unzip
    from rules.lists.text.reader import read_lines
    from rules.lists.tree.parsing import from_json, from_xml
    from rules.lists.tree.selections import read_tree

    if len(data) > bounds.LARGEST_FILE:
        raise Refusal(bounds.TOO_LARGE)
    if data.startswith(_ZIP):
        data = unzip(data)
    # Taking out a fence costs far more memory than its four bytes.
    if data.count(b"\n```") > bounds.MOST_LINES:
        raise Refusal(bounds.TOO_MUCH)
    data = data.removeprefix(codecs.BOM_UTF8)
    data = _FENCE.sub(b"", data)
    opening = data.lstrip()[:200]
    for signatures, what in _OTHER_FILES.items():
        if opening.startswith(signatures):
            raise bounds.not_a_list(what)
    if _XML.match(opening):
        return read_tree(from_xml(data.lstrip()))
    if len(data) > bounds.LARGEST_FILE:
        raise Refusal(bounds.TOO_LARGE)
    text = _decode(data)
    return read_tree(from_json(text)) if _JSON.match(opening) else read_lines(text)


def read_text(text: str) -> ArmyList:
    """Read a paste, in any format that a file may have."""
    return read_file(text.encode(errors="ignore"))


def _decode(data: bytes) -> str:
    if b"\0" in data:
        raise Refusal(bounds.NOT_UTF8)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        cut_in_a_letter = error.reason == "unexpected end of data"
        raise Refusal(bounds.DAMAGED if cut_in_a_letter else bounds.NOT_UTF8) from None
