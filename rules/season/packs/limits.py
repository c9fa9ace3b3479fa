"""How much a pack may hold."""

from rules.engine import limits

ALLIANCES = 12
COUNTERS = 40
PLACES = 500
QUESTIONS = 10
AWARDS = 100
PHASES = 60
ENTRIES = 100
"""The limit of any other list, such as a question's options or the terms of the score."""
LONGEST_LIST = 1_000
"""A list longer than this is refused before its entries are looked at."""
HOLDER = 2 * limits.NAME
"""A starting holder may be a roster's name together with its player's."""
KEY_PARTS = 8
FIGURE = limits.FIGURE
KILOBYTES = 256
