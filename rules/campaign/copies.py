"""The stored documents of one campaign, as far as they have been loaded.

Rules cannot wait for a database. When they reach for something that is not here, `NotLoaded`
stops the run, and the service fetches it and runs them again, just as it does for an answer.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, cast

from rules.engine.refusal import Refusal
from rules.engine.stored import Document
from rules.engine.text import Named

D = TypeVar("D", bound=Document)


class Battles(NamedTuple):
    """A group of battles, which the database can find without reading any."""

    roster: int = 0
    """Only those in which this roster has a seat."""
    waiting: bool = False
    """Only those that wait for a report."""
    uncounted: bool = False
    """Only those that are in no standings: live, unconfirmed, disputed or void."""


Wanted = str | Battles
"""What rules can ask to have loaded: one key, every key with a prefix, or a group of battles."""


class Stored(NamedTuple):
    format: int
    body: str

    @classmethod
    def of(cls, document: Document) -> "Stored":
        return cls(document.format(), document.model_dump_json())


class NotLoaded(Exception):
    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted


class Unreadable(Refusal):
    """A stored document is damaged. Whatever can do without it leaves it out."""


@dataclass
class LoadedDocuments:
    stored: dict[str, Stored] = field(default_factory=dict)
    fetched: set[Wanted] | None = None
    """The keys and groups asked of the database so far. None when everything is here."""
    _parsed: dict[tuple[str, Stored], Document] = field(default_factory=dict)

    def has(self, wanted: Wanted) -> bool:
        if self.fetched is None or wanted in self.fetched or wanted in self.stored:
            return True
        kind = "battle" if isinstance(wanted, Battles) else wanted.partition("/")[0]
        return f"{kind}/" in self.fetched

    def require(self, wanted: Wanted) -> None:
        if not self.has(wanted):
            raise NotLoaded(wanted)

    def parsed(self, key: str, model: type[D]) -> D:
        """A document only to be read, parsed once for all the runs of one request.

        Parsing every roster again for each run would hold the write lock too long.
        """
        stored = self.stored[key]
        if (key, stored) not in self._parsed:
            self._parsed[key, stored] = _read(model, key, stored)
        return cast(D, self._parsed[key, stored])

    def read_all(self, prefix: str, model: type[D]) -> dict[str, D]:
        """Every document of a kind, by the rest of its key. They are only to be read."""
        self.require(prefix)
        return {
            key.removeprefix(prefix): self.parsed(key, model)
            for key in self.stored
            if key.startswith(prefix)
        }


def _read(model: type[D], key: str, stored: Stored) -> D:
    try:
        return model.load(*stored)
    except ValueError:
        what = key.replace("/", " ")
        raise Unreadable(
            f"The record of {what} is damaged, so ask the host to restore a backup."
        ) from None


@dataclass
class WorkingCopies:
    """One run's working copies of the documents it has opened."""

    loaded: LoadedDocuments
    opened: dict[str, Document] = field(default_factory=dict)
    blanks: set[str] = field(default_factory=set)
    """The keys that have no stored document, and were opened as their kind's default."""
    twins: dict[int, tuple[Named, str]] = field(default_factory=dict)
    """The units that shared a name when their roster was opened, with their labels, by `id()`."""
    read_only: bool = False
    """Nothing changes these, so what is worked out from many of them can be kept in `memo`."""
    memo: dict[Wanted, Any] = field(default_factory=dict)
    """Or a page about 200 rosters would go through every battle for each of them."""

    def get(self, key: str, model: type[D], *, or_blank: bool = False) -> D | None:
        if key not in self.opened:
            self.loaded.require(key)
            if key in self.loaded.stored and self.read_only:
                self.opened[key] = self.loaded.parsed(key, model)
            elif key in self.loaded.stored:
                self.opened[key] = _read(model, key, self.loaded.stored[key])
            elif or_blank:
                self.opened[key] = model()
                self.blanks.add(key)
            else:
                return None
        document = self.opened[key]
        assert isinstance(document, model)
        return document

    def numbered(self, prefix: str, group: Battles | None = None) -> list[int]:
        """The numbers of the documents under a prefix, once `group` (or all) is loaded."""
        self.loaded.require(prefix if group is None else group)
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
