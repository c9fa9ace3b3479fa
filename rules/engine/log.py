"""What a procedure says it did: the preview, the public report and the journal's lines."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel, ConfigDict

from rules.engine.sheets import Block, Button, Target
from rules.engine.text import Named


class Note(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    text: str
    heading: str = ""
    unit: str = ""
    roster: int = 0
    """0 is the roster that acted."""


class Award(BaseModel):
    """Why a unit's experience changed. Kept in the journal, so rosters do not grow with age."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    unit: str
    occasion: str
    amount: int
    reasons: Sequence[str] = ()
    roster: int = 0


@dataclass
class Log:
    title: str = ""
    """Replaces the action's title in the post and the history."""
    notes: list[Note] = field(default_factory=list)
    awards: list[Award] = field(default_factory=list)
    private: list[Block] = field(default_factory=list)
    """For the player's eyes only: never posted or journalled."""
    public: list[Block] = field(default_factory=list)
    """Added to the post but not to the journal, for mentions and times."""
    offers: list[Button] = field(default_factory=list)
    """What the player may want to do next."""
    then: Target | None = None
    """A `view` to show in place of the receipt, so that a private tally pad stays on screen."""
    pings: list[int] = field(default_factory=list)
    """People to call to the public post."""

    def line(self, text: str, heading: str = "") -> None:
        self.notes.append(Note(text=text, heading=heading))

    def unit(self, unit: Named, text: str, *, of: Named | None = None) -> None:
        """A line about a unit of the acting roster, or of the roster `of`."""
        heading = f"{unit.name} ({of.name})" if of else unit.name
        roster = int(of.id) if of else 0
        self.notes.append(Note(text=text, heading=heading, unit=str(unit.id), roster=roster))

    def award(self, unit: Named, occasion: str, amount: int, reasons: Sequence[str] = ()) -> None:
        """Record, for the unit's card, experience that the procedure has just given it."""
        if amount or reasons:
            self.awards.append(
                Award(unit=str(unit.id), occasion=occasion, amount=amount, reasons=reasons)
            )

    def absorb(self, theirs: "Log", roster: Named) -> None:
        """Take in what was logged as if by another roster."""
        own = {"roster": int(roster.id)}
        self.awards += [award.model_copy(update=own) for award in theirs.awards]
        for note in theirs.notes:
            heading = f"{note.heading} ({roster.name})" if note.unit else roster.name
            self.notes.append(note.model_copy(update=own | {"heading": heading}))

    def roster(self, roster: Named, text: str) -> None:
        self.notes.append(Note(text=text, heading=roster.name, roster=int(roster.id)))


def grouped(notes: Iterable[Note]) -> list[Block]:
    """One block for each unit or heading, in the order they first appear."""
    groups: dict[tuple[int, str], list[Note]] = {}
    for note in notes:
        groups.setdefault((note.roster, note.unit or note.heading), []).append(note)
    return [Block(group[-1].heading, [note.text for note in group]) for group in groups.values()]
