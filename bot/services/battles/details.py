"""The ledger behind a battle's card: each side's report in full, and who did what."""

from dataclasses import replace

from bot.services.lore import pages
from bot.services.lore.topics import lore_of
from bot.services.open_campaign import reading
from bot.services.request import Reply, Request
from bot.services.views import history
from rules.campaign.game import AnyGame
from rules.engine.log import grouped
from rules.engine.sheets import Block, Button, Sheet, Target, do, report
from rules.engine.text import dotted
from rules.season.views import spoils
from storage import journal
from storage.lore import Subject


def _sheet(game: AnyGame, entries: list[journal.Entry]) -> Sheet:
    battle, blocks = game.battle, []
    for seat in sorted(battle.seats, key=lambda seat: seat.team):
        heading = dotted(seat.name, battle.result(seat.team) if battle.status == "played" else "")
        if seat.roster and seat.reported:
            amend = Button("Amend", Target("amend", roster=seat.roster))
            blocks.append(Block(heading, section=True, button=amend))
            blocks += grouped(game.side_of(seat.roster).outcome)
        else:
            blocks.append(Block(heading, ["No report" if seat.roster else "Guest"], section=True))
    won = spoils.of_battle(game)
    gains = [Block(battle.seat(roster).name, lines) for roster, lines in won.own.items()]
    if gains or won.blocks:
        blocks += [Block("What it came to", section=True), *gains, *won.blocks]
    blocks += [Block("The record", section=True), *map(history.in_brief, entries)]
    controls = [Button("Report my side", report())] if battle.waiting else []
    if battle.status == "void":
        controls.append(Button("Restore it", do("void")))
    return Sheet(
        dotted(battle.title, battle.mission),
        [dotted(battle.summary_with_score, "" if battle.status == "played" else battle.status)],
        blocks,
        controls,
        menu_prompt="Open an entry",
    )


async def show(request: Request, target: Target) -> Reply:
    opened = await reading(request, target.campaign)
    entries = await journal.of_battle(opened.sql, opened.id, target.battle)
    game, subject = opened.game(0, target.battle), Subject(battle=target.battle)
    sheet = await opened.read(lambda: _sheet(game, entries))
    told = await lore_of(opened, subject)
    fought = any(seat.player == request.actor.person.id for seat in game.battle.seats)
    controls = [*sheet.controls, *pages.ways_in(opened, subject, told, is_own=fought)]
    sheet = replace(pages.on_card(sheet, subject, told), controls=controls)
    return opened.stamp(sheet, Target("details", battle=target.battle))
