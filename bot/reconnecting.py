"""How long a shard waits before it tries to reach Discord again."""

import random
import time
from collections import deque

_LONGEST_WAIT = 45
_LOGINS_IN_A_ROW = 5
_SECONDS_A_LOGIN = 120
"""Discord resets a token after 1,000 logins in a day, counted over all of its shards."""


class Backoff:
    """Stands in for discord.py's, whose waits grow to 17 minutes while the network is down.

    A try that reaches nobody costs nothing, so only logins are rationed.
    """

    def __init__(self, shards_in_all: int) -> None:
        self._period = _LOGINS_IN_A_ROW * _SECONDS_A_LOGIN * shards_in_all
        self._logins: deque[float] = deque(maxlen=_LOGINS_IN_A_ROW)
        self._wait = 1

    def note_login(self) -> None:
        self._logins.append(time.monotonic())
        self._wait = 1

    def delay(self) -> float:
        self._wait = min(2 * self._wait, _LONGEST_WAIT)
        wait = random.uniform(self._wait / 2, self._wait)
        if len(self._logins) == _LOGINS_IN_A_ROW:
            return max(wait, self._logins[0] + self._period - time.monotonic())
        return wait
