"""Screens, described without Discord.

Every string here is plain text. `bot.ui` escapes it, adds the markup and pages what is long, so
no rule can leak a player's markdown or pass one of Discord's limits.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal


@dataclass(frozen=True, slots=True)
class Mention:
    """A person. They are named, unless the post pings them: Discord may not know a silent id."""

    user: int
    name: str = ""


@dataclass(frozen=True, slots=True)
class Channel:
    channel: int


@dataclass(frozen=True, slots=True)
class Moment:
    """A time, shown in each reader's own zone."""

    at: datetime
    day_only: bool = False


@dataclass(frozen=True, slots=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True, slots=True)
class Verbatim:
    """Text to be copied, such as an email address, which escaping would put a hidden space in."""

    text: str


Span = str | Mention | Channel | Moment | Link | Verbatim
Line = str | tuple[Span, ...]


def plain_text(line: Line) -> str:
    """A line without its links and times."""
    return line if isinstance(line, str) else "".join(s for s in line if isinstance(s, str))


@dataclass(frozen=True, slots=True)
class Target:
    """Where a control leads. An id left at 0 is taken from the sheet that holds the control."""

    verb: str
    name: str = ""
    subject: str = ""
    roster: int = 0
    battle: int = 0
    campaign: int = 0

    @property
    def number(self) -> int:
        """The subject as an id, or 0 if it is not one."""
        return whole_number(self.subject)


def whole_number(text: str) -> int:
    """A number from a control, which anyone can forge: 0 unless it would fit the database."""
    return int(text) if text.isdecimal() and len(text) < 20 and int(text) < 2**63 else 0


def do(action: str, subject: str = "", *, roster: int = 0, battle: int = 0) -> Target:
    """Start an action. `subject` reaches the procedure as `game.subject`; keep it under 40."""
    return Target("do", action, subject, roster, battle)


def view(name: str, subject: str = "", *, roster: int = 0, battle: int = 0) -> Target:
    """Open one of the system's `views`."""
    return Target("view", name, subject, roster, battle)


def unit_card(unit: str) -> Target:
    return Target("roster", subject=unit)


def report(battle: int = 0) -> Target:
    return Target("report", battle=battle)


def battle_story() -> Target:
    """The form for a battle's mission, story and photo."""
    return Target("story", "write")


def repost(live_sheet: str) -> Target:
    """Move one of the battle's live sheets to the foot of the channel."""
    return Target("repost", subject=live_sheet)


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    target: Target
    style: Literal["plain", "primary", "success", "danger"] = "plain"
    hint: str = ""
    """Shown under the label when the button is an entry of a `Menu`."""


CANCEL = Button("Cancel", Target("dismiss"))


@dataclass(frozen=True, slots=True)
class Menu:
    prompt: str
    entries: Sequence[Button]


@dataclass(frozen=True, slots=True)
class NewRow:
    """Ends a row of buttons, where their places matter."""


Control = Button | Menu | NewRow


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph: a bold heading, lines, and small print."""

    heading: str = ""
    lines: Sequence[Line] = ()
    small: Line = ""
    button: Button | None = None
    """The button is drawn beside the text."""
    entry: Button | None = None
    """The entry is listed in the menu of whichever page the block lands on."""
    section: bool = False
    """Starts a new part of the sheet: a rule above it, and a larger heading."""


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str = ""
    lines: Sequence[Line] = ()
    """A few short lines under the title, repeated on every page."""
    blocks: Sequence[Block] = ()
    controls: Sequence[Control] = ()
    small: Line = ""
    menu_prompt: str = "Open a unit"
    colour: int | None = None
    source: Target | None = None
    """Set by services: draws this sheet again, for paging, and lends its ids to the controls."""
    photo: int = 0
    """Set by services: the id of a kept photo, to show under the title."""
