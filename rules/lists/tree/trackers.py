"""A codex's trackers in a roster tree, and names for the choices that no field holds."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rules.engine.text import distinct
from rules.lists.crusade import TALLIES, TRACKER
from rules.lists.names import MOST_NAMES, head, label, short
from rules.lists.tree.parsing import Selection

Path = tuple[str, ...]
"""The menus and choices that lead to a selection, outermost first."""

_LONGEST_PATH = 8
_COUNTED = re.compile(
    r"\b(?:points?|victories|biomass|threat|glory|parts|sources|influence|power|domination"
    r"|dark gods|resources?|tokens)\b"
)
_SETUP = re.compile(
    r"configuration|allegiance|rite of war|army list|playtest|detachment|show|battle size"
    r"|reference|(?:command|reaction) points"
)
_WORKED_OUT = re.compile(r"(?:crusade|detachment|command|reaction) points|points$")
_FIGURES = {"supply limit", "supply used", "requisition points", "requisition point"}


def path_to(selection: Selection, above: Path) -> Path:
    menus = (menu.strip() for menu in head(selection.group).split("::"))
    return (*above, *filter(None, menus))[:_LONGEST_PATH]


def is_tracker(selection: Selection) -> bool:
    """Whether a selection among Crusade's menus is there for its number, and not as a choice."""
    if selection.count > 1:
        return True
    if selection.selections:
        return False
    name = label(selection.name)
    return bool(TRACKER.search(name) or (_COUNTED.search(name) and not selection.profiles))


class Counters:
    def __init__(self) -> None:
        self._found: list[tuple[str, Path, int]] = []

    def add(self, selection: Selection, path: Path) -> None:
        if name := short(selection.name):
            self._found.append((name, path, selection.count))

    def by_name(self, leftovers: "Leftovers") -> dict[str, int]:
        kept = self._found[:MOST_NAMES]
        leftovers.choices += [name for name, _, _ in self._found[MOST_NAMES:]]
        times = Counter(name for name, _, _ in kept)
        names = [
            short(f"{name} ({path[-1]})")
            if path and (times[name] > 1 or label(name) in TALLIES)
            else name
            for name, path, _ in kept
        ]
        return {name: value for name, (_, _, value) in zip(distinct(names), kept, strict=True)}


@dataclass
class Leftovers:
    """What a file holds that is not brought in."""

    choices: list[str] = field(default_factory=list)
    spent: Counter[str] = field(default_factory=Counter)

    def add(self, selection: Selection, path: Path) -> None:
        """Name a choice after its rule, as in "Logistics Points: Surplus (Materiel)"."""
        name = short(selection.name)
        menus = [menu for menu in path if label(menu) != "crusade"]
        if menus:
            rule = next((menu for menu in menus if TRACKER.search(label(menu))), menus[0])
            under = f" ({menus[-1]})" if len(menus) > 2 and menus[-1] != rule else ""
            name = f"{rule}: {name}{under}"
        self.choices.append(name)

    def add_spending(self, selection: Selection) -> None:
        """What was paid from a tracker does not say what is left in it, so it is no counter."""
        for cost in selection.costs:
            name = label(cost.name)
            if cost.value >= 1 and TRACKER.search(name) and not _WORKED_OUT.match(name):
                self.spent[short(cost.name)] += round(cost.value)

    def names(self) -> list[str]:
        return [*self.choices, *(f"{total:,} {name} spent" for name, total in self.spent.items())]


class ForceOptions:
    """Sorts a force's selections that are not units."""

    def __init__(self, options: Iterable[Selection], leftovers: Leftovers) -> None:
        self.book = ""
        self.counters = Counters()
        self._leftovers = leftovers
        for option in options:
            if label(option.name) == "order of battle":
                self._sort(option.selections, ())
            elif not _is_setup(option):
                self._sort([option], ())

    def _sort(self, selections: Sequence[Selection], above: Path) -> None:
        # A tracker that stands at 1 looks like a choice, but for the others in its menu.
        counted = {each.group for each in selections if each.group and each.count > 1}
        for selection in selections:
            if label(selection.name) in _FIGURES:
                continue
            path = path_to(selection, above)
            self._leftovers.add_spending(selection)
            if path and label(path[-1]) == "current campaign":
                self.book = short(selection.name)
            elif is_tracker(selection) or (selection.group in counted and not selection.profiles):
                self.counters.add(selection, path)
            elif not selection.selections:
                self._leftovers.add(selection, path)
            self._sort(selection.selections, (*path, short(selection.name)))


def _is_setup(option: Selection) -> bool:
    if _SETUP.search(label(option.name)):
        return True
    filed_so = any(_SETUP.search(label(category.name)) for category in option.categories)
    return filed_so and not is_tracker(option)
