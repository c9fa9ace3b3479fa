"""Whatever is stored refers to a person by id, and their name is in one row alone."""

import io
import json
import random
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from pypdf import PdfReader

from bot.services.core.request import bots_own_request
from bot.services.erasure import erasing
from rules.engine.sheets import Target, do
from rules.games.registry import SYSTEMS
from rules.season import SHARED_ACTIONS
from storage import schema
from storage.database import Database
from tests.games.champions.sample import join
from tests.games.test_contract import sample
from tests.season.play import scenes
from tests.support import monkey
from tests.support.searching import tables_with
from tests.support.seasons import rows

FIXTURES = Path(__file__).parents[1] / "fixtures"
FIRST, SECOND = 'Zoë "Q" Quux', "Xyzzy \\ *the* Bold"
LEAVING = ("retire-own", "retire", "end")


def take_nickname(club, player, name):
    club.env.backend.edit_member(club.guild.id, player.id, {"nick": name})


async def erase(player):
    assert "no longer know you" in (await player.navigate("help", "Erase me", "Erase me")).text


async def exported(player):
    return json.loads(player.club.file((await player.slash("campaign export")).message, ".json"))


def playing(club):
    """The ids of the rosters that have not retired, by each of the three places that say so."""
    stored = "SELECT owner, body FROM documents WHERE key LIKE 'roster/%'"
    rosters = [(owner, json.loads(body)) for owner, body in rows(club, stored)]
    ((directory,),) = rows(club, "SELECT body FROM documents WHERE key = 'directory'")
    listed = {one["id"] for one in json.loads(directory)["rosters"].values() if not one["retired"]}
    assert listed == {roster["id"] for _, roster in rosters if not roster["retired"]}
    assert listed == {roster["id"] for owner, roster in rosters if owner}
    return listed


@pytest.mark.parametrize("key", SYSTEMS)
async def test_no_action_stores_a_name_and_erasure_leaves_none_in_the_file(club, key):
    rng, typed = random.Random(key), sample(key).TYPED
    zoe = club.player("alice", user=club.env.create_user(FIRST))
    bob, olive = club.player("bob"), club.organiser
    club.seed_dice(rng)
    await sample(key).under_way(club)
    # With a namesake, her roster is told apart by her name wherever it is mentioned.
    await (await bob.navigate("roster show", "Rename")).finish({"": "Twins"})
    await (await zoe.navigate("roster show", "Rename")).finish({"": "Twins"})
    await olive.run("organiser add-organiser", player=zoe)

    async def play(player):
        await monkey.play(await player, rng, typed, give_up=True)

    actions = [*SYSTEMS[key].actions, *SHARED_ACTIONS]
    names = [one.name for one in actions if one.name not in (*LEAVING, "rename", "add-organiser")]
    for name in names:
        await play(zoe.forge(do(name)))
    take_nickname(club, zoe, SECOND)
    await play(zoe.slash("battle start", opponent=bob))
    for name in names:
        await play(zoe.forge(do(name)))
    await play(olive.slash("postbattle", player=zoe, opponent=bob, result="lost"))
    await play(zoe.slash("postbattle", player=bob))
    await zoe.slash("roll dice", expression="d6")
    await zoe.navigate("roster show", "Share")
    for name in LEAVING:
        await play(zoe.forge(do(name)))

    for shown in ("Twins (Zoë", "Xyzzy \\ *the* Bold rolls"):
        assert any(shown in post for post in club.posts())
    assert not any("A former player" in club.read(sent).text for sent in club.messages())
    assert tables_with(club.database, "Quux") == set()
    assert tables_with(club.database, "Xyzzy") == {"people"}
    await erase(zoe)
    assert tables_with(club.database, "Quux", "Xyzzy", zoe.id) == set()
    left = b"".join(file.read_bytes() for file in club.database.parent.glob("warclerk.db*"))
    traces = (b"Quux", b"Xyzzy", str(zoe.id).encode(), zoe.id.to_bytes(8))
    assert not any(trace in left for trace in traces)


async def test_arranging_and_correcting_games_store_no_name(league, alice, bob, olive):
    """The walk above is refused these, for want of a game to do them to."""
    rng, carol = random.Random(0), league.player("carol")
    league.seed_dice(rng)
    await join(carol, "Singers", "Conductor", ["Tenors"])
    take_nickname(league, alice, FIRST)
    for player in (bob, alice):
        await (await player.navigate("roster show", "Rename")).finish({"": "Twins"})

    async def play(player):
        await monkey.play(await player, rng, {})

    await play(bob.slash("battle challenge", opponent=alice))
    await play(alice.forge(do("decline", "c1")))
    await play(alice.slash("battle challenge", opponent=bob))
    await play(alice.forge(do("unchallenge", "c2")))
    await play(bob.slash("battle challenge", opponent=alice))
    for name in ("accept", "set-day", "concede"):
        await play(alice.forge(do(name, "c3")))
    await play(alice.slash("battle start", opponent=carol))
    for name in ("withdraw", "ally"):
        await play(alice.forge(do(name)))
    await play(olive.slash("postbattle", player=alice, result="won"))
    await play(olive.slash("organiser amend", player=alice, battle=2))

    done = {action for (action,) in rows(league, "SELECT action FROM journal")}
    assert done >= {"decline", "unchallenge", "accept", "set-day", "withdraw", "ally", "amend"}
    assert any("by forfeit" in league.read(sent).text for sent in league.messages())
    assert tables_with(league.database, "Quux") == {"people"}
    await erase(alice)
    assert tables_with(league.database, "Quux", alice.id) == set()


async def test_the_past_and_every_export_show_a_persons_present_name(league, alice, bob):
    take_nickname(league, alice, '="Quux" \\')
    await alice.run("roster add", {"Unit name": "Ghouls"})
    await league.restart()
    history = await (await bob.slash("campaign history")).all_pages()
    assert "alice" not in history and '· ="Quux" \\ ·' in history
    assert (await alice.export())["player_name"] == '="Quux" \\'
    everything = await exported(bob)
    assert {entry["by"] for entry in everything["journal"]} == {"olive", '="Quux" \\', "bob"}
    assert [*everything["almanac"]["organiser_names"].values()] == ["olive"]
    assert '"\'=""Quux"" \\"' in league.file(bob.message, "standings.csv").decode()
    pages = PdfReader(io.BytesIO(league.file(bob.message, ".pdf"))).pages
    assert "Quux" in "".join(page.extract_text() for page in pages)


async def test_looking_and_being_refused_store_no_name(league):
    stranger = league.player("Quux")
    for command in ("campaign show", "roster show", "undo"):
        await stranger.slash(command)
    assert tables_with(league.database, "Quux") == set()
    await join(stranger, "Singers", "Conductor", ["Tenors"])
    assert tables_with(league.database, "Quux") == {"people"}


async def test_a_nickname_on_one_server_is_not_shown_on_another(league, alice, bob):
    elsewhere = league.another_server()
    there = elsewhere.player("alice", user=league.user(alice))
    take_nickname(elsewhere, there, "Quux")
    assert "Quux rolls" in (await there.slash("roll dice", expression="d6")).text
    standings = (await bob.slash("campaign standings")).text
    assert "alice" in standings and "Quux" not in standings


async def test_what_a_player_types_never_poses_as_a_reference(league, alice, bob):
    posing = f"\ufdda{bob.id}\ufddb"
    take_nickname(league, alice, f"A{posing}")
    await alice.run("roster add", {"Unit name": f"B{posing}"})
    await alice.slash("roll dice", expression=f"d6 C{posing}", reason=f"D{posing}")
    await alice.slash("roster show", unit=f"E{posing}")
    assert f"E{bob.id}" in alice.refusal
    shown = "\n".join(league.posts())
    assert all(f"{letter}{bob.id}" in shown for letter in "ABCD")


def marked(value):
    """A TOML string that ends in a reference."""
    return json.dumps(f"{value}\ufdda1\ufddb")


async def test_what_a_file_holds_never_poses_as_a_reference(club):
    pack = f"""about = {marked("About")}
alliances = [{marked("North")}, "South"]
[[place]]
name = {marked("Mill")}
kind = {marked("Farm")}
note = {marked("Damp")}
[tables]
Scenarios = [{marked("1-3 Rain: wet")}, {marked("4-6 Sun: dry")}]
"""
    await club.start("other")
    await club.organiser.run("organiser pack", file=scenes.pack_file(pack))
    player = await scenes.join(club.player("a"), "Wolves\ufdda1\ufddb", "South")
    army = ("list.txt", "Line\ufdda1\ufddb Squad, 100\n- Pike\ufdda1\ufddb".encode())
    await player.run("roster import", file=army)
    assert tables_with(club.database, "Mill1") and tables_with(club.database, "Line1")
    assert tables_with(club.database, "\ufdda1\ufddb", "\\ufdda1\\ufddb") == set()


async def test_the_alliance_north_stays_when_a_player_of_that_name_leaves(club):
    file = scenes.pack_file('alliances = ["North", "South"]')
    a, b, *_ = await scenes.season(club, file, "North", "North", "South", "South")
    take_nickname(club, a, "North")
    await (await a.navigate("roster show", "Rename")).finish({"": "Wolves"})
    await club.organiser.run("organiser end")

    async def lines():
        return [line["text"] for entry in (await exported(b))["journal"] for line in entry["lines"]]

    before = await lines()
    assert "North · North" in before
    await erase(a)
    after = [line.replace("North · North", "A former player · North") for line in before]
    assert (await lines())[:-1] == after


async def test_a_guest_who_is_a_member_is_found_by_id(league, alice):
    guest = league.player("Quux")
    await alice.slash("postbattle", opponent=guest, result="lost")
    await league.restart()
    await (await alice.tap("Play as a guest")).finish()
    assert "lost v Quux" in (await alice.slash("roster history")).text
    assert tables_with(league.database, "Quux") == {"people"}
    take_nickname(league, guest, "Someone else")
    await erase(guest)
    assert tables_with(league.database, "Quux", guest.id) == set()


async def test_an_undo_does_not_bring_back_an_erased_players_roster(league, alice, olive):
    await olive.run("organiser retire", player=alice)
    await erase(alice)
    assert "has been erased, so it stays retired" in (await olive.slash("undo")).refusal
    assert playing(league) == {2}


@pytest.mark.parametrize("reopening", [("organiser end", "Confirm"), ("undo", "Undo")])
async def test_reopening_does_not_bring_back_an_erased_players_roster(
    league, alice, olive, reopening
):
    await olive.run("organiser end")
    posts = len(league.posts())
    await erase(alice)
    assert len(league.posts()) == posts
    assert "✓" in (await olive.navigate(*reopening)).text
    assert playing(league) == {2}


async def test_a_correction_does_not_bring_back_an_erased_players_roster(club, alice, olive):
    await sample("champions").under_way(club)
    await erase(alice)
    await olive.run("organiser void", {"Ruling": "Void it", "Reason": "Practice"}, battle=1)
    assert playing(club) == {2}


async def test_a_repair_does_not_bring_back_an_erased_players_roster(league, alice, olive):
    league.expect_faults()
    with closing(sqlite3.connect(league.database)) as sql, sql:
        sql.execute("UPDATE documents SET body = '{' WHERE key = 'roster/1'")
    await erase(alice)
    assert "✓ Saved" in (await olive.forge(Target("repair", roster=1))).text
    assert playing(league) == {2}


@pytest.fixture
async def upgraded(request, tmp_path):
    path = Path(shutil.copy(FIXTURES / request.param, tmp_path))
    db = await Database.open(path)
    with closing(sqlite3.connect(path)) as sql:
        yield path, db, sql
    await db.close()


async def erase_stored(db, sql, name):
    found = sql.execute("SELECT server, user FROM people WHERE name = ?", (name,)).fetchall()
    for server, user in found:
        await erasing.erase(bots_own_request(db, server, 0, datetime.now(UTC)), user)
    return [user for _, user in found]


@pytest.mark.parametrize("upgraded", ["format-1.db", "format-2.db"], indirect=True)
async def test_the_names_in_an_earlier_format_become_references(upgraded):
    path, db, sql = upgraded
    for name in ("alice", "olive"):
        assert tables_with(path, name) == {"people"}
    users = await erase_stored(db, sql, "alice")
    assert len(users) >= 5
    assert tables_with(path, "alice", *users) == set()


@pytest.mark.parametrize("upgraded", ["nicknames-format-2.db"], indirect=True)
async def test_format_2s_earlier_nickname_goes_and_its_alliance_of_the_same_name_stays(upgraded):
    """Zoë "Q" Quux shared a roster's name, and later took the nickname North."""
    path, db, sql = upgraded
    assert tables_with(path, "Quux") == set()
    assert tables_with(path, "olive", "alice") == {"people"}
    (zoe,) = await erase_stored(db, sql, "North")
    assert tables_with(path, zoe) == set()
    notes = [json.loads(notes) for (notes,) in sql.execute("SELECT notes FROM journal")]
    told = {(note["heading"], note["text"]) for entry in notes for note in entry}
    kept = {text for _, text in told if "North" in text}
    assert {"North and South", "Fights for North.", "North: no games (1 roster)"} < kept
    assert sum(text.endswith(" · North") for text in kept) == 1


@pytest.mark.parametrize("upgraded", ["nicknames-format-2.db"], indirect=True)
async def test_a_roster_that_format_2_brought_back_after_an_erasure_is_retired(upgraded):
    _, _, sql = upgraded
    owner, roster = sql.execute(
        "SELECT owner, body FROM documents WHERE key = 'roster/4'"
    ).fetchone()
    (directory,) = sql.execute("SELECT body FROM documents WHERE key = 'directory'").fetchone()
    assert (owner, json.loads(roster)["retired"]) == (None, True)
    listed = json.loads(directory)["rosters"].values()
    assert [one["retired"] for one in listed] == [False, False, False, True]


@pytest.mark.parametrize(
    "damage", ["'{'", "'[1]'", "CAST(x'7bff' AS TEXT)", """'{"player_name":1}'"""]
)
def test_a_damaged_roster_bars_no_upgrade(tmp_path, damage):
    path = Path(shutil.copy(FIXTURES / "nicknames-format-2.db", tmp_path))
    with closing(sqlite3.connect(path)) as sql:
        with sql:
            sql.execute(f"UPDATE documents SET body = {damage} WHERE key = 'roster/1'")
        schema.migrate(path)
        assert sql.execute("SELECT count(*) FROM people").fetchone() == (4,)
