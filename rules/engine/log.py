"""What a procedure says it did: the preview, the public report and the journal's lines."""

import copy
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from pydantic import Field

from rules.engine.sheets import Block, Button, Target
from rules.engine.stored import FrozenModel
from rules.engine.text import Named, Namer, dotted, own_name


class Note(FrozenModel):
    text: str
    heading: str = ""
    unit: str = ""
    roster: int = 0
    """0 is the roster that acted."""
    plain: str = Field("", exclude=True)
    """A few words for the text that other units can share, if it is nothing to talk about."""


class Award(FrozenModel):
    """Why a unit's experience changed. Kept in the journal, so rosters do not grow with age."""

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
    """Every change, with its reason."""
    brief: list[Note] = field(default_factory=list)
    """If it has any lines, the preview and the post show them, and the notes are a tap away."""
    summary: str = ""
    """A few words of totals. A post that has them shows them and the news, and not the notes."""
    headlines: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """News that the services add, such as who reported for whom. A correction keeps it."""
    awards: list[Award] = field(default_factory=list)
    private: list[Block] = field(default_factory=list)
    """Blocks for the player's eyes only: never posted or journalled."""
    public: list[Block] = field(default_factory=list)
    """Blocks for the post but not the journal, for mentions and times."""
    buttons: list[Button] = field(default_factory=list)
    """Buttons under the post, for anyone to tap."""
    offers: list[Button] = field(default_factory=list)
    """What the player may want to do next."""
    shortcuts: list[Button] = field(default_factory=list)
    """Offers that are no reason to show a receipt to someone who tapped a public card."""
    then: Target | None = None
    """A `view` to show in place of the receipt, so that a private tally pad stays on screen."""
    pings: list[int] = field(default_factory=list)
    """People to call to the public post."""
    strikes: str = ""
    """For an action that corrects: the key of a document whose entry is to be left out."""
    is_final: bool = False
    """This run has done something that no undo could take back."""
    name_of: Namer = own_name
    is_own_doing: Callable[[Note], bool] = lambda flag: True
    """Whether a flag is for something that the player did, and not a correction."""

    def copy(self) -> "Log":
        return Log(**{name: copy.copy(value) for name, value in vars(self).items()})

    def news(self, text: str) -> None:
        """Add a line that the club will talk about. The change still needs its own note."""
        self.headlines.append(text)

    def flag(self, heading: str, text: str) -> None:
        """Mark, in the notes and the news, something that was done after dice were seen."""
        if self.is_own_doing(Note(text=text, heading=heading)):
            self.line(text, heading)
            self.news(f"❗ {heading}: {text}")

    def line(self, text: str, heading: str = "") -> None:
        self.notes.append(Note(text=text, heading=heading))

    def unit(self, unit: Named, text: str, *, of: Named | None = None, plain: str = "") -> None:
        """A line about a unit of the acting roster, or of the roster `of`."""
        heading = f"{self.name_of(unit)} ({self.name_of(of)})" if of else self.name_of(unit)
        roster = int(of.id) if of else 0
        self.notes.append(
            Note(text=text, heading=heading, unit=str(unit.id), roster=roster, plain=plain)
        )

    def award(self, unit: Named, occasion: str, amount: int, reasons: Sequence[str] = ()) -> None:
        """Record, for the unit's card, experience that the procedure has just given it."""
        if amount or reasons:
            self.awards.append(
                Award(unit=str(unit.id), occasion=occasion, amount=amount, reasons=reasons)
            )

    def absorb(self, theirs: "Log", roster: Named) -> None:
        """Take in what was logged as if by another roster."""
        own, name = {"roster": int(roster.id)}, self.name_of(roster)
        self.awards += [award.model_copy(update=own) for award in theirs.awards]
        for note in theirs.notes:
            heading = f"{note.heading} ({name})" if note.unit else name
            self.notes.append(note.model_copy(update=own | {"heading": heading}))

    def roster(self, roster: Named, text: str) -> None:
        self.notes.append(Note(text=text, heading=self.name_of(roster), roster=int(roster.id)))


def _groups(notes: Iterable[Note]) -> Iterable[list[Note]]:
    groups: dict[tuple[int, str], list[Note]] = {}
    for note in notes:
        groups.setdefault((note.roster, note.unit or note.heading), []).append(note)
    return groups.values()


def _block(group: Sequence[Note], under: str = "") -> Block:
    return Block(group[-1].heading or under, [note.text for note in group])


def grouped(notes: Iterable[Note], under: str = "") -> list[Block]:
    """One block for each unit or heading, in the order they first appear."""
    return [_block(group, under) for group in _groups(notes)]


def folded(notes: Iterable[Note]) -> list[Block]:
    """Group notes as `grouped` does, but units with the same plain outcome share a last block."""
    groups, alike = [*_groups(notes)], dict[str, list[str]]()

    def outcome(group: Sequence[Note]) -> str:
        return dotted(*(note.plain for note in group)) if all(n.plain for n in group) else ""

    for group in groups:
        alike.setdefault(outcome(group), []).append(group[-1].heading)
    shared = {plain: names for plain, names in alike.items() if plain and len(names) > 1}
    return [
        *(_block(group) for group in groups if outcome(group) not in shared),
        *(Block(plain, [", ".join(names)]) for plain, names in shared.items()),
    ]


def as_lines(notes: Iterable[Note]) -> list[str]:
    """One line for each unit or heading, and the other lines as they are."""
    lines: list[str] = []
    for block in grouped(notes):
        texts = [str(line) for line in block.lines]
        lines += [f"{block.heading}: {'; '.join(texts)}"] if block.heading else texts
    return lines
