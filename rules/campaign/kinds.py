"""Every kind of document, and how each is stored, loaded, undone and exported."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING

from rules.campaign.documents import Awards, Battle, Campaign, Directory, Document, PermanentRecord

if TYPE_CHECKING:
    from rules.campaign.system import AnySystem


class Loads(Enum):
    ALWAYS = auto()
    """With the campaign, for every request."""
    ALONE = auto()
    """When a rule reaches for it."""
    WITH_BATTLE = auto()
    """With the rest of a battle that it has a part in."""
    FROM_JOURNAL = auto()
    """It is never saved, but put together from the entries that still stand."""


@dataclass(frozen=True, eq=False)
class Kind:
    pattern: str
    """Its keys, which are stored and so never change."""
    model: Callable[["AnySystem"], type[Document]]
    loads: Loads
    _: KW_ONLY
    undone: bool = True
    blank_if_absent: bool = False
    exported_as: str = ""
    """Its field in a campaign's JSON, if it has one."""

    @cached_property
    def name(self) -> str:
        return self.pattern.partition("/")[0]

    @property
    def prefix(self) -> str:
        return f"{self.name}/"

    @property
    def of_battle(self) -> bool:
        return "{battle}" in self.pattern

    @property
    def of_roster(self) -> bool:
        return "{roster}" in self.pattern

    def key(self, *, battle: int = 0, roster: int = 0) -> str:
        return self.pattern.format(battle=battle, roster=roster)


CAMPAIGN = Kind("campaign", lambda system: Campaign, Loads.ALWAYS, exported_as="campaign")
SETTINGS = Kind("settings", lambda system: system.settings, Loads.ALWAYS, exported_as="settings")
STATE = Kind("state", lambda system: system.state, Loads.ALWAYS, exported_as="state")
PERMANENT = Kind(
    "almanac", lambda system: PermanentRecord, Loads.ALWAYS, undone=False, exported_as="almanac"
)
ROSTER = Kind(
    "roster/{roster}", lambda system: system.roster, Loads.WITH_BATTLE, exported_as="rosters"
)
BATTLE = Kind(
    "battle/{battle}", lambda system: Battle, Loads.WITH_BATTLE, undone=False, exported_as="battles"
)
SIDE = Kind(
    "side/{battle}/{roster}", lambda system: system.side, Loads.WITH_BATTLE, exported_as="sides"
)
DIRECTORY = Kind(
    "directory", lambda system: Directory, Loads.ALONE, undone=False, blank_if_absent=True
)
AWARDS = Kind("awards/{roster}", lambda system: Awards, Loads.FROM_JOURNAL, blank_if_absent=True)

KINDS = {
    kind.name: kind
    for kind in (CAMPAIGN, SETTINGS, STATE, PERMANENT, ROSTER, BATTLE, SIDE, DIRECTORY, AWARDS)
}


def kind_of(key: str) -> Kind:
    return KINDS[key.partition("/")[0]]


def battle_in(key: str) -> int:
    """The battle that a key names, or 0."""
    return int(key.split("/")[1]) if kind_of(key).of_battle else 0


def roster_in(key: str) -> int:
    """The roster that a key names, or 0."""
    return int(key.rpartition("/")[2]) if kind_of(key).of_roster else 0
