"""Everything that the fold reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from rules.campaign.documents import Roster, Seat
from rules.season.ledger.records import Claim, Earnings, Entry, Membership, Season, Stakes
from rules.season.packs.models import Pack


class Header(Protocol):
    """A battle's header, as it now stands."""

    @property
    def number(self) -> int: ...

    @property
    def seats(self) -> Sequence[Seat]: ...

    @property
    def status(self) -> str: ...

    @property
    def counts(self) -> bool: ...

    @property
    def winner(self) -> int | None: ...

    @property
    def score(self) -> tuple[int, int] | None:
        """Team 0's, then team 1's."""


class Member(NamedTuple):
    id: int
    name: str
    alliance: str = ""
    retired: bool = False
    first_name: str = ""

    @classmethod
    def of(cls, roster: Roster, membership: Membership) -> "Member":
        return cls(
            roster.id, roster.name, membership.alliance, roster.retired, membership.first_name
        )


@dataclass
class Books:
    """Blank records may be included, and are passed over."""

    season: Season
    members: Sequence[Member] = ()
    battles: Sequence[Header] = ()
    stakes: Mapping[int, Stakes] = field(default_factory=dict)
    """By battle."""
    earnings: Mapping[tuple[int, int], Earnings] = field(default_factory=dict)
    """By battle and roster."""
    entries: Sequence[Entry] = ()

    @property
    def pack(self) -> Pack:
        assert self.season.pack is not None, "a campaign with no pack has no books"
        return self.season.pack

    @property
    def claims(self) -> list[tuple[Entry, Claim]]:
        """Those not taken back, newest first."""
        newest = sorted(self.entries, key=lambda entry: -entry.position)
        return [(e, e.deed) for e in newest if isinstance(e.deed, Claim) and not e.deed.taken_back]
