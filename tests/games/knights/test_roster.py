"""Founding, buying and the Armoury."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.knights import KNIGHTS
from rules.games.knights.data.households import OWN_QUALITIES
from tests.games.knights.scenes import banner, campaign, household, report, seneschal, titan
from tests.support.tabletop import Tabletop

CANNONS = {"type": "Questoris", "arms": "Battlecannon + melee"}


def founded(answers=None, **settings):
    table = Tabletop(KNIGHTS, **{"armoury": 2000, "income": 0} | settings)
    table.do("create", answers=answers or {"house": "Terryn"}, subject="Ours")
    return table


def founding(banners, **more):
    return campaign(household(banners=[banner(f"b{n}") for n in range(banners)], battles=0, **more))


def test_example_1_three_questoris_cost_165_of_2500():
    table = founded()
    table.do("add", 1, CANNONS)
    assert [knight.cost for knight in table.roster(1).banners[0].knights] == [65, 50, 50]
    assert table.roster(1).armoury == 2335


@pytest.mark.parametrize(("banners", "titans"), [(5, 1), (6, 2)])
def test_example_7_one_founding_titan_for_every_three_banners(banners, titans):
    table = founding(banners)
    for _ in range(titans):
        table.do("add", 1, {"type": "Warhound"})
    with pytest.raises(Refusal, match="one Titan for every 3 Banners"):
        table.do("add", 1, {"type": "Warhound"})
    assert len(table.roster(1).titans) == titans


def test_the_titan_limit_survives_removing_a_banner_and_ends_with_the_first_battle():
    table = founding(3, titans=[titan()])
    with pytest.raises(Refusal, match="one Titan for every 3 Banners"):
        table.do("remove", 1, subject="b0")
    report(table, dice=[1])
    table.do("add", 1, {"type": "Warhound"})
    assert len(table.roster(1).titans) == 2


def test_example_8_starting_rolls_of_4_and_5_give_tested_and_hardened():
    table = founding(2)
    table.do("nominate", 1, subject="b0", dice=[4, 1])
    table.do("nominate", 1, {"table": OWN_QUALITIES["Terryn"].id}, subject="b1", dice=[5, 2])
    tested, hardened = table.roster(1).commanders
    settings = table.game().settings
    assert (tested.xp, tested.level.name, tested.rerolls(settings)) == (5, "Tested", 2)
    assert (hardened.xp, hardened.level.name, hardened.rerolls(settings)) == (15, "Hardened", 5)
    assert (tested.benefits, [b.name for b in hardened.benefits]) == ([], ["Experienced Commander"])
    assert (tested.quality.name, hardened.quality.name) == ("First Born", "Peerless Leader")


def test_hardened_has_3_rerolls_when_they_are_not_cumulative():
    assert seneschal("s", "a", 15).rerolls(KNIGHTS.settings(rerolls="best level only")) == 3


def test_an_organisers_starting_level_gives_the_xp_in_its_brackets():
    table = founding(1)
    table.do("table", 0, {"rows": "1-5 Squire\n6 Prodigy [20]"}, subject="starting-level")
    table.do("nominate", 1, dice=[6, 1])
    assert table.roster(1).commanders[0].xp == 20


def test_a_starting_level_below_0_xp_is_green():
    table = founding(1)
    table.do("table", 0, {"rows": "1-6 Disgraced [-5]"}, subject="starting-level")
    table.do("nominate", 1, dice=[6, 1])
    assert "0/5 XP · Green" in KNIGHTS.roster_sheet(table.game(1)).blocks[0].lines[1]


def test_a_household_keeps_its_own_qualities_however_its_name_is_written():
    table = founding(1, house="House terryn")
    table.do("nominate", 1, {"table": OWN_QUALITIES["Terryn"].id}, dice=[1, 2])
    assert table.roster(1).commanders[0].quality.name == "Peerless Leader"


def test_a_typed_household_is_offered_to_others_and_names_its_own_quality():
    table = founded({"house": "", "house/name": "Makabius"})
    table.do("add", 1, CANNONS)
    table.do("nominate", 1, {"table": "qualities-own", "quality": "Grim"}, dice=[1, 3])
    assert table.roster(1).commanders[0].quality.name == "Grim"
    table.do("create", answers={"house": "Makabius"}, subject="Theirs")
    assert (table.roster(2).house, table.roster(2).allegiance) == ("Makabius", "Traitor")


def test_dismissing_a_seneschal_brings_no_third_nomination():
    table = founding(3)
    for id in ("b0", "b1"):
        table.do("nominate", 1, subject=id, dice=[1, 1])
    table.do("remove", 1, subject="Seneschal 1")
    with pytest.raises(Refusal, match="the rest rise by succession"):
        table.do("nominate", 1, subject="b2")


def test_founding_waits_for_the_armoury_level_and_income():
    with pytest.raises(Refusal, match="/organiser settings"):
        founded(income=None)


def test_a_legion_has_no_bonus_no_titan_limit_and_lends_its_name_to_allies():
    table = founded({"kind": "legion", "legion": "Legio Astorum", "allegiance": "Loyalist"})
    table.do("add", 1, {"type": "Warhound", "mount/Left arm": "Plasma"})
    assert table.roster(1).armoury == 2000 - (180 + 30 + 10)
    ally, foe = table.enrol(household()), table.enrol(household(allegiance="Traitor"))
    for roster in (ally, foe):
        table.do("add", roster, {"type": "Warhound"})
    assert [table.roster(r).titans[0].legion for r in (ally, foe)] == ["Legio Astorum", ""]


def test_knights_can_differ_and_the_standard_goes_with_the_leader():
    table = founded()
    mixed = {"extras": ["standard", "weapons"], "arms/2": "Acheron"}
    table.do("add", 1, {"type": "Cerastus", "size": 3, **mixed})
    assert [knight.cost for knight in table.roster(1).banners[0].knights] == [140, 85, 80]


def test_any_cost_can_be_overwritten_when_buying_or_later():
    table = founding(3)
    table.do("add", 1, CANNONS | {"name": "New", "extras": ["costs"], "cost/1": 70})
    table.do("add", 1, {"type": "Warhound", "extras": ["costs"], "cost/hull": 175})
    assert table.roster(1).armoury == 1000 - 170 - 195
    table.do("edit", 1, {"extras": ["costs"], "cost/2": 45}, subject="New")
    table.do("edit", 1, {"extras": ["weapons"], "mount/Left arm": "Plasma"}, subject="Warhound 1")
    assert table.roster(1).armoury == 1000 - 165 - 215


def test_a_purchase_or_refill_says_in_public_that_its_cost_was_overwritten():
    table = campaign(household(seneschal("sen", "a"), armoury=2000))
    overwritten = {"extras": ["costs"], "cost/2": 1}
    assert "overwritten" not in table.do("add", 1, CANNONS | {"extras": ["standard"]}).text
    assert "the catalogue has 165" in table.do("add", 1, CANNONS | overwritten).text
    cheap = {"type": "Warhound", "extras": ["costs"], "cost/hull": 1}
    assert "the catalogue has 200" in table.do("add", 1, cheap).text
    report(table, {"lost/mauled": ["1/u1"], "lost/knights": ["1/u1/2"]})
    assert "the catalogue has 50" in table.do("refill", 1, overwritten).text


CHEAPER = [
    {"extras": ["costs"], "cost/hull": 0},
    {"extras": ["weapons"], "mount/Left arm": "Gatling"},
]


@pytest.mark.parametrize("change", CHEAPER)
def test_nothing_is_sold_back_after_the_first_battle(change):
    table = campaign(household(titans=[titan()]))
    assert "No refund" in table.do("edit", 1, change, subject="reaver").text
    assert table.roster(1).armoury == 1000


@pytest.mark.parametrize("change", CHEAPER)
def test_nothing_is_sold_back_between_the_first_battle_and_its_report(change):
    table = founding(3, titans=[titan()])
    table.battle(2, 1, "won")
    with pytest.raises(Refusal, match="committed to Battle 1"):
        table.do("edit", 1, change, subject="reaver")


def test_removing_refunds_only_before_the_first_battle():
    before, after = founding(1), campaign()
    before.do("remove", 1, subject="b0")
    after.do("remove", 1, subject="a")
    assert (before.roster(1).armoury, after.roster(1).armoury) == (1165, 1000)
    assert after.roster(1).commanders[0].unit is None


def test_a_refilled_banner_pays_for_each_knight_and_stays_veteran():
    table = campaign()
    report(table, {"field": "lost", "lost/mauled": ["1/b"], "lost/knights": ["1/b/1", "1/b/3"]})
    table.do("refill", 1, {"knights": ["1"]})
    roster = table.roster(1)
    assert (roster.armoury, len(roster.unit("b").standing)) == (935, 2)
    assert roster.unit("b").veteran


def test_a_commander_joins_only_a_household_banner_without_one():
    banners = [banner("a"), banner("free", freeblade=True)]
    table = campaign(household(seneschal("one", "a"), seneschal("two", None), banners=banners))
    with pytest.raises(Refusal, match="Household Banner with no commander"):
        table.do("assign", 1)
    with pytest.raises(Refusal, match="assigned from reserve"):
        table.do("assign", 1, subject="one")


def test_one_commander_is_high_king():
    table = campaign(household(seneschal("one", "a"), seneschal("two", "b")))
    table.do("crown", 1, {"king": "one"})
    table.do("crown", 1, {"king": "two"})
    assert [c.title for c in table.roster(1).commanders] == ["Seneschal", "High King"]


def test_the_high_king_leaves_room_for_two_seneschals_and_no_more():
    table = campaign(household(seneschal("one", "a"), seneschal("two", "b")))
    table.do("crown", 1, {"king": "one"})
    report(table, {"ascends": "c"}, dice=[1])
    assert [c.title for c in table.roster(1).commanders] == ["High King", "Seneschal", "Seneschal"]
    with pytest.raises(Refusal, match="two Seneschals at most"):
        table.do("adjust", 1, {"what": "seneschal"})
    with pytest.raises(Refusal, match="three Seneschals"):
        table.do("crown", 1, {"king": ""})
    with pytest.raises(Refusal, match="three Seneschals"):
        table.do("adjust", 1, {"extras": [], "reason": "Deposed"}, subject="one")
    table.do("crown", 1, {"king": "two"})
    assert [c.title for c in table.roster(1).commanders] == ["Seneschal", "High King", "Seneschal"]


def test_the_roster_names_a_commanders_quality_and_benefits():
    (commander, *_) = KNIGHTS.roster_sheet(
        campaign(household(seneschal("s", "a", 10))).game(1)
    ).blocks
    assert commander.lines[-1] == "First Born · Experienced Commander"


def test_an_organiser_can_put_back_a_wrong_report():
    table = campaign()
    losses = {"lost/destroyed": ["1/a"], "lost/mauled": ["1/b"], "lost/knights": ["1/b/2"]}
    report(table, losses, dice=[1])
    for answers in (
        {"what": "restore"},
        {"what": "seneschal", "commander": "sen", "xp": 5, "place": "a", "listed": "Young Blood"},
        {"what": "b", "standing": ["1", "2", "3"], "extras": []},
        {"what": "roster", "armoury": 1000},
    ):
        table.do("adjust", 1, answers | {"reason": "Wrong report"})
    roster = table.roster(1)
    assert {b.id: b.cost for b in roster.banners} == {"a": 165, "b": 165, "c": 165}
    assert [(c.unit, c.xp, c.quality.name) for c in roster.commanders] == [("a", 5, "Young Blood")]
    assert (roster.armoury, roster.fallen, roster.unit("b").veteran) == (1000, [], False)


def test_a_titan_that_an_organiser_brings_back_can_take_its_own_crew():
    table = campaign(household(seneschal("sen", "a"), titans=[titan()]))
    report(table, {"lost/destroyed": ["1/reaver"]})
    table.do("adjust", 1, {"what": "restore", "crew": "crew-reaver", "reason": "Wrong report"})
    assert [(crew.id, crew.unit) for crew in table.roster(1).crews] == [("crew-reaver", "reaver")]


def test_a_struck_banner_that_is_brought_back_leaves_its_namesake_among_the_fallen():
    table = campaign()
    report(table, {"lost/destroyed": ["1/b"]})
    table.do("edit", 1, {"name": "b"}, subject="c")
    table.do("adjust", 1, {"what": "c", "extras": ["strike"], "reason": "Typo"})
    table.do("adjust", 1, {"what": "restore", "unit": "c", "reason": "Typo"})
    assert [(fallen.name, fallen.unit) for fallen in table.roster(1).fallen] == [("b", "b")]


def test_a_founding_roll_has_one_key_whatever_the_house_banner_or_name():
    keys = []
    for house, banner_id in (("Terryn", "b0"), ("Devine", "b1")):
        answers = {"commander": f"Lord {house}", "table": OWN_QUALITIES[house].id}
        outcome = founding(2, house=house).do(
            "nominate", 1, answers, subject=banner_id, dice=[1, 1]
        )
        keys.append([throw.key for throw in outcome.throws])
    assert keys == [["seneschal/0/level#0:d6", "seneschal/0/quality#0:d3"]] * 2
