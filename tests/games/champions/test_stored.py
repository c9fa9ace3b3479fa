"""Reports and tables that format 1 stored."""

import pytest

from rules.campaign.run import run
from rules.engine.ask import Ask
from rules.engine.dice import Throw
from rules.engine.tables import Row
from rules.games.champions import CHAMPIONS
from rules.games.champions.data.tables import FACTION_ORDERS
from rules.games.champions.roster.upgrades import upgrades_owed
from tests.games.champions.replays import replayed
from tests.games.champions.scenes import BISHOP, CHOIR, honours, report, table_with

MIDDLE_ROW_NEVER = [
    Row(name="Charge", low=11, high=36),
    Row(name="Rally", low=37, high=40),
    Row(name="Hold", low=41, high=66),
]


def test_format_1_reports_replay_to_the_same_rosters(tmp_path):
    missions = {1: "Remove the Head", 2: "Live to Fight Another Day"}
    pairs = replayed(CHAMPIONS, tmp_path, missions)
    assert [now.honours for _, now in pairs] == [15, 5]
    assert all(now == then for then, now in pairs)


@pytest.mark.parametrize("hero", [{"hero/paper": CHOIR}, {"hero/paper": "", "hero/mission": CHOIR}])
def test_a_format_1_mission_on_paper_goes_to_the_same_unit(hero):
    table, old = table_with(), {"paper": "3/True", "hero/victory": BISHOP} | hero
    report(table, "won", CHAMPIONS.upgraded("postbattle", old), dice=[1, 1], format_2=True)
    assert honours(table) == [1, 4, 1, 4]


@pytest.mark.parametrize(
    ("old", "bishop"),
    [
        ({"guest/0": "0"}, 1),
        ({"guest/0": "3", "guest/0/0": BISHOP, "guest/0/1": "other", "guest/0/2": BISHOP}, 5),
    ],
)
def test_format_1_routs_of_a_guests_units_become_taps(old, bishop):
    table = table_with()
    battle, answers = table.battle(1, "Visitor", "lost"), CHAMPIONS.upgraded("postbattle", old)
    table.do("postbattle", 1, answers, battle=battle, dice=[1] * (bishop // 3))
    assert honours(table) == [1, 1, 1, bishop]


def with_table(table, id, rows):
    game = table.game()
    game.campaign.tables[id] = rows
    table.keep(game)
    return table


def test_an_order_that_can_never_come_up_is_not_offered_and_a_skill_takes_its_place():
    table = with_table(table_with(u1={"honours": 9}), "orders", MIDDLE_ROW_NEVER)
    asked = run(CHAMPIONS.action("upgrade"), table.game(1), Ask()).stop.form.questions[0]
    assert [option.name for option in asked.options][-2:] == [
        "1 skill and 2 Orders",
        "Decide later",
    ]
    outcome = table.do("upgrade", 1, {"orders/0": 2}, dice=[1, 1, 2, 2, 5, 5, 3])
    assert outcome.news == ["⭐ u1: Charge, Hold, Nerve +1"]


def test_a_skill_that_can_never_come_up_is_not_owed():
    table = with_table(table_with(u2={"honours": 21}), "skills", MIDDLE_ROW_NEVER)
    table.do("upgrade", 1, dice=[1, 1] * 3 + [6, 6] * 3)
    game = table.game(1)
    assert game.roster.units[1].modifiers == {"Charge": 3, "Hold": 3}
    assert upgrades_owed(game, game.roster.units[1]) == 0


def test_an_upgrade_rolled_on_a_table_that_has_since_run_out_goes_to_the_other():
    table = table_with(u1={"honours": 3})
    game = table.game(1)
    game.roster.orders = [*FACTION_ORDERS.rows]
    table.keep(game)
    key = "upgrade/u1/0#0:d6"
    seen = {key: Throw(key=key, label="", sides=6, faces=(3,), table="orders")}
    result = run(CHAMPIONS.action("upgrade"), table.game(1), Ask(thrown=seen))
    assert (result.stop, result.game.roster.champion.modifiers) == (None, {"Ne": 1})


def test_a_huge_table_and_a_huge_grant_are_rolled_a_part_at_a_time():
    rows = [Row(name=f"Skill {n}", low=n, high=n) for n in range(1, 201)]
    table = with_table(table_with(u2={"honours": 9000}), "skills", rows)
    assert "576 upgrades to roll later" in table.do("upgrade", 1, dice=range(1, 25)).text
