"""The figures that an open battle froze follow their roster, while it is free or is corrected."""

from collections.abc import Mapping

from pydantic import JsonValue

from bot.services.open_campaign import OpenCampaign
from rules.campaign import commitment, kinds
from rules.campaign.copies import Stored
from rules.campaign.game import AnyGame
from rules.campaign.merging import merge
from storage import journal_copies


async def follow(
    opened: OpenCampaign, documents: Mapping[str, Stored], *, even_committed: bool
) -> dict[str, Stored]:
    """The sides that these documents change, as if their battles had opened on them."""
    sides: dict[str, Stored] = {}
    rosters = {kinds.roster_in(key) for key in documents if kinds.kind_of(key) is kinds.ROSTER}
    if not rosters:
        return sides
    game = opened.game(min(rosters))
    waiting = await opened.read(lambda: game.unreported if len(rosters) == 1 else game.unfinished)
    for battle in (battle for battle in waiting if battle.status == "live"):
        for roster in rosters.intersection(battle.rosters):
            await opened.fetch(kinds.SIDE.key(battle=battle.number, roster=roster))
            if even_committed or not commitment.is_committed(opened.game(roster, battle.number)):
                sides |= await _frozen_again(opened, documents, roster, battle.number)
    return sides


async def _frozen_again(
    opened: OpenCampaign, documents: Mapping[str, Stored], roster: int, battle: int
) -> dict[str, Stored]:
    system, key = opened.system, kinds.SIDE.key(battle=battle, roster=roster)

    def frozen(game: AnyGame) -> JsonValue:
        fields: JsonValue = system.open_side(game.about(roster, battle)).model_dump(mode="json")
        return fields

    was = await opened.read(lambda: frozen(opened.game()))
    now = await opened.read(lambda: frozen(opened.game_with(documents)))

    def corrected(stored: Stored) -> Stored:
        side = system.side.load(*stored).model_dump(mode="json")
        # The player's own choices, such as the army, win over what is only a starting guess.
        merged = merge(
            was, now, side, lambda c: c.other if isinstance(c.other, list) else c.shifted
        )
        return Stored.of(system.side.model_validate(merged))

    if was == now:
        return {}
    # The journal's copies follow, or undoing a tally would bring the old figures back.
    copies = await journal_copies.of_keys(opened.sql, opened.id, [key], 0)
    bodies = {
        c.entry: {key: corrected(Stored(*body))} for c in copies if c.stands and (body := c.body)
    }
    await journal_copies.keep(opened.sql, opened.id, bodies)
    return {key: corrected(documents.get(key) or opened.loaded.stored[key])}
