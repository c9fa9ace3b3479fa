"""A person can be erased from a server, and a server that removes the bot is left in peace."""

import asyncio
import json
import re
import sqlite3
import zlib

import pytest

from bot import app, cli
from rules.engine.people import OPENS
from storage import erasure, servers
from tests.games.champions.sample import join
from tests.support.seasons import rows

NAME = 'Zoë "Q" Quux'


def everything_stored(club):
    tables = rows(club, "SELECT name FROM sqlite_master WHERE type = 'table'")
    cells = (
        cell for (table,) in tables for row in rows(club, f"SELECT * FROM {table}") for cell in row
    )
    packed = (
        zlib.decompress(c).decode() if isinstance(c, bytes) and c[:2] == b"x^" else c for c in cells
    )
    return "\n".join(map(str, packed))


@pytest.fixture
async def zoe(league, alice, olive):
    """She has played, organised, rolled, been reported for and shared a roster's name."""
    zoe = league.player(NAME)
    await join(zoe, "Ironwatch", "Captain", ["Pikes"])
    await olive.run("organiser add-organiser", player=zoe)
    await zoe.slash("roll dice", expression="d6")
    await zoe.run("postbattle", {"Which of yours": ["Pikes"]}, opponent=alice, result="lost")
    await zoe.run(
        "postbattle",
        {"Enemy: Pikes": "Routed, but", "Victory": "Cackling"},
        player=alice,
    )
    await olive.run("postbattle", player=zoe, opponent=league.player("bob"), result="lost")
    await olive.run("organiser amend", {"Which of yours": []}, battle=1, player=zoe)
    league.load_dice(1)
    await zoe.slash("roll secret-mission")
    await (await zoe.navigate("roster show", "Rename")).finish({"": "Steelwatch"}, until="Confirm")
    assert "Quux" in everything_stored(league)
    return zoe


async def test_a_player_erases_their_name_and_id_and_the_campaign_stays_whole(
    league, zoe, alice, olive
):
    before = await alice.export()
    assert "I keep your Discord name" in (await zoe.slash("help")).text
    await (await zoe.tap("Erase me")).tap("Erase me")
    stored = everything_stored(league)
    assert "Quux" not in stored and str(zoe.id) not in stored
    assert await alice.export() == before
    assert "Ironwatch (A former player)" in (await alice.slash("campaign standings")).text
    await olive.run("organiser void", {"Ruling": "Void it", "Reason": "Practice"}, battle=1)
    exported = json.loads(league.file((await alice.slash("campaign export")).message, ".json"))
    assert (exported["rosters"][2]["games"], exported["rosters"][2]["retired"]) == (1, True)


async def test_someone_erased_is_no_organiser_and_cannot_be_reinstated(league, zoe, olive):
    await zoe.navigate("help", "Erase me", "Erase me")
    assert "Organised by olive" in (await olive.slash("campaign show")).text
    await olive.slash("organiser add-organiser", player=olive)
    assert "already the only organiser" in olive.refusal
    await olive.slash("organiser retire")
    assert [option["description"] for option in olive.screen.questions[0].options] == [
        "Retire · alice",
        "Retire · bob",
    ]


async def test_a_name_that_is_also_a_units_takes_no_unit_with_it(league, alice):
    namesake, before = league.player("Cackling Choir"), await alice.export()
    await join(namesake, "Singers", "Conductor", ["Tenors"])
    await (await (await namesake.slash("help")).tap("Erase me")).tap("Erase me")
    assert await alice.export() == before


async def test_the_host_erases_a_user_from_every_server(league, zoe, monkeypatch, capsys):
    other = league.another_server()
    await other.player("zoe", user=league.user(zoe)).slash("roll dice", expression="d6")
    monkeypatch.setenv("WARCLERK_DATABASE", str(league.database))
    monkeypatch.setattr("builtins.input", lambda prompt: str(zoe.id))
    assert await asyncio.to_thread(cli.main, ["forget-user", "1"]) == 1
    assert await asyncio.to_thread(cli.main, ["forget-user", str(zoe.id)]) == 0
    assert "from 2 servers" in capsys.readouterr().out
    assert b"Quux" not in league.database.read_bytes()
    assert str(zoe.id) not in everything_stored(league)


async def test_help_links_the_hosts_policy(club, alice):
    old = club.env.bot
    await club.env.restart_bot(
        app.create_bot(club.database, privacy_policy="https://club.example/privacy")
    )
    await old.close()
    assert "(https://club.example/privacy)" in (await alice.slash("help")).screen.markdown


async def test_a_server_that_removes_the_bot_is_not_tried_again_and_loses_nothing(
    league, alice, caplog
):
    league.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    await alice.run("roster add", {"Unit name": "Ghouls"})
    league.env.backend.emit("GUILD_DELETE", {"id": str(league.guild.id)})
    await league.env.settle()
    tried = league.sent()
    await league.wait(3600)
    assert league.sent() == tried
    assert f"no longer on server {league.guild.id}" in caplog.text
    assert rows(league, "SELECT 1 FROM posts") and rows(league, "SELECT 1 FROM campaigns")


async def test_erasure_from_discord_leaves_nothing_in_the_files_bytes(league, zoe):
    await zoe.navigate("help", "Erase me", "Erase me")
    left = b"".join(file.read_bytes() for file in league.database.parent.glob("warclerk.db*"))
    assert not any(trace in left for trace in (b"Quux", str(zoe.id).encode(), zoe.id.to_bytes(8)))


async def test_someone_who_was_only_a_guest_is_erased_from_titles_and_records(league, alice):
    guest = league.player("Choir")
    await (await alice.slash("postbattle", opponent=guest, result="lost")).tap("Play as a guest")
    await alice.finish()
    await guest.navigate("help", "Erase me", "Erase me")
    assert "Choir" not in everything_stored(league).replace("Cackling Choir", "")
    history = (await alice.slash("roster history")).text
    assert "lost v A former player" in history and "Cackling Choir" in history


async def test_another_player_of_the_same_name_keeps_their_signature(league, alice):
    twin = league.player("twin", user=league.env.create_user("alice"))
    await join(twin, "Singers", "Conductor", ["Tenors"])
    await twin.navigate("help", "Erase me", "Erase me")
    assert "· alice ·" in (await alice.slash("roster history")).text


async def test_a_guests_name_stays_in_what_other_people_typed(league, alice):
    guest = league.player("Ash")
    await alice.run("roster add", {"Unit name": "Sons of Ash"})
    await (await alice.slash("postbattle", opponent=guest, result="lost")).tap("Play as a guest")
    await alice.finish()
    await guest.navigate("help", "Erase me", "Erase me")
    assert (await alice.export())["units"][-1]["name"] == "Sons of Ash"
    assert "Ash" not in everything_stored(league).replace("Sons of Ash", "")


async def test_with_no_organiser_left_a_refusal_says_who_can_act(league, alice, olive):
    await olive.navigate("help", "Erase me", "Erase me")
    assert "ask someone with Manage Server" in (await alice.slash("organiser end")).refusal


async def test_a_ping_that_is_still_owed_calls_nobody_who_has_been_erased(league, alice, bob):
    league.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await alice.run("postbattle", opponent=bob, result="lost")
    await bob.navigate("help", "Erase me", "Erase me")
    league.env.backend.faults.clear()
    await league.wait(1800)
    sent = [request.json for request in league.env.http_requests if request.method == "POST"]
    ping = [body for body in sent if "your side" in str(body)][-1]
    assert "A former player" in ping["content"] and "<@" not in ping["content"]
    assert not ping["allowed_mentions"].get("users")


async def test_what_others_save_during_an_erasure_keeps_no_copy_of_the_id(league, zoe, monkeypatch):
    """Saving a document copies it into the journal, which the erasure may already have passed."""
    rewrite, saves = erasure._rewrite_rows, ["campaign"]

    async def with_a_save_between(sql, texts, *arguments):
        if texts.table == "documents" and saves:
            await sql.execute(
                "INSERT INTO journal_documents (campaign, entry, key, format, body)"
                " SELECT campaign, 999, key, format, body FROM documents WHERE key = ?",
                [saves.pop()],
            )
        return await rewrite(sql, texts, *arguments)

    monkeypatch.setattr(erasure, "_rewrite_rows", with_a_save_between)
    await zoe.navigate("help", "Erase me", "Erase me")
    assert not saves and str(zoe.id) not in everything_stored(league)


@pytest.fixture
async def half_erased(league, zoe, monkeypatch):
    """The disk filled up once the journal had been rewritten, and before the documents were."""
    rewrite = erasure._rewrite_rows

    async def until_the_documents(sql, texts, *arguments):
        if texts.table == "documents":
            raise sqlite3.OperationalError("database or disk is full")
        return await rewrite(sql, texts, *arguments)

    with monkeypatch.context() as patch, pytest.raises(sqlite3.OperationalError):
        patch.setattr(erasure, "_rewrite_rows", until_the_documents)
        await erasure.erase(league.env.bot.router.db, league.guild.id, zoe.id)


async def test_an_erasure_that_is_run_again_keeps_its_stand_in(league, zoe, half_erased):
    await erasure.erase(league.env.bot.router.db, league.guild.id, zoe.id)
    stored = everything_stored(league)
    assert str(zoe.id) not in stored
    assert len({*re.findall(f"{OPENS}(-[0-9]+)", stored)}) == 1


async def test_an_unfinished_erasure_goes_with_its_server(league, zoe, half_erased, tmp_path):
    others = tmp_path / "others.db"
    servers.back_up(league.database, others, lambda server: server != league.guild.id)
    assert str(zoe.id).encode() not in others.read_bytes()
