"""Seats that are taken late, and rewards that are spent while another report waits."""

import pytest

from rules.engine.refusal import Refusal
from tests.games.heresy.sample import founded
from tests.games.heresy.scenes import buy, heresy, unit


def test_an_ally_added_in_a_new_chapter_fought_in_the_old_one():
    table = heresy(unit())
    battle = table.battle(1, 2, "won")
    table.do("chapter")
    table.do("ally", 1, battle=battle)
    assert [table.game(roster, battle).side.chapter for roster in (1, 2, 3)] == [1, 1, 1]


def test_a_battle_belongs_to_the_chapter_of_its_result():
    table = heresy(unit())
    battle = table.battle(1, 2)
    table.do("chapter")
    table.do("result", 1, {"result": "won"}, battle=battle)
    assert [table.game(roster, battle).side.chapter for roster in (1, 2)] == [2, 2]


def test_a_fruits_supply_limit_is_bought_while_a_second_report_waits():
    table = heresy(unit())
    first, second = table.battle(1, 2, "won"), table.battle(1, 2, "lost")
    table.do("postbattle", 1, battle=first, dice=[5])
    with pytest.raises(Refusal, match="committed to Battle 2"):
        buy(table, "rearm")
    buy(table, "supply")
    table.do("postbattle", 1, battle=second)
    assert table.roster(1).supply_limit == 1_100


async def test_a_fruit_is_not_undone_beneath_a_battle_that_was_fought_with_it(club, alice, bob):
    await founded(club)
    club.load_dice(5)
    await alice.run("postbattle", opponent=bob, result="won")
    await alice.run("heresy requisition", {"Which?": "Increase Supply"})
    await (await bob.slash("postbattle", opponent=alice, result="won")).tap("Another game")
    assert "committed to Battle 2" in (await alice.slash("undo")).text
