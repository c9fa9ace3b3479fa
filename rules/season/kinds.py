"""The documents of a campaign with a pack. One without has none of them."""

from collections.abc import Callable

from rules.campaign.documents import Document
from rules.campaign.kinds import InThePast, Kind, Loads, register
from rules.campaign.system import AnySystem
from rules.season.ledger.records import Earnings, Entry, Habits, Members, Season, Stakes


def _in_every_game(model: type[Document]) -> Callable[[AnySystem], type[Document]]:
    return lambda system: model


SEASON = register(
    Kind(
        "season",
        _in_every_game(Season),
        Loads.ALWAYS,
        past=InThePast.OF_ITS_DAY,
        undone_whole=True,
        blank_if_absent=True,
        exported_as="season",
    )
)
MEMBERS = register(
    Kind(
        "members",
        _in_every_game(Members),
        Loads.ALWAYS,
        past=InThePast.OF_ITS_DAY,
        blank_if_absent=True,
        exported_as="members",
    )
)
STAKES = register(
    Kind(
        "stakes/{battle}",
        _in_every_game(Stakes),
        Loads.WITH_BATTLE,
        past=InThePast.AS_NOW,
        undone=False,
        blank_if_absent=True,
        exported_as="stakes",
    )
)
EARNINGS = register(
    Kind(
        "earnings/{battle}/{roster}",
        _in_every_game(Earnings),
        Loads.WITH_BATTLE,
        blank_if_absent=True,
        exported_as="earnings",
    )
)
ENTRY = register(
    Kind(
        "deed/{number}",
        _in_every_game(Entry),
        Loads.ALONE,
        blank_if_absent=True,
        exported_as="deeds",
    )
)
HABITS = register(
    Kind(
        "habits/{roster}",
        _in_every_game(Habits),
        Loads.WITH_BATTLE,
        past=InThePast.AS_NOW,
        undone=False,
        blank_if_absent=True,
    )
)
