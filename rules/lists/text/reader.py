"""Reading a text list, whether an app exported it or a player typed it."""

import re

from rules.engine import limits
from rules.engine.refusal import Refusal
from rules.lists import games, names
from rules.lists.models import ArmyList
from rules.lists.text import pairs, sigmar
from rules.lists.text.lines import Line, scan
from rules.lists.text.list_facts import ListFacts
from rules.lists.text.outline import Outline
from rules.lists.text.runs import points_of, units_among
from rules.lists.text.sums import mark_sums
from rules.lists.text.titles import take_title
from rules.lists.text.unit import read_units

_FULL_PASTE = range(limits.PASTE - 20, limits.PASTE + 1)


def read_lines(text: str) -> ArmyList:
    if re.search(r'<roster |"roster" ?: ?\{', text[:5000]):
        raise Refusal("That roster has other text above it, so send it just as it was exported.")
    lines = pairs.split_links(scan(text))
    if not lines:
        raise Refusal("That list is empty, so give one unit a line, as in “Name, 100”.")
    sigmar.mark(lines)
    title = _take_title_and_sums(lines)
    outline = Outline(lines, title)
    facts = ListFacts(lines, title, outline.preamble, outline.points, len(text) in _FULL_PASTE)
    total = facts.total()
    outline.check_doubts(total)
    if not outline.units:
        raise Refusal(
            "That list has no units with points, so give one unit a line, as in “Name, 100”."
        )
    units, unread = read_units(outline.units, facts.warlord())
    name, faction = facts.name(), facts.faction()
    named_on = (title or lines[0]) if name else None
    clues = [faction, *outline.game_clues(named_on)]
    game = games.of_text(named_on.text if named_on else "", clues)
    return ArmyList(
        name=name,
        faction=faction,
        game=game.key,
        game_name=game.name,
        units=units,
        total=total,
        supply_limit=facts.figure("supply limit"),
        requisition_points=facts.figure("requisition points", "rp"),
        unread=names.unread(unread),
    )


def _take_title_and_sums(lines: list[Line]) -> Line | None:
    """Set apart the lines that have points and are no units. Gives the title, if it is one."""
    pairs.mark_pairs(lines)
    title = take_title(lines)
    totals = {line.points for line in lines if line.kind == "total" and line.price}
    if title is None:
        return take_title(lines) if mark_sums(lines, totals) else None
    if mark_sums(lines, {*totals, title.points}) or title.points >= points_of(units_among(lines)):
        return title
    # What looked like a title may be only the first of several headings.
    title.kind = "priced"
    mark_sums(lines, totals)
    if title.kind != "priced":
        return None
    title.kind = "note"
    return title
