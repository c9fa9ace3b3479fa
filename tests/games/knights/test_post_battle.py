"""Salvage, experience and survival."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.knights.data.models import Force
from rules.games.knights.report.casualties import disagreements
from tests.games.knights.scenes import (
    campaign,
    commanders,
    household,
    report,
    seneschal,
    titan,
)

EXAMPLE_2 = {
    "lost/destroyed": ["1/reaver"],
    "lost/mauled": ["1/a"],
    "lost/knights": ["1/a/2", "1/a/3"],
    "disabled/1/reaver": ["Left arm"],
}


def salvaged(answers, against=2, **settings):
    table = campaign(household(seneschal("sen", "a"), titans=[titan()], armoury=0), **settings)
    report(table, answers, against=against)
    return table.roster(1).armoury


def test_example_2_friendly_wrecks_give_70():
    assert salvaged(EXAMPLE_2) == 70


def test_example_3_enemy_wrecks_make_it_105():
    enemy = {"field": "ours", "enemy/destroyed": ["2/warhound", "2/lancers"]}
    assert salvaged(EXAMPLE_2 | enemy) == 105


def test_example_3_against_a_guest_takes_the_wrecks_from_the_catalogue():
    wrecks = {"wreck/0": "Warhound", "wreck/1": "Cerastus", "wreck/1/Cerastus/number": 2}
    answers = EXAMPLE_2 | wrecks | {"field": "ours", "wreck/1/Cerastus/extras": ["leader"]}
    assert salvaged(answers, against="Visitor") == 105


def test_example_4_no_active_units_no_salvage():
    losses = {key: value for key, value in EXAMPLE_2.items() if key.startswith("lost/")}
    assert salvaged(losses | {"field": "lost"}) == 0


def test_a_force_that_is_wiped_out_has_no_active_units():
    assert salvaged({"force": ["1/b"], "lost/destroyed": ["1/b"], "field": "ours"}) == 0


def test_the_setting_salvages_intact_weapons_instead():
    assert salvaged(EXAMPLE_2, salvaged_weapons="intact") == 20 + 37.5 + 7.5 + 5


def test_salvage_is_rounded_down_once_and_income_is_added():
    assert salvaged({"lost/destroyed": ["1/reaver"]}, income=100) == 137


def test_an_allys_wrecks_are_friendly():
    table = campaign()
    ally, battle = table.enrol(household(name="Ally")), table.battle(1, 2, "draw")
    table.do("ally", 1, battle=battle)
    table.do("postbattle", 1, {"allied/destroyed": [f"{ally}/b"]}, battle=battle)
    assert (table.roster(1).armoury, len(table.roster(ally).banners)) == (1033, 3)


def doubles():
    """Rosters 1 and 3 hold the field, and the enemy has reported its Warhound lost."""
    table = campaign()
    table.enrol(household(seneschal("sen", "a"), name="Ally"))
    battle = table.battle(1, 2, "won")
    table.do("ally", 1, battle=battle)
    lost = {"field": "lost", "lost/destroyed": ["2/warhound"]}
    table.do("postbattle", 2, lost, battle=battle, dice=[1])
    return table, battle


def test_allies_do_not_both_salvage_the_enemy_by_default():
    table, battle = doubles()
    table.do("postbattle", 1, {"field": "ours", "enemy/destroyed": ["2/warhound"]}, battle=battle)
    table.do("postbattle", 3, {"field": "ours"}, battle=battle)
    assert (table.roster(1).armoury, table.roster(3).armoury) == (1018, 1000)
    assert [*disagreements(table.game(0, battle))] == []


def test_the_card_names_a_wreck_that_two_allies_salvaged():
    table, battle = doubles()
    claim = {"field": "ours", "enemy/destroyed": ["2/warhound"]}
    table.do("postbattle", 1, claim | {"lost/destroyed": ["1/b"]}, battle=battle)
    table.do("postbattle", 3, claim | {"allied/destroyed": ["1/b"]}, battle=battle)
    assert [*disagreements(table.game(0, battle))] == [
        "b (House) was salvaged by both House and Ally.",
        "warhound (Foe) was salvaged by both House and Ally.",
    ]


def test_example_5_survival_a_reaver_and_a_questoris_banner_make_12_xp():
    table = campaign()
    report(table, {"extras": ["kill/sen"], "kills/sen": ["2/reaver", "2/questoris"]})
    (commander,) = table.roster(1).commanders
    assert (commander.xp, commander.level.name) == (12, "Seasoned")


@pytest.mark.parametrize(
    ("victim", "xp"),
    [("nemesis", 5), ("reaver", 4), ("warhound", 3), ("acastus", 3), ("lancers", 2)],
)
def test_a_kill_earns_its_best_row(victim, xp):
    table = campaign()
    report(table, {"extras": ["kill/sen"], "kills/sen": [f"2/{victim}"]})
    assert commanders(table) == [("a", 5 + 1 + xp)]


def test_kills_against_a_guest_are_counted_by_scale():
    table = campaign()
    report(table, {"extras": ["kill/sen"], "kills/sen/unlisted": {"banner4": 2}}, against="Visitor")
    assert commanders(table) == [("a", 10)]


@pytest.mark.parametrize(
    ("blow", "face", "left"),
    [
        ("devastating", 3, [(None, 6)]),
        ("critical", 4, []),
        ("critical", 5, [(None, 6)]),
        ("direct", 2, []),
        ("other", 3, [(None, 6)]),
    ],
)
def test_example_6_a_commander_escapes_on_3_or_on_5_from_a_critical_hit(blow, face, left):
    table = campaign()
    report(table, {"lost/destroyed": ["1/a"], "blow/sen": blow}, dice=[face])
    assert commanders(table) == left
    assert [b.id for b in table.roster(1).banners] == ["b", "c"]


def test_an_escaped_commander_earns_kill_xp_and_may_join_another_banner():
    table = campaign()
    kill = {"extras": ["kill/sen"], "kills/sen": ["2/reaver"]}
    report(table, kill | {"lost/destroyed": ["1/a"], "joins/sen": "c"}, dice=[6])
    assert commanders(table) == [("c", 10)]


def test_only_a_fielded_banner_with_a_survivor_and_no_commander_becomes_veteran():
    table = campaign()
    report(table, {"force": ["1/a", "1/b"]})
    assert [b.veteran for b in table.roster(1).banners] == [False, True, False]


def test_a_report_starts_from_the_same_force_as_last_time():
    table = campaign()
    report(table, {"force": ["1/a", "1/b"]})
    report(table)
    assert table.roster(1).last_force == Force(units=["a", "b"])


@pytest.mark.parametrize(("alive", "reserve"), [(True, ["crew-reaver"]), (False, [])])
def test_a_destroyed_titans_crew_lives_or_dies_as_the_player_says(alive, reserve):
    table = campaign(household(seneschal("sen", "a"), titans=[titan()]))
    report(table, {"lost/destroyed": ["1/reaver"], "crew/reaver": alive})
    roster = table.roster(1)
    assert (roster.titans, [crew.id for crew in roster.crews if not crew.unit]) == ([], reserve)


def test_a_legion_enters_its_own_salvage_repairs_and_crew_xp():
    table = campaign(household(legion=True, banners=[], titans=[titan()], armoury=10), income=50)
    battle = table.battle(1, 2, "won")
    with pytest.raises(Refusal, match="paid for from the Armoury"):
        table.do("postbattle", 1, {"repairs": 61}, battle=battle)
    entered = {"extras": ["crews", "damage"], "xp/reaver": 3, "damage/reaver": "Reactor leak"}
    table.do("postbattle", 1, entered | {"salvage": 40, "repairs": 25}, battle=battle)
    roster = table.roster(1)
    assert (roster.armoury, roster.crews[0].xp, roster.titans[0].damage) == (75, 3, "Reactor leak")


def test_who_reports_first_makes_no_difference():
    answers = {
        1: {"field": "ours", "enemy/destroyed": ["2/lancers"], "extras": ["kill/sen"]}
        | {"kills/sen": ["2/lancers"]},
        2: {"field": "lost", "lost/destroyed": ["2/lancers"]},
    }
    endings = []
    for order in ((1, 2), (2, 1)):
        table = campaign()
        battle = table.battle(1, 2, "won")
        for roster in order:
            other = table.roster(3 - roster)
            table.do("postbattle", roster, answers[roster], battle=battle, dice=[1] * (roster - 1))
            assert table.roster(3 - roster) == other
        endings.append([table.roster(1), table.roster(2)])
    assert endings[0] == endings[1]
    assert endings[0][0].armoury == 1017


@pytest.mark.parametrize("whose", ["lost", "enemy"])
def test_a_banner_ticked_as_losing_knights_must_lose_one(whose):
    first, second = ("1/b", "1/c") if whose == "lost" else ("2/questoris", "2/lancers")
    answers = {f"{whose}/mauled": [first, second], f"{whose}/knights": [f"{first}/2"]}
    with pytest.raises(Refusal, match=f"that {second[2:]} lost Knights") as refused:
        report(campaign(), answers | {"field": "ours"})
    assert refused.value.question == f"{whose}/knights"


def test_a_banner_is_not_both_destroyed_and_left_with_survivors():
    with pytest.raises(Refusal, match="b both as destroyed outright and"):
        report(campaign(), {"lost/destroyed": ["1/b"], "lost/mauled": ["1/b"]})


@pytest.mark.parametrize("extra", ["crews", "damage"])
def test_crew_xp_or_damage_needs_a_titan_that_fought(extra):
    table = campaign(household(seneschal("sen", "a"), titans=[titan()]))
    with pytest.raises(Refusal, match="No Titan fits"):
        report(table, {"force": ["1/a"], "extras": [extra]})


def test_the_news_has_deaths_promotions_and_heirs_with_namesakes_told_apart():
    ours = household(seneschal("one", "a", 9), seneschal("two", "b"))
    ours.unit("c").name = "b"
    outcome = report(campaign(ours), {"lost/destroyed": ["1/b"], "ascends": "c"}, dice=[1, 1])
    assert outcome.summary == "3 Knights lost · Armoury +33"
    assert outcome.news == [
        "⭐ one is Seasoned",
        "💀 two is killed",
        "⭐ Now Veteran: b #2",
        "👑 Seneschal 1 rises to Seneschal",
        "💀 b #1 is destroyed",
    ]


def test_knights_that_a_third_player_has_salvaged_are_not_salvaged_again():
    table = campaign()
    third = table.enrol(household(seneschal("sen", "a"), name="Third"))
    wrecks = {"field": "ours", "enemy/destroyed": ["2/lancers"]}
    table.do("postbattle", third, wrecks, battle=table.battle(third, 2, "won"))
    later = table.game(2, table.battle(1, 2, "won"))
    assert [banner.id for banner in later.side.banners] == ["questoris", "acastus"]
