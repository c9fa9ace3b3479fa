"""A change to one battle can alter what later ones won, and a rename what any card says."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.services.core.open_campaign import OpenCampaign
from bot.services.saving import outbox
from rules.season.ledger import current

_MOST_CARDS = 50
"""Discord rations edits of old messages. Older cards have the truth under Details."""


async def _outcomes(opened: OpenCampaign) -> dict[int, list[object]]:
    game = opened.game()

    def outcomes() -> dict[int, list[object]]:
        moved, renames = current.ledger(game).outcomes(), current.renames(game)
        if not renames:
            return moved
        battles = range(1, game.permanent.battles + 1)
        return {battle: [*moved.get(battle, ()), len(renames)] for battle in battles}

    return await opened.read(outcomes) if current.pack(game) else {}


@asynccontextmanager
async def redrawing_later_cards(opened: OpenCampaign, *, when: bool = True) -> AsyncIterator[None]:
    """Wrap a write in this. It folds the ledger twice, so it is not for an everyday report."""
    before = await _outcomes(opened) if when else {}
    yield
    after = await _outcomes(opened) if when else {}
    differing = [battle for battle in {*before, *after} if before.get(battle) != after.get(battle)]
    for battle in sorted(differing)[-_MOST_CARDS:]:
        await outbox.redraw(opened, battle)
