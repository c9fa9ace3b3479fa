"""The RP window, gifts, Conscripts, the requisitions and an organiser's corrections."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.heresy.data.models import BattleHonour
from rules.games.heresy.data.skills import ADVANCED_SKILLS, WARLORD_TRAITS
from rules.games.heresy.data.tables import RANGED
from rules.games.heresy.roster.requisitions import ALL
from rules.games.heresy.roster.spending import window_open
from tests.games.heresy.scenes import buy, fight, first, heresy, hero, leader, unit

SKILL_CP = {
    "skills-morale": [6, 6, 2, 2, 2],
    "skills-melee": [4, 4, 6, 6, 4],
    "skills-movement": [2, 2, 6, 2, 2],
    "skills-ranged": [4, 4, 2, 4, 4, 2],
    "skills-command": [4, 4, 6, 4, 6, 4],
    "skills-persona": [2, 4, 4, 2, 6, 6],
    "skills-strategic": [2, 4, 2, 2, 4, 4],
    "skills-solar": [2, 2, 2, 4, 2, 4, 2, 4, 4, 2],
    "skills-armoured": [4, 2, 2, 4, 2, 2],
}
SIGISMUND = {"extras": ["conscripts"], "conscripts": "Sigismund, 230, Unique\nRhino 35 pts"}


def rp(table, roster=1):
    return table.roster(roster).rp


def test_the_window_opens_with_a_chapter_or_a_declared_last_battle():
    table = heresy(unit())
    battle = table.battle(1, 2, "lost")
    table.do("postbattle", 1, battle=battle)
    assert not window_open(table.game(1))
    table.do("last-battle", 1)
    assert window_open(table.game(1))
    with pytest.raises(Refusal, match="declared your last battle"):
        table.system.check_ready(table.game(1))
    table.do("chapter")
    assert window_open(table.game(1))
    fight(table)
    assert not window_open(table.game(1))


def test_a_battle_keeps_the_chapter_it_was_opened_in():
    table = heresy(unit())
    battle = table.battle(1, 2, "lost")
    assert "Unreported, and carried over: Battle 1" in table.do("chapter").text
    table.do("postbattle", 1, battle=battle)
    assert window_open(table.game(1))


def test_only_newly_gained_rp_can_be_gifted():
    table = heresy(unit())
    with pytest.raises(Refusal, match="newly gained"):
        table.do("gift", 1)
    fight(table)
    table.do("gift", 1)
    assert (rp(table), rp(table, 3)) == (5, 14)
    with pytest.raises(Refusal, match="newly gained"):
        table.do("gift", 1)


def offers(outcome):
    return [button.label for button in outcome.run.log.offers]


def test_a_gift_is_offered_only_where_one_can_be_made():
    assert "Gift RP" in offers(fight(heresy(unit())))
    assert "Gift RP" not in offers(fight(heresy(unit(), rp=-2))), "the RP went to a debt"

    table = heresy(unit())
    game = table.game()
    game.roster_of(3).player = game.roster_of(1).player
    table.keep(game)
    assert "Gift RP" not in offers(fight(table)), "the only friend is the player's own"


def test_rp_can_be_gifted_before_the_cap_bites_but_the_receivers_cap_holds():
    table = heresy(unit(), rp=15)
    fight(table, {"victory-points": 8}, [1], "won")
    with pytest.raises(Refusal, match="from 1 to 2"):
        table.do("gift", 1, {"amount": 3})
    table.do("gift", 1)
    assert (rp(table), rp(table, 3)) == (15, 15)
    with pytest.raises(Refusal, match="15 RP and the cap is 15"):
        table.do("gift", 1)


def test_rp_lost_at_the_cap_are_announced():
    table = heresy(unit(), rp=15)
    assert "1 RP lost at the cap, unless gifted" in fight(table).news
    assert "1 RP lost at the cap, and never gifted" in buy(table, "rearm", {"wargear": "Axe"}).text


@pytest.mark.parametrize(
    "line", ["Reaver Titan, 1,500", "Reaver Titan 1500 pts", "Reaver Titan,1500"]
)
def test_a_conscripts_points_are_read_as_any_typed_number(line):
    table = heresy(unit())
    fight(table, {"extras": ["conscripts"], "conscripts": line})
    assert [(c.name, c.points) for c in table.roster(1).conscripts] == [("Reaver Titan", 1_500)]


@pytest.mark.parametrize("typed", ["1,500", "1 500", "1500 pts", "2 x 250 + 1,000"])
def test_so_are_points_destroyed(typed):
    table = heresy(unit())
    fight(table, {"killers": ["u1"], "points/u1": typed})
    assert first(table).destroyed == 1_500


@pytest.mark.parametrize(
    ("requisition", "answers"),
    [
        ("armoury", {"item/name": "Harness"}),
        ("warlord", {"group": WARLORD_TRAITS[1].id, "trait": WARLORD_TRAITS[1].rows[0].name}),
        ("rearm", {"wargear": "Axe"}),
    ],
)
def test_a_unit_locks_when_rp_are_spent_on_it(requisition, answers):
    table = heresy(hero(points=115))
    buy(table, requisition, answers)
    with pytest.raises(AssertionError, match="never asked"):
        table.do("edit", 1, {"name": "Aldric", "points": 300})


def test_a_conscripted_unique_is_barred_until_the_next_chapter():
    table = heresy(unit())
    assert "half the army or more" in fight(table, SIGISMUND).text
    battle = table.battle(1, 2)
    with pytest.raises(Refusal, match="conscripted in this Chapter"):
        table.do("muster", 1, {"conscripts": "sigismund, 230"}, battle=battle)
    with pytest.raises(Refusal, match="conscripted in this Chapter"):
        table.do("add", 1, {"datasheet": "Sigismund", "points": 230})
    assert (
        "half the army"
        not in table.do("muster", 1, {"conscripts": "Rhino, 35"}, battle=battle).text
    )
    table.do("chapter")
    table.do("didnt-happen", 1, battle=battle)
    assert "Sigismund" in fight(table, SIGISMUND).text


def test_a_unique_enrols_as_its_battle_ends_and_other_conscripts_in_the_window():
    table = heresy(unit(), enrol_rp=2)
    fight(table, SIGISMUND)
    with pytest.raises(Refusal, match="start of a Chapter"):
        table.do("enrol", 1, {"who": "Rhino #1"})
    table.do("enrol", 1, {"who": "Sigismund #1"})
    table.do("chapter")
    table.do("enrol", 1, {"type": "Vehicle"})
    assert [(u.name, u.unique) for u in table.roster(1).units[1:]] == [
        ("Sigismund", True),
        ("Rhino", False),
    ]
    assert (rp(table), table.roster(1).points) == (2, 365)


def test_there_are_eleven_requisitions_and_only_two_ignore_the_window():
    table = heresy(hero(scars=1, xp=11))
    fight(table)
    assert len(ALL) == 11
    for requisition in ALL:
        if requisition.id not in ("rearm", "even-in-death"):
            with pytest.raises(Refusal, match="start of a Chapter"):
                buy(table, requisition.id)


def test_access_the_armoury_notes_an_item_for_1_rp():
    table = heresy(unit())
    buy(table, "armoury", {"item/name": "Void shield harness"})
    assert ([item.name for item in first(table).armoury], rp(table)) == (["Void shield harness"], 4)


def test_every_warlord_trait_can_be_bought_and_one_is_active_in_a_battle():
    table = heresy(hero(), unit(), rp=12)
    for group in WARLORD_TRAITS:
        for row in group.rows:
            buy(table, "warlord", {"group": group.id, "trait": row.name})
    assert (len(leader(table).warlord_traits), rp(table), first(table).cp) == (12, 0, 0)
    battle = table.battle(1, 2)
    with pytest.raises(Refusal, match="not in this army"):
        table.do(
            "muster", 1, {"army": ["u2"], "warlord": "c1/trait Ship-Wide Alert"}, battle=battle
        )
    table.do("muster", 1, {"warlord": "c1/trait Ship-Wide Alert"}, battle=battle)
    assert table.game(1, battle).side.warlord == "u1: Ship-Wide Alert"


def test_a_named_character_has_its_warlord_trait_for_nothing():
    table = heresy(unit("Unique"))
    table.do("edit", 1, {"part": "Warlord Trait", "trait/name": "Slayer of Kings"})
    assert (leader(table).warlord_traits[0].name, rp(table)) == ("Slayer of Kings", 5)
    with pytest.raises(Refusal, match="is Unique"):
        buy(table, "warlord")


def test_a_free_warlord_trait_goes_when_the_unit_is_no_longer_unique():
    table = heresy(unit("Unique"))
    table.do("edit", 1, {"part": "Warlord Trait", "trait/name": "Slayer of Kings"})
    table.do("edit", 1, {"part": "Type and Characters", "keywords": []})
    assert leader(table).warlord_traits == []


@pytest.mark.parametrize("group", ADVANCED_SKILLS, ids=lambda group: group.id)
def test_every_advanced_skill_can_be_bought_for_2_rp_and_its_cp(group):
    for row, cost in zip(group.rows, SKILL_CP[group.id], strict=True):
        table = heresy(hero())
        buy(table, "wisdom", {"group": group.id, "skill": row.name})
        assert (leader(table).skills, first(table).cp, rp(table)) == ([row], cost, 3)


@pytest.mark.parametrize(("kind", "cost"), [("Infantry", 1), ("Cavalry", 2)])
def test_fresh_recruits_costs_by_type_and_stops_at_grizzled(kind, cost):
    answers, table = {"models": 10, "points": 150}, heresy(unit(type=kind, xp=20))
    buy(table, "recruits", answers)
    assert (first(table).models, first(table).points, rp(table)) == (10, 150, 5 - cost)
    with pytest.raises(Refusal, match="reached Grizzled"):
        buy(heresy(unit(xp=21)), "recruits", answers)


def test_a_field_promotion_needs_blooded_and_opens_armament_refitting():
    with pytest.raises(Refusal, match="not yet Blooded"):
        buy(heresy(hero(xp=10)), "promotion")
    table = heresy(hero(xp=11))
    with pytest.raises(Refusal, match="no Field Promotion"):
        buy(table, "refitting")
    buy(table, "promotion", {"profile": "Praetor"})
    assert (first(table).cp, rp(table)) == (2, 3)
    buy(table, "refitting", {"pieces": 3, "swapped": "Iron halo"})
    assert (first(table).cp, rp(table)) == (5, 2)


def test_repair_and_recuperate_removes_a_scar_for_2_rp():
    table = heresy(hero(scars=1))
    buy(table, "repair")
    assert (first(table).cp, rp(table)) == (0, 3)


@pytest.mark.parametrize("answers", [{"wargear": "Volkite"}, {"replaced": ["Bolter"]}])
def test_rearm_cannot_replace_an_enhanced_weapon(answers):
    enhanced = BattleHonour(kind="Earlier", rows=[RANGED.row(1)], cp=1, weapon="Bolter")
    with pytest.raises(Refusal, match="Enhanced weapon"):
        buy(heresy(unit(wargear="Bolters, knives", honours=[enhanced])), "rearm", answers)


def test_endless_combat_drills_gives_a_rank_for_every_two_missed_games():
    table = heresy(unit(xp=4), rp=6)
    buy(table, "drills", {"missed": 3, "honour/u1/0/kind": "traits-infantry"}, dice=[2])
    assert (first(table).xp, len(first(table).honours), rp(table)) == (11, 1, 4)
    with pytest.raises(Refusal, match="missed 4"):
        buy(table, "drills", {"missed": 3})
    buy(table, "drills", {"missed": 4})
    with pytest.raises(Refusal, match="reached Grizzled"):
        buy(table, "drills", {"missed": 6})


@pytest.mark.parametrize(
    ("part", "answers", "check"),
    [
        ("XP, tally and owed honours", {"destroyed": 299}, lambda u: u.destroyed == 299),
        ("Points and wargear", {"points": 90}, lambda u: u.points == 90),
        ("Type and Characters", {"type": "Cavalry"}, lambda u: u.type == "Cavalry"),
        (
            "Add an honour, scar or skill",
            {"kind": "c1/skills", "name": "overrun", "cp": 4},
            lambda u: u.cp == 4,
        ),
        (
            "Remove honours, scars or skills",
            {"gone": ["Battle Trait/Earlier/ #1", "c1/scars/Crippled Leg #1"]},
            lambda u: not u.honours and not u.cp,
        ),
        (
            "Shaken, captured or dead",
            {"state": "captured", "captor": 2},
            lambda u: u.lone.captor == 2,
        ),
        ("Remove a Character", {"strike/Characters": ["c1 #1"]}, lambda u: not u.characters),
    ],
)
def test_an_organiser_can_adjust_each_part_of_a_card(part, answers, check):
    table = heresy(hero(scars=1, cp=1))
    table.do("adjust", 1, {"part": part, "reason": "Typo"} | answers, subject="u1")
    assert check(first(table))


def test_an_organiser_can_reopen_a_window():
    table = heresy(unit())
    fight(table)
    table.do("adjust", 1, {"part": "RP window", "fought": False, "reason": "Forgot to spend"})
    assert window_open(table.game(1))


def test_an_organiser_can_rename_a_company_and_give_back_a_fruit():
    table = heresy(unit())
    fight(table)
    table.do("adjust", 1, {"part": "RP, supply, Allegiance", "name": "Wall", "reason": "Typo"})
    table.do("adjust", 1, {"part": "Fruit, gifts and Drills", "fruit": "supply", "reason": "Owed"})
    buy(table, "supply")
    assert (table.roster(1).name, table.roster(1).supply_limit, rp(table)) == ("Wall", 1_100, 5)
