"""How much a reader takes on, and the refusals that the readers share."""

from rules.engine import limits
from rules.engine.refusal import Refusal

MEGABYTE = 1024 * 1024
LARGEST_FILE = 8 * MEGABYTE
LARGEST_UNZIPPED = 32 * MEGABYTE
DEEPEST = 64
LARGEST_NUMBER = 999_999

# Size alone does not bound the work: 8 MB holds two million empty elements. Each figure below
# leaves room for `limits.UNITS` units of the wordiest export.
MOST_ZIPPED_FILES = 100
MOST_XML_PARTS = 600_000
MOST_XML_LETTERS = 8_000_000
MOST_JSON_PARTS = 250_000
MOST_ELEMENTS = 80_000
MOST_SELECTIONS = 20_000
MOST_LINES = 10_000
LONGEST_LINE = limits.PASTE
LONGEST_TEXT = 300_000

_EXPORTS = "a .rosz, .ros, .json or .txt export from your list builder"
TOO_DEEP = f"That file is nested more than {DEEPEST} levels deep, so send {_EXPORTS}."
TOO_LARGE = (
    f"That list is larger than {LARGEST_FILE // MEGABYTE} MB, so send it as a .rosz or as text."
)
TOO_MUCH = (
    f"That file holds far more than a list of {limits.UNITS} units would, "
    "so export one army on its own."
)
DAMAGED = "That file is cut off or damaged, so export the list again and send all of it."
NOT_UTF8 = "That file is not UTF-8 text, so save it as UTF-8 or paste the list."


def check_units(units: int) -> None:
    if units > limits.UNITS:
        raise Refusal(f"That list has more than {limits.UNITS} units, so take some out of it.")


def not_a_list(what: str) -> Refusal:
    return Refusal(f"That file is {what}, so send {_EXPORTS}.")
