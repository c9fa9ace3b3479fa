"""Heresy lists: suggested types, and retinues and transports."""

from pathlib import Path

import pytest

from rules.games.heresy.imports import suggest_type
from rules.lists import ArmyList, ListedUnit
from tests.games.heresy.sample import founded
from tests.games.heresy.scenes import heresy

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


@pytest.mark.parametrize(
    ("split", "cards"),
    [
        (["0/0", "0/0/0"], {"Corswain": 200, "Companions": 245, "Rhino": 35}),
        (["0/0"], {"Corswain": 200, "Companions": 280}),
        (["0/0/0"], {"Corswain": 445, "Rhino": 35}),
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
    (unit,) = table.roster(1).units
    assert (unit.type, [character.name for character in unit.characters]) == ("Knight", ["Scion"])


@pytest.mark.skipif(not REAL.exists(), reason="the real lists are not here")
async def test_a_real_list_founds_a_company_of_fifteen_cards(club):
    await founded(club)
    carol, file = club.player("carol"), ("a.ros", REAL.read_bytes())
    await carol.run("roster import", {"Allegiance": "Loyalist"}, file=file)
    units = (await carol.export())["units"]
    assert (len(units), sum(unit["points"] for unit in units)) == (15, 2_638)
    kinds = {unit["name"]: unit["type"] for unit in units}
    names = ("Praetor", "Rhino Transport 2", "Knight Questoris", "Sky-Hunter Squadron")
    assert [kinds[name] for name in names] == ["Infantry", "Vehicle", "Knight", "Cavalry"]
    await (await carol.slash("roster import", file=file)).tap("Next")
    assert "changes nothing" in carol.text
