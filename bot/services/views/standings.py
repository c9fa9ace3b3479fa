"""`/campaign standings`: the table at once, and then a picture of the race."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.services.core.open_campaign import OpenCampaign
from bot.services.core.request import Attachment, Reply, WithFiles
from bot.services.files import rendering
from bot.services.saving.outbox import share
from rules.campaign.game import AnyGame
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Target
from rules.season.ledger import current
from rules.season.standings import race, scored, wins
from rules.season.views import standings_page
from rules.season.views.standings_page import Choice


def _race(game: AnyGame) -> race.Race | None:
    if scored.is_scored(game):
        return race.by_score(current.books(game), current.ledger(game))
    return race.by_wins(game, wins.placings(game))


async def _chart(opened: OpenCampaign) -> list[Attachment]:
    from bot.printing import races  # An idle bot does not carry the printing.

    if running := await opened.read(lambda: _race(opened.game())):
        with suppress(Refusal):  # The table is worth having without its picture.
            async with rendering.job(opened.request) as job:
                alliances = current.alliance_names(opened.game())
                picture = await job.run(races.picture, job.folder, running, alliances)
                return [Attachment("race.png", picture)]
    return []


async def show(opened: OpenCampaign, target: Target) -> Reply:
    choice = Choice.from_subject(opened.game(), target.subject)
    table = await opened.read(lambda: standings_page.sheet(opened.game(), choice))
    sheet = opened.for_campaign(table, choice.target)
    # The chart is of the whole campaign's score, and would contradict any other table.
    draw = partial(_chart, opened) if opened.actor.bot_attaches and choice == Choice() else None
    if target.name == "share":
        return await share(opened, sheet, draw)
    to_share = Button("Share", Target("standings", "share", choice.subject))
    others = standings_page.other_choices(opened.game(), choice)
    sheet = replace(sheet, controls=[*sheet.controls, to_share, *others])
    if draw:
        await opened.request.meanwhile(sheet)
    return WithFiles(sheet, await draw() if draw else [])
