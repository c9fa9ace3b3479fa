"""Everything that the fold reads."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rules.battle.model import Battle
from rules.season.ledger.records import Claim, DeedRecord, Earnings, Season, Stakes
from rules.season.packs.models import Pack


class Member(NamedTuple):
    id: int
    name: str
    alliance: str = ""
    retired: bool = False
    player: int = 0
    """0 for a non-player army."""
    non_player: bool = False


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
    by_roster_until: int = 0
    """The last position at which an award's `first` counted by roster, and not by player."""
    starting: Mapping[str, int] = field(default_factory=dict)
    """By place, the roster that holds it at the start, where rosters hold places."""

    @property
    def pack(self) -> Pack:
        assert self.season.pack is not None, "a campaign with no pack has no books"
        return self.season.pack

    @property
    def claims(self) -> list[tuple[DeedRecord, Claim]]:
        """Each claim with its record, newest first."""
        newest = sorted(self.deeds, key=lambda record: -record.position)
        return [(e, e.deed) for e in newest if isinstance(e.deed, Claim)]

    def counted_with(self, roster: int, position: int) -> Sequence[int]:
        """The rosters that share this one's `first`, for the record at a position: its player's."""
        if position <= self.by_roster_until:
            return [roster]
        return self._same_player.get(roster, [roster])

    def other_armies_among(self, rosters: Collection[int]) -> dict[int, list[int]]:
        """For each of these rosters, the others of them that its player has."""
        return {
            roster: [one for one in armies if one != roster and one in rosters]
            for roster, armies in self._same_player.items()
            if len(armies) > 1 and roster in rosters
        }

    @cached_property
    def _same_player(self) -> dict[int, list[int]]:
        """By roster, all of its player's. Each erased player has a stand-in id of their own."""
        by_player: dict[int, list[int]] = {}
        for member in self.members:
            by_player.setdefault(member.player, []).append(member.id)
        return {m.id: by_player[m.player] for m in self.members if not m.non_player}
