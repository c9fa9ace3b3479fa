"""The one reminder before a round's deadline."""

from dataclasses import replace
from datetime import datetime

from bot.services import cards, outbox
from bot.services.desk import find
from rules.season import debts, rounds
from rules.sheets import Moment, Sheet, Target
from storage import chores
from storage.database import Database


async def send_due(db: Database, now: datetime) -> None:
    for server, campaign, due in await chores.reminders_due(db.reader, now.timestamp()):
        await _remind(db, server, campaign, due, now)


async def _remind(db: Database, server: int, campaign: int, due: float, now: datetime) -> None:
    """Marked as sent in the transaction that owes the post, so a restart cannot repeat it."""
    async with db.write() as sql:
        await chores.reminder_sent(sql, campaign, due)
        desk = await find(cards.clerk(db, server, 0, now), sql, campaign)
        if desk is None or not desk.row.active:
            return
        desk = replace(desk, request=cards.clerk(db, server, desk.row.channel, now))
        game = desk.game()
        for current in game.campaign.rounds[-1:]:
            planned = rounds.reminder_time(current)
            if not (
                current.deadline
                and planned
                and planned.timestamp() == due
                and now < current.deadline
            ):
                continue
            if owed := await desk.read(lambda: debts.debts(game)):
                title = rounds.round_title(game, current.number)
                sheet = Sheet(
                    title, [("⏰ Deadline: ", Moment(current.deadline))], debts.by_player(owed)
                )
                await outbox.post(
                    desk, desk.stamp(sheet, Target("")), [debt.player for debt in owed]
                )
