"""Stories and photos, written and shown through the bot."""

import json
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.services.lore import keeping
from rules.engine.sheets import Target, battle_story, do
from tests.lore.scenes import LONGEST, battle, kept, photo, shown, tell
from tests.support import armies


async def test_a_roster_shows_its_story_and_photo_to_anyone_and_when_shared(league, alice, bob):
    await (await alice.slash("roster show")).tap("Add a story")
    await alice.fill({"Story": "Born of fire.", "Photo": photo((2560, 1000))})
    assert "✓ Saved" in alice.text and shown(league, alice.message) == (1280, 500)
    await bob.slash("roster show", player=alice)
    assert "Born of fire." in bob.text and shown(league, bob.message) == (1280, 500)
    assert "Story and photo" not in bob.screen.labels
    await bob.tap("Share")
    assert shown(league, league.post("Born of fire.")) == (1280, 500)
    assert shown(league, (await bob.tap("Cackling")).message) is None
    await alice.tap("Cackling", league.post("Born of fire."))
    assert shown(league, league.post("Born of fire.")) == (1280, 500)


async def test_a_unit_takes_a_picture_from_the_command_and_keeps_its_story(league, alice):
    await tell(alice, "They sing.", unit="Cackling")
    await alice.slash("roster lore", unit="Cackling", picture=photo())
    await alice.tap("Its card")
    assert "They sing." in alice.text and shown(league, alice.message) == (64, 48)
    await tell(alice, "They scream.", unit="Cackling")
    assert kept(league.database) == (["They scream."], 1)


async def test_the_longest_story_is_read_in_pages_and_only_begun_on_the_card(league, alice, bob):
    await tell(alice, LONGEST)
    await bob.slash("roster show", player=alice)
    assert "The end." not in bob.text
    whole = await (await bob.tap("Read")).all_pages()
    assert whole.count("held_the_line") == LONGEST.count("held_the_line") and "The end." in whole
    assert whole.count("\n") < 10, "a paragraph is broken only where a page ends"


async def test_a_battles_story_is_only_begun_in_the_chronicle_and_in_whole_words(
    league, alice, bob
):
    await battle(alice, bob, "Thunder and lightning. " * 40)
    await bob.slash("campaign history")
    assert "\n" + "Thunder and lightning. " * 6 + "Thunder and…\n" in bob.text


async def test_a_battles_card_keeps_its_photo_through_edits_until_it_is_removed(league, alice, bob):
    await battle(alice, bob, picture=photo())
    assert shown(league, league.card(1)) == (64, 48)
    await bob.run("postbattle", {"Victory": "Thane Orla", "1 upgrade": "Decide later"})
    await (await bob.tap("Mission and story", league.card(1))).tap("Continue")
    await bob.fill({"Mission": "Loot"})
    assert league.read(league.card(1)).text.startswith("Battle 1 · Loot")
    assert shown(league, league.card(1)) == (64, 48)
    await (await bob.tap("Details", league.card(1))).tap("Story and photo")
    await (await bob.tap("Remove photo")).tap("Remove it")
    assert shown(league, league.card(1)) is None
    assert "It rained." in league.read(league.card(1)).text


async def test_two_who_write_at_once_are_both_kept_by_old_button_or_new(league, alice, bob):
    await alice.run("postbattle", opponent=bob, result="lost")
    await alice.tap("Add a story")
    await bob.forge(do("story", battle=1))
    await alice.fill({"Story": "We were robbed."})
    await bob.fill({"Story": "We robbed them."})
    assert kept(league.database) == (["We were robbed.\n\nWe robbed them."], 0)


@pytest.mark.parametrize(("typed", "title"), [({}, "Loot"), ({"Mission": "Raze"}, "Raze")])
async def test_a_mission_left_alone_does_not_undo_one_named_meanwhile(
    league, alice, bob, typed, title
):
    await alice.run("postbattle", opponent=bob, result="lost")
    await alice.tap("Add a story")
    await bob.forge(do("story", battle=1))
    await alice.fill({"Mission": "Loot"})
    await bob.fill({"Story": "We robbed them.", **typed})
    assert league.read(league.card(1)).text.startswith(f"Battle 1 · {title}")


async def test_only_its_player_or_an_organiser_changes_lore(league, alice, bob, olive):
    await tell(alice, "Rude words.", photo())
    for operation in ("write", "save", "remove-story.sure", "remove-photo.sure"):
        assert "to tell" in (await bob.forge(Target("lore", operation, roster=1))).refusal
    assert "to tell" in (await bob.slash("roster lore", player=alice, picture=photo())).refusal
    assert "no battle" in (await bob.forge(battle_story())).refusal.lower()
    await (await olive.slash("roster show", player=alice)).tap("Story and photo")
    for what in ("photo", "story"):
        await (await olive.tap(f"Remove {what}")).tap("Remove it")
        assert league.posts(f"{what.title()} removed by an organiser")
    assert kept(league.database) == ([], 0)


async def test_organisers_write_the_premise_and_players_read_it(league, alice, olive):
    await (await olive.slash("campaign lore")).fill({"Story": "War came."})
    assert "War came." in (await alice.slash("campaign lore")).text
    assert "Only an organiser" in (await alice.slash("campaign lore", picture=photo())).refusal


async def test_a_refused_photo_does_not_cost_the_story_typed_with_it(league, alice):
    await tell(alice, "Long in the writing.", ("list.pdf", b"%PDF"))
    assert "✓ Story saved" in alice.text and "not a picture" in alice.text
    assert kept(league.database) == (["Long in the writing."], 0)


@pytest.mark.parametrize(
    ("limit", "cause"), [("_MEGABYTES_A_FILE", "smaller"), ("_MEGABYTES_A_SERVER", "remove one")]
)
async def test_a_photo_past_a_limit_is_refused(league, alice, monkeypatch, limit, cause):
    monkeypatch.setattr(keeping, limit, 0)
    assert cause in (await alice.slash("roster lore", picture=photo())).refusal
    assert kept(league.database) == ([], 0)


async def test_without_attach_files_cards_come_without_their_photos(league, alice, bob):
    league.deny_bot(discord.Permissions(attach_files=True))
    await battle(alice, bob, picture=photo())
    assert "Attach Files" in alice.text and shown(league, alice.message) is None
    card = league.card(1)
    for route in ("POST", "PATCH"):
        league.env.inject_error(route, "/channels/*/messages*", status=403, code=50013, times=1)
    await alice.tap("Share")
    assert shown(league, league.post("Shared by")) is None
    await (await alice.tap("Edit")).fill({"Story": "It poured."})
    assert "It poured." in league.read(card).text and shown(league, card) is None


async def test_an_undone_units_lore_is_deleted(club, alice):
    await club.start("other")
    await alice.run("roster create", name="Host")
    await alice.run("roster add", {"Units": "Pikes, 100"})
    await tell(alice, "Of the pikes.", photo(), unit="Pikes")
    await alice.run("roster remove", unit="Pikes")
    await (await alice.slash("undo")).tap("Undo")
    assert "Of the pikes." in (await alice.slash("roster show", unit="Pikes")).text
    await (await alice.slash("undo")).tap("Undo")
    await alice.run("roster add", {"Units": "Bows, 80"})
    assert "pikes" not in (await alice.slash("roster show", unit="Bows")).text
    assert kept(club.database) == ([], 0)


@pytest.fixture
async def fallen(club, alice):
    """Alice's Pikes have fallen, and her Bows were removed. Both had a story and a photo."""
    await club.start("other")
    await alice.run("roster create", name="Host")
    await alice.run("roster add", {"Units": "Pikes, 100\nBows, 80"})
    for unit in ("Pikes", "Bows"):
        await tell(alice, f"Of the {unit}.", photo(), unit=unit)
        await alice.run("roster remove", unit=unit)
    roll = json.dumps([{"name": "Pikes", "fate": "Eliminated", "unit": "u1"}])
    with closing(sqlite3.connect(club.database)) as sql, sql:
        change = "UPDATE documents SET body = json_set(body, '$.fallen', json(?)) WHERE key = ?"
        sql.execute(change, (roll, "roster/1"))


async def test_a_full_server_drops_a_removed_units_photo_but_not_a_fallen_ones(
    club, fallen, alice, monkeypatch
):
    with closing(sqlite3.connect(club.database)) as sql:
        ((room,),) = sql.execute("SELECT total(length(jpeg)) FROM photos")
        monkeypatch.setattr(keeping, "_MEGABYTES_A_SERVER", room / 2**20)
        await alice.slash("roster lore", picture=photo())
        assert sorted(unit for (unit,) in sql.execute("SELECT unit FROM photos")) == ["", "u1"]


async def test_the_story_of_a_fallen_unit_is_exported_and_imported(club, fallen, alice, bob):
    await alice.slash("campaign export")
    (roster,) = json.loads(club.file(alice.message, ".json"))["rosters"]
    assert roster["stories"]["units"] == {"u1": "Of the Pikes."}
    await armies.add_second(bob, "Borrowed", like=alice)
    await bob.slash("roster export")
    assert json.loads(club.file(bob.message, ".json"))["stories"] == roster["stories"]


@pytest.mark.parametrize("remover", ["alice", "olive"])
async def test_a_fallen_units_story_and_photo_can_be_removed(club, fallen, alice, olive, remover):
    assert await alice.suggestions("roster lore", "unit") == {"Pikes · fallen": "u1"}
    assert not await alice.suggestions("roster edit", "unit")
    player = club.player(remover)
    assert "Of the Pikes." in (await player.slash("roster lore", unit="u1", player=alice)).text
    for what in ("Remove photo", "Remove story"):
        await (await player.tap(what)).tap("Remove")
    assert kept(club.database) == (["Of the Bows."], 1)
    assert "The fallen" in (await player.tap("Roster")).text


async def test_a_typed_name_finds_a_unit_in_play_before_one_that_has_fallen(fallen, alice, bob):
    assert "Of the Pikes." in (await bob.slash("roster lore", unit="pikes", player=alice)).text
    await alice.run("roster add", {"Units": "Pikes, 100"})
    await tell(alice, "Raised anew.", unit="pikes")
    assert "Raised anew." in (await alice.slash("roster show", unit="Pikes")).text
    assert "Of the Pikes." in (await alice.slash("roster lore", unit="u1")).text
    assert "No unit here matches" in (await alice.slash("roster lore", unit="Bows")).refusal
