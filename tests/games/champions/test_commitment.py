"""A Company fights as it was mustered, and its bonuses follow the figures."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.champions import CHAMPIONS
from rules.games.champions.battle.muster import underdog_bonuses
from tests.games.champions.scenes import CHOIR, honours, table_with


def added_late():
    table = table_with()
    table.battle(1, 2, "draw")
    table.do("add", 1, {"name": "Late"})
    return table


def test_a_unit_added_after_the_game_earns_nothing_and_the_enemy_is_not_asked_about_it():
    table = added_late()
    with pytest.raises(AssertionError, match="never asked"):
        table.do("postbattle", 2, {"fate/1/u5": "other"}, battle=1)
    table.do("postbattle", 1, battle=1)
    assert honours(table) == [1, 1, 1, 1, 0]


def test_a_late_unit_that_is_ticked_fought_and_the_card_says_so():
    table = added_late()
    outcome = table.do("postbattle", 1, {"late": ["u5"]}, battle=1)
    assert outcome.news == ["❗ Late was added after the battle began"]
    assert honours(table) == [1, 1, 1, 1, 1]
    table.do("postbattle", 2, {"fate/1/u5": CHOIR}, battle=1, dice=[1])
    assert honours(table, 2) == [1, 3, 1, 1]


def test_a_routed_unit_cannot_leave_before_its_report_and_still_counts_if_it_leaves_after():
    table = table_with()
    table.battle(1, 2, "draw")
    with pytest.raises(Refusal, match="committed to Battle 1"):
        table.do("remove", 1, subject=CHOIR)
    table.do("postbattle", 1, {"routed": [CHOIR]}, battle=1, dice=[1])
    table.do("remove", 1, subject=CHOIR)
    table.do("postbattle", 2, {"fate/1/u2": CHOIR}, battle=1, dice=[1])
    assert honours(table, 2) == [1, 3, 1, 1]


def behind_by_six():
    table = table_with(games=1, u2={"honours": 6, "upgrades_taken": 2})
    table.battle(1, 2)
    return table


def test_spending_a_bonus_commits_the_company():
    table = behind_by_six()
    table.do("remove", 2, subject="u4")
    table.do("underdog", 2, battle=1)
    with pytest.raises(Refusal, match="committed to Battle 1"):
        table.do("remove", 2, subject="u3")


def test_bonuses_follow_the_opponents_new_muster_even_below_what_is_spent():
    table = behind_by_six()
    table.do("underdog", 2, battle=1)
    table.do("remove", 1, subject=CHOIR)
    assert underdog_bonuses(table.game(2, 1)) == 2
    table.do("muster", 1, battle=1)
    assert underdog_bonuses(table.game(2, 1)) == 0
    (block,) = CHAMPIONS.battle_panel(table.game(0, 1)).blocks
    assert (block.lines, block.button) == (["❗ 1 spent, and 0 now due"], None)
    with pytest.raises(Refusal, match="no Underdog bonus left"):
        table.do("underdog", 2, battle=1)


def test_a_muster_after_the_late_report_replaces_the_figure_that_was_asked_for():
    table = table_with(games=1)
    table.battle(2, "Visitor", "draw")
    table.battle(1, 2)
    table.do("muster", 1, {"figure/1": 12}, battle=2)
    table.do("postbattle", 2, battle=1)
    table.do("muster", 2, battle=2)
    assert underdog_bonuses(table.game(1, 2)) == 1
