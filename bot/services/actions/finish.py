"""The write path of an action, from top to bottom, inside the interaction's one transaction."""

import json

from bot.services import commit
from bot.services.actions.run import Flow
from bot.services.battles import reports
from bot.services.dice import sealing
from rules.campaign import kinds
from rules.campaign.run import Run
from rules.campaign.system import Scope
from rules.engine.log import Log, grouped
from rules.engine.sheets import Block
from rules.engine.text import dotted
from storage import journal


async def finish(flow: Flow, result: Run) -> journal.Entry | None:
    """Apply a finished run. One that changed and said nothing leaves no entry."""
    opened, action, game, log = flow.opened, flow.action, result.game, result.log
    if action.is_report:
        await opened.fetch(kinds.BATTLE.key(battle=game.battle_number))
        if flow.for_another:
            log.news(f"Reported by {flow.byline}")
        game.side.outcome, game.side.summary, game.side.news = log.notes, log.summary, log.headlines
    await flow.discard()
    await flow.faces.keep(result.ask.used)
    if result.ask.sealed:
        await sealing.seal(opened, game, await flow.thread(), result.ask.sealed, flow.seed)

    changes = game.copies.changes()
    if not (changes or log.notes or result.ask.used):
        return None
    upset = reports.upset_by(opened, changes)
    made = await commit.commit(opened, _entry(flow, result), changes)

    await _tell(flow, made, log)
    for battle in upset:
        await reports.take_back(opened, battle)
    return made


async def _tell(flow: Flow, made: journal.Entry, log: Log) -> None:
    """A report is told by its battle's card, and what happens in mid-game by its side's dice."""
    opened, action, joining = flow.opened, flow.action, []
    if action.is_report:
        joining = await sealing.reveal(opened, flow.game)
        await reports.tell_the_table(opened, flow.game, log)
    elif log.notes and (action.announce or flow.for_another or log.pings):
        if action.scope is Scope.LIVE and not log.pings:
            signed = Block(small=dotted(made.byline, f"entry {made.number}"))
            joining = [*grouped(log.notes, under=made.title), *log.public, signed]
        else:
            await commit.announce(opened, made, log)
    if joining or flow.faces.thrown:
        await (await flow.thread()).add(joining, slot=flow.slot)


def _entry(flow: Flow, result: Run) -> journal.Entry:
    action, game, log = flow.action, result.game, result.log
    told = action.announce or action.is_report or flow.for_another
    made = commit.entry(flow.opened, action.name, log.title or action.title, log.notes, flow.byline)
    return made._replace(
        roster=0 if action.scope is Scope.CAMPAIGN else game.roster_id,
        battle=game.battle_number,
        slot=flow.slot,
        occurrence=flow.faces.occurrence,
        answers=json.dumps(flow.draft.answers if action.is_report else {}),
        awards=commit.AWARDS.dump_json(log.awards).decode(),
        undoable=action.undoable,
        minor=action.scope in (Scope.LIVE, Scope.SEAT) and not told,
    )
