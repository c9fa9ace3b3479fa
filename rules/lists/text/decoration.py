"""What decorates a line of text: Markdown, bullets, arrows and ruled frames."""

import re

from rules.engine.text import tidy

_RULE = "-=+~_*#<>/–—▬■◆★─-╿▀-▟"
_STRONG = "-=~_*–—▬─-╿▀-▟"
_OPENING_RULE = re.compile(
    rf"#{{1,6}} |(?!>+ [^<]*$)[{_RULE}]{{2,}}|([-+=~*–—■◆★]) (?=.* \1$)|\+ (?=.*\+$)"
)
_CLOSING_RULE = re.compile(rf"[{_STRONG}]{{3}}$")
_RULE_AT_START = re.compile(rf"[{_RULE} ]*")
_BULLET = re.compile(r"(?:\. )+|[•◦▪‣·●○■] ?|[-*+>–—] |-(?=[^\W\d])|#?\d{1,3}[.)] (?=.*\w)")
_ARROW = re.compile(r"(?:[↳↪⤷⮑→➜➤►▶└├╰]\ufe0f?[─>-]{0,3}|[-=]>) ?")
_SIDES = "|│┃║"


def plain(row: str, *, tabs_matter: bool) -> str:
    """The row without Markdown or a spreadsheet's padding. Tabs stay, to separate cells."""
    row = re.sub(r"(?<=\d)[\u00a0\u202f\u2009](?=\d{3}\b)", "", row)
    is_ruled = re.match(r"\s*(?:[*_]{4}|[*_]{3}\s)", row)
    row = row.replace("`", "") if is_ruled else re.sub(r"\*{2,3}|__|`|^>>> ", "", row)
    body = "\t".join(map(tidy, row.split("\t"))) if "\t" in row else tidy(row)
    body = body.rstrip(f"\t,; {_SIDES}").lstrip(f"{_SIDES} " if tabs_matter else f"\t{_SIDES} ")
    whole_cell = re.fullmatch(r'"([^"]*)"', body)
    return whole_cell[1].strip() if whole_cell else body


def arrow(body: str) -> str:
    """The arrow or branch that hangs a line from the one above."""
    match = _ARROW.match(body)
    return match[0] if match and not closes_with_a_rule(body) else ""


def bullet(body: str) -> str:
    match = _BULLET.match(body)
    return match[0] if match and not opens_with_a_rule(body) else ""


def depth(row: str, bullet: str) -> int:
    """Some bullets show their level, which outlasts lost indentation."""
    indent = len(row) - len(row.lstrip())
    if "◦" in bullet:
        return indent + 2
    return indent + bullet.count(". ")


def opens_with_a_rule(text: str) -> bool:
    return bool(_OPENING_RULE.match(text))


def closes_with_a_rule(text: str) -> bool:
    return bool(_CLOSING_RULE.match(text[-3:]))


def without_rules(text: str) -> str:
    for _ in ("start", "end"):
        text = _RULE_AT_START.sub("", text, count=1)[::-1]
    return text


def bare(folded: str) -> str:
    """A heading without the brackets or emoji around it."""
    match = re.search(r"\w(?:.*\w)?", folded)
    return match[0] if match else ""
