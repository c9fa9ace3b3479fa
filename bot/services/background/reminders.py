"""What falls due by the clock: a game's day, an unanswered challenge, and a round's deadline."""

import logging
from dataclasses import replace
from datetime import datetime

from bot.services.core.naming import use_names_of
from bot.services.core.open_campaign import OpenCampaign, find
from bot.services.core.request import bots_own_request
from bot.services.saving import commit, outbox
from rules.engine.sheets import Moment, Sheet, Target
from rules.season.battles import unplayed
from rules.season.rounds import next_round, tasks
from storage import reminders
from storage.database import Database
from storage.schema import is_disk_trouble

log = logging.getLogger(__name__)


async def send_due(db: Database, now: datetime) -> None:
    for server, campaign, due in await reminders.unsent(db.reader, now.timestamp()):
        try:
            await _remind(db, server, campaign, due, now)
        except Exception as error:
            if is_disk_trouble(error):
                raise
            # One campaign's trouble must not come round every tick, and keep others waiting.
            log.exception("The reminder of campaign %s was dropped", campaign)
            async with db.write() as sql:
                await reminders.mark_sent(sql, campaign, due)


async def _remind(db: Database, server: int, campaign: int, due: float, now: datetime) -> None:
    """Marked as sent in the transaction that owes the post, so a restart cannot repeat it."""
    await use_names_of(db, server)
    async with db.write() as sql:
        await reminders.mark_sent(sql, campaign, due)
        opened = await find(bots_own_request(db, server, 0, now), sql, campaign)
        if opened is None or not opened.row.active:
            return
        opened = replace(opened, request=bots_own_request(db, server, opened.row.channel, now))
        await commit.change_arranged_games(opened, unplayed.let_time_pass)
        await _warn_of_the_deadline(opened, due)


async def _warn_of_the_deadline(opened: OpenCampaign, due: float) -> None:
    game = opened.game()
    current = game.campaign.current_round
    if not (current and current.deadline and game.now < current.deadline):
        return
    planned = next_round.reminder_time(current)
    if not planned or planned.timestamp() != due:
        return
    if owed := await opened.read(lambda: tasks.all_tasks(game)):
        title = next_round.round_title(game, current.number)
        deadline = ("⏰ Deadline: ", Moment(current.deadline))
        sheet = Sheet(title, [deadline], tasks.by_player(game, owed))
        await outbox.post(
            opened, opened.for_campaign(sheet, Target("")), [task.player for task in owed]
        )
