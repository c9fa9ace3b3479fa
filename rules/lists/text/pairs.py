"""Lines that name both a leader and its bodyguard."""

import re
from dataclasses import replace

from rules.engine.text import fold
from rules.lists.text import links, roles
from rules.lists.text.lines import Line
from rules.lists.text.prices import Price
from rules.lists.text.runs import points_of, summing, with_following

_JOINER = re.compile(
    r" ?[+&/] ?|, | (?:and|with|led by|leading|attached to|et|avec|und|mit|con|y|e) "
)


def split_links(lines: list[Line]) -> list[Line]:
    """Make two lines of "Attached to: Guard (170 pts)", where the Guard has no line of its own."""
    listed = {line.name for line in lines if line.kind == "priced"}
    split = []
    for line in lines:
        if line.price and (partner := _priced_partner(line)):
            split.append(Line(line.number, line.price.name, line.depth, line.bullet))
            if fold(partner) not in listed:
                price = replace(line.price, name=partner)
                split.append(replace(line, price=price, bullet="", key=""))
        else:
            split.append(line)
    return split


def _priced_partner(line: Line) -> str:
    if line.kind != "priced" or not line.price or line.price.cells:
        return ""
    link = links.link(line.price.name)
    # "Leader: Marshal" is the Marshal's own line, and "Leading Edge" may be a name.
    if not link or not link.other or roles.of(line.key):
        return ""
    if link.relation == "leads" and not line.key:
        return ""
    return " ".join(line.price.name.replace(":", ": ", 1).split()[-len(link.other.split()) :])


def mark_pairs(lines: list[Line]) -> None:
    """Mark each heading that names its units, such as "Marshal + Wardens (380 pts)"."""
    for _, line, following in with_following(lines):
        if line.kind not in ("priced", "text", "heading") or (line.bullet and not line.price):
            continue
        if points := _points_of_pair(line, following):
            line.kind, line.key = "attached", ""
            line.price = Price(line.name, points, "word")


def _points_of_pair(line: Line, following: list[Line]) -> int:
    name = line.name
    parts = _JOINER.split(name)
    if len(parts) < 2 or not following or following[0].bullet.startswith("."):
        return 0
    named = _named_in(name, following[: len(parts)])
    if not line.price:
        return points_of(named) if len(named) > 1 and not links.link(line.text) else 0
    members = summing(line, following)
    if len(members) > 1 and (members == named or _is_abridged(name, members)):
        return line.points
    # With a plus there is no doubt, and wrong points are then a matter for the subtotal check.
    is_whole = len(named) == min(name.count("+") + 1, len(following))
    return line.points if "+" in name and is_whole and named[0].name != name else 0


def _named_in(name: str, following: list[Line]) -> list[Line]:
    """The first few lines, as long as each has a part of the name to itself."""
    named = []
    left = f" {_words(name)} "
    for line in following:
        own_name = line.name.rpartition(": ")[2]
        own = _words(re.sub(r"^\d+ ?[x×]? | ?[(\[].*| x\d+$", "", own_name))
        if f" {own} " not in left:
            break
        left = left.replace(f" {own} ", " - ", 1)
        named.append(line)
    return named


def _is_abridged(name: str, members: list[Line]) -> bool:
    """Whether the name shortens theirs, as "Ysolde + Wardens" does Marshal Ysolde's."""
    parts = re.split("[+&]", name)
    said = set(_words(name).split())
    mentioned = (said & set(_words(member.name).split()) for member in members)
    return len(parts) == len(members) and all(mentioned)


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text))
