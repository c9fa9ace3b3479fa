"""`/campaign standings`: the table, the honours and a picture of the race."""

from contextlib import suppress
from dataclasses import replace

from bot import printing
from bot.services import outbox, rendering
from bot.services.open_campaign import reading, writing
from bot.services.request import Attachment, Quiet, Reply, Request, WithFiles
from bot.services.throttle import Use
from rules.campaign.game import AnyGame
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Sheet, Target
from rules.season import debts, standings


def _standings(game: AnyGame) -> tuple[Sheet, list[printing.Runner]]:
    ranked, race = standings.places(game), standings.race(game)
    blocks = [*debts.damage(game), *standings.table(ranked), *standings.honours(ranked)]
    sheet = Sheet(
        "Standings", [game.campaign.name], blocks or [Block(lines=["Nobody has joined yet."])]
    )
    runners = [printing.Runner(p.name, race[p.roster.id]) for p in ranked if p.roster.id in race]
    return sheet, runners


async def _read(request: Request, target: Target) -> WithFiles:
    opened = await reading(request, target.campaign)
    sheet, runners = await opened.read(lambda: _standings(opened.game()))
    files = []
    if runners and request.actor.bot_attaches:
        with suppress(Refusal):  # The table is worth having without its picture.
            async with rendering.job(request) as job:
                picture = await job.run(printing.race, job.folder, runners)
            files.append(Attachment("race.png", picture))
    return WithFiles(opened.stamp(sheet, Target("standings")), files)


async def show(request: Request, target: Target) -> Reply:
    if target.name == "share":
        request.count(Use.SHARE)
    shown = await _read(request, target)
    if target.name != "share":
        share = Button("Share", Target("standings", "share"))
        return replace(shown, sheet=replace(shown.sheet, controls=[share]))
    async with writing(request, target.campaign, even_ended=True) as opened:
        outgoing = outbox.OutboxMessage(sheet=shown.sheet, files=[*shown.files])
        await outbox.send(request, opened.sql, opened.id, outgoing)
    return Quiet(Sheet(lines=["Shared in the channel."]), stay=True)
