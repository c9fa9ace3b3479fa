"""Forces, Lances, commanders and re-rolls."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.knights.battle.muster import rerolls
from tests.games.knights.scenes import banner, campaign, household, report, seneschal


def muster(table, answers=None):
    battle = table.battle(1, 2)
    table.do("muster", 1, {"level": 2000} | (answers or {}), battle=battle)
    return table.game(1, battle)


def mixed(*types):
    return campaign(household(banners=[banner(str(n), type) for n, type in enumerate(types)]))


def test_a_force_must_fit_its_points_level():
    with pytest.raises(Refusal, match="495 of 490, so leave out 5 points"):
        muster(campaign(), {"level": 490})


def test_an_available_seneschal_leads_and_brings_their_banner():
    force = muster(campaign(), {"force": ["b", "c"]}).side.force
    assert (force.commander, force.units) == ("a", ["a", "b", "c"])


def test_as_many_legal_lances_as_possible_are_proposed():
    lances = muster(mixed("Questoris", "Questoris", "Armiger", "Armiger", "Moirax", "Cerastus"))
    assert sorted(lance.banners for lance in lances.side.force.lances) == [
        ["0", "1", "4"],
        ["2", "3", "5"],
    ]


def test_a_lance_needs_two_banners_of_one_type():
    table = mixed("Questoris", "Questoris", "Armiger", "Moirax")
    with pytest.raises(Refusal, match="two of one type"):
        muster(table, {"lances": False, "lance/0": ["0", "2", "3"]})


def test_a_player_chooses_their_own_lance_and_high_scion():
    table = mixed("Questoris", "Questoris", "Armiger", "Moirax")
    force = muster(
        table, {"lances": False, "lance/0": ["0", "1", "3"], "scion/0+1+3": "3"}
    ).side.force
    assert ([lance.banners for lance in force.lances], force.commander) == ([["0", "1", "3"]], "3")


def test_an_irregular_lance_is_refused_while_a_legal_one_can_be_formed():
    with pytest.raises(Refusal, match="A force needs a Lance of three Household Banners"):
        muster(mixed("Questoris", "Questoris", "Armiger", "Moirax"), {"force": ["1", "2", "3"]})


@pytest.mark.parametrize(
    ("banners", "answers"),
    [
        ([banner("a"), banner("b", "Armiger"), banner("c", "Moirax")], {}),
        ([banner("a"), banner("b"), banner("c", freeblade=True)], {}),
        ([banner("a"), banner("b"), banner("c")], {"level": 400, "force": ["a", "b"]}),
    ],
)
def test_a_lance_is_irregular_when_no_legal_one_can_be_formed(banners, answers):
    (lance,) = muster(campaign(household(banners=banners)), answers).side.force.lances
    assert lance.irregular


def test_a_second_seneschal_has_no_rerolls_and_a_veteran_never_more_than_one():
    table = campaign(household(seneschal("one", "a", 15), seneschal("two", "b", 15)))
    report(table)
    report(table)
    game = muster(table, {"commander": "two"})
    assert [rerolls(game, banner) for banner in game.side.banners] == [0, 5, 1]


def test_each_reroll_is_used_once_even_after_mustering_again():
    table = campaign()
    battle = muster(table).battle_number
    table.do("reroll", 1, battle=battle)
    table.do("muster", 1, battle=battle)
    assert "0 left" in table.do("reroll", 1, battle=battle).text
    with pytest.raises(Refusal, match="used once"):
        table.do("reroll", 1, battle=battle, subject="a")


def test_a_commander_left_at_home_is_not_brought_in_over_one_who_was_ticked():
    table = campaign(household(seneschal("one", "a"), seneschal("two", "b")))
    with pytest.raises(Refusal, match="tick their Banner or have two command"):
        muster(table, {"force": ["b", "c"], "commander": "one"})
