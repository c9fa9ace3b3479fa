"""One bot as two processes, each with its own shard and its own database."""

import asyncio

import pytest

from tests.games.champions.sample import founded
from tests.process.test_hosting import outcome
from tests.support.wire import WiredClub, until


def shard_of(club):
    return (club.guild.id >> 22) % 2


@pytest.fixture
async def clubs(club):
    """A club on each of two shards, who have been sharing one process."""
    other = club
    while shard_of(other) == shard_of(club):
        await asyncio.sleep(0.001)
        other = WiredClub(club.env, club.database, None, "Rivals")
    other.wire = club.wire
    await club.wire.start_bot(club.database)
    for one in (club, other):
        await founded(one)
    await club.all_posted()
    await club.wire.kill()
    return sorted((club, other), key=shard_of)


def syncs(club):
    return sum(request.method == "PUT" for request in club.env.backend.http_requests)


async def test_two_processes_share_out_the_servers(clubs, tmp_path):
    wire, whole = clubs[0].wire, clubs[0].database

    async def warclerk(database, *arguments, **settings):
        return await outcome(await wire.launch(database, *arguments, **settings))

    for arguments in ((), ("restore", str(whole))):
        status, output = await warclerk(whole, *arguments, WARCLERK_SHARDS="0/2")
        assert (status, output.count("\n")) == (78, 1)
        assert "holds 1 server outside WARCLERK_SHARDS=0-0/2" in output

    for shard, club in enumerate(clubs):
        part, range_ = str(tmp_path / f"{shard}.db"), f"{shard}/2"
        club.database = tmp_path / f"machine-{shard}/warclerk.db"
        club.database.parent.mkdir()
        assert "1 server" in (await warclerk(whole, "backup", part, "--shards", range_))[1]
        assert (await warclerk(club.database, "restore", part, WARCLERK_SHARDS=range_))[0] == 0
    status, output = await warclerk(
        clubs[0].database, "backup", "more.db", "--shards", "0-1/4", WARCLERK_SHARDS="0/2"
    )
    assert (status, "only a part" in output) == (1, True)

    async with wire.another() as second:
        clubs[1].wire = second
        clubs[0].env.backend.commands.clear()  # Either process would now find them out of date.
        before = syncs(clubs[0])
        await second.start_bot(clubs[1].database, WARCLERK_SHARDS="1/2")
        assert (second.shard, syncs(clubs[0])) == ([1, 2], before)
        await wire.start_bot(clubs[0].database, WARCLERK_SHARDS="0/2")
        assert (wire.shard, syncs(clubs[0])) == ([0, 2], before + 1)

        # Both do the same, so their rows have the same ids. Each has a deleted card to post again.
        for club in clubs:
            alice, bob = club.player("alice"), club.player("bob")
            await alice.run("postbattle", opponent=bob, result="draw")
            await club.all_posted()
            club.env.backend.delete_message(club.channel.id, club.card(1).id)
            await (await alice.tap("Add a story")).fill({"Story": "It rained."})
            await club.all_posted()
            assert "It rained." in club.read(club.card(1)).text
            assert club.query("SELECT server FROM campaigns") == [club.guild.id]

        await second.kill()
        await clubs[0].player("bob").run("postbattle")
        assert "Traceback" not in wire.output + second.output
        assert "no longer on server" not in wire.output + second.output


async def test_shards_that_discord_refuses_end_in_one_sentence(club):
    await club.wire.start_bot(club.database, WARCLERK_SHARDS="0/1")
    await club.player("alice").slash("help")  # Closed in mid-greeting, a socket can lose its code.
    await club.wire.socket.close(code=4011)
    await until(lambda: not club.wire.alive)
    await club.wire.kill()
    assert club.wire.process.returncode == 78
    assert "raise its total" in club.wire.output.splitlines()[-1]
