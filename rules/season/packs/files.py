"""A pack as a TOML file. The reader and writer load on first use, since few requests need them."""

import re

from rules.engine.refusal import Refusal
from rules.season.packs import limits
from rules.season.packs.models import FORMAT, LISTS, Pack
from rules.season.packs.names import quoted
from rules.season.packs.shape import shaped

MOST_BYTES = limits.KILOBYTES * 1024
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"A pack may be {limits.KILOBYTES} KB at most, so shorten this one.")


def read(data: bytes) -> Pack:
    """The pack in a file, in the right shape but not yet `checked`."""
    import tomllib

    check_size(len(data))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text, so save the pack again as UTF-8.") from None
    try:
        return shaped(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(str(error), text) from None
    except (RecursionError, ValueError):
        raise Refusal("That file has a value too long or too deep to read, so remove it.") from None


def _not_toml(message: str, text: str) -> Refusal:
    lines = text.rstrip().split("\n")
    position = _POSITION.search(message)
    number = min(int(position[1]), len(lines)) if position and position[1] else len(lines)
    line, cause = lines[number - 1], _POSITION.sub("", message)[:100]
    fix = "correct it" if number == 1 else "correct it or the line before"
    if re.search(r"[=\[,]\s*[“”‘’„]", line):
        fix = 'use straight quotes (") in place of curly ones'
    elif re.search(r"[^\S \t\r]", line):
        fix = "type its spaces again, since one is a special space from a word processor"
    elif line.startswith("```"):
        fix = "remove the lines of backticks"
    elif not (position and position[1]):
        fix = "close the quote or bracket that is still open"
    return Refusal(f"Line {number} of the pack, {quoted(line)}, is not TOML ({cause}), so {fix}.")


def write(pack: Pack) -> bytes:
    import tomli_w

    words = {field: word for word, (field, _) in LISTS.items()}
    fields = pack.model_dump(mode="json", exclude_defaults=True)
    data = {"format": FORMAT} | {words.get(name, name): value for name, value in fields.items()}
    return tomli_w.dumps(data, multiline_strings=True).encode()
