"""`/campaign standings`: the table, the honours and a picture of the race."""

import asyncio
from dataclasses import replace

from bot import printing
from bot.services import outbox
from bot.services.desk import Desk, reading, writing
from bot.services.request import Attachment, Quiet, Reply, Request, WithFiles
from rules.game import AnyGame
from rules.season import standings
from rules.sheets import Block, Button, Sheet, Target


def _standings(game: AnyGame) -> tuple[Sheet, list[printing.Runner]]:
    ranked, race = standings.places(game), standings.race(game)
    blocks = [*standings.table(ranked), *standings.honours(ranked)]
    sheet = Sheet(
        "Standings", [game.campaign.name], blocks or [Block(lines=["Nobody has joined yet."])]
    )
    runners = [
        printing.Runner(p.roster.name, race[p.roster.id]) for p in ranked if p.roster.id in race
    ]
    return sheet, runners


async def _read(desk: Desk) -> tuple[Sheet, list[printing.Runner]]:
    sheet, runners = await desk.read(lambda: _standings(desk.game()))
    return desk.stamp(sheet, Target("standings")), runners


async def show(request: Request, target: Target) -> Reply:
    if target.name == "share":
        async with writing(request, target.campaign, even_ended=True) as desk:
            await outbox.post(desk, (await _read(desk))[0])
            return Quiet(Sheet(lines=["Shared in the channel."]), stay=True)
    sheet, runners = await _read(await reading(request, target.campaign))
    sheet = replace(sheet, controls=[Button("Share", Target("standings", "share"))])
    if not runners or not request.actor.bot_attaches:
        return sheet
    return WithFiles(
        sheet, [Attachment("race.png", await asyncio.to_thread(printing.race, runners))]
    )
