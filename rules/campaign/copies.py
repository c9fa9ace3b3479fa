"""The stored documents of one campaign, as far as they have been loaded.

Rules cannot wait for a database. When they reach for something that is not here, `NotLoaded`
stops the run, and the service fetches it and runs them again, just as it does for an answer.
"""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from rules.campaign.documents import Document
from rules.engine.text import Named

D = TypeVar("D", bound=Document)

UNFINISHED = "unfinished"
"""The group of battles that wait for a report. Any other group is a key prefix."""


class Stored(NamedTuple):
    format: int
    body: str

    @classmethod
    def of(cls, document: Document) -> "Stored":
        return cls(document.format(), document.model_dump_json())


class NotLoaded(Exception):
    def __init__(self, wanted: str) -> None:
        self.wanted = wanted


@dataclass
class LoadedDocuments:
    stored: dict[str, Stored] = field(default_factory=dict)
    fetched: set[str] | None = None
    """The keys and groups asked of the database so far. None when everything is here."""

    def require(self, wanted: str) -> None:
        if self.fetched is not None and wanted not in self.fetched and wanted not in self.stored:
            raise NotLoaded(wanted)


@dataclass
class WorkingCopies:
    """One run's working copies of the documents it has opened."""

    loaded: LoadedDocuments
    opened: dict[str, Document] = field(default_factory=dict)
    blanks: set[str] = field(default_factory=set)
    """The keys that have no stored document, and were opened as their kind's default."""
    twins: dict[int, tuple[Named, str]] = field(default_factory=dict)
    """By identity, the units that shared a name when their roster was opened, and their labels."""

    def get(self, key: str, model: type[D], *, or_blank: bool = False) -> D | None:
        if key not in self.opened:
            self.loaded.require(key)
            if key in self.loaded.stored:
                self.opened[key] = model.load(*self.loaded.stored[key])
            elif or_blank:
                self.opened[key] = model()
                self.blanks.add(key)
            else:
                return None
        document = self.opened[key]
        assert isinstance(document, model)
        return document

    def numbered(self, prefix: str, group: str = "") -> list[int]:
        """The numbers of the documents under a prefix, once `group` (or all) is loaded."""
        self.loaded.require(group or prefix)
        keys = {*self.loaded.stored, *self.opened}
        return sorted(int(key.removeprefix(prefix)) for key in keys if key.startswith(prefix))

    def changes(self) -> dict[str, Stored]:
        """The documents that differ from those loaded, checked to be sure that they load again."""
        changed = {}
        for key, document in self.opened.items():
            model, before = type(document), self.loaded.stored.get(key)
            if before is None and key in self.blanks:
                before = Stored.of(model())
            after = Stored.of(document)
            if after != before:
                reloaded = model.load(*after)
                if before is None or reloaded != model.load(*before):
                    changed[key] = after
        return changed
