"""Taking a photo in, within what a server may keep, and stories that come with a roster."""

from collections.abc import Mapping

from bot.printing import photos
from bot.services.core.open_campaign import OpenCampaign
from bot.services.core.request import Request, Upload
from bot.services.files import rendering
from bot.services.lore.topics import units_with_lore
from rules.campaign.game import AnyGame
from rules.engine.refusal import Refusal
from storage import lore
from storage.database import savepoint
from storage.lore import Subject

_MEGABYTES_A_FILE = 25
_MEGABYTES_A_SERVER = 100


async def prepared(request: Request, upload: Upload) -> bytes:
    """An upload as a JPEG. Call this outside the write transaction, so that nobody waits."""
    if upload.size > _MEGABYTES_A_FILE * 2**20:
        raise Refusal(f"That file is over {_MEGABYTES_A_FILE} MB, so send a smaller picture.")
    async with rendering.job(request) as job:
        return await job.run_on(photos.prepared_in_bounded_memory, upload)


def _without_a_unit(game: AnyGame, subjects: set[Subject]) -> list[Subject]:
    units = {roster.id: units_with_lore(game, roster) for roster in game.all_rosters}
    return [s for s in subjects if s.unit and s.roster in units and s.unit not in units[s.roster]]


async def _is_full(opened: OpenCampaign) -> bool:
    return await lore.photo_bytes(opened.sql, opened.row.server) > _MEGABYTES_A_SERVER * 2**20


async def keep(opened: OpenCampaign, subject: Subject, jpeg: bytes) -> None:
    """A removed unit's photo waits in case that is undone, until the room is needed."""
    sql, user = opened.sql, opened.user
    async with savepoint(sql):
        await lore.set_photo(sql, opened.id, subject, user, jpeg)
        if not await _is_full(opened):
            return
        known = {*await lore.of_campaign(sql, opened.id)}
        for gone in await opened.read(lambda: _without_a_unit(opened.game(), known)):
            await lore.set_photo(sql, opened.id, gone, user, b"")
        if await _is_full(opened):
            raise Refusal(
                f"This server has its {_MEGABYTES_A_SERVER} MB of photos, "
                "so remove one or ask an organiser to."
            )


async def keep_imported_stories(
    opened: OpenCampaign, game: AnyGame, stories: Mapping[str, str]
) -> None:
    """Keep the stories of a roster from an export, given by a unit's id or "" for its own."""
    roster = game.roster
    for unit in stories.keys() & {"", *units_with_lore(game, roster)}:
        subject = Subject(roster.id, unit)
        await lore.set_story(opened.sql, opened.id, subject, roster.player, stories[unit])
