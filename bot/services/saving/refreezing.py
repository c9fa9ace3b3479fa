"""Saving the sides whose frozen figures follow a change to their roster."""

from collections.abc import Mapping
from functools import partial

from bot.services.core.open_campaign import OpenCampaign
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.campaign.documents import Side
from rules.campaign.game import AnyGame
from rules.season.battles.freezing import refrozen, sides_that_follow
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
        if fresh := await opened.read(partial(_fresh, opened, side, documents)):
            # The journal's copies follow, or undoing a tally would bring the old figures back.
            bodies = {
                copy.entry: {key: refrozen(Stored(*copy.body), fresh)}
                for copy in await journal_copies.of_keys(opened.sql, opened.id, [key], 0)
                if copy.stands and copy.body
            }
            await journal_copies.keep(opened.sql, opened.id, bodies)
            sides[key] = refrozen(documents.get(key) or opened.loaded.stored[key], fresh)
    return sides


def _fresh(opened: OpenCampaign, side: AnyGame, documents: Mapping[str, Stored]) -> Side | None:
    """What a side would now freeze. None if these documents make no difference to that."""
    changed = opened.game_with(documents).about(side.roster_id, side.battle_number)
    fresh: Side = opened.system.open_side(changed)
    return None if fresh == opened.system.open_side(side) else fresh
