"""Reading dice as wargamers write them: `2d6+1`, `2d6 8-`, `10d6 3+ rr1`, `2d6kh1 charge`."""

import re
from dataclasses import replace

from rules.engine import limits
from rules.engine.expression import POOL, Again, Expression, Needed, Term, Way
from rules.engine.refusal import Refusal
from rules.engine.text import tidy


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE | re.ASCII)


_MOST_TERMS = 10
_AS_PHONES_TYPE = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "‑": "-", "≥": ">=", "≤": "<=", "’": "'", "‘": "'"}
)

# The parts of a roll. German writes W for D.
_DICE = r"(?P<count>\d{0,9}) ?[dw] ?(?P<sides>\d{1,9})(?P<explodes> ?!)?"
_KEEP = r"(?: ?k(?P<end>[hl]?) ?(?P<kept>\d{1,9})| ?k(?P<only>[hl])\b)?"
_FIRST = _any_of(_DICE + _KEEP + r"(?: ?[x×*] ?(?P<multiplier>[1-9]\d{0,5}))?")
_MORE = _any_of(r" ?(?P<sign>[-+]) ?(?!\d+ w)" + _DICE + _KEEP)  # Not `+1 W3 model`
_NO_ORDINAL = r"(?!\d+(?:st|nd|rd|th)\b)"  # In `2d6 - 2nd squad` nothing is taken away.
_BONUS = _any_of(r" ?([-+]) ?" + _NO_ORDINAL + r"(\d{1,6})(?!\d)")
_LEAD_IN = r",? (?:(?:(?:hit|wound|sav)\w* )?on |need(?:s|ing)? |(?:bs|ws|sv|save|fnp|@) ?)?"
_AT_LEAST = _any_of(
    _LEAD_IN + r"(\d{1,6})(?:\+{1,3}(?!d?\d)| \+{1,3}(?! ?d?\d))",  # 4+, 4++, 4 +, bs4+
    _LEAD_IN + r"(?!1'?s)(\d{1,6})(?:'?s| or (?:more|higher|over|better))\b",  # hitting on 4s
    _LEAD_IN + r"(\d{1,6})(?:(?:[- ]| and )?ups?\b| plus$)",
    r",? ?(?:>=|=>) ?(\d{1,6})(?!\d)\+?",
)
_AT_MOST = _any_of(
    r",? (?:on )?(\d{1,6})(?:-(?!\w)| -$| or (?:less|lower|under)\b)",  # 8-, but not 5-man
    r",? (?:roll )?under ?(\d{1,6})\b",
    r",? ?(?:<=|=<) ?(\d{1,6})(?!\d)",
)
_BEYOND = _any_of(r",? ?([<>]) ?(\d{1,6})(?!\d)\+?")
_REROLL = _any_of(
    r",? ?(?:with )?(?:full )?(?:rr|re-?roll(?:ing|s)?) ?(?:(?:all|any) )?"
    r"(?:(?P<ones>1(?:'?s)?|ones)(?P<twos>(?:,? and | or | ?[,&/] ?|-)(?:2(?:'?s)?|twos))?"
    r"(?!-[2-9])|f|fail(?:s|ed|ures)?|miss(?:es)?|all|(?! ?\w))(?![\w'])"
)
_TARGET_IN_BRACKETS = _any_of(r" ?[(\[]([a-z ]*\d+[-+](?!d?\d)[^()\[\]]*)[)\]]")

# What follows the parts is the reason, unless it holds one of these.
_JOINED_ON = _any_of(r"[^ ,.:#]", r"[,.]\d")
_MULTIPLIER = _any_of(r"^ ?[x×*] ?\d", r"^\d+ ?[x×*] ?\d*[dw]\d", r"^\(.*\) ?[x×*]")
_LIKE_DICE = _any_of(
    r"[-+*/x×<>=!]=? ?d?" + _NO_ORDINAL + r"\d",
    r"(?:(?:and|plus|minus) )?(?:\d*d|\d+w)\d",
    r"\d+(?:-\d+)?$|\d+ ?\+ ?d?\d",
    r"\d+ ?[-+](?: |$|ld\b)",
    r"(?:rr|r|k[hl]?) ?\d|re-?roll",
)
_ANOTHER_TARGET = _any_of(r"(?<!\w)\d+\+(?!\w)")
_REROLL_IN_WORDS = _any_of(r"\brr[\df]?s?\b", r"(?<!no )re-?roll(?:s|ing| 1| ones| fail)")
_MORE_TO_REROLL = _any_of(
    r"^(?:and|or|&) (?:\d|threes|fours|fives|sixes|fail|miss)",
    r"^\d'?s(?:$|,| and\b)",
    r"\bof (?:1|one)\b",
)
_TARGET_IN_WORDS = _any_of(
    r"\d\+(?!\w)|\b(?:bs|ws|sv) ?\d|\b\d ?ups?$",
    r"\bon [2-9]'?s\b",
    r"^\d+ to (?:hit|wound|save)\b",
    r"(?:\b|ld)\d+(?:-(?!\w)| or (?:less|lower|under|more|higher|over)\b)",
    r"^[<>]|[<>]=? ?\d",
    r"\b(?:under|below|over|above|than) ?\d+$",
)
_KEEPING_IN_WORDS = _any_of(
    r"\b(?:keep|pick|tak|drop|discard)\w* (?:the )?(?:\d+ )?(?:high|low)est"
)
_EXPLODING_IN_WORDS = _any_of(r"^!", r"\bexploding(?:$| (?:6'?s|sixes|dice)\b)")

_UNREADABLE = "I can't read those dice, so write them like 2d6+1, 2d6 8-, 2d6kh1 or 10d6 3+ rr1."
_HOW_TO_MULTIPLY = (
    "A multiplier goes straight after the first dice, as in 2d6x10+5, and repeats no roll."
)


def _term(found: re.Match[str], sign: str = "+") -> Term:
    number, keep = int(found["count"] or 1), 0
    if found["kept"] or found["only"]:
        keep = int(found["kept"] or 1)
        if not 1 <= keep <= number:
            raise Refusal(
                f"You can't keep {keep:,} of {number:,}, so keep at most as many as you roll."
            )
        if (found["end"] or found["only"] or "").lower() == "l":
            keep = -keep
    explodes = bool(found["explodes"])
    return Term(number, int(found["sides"]), -1 if sign == "-" else 1, keep, explodes)


def _target(text: str, at: int) -> tuple[Needed, int] | None:
    for pattern, under in ((_AT_LEAST, False), (_AT_MOST, True)):
        if found := pattern.match(text, at):
            (score,) = filter(None, found.groups())
            return Needed(int(score), under), found.end()
    if found := _BEYOND.match(text, at):
        score, under = found[2], found[1] == "<"
        return Needed(int(score) + (-1 if under else 1), under), found.end()
    return None


def _with_next_part(read: Expression, text: str, at: int) -> tuple[Expression, int] | None:
    if read.target is None and (found_target := _target(text, at)):
        target, end = found_target
        return replace(read, target=target), end
    if found := _MORE.match(text, at):
        return replace(read, terms=(*read.terms, _term(found, found["sign"]))), found.end()
    # In `6d6 3+ - 10 marines` the dash may only set the reason off.
    may_be_dash = read.target is not None and text.startswith(" - ", at)
    if not may_be_dash and (found := _BONUS.match(text, at)):
        return replace(read, bonus=read.bonus + int(found[1] + found[2])), found.end()
    if read.again is None and (found := _REROLL.match(text, at)):
        again: Again = "ones" if found["ones"] else "failures"
        return replace(read, again="ones and twos" if found["twos"] else again), found.end()
    return None


def _reason(read: Expression, rest: str) -> str:
    """What follows the dice, unless it looks like a part of the roll that was not read."""
    words = rest.lstrip(" ,.")
    if _MULTIPLIER.match(rest):
        raise Refusal(_HOW_TO_MULTIPLY)
    if _EXPLODING_IN_WORDS.search(words) and not any(term.explodes for term in read.terms):
        raise Refusal(
            "To add a die for each 6 write 6d6! or 6d6! 4+, or else put that in the reason box."
        )
    if read.again and _MORE_TO_REROLL.search(words):
        raise Refusal(
            "I re-roll ones, ones and twos, or failures, "
            "so write 10d6 4+ rr1, 10d6 4+ rr1-2 or 10d6 4+ rrf."
        )
    if _JOINED_ON.match(rest) or _LIKE_DICE.match(words):
        raise Refusal(_UNREADABLE)
    if read.target is not None and _ANOTHER_TARGET.search(words):
        raise Refusal("A roll has one target, as in 10d6 3+, so put any other in the reason box.")
    if _REROLL_IN_WORDS.search(words) or (read.target is None and _TARGET_IN_WORDS.search(words)):
        raise Refusal(
            "Put the target and any re-roll straight after the dice, "
            "as in 10d6 3+ rr1 to hit or 2d6 8- Leadership."
        )
    if _KEEPING_IN_WORDS.search(words) and not any(term.keep for term in read.terms):
        raise Refusal("To keep the highest die write 2d6kh1, or for the lowest two 3d6kl2.")
    reason = words.lstrip(" ,:#-")
    if len(reason) > limits.NAME:
        raise Refusal(f"That reason is too long, so use {limits.NAME} letters at most.")
    return reason


def _checked(read: Expression) -> Expression:
    terms = read.terms
    sound = all(term.number >= 1 and 2 <= term.sides <= limits.SIDES for term in terms)
    if not sound or sum(term.number for term in terms) > limits.DICE or len(terms) > _MOST_TERMS:
        raise Refusal(f"Roll 1 to {limits.DICE} dice, with 2 to {limits.SIDES:,} sides each.")
    if read.target is not None and read.is_sum and read.dice_that_count >= POOL:
        raise Refusal(
            "Four or more dice are tested one by one, so write them like 10d6 4+, "
            "or leave the target out for a total."
        )
    if read.again == "failures" and read.target is None:
        raise Refusal("Re-rolling failures needs a target, so write it like 10d6 3+ rrf.")
    if read.again == "failures" and Way.TOTAL in read.ways and any(t.explodes for t in terms):
        raise Refusal("I can't re-roll a total that explodes, so leave the re-roll out.")
    if all(term.sides != 66 for term in terms):
        return read
    if terms != (Term(1, 66),) or read.target is not None or read.again:
        raise Refusal("A D66 is read as tens and units, so roll one at a time, with no target.")
    return replace(read, terms=(Term(2, 6),), d66=True)


def parse(typed: str) -> Expression:
    text = tidy(typed[: limits.NOTE]).translate(_AS_PHONES_TYPE)
    text = _TARGET_IN_BRACKETS.sub(r" \1", text)
    first = _FIRST.match(text)
    if not first:
        raise Refusal(_HOW_TO_MULTIPLY if _MULTIPLIER.match(text) else _UNREADABLE)
    read, at = Expression((_term(first),), int(first["multiplier"] or 1)), first.end()
    while part := _with_next_part(read, text, at):
        read, at = part
    return _checked(replace(read, reason=_reason(read, text[at:])))
