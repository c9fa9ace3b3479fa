"""Crusade progress in a roster tree: a unit's tallies, trackers, honours and scars."""

import re
from dataclasses import dataclass

from rules.lists.crusade import TALLIES, TRACKER, honour
from rules.lists.models import ListedUnit
from rules.lists.names import MOST_NAMES, label, short
from rules.lists.tree.parsing import Selection
from rules.lists.tree.trackers import Counters, Leftovers, Path, is_tracker, path_to

_MENU = re.compile(
    r"battle (?:honou?r|trait|scar)|crusade relic|weapon (?:modification|enhancement)"
)
_MENU_ITSELF = re.compile(rf"(?:{_MENU.pattern})s?")
_TALLY_MENU = re.compile(r"(?:battle |combat )?tallies|crusade(?: card)?")


@dataclass(frozen=True, slots=True)
class Place:
    """Where in its unit a selection sits."""

    menu: str = ""
    """The honour or scar menus that enclose it, in lower case."""
    weapon: str = ""
    path: Path = ()
    """The path is empty outside Crusade's menus."""


class Progress:
    """Takes one unit's progress from its selections."""

    def __init__(self, unit: ListedUnit, leftovers: Leftovers) -> None:
        self.counters = Counters()
        self.unit = unit
        self._leftovers = leftovers

    def record(self, selection: Selection, place: Place) -> Place | None:
        """Note any progress that the selection is, and give the place of what it holds.

        None means that it is not progress.
        """
        name, path = label(selection.name), path_to(selection, place.path)
        if name in TALLIES:
            self._tally(selection, path)
            return place
        if selection.type != "upgrade":
            return None
        self._leftovers.add_spending(selection)
        if TRACKER.search(name) and _is_only_a_number(selection):
            self.counters.add(selection, path)
            return place
        return self._honour(selection, place) or self._codex_rule(selection, place, path)

    def _tally(self, selection: Selection, path: Path) -> None:
        field = TALLIES[label(selection.name)]
        # A codex rule may keep a "Battles Played" of its own.
        if field != "xp" and len(path) > 1 and not _TALLY_MENU.fullmatch(label(path[-1])):
            self.counters.add(selection, path)
        else:
            setattr(self.unit, field, selection.count)

    def _honour(self, selection: Selection, place: Place) -> Place | None:
        unit, name = self.unit, label(selection.name)
        kinds = (profile.type_name for profile in selection.profiles[:3])
        menu = " ".join([place.menu, *map(label, [selection.group, *kinds])])
        if _MENU_ITSELF.fullmatch(name) and selection.selections:
            return Place(f"{menu} {name}"[-500:], place.weapon)
        if not (_costs_an_honour(selection) or _MENU.search(menu) or _MENU_ITSELF.fullmatch(name)):
            return None
        if len(unit.honours) + len(unit.scars) < MOST_NAMES and (shown := short(selection.name)):
            if "battle scar" in menu:
                unit.scars.append(shown)
            else:
                unit.honours.append(honour(shown, menu, place.weapon))
        return Place(weapon=place.weapon)

    def _codex_rule(self, selection: Selection, place: Place, path: Path) -> Place | None:
        """Anything else among Crusade's menus: a tracker, or a choice that no field holds."""
        is_the_menu = label(selection.name) == "crusade"
        is_under_it = bool(path) and label(path[0]).partition(" ")[0] == "crusade"
        if not (is_the_menu or is_under_it) or "enhancement" in label(selection.group):
            return None
        if is_tracker(selection):
            self.counters.add(selection, path)
        elif not selection.selections and not is_the_menu:
            self._leftovers.add(selection, path)
        return Place(place.menu, place.weapon, (*path, short(selection.name)))


def _costs_an_honour(selection: Selection) -> bool:
    return any("battle honour" in label(cost.name) and cost.value for cost in selection.costs)


def _is_only_a_number(selection: Selection) -> bool:
    return not (selection.selections or selection.points or _costs_an_honour(selection))
