"""Who becomes a Seneschal after a battle."""

import pytest

from tests.games.knights.scenes import banner, campaign, commanders, household, report, seneschal


@pytest.mark.parametrize(("muster", "answers"), [({}, {}), (None, {"stand-in": "a"})])
def test_a_surviving_stand_in_becomes_tested(muster, answers):
    table = campaign(household())
    report(table, answers, muster=muster, dice=[2])
    assert commanders(table) == [("a", 5)]
    assert table.roster(1).commanders[0].quality.name == "Elder Patriarch"


def test_a_stand_in_stays_a_high_scion_at_the_cap():
    table = campaign(household(seneschal("one", None), seneschal("two", None)))
    report(table, muster={})
    assert commanders(table) == [(None, 5), (None, 5)]


@pytest.mark.parametrize("muster", [{}, None])
def test_a_surviving_high_scion_may_ascend(muster):
    table = campaign()
    report(table, muster=muster)
    assert commanders(table) == [("a", 6)]
    report(table, {"ascends": "b"}, muster=muster, dice=[1])
    assert commanders(table) == [("a", 7), ("b", 5)]


def test_no_high_scion_ascends_at_the_cap():
    table = campaign(household(seneschal("one", "a"), seneschal("two", None)))
    with pytest.raises(AssertionError, match=r"never asked: \{'ascends'\}"):
        report(table, {"ascends": "b"}, muster={})


def test_a_seneschals_death_makes_room_under_the_cap():
    table = campaign(household(seneschal("one", "a"), seneschal("two", None)))
    report(table, {"lost/destroyed": ["1/a"], "ascends": "b"}, muster={}, dice=[1, 1])
    assert commanders(table) == [(None, 5), ("b", 5)]


LEADERS_LOST = {"lost/mauled": ["1/a", "1/b"], "lost/knights": ["1/a/1", "1/b/1"]}


def test_with_nobody_left_a_banner_provides_a_green_seneschal():
    table = campaign()
    report(table, LEADERS_LOST | {"provides": "c"}, muster={}, dice=[1, 4])
    assert commanders(table) == [("c", 0)]


def test_without_a_muster_the_player_says_that_no_high_scion_survived():
    table = campaign()
    report(table, LEADERS_LOST | {"ascends": "none", "provides": "b"}, dice=[1, 4])
    assert commanders(table) == [("b", 0)]


@pytest.mark.parametrize(("muster", "answers"), [({}, {}), (None, {"ascends": "none"})])
def test_a_green_seneschal_rises_while_another_is_in_reserve(muster, answers):
    table = campaign(household(seneschal("one", None)))
    report(table, LEADERS_LOST | answers | {"provides": "c"}, muster=muster, dice=[4])
    assert commanders(table) == [(None, 5), ("c", 0)]


def test_a_green_seneschal_rises_while_another_stayed_at_home():
    table = campaign(
        household(seneschal("one", "a"), seneschal("two", "d"), banners=[*map(banner, "abcd")])
    )
    answers = LEADERS_LOST | {"provides": "c"}
    report(table, answers, muster={"force": ["a", "b", "c"], "commander": "one"}, dice=[1, 4])
    assert commanders(table) == [("d", 5), ("c", 0)]


def test_no_green_seneschal_at_the_cap():
    table = campaign(household(seneschal("one", None), seneschal("two", None)))
    report(table, LEADERS_LOST, muster={})
    assert commanders(table) == [(None, 5)] * 2


def test_no_green_seneschal_when_the_forces_own_has_escaped():
    table = campaign()
    report(table, LEADERS_LOST, muster={}, dice=[6])
    assert commanders(table) == [("a", 6)]


@pytest.mark.parametrize(
    ("lost", "dice", "expected"),
    [
        ({"lost/mauled": ["1/b"], "lost/knights": ["1/b/1"]}, [4], [("a", 6), ("b", 0)]),
        (LEADERS_LOST, [6, 4], [("a", 6), ("b", 0)]),
        ({"lost/destroyed": ["1/b", "1/c"]}, [], [("a", 6)]),
    ],
)
def test_a_new_seneschal_is_not_given_the_high_kings_banner(lost, dice, expected):
    king = seneschal("king", "a")
    king.high_king = True
    table = campaign(household(king))
    report(table, lost, muster={}, dice=dice)
    assert commanders(table) == expected


def test_freeblades_never_provide_a_seneschal():
    table = campaign(household(banners=[banner("free", freeblade=True), banner("b")]))
    report(table, {"lost/destroyed": ["1/b"]}, muster={})
    assert commanders(table) == []


def test_a_high_king_is_no_seneschal_so_a_banner_must_still_provide_one():
    king = seneschal("king", None)
    king.high_king = True
    table = campaign(household(king))
    report(table, LEADERS_LOST | {"provides": "c"}, muster={}, dice=[4])
    assert commanders(table) == [(None, 5), ("c", 0)]
