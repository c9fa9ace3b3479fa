"""What to tell an organiser whose file is not TOML, since the reader's words are a programmer's."""

import re

from rules.engine import limits
from rules.engine.refusal import Refusal
from rules.season.packs.limits import KEY_PARTS
from rules.season.packs.names import quoted

_POSITION = re.compile(r"\(at line (\d+), column (\d+)\)$")
_AROUND = 30
# One that is left open still matches, so that nothing is scanned twice.
_STRING_OR_REMARK = re.compile(
    r'"""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|"(?:\\.|[^"\\\n])*"?'
    r"|'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?|#[^\n]*",
    re.S,
)
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]*){{{KEY_PARTS}}}")

_ADVICE = (
    # The start of the reader's complaint; the line, with ¦ where it stopped; and what to say.
    ("", r"^¦?```", "is not part of a pack, so remove the lines of backticks"),
    ("", r"^¦?\{\\rtf", "is rich text, so save the file again as plain text"),
    ("", r"[=\[{,]\s*¦?[“”‘’„]", 'has curly quotes, so use straight quotes (") in their place'),
    ("", r"[^\S \t]", "has a special space from a word processor, so type its spaces again"),
    ("Cannot declare", r"^\s*\[\w+¦", "repeats a heading, so write it as in [[counter]]"),
    (
        "Cannot|Duplicate",
        "",
        "repeats a word, so write it once, with all of a list's entries together",
    ),
    (
        r"""(Unterminated|Unclosed|Invalid value|Expected ").*end of document""",
        "",
        "ends the file with a quote or bracket still open, so close that, here or above",
    ),
    ("(Illegal|Found invalid) character '.n", "", "leaves a quote open, so close it on that line"),
    ("Unescaped", "", "has a backslash, so remove it"),
    ("", r"= *-?\d+,\d{3}\b", "has a comma in a number, so write it as in 1000"),
    ("Invalid value", r"¦[–—−]", "has a dash for a minus, so type a plain hyphen (-)"),
    (
        "Invalid value",
        r"(?i)= *¦(true|false|yes|no)\s*([,}#]|$)",
        "needs true or false, so write one of those in small letters",
    ),
    ("Invalid value", r"^\s*(¦\w+ *=|\[+¦)", "comes inside a list, so close the one above with ]"),
    ("Invalid value", r"¦[^\W\d]", 'has text with no quotes, so write it as in "North"'),
    ("Unclosed array", r"^\s*¦", "follows an entry with no comma, so add one to the line before"),
    ("Invalid initial", r",\s*¦\}", "has a comma before its }, so remove that comma"),
    (
        "Invalid initial|Unclosed inline",
        r"¦\s*$",
        "leaves a { open, so keep the whole entry on one line, ending in }",
    ),
    ("Unclosed", "", "lacks a comma or a closing bracket, so check each entry and each value"),
    (
        "Expected '='|Invalid statement",
        r"^[^=]*$",
        'is not written as word = "value", so correct it, or start it with # if it is a remark',
    ),
    (
        "Expected '='",
        "",
        'has a space or a sign before an =, so write it as in per_place or "Fully painted"',
    ),
    (
        "Expected newline",
        "",
        "goes on after its value, so put a list in [ ], and keep quotes out of quoted text",
    ),
)
_OTHERWISE = "can't be read, so check its quotes, commas and brackets"


def check_keys(text: str) -> None:
    """Refuse a key such as `a.b.c…`, which costs `tomllib` the square of its length."""
    bare = _STRING_OR_REMARK.sub(lambda found: "\n" * found[0].count("\n"), text)
    if found := _LONG_KEY.search(bare):
        number = bare.count("\n", 0, found.start()) + 1
        raise Refusal(
            f"Line {number} of the pack joins over {KEY_PARTS} words with dots, "
            "so remove the dots or put the text in quotes."
        )


def mistake(complaint: str, text: str) -> Refusal:
    lines = text.rstrip().split("\n")
    position = _POSITION.search(complaint)
    number, column = map(int, position.groups()) if position else (len(lines), len(text) + 1)
    if number > len(lines):
        number, column = len(lines), len(text) + 1
    line = lines[number - 1]
    before, after = line[: column - 1][-limits.NOTE :], line[column - 1 :][: limits.NOTE]
    advice = _OTHERWISE
    for cause, shape, particular in _ADVICE:
        if re.match(cause, complaint) and re.search(shape, f"{before}¦{after}"):
            advice = particular
            break
    if len(line) > limits.NAME:
        line = f"…{before[-_AROUND:]}{after[:_AROUND]}…"
    return Refusal(f"Line {number} of the pack, {quoted(line)}, {advice}.")
