"""Moving a prize to whoever is now due it, with all that it has paid for since."""

from collections.abc import Mapping

from bot.services.core.open_campaign import OpenCampaign
from bot.services.corrections import rewriting, telling
from bot.services.corrections.corrector import InTheWay
from bot.services.corrections.past import Past
from bot.services.corrections.replay import Prizes, Replay
from bot.services.saving import commit
from rules.campaign.copies import Stored
from rules.corrections import prizes
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.season.ledger.records import DeedRecord
from storage import campaigns, journal
from storage.database import savepoint


async def upset_by(
    opened: OpenCampaign, changes: Mapping[str, Stored], *, or_before: bool = False
) -> Prizes:
    """The prizes that these changes would misplace. `or_before` adds any that already are."""

    def due() -> dict[str, DeedRecord]:
        now = opened.game_with(changes).read_only()
        return prizes.misplaced(now) if or_before else prizes.moved(opened.game(), now)

    return {
        entry: record.deed.model_dump_json()
        for key, record in (await opened.read(due)).items()
        if record.deed
        for entry in await journal.touching(opened.sql, opened.id, key, 0)
    }


async def move(opened: OpenCampaign, paying: Prizes) -> None:
    """Follow a write that is no correction, such as a late report. It asks nothing."""
    if not paying:
        return
    replay = Replay(Past(opened, min(entry.number for entry in paying)), prizes=paying)

    def told() -> Log:
        log, now = Log(), opened.game_with(replay.documents).read_only()
        log.line("That changes who is due a prize, so it moves.")
        telling.tell(replay, opened.game(), now, log)
        return log

    def entry(log: Log) -> journal.Entry:
        return commit.entry(opened, "prizes", "A prize moves", log.notes)

    try:
        await replay.run({})
        log = await opened.read(told)
        async with savepoint(opened.sql):
            made = await rewriting.write(replay, entry(log), {})
    except (InTheWay, Refusal):
        # The savepoint has put back what was saved, and the copies in hand have to follow.
        opened.take_in(await campaigns.by_keys(opened.sql, opened.id, opened.loaded.stored))
        log = Log(pings=opened.game().campaign.organisers)
        log.line("That changes who is due a prize. To move it, rule on the battle again.")
        made = await commit.write_entry(opened, entry(log), {})
    await commit.announce(opened, made, log)
