"""How often one person may do what costs the channel or the host something."""

from collections import Counter
from datetime import datetime
from enum import Enum

from rules.engine import limits
from rules.engine.refusal import Refusal


class Use(Enum):
    """A tap that only redraws a card or a screen is none of these, so play is never slowed."""

    COMMAND = "commands", limits.COMMANDS_A_MINUTE
    POST = "posts", limits.POSTS_A_MINUTE
    SHARE = "shares", limits.SHARES_A_MINUTE


class Throttle:
    """Counts each person's uses in the present minute, and remembers no other."""

    def __init__(self) -> None:
        self._minute = 0
        self._uses: Counter[tuple[int, Use]] = Counter()

    def check(self, person: int, now: datetime, use: Use) -> None:
        minute, (what, most) = int(now.timestamp() // 60), use.value
        if minute > self._minute:
            self._minute, self._uses = minute, Counter()
        self._uses[person, use] += 1
        if self._uses[person, use] > most:
            raise Refusal(f"That is too many {what} at once, so wait a minute and try again.")
