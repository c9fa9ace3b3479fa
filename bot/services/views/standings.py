"""`/campaign standings`: the table at once, and then a picture of the race."""

from contextlib import suppress
from dataclasses import replace

from bot.services.core.open_campaign import OpenCampaign, reading, writing
from bot.services.core.request import Attachment, Reply, Request, WithFiles
from bot.services.core.throttle import Use
from bot.services.files import rendering
from bot.services.saving.outbox import share
from rules.campaign.game import AnyGame
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Sheet, Target
from rules.season.ledger import current, phase_text
from rules.season.standings import race, scored, wins
from rules.season.standings.atlas import has_map
from rules.season.views import pages
from rules.season.views.pages import damaged_rosters


def _sheet(game: AnyGame) -> Sheet:
    """A pack's score needs no roster, so there the honours are a tap away."""
    if scored.is_scored(game):
        blocks = scored.blocks(game)
    else:
        blocks = [*damaged_rosters(game), *scored.whole_standings(game)]
    beside = [Button("Map", Target("map"))] if has_map(game) else []
    return Sheet(
        "Standings",
        [game.campaign.name, phase_text.phase_title(game)],
        blocks or [Block(lines=["Nobody has joined yet."])],
        [*beside, *pages.beside_standings(game)],
    )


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


async def show(request: Request, target: Target) -> Reply:
    sharing = target.name == "share"
    if sharing:
        request.count(Use.SHARE)
    opened = await reading(request, target.campaign)
    table = await opened.read(lambda: _sheet(opened.game()))
    sheet = opened.for_campaign(table, Target("standings"))
    if not sharing:
        to_share = Button("Share", Target("standings", "share"))
        sheet = replace(sheet, controls=[*sheet.controls, to_share])
        await request.meanwhile(sheet)
    files = await _chart(opened) if request.actor.bot_attaches else []
    if not sharing:
        return WithFiles(sheet, files)
    async with writing(request, target.campaign, even_ended=True) as opened:
        return await share(opened, sheet, files)
