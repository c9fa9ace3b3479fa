"""Commands, controls and autocomplete for a player with several armies."""

import io
import json

from PIL import Image

from tests.games.champions import sample as champions
from tests.games.crusade import sample as crusade
from tests.games.heresy import sample as heresy
from tests.support import armies
from tests.support.seasons import rows


async def test_a_second_army_is_refused_until_the_setting_is_raised(club, alice):
    await club.start("other")
    await alice.run("roster create", name="Reds")
    assert (await alice.slash("roster create", name="Blues")).refusal == (
        "You already have Reds here, so ask an organiser to raise Armies a player for another."
    )
    await armies.allow(club, 2)
    assert "Pikes" not in (await alice.slash("roster show")).text and "Reds" in alice.text
    await (await alice.tap("Add an army")).finish({"Army name": "Blues"})
    assert "have Reds and Blues here" in (await alice.slash("roster create", name="X")).refusal


async def test_lowering_the_setting_retires_nobody_and_brings_nobody_back(two, alice, olive):
    await armies.allow(two, 1)
    assert (await alice.slash("roster show")).screen.labels == ["Blues", "Reds", "Cancel"]
    await (await (await alice.tap("Blues")).tap("Retire")).finish()
    retired = alice.message
    await (await alice.tap("Undo", retired)).tap("Undo")
    assert "no room for another army" in alice.refusal
    await (await olive.slash("organiser retire", player=alice)).tap("Blues")
    assert "has a newer roster" in olive.text


async def test_the_question_is_one_tap_with_the_last_army_first_and_posts_nothing(two, alice):
    sent = two.sent()
    assert (await alice.slash("roster add")).screen.labels == ["Blues", "Reds", "Cancel"]
    assert two.sent() == sent
    assert "Reds" in (await alice.tap("Reds")).text, "the form says whose it is"
    await alice.finish({"Units": "Ogres"})
    assert (await alice.slash("roster history")).screen.labels == ["Reds", "Blues", "Cancel"]
    assert "Ogres" in (await alice.tap("Reds")).text and "Bows" not in alice.text


async def test_a_unit_from_autocomplete_says_which_army(two, alice, bob, olive):
    offered = await alice.suggestions("roster show", "unit")
    assert [*offered] == ["Bows · Blues", "Pikes · Reds"]
    assert (await alice.slash("roster show", unit=offered["Pikes · Reds"])).text.startswith("Pikes")
    assert await olive.suggestions("roster edit", "unit", player=alice) == offered
    assert [*await bob.suggestions("roster show", "unit")] == ["Wolves"]
    await bob.slash("roster remove", unit=offered["Pikes · Reds"])
    assert "Only an organiser can act for alice" in bob.refusal
    await alice.run("roster remove", unit=offered["Pikes · Reds"])
    assert [*await alice.suggestions("roster show", "unit")] == ["Bows · Blues"]


async def test_an_organiser_who_acts_for_a_player_is_asked_too(two, alice, olive):
    await (await olive.slash("organiser grant", player=alice)).tap("Blues")
    await olive.finish({"Reason": "Best painted"})
    await (await olive.slash("roster add", player=alice)).tap("Reds")
    await olive.finish({"Units": "Ogres"})
    assert "Reds" in (await olive.slash("organiser adjust", player=alice)).screen.labels
    found = {}
    for alice.army in ("Reds", "Blues"):
        roster = await alice.export()
        found[roster["name"]] = len(roster["units"]), roster["commendations"]
    assert found == {"Reds": (2, []), "Blues": (1, ["Best painted"])}


async def test_undo_goes_by_army(two, alice):
    assert (await alice.slash("undo")).screen.labels == ["Blues", "Reds", "Cancel"]
    assert alice.text.splitlines()[0] == "Undo for which army?"
    assert "Pikes" in (await alice.tap("Reds")).text
    await alice.tap("Undo")
    assert [*await alice.suggestions("roster show", "unit")] == ["Bows · Blues"]
    assert "Blues · " in (await alice.slash("undo")).text, "only one has anything left to undo"


async def test_a_retired_army_does_not_stand_in_the_way_of_anothers_undo(two, alice):
    await armies.allow(two, 1)
    await (await alice.navigate("roster show", "Blues", "Retire")).finish()
    await (await (await alice.slash("undo")).tap("Reds")).tap("Undo")
    assert "✓ Undone" in alice.text and not await alice.suggestions("roster show", "unit")


async def test_a_picture_waits_for_the_answer(two, alice):
    picture = io.BytesIO()
    Image.new("RGB", (40, 40), "red").save(picture, "PNG")
    await alice.slash("roster lore", picture=("army.png", picture.getvalue()))
    await two.restart()
    assert "✓ Saved" in (await alice.tap("Reds")).text
    await (await (await alice.slash("roster lore")).tap("Blues")).fill({"Story": "From the sea."})
    assert [tuple(row) for row in rows(two, "SELECT roster FROM photos")] == [(1,)]
    assert [tuple(row) for row in rows(two, "SELECT roster FROM stories")] == [(3,)]
    await (await alice.slash("roster print")).tap("Blues")
    assert alice.message.attachments[0]["filename"] == "blues.pdf"


async def test_a_list_waits_for_the_answer_and_a_newer_one_takes_its_place(two, alice):
    old = (await alice.slash("roster import", file=("a.txt", b"Ogres, 150"))).message
    new = (await alice.slash("roster import", file=("b.txt", b"Giants, 200"))).message
    assert "no longer have that file" in (await alice.tap("Reds", old)).refusal
    await (await alice.tap("Reds", new)).finish()
    offered = await alice.suggestions("roster show", "unit")
    assert "Giants · Reds" in offered and "Giants · Blues" not in offered


async def test_each_army_has_its_own_secret_and_commitment(league, alice, bob):
    await armies.allow(league, 2)
    await armies.add_second(alice, "Second Host")
    league.load_dice(1, 5)
    for alice.army in ("The Bloody Host", "Second Host"):
        await alice.slash("roll secret-mission")
    held = rows(league, "SELECT roster, value FROM secrets ORDER BY roster")
    assert [roster for roster, _ in held] == [1, 3] and held[0][1] != held[1][1]

    await alice.slash("postbattle", opponent=bob, result="won")
    assert "committed to Battle 1" in (await alice.navigate("roster show", "Retire")).text
    alice.army = champions.CARDINAL[0]
    assert (await alice.navigate("roster show", "Retire")).screen.in_flow
    assert "Second Host: Report Battle 1" in (await alice.slash("help")).text


async def test_no_rp_is_given_between_one_players_armies(club, alice):
    await heresy.under_way(club)
    await armies.allow(club, 2)
    await armies.add_second(alice, "Second Wall")
    alice.army = "Aldric's Wall"
    assert "can't pass between one player's" in (await alice.slash("heresy gift")).refusal


async def test_no_relic_is_stolen_between_one_players_armies(club, alice, olive):
    await crusade.founded(club)
    file = await armies.copy_of(alice, "Varro's 10th")
    await crusade.take_a_relic(club)
    await armies.allow(club, 2)
    await alice.run("roster import", file=file)
    await (await olive.slash("crusade theft")).finish({"Its new bearer": "Boss"}, until="Confirm")
    assert "Gutrippa" in olive.text and "Varro's 10th" not in olive.text


async def test_standings_and_exports_have_a_row_for_each_army(two, alice):
    text = (await alice.slash("campaign standings")).text
    assert all(name in text for name in ("Reds", "Blues", "Greens")) and text.count("alice") == 2
    assert "2 players" in (await alice.slash("campaign show")).text
    await alice.slash("campaign export")
    exported = json.loads(two.file(alice.message, ".json"))
    assert [row["name"] for row in exported["player_standings"]] == ["Reds", "Greens", "Blues"]
