"""The units of a text list, each from its own line and those beneath it."""

import re

from rules.engine.text import fold
from rules.lists import names
from rules.lists.crusade import TALLIES
from rules.lists.models import ListedEnhancement, ListedUnit
from rules.lists.text import fields, labels, leaders, links, roles, words
from rules.lists.text.labels import Labelled
from rules.lists.text.lines import Line
from rules.lists.text.squads import Squad, has_rank, lost_indentation
from rules.lists.text.unit_lines import UnitLines

_MOST_DETAILS = 200
_MOST_TAGS = 10
_MODELS = re.compile(
    rf"(\d{{1,3}}) {words.MODELS}|{words.MODELS} ?: ?(\d{{1,3}})|[x×] ?(\d{{1,3}})"
)
_ASIDE = re.compile(r"(?:[^:(\[]|\([^()]*\)|\[[^\[\]]*\])*")
_NOTES = "Notes beside units"


def read_units(units: list[UnitLines], warlord: str) -> tuple[list[ListedUnit], list[str]]:
    """The units, and names for what was beside them and is not read."""
    written = [source.price.name for source in units]
    if labels.are_row_numbers(written):
        written = [name.partition(" ")[2] for name in written]
    flush = lost_indentation(units)
    readers = [
        _Reader(source, labelled, flush=flush)
        for source, labelled in zip(units, labels.without_slots(written), strict=True)
    ]
    leaders.mark([reader.member for reader in readers], warlord)
    return [r.finish() for r in readers], [name for r in readers for name in r.unread]


class _Reader:
    def __init__(self, source: UnitLines, labelled: Labelled, *, flush: bool) -> None:
        self._source = source
        self._unit = unit = ListedUnit(name="", points=source.price.points)
        self.member = leaders.Member(unit, source.group, source.keywords)
        self.unread: list[str] = []
        unit.keywords = list(labelled.keywords)
        self._read_name(labelled.name)
        inline = self._read_rest()
        gear = [line for line in source.details[:_MOST_DETAILS] if not self._take(line)]
        squad = Squad(unit.name, gear, flush=flush)
        for text in (inline, *squad.wargear()):
            fields.add_wargear(unit, text)
        unit.models = unit.models or squad.count()
        unit.characters = squad.characters(inline.split(", ")[:_MOST_DETAILS])
        self._is_one_model = bool(gear) and not squad.models
        for cell in source.price.cells:
            if not fields.add_cell(unit, cell, source.line):
                self.unread.append(cell.heading)

    def finish(self) -> ListedUnit:
        unit = self._unit
        unit.keywords = names.keywords([*self.member.heading, *unit.keywords])
        unit.wargear, unit.notes = names.unique(unit.wargear), names.unique(unit.notes)
        # Since 11th edition a squad may have an Enhancement too, so any other sign comes first.
        if unit.enhancement and not (unit.keywords or self.member.is_led or (unit.models or 1) > 1):
            unit.keywords = ["Character"]
        if not unit.models and self._is_one_model and unit.has("Character"):
            unit.models = 1
        return unit

    def _read_name(self, written: str) -> None:
        name, models = labels.without_count(labels.without_tags(names.head(written), self._tag))
        self._unit.name, self._unit.legends = names.datasheet(name), names.is_legends(name)
        self._unit.models = models or self._unit.models
        if not re.search(r"[^\W\d_]", self._unit.name):
            raise self._source.line.refusal("has no unit’s name, so write it as “Name, 100”")

    def _read_rest(self) -> str:
        """Take in what follows the points, and give any wargear that is there."""
        price = self._source.price
        aside = _ASIDE.match(price.rest)
        end = aside.end() if aside else 0
        wargear = [price.rest[end:].lstrip(": ")]
        for note in [*price.notes, labels.without_tags(names.head(price.rest[:end]), self._tag)]:
            said = note.strip(" ,;-–—|·*★")
            if names.is_legends(said):
                self._unit.legends = True
            elif has_rank(names.fold_head(said)) and not roles.of(fold(said)):
                wargear.append(said)
            elif not fields.is_nothing(said) and not self._tag(said, any_role=True):
                self._unit.notes.append(said)
                self.unread.append(_NOTES)
        return ", ".join(filter(None, wargear))

    def _tag(self, text: str, *, any_role: bool = False) -> bool:
        """Take in a tag such as "Warlord" or "leads the Wardens", and say whether it is one."""
        find = roles.of_label if any_role else roles.of_tag
        parts = re.split("[,/]", names.fold_head(text))[:_MOST_TAGS]
        given = [find(part.strip()) for part in parts]
        if all(given):
            self._unit.keywords += [keyword for each in given for keyword in each]
            return True
        line = Line(self._source.line.number, text.strip())
        line.find_key()
        return self._take(line)

    def _take(self, line: Line) -> bool:
        """Take in a line that says something of the unit, and leave one of models or wargear."""
        unit, price, folded = self._unit, line.price, line.folded
        if line.key and self._take_keyed(line):
            return True
        if link := links.link(line.text):
            self.member.links.append(link)
        elif roles.is_warlord(line.key or folded):
            unit.keywords += roles.of_label(line.key or folded)
            fields.add_wargear(unit, line.value)
        elif counted := _MODELS.fullmatch(folded):
            unit.models = int(counted[counted.lastindex or 0])
        elif price and price.extra and self.member.is_character and not unit.enhancement:
            unit.enhancement = ListedEnhancement(name=names.short(price.name), points=price.points)
        else:
            return "|" in line.text
        return True

    def _take_keyed(self, line: Line) -> bool:
        unit, key = self._unit, line.key
        if words.ENHANCEMENT.fullmatch(key):
            fields.enhance(unit, line.value)
        elif key == "keywords":
            fields.add_keywords(unit, line.value)
        elif key == "categories":
            unit.keywords += line.value.split(",")[: names.MOST_NAMES]
            # BattleScribe prints them all, where a player types those that seem to matter.
            unit.keywords_complete = True
        elif key in TALLIES:
            fields.add_number(unit, TALLIES[key], line.value, line)
        elif words.HONOURS.fullmatch(key) or words.SCARS.fullmatch(key):
            fields.add_honours(unit, key, line.value)
        elif words.WARGEAR.fullmatch(key) and "|" not in line.value:
            fields.add_wargear(unit, line.value)
        else:
            return bool(words.RULES.fullmatch(key))
        return True
