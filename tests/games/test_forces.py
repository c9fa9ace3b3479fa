"""What Crusade and Heresy share: joining from a list, named spending, and battles that pay."""

import pytest

from rules.campaign import own_counters
from rules.engine.refusal import Refusal
from rules.engine.sheets import do
from tests.games.crusade import scenes as crusade
from tests.games.heresy import scenes as heresy

GAMES = pytest.mark.parametrize(
    ("scenes", "start"),
    [(crusade, crusade.crusade), (heresy, heresy.heresy)],
    ids=["crusade", "heresy"],
)
ANSWERS = {"crusade": {"Which rules": "Club"}, "heresy": {}}
SIDE = {"crusade": {}, "heresy": {"Allegiance": "Loyalist"}}


def spend(table, answers, unit="u1"):
    return table.do("requisition", 1, answers, subject=f"named/{unit}")


def give(table, name, amount, unit=""):
    game = table.game(1)
    own_counters.add(game.roster, name, amount, unit)
    table.keep(game)


@pytest.mark.parametrize("system", ANSWERS)
async def test_join_takes_a_list_and_its_name(club, alice, system):
    await club.start(system, answers=ANSWERS[system])
    await alice.tap("Join", club.post("Tap Join"))
    await alice.fill(dict(SIDE[system]))
    assert "is blank, so type one or paste a list" in alice.text
    await alice.tap("Continue")
    await alice.finish({"Paste": "Lantern Guard\n\nWardens, 120\nOutriders, 90"} | SIDE[system])
    force = await alice.export()
    assert (force["name"], len(force["units"])) == ("Lantern Guard", 2)


@GAMES
def test_rp_buy_something_that_the_player_names(scenes, start):
    table = start(scenes.unit())
    done = spend(table, {"what": "Oath of Ash", "cost": 2})
    assert "Oath of Ash: 2 RP, 3 left" in done.text
    assert scenes.first(table).bought == ["Oath of Ash"] and scenes.first(table).invested
    with pytest.raises(Refusal, match="costs 4 RP and you have 3"):
        spend(table, {"what": "Banner", "cost": 4}, unit="")


@GAMES
def test_a_counter_pays_in_full_or_not_at_all(scenes, start):
    table = start(scenes.unit(), scenes.unit())
    give(table, "Biomass", 5)
    give(table, "Skulls", 3, "u2")
    spend(table, {"what": "Spawn", "cost": 4, "purse": "force Biomass"}, unit="")
    skulls = {"what": "Trophy", "cost": 3, "purse": "unit Skulls"}
    with pytest.raises(Refusal, match="costs 3 Skulls and you have 0"):
        spend(table, skulls)
    with pytest.raises(Refusal, match="kept for each unit"):
        spend(table, skulls, unit="")
    spend(table, skulls, unit="u2")
    force = table.roster(1)
    assert [counter.value for counter in force.own_counters] == [1, 0]
    assert (force.rp, force.bought, force.units[1].invested) == (5, ["Spawn"], False)


def test_in_heresy_a_named_spend_of_rp_needs_an_open_window():
    table = heresy.heresy(heresy.unit())
    heresy.fight(table)
    with pytest.raises(Refusal, match="start of a Chapter"):
        spend(table, {"what": "Banner", "cost": 1})


@GAMES
def test_a_third_battle_pays_no_rp_and_xp_only_to_a_unit_that_sat_one_out(scenes, start):
    table = start(scenes.unit(), scenes.unit(), paid_battles=2)
    for army in (["u1"], ["u1", "u2"], ["u1", "u2"]):
        done = scenes.fight(table, {"army": army})
    force = table.roster(1)
    assert (force.rp, [unit.xp for unit in force.units]) == (7, [2, 2])
    assert "No RP after 2 battles this phase" in done.news


def test_a_new_chapter_pays_again():
    table = heresy.heresy(heresy.unit(), paid_battles=1)
    heresy.fight(table)
    heresy.fight(table, result="won")
    table.do("chapter")
    heresy.fight(table)
    assert (table.roster(1).rp, heresy.first(table).xp) == (7, 2)


@pytest.mark.parametrize("system", ANSWERS)
async def test_an_organiser_switches_requisitions_off_and_adds_one(club, olive, alice, system):
    await club.start(system, answers=ANSWERS[system])
    off = {"What do you": "Switch", "Which are": ["Increase Supply Limit", "Fresh Recruits"]}
    await olive.run(f"{system} requisitions", off)
    await olive.run(f"{system} requisitions", {"What do you": "Add", "Name": "Hero of Legend"})
    await alice.slash("roster create", name="Ash")
    await alice.fill({"Paste": "Wardens, 600\nOutriders, 500"} | SIDE[system])
    assert "Buy supply and import" not in alice.screen.labels
    await alice.finish({"Is that right": "Choose units", "Which join": ["Wardens"]})
    await alice.slash(f"{system} requisition")
    assert not {"Increase Supply Limit", "Fresh Recruits"} & {*alice.screen.labels}
    await alice.finish({"Which": "Hero of Legend", "Any details": "Creed", "Its cost": 2})
    force = await alice.export()
    assert (force["rp"], force["bought"]) == (3, ["Hero of Legend · Creed"])
    await alice.forge(do("requisition", "recruits/u1"))
    assert "switched off" in alice.refusal
