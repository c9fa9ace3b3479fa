"""Reading history under the present names of a pack's parts.

A line holds the names of its day, so each later rename is applied to it as it is read. Nothing
stored is changed.
"""

import copy
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from rules.campaign.game import AnyGame
from rules.engine.log import Note
from rules.engine.questions import Form
from rules.season.ledger import current, records
from rules.season.packs.models import SORTS, Pack

RENAMED = "Renamed"
"""The heading of the lines that tell of a rename, which have to keep both names."""


@dataclass(frozen=True)
class Retelling:
    """The renames of a season, each with its time and a pattern that finds its names."""

    renames: list[tuple[float, re.Pattern[str], dict[str, str]]]

    @classmethod
    def of(cls, game: AnyGame) -> Self:
        renames = []
        for renaming in current.renames(game):
            # A roster called "Red Corsairs" does not follow the alliance "Red".
            names = renaming.names | {r.name: r.name for r in game.directory.rosters.values()}
            longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
            renames.append((renaming.at, re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)"), names))
        return cls(renames)

    def text(self, text: str, written_at: float) -> str:
        for at, pattern, names in self.renames:
            if written_at < at:
                text = _replaced(text, pattern, names)
        return text

    def notes(self, notes: Iterable[Note], written_at: float) -> list[Note]:
        """What a unit has gained keeps the name that it was given."""

        def retold(note: Note) -> Note:
            if note.unit or note.heading == RENAMED:
                return note
            text, heading = self.text(note.text, written_at), self.text(note.heading, written_at)
            return note.model_copy(update={"text": text, "heading": heading})

        return [*map(retold, notes)] if self.renames else [*notes]

    def form(self, form: Form, asked_at: float) -> Form:
        """A past entry's form, which was drawn from the pack of its day."""
        if not self.renames:
            return form
        retold = partial(self.text, written_at=asked_at)
        questions = [*map(copy.copy, form.questions)]
        for question in questions:
            question.label = retold(question.label)
            question.options = [
                replace(o, name=retold(o.name), hint=retold(o.hint)) for o in question.options
            ]
        intro = []
        for block in form.intro:
            lines = [retold(line) if isinstance(line, str) else line for line in block.lines]
            intro.append(replace(block, lines=lines))
        return replace(form, questions=questions, intro=intro)


def _replaced(text: str, pattern: re.Pattern[str], names: dict[str, str]) -> str:
    return pattern.sub(lambda found: names.get(found[0], found[0]), text)


def note_renames(game: AnyGame, old: Pack | None) -> None:
    """Keep what the change from `old` to the present pack does to the words of earlier lines."""
    new = current.pack(game)
    if old is None or new is None:
        return
    names = []
    for sort in SORTS:
        now = new.names(sort)
        names += [(part.name, now.get(part.id, part.name)) for part in old.parts(sort)]
    changed = {was: name for was, name in names if was != name}
    if not changed:
        return
    kept = {was: was for was, name in names if was == name and any(n in was for n in changed)}
    # In a line, a name of digits alone can't be told from a figure.
    words = {was: name for was, name in (changed | kept).items() if any(map(str.isalpha, was))}
    current.renames(game).append(records.Renaming(at=game.now.timestamp(), names=words))
