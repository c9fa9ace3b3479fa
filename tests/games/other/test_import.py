"""Any other game reads a list for names and points."""

import pytest

from tests.games.other.sample import founded
from tests.lists.samples import FIXTURES, UNITS
from tests.lists.test_sigmar import EXPORTS, HOST


async def units(player, *fields):
    fields = fields or ("name", "points")
    return [tuple(unit[field] for field in fields) for unit in (await player.export())["units"]]


def file(text):
    return "list.txt", text.encode()


@pytest.fixture
async def carol(club):
    await founded(club)
    return club.player("carol")


async def test_an_age_of_sigmar_export_founds_an_army(club, carol):
    await carol.run("roster import", {"Paste": EXPORTS["app"], "Fight for": "Invaders"})
    assert "Lantern Host joins" in club.posts()[-1] and "6 units · 700 pts" in club.posts()[-1]
    assert await units(carol) == HOST
    assert "Ember Seer · 120 pts" in (await carol.slash("roster show")).text


@pytest.mark.parametrize("name", ["battlescribe.ros", "spreadsheet.csv"])
async def test_a_file_for_any_game_is_read(carol, name):
    await carol.slash("roster import", file=(name, (FIXTURES / name).read_bytes()))
    named = {"Army name": "Lanterns"}
    await carol.finish(named | {"Fight for": "Invaders"})
    assert await units(carol, "datasheet", "points") == UNITS


async def test_a_second_import_is_a_points_update(carol, alice):
    await alice.run("roster import", file=file("Pikes, 100\nCrossbows, 80\nKnights, 200"))
    await alice.run("roster edit", {"Name": "The Ford Guard", "Note": "Held it"}, unit="Pikes")
    update = file("Pikes, 110\nKnights, 200\nKnights, 210")
    await alice.run("roster import", {"Do any of these leave": ["Crossbows"]}, file=update)
    assert await units(alice, "id", "name", "points", "note") == [
        ("u1", "The Ford Guard", 110, "Held it"),
        ("u3", "Knights", 200, ""),
        ("u4", "Knights", 210, ""),
    ]
    assert "changes nothing" in (await alice.slash("roster import", file=update)).refusal


async def test_unlisted_units_stay_and_a_cut_off_list_is_pointed_out(carol, alice):
    await alice.slash("roster import", file=file("Pikes, 100\nTotal: 180"))
    await alice.finish(until="Confirm")
    assert "It may be cut off" in alice.text
    await alice.finish()
    await alice.run("roster edit", {"Points": 80}, unit="Crossbows")
    assert await units(alice) == [("Pikes", 100), ("Crossbows", 80)]


async def test_a_list_cannot_overfill_an_army(carol, alice):
    await alice.slash("roster import", file=file("Pikes, 10\nCrossbows, 10\n" + "Levy, 10\n" * 198))
    await alice.finish()
    await alice.slash("roster import", file=file("Ogres, 90"))
    await alice.use(alice.screen.onward[0])
    assert "holds 200 units" in alice.text


async def test_one_of_two_like_units_takes_the_points_nearest_its_own(carol):
    await carol.slash("roster import", file=file("My Host\nPikes, 100\nPikes, 200"))
    await carol.finish({"Fight for": "Invaders"})
    await carol.run("roster edit", {"Name": "Old Guard"}, unit="u2")
    await carol.run("roster import", file=file("Pikes, 210"))
    assert await units(carol) == [("Pikes", 100), ("Old Guard", 210)]
