"""Moving a prize to whoever is now due it, with all that it has paid for since."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from bot.services.core.open_campaign import OpenCampaign
from bot.services.corrections import rewriting, telling
from bot.services.corrections.corrector import InTheWay
from bot.services.corrections.past import Past
from bot.services.corrections.replay import Replay
from bot.services.saving import commit
from rules.corrections import prizes
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.season.ledger.records import DeedRecord
from storage import journal
from storage.database import savepoint


async def pay_anew(opened: OpenCampaign, due: Mapping[str, DeedRecord]) -> dict[journal.Entry, str]:
    """The entries that did these deeds, each with the prizes that it is now to pay."""
    return {
        entry: record.deed.model_dump_json()
        for key, record in due.items()
        if record.deed
        for entry in await journal.touching(opened.sql, opened.id, key, 0)
    }


@asynccontextmanager
async def following(opened: OpenCampaign, *, when: bool = True) -> AsyncIterator[None]:
    """Wrap a write that is no correction in this, such as a late report. It asks nothing."""
    before = await opened.read(lambda: prizes.due(opened.game())) if when else {}
    yield
    wrong = await opened.read(lambda: prizes.misplaced(opened.game())) if before else {}
    paying = await pay_anew(opened, {k: due for k, due in wrong.items() if due != before.get(k)})
    if not paying:
        return
    replay = Replay(Past(opened, min(entry.number for entry in paying)), prizes=paying)

    def told() -> Log:
        log, now = Log(), opened.game_with(replay.documents).read_only()
        log.line("That changes who is due a prize, so it moves.")
        telling.tell(replay, opened.game(), now, log, ())
        return log

    try:
        await replay.run({})
        log = await opened.read(told)
        async with savepoint(opened.sql):
            await rewriting.write(replay, await journal.next_number(opened.sql, opened.id))
    except (InTheWay, Refusal):
        log = Log(pings=opened.game().campaign.organisers)
        log.line("That changes who is due a prize. To move it, rule on the battle again.")
    made = commit.entry(opened, "prizes", "A prize moves", log.notes)
    await commit.announce(opened, await commit.write_entry(opened, made, {}), log)
