"""Writing a finished replay: the entries' new versions, and the documents as they now stand."""

from collections.abc import Collection, Mapping

from bot.services.corrections import auditing
from bot.services.corrections.replay import Replay
from bot.services.saving import commit, refreezing
from rules.campaign.copies import Stored
from rules.corrections import audit
from storage import journal, journal_copies


async def write(
    replay: Replay, made: journal.Entry, changes: Mapping[str, Stored], read: Collection[str] = ()
) -> journal.Entry:
    """Write the replay, and then the correction's or undo's own entry and changes.

    If that adds a fault, it raises a `Refusal`, which takes back the whole transaction.
    """
    opened = replay.past.opened
    audited = replay.rosters if replay.recalled else []  # A plain undo runs no rules.
    known = await auditing.faults(opened, audited)
    await _revise_entries(replay, by=await journal.next_number(opened.sql, opened.id))
    sides = await refreezing.follow(opened, replay.documents, corrected=True)
    await commit.save(opened, replay.documents | sides | replay.spare_choices)
    made = await commit.write_entry(opened, made, changes, read)
    audit.check_none_added(known, await auditing.faults(opened, audited))
    return made


async def _revise_entries(replay: Replay, by: int) -> None:
    past = replay.past
    sql, campaign = past.opened.sql, past.opened.id
    rows = [r.entry._replace(undone_by=by) if r.left_out else r.entry for r in replay.revisions]
    await journal.revise(sql, campaign, rows, by)
    standing = {r.entry.number: r for r in replay.revisions if not r.left_out}
    unwritten = [(n, key) for n, r in standing.items() for key in past.wrote[n] - r.before.keys()]
    await journal_copies.drop(sql, campaign, unwritten)
    await journal_copies.keep(sql, campaign, {n: r.before for n, r in standing.items()})
    await journal_copies.keep_reads(sql, campaign, {n: r.read for n, r in standing.items()})
