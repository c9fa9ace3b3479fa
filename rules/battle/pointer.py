"""What a control of `/postbattle` or `/battle start` says about the game, in its subject."""

from dataclasses import dataclass
from typing import Self

from rules.engine.sheets import whole_number

ANY_GUEST = "Guest"
_LONGEST_NAME = 32


@dataclass(frozen=True, slots=True)
class Pointer:
    """It reads `7`, `guest Sam` or `game c4`, perhaps after `another `, or else `chosen`."""

    roster: int = 0
    """The opponent's roster."""
    guest: str | None = None
    arranged: str = ""
    another: bool = False
    """The player has seen the games that it might be, and says that it is none of them."""
    chosen: bool = False
    """The player has seen the result on the card of the control's battle, and means that one."""

    @classmethod
    def parse(cls, subject: str) -> Self:
        who = subject.removeprefix("another ")
        word, _, rest = who.partition(" ")
        return cls(
            whole_number(who),
            rest if word == "guest" else None,
            rest if word == "game" else "",
            another=who != subject,
            chosen=word == "chosen",
        )

    def __str__(self) -> str:
        if self.chosen:
            return "chosen"
        if self.arranged:
            return f"game {self.arranged}"
        who = str(self.roster) if self.guest is None else f"guest {self.guest[:_LONGEST_NAME]}"
        return f"another {who}" if self.another else who
