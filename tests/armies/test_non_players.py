"""Armies that belong to the campaign, and that an organiser runs."""

import pytest

from tests.games.crusade import sample as crusade
from tests.season.play.scenes import card, holders, pack_file, season, table, values
from tests.season.turn.scenes import attack, end_phase, order, reveal
from tests.support import armies
from tests.support.seasons import rows

PACK = """
place = [{ name = "Keep", holder = "A" }, { name = "Mill", holder = "B" }]
phase = [{ name = "Spring" }, { name = "Summer" }]
counter = [{ name = "Glory" }, { name = "Crowns" }]
ask = [{ name = "Target", type = "place" }]
award = [
  { order = "March", attack = "here", at = "Target" },
  { take = "here", at = "Target", amount = { won = 1 } },
  { counter = "Glory", amount = { won = 3, lost = 1 } },
  { counter = "Crowns", rank_by = "Glory", amount = [10] },
]
score = [{ places = "any" }]
"""
HORDE = "The Horde (non-player)"


async def make(olive, name):
    await (await olive.navigate("organiser armies", "New army")).finish({"Army name": name})
    assert "✓ Saved" in olive.text


@pytest.fixture
async def lords(club, olive):
    players = await season(club, pack_file(PACK))
    await make(olive, "The Horde")
    return players


async def fight(club, player, place, result):
    await (await (await player.tap("Report", attack(club, place))).tap(result)).finish()
    assert "✓ Saved" in player.text


async def test_a_non_player_army_takes_and_loses_a_place(club, lords, olive):
    a, b, *_ = lords
    await order(olive, {"Target": "Keep"})
    assert f"{HORDE}: March" in await reveal(club)
    await fight(club, olive, "Keep", "I won")
    await a.run("postbattle")
    assert f"{HORDE} beat A" in card(club, 1)
    assert await holders(club) == {"Keep": HORDE, "Mill": "B"}
    assert await table(club) == [("B", 1), ("A", 0), ("C", 0), ("D", 0)]
    assert f"\n{HORDE}\n1 won · 1 place" in (await a.slash("campaign standings")).text

    await end_phase(club)
    assert await values(club, "Glory") == [1, 0, 0, 0, 3]
    assert await values(club, "Crowns") == [10, 0, 0, 0, 0], "the prize is the best player's"
    await order(b, {"Target": "Keep"})
    await reveal(club)
    await fight(club, b, "Keep", "I won")
    assert await holders(club) == {"Keep": "B", "Mill": "B"}
    assert [olive.id] in club.pinged()


async def test_it_is_never_paired_and_only_organisers_touch_it(club, lords, olive):
    a = lords[0]
    await olive.run("organiser next-round")
    assert "Horde" not in club.posts("Round 1")[-1] and "Bye" not in club.posts("Round 1")[-1]
    assert "Only an organiser" in (await a.slash("organiser armies")).refusal
    file = await armies.copy_of(a, "Mine")
    assert "Only an organiser" in (await a.slash("organiser armies", file=file)).refusal
    assert "Only an organiser" in (await a.slash("roster add", player=olive)).refusal
    await a.navigate("campaign show", HORDE)
    assert a.text.startswith(HORDE) and "Retire" not in a.screen.labels


async def test_any_organiser_reports_for_it(club, lords, olive):
    pat = club.player("pat", admin=True)
    await lords[0].run("postbattle", opponent=olive, result="won")
    assert "not in Battle 1" in (await lords[1].tap("Report my side", club.card(1))).refusal
    assert HORDE in (await pat.tap("Report my side", club.card(1))).text
    await pat.finish()
    assert card(club, 1).count("✓ reported") == 2


async def test_an_organiser_runs_any_number_and_may_face_them(club, lords, olive):
    await olive.run("roster create", name="Olive's Own")
    for number in range(11):
        await make(olive, f"Warband {number}")
    await (await olive.slash("postbattle", opponent=olive, result="won")).tap("Olive's Own")
    await (await olive.tap("The Horde")).finish()
    await (await olive.tap("Report my side", club.card(1))).finish()
    assert f"Olive's Own beat {HORDE}" in card(club, 1) and card(club, 1).count("✓ reported") == 2


async def test_a_battle_between_an_organisers_own_seats_asks_which(club, lords, olive):
    await olive.run("roster create", name="Olive's Own")
    await (await olive.slash("battle start", opponent=olive)).tap("Olive's Own")
    await (await olive.tap("Report my side", club.card(1))).tap("The Horde")
    await olive.tap("I won")
    assert f"{HORDE} beat Olive's Own" in card(club, 1)


def runner(club):
    ((owner,),) = rows(club, "SELECT owner FROM documents WHERE key = 'roster/5'")
    return owner


async def test_its_battles_follow_whoever_runs_it(club, lords, olive):
    pat = club.player("pat")
    await olive.run("organiser add-organiser", player=pat)
    await lords[0].run("postbattle", opponent=olive, result="won")
    await (await olive.navigate("organiser armies", "Open", "Hand on")).finish()
    assert "pat" in card(club, 1) and "olive" not in card(club, 1)
    await (await olive.slash("undo")).tap("Undo")
    assert "olive" in card(club, 1)
    await (await olive.navigate("organiser armies", "Open", "Hand on")).finish()
    await olive.run("organiser void", {"Ruling": "Void it", "Reason": "No"}, battle=1)
    assert f"<@{pat.id}>" in club.posts("ruling")[-1]


async def test_any_organiser_is_offered_its_story(club, lords, olive):
    pat = club.player("pat", admin=True)
    await (await pat.navigate("organiser armies", "Open", "Add a story")).fill({"Story": "Hungry."})
    assert "✓ Saved" in pat.text and not club.posts("by an organiser")


async def test_a_report_begun_before_it_was_handed_on_is_for_its_new_runner(club, lords, olive):
    pat = club.player("pat")
    await olive.run("organiser add-organiser", player=pat)
    await lords[0].run("postbattle", opponent=olive, result="won")
    begun = (await (await olive.slash("postbattle")).finish(until="Confirm")).message
    await (await olive.navigate("organiser armies", "Open", "Hand on")).finish()
    await olive.tap("Confirm", begun)
    assert "Reported by olive for pat" in card(club, 1)


async def test_namesakes_are_not_told_apart_by_who_runs_them(club, lords, olive):
    await make(olive, "A")
    await make(olive, "The Horde")
    labels = (await olive.slash("roster show")).screen.labels
    assert {"A (non-player)", f"{HORDE} #1", f"{HORDE} #2"} <= {*labels}


async def test_it_is_handed_on_and_stays_when_its_organiser_stands_down(club, lords, olive):
    pat = club.player("pat")
    assert "no other organiser" in (await olive.navigate("roster show", "Hand on")).refusal
    await olive.run("organiser add-organiser", player=pat)
    await (await olive.navigate("organiser armies", "Open", "Hand on")).finish()
    assert runner(club) == pat.id
    await order(pat, {"Target": "Keep"})
    await olive.run("organiser add-organiser", player=pat)
    assert runner(club) == olive.id and "no Army" in (await pat.slash("roster show")).text
    assert "Keep" in (await olive.slash("campaign order")).text


@pytest.mark.parametrize("has_heir", [True, False])
async def test_it_stays_when_its_maker_is_erased(club, lords, olive, has_heir):
    pat = club.player("pat", admin=True)
    if has_heir:
        await olive.run("organiser add-organiser", player=pat)
    await olive.run("roster create", name="Olive's Own")
    await olive.navigate("help", "Erase me", "Erase me")
    await (await lords[0].navigate("postbattle", HORDE, "I won")).finish()
    await (await pat.tap("Report my side", club.card(1))).finish()
    assert card(club, 1).count("✓ reported") == 2 and "olive" not in card(club, 1)
    assert (runner(club) == pat.id) == has_heir
    labels = (await pat.slash("campaign show")).screen.labels
    assert HORDE in labels and "Olive's Own" not in labels


@pytest.mark.parametrize("way", ["Hand on", "Erase me"])
async def test_a_correction_leaves_it_with_whoever_now_runs_it(club, alice, olive, way):
    pat = club.player("pat")
    await crusade.founded(club)
    await armies.add_non_player(club, "Waaagh", like=club.player("bob"))
    await olive.run("organiser add-organiser", player=pat)
    await olive.run("postbattle", {"Marked": "Boss"}, opponent=alice, result="won")
    if way == "Hand on":
        await (await olive.navigate("roster show", way)).finish()
    else:
        await olive.navigate("help", way, way)
    assert (await pat.export())["units"][0]["xp"] == 4
    await pat.run("organiser void", {"Ruling": "Void it", "Reason": "A test"}, battle=1)
    villain = await pat.export()
    assert villain["units"][0]["xp"] == 0 and not villain["retired"]


async def test_all_of_an_erased_players_armies_retire(two, alice, bob):
    await alice.navigate("help", "Erase me", "Erase me")
    assert not {"Reds", "Blues"} & {*(await bob.slash("campaign show")).screen.labels}


async def test_it_is_made_from_a_list_advances_and_exports_as_an_ordinary_army(club, alice, olive):
    await crusade.founded(club)
    await olive.run(
        "organiser armies",
        {"Faction": "Orks", "Order of Battle name": "Waaagh"},
        file=("a.txt", crusade.ORKS.encode()),
    )
    await olive.run("postbattle", {"Marked": "Boss"}, opponent=alice, result="won")
    villain = await olive.export()
    assert villain["non_player"] and villain["units"][0]["xp"] == 4
    await armies.add_second(club.player("carol"), "Borrowed", like=olive)
    assert "non_player" not in await club.player("carol").export()
    await olive.slash("campaign export")
    assert "Waaagh (non-player)" in club.file(olive.message, "battles.csv").decode()
    assert "Waaagh" not in club.file(olive.message, "standings.csv").decode(), "it has no position"
