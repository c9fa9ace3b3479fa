"""The documents of a campaign with a pack. One without has none of them."""

from typing import Any

from rules.campaign.kinds import InThePast, Kind, Loads, register
from rules.engine.stored import Document
from rules.season.ledger.records import (
    DeedRecord,
    Earnings,
    LastAnswers,
    Members,
    Renames,
    Seals,
    Season,
    Stakes,
)


def _kind(pattern: str, model: type[Document], loads: Loads, **options: Any) -> Kind:
    """Register a kind that is the same in every game, and blank until it is first written."""
    return register(Kind(pattern, lambda system: model, loads, blank_if_absent=True, **options))


_OF_ITS_DAY, _AS_NOW = InThePast.OF_ITS_DAY, InThePast.AS_NOW

SEASON = _kind(
    "season", Season, Loads.ALWAYS, past=_OF_ITS_DAY, undone_whole=True, exported_as="season"
)
MEMBERS = _kind("members", Members, Loads.ALWAYS, past=_OF_ITS_DAY, exported_as="members")
RENAMES = _kind("renames", Renames, Loads.ALWAYS, past=_AS_NOW)
STAKES = _kind("stakes/{battle}", Stakes, Loads.WITH_BATTLE, past=_AS_NOW, exported_as="stakes")
EARNINGS = _kind("earnings/{battle}/{roster}", Earnings, Loads.WITH_BATTLE, exported_as="earnings")
DEED = _kind("deed/{number}", DeedRecord, Loads.ALONE, exported_as="deeds")
LAST_ANSWERS = _kind("habits/{roster}", LastAnswers, Loads.WITH_BATTLE, past=_AS_NOW)
SEALS = _kind("seals", Seals, Loads.ALONE, past=_AS_NOW)
