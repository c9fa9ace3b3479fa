"""`/crusade datasheet`: a unit becomes something else, and keeps its progress."""

import pytest

from rules.engine.refusal import Refusal
from rules.engine.tables import Row
from rules.games.crusade.data.models import BattleHonour
from rules.games.crusade.data.tables import WEAPON
from rules.lists import ListedUnit
from tests.games.crusade.sample import GUARD, under_way
from tests.games.crusade.scenes import crusade, fight, first, unit
from tests.games.crusade.test_import import bring, file

BANEBLADE = {"datasheet": "Baneblade", "points": 480, "keywords": ["Vehicle", "Titanic"]}


def test_a_new_datasheet_keeps_progress_and_brings_its_own_keywords_and_size():
    table = crusade(unit("Vehicle", xp=17, kills=5, honours=2, scars=[1], models=2))
    table.do("datasheet", 1, BANEBLADE | {"models": 1})
    tank = first(table)
    assert (tank.datasheet, tank.points, tank.models) == ("Baneblade", 480, 1)
    assert (tank.xp, tank.kills, tank.cp, table.roster(1).rp) == (17, 5, 2 * 2 - 1, 5)


def test_a_replaced_weapon_takes_its_modifications_with_it():
    brutal = BattleHonour(kind=WEAPON, rows=[Row(name="Brutal")], weapon="Cannon")
    table = crusade(unit(xp=6, honours=[brutal]))
    table.do("datasheet", 1, BANEBLADE | {"replaced/u1": ["Cannon"]})
    assert first(table).honours == []


def test_a_character_who_becomes_a_vehicle_loses_no_xp_to_its_cap():
    table = crusade(unit("Character", xp=40, honours=4))
    table.do("datasheet", 1, BANEBLADE)
    fight(table)
    assert (first(table).xp, len(first(table).honours)) == (40, 4)


@pytest.mark.parametrize(
    ("answers", "why"),
    [({"points": 1_001}, "1,001 of 1,000 points"), ({"datasheet": "squad"}, "datasheet it has")],
)
def test_it_is_no_way_round_the_supply_limit_or_a_requisition(answers, why):
    with pytest.raises(Refusal, match=why):
        crusade(unit(xp=6)).do("datasheet", 1, BANEBLADE | answers)


def test_it_waits_for_the_report_of_a_battle():
    table = crusade(unit())
    table.battle(1, "Guest", "won")
    with pytest.raises(Refusal, match="committed"):
        table.do("datasheet", 1, BANEBLADE)


async def test_the_change_is_posted(club, alice):
    await under_way(club)
    answers = {"Which unit": "Old Thunder", "New datasheet": "Vanquisher", "New points": 185}
    await alice.run("crusade datasheet", answers)
    assert "→ Vanquisher" in club.posts()[-1] and "175 → 185 pts. Keeps" in club.posts()[-1]


@pytest.mark.parametrize("name", ["Kasrkin", "The Drop"])
async def test_a_list_from_before_the_change_is_asked_about(club, alice, name):
    await under_way(club)
    answers = {"Which unit": "Kasrkin", "New datasheet": "Scions", "New points": 100}
    await alice.run("crusade datasheet", answers | {"Its name": name})
    await alice.slash("roster import", file=file(GUARD))
    assert f"{name}\nIts card: Scions\nYour list: Kasrkin" in alice.text
    await alice.finish()
    units = (await alice.export())["units"]
    assert len(units) == 10 and (units[4]["name"], units[4]["points"]) == (name, 100)


def test_a_list_may_have_the_new_datasheet_and_another_unit_of_the_old():
    table = crusade(unit(xp=6))
    table.do("datasheet", 1, BANEBLADE)
    bring(table, ListedUnit(name="Squad", points=90), ListedUnit(name="Baneblade", points=470))
    held = [(one.datasheet, one.points, one.xp) for one in table.roster(1).units]
    assert held == [("Baneblade", 470, 6), ("Squad", 90, 0)]
