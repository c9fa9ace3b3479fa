import re

import pytest

from rules.engine import limits
from rules.lists import ArmyList, ListedEnhancement, ListedHonour, read_file, read_text
from tests.lists.samples import (
    TOTAL,
    TREES,
    UNITS,
    as_json,
    as_xml,
    fixture,
    pick,
    priced,
    roster,
    zipped,
)


@pytest.fixture(params=TREES)
def army(request):
    return read_file(TREES[request.param])


def read(*selections, **more):
    return read_file(as_xml(roster(*selections, **more))).units


def test_units_come_from_a_force_and_its_children_and_costs_are_never_multiplied(army):
    assert priced(army) == UNITS
    assert (army.name, army.faction, army.total) == ("Lantern Guard", "Free Cantons", TOTAL)


def test_a_crusade_file_brings_its_progress(army):
    marshal = army.units[0]
    assert (army.supply_limit, army.requisition_points) == (1200, 3)
    assert (marshal.custom_name, marshal.xp, marshal.kills) == ("The Grey Aunt", 7, 4)
    assert marshal.honours == [
        ListedHonour(name="Keen", kind="weapon modification", weapon="Sabre"),
        ListedHonour(name="Night Eyes", kind="trait"),
        ListedHonour(name="First Lantern", kind="relic", tier="Antiquity"),
    ]
    assert marshal.scars == ["Limp"]
    assert marshal.enhancement == ListedEnhancement(name="Old Compass", points=15)
    assert marshal.wargear == ["Sabre"]


def test_a_unit_has_the_keywords_of_its_models(army):
    wardens = army.units[1]
    assert wardens.keywords == ["Infantry", "Character"]
    assert (wardens.characters, wardens.models, wardens.legends) == (["Warden Elder"], 10, True)


def test_a_list_survives_json_and_carries_no_rule_text(army):
    assert ArmyList.model_validate_json(army.model_dump_json()) == army
    assert "dull" not in army.model_dump_json()


@pytest.mark.parametrize("kind", ["ros", "json"])
def test_a_roster_may_be_pasted(kind, army):
    assert read_text("\ufeff\n" + TREES[kind].decode()) == army


def test_the_litter_of_a_mac_is_no_second_file_in_a_zip():
    assert priced(read_file(zipped({"a.ros": TREES["ros"], "__MACOSX/._a.ros": b"\0"}))) == UNITS


@pytest.mark.parametrize("name", ["pts", "Pts", "Point(s)", " Points"])
def test_each_game_names_its_points_differently(name):
    (unit,) = read(pick("Scouts", type="unit", costs=[{"name": name, "value": "60.0"}]))
    assert unit.points == 60


def test_a_retinue_and_its_transport_are_nested_and_inside_their_leaders_points():
    wagon = pick("Wagon", pts=35, filed=["Transport"], profile="Vehicle", unit_type="Vehicle")
    guard = pick("Guard", type="model", number=4, pts=80, profile=" Unit", unit_type="Infantry")
    retinue = pick("Hearth Guard", guard, wagon, type="unit", filed=["Infantry:"])
    model = pick("Thane", type="model", pts=100, profile=" Unit", unit_type="Infantry (Character)")
    (thane,) = read(pick("Thane", model, retinue, type="unit", filed=["HQ:"]))
    assert (thane.points, thane.models) == (215, 1)
    assert (thane.keywords, thane.unit_types) == (["HQ"], ["Infantry (Character)"])
    (guards,) = thane.nested
    assert (guards.points, guards.models) == (115, 4)
    assert [(unit.name, unit.points) for unit in guards.nested] == [("Wagon", 35)]


def test_a_maniple_holds_its_titans_and_a_free_stratagem_is_no_unit():
    titans = [pick(name, pick("Gun", pts=20), type="model", pts=200) for name in ("Ash", "Elm")]
    (maniple,) = read(
        pick("Grove Maniple", *titans, type="unit"), pick("Feint", type="unit", filed=["Stratagem"])
    )
    assert [(titan.name, titan.points) for titan in maniple.nested] == [("Ash", 220), ("Elm", 220)]
    assert maniple.points == 440


def test_what_costs_points_is_kept_whatever_its_type():
    assert [unit.name for unit in read(pick("Side"), pick("Bastion", pts=150))] == ["Bastion"]


def test_battlescribe_shows_honours_and_enhancements_without_groups():
    (unit,) = read(
        pick(
            "Reeve",
            pick("Battle Honours", pick("Night Eyes")),
            pick("Battle Scars", pick("Limp")),
            pick("Old Compass", pts=15, profile="Abilities"),
            type="model",
            filed=["Character"],
        ),
        gameSystemName="Warhammer 40,000 10th Edition",
    )
    assert (unit.honours, unit.scars) == ([ListedHonour(name="Night Eyes")], ["Limp"])
    assert unit.enhancement == ListedEnhancement(name="Old Compass", points=15)


def test_names_are_tidied_and_a_long_one_is_shortened():
    (unit,) = read(pick("  Pike\u00a0 Wardens\u202e", type="unit", customName="n" * 500))
    assert (unit.name, unit.custom_name) == ("Pike Wardens", "n" * (limits.NAME - 1) + "…")


def test_json_may_have_numbers_for_names_and_nulls_for_nothing():
    army = read_file(as_json(roster(pick("Scouts", type="unit", customName=67, costs=None))))
    assert (army.units[0].custom_name, army.total, army.supply_limit) == ("67", None, None)


@pytest.mark.parametrize(
    "category",
    [
        *["LoW & Primarchs (25% Limit)", "Primarchs and Lords of War", "Lord of War/Primarch"],
        *["Non-Character", "Unique units (max 1)", "Primarch Retinue", "Characters only"],
    ],
)
def test_a_category_that_only_organises_the_force_is_no_keyword(category):
    model = pick("Engine", type="model", filed=[category])
    (unit,) = read(pick("Errant", model, type="unit", pts=350, filed=["Vehicle", category]))
    assert (unit.keywords, unit.characters) == (["Vehicle"], [])


def test_a_unit_with_no_categories_rules_no_keyword_out():
    army = read_file(as_json(roster(pick("Scouts", pts=60))))
    assert not army.units[0].keywords_complete


def test_a_tracker_at_one_is_known_by_its_neighbours():
    ratings = [pick("Soil", group="World"), pick("Rain", group="World", number=4)]
    army = read_file(as_json(roster(pick("Order of Battle", *ratings), pick("Scouts", pts=60))))
    assert (army.counters, army.unread) == ({"Soil": 1, "Rain": 4}, [])


def test_battlescribe_shows_trackers_and_choices_without_groups():
    menu = pick("Crusade", pick("Grudges", number=3), pick("Keeper", profile="Abilities"))
    army = read_file(as_xml(roster(pick("Reeve", menu, pick("Skull Points"), pts=40))))
    assert army.units[0].counters == {"Grudges": 3, "Skull Points": 1}
    assert army.unread == ["Keeper"]


def test_a_players_own_words_are_named_when_they_are_left_behind():
    scouts = pick("Scouts", pick("Elder", type="model", customName="Kade"), pts=60)
    noted = as_xml(roster(scouts)).replace(b"<costs>", b"<customNotes>Hi</customNotes><costs>", 1)
    for data in (noted, as_json(roster({**scouts, "customNotes": "Hi"}))):
        assert read_file(data).unread == ["Your notes", "Your names for models and wargear"]


def test_unread_names_past_the_limit_are_counted():
    choices = [pick(f"Oath {number}") for number in range(70)]
    unread = read_file(as_json(roster(*choices, pick("Scouts", pts=60)))).unread
    assert (len(unread), unread[-1]) == (60, "11 more")


@pytest.mark.parametrize("mark", ["\\ud83d", "\\udc00", "\\u0000", "\\u202e", "\\u2067"])
def test_half_an_emoji_a_nul_or_an_override_in_json_reaches_no_name(mark):
    text = fixture("new-recruit-crusade.json")
    spoilt = re.sub(r'("(?:\w*[nN]ame|group)": "[^"]*)"', lambda m: f'{m[1]}{mark}"', text)
    spoilt = spoilt.replace('"id"', f'"id{mark}"')
    assert read_text(spoilt).model_dump_json() == read_text(text).model_dump_json()


def test_a_heresy_maniple_of_automata_is_one_unit():
    automata = pick("Castellax", type="model", number=3, pts=330)
    maniple = pick("Castellax Battle-automata Maniple", automata, type="unit")
    (unit,) = read_file(as_json(roster(maniple, gameSystemName="Horus Heresy (2022)"))).units
    assert (unit.points, unit.models, unit.nested) == (330, 3, [])


def test_a_command_model_in_a_third_edition_squad_is_a_character():
    marshal = pick("Marshal", type="model", profile="Profile", unit_type="Infantry (Command)")
    guard = pick("Guard", type="model", profile="Profile", unit_type="Infantry")
    section = pick("Section", marshal, guard, type="unit", pts=90, filed=["Command"])
    assert read_file(as_json(roster(section))).units[0].characters == ["Marshal"]
