"""Any other game: a name, optional units, and a result."""

from tests.games.other.sample import founded, under_way


async def test_joining_takes_a_name_and_a_report_takes_a_result(club, alice, bob, olive):
    await olive.slash("campaign create", name="Bolt League", system="other", pack="league")
    for player, name in ((alice, "Desert Rats"), (bob, "Panzer Lehr")):
        await player.run("roster create", name=name)
    alice.start_counting()
    await alice.run("postbattle", opponent=bob, score="5-2")
    assert alice.taps == 3 + 2 + 2 + 1
    assert "1. Desert Rats\nPoints: 3 · 1 won" in (await bob.slash("campaign standings")).text


async def test_units_are_listed_noted_and_removed(club, alice):
    await founded(club)
    await alice.run("roster edit", {"Note": "Held the bridge"}, unit="Pikes")
    await alice.run("roster remove", unit="Crossbows")
    (pikes,) = (await alice.export())["units"]
    assert (pikes["id"], pikes["name"], pikes["note"]) == ("u1", "Pikes", "Held the bridge")


async def test_an_army_moves_to_the_next_season_with_its_counters(club, alice):
    await under_way(club)
    await alice.run("roster counter", {"Its name": "Gold", "Add how many": 7})
    file = club.file((await alice.slash("roster export")).message, ".json")
    await club.organiser.run("organiser end")
    await club.organiser.slash("campaign create", name="Next", system="other", pack="conquest")
    await alice.run("roster import", {"Fight for": "Defenders"}, file=("army.json", file))
    sheet = (await alice.slash("roster show")).text
    assert "Defenders" in sheet and "Gold: 7" in sheet and "Pikes" in sheet


async def test_another_games_command_points_to_help(club, alice):
    await founded(club)
    assert (await alice.slash("crusade requisition")).refusal.endswith("so see /help.")
