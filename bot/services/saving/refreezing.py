"""Saving the sides whose frozen figures follow a change to their roster."""

from collections.abc import Mapping
from functools import partial

from bot.services.core.open_campaign import OpenCampaign
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.campaign.game import AnyGame
from rules.season.battles.freezing import Refreeze, sides_that_follow
from storage import journal_copies


async def follow(
    opened: OpenCampaign, documents: Mapping[str, Stored], *, corrected: bool
) -> dict[str, Stored]:
    """The sides that these documents change, as if their battles had opened on them."""
    following = partial(sides_that_follow, opened.game(), documents, corrected=corrected)
    sides = {}
    for side in await opened.read(following):
        key = kinds.SIDE.key(battle=side.battle_number, roster=side.roster_id)
        await opened.fetch(key)
        if refreeze := await _refreeze(opened, side, documents):
            # The journal's copies follow, or undoing a tally would bring the old figures back.
            bodies = {
                copy.entry: {key: refreeze.applied_to(Stored(*copy.body))}
                for copy in await journal_copies.of_keys(opened.sql, opened.id, [key], 0)
                if copy.stands and copy.body
            }
            await journal_copies.keep(opened.sql, opened.id, bodies)
            sides[key] = refreeze.applied_to(documents.get(key) or opened.loaded.stored[key])
    return sides


async def _refreeze(
    opened: OpenCampaign, side: AnyGame, documents: Mapping[str, Stored]
) -> Refreeze | None:
    return await opened.read(lambda: Refreeze.of(side, opened.game_with(documents)))
