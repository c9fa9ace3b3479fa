"""Reading army lists: `read_file` for an upload and `read_text` for a paste."""

from rules.lists.bounds import LARGEST_FILE
from rules.lists.models import ArmyList, ListedEnhancement, ListedGame, ListedHonour, ListedUnit
from rules.lists.reading import read_file, read_text
from rules.lists.text.priced_line import PricedLine, read_priced_line

__all__ = [
    "LARGEST_FILE",
    "ArmyList",
    "ListedEnhancement",
    "ListedGame",
    "ListedHonour",
    "ListedUnit",
    "PricedLine",
    "read_file",
    "read_priced_line",
    "read_text",
]
