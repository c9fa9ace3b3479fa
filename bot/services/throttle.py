from collections import Counter

from bot.services.request import Actor
from rules.engine import limits
from rules.engine.refusal import Refusal


class Throttle:
    """Counts each person's commands in the present minute, and remembers no other."""

    def __init__(self) -> None:
        self._minute = 0
        self._commands: Counter[int] = Counter()

    def check(self, actor: Actor) -> None:
        minute = int(actor.now.timestamp() // 60)
        if minute > self._minute:
            self._minute, self._commands = minute, Counter()
        self._commands[actor.person.id] += 1
        if self._commands[actor.person.id] > limits.COMMANDS_A_MINUTE:
            raise Refusal("That is too many commands at once, so wait a minute and try again.")
