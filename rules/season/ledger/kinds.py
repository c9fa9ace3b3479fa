"""The documents of a campaign with a pack. One without has none of them."""

from rules.campaign.kinds import InThePast, Kind, Loads, register
from rules.season.ledger.records import DeedRecord, Earnings, Habits, Members, Season, Stakes

SEASON = register(
    Kind(
        "season",
        lambda system: Season,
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
        lambda system: Members,
        Loads.ALWAYS,
        past=InThePast.OF_ITS_DAY,
        blank_if_absent=True,
        exported_as="members",
    )
)
STAKES = register(
    Kind(
        "stakes/{battle}",
        lambda system: Stakes,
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
        lambda system: Earnings,
        Loads.WITH_BATTLE,
        blank_if_absent=True,
        exported_as="earnings",
    )
)
DEED = register(
    Kind(
        "deed/{number}",
        lambda system: DeedRecord,
        Loads.ALONE,
        blank_if_absent=True,
        exported_as="deeds",
    )
)
HABITS = register(
    Kind(
        "habits/{roster}",
        lambda system: Habits,
        Loads.WITH_BATTLE,
        past=InThePast.AS_NOW,
        undone=False,
        blank_if_absent=True,
    )
)
