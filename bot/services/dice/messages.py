"""The message that holds a side's dice in a battle, or an action's dice outside one.

Later rolls, seals and mid-game outcomes join it, so that a battle does not bury the channel. They
do so only while nothing has been posted under it, so that the channel reads in order.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import BaseModel

from bot.services.core.open_campaign import OpenCampaign, find
from bot.services.core.request import Reply, Request
from bot.services.saving import outbox
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Sheet, Target
from storage import dice_messages
from storage.dice_messages import DiceMessageRow

_JOINED_FOR = timedelta(minutes=50)
"""An older message is far up the channel, and Discord soon rations its edits."""
_MOST_LINES = 40
_MOST_LINES_TO_FINISH = 60
"""An outcome may run a message over, to stay with its dice."""
_MOST_UNFINISHED = 3


class DiceMessage(BaseModel):
    title: str
    about: str
    begun: datetime
    blocks: list[Block] = []
    unfinished: dict[str, Block] = {}
    """By slot: what has rolled here and is not saved yet, with the button that resumes it."""
    at_foot: bool = False
    """Warclerk has posted nothing since."""

    def takes(self, blocks: Sequence[Block], now: datetime, most_lines: int) -> bool:
        lines = sum(1 + len(block.lines) for block in [*self.blocks, *blocks])
        return self.at_foot and lines <= most_lines and now - self.begun < _JOINED_FOR


@dataclass(frozen=True)
class DiceThread:
    """Where some dice belong. A thread has another message when its last can take no more."""

    opened: OpenCampaign
    key: str
    title: str
    about: str

    @classmethod
    async def of_side(cls, opened: OpenCampaign, battle: int, roster: int) -> "DiceThread":
        name = await opened.read(lambda: opened.game(roster, battle).seat.name)
        return cls(opened, f"{battle}/{roster}", name, f"Battle {battle}")

    async def add(
        self,
        blocks: Sequence[Block],
        *,
        seal: str = "",
        slot: str = "",
        waits: Block | None = None,
        after: Sequence[Block] = (),
    ) -> None:
        """Add some blocks, and say whether the action in `slot` still waits to be finished.

        `after` are the dice that they follow from, which a new message shows again.
        """
        opened, now = self.opened, self.opened.actor.now
        row = await dice_messages.newest(opened.sql, opened.id, self.key)
        message = DiceMessage.model_validate_json(row.body) if row else None
        if not (blocks or (message and slot in message.unfinished)):
            return
        number, unfinished = (row.id, message.unfinished) if row and message else (0, {})
        most_lines = _MOST_LINES_TO_FINISH if after else _MOST_LINES
        if message and blocks and not message.takes(blocks, now, most_lines):
            if unfinished:
                await self._save(number, message.model_copy(update={"unfinished": {}}))
            message = None
        if message is None:
            await dice_messages.close(opened.sql, opened.id)
            number = 0
            message = DiceMessage(title=self.title, about=self.about, begun=now, at_foot=True)
            if after:
                message.blocks = [*after, Block(small="Copied from above, not rolled again")]
        unfinished.pop(slot, None)
        if waits:
            unfinished[slot] = waits
        message.blocks += blocks
        message.unfinished = dict([*unfinished.items()][-_MOST_UNFINISHED:])
        await self._save(number, message, seal)

    async def _save(self, number: int, message: DiceMessage, seal: str = "") -> None:
        opened, row = self.opened, DiceMessageRow(number, message.model_dump_json())
        number = await dice_messages.save(opened.sql, opened.id, self.key, row)
        outgoing = outbox.OutboxMessage(dice=number, seal=seal)
        await outbox.send(opened.request, opened.sql, opened.id, outgoing)


async def _drawn(opened: OpenCampaign, number: int) -> Sheet | None:
    row = await dice_messages.numbered(opened.sql, opened.id, number)
    if row is None:
        return None
    message = DiceMessage.model_validate_json(row.body)
    waiting = message.unfinished.values()
    buttons: list[Button] = [block.button for block in waiting if block.button]
    # These go on every page, so they are no blocks.
    lines = [message.about, *(line for block in waiting for line in block.lines)]
    sheet = Sheet(f"🎲 {message.title}", lines, message.blocks, buttons)
    sheet = opened.for_campaign(sheet, Target("dice", subject=str(number)))
    return await outbox.with_way_back(opened, sheet)


async def current(request: Request, campaign: int, number: int) -> Sheet | None:
    opened = await find(request, request.db.reader, campaign)
    return await _drawn(opened, number) if opened else None


async def show(opened: OpenCampaign, target: Target) -> Reply:
    """Show a private copy of a dice message, for its further pages."""
    sheet = await _drawn(opened, target.number)
    if sheet is None:
        raise Refusal("Those dice are not in this campaign, so look them up with /roll verify.")
    return sheet
