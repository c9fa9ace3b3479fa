"""After a restore, the channels still show what happened after the backup was made.

The numbers of those battles, rosters and campaigns will be given out again, so a control that was
drawn in that lost period would act on the wrong one.
"""

from dataclasses import dataclass, field

from bot.services.saving.outbox import OutboxMessage
from rules.engine.refusal import Refusal
from storage import posts, restores
from storage.database import Database, Sql

_MOST_CARDS = 50
"""Discord rations edits of old messages. Older cards have the truth under Details."""
_SECONDS_A_BATCH, _CARDS_A_BATCH, _CARDS_A_CHANNEL = 10, 100, 5
"""The redraws are spread out, so that those of tonight's games never wait long behind them."""


async def _redraw_cards(sql: Sql, now: float, *, same_bot: bool) -> None:
    """A bot cannot edit another's cards, so it posts anew only those that are still in use."""
    known = await restores.doubt_cards(sql)
    wanted = [card for card in known if card.is_open or (same_bot and card.place < _MOST_CARDS)]
    for turn, card in enumerate(wanted):
        batch = max(turn // _CARDS_A_BATCH, card.place // _CARDS_A_CHANNEL)
        body = OutboxMessage(battle=card.battle).model_dump_json(exclude_none=True)
        due = now + batch * _SECONDS_A_BATCH
        await posts.add(sql, posts.Post(card.server, card.campaign, card.channel, body, due))


@dataclass
class LostPeriods:
    """Each is the range of Discord's ids from a backup's last to the start after its restore."""

    db: Database
    periods: list[range] = field(default_factory=list)

    async def note_start(self, now: float, now_as_id: int, *, same_bot: bool) -> None:
        async with self.db.write() as sql:
            self.periods = await restores.lost_periods(sql)
            if (backup_ends := await restores.take_mark(sql)) is not None:
                self.periods.append(range(backup_ends + 1, now_as_id))
                await restores.save_lost_periods(sql, self.periods)
                await _redraw_cards(sql, now, same_bot=same_bot)

    async def end_by(self, interaction: int) -> None:
        """A host's clock may run fast, but whatever answers an interaction now is not lost."""
        if self.periods and interaction in self.periods[-1]:
            self.periods[-1] = range(self.periods[-1].start, interaction)
            async with self.db.write() as sql:
                await restores.save_lost_periods(sql, self.periods)

    async def check(self, campaign: int, message: int, edited: int) -> None:
        """Refuse a message that was posted or edited then, unless it is a card that is kept up."""
        is_lost = any(message in period or edited in period for period in self.periods)
        if is_lost and not await restores.is_card(self.db.reader, campaign, message):
            raise Refusal(
                "The host has gone back to a backup from before this message, "
                "so use /help to see where things stand."
            )
