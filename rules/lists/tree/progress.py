"""Crusade progress in a roster tree: tallies, honours and scars."""

import re
from dataclasses import dataclass
from typing import get_args

from rules.lists.models import HonourKind, ListedHonour, ListedUnit, RelicTier
from rules.lists.names import MOST_NAMES, label, short
from rules.lists.tree.parsing import Selection

TALLIES = {
    "experience points": "xp",
    "experience": "xp",
    "xp": "xp",
    "enemy units destroyed": "kills",
    "kills": "kills",
    "battles played": "battles_played",
    "battles survived": "battles_survived",
}

_MENU = re.compile(
    r"battle (?:honou?r|trait|scar)|crusade relic|weapon (?:modification|enhancement)"
)
_MENU_ITSELF = re.compile(rf"(?:{_MENU.pattern})s?")


@dataclass(frozen=True, slots=True)
class Place:
    """Where in its unit a selection sits."""

    menu: str = ""
    """The honour or scar menus that enclose it, in lower case."""
    weapon: str = ""


def record(unit: ListedUnit, selection: Selection, place: Place) -> Place | None:
    """Note any progress that the selection is, and give the place of what it holds.

    None means that it is not progress.
    """
    name = label(selection.name)
    if name in TALLIES:
        setattr(unit, TALLIES[name], max(0, round(selection.number)))
        return place
    if selection.type != "upgrade":
        return None
    kinds = (profile.type_name for profile in selection.profiles[:3])
    menu = " ".join([place.menu, *map(label, [selection.group, *kinds])])
    if _MENU_ITSELF.fullmatch(name) and selection.selections:
        return Place(f"{menu} {name}"[-500:], place.weapon)
    priced = any("battle honour" in label(cost.name) and cost.value for cost in selection.costs)
    if not (priced or _MENU.search(menu) or _MENU_ITSELF.fullmatch(name)):
        return None
    if len(unit.honours) + len(unit.scars) < MOST_NAMES and (shown := short(selection.name)):
        if "battle scar" in menu:
            unit.scars.append(shown)
        else:
            unit.honours.append(_honour(shown, menu, place.weapon))
    return Place(weapon=place.weapon)


def _honour(name: str, menu: str, weapon: str) -> ListedHonour:
    kind: HonourKind = "trait"
    tier = None
    if re.search("weapon (?:modification|enhancement)", f"{menu} {name.lower()}"):
        kind = "weapon modification"
    elif "relic" in menu:
        kind = "relic"
        tier = next((tier for tier in get_args(RelicTier) if tier.lower() in menu), None)
    return ListedHonour(name=name, kind=kind, tier=tier, weapon=short(weapon))
