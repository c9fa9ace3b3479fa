"""Heresy lists: suggested types, and retinues and transports."""

from pathlib import Path
from unittest.mock import patch

import pytest

from rules.engine.refusal import Refusal
from rules.games.heresy.data.models import Unit
from rules.games.heresy.data.tables import INDEPENDENT
from rules.games.heresy.roster.imports import suggest_type
from rules.lists import ArmyList, ListedUnit, read_text
from tests.games.heresy.sample import founded
from tests.games.heresy.scenes import buy, fight, first, heresy, hero, unit

REAL = Path(__file__).parents[4] / "shared" / "lists" / "hh-2e" / "bs-dark-angels-a.ros"

RHINO = ListedUnit(name="Rhino", points=35)
RETINUE = ListedUnit(name="Companions", points=280, characters=["Oathbearer"], nested=[RHINO])
LORD = ListedUnit(
    name="Corswain",
    points=480,
    models=1,
    keywords=["Independent Character"],
    unit_types=["Infantry (Unique, Character)"],
    nested=[RETINUE],
)


@pytest.mark.parametrize(
    ("listed", "kind"),
    [
        ({"name": "Questoris", "unit_types": ["Vehicle (Knight)"]}, "Knight"),
        ({"name": "Knights Cenobium", "unit_types": ["Infantry (Heavy)"]}, "Infantry"),
        ({"name": "Mortis", "keywords": ["Walker", "Vehicle"]}, "Dreadnought"),
        ({"name": "Castellax Battle-automata"}, "Automata"),
        ({"name": "Outrider Squadron"}, "Cavalry"),
        ({"name": "Land Raider Spartan"}, "Vehicle"),
        ({"name": "Reaver Attack Squad"}, "Infantry"),
    ],
)
def test_a_type_is_suggested_from_the_profile_then_the_keywords_then_the_name(listed, kind):
    assert suggest_type(ListedUnit(points=1, **listed)) == kind


SPLIT_RETINUE, SPLIT_RHINO = "/Corswain #1/Companions #1", "/Corswain #1/Companions #1/Rhino #1"


@pytest.mark.parametrize(
    ("split", "cards"),
    [
        ([SPLIT_RETINUE, SPLIT_RHINO], {"Corswain": 200, "Companions": 245, "Rhino": 35}),
        ([SPLIT_RETINUE], {"Corswain": 200, "Companions": 280}),
        ([SPLIT_RHINO], {"Corswain": 445, "Rhino": 35}),
        ([], {"Corswain": 480}),
    ],
)
def test_retinues_and_transports_split_out_without_changing_the_total(split, cards):
    table = heresy()
    table.do("import", 1, {"split": split}, payload=ArmyList(units=[LORD]).model_dump_json())
    assert {unit.name: unit.points for unit in table.roster(1).units} == cards
    assert table.roster(1).units[0].unique


def test_a_suggestion_can_be_corrected():
    table = heresy()
    answers = {"review/0": "Correct types", "fix/0": ["u1"], "fix/0/u1/type": "Knight"}
    answers["fix/0/u1/characters"] = "Scion"
    table.do("import", 1, answers, payload=ArmyList(units=[RHINO]).model_dump_json())
    (held,) = table.roster(1).units
    assert (held.type, [character.name for character in held.characters]) == ("Knight", ["Scion"])


@pytest.mark.skipif(not REAL.exists(), reason="the real lists are not here")
async def test_a_real_list_founds_a_company_of_fifteen_cards(club):
    await founded(club)
    await club.organiser.run(
        "organiser settings", {"Change which": "Starting Supply", "Starting Supply": 3_000}
    )
    carol, file = club.player("carol"), ("a.ros", REAL.read_bytes())
    await carol.run("roster import", {"Allegiance": "Loyalist"}, file=file)
    units = (await carol.export())["units"]
    assert (len(units), sum(unit["points"] for unit in units)) == (15, 2_638)
    kinds = {unit["name"]: unit["type"] for unit in units}
    names = ("Praetor", "Rhino Transport 2", "Knight Questoris", "Sky-Hunter Squadron")
    assert [kinds[name] for name in names] == ["Infantry", "Vehicle", "Knight", "Cavalry"]
    assert next(unit for unit in units if unit["name"] == "Knight Questoris")["keywords"] == []
    await (await carol.slash("roster import", file=file)).tap("Next")
    assert "changes nothing" in carol.text


def bring(table, *units, answers=None, **more):
    return table.do("import", 1, answers, payload=ArmyList(units=units, **more).model_dump_json())


def test_a_list_for_another_game_is_refused():
    with pytest.raises(Refusal, match="That list is for Warhammer 40,000"):
        bring(heresy(), RHINO, game="40k", game_name="Warhammer 40,000")


def test_a_list_over_the_limit_buys_supply_only_in_the_rp_window():
    titan, answers = ListedUnit(name="Titan", points=1_150), {"review/0": "Buy supply and import"}
    table = heresy(unit())
    bring(table, titan, answers=answers)
    assert (table.roster(1).supply_limit, table.roster(1).rp) == (1_300, 2)
    table = heresy(unit())
    fight(table)
    with pytest.raises(Refusal, match="from its list"):
        bring(table, titan, answers=answers)


REPLACE = {"review/0": "Choose units", "keep/0": ["u2"]}


def test_a_replacement_for_the_dead_comes_in_by_choice_and_is_updated_from_then_on():
    table = heresy(hero(who={"state": "dead"}, xp=12))
    bring(table, ListedUnit(name="Squad", points=100), answers=REPLACE)
    assert [(held.state, held.xp) for held in table.roster(1).units] == [("dead", 12), ("ready", 0)]
    bring(table, ListedUnit(name="Squad", points=110))
    assert [held.points for held in table.roster(1).units] == [100, 110]


@pytest.mark.parametrize("name", [{}, {"custom_name": "u1"}, {"name": "u1"}])
def test_a_points_update_adds_no_twin_of_the_dead_to_block_his_dreadnought(name):
    table = heresy(hero(who={"state": "dead", "fatalities": 1}, points=200), unit(points=700))
    dead = ListedUnit(**{"name": "Squad", "points": 200} | name)
    bring(table, dead, ListedUnit(name="u2", points=750))
    table.do("inter", 1, {"chassis": "cortus", "points": 175})
    assert [held.points for held in table.roster(1).units] == [175, 750]


async def test_the_preview_says_how_to_bring_in_a_unit_like_a_dead_one(club):
    await founded(club)
    with patch.object(Unit, "state", "dead"):
        await club.player("alice").slash("roster import", file=("a.txt", b"Praetor Aldric, 160"))
        assert "Dead, so left out\nPraetor Aldric\nIf your list" in club.player("alice").text
        (menu,) = (await club.player("alice").tap("Choose units")).screen.menus
    assert "A new recruit in place of Praetor Aldric" in menu["options"][0]["description"]


def test_a_numbered_twin_who_was_interred_does_not_come_back_on_foot():
    table, praetor = heresy(), ListedUnit(name="Praetor", points=120)
    bring(table, praetor, praetor)
    game = table.game(1)
    game.roster.units[1].lone.state, game.roster.units[1].lone.fatalities = "dead", 1
    table.keep(game)
    table.do("inter", 1, {"chassis": "cortus", "points": 175})
    bring(table, praetor, praetor)
    assert [held.points for held in table.roster(1).units] == [120, 175]


def imported(*units):
    """Each card's lone Character or else its Characters' names, and whether it is Independent."""
    table = heresy()
    bring(table, *units)
    return [
        ("alone" if u.lone else [c.name for c in u.characters], INDEPENDENT in u.keywords)
        for u in table.roster(1).units
    ]


LEADER, CHARACTER, NOBODY = ("alone", True), ("alone", False), ([], False)


@pytest.mark.parametrize(
    ("listed", "card"),
    [
        ({"name": "Optae", "models": 1, "unit_types": ["Infantry (Command)"]}, LEADER),
        ({"name": "Khan", "models": 1, "unit_types": ["Cavalry (Command, Antigrav)"]}, LEADER),
        ({"name": "The Lion", "models": 1, "unit_types": ["Paragon (Unique)"]}, LEADER),
        ({"name": "Ancient", "models": 1, "unit_types": ["Walker (Command)"]}, CHARACTER),
        ({"name": "Damocles", "keywords": ["Command"], "unit_types": ["Vehicle"]}, NOBODY),
        ({"name": "Lifewards", "models": 5, "keywords": ["Command"]}, NOBODY),
        ({"name": "Centurion Command Squad", "models": 5}, NOBODY),
        (
            {"name": "Justaerin", "keywords": ["Character"], "keywords_complete": True},
            (["Sergeant"], False),
        ),
    ],
)
def test_a_files_leaders_are_characters_in_any_edition(listed, card):
    assert imported(ListedUnit(points=100, **listed)) == [card]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Command:\nOptae, 60\nLine Command Section, 70", [LEADER, NOBODY]),
        ("High Command:\nLegate Marshal, 90\nTroops:\nLevy, 70", [LEADER, NOBODY]),
        ("HQ:\nThane, 90\nDamocles Command Rhino, 150", [LEADER, NOBODY]),
        ("Chaplain, 80\nAttached to: Line Squad\nLine Squad, 100", [LEADER, NOBODY]),
        ("Line Squad, 100\nLed by: Apothecary\nApothecary, 45", [NOBODY, CHARACTER]),
        ("Characters:\nThane, 90\nHearth Squad, 100", [CHARACTER, (["Sergeant"], False)]),
        ("Centurion Command Squad, 85\nCenturion, 60", [NOBODY, LEADER]),
        ("Praetor Honour Guard, 85\nPraetor with retinue, 260", [NOBODY, LEADER]),
    ],
)
def test_text_tells_a_leader_from_a_squad(text, cards):
    assert imported(*read_text(text).units) == cards


@pytest.mark.parametrize(
    ("listed", "names"),
    [
        ({"name": "Apothecary, Legion", "models": 1, "keywords": ["Character"]}, None),
        ({"name": "Praetor"}, None),
        ({"name": "Squad", "models": 10, "characters": ["Sergeant, Legion"]}, ["Sergeant, Legion"]),
    ],
)
def test_correcting_a_type_leaves_the_characters_as_they_were(listed, names):
    table = heresy()
    answers = {"review/0": "Correct types", "fix/0": ["u1"], "fix/0/u1/sub-types": ["Psyker"]}
    bring(table, ListedUnit(points=100, **listed), answers=answers)
    held = first(table)
    assert [character.name for character in held.characters] == (names or [listed["name"]])
    assert bool(held.lone) == (names is None)


def test_a_character_that_was_wrongly_suggested_can_be_cleared():
    table, answers = heresy(), {"review/0": "Correct types", "fix/0": ["u1"]}
    answers |= {"fix/0/u1/sub-types": [], "fix/0/u1/characters": ""}
    bring(table, ListedUnit(name="Deathshroud", points=100, keywords=["HQ"]), answers=answers)
    assert (first(table).characters, first(table).models) == ([], 0)


def test_a_text_lists_sergeant_is_a_character_also_of_a_squad_already_locked():
    text = (
        "Squad (100 Points)\n• 1x Tactical Sergeant\n  • 1x Bolter\n• 9x Legionary\n  • 9x Bolter"
    )
    for table in (heresy(), heresy(unit(battles=1))):
        bring(table, *read_text(text).units)
        assert [character.name for character in first(table).characters] == ["Tactical Sergeant"]


def test_a_locked_squad_can_be_given_its_sergeant():
    table = heresy(unit(battles=1))
    table.do("edit", 1, {"part": "Add a Character", "characters": "Sergeant"})
    assert first(table).characters[0].name == "Sergeant"


def test_a_list_cannot_rebuild_a_unit_that_rp_were_spent_on():
    table = heresy(unit(models=5))
    buy(table, "armoury", {"item/name": "Harness"})
    bring(table, ListedUnit(name="Squad", points=300, models=20))
    assert (first(table).points, first(table).models) == (100, 5)
