"""The invented files, one for each format, as a player would upload them."""

import pytest

from rules.lists import ArmyList, ListedHonour, read_file
from tests.lists.samples import FIXTURES, UNITS, characters, priced

FILES = sorted(path.name for path in FIXTURES.iterdir())
HERESY = [name for name in FILES if name.startswith("heresy")]
LEGION = [("Thane", 100), ("Line Squad", 140), ("Hearth Guard", 110), ("Errant Engine", 350)]


def read(name):
    return read_file((FIXTURES / name).read_bytes())


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_its_units(name):
    army = read(name)
    assert priced(army) == (LEGION if name in HERESY else UNITS)
    assert army.total in (None, army.points)
    assert ArmyList.model_validate_json(army.model_dump_json()) == army


@pytest.mark.parametrize("name", sorted({*FILES} - {*HERESY, "typed.txt"}))
def test_every_format_that_can_shows_its_character(name):
    assert characters(read(name)) == ["Marshal Ysolde"]


@pytest.mark.parametrize("name", HERESY)
def test_heresy_text_names_its_sergeants_as_a_file_does(name):
    _, line, guard, engine = read(name).units
    assert (line.characters, line.models) == (["Line Sergeant"], 10)
    assert (guard.characters, guard.models) == (["Oathkeeper"], 5)
    assert engine.characters == []


@pytest.mark.parametrize("name", HERESY)
def test_a_knight_filed_with_primarchs_is_no_primarch(name):
    assert read(name).units[-1].keywords[-2:] == ["Lords of War", "Vehicle"]


@pytest.mark.parametrize("name", ["battlescribe.ros", "new-recruit-crusade.json"])
def test_a_file_gives_all_of_a_units_keywords(name):
    marshal, wardens, crawler = read(name).units
    assert marshal.has("Psyker") and marshal.has("Jump Pack")
    assert crawler.has("Walker") and crawler.has("Titanic")
    assert wardens.keywords_complete and not wardens.has("Psyker")


@pytest.mark.parametrize(
    ("name", "typed"), [("app.txt", False), ("listforge.txt", True), ("spreadsheet.csv", True)]
)
def test_text_may_give_types_but_never_rules_a_keyword_out(name, typed):
    army = read(name)
    assert any(unit.has("Infantry") for unit in army.units) == typed
    assert not any(unit.keywords_complete for unit in army.units)


def test_a_forces_trackers_are_counters_and_twins_are_told_apart_by_their_menus():
    army = read("new-recruit-crusade.json")
    assert (army.crusade_book, army.supply_limit, army.requisition_points) == (
        "Pariah Nexus",
        1400,
        3,
    )
    assert army.counters == {
        "Battle Tally": 5,
        "Victories": 1,
        "Blackstone Fragments": 12,
        "Influence Points (Smugglers)": 2,
        "Influence Points (Wreckers)": 4,
    }


def test_a_units_trackers_are_counters_and_leave_its_tallies_alone():
    marshal, wardens, _ = read("new-recruit-crusade.json").units
    assert marshal.counters == {"Battles Played (Vigil)": 2, "Vigil Points": 1}
    assert (marshal.battles_played, marshal.xp) == (5, 7)
    assert wardens.counters == {"Tyrannic War Veteran Tally": 6}


def test_what_is_not_brought_in_is_named_and_configuration_is_not():
    assert read("new-recruit-crusade.json").unread == [
        "Ration Points: Plenty (Granary)",
        "Titles: Keeper of the Ford",
        "2 Ration Points spent",
    ]
    assert read("spreadsheet.csv").unread == ["Painted"]
    others = {*FILES} - {"new-recruit-crusade.json", "spreadsheet.csv"}
    assert [name for name in others if read(name).unread] == []


def test_a_spreadsheet_brings_honours_and_scars():
    marshal, wardens, crawler = read("spreadsheet.csv").units
    assert marshal.honours == [
        ListedHonour(name="Night Eyes"),
        ListedHonour(name="Old Hand"),
        ListedHonour(name="First Lantern", kind="relic"),
    ]
    assert (marshal.scars, wardens.scars, crawler.honours) == (["Limp"], [], [])
    assert crawler.keywords == ["Vehicle", "Walker", "Titanic"]


def test_a_list_stored_in_an_older_draft_still_loads():
    army = ArmyList.model_validate_json('{"units": [{"name": "Scouts", "points": 60}]}')
    assert (army.game, army.unread, army.units[0].counters) == ("unknown", [], {})
