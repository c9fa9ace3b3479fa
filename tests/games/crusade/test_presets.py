"""Each row in which the club's rules differ from the book's."""

from contextlib import nullcontext

import pytest

from rules.engine.refusal import Refusal
from tests.games.crusade.sample import founded
from tests.games.crusade.scenes import BOOK, CLUB, add, buy, crusade, fight, first, unit

both = pytest.mark.parametrize("preset", [CLUB, BOOK])


def refused_if(refused, match):
    return pytest.raises(Refusal, match=match) if refused else nullcontext()


def take_relic(table, tier="artificer"):
    key = "honour/u1/0"
    table.do(
        "honours", 1, {f"{key}/way": f"choose relics-{tier}", f"{key}/relics-{tier}/name": "Orb"}
    )


def enhancement(id):
    return {f"enhancement/{id}": "Aquila", f"enhancement/{id}/points": 10}


@pytest.mark.parametrize(("preset", "shown"), [(CLUB, "on"), (BOOK, "off")])
async def test_creating_a_campaign_offers_both_presets(club, alice, preset, shown):
    await founded(club, preset)
    await (await alice.slash("campaign show")).tap("Rules")
    assert f"Mission Focussed: {shown}" in await alice.all_pages()


def test_mission_focussed_pays_xp_only_under_the_clubs_rules():
    answers = {"extras": ["actions"], "count/actions": {"u1": 2}}
    table = crusade(unit())
    fight(table, answers)
    assert first(table).xp == 3
    with pytest.raises(AssertionError, match="never asked"):
        fight(crusade(unit(), preset=BOOK), answers)


@both
def test_relics_are_stolen_only_under_the_clubs_rules(preset):
    table = crusade(unit("Character", honours_owed=1), theirs=[unit("Character")], preset=preset)
    take_relic(table)
    with refused_if(preset == BOOK, "theft is off"):
        table.do("theft", 0, {"story": "Looted."})
    assert [len(first(table, r).honours) for r in (1, 2)] == ([0, 1] if preset == CLUB else [1, 0])


@pytest.mark.parametrize("keyword", ["Epic Hero", "Fortification", "Swarm"])
@pytest.mark.parametrize(("preset", "dice", "scars"), [(CLUB, [1, 1], 1), (BOOK, [], 0)])
def test_units_without_xp_test_only_under_the_clubs_rules(keyword, preset, dice, scars):
    table = crusade(unit(keyword), preset=preset)
    fight(table, {"destroyed": ["u1"]}, dice)
    assert (len(first(table).scars), first(table).xp) == (scars, 0)


@both
def test_a_failed_test_may_cost_an_honour_in_place_of_a_scar(preset):
    table = crusade(unit(honours=1), preset=preset)
    with pytest.raises(Refusal, match="from its list"):
        fight(
            crusade(unit(honours=1), preset=preset),
            {"destroyed": ["u1"], "fate/u1": "eliminated"},
            [1],
        )
    fight(table, {"destroyed": ["u1"], "fate/u1": "lose Battle Trait/T0/ #1"}, [1])
    assert (first(table).honours, first(table).scars) == ([], [])


@both
def test_elimination_can_be_chosen_only_by_the_book(preset):
    table = crusade(unit(), preset=preset)
    with refused_if(preset == CLUB, "from its list"):
        fight(table, {"destroyed": ["u1"], "fate/u1": "eliminated"}, [1])
    assert len(table.roster(1).units) == (preset == CLUB)


@both
def test_only_characters_bear_relics_by_the_book(preset):
    table = crusade(unit(honours_owed=1), preset=preset)
    with refused_if(preset == BOOK, "from its list"):
        take_relic(table)
    assert len(first(table).honours) == (preset == CLUB)


@pytest.mark.parametrize(
    ("tier", "by_book"), [("artificer", 1), ("antiquity", 2), ("legendary", 3)]
)
@both
def test_a_relic_costs_cp_by_its_tier_by_the_book(preset, tier, by_book):
    table = crusade(unit("Character", xp=51, honours_owed=1), preset=preset)
    take_relic(table, tier)
    assert first(table).cp == (by_book if preset == BOOK else 1)


@both
def test_only_the_first_character_joins_with_an_enhancement_by_the_book(preset):
    table = crusade(preset=preset)
    add(table, keywords=["Character"])
    add(table, keywords=["Character"])
    with refused_if(preset == BOOK, "first Character"):
        buy(table, "heroes", enhancement("u2"), "u2")
    buy(table, "heroes", enhancement("u1"))
    assert [bool(held.enhancement) for held in table.roster(1).units] == [True, preset == CLUB]


@pytest.mark.parametrize(("preset", "owed"), [(CLUB, 1), (BOOK, 0)])
def test_an_enhancement_on_a_rank_takes_the_honours_place_by_the_book(preset, owed):
    table = crusade(unit("Character", xp=5), preset=preset)
    fight(table)
    buy(table, "heroes", enhancement("u1"))
    assert (first(table).enhancement.name, first(table).honours_owed) == ("Aquila", owed)


def test_by_the_book_the_report_offers_the_enhancement_among_the_honours():
    table = crusade(unit("Character", xp=5), preset=BOOK)
    fight(table, {"honour/u1/0/way": "enhancement"} | enhancement("u1"))
    assert (first(table).points, first(table).honours_owed, table.roster(1).rp) == (110, 0, 5)


@both
def test_legendary_veterans_is_sold_only_by_the_book(preset):
    table = crusade(unit(xp=30), preset=preset)
    with refused_if(preset == CLUB, "No requisition"):
        buy(table, "veterans")
    fight(table)
    after = (first(table).xp, first(table).honour_cap, table.roster(1).rp)
    assert after == ((31, 6, 3) if preset == BOOK else (30, 3, 6))


def test_legendary_veterans_needs_30_xp():
    with pytest.raises(Refusal, match="yet to reach 30 XP"):
        buy(crusade(unit(xp=29), preset=BOOK), "veterans")
