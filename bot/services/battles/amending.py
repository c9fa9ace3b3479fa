"""Finding the report that Amend means."""

from dataclasses import replace

from bot.services.actions import clicks
from bot.services.core import armies
from bot.services.core.open_campaign import OpenCampaign, writing
from bot.services.core.request import Reply, Request
from rules.battle.controls import ASK_RESULT
from rules.campaign.game import AnyGame
from rules.campaign.system import Scope
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Menu, Sheet, Target, do
from rules.engine.text import dotted
from rules.season import AMEND
from rules.season.battles import naming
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
        held = await armies.roster_meant(opened, target, Scope.SEAT)
        if held.player != request.actor.person.id:
            opened.require_organiser(f"act for {held.player_name}")
        return [held.id]
    if target.roster or not request.named:
        return [target.roster]
    listed = await opened.read(lambda: opened.game().directory.rosters.values())
    return sorted((one.id for one in listed if one.player == request.player.id), reverse=True)


def _button(game: AnyGame, to: Target) -> Button:
    battle = game.battle_of(to.battle)
    hint = dotted(
        naming.battle_label(game, battle, to.roster), battle.result(battle.seat(to.roster).team)
    )
    return Button(f"{battle.title}: {naming.roster_name(game, to.roster)}", to, hint=hint)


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
        if not found and target.subject == ASK_RESULT:
            return await clicks.begin(opened, do("result", battle=target.battle))
        if not found:
            raise Refusal("There is no such report to amend, so make one with /postbattle.")
        targets = [replace(target, roster=entry.roster, battle=entry.battle) for entry in found]
        if len(found) == 1:
            return await clicks.begin(opened, replace(targets[0], name=AMEND.name))
        buttons = await opened.read(lambda: [_button(opened.game(), to) for to in targets])
        sheet = Sheet("Amend whose report?", controls=[Menu("Which report?", buttons)])
        if target.battle:
            lines = [naming.battle_line(opened.game().battle_of(target.battle), 0)]
            sheet = replace(sheet, lines=lines, controls=buttons)
        return opened.for_campaign(sheet)
