"""Writing a finished replay: the entries' new versions, and the documents as they now stand."""

from bot.services.corrections.replay import Replay
from bot.services.saving import commit, refreezing
from storage import journal, journal_copies


async def write(replay: Replay, by: int) -> None:
    """`by` is the number of the correction or undo, whose own entry is appended after this."""
    opened, past = replay.past.opened, replay.past
    sql, campaign, documents = opened.sql, opened.id, replay.documents
    standing = [revision for revision in replay.revisions if not revision.left_out]
    rows = [r.entry._replace(undone_by=by) if r.left_out else r.entry for r in replay.revisions]
    await journal.revise(sql, campaign, rows, by)
    unwritten = [
        (r.entry.number, key)
        for r in standing
        for key in past.wrote[r.entry.number] - r.before.keys()
    ]
    await journal_copies.drop(sql, campaign, unwritten)
    await journal_copies.keep(sql, campaign, {r.entry.number: r.before for r in standing})
    await journal_copies.keep_reads(sql, campaign, {r.entry.number: r.read for r in standing})
    documents |= await refreezing.follow(opened, documents, corrected=True)
    await commit.save(opened, documents | replay.spare_choices)
