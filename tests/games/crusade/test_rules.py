"""The worked examples and the rulings, under the club's rules."""

import pytest

from bot.services.views.book import chronicle
from rules.engine.log import folded
from rules.engine.refusal import Refusal
from rules.games.crusade.battle.muster import blessings_due
from rules.games.crusade.data.models import BattleHonour
from rules.games.crusade.data.tables import RANKS, WEAPON, WEAPON_MODIFICATIONS
from storage.lore import Lore, Subject
from tests.games.crusade.scenes import add, buy, crusade, fight, first, unit
from tests.games.forces import rename_row

A_TRAIT = {"honour/u1/0/way": "choose traits", "honour/u1/0/traits/name": "Grizzled"}
TRAITS = {"traits": "1-2 Keen\n3-4 Swift\n5-6 Tough"}


def rank(held):
    return RANKS.title(RANKS.of(held))


def agenda_xp(xp, agenda="agenda0"):
    return {"extras": ["agendas"], f"count/{agenda}": {"u1": xp}}


def brutal(weapon):
    return BattleHonour(kind=WEAPON, rows=[WEAPON_MODIFICATIONS.row(2)], weapon=weapon)


@pytest.mark.parametrize(("keywords", "cp"), [((), 1), (("Titanic",), 2)])
def test_example_1_kills_carry_over_and_a_rank_gives_an_honour(keywords, cp):
    table = crusade(unit(*keywords, xp=4, kills=2))
    fight(table, {"count/kills": {"u1": 4}, "marked": "u1"} | A_TRAIT)
    held = first(table)
    assert (held.xp, rank(held), len(held.honours), held.cp) == (10, "Blooded", 1, cp)


@pytest.mark.parametrize(
    ("keywords", "expected"),
    [((), (30, "Battle-hardened", 0)), (("Character",), (33, "Heroic", 1))],
)
def test_example_2_only_a_character_passes_30_xp(keywords, expected):
    table = crusade(unit(*keywords, xp=28))
    fight(table, agenda_xp(4))
    assert (first(table).xp, rank(first(table)), first(table).honours_owed) == expected


def test_example_3_two_ranks_at_once_give_two_honours():
    table = crusade(unit(xp=5))
    fight(table, agenda_xp(11))
    held = first(table)
    assert (held.xp, rank(held), held.honours_owed) == (17, "Battle-hardened", 2)


def test_example_4_a_2_passes_unless_battle_weary():
    table = crusade(unit(), unit(scars=[2]))
    fight(table, {"destroyed": ["u1", "u2"], "fate/u2": "scar Fatigued"}, [2, 2])
    assert [len(held.scars) for held in table.roster(1).units] == [0, 2]


def test_example_5_with_three_scars_a_unit_loses_an_honour_or_is_eliminated():
    table = crusade(unit(scars=[1, 3, 6], honours=1), unit(scars=[1, 3, 6]))
    fight(table, {"destroyed": ["u1", "u2"]}, [1, 1])
    (left,) = table.roster(1).units
    assert (left.id, len(left.honours), len(left.scars)) == ("u1", 0, 3)
    assert [fallen.name for fallen in table.roster(1).fallen] == ["u2"]


def test_example_6_an_epic_hero_gains_no_xp_but_takes_a_scar():
    table = crusade(unit("Character", "Epic Hero"))
    fight(table, {"destroyed": ["u1"], "count/kills": {"u1": 3}}, [1, 3])
    assert (first(table).xp, len(first(table).scars), first(table).cp) == (0, 1, -1)


def test_example_7_rp_over_the_cap_is_lost_and_the_report_says_so():
    table = crusade(unit(), rp=10)
    assert "1 RP lost" in fight(table).text
    assert table.roster(1).rp == 10


@pytest.mark.parametrize(
    ("honours", "repair", "recruits"), [(0, 1, 1), (1, 2, 2), (2, 3, 2), (3, 4, 3), (6, 5, 4)]
)
def test_example_8_repair_and_recruits_cost_more_for_each_honour(honours, repair, recruits):
    table = crusade(unit("Character", honours=honours, scars=[1]), rp=10)
    buy(table, "repair")
    assert (table.roster(1).rp, first(table).scars) == (10 - repair, [])
    buy(table, "recruits", {"models": 10, "points": 200})
    assert table.roster(1).rp == 10 - repair - recruits
    assert (first(table).models, first(table).points) == (10, 200)


def test_example_9_a_unit_fits_only_after_the_supply_limit_is_raised():
    table = crusade(unit(points=965))
    with pytest.raises(Refusal, match="1,065 of 1,000 points"):
        add(table)
    buy(table, "supply")
    add(table)
    force = table.roster(1)
    assert (force.points, force.supply_limit, force.rp) == (1_065, 1_200, 4)


@pytest.mark.parametrize(
    ("theirs", "due"),
    [(6, 0), (7, 1), (11, 1), (12, 2), (13, 2), (16, 2), (17, 3), (21, 3), (22, 4)],
)
def test_example_10_the_underdog_has_blessings_by_the_gap_in_fielded_cp(theirs, due):
    table = crusade(unit(honours=2), unit(honours=3), theirs=[unit(honours=theirs)])
    battle = table.battle(1, 2)
    agendas = {"agendas/0": "Hold", "agendas/1": "Slay"}
    table.do("muster", 1, agendas | {"army": ["u1"]}, battle=battle)
    assert blessings_due(table.game(1, battle)) is None
    table.do("muster", 2, {"agendas": ["Hold", "Slay"]}, battle=battle)
    assert [blessings_due(table.game(roster, battle)) for roster in (1, 2)] == [due, 0]


def test_a_guests_cp_is_asked_for_and_blessings_are_named():
    table = crusade(unit())
    battle = table.battle(1, "Guest")
    table.do("blessings", 1, {"figure/1": 5, "blessings/0": "Fortune"}, battle=battle)
    assert [row.name for row in table.game(1, battle).side.blessings] == ["Fortune"]


def test_an_army_over_the_agreed_size_is_refused():
    table = crusade(unit(), unit())
    with pytest.raises(Refusal, match="200 points and the agreed size is 150"):
        table.do("muster", 1, {"size": 150}, battle=table.battle(1, 2))


def test_a_report_defaults_to_the_same_army_as_last_time():
    table = crusade(unit(), unit())
    fight(table, {"army": ["u2"]})
    fight(table)
    assert [held.xp for held in table.roster(1).units] == [0, 2]


def test_a_destroyed_unit_can_be_marked():
    table = crusade(unit())
    fight(table, {"destroyed": ["u1"], "marked": "u1"}, [6])
    assert first(table).xp == 4


@pytest.mark.parametrize("scar", ["Disgraced", "Mark of Shame"])
def test_a_new_scar_that_bars_the_marked_unit_asks_for_another(scar):
    table = crusade(unit(), unit())
    answers = {"destroyed": ["u1"], "marked": "u1", "fate/u1": f"scar {scar}", "marked/again": "u2"}
    fight(table, answers, [1])
    assert [held.xp for held in table.roster(1).units] == [1, 4]


def test_kills_that_pay_nothing_yet_are_previewed_and_not_folded_away():
    table = crusade(unit(), unit(), unit())
    blocks = folded(fight(table, {"count/kills": {"u1": 2}}).run.log.notes)
    assert "2 kills" in blocks[0].lines[0] and blocks[-1].heading == "+1 XP"


def test_an_eliminated_unit_keeps_its_story_in_the_book():
    table = crusade(unit(scars=[1, 3, 6]))
    fight(table, {"destroyed": ["u1"]}, [1])
    book = chronicle(table.game(), {Subject(1, "u1"): Lore("They held.")}, None)
    (portrait,) = (item for item in book.items if getattr(item, "story", ""))
    assert (portrait.small, portrait.story) == ("Eliminated in Battle 1 v Guest", "They held.")


def test_a_duplicate_scar_is_rolled_again():
    table = crusade(unit(scars=[3]))
    fight(table, {"destroyed": ["u1"]}, [1, 3, 6])
    assert [scar.name for scar in first(table).scars] == ["Fatigued", "Deep Scars"]


def test_a_scar_table_with_nothing_left_eliminates_nobody():
    table = crusade(unit(scars=[3]), tables={"scars": "Fatigued"})
    fight(table, {"destroyed": ["u1"]}, [1])
    assert len(first(table).scars) == 1


def test_a_victory_bonus_gives_xp_rp_supply_and_one_free_change():
    table = crusade(unit())
    bonus = {"units": ["u1"], "xp": 2, "rp": 1, "supply": 100, "refit": "u1"}
    fight(table, {"extras": ["bonus"]} | {f"bonus/{k}": v for k, v in bonus.items()}, result="won")
    assert (first(table).xp, table.roster(1).rp, table.roster(1).supply_limit) == (3, 7, 1_100)
    table.do("edit", 1, {"wargear": "Meltagun"})
    assert (first(table).wargear, first(table).locked) == ("Meltagun", True)


def test_wargear_and_size_lock_after_the_first_battle():
    table = crusade(unit())
    with pytest.raises(Refusal, match="1,001 of 1,000"):
        table.do("edit", 1, {"points": 1_001})
    table.do("edit", 1, {"points": 120, "wargear": "Flamer"})
    fight(table)
    assert {*table.do("edit", 1, {"name": "Hounds"}).run.ask.labels} == {"name"}
    with pytest.raises(AssertionError, match="never asked"):
        table.do("edit", 1, {"name": "Wolves", "wargear": "Meltagun"})


def test_a_points_update_is_free_and_may_pass_the_limit_but_then_nothing_grows():
    table = crusade(unit(points=990, battles=1))
    assert "35 points over" in table.do("points", 1, {"u1": 1_035}).text
    assert (table.roster(1).excess, table.roster(1).rp) == (35, 5)
    with pytest.raises(Refusal, match="Supply Limit"):
        add(table, 5)
    with pytest.raises(Refusal, match="Supply Limit"):
        buy(table, "recruits", {"models": 10, "points": 1_040})
    buy(table, "rearm", {"wargear": "Knives", "points": 1_020})
    assert table.roster(1).excess == 20


def test_rolled_weapon_modifications_differ_and_are_one_honour():
    table = crusade(unit(honours_owed=1))
    answers = {"honour/u1/0/way": "roll modifications", "honour/u1/0/weapon": "Lasgun"}
    table.do("honours", 1, answers, dice=[2, 2, 6])
    assert [honour.name for honour in first(table).honours] == ["Brutal and Precise (Lasgun)"]
    assert first(table).cp == 1


def test_traits_are_offered_by_keyword():
    table = crusade(unit("Vehicle", honours_owed=1), tables={"traits-vehicle": "Armoured\nFast"})
    with pytest.raises(Refusal, match="from its list"):
        table.do("honours", 1, {"honour/u1/0/way": "choose traits-infantry"})
    table.do("honours", 1, {"honour/u1/0/way": "roll traits-vehicle"}, dice=[2])
    assert first(table).honours[0].name == "Fast"


@pytest.mark.parametrize(("keywords", "cap"), [((), 3), (("Character",), 6)])
def test_at_the_cap_a_new_honour_replaces_one(keywords, cap):
    table = crusade(unit(*keywords, honours=cap, honours_owed=1), tables=TRAITS)
    table.do(
        "honours",
        1,
        {"honour/u1/0/way": "roll traits", "honour/u1/0/replace": "Battle Trait/T0/ #1"},
        dice=[5],
    )
    assert [h.name for h in first(table).honours] == [*(f"T{n}" for n in range(1, cap)), "Tough"]


@pytest.mark.parametrize(("tier", "least"), [("antiquity", 31), ("legendary", 51)])
def test_a_relics_tier_needs_its_rank(tier, least):
    answers = {"honour/u1/0/way": f"choose relics-{tier}", f"honour/u1/0/relics-{tier}/name": "Orb"}
    with pytest.raises(Refusal, match="from its list"):
        crusade(unit("Character", xp=least - 1, honours_owed=1)).do("honours", 1, answers)
    table = crusade(unit("Character", xp=least, honours_owed=1))
    assert table.do("honours", 1, answers).run.log.pings == [1000]
    assert first(table).honours[0].bearers == ["u1 (Ours)"]


def enhance(table, id="u1", points=10, **more):
    answers = {f"enhancement/{id}": "Grand Strategist", f"enhancement/{id}/points": points}
    return buy(table, "heroes", answers | more, id)


def test_renowned_heroes_costs_one_more_for_each_enhancement_up_to_three():
    table, left = crusade(*(unit("Character") for _ in range(4)), rp=10), []
    for id in ("u1", "u2", "u3", "u4"):
        enhance(table, id)
        left.append(table.roster(1).rp)
    assert (left, first(table).points) == ([9, 7, 4, 1], 110)
    with pytest.raises(Refusal, match="already has an Enhancement"):
        enhance(table)


@pytest.mark.parametrize(
    ("held", "why"),
    [
        (unit(), "not a Character"),
        (unit("Character", "Epic Hero"), "an Epic Hero"),
        (unit("Character", scars=[4]), "Disgraced"),
        (unit("Character", scars=[5]), "Mark of Shame"),
        (unit("Character", battles=1), "nor just gained a rank"),
        (unit("Character", points=995), "1,005 of 1,000"),
    ],
)
def test_renowned_heroes_is_refused_with_the_reason(held, why):
    with pytest.raises(Refusal, match=why):
        enhance(crusade(held))


def test_a_replaced_weapon_loses_its_modifications():
    table = crusade(unit("Character", honours=[brutal("Sword"), brutal("Pistol")]))
    enhance(table, **{"replaced/u1": ["Sword"]})
    assert [honour.weapon for honour in first(table).honours] == ["Pistol"]
    buy(table, "rearm", {"wargear": "Plasma pistol", "replaced/u1": ["Pistol"]})
    assert (first(table).honours, table.roster(1).rp) == ([], 3)


def test_a_requisition_needs_its_rp():
    with pytest.raises(Refusal, match="costs 1 RP and you have 0"):
        buy(crusade(unit(), rp=0), "supply")


@pytest.mark.parametrize(
    ("part", "answers", "check"),
    [
        ("XP, kills and owed honours", {"xp": 9, "kills": 2}, lambda u: (u.xp, u.kills) == (9, 2)),
        ("Points, wargear and keywords", {"keywords": ["Titanic"]}, lambda u: u.cp == 1),
        ("Add an honour", {"kind": "Legendary relic", "name": "Orb"}, lambda u: u.cp == 1),
        ("Remove honours", {"strike/honours": ["Battle Trait/T0/ #1"]}, lambda u: not u.honours),
        ("Battle Scars", {"scars": []}, lambda u: not u.scars),
        ("Enhancement and veterans", {"enhancement": "Aquila"}, lambda u: u.enhancement),
    ],
)
def test_an_organiser_can_adjust_each_part_of_a_card(part, answers, check):
    table = crusade(unit(honours=1, scars=[1]))
    table.do("adjust", 1, {"part": part, "reason": "Typo"} | answers, subject="u1")
    assert check(first(table))


def test_an_organiser_can_adjust_the_force():
    table = crusade(unit())
    table.do("adjust", 1, {"rp": 2, "supply_limit": 1_400, "reason": "Typo"})
    assert (table.roster(1).rp, table.roster(1).supply_limit) == (2, 1_400)


def test_scars_of_a_retyped_table_keep_their_effects():
    table = crusade(unit(), tables={"scars": "1-3 BATTLE-WEARY\n4-6 Mark Of Shame"})
    fight(table, {"destroyed": ["u1"]}, [1, 1])
    fight(table, {"destroyed": ["u1"]}, [2, 4])
    assert first(table).shamed_by == "Mark Of Shame"


def test_a_retyped_scar_is_not_given_twice():
    table = crusade(unit(scars=[3]), tables={"scars": "1-6 FATIGUED"})
    assert "nothing happens" in fight(table, {"destroyed": ["u1"]}, [1]).text


def test_an_organiser_who_adds_a_scar_does_not_double_one_whose_row_was_renamed():
    table = crusade(unit(scars=[3]))
    rename_row(table, "scars", "Fatigued", "Tired")
    answers = {"part": "Battle Scars", "scars": ["Fatigued", "Deep Scars"], "reason": "On paper"}
    table.do("adjust", 1, answers, subject="u1")
    assert [scar.name for scar in first(table).scars] == ["Fatigued", "Deep Scars"]


def test_an_organiser_can_rename_a_force_and_give_back_a_free_change():
    table = crusade(unit(battles=1))
    table.do("adjust", 1, {"name": "9th", "reason": "Typo"})
    answers = {"part": "Enhancement and veterans", "refit": True, "reason": "Owed"}
    table.do("adjust", 1, answers, subject="u1")
    assert (table.roster(1).name, first(table).locked) == ("9th", False)


def test_an_honour_that_is_owed_counts_towards_cp_and_blessings():
    table = crusade(*(unit(xp=5) for _ in range(5)))
    fight(table)
    battle = table.battle(1, 2)
    table.do("muster", 1, {"agendas/0": "Hold", "agendas/1": "Slay"}, battle=battle)
    table.do("muster", 2, {"agendas": ["Hold", "Slay"]}, battle=battle)
    assert (table.game(1, battle).side.cp, blessings_due(table.game(2, battle))) == (5, 1)


@pytest.mark.parametrize(
    ("held", "cp"), [(unit("Titanic", honours_owed=1), 2), (unit(honours=3, honours_owed=1), 3)]
)
def test_an_owed_honour_is_worth_what_picking_it_will_add(held, cp):
    assert held.cp == cp


def test_losing_an_owed_honour_saves_a_unit_with_three_scars():
    table = crusade(unit(scars=[1, 3, 6], honours_owed=1))
    assert fight(table, {"destroyed": ["u1"]}, [1]).news == ["🩹 u1 loses an honour"]
    assert (first(table).honours_owed, first(table).cp) == (0, -3)


def test_leaving_an_honour_for_later_makes_no_requisition_cheaper():
    table = crusade(unit(scars=[1], honours_owed=1))
    buy(table, "repair")
    assert table.roster(1).rp == 3


def test_closing_a_side_with_defaults_rolls_no_honour():
    table = crusade(unit(xp=5), tables=TRAITS)
    fight(table)
    assert (first(table).honours, first(table).honours_owed) == ([], 1)


def test_a_report_names_two_agendas_at_most():
    table = crusade(unit(), tables={"agendas": "Hold\nSlay\nScout"})
    with pytest.raises(Refusal, match="you ticked 3"):
        fight(table, {"extras": ["agenda Hold", "agenda Slay", "agenda Scout"]})


def test_an_agenda_far_down_a_long_table_is_under_another_agenda():
    table = crusade(unit(), tables={"agendas": "\n".join(f"Raid {n}" for n in range(40))})
    told = fight(table, agenda_xp(2, "agenda Raid 39") | {"agendas": ["Raid 39"]}).text
    assert "+2 for Raid 39" in told


def test_bonus_xp_with_nobody_ticked_is_not_dropped_in_silence():
    with pytest.raises(Refusal, match="Nobody is ticked for that 2 XP"):
        fight(crusade(unit()), {"extras": ["bonus"], "bonus/xp": 2}, result="won")
