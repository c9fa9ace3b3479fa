"""Finding the report that Amend means."""

from dataclasses import replace

from bot.services.actions import clicks
from bot.services.core.open_campaign import OpenCampaign, writing
from bot.services.core.request import Reply, Request
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Menu, Sheet, Target
from rules.season import AMEND
from rules.season.battles.report import REPORT
from storage import journal

_MOST_LISTED = 100


async def _choices(opened: OpenCampaign, battle: int, roster: int) -> list[journal.Entry]:
    if not battle:
        return await journal.latest_of_action(
            opened.sql, opened.id, REPORT.name, roster, _MOST_LISTED
        )
    entries = await journal.of_battle(opened.sql, opened.id, battle)
    return [
        e for e in entries if e.action == REPORT.name and not e.undone and roster in (0, e.roster)
    ]


async def _rosters_meant(opened: OpenCampaign, target: Target) -> list[int]:
    """The rosters to look in, with 0 for any. A named player's retired rosters count too."""
    request = opened.request
    if not opened.is_organiser:
        held = await opened.roster(target.roster)
        if held.player != request.actor.person.id:
            opened.require_organiser(f"act for {held.player_name}")
        return [held.id]
    if target.roster or not request.named:
        return [target.roster]
    listed = await opened.read(lambda: opened.game().directory.rosters.values())
    return sorted((one.id for one in listed if one.player == request.player.id), reverse=True)


async def amend(request: Request, target: Target) -> Reply:
    """Amend a player's own report. An organiser picks one, unless the command or control has."""
    async with writing(request, target.campaign) as opened:
        if not (target.battle or request.named):
            opened.require_organiser("do that")
        found = [
            entry
            for roster in await _rosters_meant(opened, target)
            for entry in await _choices(opened, target.battle, roster)
        ]
        if not found:
            raise Refusal("There is no such report to amend, so make one with /postbattle.")
        targets = [replace(target, roster=entry.roster, battle=entry.battle) for entry in found]
        if len(found) == 1:
            return await clicks.begin(opened, replace(targets[0], name=AMEND.name))
        game = opened.game()
        listed = await opened.read(lambda: game.directory.rosters)
        buttons = [
            Button(game.name_of(listed[entry.roster]), to, hint=entry.title)
            for entry, to in zip(found, targets, strict=True)
        ]
        controls = buttons if target.battle else [Menu("Which report?", buttons)]
        return opened.for_campaign(Sheet("Amend whose report?", controls=controls), Target(""))
