"""Reading army lists."""

from rules.lists.models import ArmyList, ListedEnhancement, ListedHonour, ListedUnit

__all__ = ["ArmyList", "ListedEnhancement", "ListedHonour", "ListedUnit"]
