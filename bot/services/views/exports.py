"""Files to take away: JSON and CSV for other tools, and PDFs for the table and the club's shelf."""

import re

from bot.services.core import armies
from bot.services.core.open_campaign import OpenCampaign, campaign_named, reading
from bot.services.core.request import Attachment, Reply, Request, WithFiles
from bot.services.files import rendering
from bot.services.views import export_files
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.campaign.documents import Awards
from rules.engine.sheets import Sheet, Target
from rules.engine.text import fold
from storage import lore, snapshots

_ON_ITS_WAY = "It is on its way, and will appear here."


def file_name(name: str, suffix: str) -> str:
    return ("-".join(re.findall("[a-z0-9]+", fold(name)))[:60] or "warclerk") + suffix


async def roster_json(opened: OpenCampaign, target: Target) -> Reply:
    roster = await armies.roster_meant(opened, target)
    told = await lore.of_roster(opened.sql, opened.id, roster.id)
    data = await opened.read(lambda: export_files.of_roster(opened.game(roster.id), told))
    file = Attachment(file_name(roster.name, ".json"), data)
    return WithFiles(Sheet(roster.marked_name, ["The roster as it stands."]), [file])


async def roster_pdf(opened: OpenCampaign, target: Target) -> Reply:
    from bot.printing import documents  # An idle bot does not carry the printing.
    from bot.services.views import unit_cards

    roster = await armies.roster_meant(opened, target)
    # Cards for the table show what a unit has now, and leave out how it came by it.
    opened.loaded.stored[kinds.AWARDS.key(roster=roster.id)] = Stored.of(Awards())
    told = await lore.of_roster(opened.sql, opened.id, roster.id)
    cards = await opened.read(lambda: unit_cards.cards(opened.game(roster.id), told))
    database = await snapshots.path_of(opened.sql)
    await opened.request.meanwhile(Sheet(roster.marked_name, [_ON_ITS_WAY]))
    async with rendering.job(opened.request) as job:
        pdf = await job.pdf(await job.run(documents.write, job.folder, cards, database))
    file = Attachment(file_name(roster.name, ".pdf"), pdf)
    return WithFiles(Sheet(roster.marked_name, ["Unit cards, for A4."]), [file])


async def campaign(request: Request, campaign_name: str) -> Reply:
    opened = await reading(request, await campaign_named(request, campaign_name))
    database, name = await snapshots.path_of(opened.sql), opened.row.name
    await request.meanwhile(Sheet(name, [_ON_ITS_WAY]))
    async with rendering.job(request, long=True) as job:
        target = job.folder / file_name(name, ".json")
        data, chronicle = await job.run(
            export_files.of_campaign, database, opened.row, request.actor, target
        )
        pdf = await job.pdf(chronicle)
        everything, *tables = (Attachment(file.name, job.read(file)) for file in data)
    files = [everything, Attachment(file_name(name, ".pdf"), pdf), *tables]
    about = "Everything as JSON, the chronicle as a PDF, and tables for a spreadsheet."
    return WithFiles(Sheet(name, [about]), files)
