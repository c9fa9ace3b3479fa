"""The muster, what it binds, and the RP window around it."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.heresy.views.sheets import side_panel
from tests.games.heresy.scenes import buy, character, fight, heresy, hero, unit, xp

CAPTIVE = {"state": "captured", "captor": 2, "captor_name": "Theirs"}


def way_on(refusal):
    return [button.label for button in refusal.value.buttons]


def test_an_opponents_battle_start_leaves_the_rp_window_open_until_the_muster():
    table = heresy(unit())
    battle = table.battle(2, 1)
    buy(table, "supply")
    table.do("muster", 1, battle=battle)
    with pytest.raises(Refusal, match="committed to Battle 1"):
        buy(table, "supply")
    assert table.roster(1).supply_limit == 1_100


def test_a_shut_window_offers_only_a_button_that_works():
    table = heresy(unit())
    fight(table)
    table.battle(2, 1)
    with pytest.raises(Refusal, match="start of a Chapter") as refusal:
        buy(table, "supply")
    assert way_on(refusal) == ["Report battle 2"]


def test_a_last_battle_is_declared_once_a_chapter():
    table = heresy(unit())
    fight(table)
    table.do("last-battle", 1)
    assert "❗ Fought after its declared last battle" in fight(table).news
    with pytest.raises(Refusal, match="once a Chapter"):
        table.do("last-battle", 1)
    with pytest.raises(Refusal, match="until the next") as refusal:
        buy(table, "supply")
    assert not way_on(refusal)
    table.do("chapter")
    fight(table)
    table.do("last-battle", 1)
    buy(table, "supply")


def test_after_its_last_battle_a_company_musters_only_for_a_liberation():
    table = heresy(hero(who=CAPTIVE), unit())
    fight(table)
    table.do("last-battle", 1)
    battle = table.battle(2, 1)
    with pytest.raises(Refusal, match="declared your last battle") as refusal:
        table.do("muster", 1, battle=battle)
    assert way_on(refusal) == ["Didn't happen"]
    table.do("didnt-happen", 1, battle=battle)
    table.do("liberate", 1)
    assert "1 unit" in table.do("muster", 1, battle=3).text


def test_the_agreed_size_counts_conscripts_and_is_offered_to_the_opponent():
    table = heresy(unit(), unit())
    battle, answers = table.battle(1, 2), {"size": 220, "conscripts": "Rhino, 35"}
    with pytest.raises(Refusal, match="235 points and the agreed size is 220"):
        table.do("muster", 1, answers, battle=battle)
    table.do("muster", 1, answers | {"army": ["u1"]}, battle=battle)
    assert "100/220 pts" in table.do("muster", 2, battle=battle).text


def test_spending_a_reroll_commits_the_roster():
    table = heresy(unit(), theirs=[unit(cp=4)])
    table.do("reroll", 1, battle=table.battle(1, 2))
    with pytest.raises(Refusal, match="committed to Battle 1"):
        table.do("remove", 1)


def test_rerolls_follow_the_enemys_new_muster():
    table = heresy(unit(), theirs=[unit(cp=4), unit()])
    battle = table.battle(1, 2)
    for roster in (1, 2):
        table.do("muster", roster, battle=battle)
    table.do("reroll", 1, battle=battle)
    table.do("muster", 2, {"army": ["u2"]}, battle=battle)
    lines = [line for block in side_panel(table.game(1, battle)) for line in block.lines]
    assert "❗ Has used 1 re-roll more than it is now due" in lines
    with pytest.raises(Refusal, match="no underdog re-roll left"):
        table.do("reroll", 1, battle=battle)


@pytest.mark.parametrize(("answers", "after"), [({}, [1, 0]), ({"army": ["u1", "u2"]}, [1, 1])])
def test_a_unit_added_after_the_result_earns_nothing_unless_it_is_ticked(answers, after):
    table = heresy(unit())
    battle = table.battle(1, 2, "lost")
    table.do("add", 1, {"datasheet": "New", "points": 50})
    news = table.do("postbattle", 1, answers, battle=battle).news
    assert xp(table) == after
    assert ("❗ New was added after the battle began" in news) == bool(after[1])


def test_an_honour_not_yet_rolled_counts_towards_cp():
    assert unit(cp=1, honours_owed=1).cp == 2


def test_characters_can_be_renamed_while_committed():
    table = heresy(hero(), unit(characters=[character()]))
    table.do("muster", 1, battle=table.battle(1, 2))
    table.do("edit", 1, {"name": "Aldric"}, subject="u1")
    table.do("edit", 1, {"part": "Characters' names", "name/c1": "Orm"}, subject="u2")
    assert [held.characters[0].name for held in table.roster(1).units] == ["Aldric", "Orm"]
