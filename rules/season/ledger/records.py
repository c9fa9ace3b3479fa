"""What is stored. No record holds a total, so none waits on another to be undone or struck out.

A `position` is a number that only rises, taken when a record first stands. At 0 the document is
blank: never written, or undone.
"""

from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import Field

from rules.campaign.documents import Document, Model
from rules.season.packs.models import Counter, Level, Pack, Value

Holder = str | int | tuple[int, str]
"""An alliance's name, a roster's id, or a roster's id with a unit's."""


class Pay(NamedTuple):
    """An award as it was granted, for each result. A tuple, since a season has thousands."""

    counter: str
    """Empty if it takes a place: `place`, or else as many as the player picked."""
    place: str
    unit: str
    won: int | None
    draw: int | None
    lost: int | None
    margin_over: int | None
    first: int
    """0 for no limit."""
    award: int
    """The same for every grant of one award, also under a later pack."""


class Paid(Model):
    """Currency that was given to a roster there and then, and that the fold leaves alone."""

    currency: str
    amount: int
    roster: int
    award: int = 0


class Terms(Model):
    """How counters and places were kept before a change of pack."""

    until: int
    counters: list[Counter]
    places_held_by: Level


class Ended(Model):
    position: int
    """That of the entry which holds its `PhaseEnd`."""
    resets: list[str] | None = None
    """The counters that started again. None until another phase has opened."""


class Season(Document):
    """The pack in force and the phase reached. Only organisers write it."""

    pack: Pack | None = None
    earlier: list[Terms] = []
    ended: list[Ended] = []

    @property
    def phase(self) -> int:
        return len(self.ended) + 1


class Membership(Document):
    """A roster's alliance now. Records keep the one that they were earned for."""

    alliance: str = ""
    first_name: str = ""
    """Its name before any renaming, by which a pack may have given it places."""


class Stakes(Document):
    """What a battle pays everyone in it. Like the battle's header, it is never undone."""

    position: int = 0
    phase: int = 0
    alliances: dict[int, str] = {}
    """By roster, for those that had one."""
    answers: dict[str, Value] = {}
    pays: tuple[Pay, ...] = ()


class Earnings(Document):
    """What one side's own answers earned it in a battle."""

    position: int = 0
    answers: dict[str, Value] = {}
    pays: tuple[Pay, ...] = ()
    picks: tuple[str, ...] = ()
    paid: tuple[Paid, ...] = ()


class Signature(Model):
    by: int
    at: datetime
    why: str = ""


class Claim(Model):
    kind: Literal["claim"] = "claim"
    name: str
    roster: int
    alliance: str
    earnings: Earnings
    taken_back: Signature | None = None


class Change(Model):
    """A counter moved by hand, or spent."""

    kind: Literal["change"] = "change"
    counter: str
    holder: Holder
    amount: int
    place: str = ""
    alliance: str = ""
    """The roster's, at the time."""


class NewHolder(Model):
    kind: Literal["holder"] = "holder"
    place: str
    holder: str | int | None


class NewKind(Model):
    kind: Literal["kind"] = "kind"
    place: str
    new_kind: str


class Ranking(Model):
    rank_by: str
    counter: str
    """Empty if the leader takes the place."""
    amounts: list[int]
    is_currency: bool = False


class PhaseEnd(Model):
    kind: Literal["phase"] = "phase"
    rankings: list[Ranking]
    alliances: list[str]
    members: dict[int, str]
    """The rosters then playing, each with its alliance."""
    paid: tuple[Paid, ...] = ()


Deed = Claim | Change | NewHolder | NewKind | PhaseEnd


class Entry(Document):
    """Whatever happens outside a battle. Each is a document of its own, keyed by its position."""

    position: int = 0
    phase: int = 0
    signed: Signature | None = None
    deed: Deed | None = Field(None, discriminator="kind")
