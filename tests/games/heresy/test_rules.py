"""The worked examples, and the rulings on XP, victory and honours."""

from fractions import Fraction

import pytest

from rules.engine.refusal import Refusal
from rules.games.heresy.battle.muster import rerolls_left
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import BattleHonour
from rules.games.heresy.data.tables import RANKS
from rules.games.heresy.report.kills import model_value, read_points
from tests.games.forces import rename_row
from tests.games.heresy.scenes import buy, character, fight, first, heresy, hero, leader, unit, xp

KILLS = {"killers": ["u1"], "whole/u1": ["2/u1"], "points/u1": "150"}
KIND, WEAPON = "honour/u1/0/kind", {"honour/u1/0/weapon": "Bolter"}


def veteran():
    return heresy(unit(xp=9, destroyed=250), theirs=[unit(xp=11, points=250)])


def test_example_1_points_carry_over_and_a_higher_rank_pays_more():
    table = veteran()
    fight(table, KILLS | {"marked": ["u1"], KIND: "traits-infantry"}, [5])
    held = first(table)
    assert (held.xp, RANKS.title(RANKS.of(held)), held.destroyed) == (15, "Blooded", 650)
    assert ([honour.name for honour in held.honours], held.cp) == (["Cool-Headed"], 1)


@pytest.mark.parametrize(("roll", "after"), [(2, 9), (3, 13)])
def test_example_2_a_devastating_blow_pays_no_xp_but_the_tally_counts(roll, after):
    table = veteran()
    fight(table, KILLS | {"destroyed": ["u1"]}, [roll])
    assert (first(table).xp, first(table).destroyed) == (after, 650)


def test_example_3_modifiers_and_scars_add_up_to_a_capture():
    table = heresy(hero(scars=3))
    answers = {"destroyed": ["u1"], "demise/c1": ["Slain in a Challenge", "Instant Death"]}
    assert "4 +3 = 7" in fight(table, answers, [6, 4, 2, 5]).text
    assert (len(leader(table).scars), leader(table).state, leader(table).captor) == (
        4,
        "captured",
        2,
    )


def test_example_4_a_roll_below_1_is_survived():
    table = heresy(hero())
    answers = {"destroyed": ["u1"], "demise/c1": ["Fell Back off the table"]}
    assert "1 −1 = 0, Survived" in fight(table, answers, [6, 1]).text
    assert leader(table) == character()


def test_example_5_the_underdog_has_half_the_gap_rounded_up():
    table = heresy(unit(cp=4), unit(cp=9), theirs=[unit(cp=11)])
    battle = table.battle(1, 2)
    table.do("muster", 1, {"army": ["u1"]}, battle=battle)
    table.do("muster", 2, battle=battle)
    assert [rerolls_left(table.game(roster, battle)) for roster in (1, 2)] == [4, 0]
    for _ in range(4):
        table.do("reroll", 1, battle=battle)
    with pytest.raises(Refusal, match="no underdog re-roll left"):
        table.do("reroll", 1, battle=battle)


@pytest.mark.parametrize(("ours", "theirs", "due"), [(4, 8, 2), (4, 7, 1), (0, 0, 1)])
def test_example_6_casting_down_idols_needs_double_the_cp(ours, theirs, due):
    def win(marks):
        table = heresy(unit(cp=ours), unit(), unit(), theirs=[unit(cp=theirs)])
        fight(table, {"fruits": "own", "marked": ["u1", "u2", "u3"][:marks]}, result="won")
        return table

    assert (win(due).roster(1).rp - 5, xp(win(due)).count(3)) == (due, due)
    with pytest.raises(Refusal, match=f"Pick {due} at most"):
        win(due + 1)


@pytest.mark.parametrize(("points", "rp"), [(7, 4), (1, 2)])
def test_example_7_the_first_fruit_pays_half_the_victory_points(points, rp):
    table = heresy(unit(), rp=0)
    fight(table, {"victory-points": points}, [1], "won")
    assert table.roster(1).rp == rp


def test_example_8_a_models_value_is_its_share_and_its_own_upgrades():
    assert (model_value(100, 50, 10), model_value(100, 50, 10, 20)) == (15, 35)
    answers = {"base": 100, "more": 50, "models": 10, "equipment": 20}
    (shown,) = heresy().do("model-value", 0, answers).run.log.private
    assert shown.lines == ["15 points a model", "35 with its upgrades"]


def test_example_9_ranks_start_at_11_21_51_and_81():
    ranks = [RANKS.of(unit(xp=n)) for n in (10, 11, 20, 21, 50, 51, 80, 81)]
    assert ranks == [0, 1, 1, 2, 2, 3, 3, 4]


def test_example_10_the_first_battle_shuts_the_rp_window_but_not_for_rearming():
    table = heresy(unit())
    buy(table, "supply")
    assert table.roster(1).supply_limit == 1_100
    fight(table)
    with pytest.raises(Refusal, match="start of a Chapter"):
        buy(table, "supply")
    buy(table, "rearm", {"wargear": "Volkite", "points": 120})
    assert (first(table).points, table.roster(1).rp) == (120, 4)


@pytest.mark.parametrize(
    ("typed", "points"),
    [("", 0), ("1,200", 1_200), ("4 × 15 + 35", 95), ("2*100/3", Fraction(200, 3)), ("12.5", 12.5)],
)
def test_typed_points_are_exact(typed, points):
    assert read_points(typed) == points


@pytest.mark.parametrize("typed", ["lots", "1/0", "5 5", "-3", "999999x999999"])
def test_unreadable_points_are_refused(typed):
    with pytest.raises(Refusal):
        read_points(typed)


def test_a_battles_points_are_rounded_down_once():
    table = heresy(unit())
    fight(table, {"killers": ["u1"], "points/u1": "100/3 + 100/3 + 100/3 + 0.9"})
    assert first(table).destroyed == 100


def test_higher_rank_is_judged_before_the_battle_and_uniques_are_battle_ready():
    table = heresy(unit(), theirs=[unit(xp=10), unit("Unique", xp=60)])
    battle = table.battle(1, 2, "lost")
    table.do("postbattle", 2, {"fruits": "own"}, battle=battle)
    table.do("postbattle", 1, {"killers": ["u1"], "whole/u1": ["2/u1", "2/u2"]}, battle=battle)
    assert (first(table, 2).xp, first(table).xp) == (11, 1)


def test_a_guests_higher_ranks_are_asked_for():
    table = heresy(unit())
    fight(table, {"killers": ["u1"], "points/u1": "90", "finished/u1": 2}, against="Guest")
    assert first(table).xp == 3


def test_a_devastated_unit_cannot_be_marked():
    table = heresy(unit(), unit())
    fight(table, {"destroyed": ["u1"], "marked": ["u1"]}, [1])
    assert xp(table) == [0, 1]


@pytest.mark.parametrize("keyword", ["Unique", "Agent or Fugitive"])
def test_uniques_use_supply_but_never_gain_xp_or_test(keyword):
    table = heresy(unit(keyword, characters=[character()]), unit())
    report = fight(table, {"destroyed": ["u1"], "marked": ["u1"]})
    assert not report.throws
    assert (xp(table), table.roster(1).points) == ([0, 1], 200)


@pytest.mark.parametrize(("roll", "marks"), [(2, 2), (4, 3)])
def test_the_second_and_fourth_fruits_mark_more_units(roll, marks):
    table = heresy(unit(), unit(), unit())
    fight(table, {"marked": ["u1", "u2", "u3"][:marks]}, [roll], "won")
    assert xp(table).count(3) == marks


@pytest.mark.parametrize(
    ("roll", "requisition", "answers"),
    [
        (3, "warlord", {"group": "warlord", "trait/name": "Stoic"}),
        (5, "supply", {}),
        (6, "repair", {}),
    ],
)
@pytest.mark.parametrize("rp", [0, 15])
def test_three_fruits_sell_a_requisition_once_for_the_battles_rp(roll, requisition, answers, rp):
    table = heresy(hero(scars=2), rp=rp)
    fight(table, dice=[roll], result="won")
    buy(table, requisition, answers | ({"scar": "Crippled Leg"} if roll == 6 else {}))
    assert table.roster(1).rp == rp
    with pytest.raises(Refusal, match="start of a Chapter"):
        buy(table, requisition, answers)


def test_a_missions_own_reward_is_entered_as_xp_rp_and_honours():
    table = heresy(unit())
    reward = {
        "reward/paid": {"u1": 3},
        "reward/more": {"rp": 2, "honours": 1},
        "reward/honours": ["u1"],
    }
    fight(table, {"fruits": "own"} | reward, result="won")
    assert (first(table).xp, table.roster(1).rp, first(table).honours_owed) == (4, 8, 1)


def test_a_fruit_that_an_organiser_wrote_is_only_reported():
    table = heresy(unit(), tables={"fruits": "1-6 A banner: Hang it up"})
    assert "A banner: Hang it up" in fight(table, dice=[3], result="won").text
    assert table.roster(1).rp == 6


def test_a_sealed_agenda_pays_each_unit_what_the_player_enters():
    table = heresy(unit(), unit())
    answers = {
        "extras": ["agenda Slay"],
        "agenda Slay/paid": {"u1": 3, "u2": 1},
        "agenda Slay/more": {"rp": 1},
    }
    report = fight(table, answers, secrets={"agendas": "Hold; Slay"}).text
    assert "Hold: not achieved" in report and "+3 for Slay" in report
    assert (xp(table), table.roster(1).rp) == ([4, 2], 7) and "pays nothing" not in report


@pytest.mark.parametrize(
    ("extra", "sealed", "name"),
    [
        ("agenda Slay", {"agendas": "Slay"}, "Slay"),
        ("paper", {}, "Agenda"),
        ("reward", {}, "The mission's reward"),
    ],
)
def test_a_reward_that_pays_nothing_is_warned_of(extra, sealed, name):
    assert (
        f"❗ {name} pays nothing" in fight(heresy(unit()), {"extras": [extra]}, secrets=sealed).text
    )


TYPE_TABLES = {
    "traits-infantry": ["Infantry", "Cavalry"],
    "traits-vehicles": ["Vehicle", "Knight", "Titan"],
    "traits-dreadnoughts": ["Dreadnought", "Armiger", "Automata"],
}
APPENDIX_CP = {
    "traits-infantry": [4, 4, 2, 4, 2, 8],
    "traits-vehicles": [2, 2, 4, 4, 4, 4],
    "traits-dreadnoughts": [2, 4, 6, 4, 4, 6],
    "fortitudes": [2, 2, 4, 4, 6, 6],
    "ranged": [2, 6, 4, 4, 6, 4],
    "melee": [2, 6, 4, 4, 4, 6],
}


@pytest.mark.parametrize(("id", "costs"), APPENDIX_CP.items())
def test_every_honour_can_be_rolled_and_costs_what_the_appendix_says(id, costs):
    rows = next(table for table in tables.ALL if table.id == id)
    for kind in TYPE_TABLES.get(id, ["Infantry"]):
        for roll, cost in enumerate(costs, 1):
            held = unit("Psyker", type=kind, models=1, honours_owed=1)
            table = heresy(held, honour_cp="as the appendix")
            table.do(
                "honours",
                1,
                {KIND: id} | (WEAPON if id in ("ranged", "melee") else {}),
                dice=[roll],
            )
            assert (first(table).honours[0].rows[0].name, first(table).cp) == (
                rows.row(roll).name,
                cost,
            )


def holding(table, *rolls):
    return [BattleHonour(kind="Earlier", rows=[table.row(roll)], cp=1) for roll in rolls]


def test_a_duplicate_honour_is_rolled_again_in_public():
    table = heresy(unit(honours=holding(tables.INFANTRY_TRAITS, 2), honours_owed=1))
    throws = table.do("honours", 1, {KIND: "traits-infantry"}, dice=[2, 3]).throws
    assert [t.reading for t in throws] == ["Veteran's Fury, roll again", "Independent Actions"]


def test_swift_and_agile_is_rolled_again_for_a_unit_that_cannot_use_it():
    table = heresy(unit(honours_owed=1))
    table.do("honours", 1, {KIND: "traits-infantry", "honour/u1/0/benefits": False}, dice=[1, 1, 4])
    assert [honour.name for honour in first(table).honours] == ["Tactical Expertise"]


@pytest.mark.parametrize(
    ("held", "kind"),
    [
        (unit("Psyker", honours=holding(tables.FORTITUDES, 1, 3, 5)), "fortitudes"),
        (unit(tables.SUPER_HEAVY, honours=holding(tables.RANGED, 1, 2, 3)), "ranged"),
        (unit(), "fortitudes"),
    ],
)
def test_a_table_with_nothing_left_or_not_for_this_unit_is_not_offered(held, kind):
    held.honours_owed = 1
    with pytest.raises(Refusal, match="from its list"):
        heresy(held).do("honours", 1, {KIND: kind})


@pytest.mark.parametrize(("roll", "awakens"), [(4, False), (5, True)])
def test_a_latent_psyker_awakens_on_5_or_6(roll, awakens):
    table = heresy(hero(honours_owed=1))
    table.do("honours", 1, {KIND: "fortitudes"}, dice=[roll])
    assert ("Psyker" in first(table).keywords, len(first(table).honours)) == (awakens, 1)


def test_a_latent_psyker_awakens_although_the_row_is_renamed():
    table = heresy(hero(honours_owed=1))
    rename_row(table, "fortitudes", "Master of Lore / Warp-Touched", "Warp-Touched")
    table.do("honours", 1, {KIND: "fortitudes"}, dice=[5])
    assert "Psyker" in first(table).keywords


@pytest.mark.parametrize(
    ("keyword", "sides"), [(tables.SUPER_HEAVY, [3]), ("Daemon", [6]), (tables.INDEPENDENT, [3, 6])]
)
def test_weapon_enhancement_dice_follow_the_model_and_make_one_honour(keyword, sides):
    table = heresy(unit(keyword, models=1, honours_owed=1))
    throws = table.do("honours", 1, {KIND: "melee"} | WEAPON, dice=sides).throws
    assert [throw.sides for throw in throws] == sides
    assert ([len(honour.rows) for honour in first(table).honours], first(table).cp) == (
        [len(sides)],
        1,
    )


def test_an_organisers_weapon_table_is_rolled_with_its_own_dice():
    table = heresy(hero(honours_owed=1), tables={"melee": "2-6 Keen\n7-12 Heavy"})
    table.do("honours", 1, {KIND: "melee"} | WEAPON, dice=[6, 6])
    assert first(table).honours[0].name == "Heavy (Bolter)"


def test_a_mark_given_before_the_dice_is_asked_again_after_a_devastating_blow():
    table = heresy(*(unit(points=10) for _ in range(26)))
    fight(table, {"destroyed": ["u1"], "marked/early": ["u1"], "marked": ["u2"]}, [1])
    assert xp(table)[:3] == [0, 3, 1]


def test_a_listed_agenda_with_a_semicolon_is_sealed_as_one():
    table = heresy(unit(), tables={"agendas": "Burn; salt"})
    mustered = table.do("muster", 1, {"agendas": ["Burn; salt"]}, battle=table.battle(1, 2))
    assert [secret.value for secret in mustered.run.ask.sealed] == ["Burn, salt"]
