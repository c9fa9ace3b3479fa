"""Putting back the last good copy of a roster that can no longer be read."""

from contextlib import suppress
from dataclasses import replace

from bot.services.core import armies
from bot.services.core.open_campaign import OpenCampaign, writing
from bot.services.core.request import Reply, Request
from bot.services.saving import commit
from rules.campaign import kinds
from rules.campaign.copies import Stored, Unreadable
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Sheet, Target
from storage import journal_copies, spares


async def _last_good(opened: OpenCampaign, key: str) -> tuple[Stored, str]:
    """The newest copy of a roster that loads, and words for how recent it is."""
    copies = await journal_copies.of_keys(opened.sql, opened.id, [key], 0)
    found = [(await spares.of(opened.sql, opened.id, key), "as it was last saved")]
    found += [(c.body, f"as it was before entry {c.entry}") for c in reversed(copies) if c.stands]
    for body, when in found:
        with suppress(ValueError):
            if body and opened.system.roster.load(*body):
                return Stored(*body), when
    raise Refusal("No good copy of it is left, so ask the host to restore a backup.")


async def put_back(request: Request, target: Target) -> Reply:
    async with writing(request, target.campaign, even_ended=True) as opened:
        opened.require_organiser("put a roster back")
        target = replace(target, roster=await armies.meant(opened, target))
        with suppress(Unreadable):
            roster = await armies.roster_meant(opened, target)
            raise Refusal(f"{roster.name} is whole, so there is nothing to put back.")
        key = kinds.ROSTER.key(roster=target.roster)
        good, when = await _last_good(opened, key)
        # The damage is no part of its history, so the journal keeps no copy of it.
        await commit.save(opened, {key: good})
        title, line = "Roster put back", f"Its record was damaged, and is back {when}."
        await commit.commit_notice(opened, "repair-roster", opened.game(target.roster), title, line)
        sheet = Sheet(title, ["✓ Saved"], controls=[Button("Roster", Target("roster"))])
        return opened.for_campaign(sheet, roster=target.roster)
