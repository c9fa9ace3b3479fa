"""The ways in which a line says that one unit is attached to another."""

import re
from typing import Literal, NamedTuple

from rules.lists.names import fold_head
from rules.lists.text import roles

Relation = Literal["leads", "is led", "is joined"]

_LEADER = "leader|support|meneur|soutien|anfuhrer|unterstutzung|lider|apoyo|capo|comandante"
_BODYGUARD = (
    r"body ?guards?|gardes? du corps|leibw[a-z]+|escolta|guardaespaldas|guardi[ae] del corpo"
)
_PART = re.compile(rf"(?:({_LEADER})|({_BODYGUARD}))(?: ?\((.*)\))?")
_AS = re.compile(
    r"(?:attached|joined) as|attachee? en tant que|angeschlossen als"
    r"|(?:adjunt|unid|agregad|aggregat|unit)[ao] com[eo]"
)
_PHRASES: dict[Relation, re.Pattern[str]] = {
    "leads": re.compile(rf"(?:leading|leads|mene|fuhrt|lidera|guida|(?:{_BODYGUARD})(?= ?:))\b"),
    "is led": re.compile(
        r"(?:(?:led|joined) by|menee?s? par|(?:an)?gefuhrt von|liderad[ao]s? por|guidat[aeio] da"
        r"|(?:attached )?leaders?(?= ?:))\b"
    ),
    "is joined": re.compile(
        r"(?:(?:attached|joined) (?:to|with)|attached(?= ?:)|joins|attachee? (?:a|aux?)|rejoint"
        r"|angeschlossen an|(?:adjunt|unid|aggregat|unit)[ao] a)\b"
    ),
}


class Link(NamedTuple):
    relation: Relation
    """The relation is that of the line's own unit. Exports write "attached to" under either."""
    other: str | None = None
    """The partner's folded name. Empty for the unit that comes next, and None for nobody."""
    keywords: tuple[str, ...] = ()


def link(text: str) -> Link | None:
    folded = fold_head(text)
    key, _, value = (part.strip() for part in folded.partition(":"))
    # Whatever the language of "Attached as", what follows may be known.
    part = _PART.fullmatch(value)
    if part and (_AS.fullmatch(key) or part[3] is not None):
        return Link("leads" if part[1] else "is led", None, tuple(roles.of(part[3] or "")))
    if _AS.fullmatch(key):
        given = tuple(roles.of(value.rpartition("(")[2].rstrip(")")))
        return Link("leads" if "Character" in given else "is led", None, given)
    if re.fullmatch(_BODYGUARD, folded):
        return Link("is led")
    for relation, phrase in _PHRASES.items():
        if match := phrase.match(folded):
            return Link(relation, folded[match.end() :].strip(" :"))
    return None
