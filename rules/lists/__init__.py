"""Reading army lists: `read_file` for an upload and `read_text` for a paste."""

from rules.lists.bounds import LARGEST_FILE
from rules.lists.models import ArmyList, ListedEnhancement, ListedHonour, ListedUnit
from rules.lists.reading import read_file, read_text

__all__ = [
    "LARGEST_FILE",
    "ArmyList",
    "ListedEnhancement",
    "ListedHonour",
    "ListedUnit",
    "read_file",
    "read_text",
]
