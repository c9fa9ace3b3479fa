"""Telling a text list's title from its first unit, when both have points."""

from rules.engine.text import fold
from rules.lists import words
from rules.lists.lines import Line
from rules.lists.names import head

# The smallest size of game, and more than nearly any unit costs.
_ARMY_SIZED = 500
_YEARS = range(2000, 2100)
_AMBIGUOUS = "may be a unit or the title, so move a unit further down or take a title’s number out"


def take_title(lines: list[Line]) -> Line | None:
    """Find the title that has points. It and the game's size are marked as notes."""
    priced = [at for at, line in enumerate(lines) if line.kind == "priced"]
    if not priced or not _is_title(lines, priced):
        return None
    title = lines[priced[0]]
    title.kind = "note"
    if len(priced) > 1 and _is_battle_size(lines, priced[1]):
        lines[priced[1]].kind = "note"
    return title


def _is_title(lines: list[Line], priced: list[int]) -> bool:
    at, *later = priced
    first = lines[at]
    assert first.price
    points, name = first.price.points, fold(head(first.price.name))
    under_heading = any(words.is_heading(line.key) for line in lines[:at] if line.kind == "heading")
    has_total = any(line.kind == "total" for line in lines[:at])
    if under_heading or has_total or first.bullet or first.price.rest.startswith(":"):
        return False
    between = lines[at + 1 : later[0] if later else None]
    if between and between[0].kind == "text" and _is_beneath(between[0], first):
        return False
    if any(map(_frames_an_army, between)) or (later and _is_battle_size(lines, later[0])):
        return True
    if not later:
        return points >= _ARMY_SIZED and bool(between) and "titan" not in name
    second = lines[later[0]]
    units = [
        line.price for i in later if (line := lines[i]).price and line.bullet[:1] in _like(second)
    ]
    adds_up = points == sum(price.points for price in units)
    set_apart = (
        bool(between)
        or bool(second.bullet)
        or first.price.style != units[0].style
        or (second.apart and len(later) > 1 and not lines[later[1]].apart)
    )
    if words.ARMY.search(name) and (set_apart or adds_up or points >= _ARMY_SIZED):
        return True
    if not set_apart:
        if adds_up and (len(units) > 2 or points >= 2 * _ARMY_SIZED):
            raise first.refusal(_AMBIGUOUS)
        return False
    if adds_up:
        return True
    if first.price.style in ("bracket", "word"):
        # These points become the list's total, so a unit taken for the title shows as a shortfall.
        exported = any(line.apart for line in between) and points >= sum(u.points for u in units)
        return exported or (points >= _ARMY_SIZED and "titan" not in name)
    is_round = points >= _ARMY_SIZED and (points % 250 == 0 or points in _YEARS)
    if first.price.style == "bare" and is_round and "titan" not in name:
        return True
    if first.price.style == "bare" != units[0].style and lines[at + 1].apart:
        raise first.refusal(_AMBIGUOUS)
    return False


def _like(line: Line) -> str:
    """The first characters of the bullets that rank with this line's."""
    return "0123456789#" if line.bullet[:1].isdigit() else line.bullet[:1]


def _is_beneath(line: Line, unit: Line) -> bool:
    return bool(line.bullet) or line.depth > unit.depth or line.text[:1].isdigit()


def _frames_an_army(line: Line) -> bool:
    if line.kind == "note" and line.price:
        return bool(words.BATTLE_SIZE.fullmatch(fold(head(line.price.name))))
    return line.kind == "force"


def _is_battle_size(lines: list[Line], at: int) -> bool:
    """The app's "Strike Force (2000 Points)" in any language: a round figure amid the header."""
    line = lines[at]
    if not line.price or line.price.style != "bracket" or line.price.rest:
        return False
    above, below = lines[at - 1], lines[at + 1 : at + 2]
    return (
        line.price.points in range(_ARMY_SIZED, 10_001, _ARMY_SIZED)
        and any(other.kind == "text" if line.apart else not other.price for other in below)
        and above.kind == "text"
        and not above.bullet
        and not any(_is_beneath(other, line) for other in below)
    )
