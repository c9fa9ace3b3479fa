"""Files to take away: JSON for other tools, and PDFs for the table and the club's shelf."""

import asyncio
import re
from dataclasses import replace

from bot import printing
from bot.services import rendering
from bot.services.campaigns import named
from bot.services.open_campaign import reading
from bot.services.request import Attachment, Reply, Request, WithFiles
from bot.services.views import export_files
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.campaign.documents import Awards
from rules.campaign.game import AnyGame
from rules.engine.sheets import Sheet, Target
from rules.engine.text import fold
from rules.season.views.rosters import counters, unit_sheet
from storage import snapshots

_ON_ITS_WAY = "It is on its way, and will appear here."


def file_name(name: str, suffix: str) -> str:
    return ("-".join(re.findall("[a-z0-9]+", fold(name)))[:60] or "warclerk") + suffix


async def roster_json(request: Request, target: Target) -> Reply:
    opened = await reading(request, target.campaign)
    roster = await opened.roster(target.roster)
    file = Attachment(
        file_name(roster.name, ".json"), export_files.of_roster(opened.system, roster)
    )
    return WithFiles(Sheet(roster.name, ["The roster as it stands."]), [file])


def _cards(game: AnyGame) -> tuple[Sheet, list[Sheet]]:
    system, roster = game.system, game.roster
    units = [unit_sheet(replace(game, subject=str(unit.id))) for unit in system.units(roster)]
    return Sheet(
        roster.name,
        [
            f"{roster.player_name} · {game.campaign.name}",
            *system.roster_sheet(game).lines,
            *counters(game),
        ],
    ), units


async def roster_pdf(request: Request, target: Target) -> Reply:
    opened = await reading(request, target.campaign)
    roster = await opened.roster(target.roster)
    # Cards for the table show what a unit has now, and leave out how it came by it.
    opened.loaded.stored[kinds.AWARDS.key(roster=roster.id)] = Stored.of(Awards())
    head, cards = await opened.read(lambda: _cards(opened.game(roster.id)))
    await request.meanwhile(Sheet(roster.name, [_ON_ITS_WAY]))
    async with rendering.job(request) as job:
        pdf = await job.pdf(await asyncio.to_thread(printing.unit_cards, job.folder, head, cards))
    return WithFiles(
        Sheet(roster.name, ["Unit cards, for A4."]),
        [Attachment(file_name(roster.name, ".pdf"), pdf)],
    )


async def campaign(request: Request, campaign_name: str) -> Reply:
    opened = await reading(request, await named(request, campaign_name))
    database, name = await snapshots.path_of(opened.sql), opened.row.name
    await request.meanwhile(Sheet(name, [_ON_ITS_WAY]))
    async with rendering.job(request, long=True) as job:
        target = job.folder / file_name(name, ".json")
        data, chronicle = await job.run(
            export_files.of_campaign, database, opened.row, request.actor, target
        )
        pdf = await job.pdf(chronicle)
        files = [
            Attachment(data.name, job.read(data)),
            Attachment(file_name(name, ".pdf"), pdf),
        ]
    return WithFiles(Sheet(name, ["Everything as JSON, and the chronicle."]), files)
