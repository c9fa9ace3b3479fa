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


def rule(table, battle, ruling):
    table.do("void", answers={"ruling": ruling, "reason": "Checked"}, battle=battle)


def test_a_battle_voided_while_live_belongs_to_the_chapter_that_restores_it():
    table = heresy(unit())
    battle = table.battle(1, 2)
    rule(table, battle, "void")
    table.do("chapter")
    rule(table, battle, 0)
    assert [table.game(roster, battle).side.chapter for roster in (1, 2)] == [2, 2]


@pytest.mark.parametrize("rulings", [[1], ["void", 1]])
def test_a_ruling_does_not_move_a_format_1_battle_to_today(rulings):
    table = heresy(unit())
    battle = table.battle(1, 2, "won")
    game = table.game(1, battle)
    game.battle.result_given = game.battle.arranged = None
    table.keep(game)
    table.do("chapter")
    for ruling in rulings:
        rule(table, battle, ruling)
    game = table.game(1, battle)
    assert (game.result, game.side.chapter, game.battle.result_given) == ("lost", 1, None)


@pytest.mark.parametrize("opponent", [2, "A visitor"])
def test_an_army_changed_in_a_new_chapter_fought_in_the_old_one(opponent):
    table = heresy(unit())
    game = table.game(3)
    game.roster.player = 1
    table.keep(game)
    battle = table.battle(1, opponent, "won")
    table.do("chapter")
    table.do("change-army", 1, battle=battle)
    assert table.game(3, battle).side.chapter == 1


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
