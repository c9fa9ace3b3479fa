import pytest

from rules.engine.refusal import Refusal
from rules.games.champions import CHAMPIONS
from rules.games.champions.battle.muster import underdog_bonuses
from rules.games.champions.data.models import Unit
from rules.games.champions.data.tables import BATTLE_DAMAGE, FACTION_ORDERS, SKILLS
from rules.games.champions.roster.upgrades import upgrades_owed
from tests.games.champions.scenes import (
    BISHOP,
    CHAMPION,
    CHOIR,
    MISSIONARIES,
    company,
    honours,
    report,
    table_with,
)

ATTACKS = SKILLS.row(2)


def first_game():
    table = table_with()
    answers = {
        "routed": [MISSIONARIES, BISHOP],
        "fate/2/u1": CHAMPION,
        "fate/2/u2": MISSIONARIES,
        "fate/2/u3": MISSIONARIES,
        "hero/mission": CHOIR,
        "hero/victory": CHAMPION,
        "orders/0": 0,
    }
    outcome = report(
        table, "won", answers, secrets={"mission": "Remove the Head"}, dice=[1, 2, 3, 4, 5, 1]
    )
    return table, outcome


def test_example_1_honours_upgrades_and_damage():
    table, outcome = first_game()
    cardinal, choir, missionaries, bishop = units = table.roster(1).units
    assert [cardinal.honours, missionaries.honours, choir.honours, bishop.honours] == [7, 4, 4, 0]
    assert [len(unit.skills) for unit in (cardinal, missionaries, choir, bishop)] == [2, 1, 1, 0]
    assert [unit.id for unit in units if unit.damage] == [MISSIONARIES, BISHOP]
    assert outcome.summary == "+15 BH"
    assert outcome.news == [
        "🎯 Remove the Head: completed",
        "⭐ u1: Wild Charge +1, Attacks +1",
        "⭐ u2: Nerve +1",
        "⭐ u3: Brutal +1",
        "🩹 u3: Concussion",
        "🩹 u4: Nasty Limp",
    ]


def test_example_2_the_loser_has_five_honours_and_three_bonuses_in_a_rematch():
    table, _ = first_game()
    answers = {"fate/1/u4": "u1", "fate/1/u3": "u4"}
    secrets = {"mission": "Live to Fight Another Day"}
    outcome = table.do("postbattle", 2, answers, battle=1, secrets=secrets, dice=[1, 6, 6, 6])
    assert honours(table, 2) == [2, 0, 0, 3]
    assert "failed" in outcome.text
    rematch = table.battle(1, 2)
    assert underdog_bonuses(table.game(2, rematch)) == 3
    assert underdog_bonuses(table.game(1, rematch)) == 0


def test_example_3_a_third_honour_earns_an_upgrade():
    table = table_with(u2={"honours": 2})
    report(table, "lost", dice=[3])
    choir = table.roster(1).units[1]
    assert (choir.honours, choir.modifiers) == (3, {"Ne": 1})


def test_example_4_a_skill_at_plus_three_is_rolled_again_in_public():
    table = table_with(u2={"honours": 11, "skills": [ATTACKS] * 3, "upgrades_taken": 3})
    outcome = report(table, "lost", dice=[2, 2, 5])
    assert table.roster(1).units[1].modifiers == {"Att": 3, "Life Leech": 1}
    assert [throw.faces for throw in outcome.throws] == [(2,), (2,), (5,)]


@pytest.mark.parametrize(
    ("ours_routed", "ending"), [([CHOIR, BISHOP], "failed"), ([CHOIR], "completed")]
)
def test_example_5_battle_rage_needs_strictly_more_routs(ours_routed, ending):
    answers = {
        "routed": ours_routed,
        "fate/2/u2": CHOIR,
        "fate/2/u3": "other",
        "fate/2/u4": CHAMPION,
    }
    answers |= {"orders/0": "later"} | ({"hero/mission": CHAMPION} if ending == "completed" else {})
    outcome = report(
        table_with(),
        "lost",
        answers,
        secrets={"mission": "Battle Rage"},
        dice=[6] * len(ours_routed),
    )
    assert f"Battle Rage: {ending}" in outcome.text


def test_example_6_damage_ends_with_the_next_game():
    table = table_with(u2={"damage": BATTLE_DAMAGE.row(1)})
    assert table.roster(1).units[1].modifiers == {"Sp": -1}
    report(table, "lost")
    assert table.roster(1).units[1].damage is None


def test_a_unit_routed_again_takes_the_new_roll():
    table = table_with(u2={"damage": BATTLE_DAMAGE.row(1)})
    report(table, "lost", {"routed": [CHOIR]}, dice=[2])
    assert table.roster(1).units[1].damage.name == "Damaged Armour"


def test_skills_and_damage_are_netted():
    unit = Unit(id="u", name="u", skills=[ATTACKS] * 2, damage=BATTLE_DAMAGE.row(3))
    assert unit.modifiers == {"Att": 1}
    unit.skills.pop()
    assert unit.modifiers == {"Att": 0}, "the roster still shows that it has the skill"


def test_a_draw_gives_no_victory_award():
    table = table_with()
    report(table, "draw")
    assert honours(table) == [1, 1, 1, 1]


def test_a_routed_unit_may_take_the_victory_award():
    table = table_with()
    report(table, "won", {"routed": [BISHOP], "hero/victory": BISHOP}, dice=[1, 6])
    assert honours(table) == [1, 1, 1, 3]


def test_routing_the_champion_with_the_champion_completes_veteran():
    answers = {"fate/2/u1": CHAMPION, "hero/mission": CHOIR, "orders/0": "later"}
    outcome = report(table_with(), "lost", answers, secrets={"mission": "Veteran"}, dice=[1])
    assert "Veteran: completed" in outcome.text


@pytest.mark.parametrize("mission", ["Infiltration", "Tactical Genius"])
def test_a_mission_that_the_report_cannot_show_is_asked(mission):
    table = table_with()
    answers = {"completed": True, "hero/mission": CHOIR}
    report(table, "lost", answers, secrets={"mission": mission}, dice=[1])
    assert honours(table) == [1, 4, 1, 1]


def test_a_mission_rolled_on_paper_is_labelled_so():
    outcome = report(
        table_with(),
        "lost",
        {"paper": "mission Infiltration/True", "hero/mission": CHOIR},
        dice=[1],
    )
    assert "Infiltration (rolled on paper): completed" in outcome.text


def test_with_table_dice_off_no_mission_can_be_named_as_rolled_on_paper():
    table = table_with()
    game = table.game()
    game.settings.table_dice = False
    table.keep(game)
    battle = table.battle(1, 2, "lost")
    with pytest.raises(AssertionError, match="never asked"):
        table.do("postbattle", 1, {"paper": "5/True"}, battle=battle)
    assert "None was rolled" in table.do("postbattle", 1, battle=battle).text
    assert honours(table) == [1, 1, 1, 1]


def test_a_known_order_is_rolled_again_and_counts_as_an_upgrade_taken():
    table = table_with(u1={"honours": 6})
    table.do("upgrade", 1, {"orders/0": 2}, dice=[4, 4, 1])
    held = table.roster(1)
    assert [order.name for order in held.orders] == ["Desperate Charge", "Bitter Revenge"]
    assert (held.champion.honours, held.champion.upgrades_earned) == (6, 0)


def test_a_full_table_is_not_offered_and_with_none_left_nothing_is_owed():
    mastered = {"honours": 90, "skills": [*SKILLS.rows] * 3, "upgrades_taken": 18}
    table = table_with(u1=mastered, u2=mastered)
    table.do("upgrade", 1, dice=[1, 2, 3, 4, 5, 6])
    game = table.game(1)
    assert game.roster.orders == list(FACTION_ORDERS.rows)
    assert [upgrades_owed(game, unit) for unit in game.roster.units] == [0, 0, 0, 0]


def test_there_is_no_underdog_in_the_first_game():
    table = table_with(u1={"honours": 9})
    assert underdog_bonuses(table.game(2, table.battle(1, 2))) == 0


def test_allies_compare_side_totals_and_share_their_bonuses():
    table = table_with(games=1, u2={"honours": 14, "upgrades_taken": 4})
    ally = table.enrol(company("Ally", u2={"honours": 2}))
    battle = table.battle(2, 1)
    table.do("ally", 2, battle=battle)
    assert underdog_bonuses(table.game(ally, battle)) == 4
    for roster in (2, 2, ally, ally):
        table.do("underdog", roster, battle=battle)
    with pytest.raises(Refusal, match="no Underdog bonus left"):
        table.do("underdog", 2, battle=battle)


def test_a_guests_honours_are_asked_and_their_units_counted():
    table = table_with()
    battle = table.battle(1, "Visitor")
    assert underdog_bonuses(table.game(1, battle)) is None
    muster = table.do("muster", 1, {"figure/1": 7}, battle=battle)
    assert muster.run.log.private[0].lines[0] == "You have 2 Underdog bonuses."
    table.do("result", 1, {"result": "lost"}, battle=battle)
    answers = {"champion/1": BISHOP, "guest/more": ["yes"], "guest/routs": {BISHOP: 1}}
    table.do("postbattle", 1, answers, battle=battle, dice=[1, 2])
    assert honours(table) == [1, 1, 1, 6]


def test_a_figure_behind_an_unreported_game_is_asked():
    table = table_with(games=1)
    table.battle(2, "Visitor", "won")
    battle = table.battle(1, 2)
    table.do("muster", 1, {"figure/1": 12}, battle=battle)
    assert underdog_bonuses(table.game(1, battle)) == 4


def test_an_owed_upgrade_comes_before_the_next_battle():
    game = table_with(u2={"honours": 3}).game(1)
    with pytest.raises(Refusal, match="1 upgrade to roll"):
        CHAMPIONS.check_ready(game)


def test_a_table_retyped_in_another_case_keeps_its_caps():
    table = table_with(u1={"honours": 15, "skills": [ATTACKS] * 3, "upgrades_taken": 3})
    game = table.game(1)
    game.roster.orders.append(FACTION_ORDERS.row(1))
    table.keep(game)
    for name, rows in (("skills", "ATTACKS\nnerve"), ("orders", "bitter revenge\nSneak Attack")):
        table.do("table", 0, {"rows": rows}, subject=name)
    table.do("upgrade", 1, {"orders/3": 1}, dice=[1, 2, 1, 2])
    company = table.roster(1)
    assert company.champion.modifiers == {"Att": 3, "Ne": 1}
    assert [order.name for order in company.orders] == ["Bitter Revenge", "Sneak Attack"]
