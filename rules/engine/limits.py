"""Warclerk's own limits. Discord's are in `bot.ui`."""

UNITS = 200
ROSTERS = 200
ROSTERS_EVER = 400
"""This limit counts the rosters that have retired too."""
ARMIES_A_PLAYER = 5
ROSTERS_A_PLAYER = 10
"""This limit counts a player's retired rosters too, and no non-player army."""
CAMPAIGNS = 50
SEATS = 8
CHALLENGES_A_PLAYER = 5
OWN_COUNTERS = 40
OWN_COUNTERS_A_UNIT = 10
FIGURE = 1_000_000
TABLE_ROWS = 200
SHORT_LIST = 25
"""A longer list takes a screen of its own, and a longer range of numbers is typed."""
NAME = 80
NOTE = 1_000
STORY = 4_000
PASTE = 4_000
DICE = 500
SIDES = 1_000
COMMANDS_A_MINUTE = 60
POSTS_A_MINUTE = 60
SHARES_A_MINUTE = 6
