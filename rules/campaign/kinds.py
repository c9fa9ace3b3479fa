"""Every kind of document, and how each is stored, loaded, undone and exported."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import partial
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
    """The entry sees it as it is now. The journal keeps no copies of it, so it is never undone."""


@dataclass(frozen=True, eq=False)
class Kind:
    pattern: str
    """The pattern of the kind's keys. They are stored, so it never changes."""
    model: Callable[["AnySystem"], type[Document]]
    """Gives the model that it has in a game."""
    loads: Loads
    past: InThePast = InThePast.CORRECTED
    _: KW_ONLY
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


_ALWAYS, _ALONE, _WITH_BATTLE = Loads.ALWAYS, Loads.ALONE, Loads.WITH_BATTLE
_OF_ITS_DAY, _AS_NOW = InThePast.OF_ITS_DAY, InThePast.AS_NOW

CAMPAIGN = Kind("campaign", lambda _: Campaign, _ALWAYS, _OF_ITS_DAY, exported_as="campaign")
SETTINGS = Kind("settings", lambda of: of.settings, _ALWAYS, _OF_ITS_DAY, exported_as="settings")
STATE = Kind("state", lambda of: of.state, _ALWAYS, exported_as="state")
PERMANENT = Kind("almanac", lambda _: PermanentRecord, _ALWAYS, _OF_ITS_DAY, exported_as="almanac")
ROSTER = Kind("roster/{roster}", lambda of: of.roster, _WITH_BATTLE, exported_as="rosters")
BATTLE = Kind("battle/{battle}", lambda _: Battle, _WITH_BATTLE, _AS_NOW, exported_as="battles")
SIDE = Kind("side/{battle}/{roster}", lambda of: of.side, _WITH_BATTLE, exported_as="sides")

_blank_at_first = partial(Kind, past=_AS_NOW, blank_if_absent=True)

ARRANGED = _blank_at_first("arranged", lambda _: Arrangements, _ALONE, exported_as="arranged")
DIRECTORY = _blank_at_first("directory", lambda _: Directory, _ALONE)
AWARDS = _blank_at_first("awards/{roster}", lambda _: Awards, Loads.FROM_JOURNAL)
CHOICES = _blank_at_first("choices/{roster}", lambda _: SpareChoices, _ALONE)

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
