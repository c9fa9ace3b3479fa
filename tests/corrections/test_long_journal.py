"""The length of a campaign's journal decides whether a correction holds the write lock."""

from contextlib import asynccontextmanager

import pytest

from tests.corrections.test_amending import ROUTED, honours, loss


@pytest.fixture(autouse=True)
def correction_path():
    """Replace the folder's fixture, so that nothing is patched and the bot picks the path."""


@asynccontextmanager
async def journal_reads(connection):
    """Collect the queries by which a replay loads the journal's documents on this connection."""
    queries = []

    def note(statement):
        if statement.startswith("SELECT") and "FROM journal_documents" in statement:
            queries.append(statement)

    await connection.set_trace_callback(note)
    yield queries
    await connection.set_trace_callback(None)


@pytest.mark.parametrize(("renames", "lock_free"), [(1, False), (100, True)])
async def test_only_a_long_journal_is_replayed_outside_the_write_lock(
    league, alice, bob, olive, renames, lock_free
):
    await loss(alice, bob)
    for number in range(1, renames + 1):
        await alice.run("roster edit", {"Name": f"Choir {number}"}, unit="u2")
    await olive.slash("organiser amend", battle=1)

    # Whatever holds the write lock uses the writer, so a replay on the reader is outside it.
    db = league.env.bot.router.db
    async with journal_reads(db.reader) as outside, journal_reads(db._writer) as inside:
        await olive.finish(ROUTED, until="Confirm")
    assert (bool(outside), bool(inside)) == (lock_free, not lock_free)

    await olive.tap("Confirm")
    assert await honours(alice) == [1, 1, 1, 0]
    assert (await alice.export())["units"][1]["name"] == f"Choir {renames}"
