"""Rolled attacks, with every weapon's special rule."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.titans.data.tables import Level
from tests.games.titans.duel import MARGINS, OURS, THEIRS, Duel, engine
from tests.games.titans.sample import WARLORD, begin


def test_example_1_four_havoc_missiles_are_strength_9_and_leave_two():
    duel = Duel("banelord", "questor")
    done = duel.attack("carapace", [5, 1, 2], "superficial", missiles=4)
    assert "1 hit from 1, Strength 9" in done.text
    assert done.throws[-1].reading == "margin +1"
    assert duel.sheet().missiles == 2
    with pytest.raises(Refusal, match="only 2 missiles left"):
        duel.attack("carapace", [], missiles=3)


def test_a_havoc_salvo_that_misses_spends_its_missiles():
    duel = Duel("banelord")
    assert "0 hits" in duel.attack("carapace", [4], missiles=6).text
    with pytest.raises(Refusal, match="no missiles left"):
        duel.attack("carapace", [])


def test_example_3_a_death_storm_drops_two_shields_and_rolls_two_locations():
    duel = Duel("reaver", "warhound")
    done = duel.attack("arm-l", [1, 3, 4, 4, 5, 6, 1, 1, 4, 1], "none", "none")
    assert (duel.sheet(THEIRS).shields_up, duel.sheet(THEIRS).shields_down) == (0, 2)
    assert [t.reading for t in done.throws if "location" in t.key] == ["Legs 10", "Head 11"]


def test_example_4_a_whips_surplus_adds_strength_to_the_hits_that_were_not_6s():
    duel = Duel(engine("reaver", arm_l="Energy Whip"), "warhound")
    duel.drop_shields(1)
    done = duel.attack("arm-l", [6, 5, 2, 3, 1, 4, 1, 4], "none", "none")
    assert duel.sheet(THEIRS).shields_up == 0
    # A 4 against Armour 10, at Strength 6 and then 8.
    assert [t.reading for t in done.throws if "damage" in t.key] == ["margin +0", "margin +2"]


def test_a_whip_rolls_one_d3_for_any_number_of_6s_and_none_without():
    duel = Duel(engine("reaver", arm_l="Energy Whip"))
    duel.attack("arm-l", [6, 6, 1, 2, 1, 1, 1, 1], "none", "none")
    assert duel.sheet(THEIRS).shields_up == 2
    duel.attack("arm-l", [5, 4, 4, 1, 1], "none")
    assert duel.sheet(THEIRS).shields_up == 2


def test_a_hellstrike_is_at_least_armour_cracked_once_past_the_shields():
    duel = Duel("banelord", "warhound", **MARGINS)
    for _ in range(2):
        duel.attack("arm-r", [4])
    assert duel.sheet(THEIRS).damage.levels == {}
    with pytest.raises(Refusal, match="from its list"):
        duel.attack("arm-r", [4, 4, 1], "none")
    duel.attack("arm-r", [4, 4, 1])
    assert duel.level("head") is Level.CRACKED


def test_a_doomfist_shoots_at_shields_and_punches_through_them():
    duel = Duel("banelord")
    assert "2 hits from 6, Strength 6" in duel.attack("arm-l", [4, 4, 1, 1, 1, 1]).text
    assert "1 hit from 2, Strength 7" in duel.attack("arm-l+cc", [4, 1, 1, 6], "major").text
    assert (duel.sheet(THEIRS).shields_up, duel.level("legs")) == (2, Level.MAJOR)


def test_a_cannon_tail_cannot_fight_in_close_combat():
    with pytest.raises(Refusal, match="No weapon here matches"):
        Duel("banelord").attack("tail+cc", [])


def test_a_plague_cannon_rolls_its_rate_of_fire():
    assert "1 hit from 3, Strength 5" in Duel("tower").attack("torso", [3, 4, 4, 5]).text


def test_improvised_attacks_roll_their_number_and_take_the_players_strength():
    duel = Duel("reaver")
    done = duel.attack("improvised", [2, 4, 3, 1, 6], "cracked", strength=5)
    assert "1 hit from 2, Strength 5" in done.text
    assert duel.level("legs") is Level.CRACKED
    assert "0 hits from 1" in Duel("warhound").attack("improvised", [1], strength=5).text


def test_target_facing_and_modifier_default_to_the_last_ones():
    duel = Duel(engine("reaver", arm_l="Doom Burner"), ["reaver", "questor"])
    duel.attack("arm-l", [5], target="2.u2", facing="Rear", modifier=-2)
    duel.attack("arm-l", [6, 3, 1], **{"level/2.u2/1": "superficial"})
    assert duel.sheet(THEIRS, 1).damage.levels == {"reactor": Level.SUPERFICIAL}


def test_the_closest_weapon_is_asked_and_is_never_an_empty_mount():
    duel = Duel("subjugator", "warlord")
    with pytest.raises(Refusal, match="from its list"):
        duel.attack("arm-l", [4, 4, 1], "tail/major", facing="Rear")
    duel.attack("arm-l", [4, 4, 1], "arm-r/major", facing="Rear")
    assert duel.level("arm-r") is Level.MAJOR


def test_a_plague_towers_rows_land_on_its_three_guns():
    duel = Duel("subjugator", "tower")
    duel.attack("arm-l", [4, 3, 6], "major")
    duel.attack("arm-l", [4, 5, 6], "upper/superficial")
    assert "Out of action\nA · Tower Battery: Superficial\nLA · Quake Cannon: Major" in duel.text(
        THEIRS
    )


@pytest.mark.parametrize("missing", [[*MARGINS], ["major_margin"]])
def test_without_all_four_margins_the_player_has_to_pick_the_level(missing):
    duel = Duel("subjugator", **{k: v for k, v in MARGINS.items() if k not in missing})
    with pytest.raises(AssertionError, match=r"needs answers.*level/"):
        duel.attack("arm-l", [4, 1, 6])


@pytest.mark.parametrize(("die", "level"), [(1, 0), (2, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_the_organisers_margins_preselect_the_level(die, level):
    duel = Duel("subjugator", **MARGINS)
    duel.attack("arm-l", [4, 1, die])
    assert duel.level("legs") == level


def test_with_margins_the_closest_weapon_is_still_asked_and_the_level_can_be_overruled():
    duel = Duel("subjugator", **MARGINS)
    duel.act("attack", "arm-l", {"closest/2.u1/1": "arm-r/major"}, dice=[4, 4, 5])
    duel.attack("arm-l", [4, 4, 5], "arm-l/cracked", **{"closest/2.u1/1": "another"})
    assert (duel.level("arm-r"), duel.level("arm-l")) == (Level.MAJOR, Level.CRACKED)


def test_margins_have_to_rise():
    duel = Duel("reaver", **MARGINS)
    with pytest.raises(Refusal, match="Margins rise"):
        duel.do("settings", answers={"setting": "major_margin", "major_margin": 6})


def test_the_dice_that_levels_call_for_are_rolled_after_the_last_level():
    duel = Duel(engine("reaver", arm_l="Hellblades"))
    duel.attack("arm-l", [4, 4, 2, 6, 6, 6, 3, 4], "major", "catastrophic")
    assert duel.sheet(THEIRS).shields_up == 1
    assert (duel.level("carapace"), duel.level("legs")) == (Level.CATASTROPHIC, Level.SUPERFICIAL)


def test_hits_after_the_one_that_destroys_are_not_asked():
    duel = Duel(engine("reaver", arm_l="Hellblades"))
    duel.attack("arm-l", [4, 4, 1, 6, 3, 6], "catastrophic")
    assert duel.sheet(THEIRS).destroyed_by == "1.u1"
    with pytest.raises(Refusal, match="Every enemy engine is destroyed"):
        duel.attack("arm-l", [])


def test_the_players_may_say_what_the_shields_stopped():
    duel = Duel("reaver", shields="players say")
    duel.attack("arm-l", [4, 4, 4, 1, 1, 1], **{"stopped/2.u1": 3, "dropped/2.u1": 1})
    assert duel.sheet(THEIRS).shields_up == 3


def test_take_a_hit_does_shields_location_and_damage_from_a_given_strength():
    duel = Duel("warhound")
    answers = {"strength": 8, "hits": 3, "facing": "Side", "level/1.u1/1": "major"}
    assert duel.act("take-hit", answers=answers, dice=[4, 5]).throws[-1].reading == "margin +3"
    assert (duel.sheet().shields_up, duel.level("head", OURS)) == (0, Level.MAJOR)


def test_a_close_combat_hit_taken_ignores_shields():
    duel = Duel("warhound")
    answers = {"strength": 7, "kind": "close combat", "level/1.u1/1": "cracked"}
    duel.act("take-hit", answers=answers, dice=[1, 3])
    assert (duel.sheet().shields_up, duel.level("legs", OURS)) == (2, Level.CRACKED)


async def test_a_command_finds_an_engine_whose_typed_name_has_a_stroke(war, alice):
    await alice.run("roster edit", {"Engine name": "Dies/Nox"}, unit=WARLORD)
    await begin(war)
    assert "Which weapon?" in (await alice.slash("titans attack", unit="dies/nox")).text
