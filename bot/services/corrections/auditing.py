"""Running the audit, for which the journal is read as well as the documents."""

import json
from collections.abc import Collection, Iterable
from functools import partial

from bot.services.core.open_campaign import OpenCampaign
from bot.services.corrections.inputs import Inputs
from bot.services.saving.commit import AWARDS, NOTES
from rules.campaign import kinds
from rules.campaign.documents import unit_id
from rules.campaign.facts import Fault, History
from rules.common.transfers.arrival import TRANSFER
from rules.corrections import audit
from rules.season.battles.report import REPORT
from rules.season.play import non_players
from storage import journal

_BY_HAND = ("adjust", "theft", "create", "import")
"""The actions that can give a unit more than its ranks have earned."""


def history(roster: int, entries: Iterable[journal.Entry]) -> History:
    """`entries` are those that stand, and that the roster made or that wrote it."""
    found = History()
    for entry in entries:
        action = entry.action.removeprefix(non_players.PREFIX)
        for award in AWARDS.validate_json(entry.awards):
            if (award.roster or entry.roster) == roster:
                found.awarded[award.unit] += award.amount
                if action == TRANSFER:
                    found.set_by_hand.add(award.unit)
        if action == TRANSFER and (inputs := Inputs.of(entry)):  # Honours may come without XP.
            found.set_by_hand |= {*map(unit_id, inputs.ids.get(roster, ()))}
        if action in _BY_HAND:
            found.set_by_hand |= {note.unit for note in NOTES.validate_json(entry.notes)}
        if (entry.action, entry.roster) == (REPORT.name, roster):
            found.reports[entry.battle] = json.loads(entry.answers)
    return found


async def faults(opened: OpenCampaign, rosters: Collection[int]) -> list[Fault]:
    found = []
    for roster in rosters:
        key = kinds.ROSTER.key(roster=roster)
        past = history(roster, await journal.standing_of(opened.sql, opened.id, roster, key))
        found += await opened.read(partial(audit.of_roster, opened.game(roster), past))
    return found
