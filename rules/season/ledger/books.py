"""Everything that the fold reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.battle.model import Battle
from rules.season.ledger.records import Claim, DeedRecord, Earnings, Season, Stakes
from rules.season.packs.models import Pack


class Member(NamedTuple):
    id: int
    name: str
    alliance: str = ""
    retired: bool = False
    former_name: str = ""


@dataclass
class Books:
    """The season's records. Blank ones may be included, and are passed over."""

    season: Season
    members: Sequence[Member] = ()
    battles: Sequence[Battle] = ()
    stakes: Mapping[int, Stakes] = field(default_factory=dict)
    """Each battle's stakes, by its number."""
    earnings: Mapping[tuple[int, int], Earnings] = field(default_factory=dict)
    """What each report earned, by battle and roster."""
    deeds: Sequence[DeedRecord] = ()

    @property
    def pack(self) -> Pack:
        assert self.season.pack is not None, "a campaign with no pack has no books"
        return self.season.pack

    @property
    def claims(self) -> list[tuple[DeedRecord, Claim]]:
        """Each claim with its record, newest first."""
        newest = sorted(self.deeds, key=lambda record: -record.position)
        return [(e, e.deed) for e in newest if isinstance(e.deed, Claim)]
