"""What every format calls a Crusade unit's figures and honours. Names are in lower case."""

import re
from typing import get_args

from rules.lists.models import ListedHonour, RelicTier
from rules.lists.names import short

TALLIES = {
    "experience points": "xp",
    "experience": "xp",
    "xp": "xp",
    "enemy units destroyed": "kills",
    "kills": "kills",
    "battles played": "battles_played",
    "battles survived": "battles_survived",
}
TRACKER = re.compile(r"\b(?:points|tally|fragments)\b(?: \(.*\))?$")
"""Names that no wargear or honour has."""


def honour(name: str, menu: str, weapon: str = "") -> ListedHonour:
    """An honour of the kind that its menu, column or label names."""
    if re.search("weapon (?:mod|enhancement)", f"{menu} {name.lower()}"):
        return ListedHonour(name=name, kind="weapon modification", weapon=short(weapon))
    if "relic" in menu:
        tier = next((tier for tier in get_args(RelicTier) if tier.lower() in menu), None)
        return ListedHonour(name=name, kind="relic", tier=tier, weapon=short(weapon))
    return ListedHonour(name=name, weapon=short(weapon))
