"""What a control of `/postbattle` or `/battle start` says about the game, in its subject."""

from dataclasses import dataclass
from typing import Self

from rules.engine.people import reference, user_in
from rules.engine.sheets import whole_number

ANY_GUEST = "Guest"
UNDECIDED = "?"
"""It starts the subject of a control whose roster only says whose army is meant, and not which."""
_LONGEST_NAME = 32


@dataclass(frozen=True, slots=True)
class Pointer:
    """One of `7`, `7?`, `guest Sam`, `person 81`, `game c4` or `chosen`, after any `another `."""

    roster: int = 0
    """The opponent's roster."""
    guest: str | None = None
    """A guest's name, or a reference to one who was picked from the server's members."""
    arranged: str = ""
    another: bool = False
    """The player has seen the games that it might be, and says that it is none of them."""
    chosen: bool = False
    """The player has seen the result on the card of the control's battle, and means that one."""
    any_army: bool = False
    """The roster only says who the opponent is. Which of their armies it was is still to ask."""

    @classmethod
    def parse(cls, subject: str) -> Self:
        subject = subject.removeprefix(UNDECIDED)
        who = subject.removeprefix("another ")
        word, _, rest = who.partition(" ")
        guests = {"guest": rest, "person": reference(whole_number(rest))}
        return cls(
            whole_number(who.removesuffix("?")),
            guests.get(word),
            rest if word == "game" else "",
            another=who != subject,
            chosen=word == "chosen",
            any_army=word.endswith("?"),
        )

    def __str__(self) -> str:
        if self.chosen:
            return "chosen"
        if self.arranged:
            return f"game {self.arranged}"
        who = str(self.roster) if self.guest is None else f"guest {self.guest[:_LONGEST_NAME]}"
        if user := user_in(self.guest or ""):
            who = f"person {user}"
        who += "?" if self.any_army else ""
        return f"another {who}" if self.another else who
