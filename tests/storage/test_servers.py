"""Whole servers: taking one to another host, and erasing those that have left."""

import random
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from simcord.backend import serializers

from bot import app, forgetting
from storage import schema, servers
from storage.shards import Shards
from tests.lore.scenes import photo, tell

FIXTURES = Path(__file__).parents[1] / "fixtures"


def contents(database):
    with closing(sqlite3.connect(database)) as sql:
        tables = [t for (t,) in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {table: set(sql.execute(f"SELECT * FROM {table}")) for table in tables}


@pytest.fixture
async def rivals(league):
    rivals = league.another_server()
    await rivals.start("champions", "Summer War")
    await rivals.player("quentin").slash("roll dice", expression="d6")
    return rivals


async def test_a_club_takes_all_of_its_own_records_and_none_of_anothers(
    league, alice, bob, warclerk
):
    await alice.run("postbattle", opponent=bob, result="draw")
    await tell(alice, "Born of fire.", photo())
    await alice.slash("roll dice", expression="d6")
    alone, roster = contents(league.database), await alice.export()
    rivals = league.another_server()
    await rivals.start("champions", "Summer War")
    await rivals.player("quentin").slash("roll dice", expression="d6")

    assert warclerk("backup", "--server", str(league.guild.id), "ours.db")[0] == 0
    taken = contents("ours.db")
    for table in alone.keys() - {"meta", "sqlite_sequence", "interactions", "seeds"}:
        assert taken[table] == alone[table], table
    assert not taken["seeds"] and not taken["interactions"]
    theirs = (b"Summer", b"quentin", str(rivals.guild.id).encode(), rivals.guild.id.to_bytes(8))
    assert not [
        trace for trace in theirs if trace in league.database.with_name("ours.db").read_bytes()
    ]

    await league.env.bot.close()
    status, output = warclerk("restore", "ours.db")
    assert status == 0 and "It lacks 1 server that you had" in output
    await league.restart()
    assert await alice.export() == roster
    await bob.run("postbattle")


@pytest.mark.parametrize("name", ["warclerk.db-wal", "warclerk.db-shm"])
def test_no_backup_is_made_under_a_name_that_sqlite_would_delete(warclerk, name):
    Path("warclerk.db").write_bytes((FIXTURES / "format-2.db").read_bytes())
    status, output = warclerk("backup", name)
    assert status == 1 and "choose another name" in output


def test_every_table_is_erased_and_copied_by_server(tmp_path):
    schema.migrate(path := tmp_path / "warclerk.db")
    with closing(sqlite3.connect(path)) as sql:
        loose = sql.execute(
            "SELECT m.name FROM sqlite_master m WHERE type = 'table'"
            " AND 'server' NOT IN (SELECT name FROM pragma_table_info(m.name))"
            " AND 'CASCADE' NOT IN (SELECT on_delete FROM pragma_foreign_key_list(m.name))"
        )
        assert {name for (name,) in loose} == {"meta", "interactions", "sqlite_sequence"}


@pytest.mark.parametrize("fixture", ["format-1.db", "format-2.db"])
def test_an_earlier_format_is_cut_and_erased_as_it_is(warclerk, fixture):
    Path("warclerk.db").write_bytes((FIXTURES / fixture).read_bytes())
    before = contents("warclerk.db")["campaigns"]
    server = min(row[1] for row in before)
    assert warclerk("forget", "--gone", "0") == (0, "No server has been gone for 0 days.\n")
    assert warclerk("backup", "ours.db", "--server", str(server))[0] == 0
    assert warclerk("restore", "ours.db")[0] == 0
    assert contents("warclerk.db")["campaigns"] == {row for row in before if row[1] == server}


@pytest.mark.parametrize(
    ("server", "cause"), [("1" * 18, "Nothing is stored"), ("club", "not a Discord id"), ("", "id")]
)
async def test_a_backup_of_an_unknown_server_makes_no_file(league, warclerk, server, cause):
    status, output = warclerk("backup", "ours.db", "--server", server)
    assert (status, cause in output, league.database.with_name("ours.db").exists()) == (
        1,
        True,
        False,
    )


async def remove_bot(club):
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.env.settle()


async def test_only_servers_gone_that_long_are_erased_and_only_once_listed(
    league, rivals, monkeypatch, capsys
):
    casual = league.another_server("Casual")
    await casual.player("zed").slash("roll dice", expression="d6")
    left = league.env.backend.clock.now()
    await remove_bot(rivals)
    await remove_bot(casual)
    league.env.backend.advance_clock(2 * 86_400)
    await remove_bot(league)
    await league.env.bot.close()
    everyone = {club.guild.id for club in (league, rivals, casual)}

    def forget(typed, days_later):
        monkeypatch.setattr("builtins.input", lambda prompt: typed)
        forgetting.forget_gone(league.database, 30, left + timedelta(days=days_later))
        return capsys.readouterr().out

    assert "No server has been gone for 30 days" in forget("2", 29.9)
    with pytest.raises(schema.StorageError, match="nothing was erased"):
        forget("yes", 31)
    assert servers.stored_in(league.database) == everyone
    listed = f"{rivals.guild.id}, gone since {left:%Y-%m-%d}: Summer War, its dice"
    assert listed in forget("2", 31)
    assert servers.stored_in(league.database) == {league.guild.id}
    assert b"Summer" not in league.database.read_bytes()


async def test_a_server_that_asks_the_bot_back_or_has_an_outage_is_not_gone(league, rivals):
    backend = league.env.backend
    backend.emit("GUILD_DELETE", {"id": str(league.guild.id), "unavailable": True})
    await remove_bot(rivals)
    await remove_bot(league.another_server("Never used it"))
    assert [*servers.gone(league.database)] == [rivals.guild.id]
    guild = backend.guilds[rivals.guild.id]
    backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, guild))
    await league.env.settle()
    assert not servers.gone(league.database)


async def test_leaving_and_returning_are_noticed_after_the_bot_was_off(league, rivals):
    await remove_bot(league)
    del league.env.backend.guilds[rivals.guild.id]
    await league.restart()
    noticed = servers.gone(league.database)
    assert [*noticed] == [rivals.guild.id]
    league.play_a_game()
    await league.restart()
    assert servers.gone(league.database) == noticed


async def test_the_command_erases_a_server_that_is_gone(league, rivals, warclerk, monkeypatch):
    await league.env.bot.close()
    with closing(sqlite3.connect(league.database)) as sql, sql:
        long_ago = datetime.now(UTC) - timedelta(days=100)
        sql.execute("INSERT INTO departures VALUES (?, ?)", (rivals.guild.id, long_ago.timestamp()))
    monkeypatch.setattr("builtins.input", lambda prompt: "1")
    assert "No server" in warclerk("forget", "--gone", "101")[1]
    assert "Erased" in warclerk("forget", "--gone", "90")[1]
    assert servers.stored_in(league.database) == {league.guild.id}


@pytest.mark.parametrize(
    "arguments",
    [
        "forget",
        "forget --gone -1",
        "forget --gone soon",
        "forget 111111111111111111 --gone 3",
        "backup a.db --shards 2/2",
        "backup a.db --shards 0/2 --server 111111111111111111",
    ],
)
def test_a_command_that_makes_no_sense_is_refused_before_it_starts(warclerk, arguments):
    with pytest.raises(SystemExit, match="2"):
        warclerk(*arguments.split())
    assert not [*Path().iterdir()]


def test_shards_cover_others_only_if_they_hold_every_server_of_theirs():
    rng = random.Random(1)

    def some():
        total = rng.randint(1, 8)
        return Shards(*sorted(rng.choices(range(total), k=2)), total)

    for ours, theirs in ((some(), some()) for _ in range(500)):
        missed = [n for n in range(64) if theirs.hold(n << 22) and not ours.hold(n << 22)]
        assert ours.cover(theirs) == (not missed), (ours, theirs)


@pytest.mark.parametrize(
    ("contact", "shown"),
    [
        ("war_host@club.example", "`war_host@club.example`"),
        ("https://club.example/help", "(https://club.example/help)"),
    ],
)
async def test_help_says_how_to_reach_the_host(league, alice, contact, shown):
    assert "Report a problem" not in (await alice.slash("help")).text
    old = league.env.bot
    await league.env.restart_bot(app.create_bot(league.database, contact=contact))
    await old.close()
    stranger = league.another_server().player("zed")
    for player in (alice, league.organiser, stranger):
        assert shown in (await player.slash("help")).screen.markdown
