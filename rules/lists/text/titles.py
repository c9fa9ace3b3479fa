"""Telling a text list's title from its first unit, when both have points."""

from dataclasses import dataclass
from functools import cached_property

from rules.lists.names import fold_head
from rules.lists.text import roles, words
from rules.lists.text.lines import Line
from rules.lists.text.prices import Price

# The smallest size of game, and more than nearly any unit costs.
_ARMY_SIZED = 500
_YEARS = range(2000, 2100)
_AMBIGUOUS = "may be a unit or the title, so move a unit further down or take a title’s number out"


def take_title(lines: list[Line]) -> Line | None:
    """Find the title that has points. It and the game's size are marked as notes."""
    if _is_ruled_title(lines):
        lines[0].kind = "note"
        return lines[0]
    priced = [at for at, line in enumerate(lines) if line.kind == "priced"]
    if not priced or not _is_title(lines, priced):
        return None
    title = lines[priced[0]]
    title.kind = "note"
    if len(priced) > 1 and _is_battle_size(lines, priced[1]):
        lines[priced[1]].kind = "note"
    return title


def _is_ruled_title(lines: list[Line]) -> bool:
    """A first heading, in the player's own words, whose points would cover every unit."""
    first = lines[0]
    if first.kind != "heading" or not first.price or words.is_heading(first.key):
        return False
    units = (line.price for line in lines if line.kind == "priced" and not line.bullet)
    spent = sum(price.points for price in units if price and not price.extra)
    return first.points == spent or first.points >= max(spent, _ARMY_SIZED)


def _is_title(lines: list[Line], priced: list[int]) -> bool:
    at, *later = priced
    first, between = lines[at], lines[at + 1 : later[0] if later else None]
    assert first.price
    if _units_have_begun(lines[:at]) or _is_written_as_a_unit(first, between):
        return False
    if any(map(_frames_an_army, between)) or (later and _is_battle_size(lines, later[0])):
        return True
    if not later:
        return bool(between) and _is_army_sized(first.price)
    return _Opening(first, first.price, between, [lines[i] for i in later]).is_title()


@dataclass(frozen=True)
class _Opening:
    """A first priced line that only a comparison with the later ones can place."""

    line: Line
    price: Price
    between: list[Line]
    later: list[Line]

    def is_title(self) -> bool:
        if self._names_an_army():
            return True
        if self._is_set_apart():
            return self._adds_up() or self._states_a_size()
        if self._adds_up() and (len(self._units) > 2 or self.price.points >= 2 * _ARMY_SIZED):
            raise self.line.refusal(_AMBIGUOUS)
        return False

    @cached_property
    def _units(self) -> list[Price]:
        bullets = _bullets_like(self.later[0])
        return [line.price for line in self.later if line.price and line.bullet[:1] in bullets]

    @property
    def _spent(self) -> int:
        return sum(unit.points for unit in self._units)

    def _adds_up(self) -> bool:
        return self.price.points == self._spent

    def _is_set_apart(self) -> bool:
        second, *rest = self.later
        if self.between or second.bullet or self.price.style != self._units[0].style:
            return True
        return second.apart and bool(rest) and not rest[0].apart

    def _names_an_army(self) -> bool:
        if not words.ARMY.search(self.line.name):
            return False
        return self._is_set_apart() or self._adds_up() or self.price.points >= _ARMY_SIZED

    def _states_a_size(self) -> bool:
        points = self.price.points
        if self.price.style in ("bracket", "word"):
            # These become the list's total, so a unit taken for the title shows as a shortfall.
            exported = any(line.apart for line in self.between) and points >= self._spent
            return exported or _is_army_sized(self.price)
        if self.price.style != "bare":
            return False
        if _is_army_sized(self.price) and (points % words.GAME_SIZE_STEP == 0 or points in _YEARS):
            return True
        if self._units[0].style != "bare" and (self.between or self.later)[0].apart:
            raise self.line.refusal(_AMBIGUOUS)
        return False


def _units_have_begun(above: list[Line]) -> bool:
    return any(
        line.kind in ("total", "attached")
        or (line.kind == "heading" and words.is_heading(line.key))
        for line in above
    )


def _is_written_as_a_unit(line: Line, below: list[Line]) -> bool:
    if line.bullet or (line.price and line.price.rest.startswith(":")):
        return True
    if roles.of_label(line.key.rstrip(" #0123456789")):
        return True
    return bool(below) and below[0].kind == "text" and _is_beneath(below[0], line)


def _is_army_sized(price: Price) -> bool:
    return price.points >= _ARMY_SIZED and "titan" not in fold_head(price.name)


def _bullets_like(line: Line) -> str:
    """The first characters of the bullets that rank with this line's."""
    return "0123456789#" if line.bullet[:1].isdigit() else line.bullet[:1]


def _is_beneath(line: Line, unit: Line) -> bool:
    return bool(line.bullet) or line.depth > unit.depth or line.text[:1].isdigit()


def _frames_an_army(line: Line) -> bool:
    if line.kind == "note" and line.price:
        return bool(words.BATTLE_SIZE.fullmatch(line.name))
    return line.kind == "force"


def _is_battle_size(lines: list[Line], at: int) -> bool:
    """Whether a line is the app's "Strike Force (2000 Points)", a round figure in the header."""
    line = lines[at]
    if not line.price or line.price.style != "bracket" or line.price.rest:
        return False
    above, below = lines[at - 1], lines[at + 1 : at + 2]
    return (
        line.points in range(_ARMY_SIZED, 10_001, _ARMY_SIZED)
        and any(other.kind == "text" if line.apart else not other.price for other in below)
        and above.kind == "text"
        and not above.bullet
        and not any(_is_beneath(other, line) for other in below)
    )
