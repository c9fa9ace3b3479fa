"""Looking at rosters, units and a system's other views."""

from collections import Counter
from dataclasses import replace

from bot.services.core import armies
from bot.services.core.open_campaign import OpenCampaign, reading
from bot.services.core.request import Reply, Request
from bot.services.lore import pages, topics
from bot.services.saving import outbox
from rules.battle.model import Battle
from rules.campaign.game import AnyGame
from rules.engine.questions import Option
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Control, Menu, Sheet, Target, do, report
from rules.engine.text import dotted, find, told_apart
from rules.season import view_named
from rules.season.battles.naming import battle_line
from rules.season.battles.which_army import unit_option
from rules.season.ledger import current
from rules.season.play import claims
from rules.season.play.joining import PICK_ALLIANCE, is_unallied
from rules.season.setup import tables as pack_tables
from rules.season.standings.wins import record_text
from rules.season.views.rosters import roster_sheet, unit_sheet
from storage import campaigns


def _report_owed(game: AnyGame, oldest_waiting: int | None) -> Battle | None:
    """Most often that is the oldest, and no other battle need be read."""
    if not oldest_waiting:
        return None
    oldest = game.battle_of(oldest_waiting)
    return next(iter(game.reports_owed), None) if game.has_empty_report(oldest) else oldest


def _whole_roster(game: AnyGame, record: Counter[str], waiting: int | None) -> Sheet:
    battle = _report_owed(game, waiting)
    roster, sheet = game.roster, roster_sheet(game)
    record["won"] += sum(r.bye == roster.id and r.bye_wins for r in game.campaign.rounds)
    owed = list(game.system.owed(game))
    if is_unallied(game):
        owed.insert(0, Block(lines=["In no alliance yet"], button=PICK_ALLIANCE))
    if battle:
        line = ("To report: ", *battle_line(battle, roster.id))
        owed.insert(
            0, Block(lines=[line], button=Button("Report", report(battle.number), "primary"))
        )
    retired = "retired" if roster.retired else ""
    alliance = current.alliance_name(game, current.alliance(game))
    player = dotted(roster.player_name, alliance, record_text(record), retired)
    tail = [
        Block("Commended", roster.commendations),
        Block("The fallen", [f"{unit.name}: {unit.fate}" for unit in roster.fallen]),
    ]
    blocks = [*owed, *sheet.blocks, *(block for block in tail if block.lines)]
    return replace(sheet, title=roster.marked_name, lines=[player, *sheet.lines], blocks=blocks)


def _more(game: AnyGame) -> list[Button]:
    unit, roster = game.subject, game.roster
    entries = [Button("History", Target("history", subject=unit))]
    entries.append(Button("Counters", do("counter", unit), hint="Keep a tally of your own"))
    if not unit:
        if claims.on_offer(game):
            entries.append(claims.CLAIM)
        if game.system.action("import"):
            entries.append(Button("Import a list", do("import")))
        entries += [Button("Print", Target("print")), Button("Export", Target("export"))]
        entries += [Button("Rename", do("rename")), Button("Retire", do("retire-own"))]
        if roster.non_player:
            entries.append(Button("Hand on", do("hand-on"), hint="To another organiser"))
        elif game.settings.armies_a_player > 1:
            entries.append(Button("Add an army", do("create"), hint="Another of your own"))
    if game.is_organiser:
        entries.append(Button("Adjust", do("adjust", unit), hint="Organisers"))
    return entries


def read_only(sheet: Sheet) -> Sheet:
    """The sheet without the controls that change things."""

    def only_shows(button: Button | None) -> bool:
        return button is not None and button.target.verb not in ("do", "report")

    controls: list[Control] = [
        replace(c, entries=[*filter(only_shows, c.entries)]) if isinstance(c, Menu) else c
        for c in sheet.controls
        if not isinstance(c, Button) or only_shows(c)
    ]
    blocks = [b if only_shows(b.button) else replace(b, button=None) for b in sheet.blocks]
    return replace(sheet, blocks=blocks, controls=controls)


async def _sheet(opened: OpenCampaign, target: Target) -> tuple[Sheet, AnyGame, topics.Topic]:
    roster = await armies.roster_meant(opened, target)
    unit = str(find(opened.system.units(roster), target.subject).id) if target.subject else ""
    game = opened.game(roster.id, subject=unit)
    if unit:
        sheet = await opened.read(lambda: unit_sheet(game))
        sheet = replace(sheet, small=sheet.small or dotted(roster.marked_name, roster.player_name))
    else:
        record, waiting = await campaigns.record(opened.sql, opened.id, roster.id)
        sheet = await opened.read(lambda: _whole_roster(game, record.copy(), waiting))
    topic, source = await topics.in_focus(opened, game), Target("roster", subject=unit)
    return opened.for_campaign(pages.on_card(sheet, topic), source, roster=roster.id), game, topic


async def show(opened: OpenCampaign, target: Target) -> Reply:
    sheet, game, topic = await _sheet(opened, target)
    up = [Button("Roster", Target("roster"))] if game.subject else []
    share = Button("Share", Target("share", subject=game.subject))
    story, more = pages.write_buttons(opened, topic), Menu("More…", _more(game))
    sheet = replace(sheet, controls=[*sheet.controls, *up, share, *story, more])
    theirs = game.roster.player == opened.user or game.is_organiser
    return sheet if theirs and opened.row.active and not game.roster.retired else read_only(sheet)


async def share(opened: OpenCampaign, target: Target) -> Reply:
    sheet, *_ = await _sheet(opened, target)
    return await outbox.share(opened, replace(read_only(sheet), controls=[]))


async def view(opened: OpenCampaign, target: Target) -> Sheet:
    page = view_named(opened.system, target.name)
    if page is None:
        raise Refusal(f"{opened.system.title} has no such page, so see what it has with /help.")
    if scope := opened.system.army_views.get(target.name):
        rosters = [await armies.meant(opened, target, scope)]
    else:
        rosters = await armies.possible(opened, target) or [0]
    game = opened.game(rosters[0], target.battle, target.subject)
    sheet = await opened.read(lambda: page(game))
    lent = rosters[0] if len(rosters) == 1 else 0  # Or else its controls will ask.
    return opened.for_campaign(sheet, replace(target, roster=lent, subject=target.subject[:40]))


async def units(request: Request, *, even_fallen: bool = False) -> list[Option]:
    opened = await reading(request)
    rosters, options = await armies.possible(opened, Target("")), []
    for army in rosters:
        whose = await armies.name_if_in_doubt(opened, army) if len(rosters) > 1 else ""
        roster = await opened.roster(army)
        names = {str(unit.id): name for unit, name in told_apart(opened.system.units(roster))}
        for gone in topics.fallen_units(opened.game(), roster) if even_fallen else ():
            names[gone.id] = dotted(gone.name, "fallen")
        for id, name in names.items():
            options.append(Option(unit_option(id, army) if whose else id, dotted(name, whose)))
    return options


async def tables(request: Request) -> list[Option]:
    game = (await reading(request)).game()
    return [Option(table.id, table.name) for table in pack_tables.every(game)]
