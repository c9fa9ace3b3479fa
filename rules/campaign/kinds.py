"""Every kind of document, and how each is stored, loaded, undone and exported."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from rules.battle.arranged import Arrangements
from rules.battle.model import Battle
from rules.campaign.copies import Stored
from rules.campaign.documents import Awards, Campaign, Directory, PermanentRecord, SpareChoices
from rules.engine.stored import Document

if TYPE_CHECKING:
    from rules.campaign.system import AnySystem


class Loads(Enum):
    ALWAYS = auto()
    """It is loaded with the campaign, for every request."""
    ALONE = auto()
    """It is loaded when a rule reaches for it."""
    WITH_BATTLE = auto()
    """It is loaded with the rest of a battle that it has a part in."""
    FROM_JOURNAL = auto()
    """It is never saved, but put together from the entries that still stand."""


class InThePast(Enum):
    """How an entry sees a document when a correction runs it again."""

    CORRECTED = auto()
    """The entry sees it corrected, and what the entry now writes carries on to later entries."""
    OF_ITS_DAY = auto()
    """The entry sees it as it was then, whatever has been changed or undone since."""
    AS_NOW = auto()
    """The entry sees it as it is now, since the journal keeps no copies of it."""


@dataclass(frozen=True, eq=False)
class Kind:
    pattern: str
    """The pattern of the kind's keys. They are stored, so it never changes."""
    model: Callable[["AnySystem"], type[Document]]
    loads: Loads
    _: KW_ONLY
    past: InThePast = InThePast.CORRECTED
    undone: bool = True
    undone_whole: bool = False
    """Its fields only make sense together, so any later change to it stands in an undo's way."""
    blank_if_absent: bool = False
    exported_as: str = ""
    """Its field in a campaign's JSON, if it has one."""

    @property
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

    @property
    def is_single(self) -> bool:
        return "{" not in self.pattern

    def blank(self, system: "AnySystem") -> Stored | None:
        return Stored.of(self.model(system)()) if self.blank_if_absent else None

    def key(self, *, battle: int = 0, roster: int = 0, number: int = 0) -> str:
        return self.pattern.format(battle=battle, roster=roster, number=number)


CAMPAIGN = Kind(
    "campaign",
    lambda system: Campaign,
    Loads.ALWAYS,
    past=InThePast.OF_ITS_DAY,
    exported_as="campaign",
)
SETTINGS = Kind(
    "settings",
    lambda system: system.settings,
    Loads.ALWAYS,
    past=InThePast.OF_ITS_DAY,
    exported_as="settings",
)
STATE = Kind("state", lambda system: system.state, Loads.ALWAYS, exported_as="state")
PERMANENT = Kind(
    "almanac",
    lambda system: PermanentRecord,
    Loads.ALWAYS,
    past=InThePast.OF_ITS_DAY,
    undone=False,
    exported_as="almanac",
)
ROSTER = Kind(
    "roster/{roster}", lambda system: system.roster, Loads.WITH_BATTLE, exported_as="rosters"
)
BATTLE = Kind(
    "battle/{battle}",
    lambda system: Battle,
    Loads.WITH_BATTLE,
    past=InThePast.AS_NOW,
    undone=False,
    exported_as="battles",
)
SIDE = Kind(
    "side/{battle}/{roster}", lambda system: system.side, Loads.WITH_BATTLE, exported_as="sides"
)
ARRANGED = Kind(
    "arranged",
    lambda system: Arrangements,
    Loads.ALONE,
    past=InThePast.AS_NOW,
    undone=False,
    blank_if_absent=True,
    exported_as="arranged",
)
DIRECTORY = Kind(
    "directory",
    lambda system: Directory,
    Loads.ALONE,
    past=InThePast.AS_NOW,
    undone=False,
    blank_if_absent=True,
)
AWARDS = Kind(
    "awards/{roster}",
    lambda system: Awards,
    Loads.FROM_JOURNAL,
    past=InThePast.AS_NOW,
    blank_if_absent=True,
)
CHOICES = Kind(
    "choices/{roster}",
    lambda system: SpareChoices,
    Loads.ALONE,
    past=InThePast.AS_NOW,
    undone=False,
    blank_if_absent=True,
)

_OF_THE_CAMPAIGN = (CAMPAIGN, SETTINGS, STATE, PERMANENT, ARRANGED, DIRECTORY)
KINDS = {kind.name: kind for kind in (*_OF_THE_CAMPAIGN, ROSTER, BATTLE, SIDE, AWARDS, CHOICES)}


def register(kind: Kind) -> Kind:
    """Add a kind whose model belongs to a layer above this one."""
    assert kind.name not in KINDS, kind.name
    KINDS[kind.name] = kind
    return kind


def kind_of(key: str) -> Kind:
    return KINDS[key.partition("/")[0]]


def is_corrected(key: str) -> bool:
    return kind_of(key).past is InThePast.CORRECTED


def battle_in(key: str) -> int:
    """The battle that a key names, or 0."""
    return int(key.split("/")[1]) if kind_of(key).of_battle else 0


def roster_in(key: str) -> int:
    """The roster that a key names, or 0."""
    return int(key.rpartition("/")[2]) if kind_of(key).of_roster else 0
