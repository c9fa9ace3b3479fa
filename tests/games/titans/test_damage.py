"""Each location at each level, repairs and the reactor."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.titans.battle.damage import speed
from rules.games.titans.data.classes import CLASSES
from rules.games.titans.data.tables import Level
from tests.games.titans.duel import OURS, THEIRS, Duel, engine

LEVELS = ("cracked", "superficial", "major", "catastrophic")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("engine_class", CLASSES)
def test_each_location_takes_each_level_and_the_sheet_shows_it(engine_class, level):
    for part in engine(engine_class).parts:
        duel = Duel(engine_class)
        duel.mark(part.id, "major/1" if (part.id, level) == ("generators", "major") else level)
        assert duel.sheet().damage.levels == {part.id: Level[level.upper()]}
        assert level.title() in duel.text()
        fatal = level == "catastrophic" and part.id in ("legs", "head", "reactor")
        assert duel.sheet().engine.destroyed == fatal


@pytest.mark.parametrize(
    ("part", "level", "shown", "repairable"),
    [
        ("arm-r", "cracked", "RA · Hellstrike: Cracked\nAR", False),
        ("arm-r", "superficial", "Out of action\nRA · Hellstrike: Superficial", True),
        ("arm-r", "major", "Out of action\nRA · Hellstrike: Major", False),
        ("arm-r", "catastrophic", "Out of action\nRA · Hellstrike: Catastrophic", False),
        ("generators", "cracked", "Shields 6 up\n", False),
        ("generators", "superficial", "Shields 5 up · 1 lost", False),
        ("generators", "major/3", "Shields 3 up · 3 lost", False),
        ("generators", "catastrophic", "Shields 0 up · 6 lost", False),
        ("legs", "cracked", "Move 15 cm", False),
        ("legs", "superficial", "Move 10 cm", True),
        ("legs", "major", "Move 10 cm", False),
        ("legs", "catastrophic", "Destroyed", False),
        ("head", "cracked", "Move 15 cm", False),
        ("head", "superficial", "Cannot move\n", True),
        ("head", "superficial", "Out of action\nA · Battlehead", True),
        ("head", "major", "Cannot move or shoot", True),
        ("head", "major", "Doomfist: close combat only", True),
        ("head", "catastrophic", "Destroyed", False),
        ("reactor", "cracked", "Reactor: Cracked\n", False),
        ("reactor", "superficial", "Reactor: Superficial, weapons 4+", True),
        ("reactor", "major", "Move 15 cm on a 4+", True),
        ("reactor", "catastrophic", "Exploded", False),
    ],
)
def test_the_sheet_says_what_the_damage_means_now(part, level, shown, repairable):
    duel = Duel("banelord")
    duel.mark(part, level)
    assert shown in duel.text()
    assert ("Repair" in duel.buttons()) == repairable


def test_a_location_keeps_its_worst_level():
    duel = Duel("reaver")
    duel.mark("arm-l", "major")
    assert "stays Major" in duel.mark("arm-l", "superficial").text
    assert duel.level("arm-l", OURS) is Level.MAJOR


def test_example_5_a_warlord_with_major_legs_moves_10_cm_and_has_no_repair():
    duel = Duel("warlord")
    duel.mark("legs", "superficial")
    duel.mark("legs", "major")
    assert speed(duel.sheet()) == 10
    assert "Repair" not in duel.buttons()
    with pytest.raises(Refusal, match="no downed shield or repairable damage"):
        duel.act("repair")


def test_example_6_five_repairs_restore_four_shields_and_the_legs():
    duel = Duel("reaver")
    duel.drop_shields(4, OURS)
    duel.mark("legs", "superficial")
    assert "5 repairs" in duel.act("repair", dice=[1, 3, 3, 4, 4, 5, 6, 6]).text
    assert (duel.sheet().shields_up, speed(duel.sheet())) == (4, 20)


def test_example_7_a_major_head_repaired_once_shoots_but_cannot_move_or_use_its_battlehead():
    duel = Duel("banelord")
    duel.mark("head", "major")
    with pytest.raises(Refusal, match="stops all shooting"):
        duel.attack("tail", [])
    duel.act("repair", answers={"repairs": ["head/1"]}, dice=[4] + [1] * 9)
    assert (duel.level("head", OURS), speed(duel.sheet())) == (Level.SUPERFICIAL, 0)
    assert "0 hits from 3" in duel.attack("tail", [1, 1, 1]).text
    duel.mark("head", "repaired")
    assert speed(duel.sheet()) == 15
    with pytest.raises(Refusal, match="Battlehead is out for the battle"):
        duel.attack("head", [])


def test_a_battlehead_comes_back_when_a_superficial_head_is_repaired():
    duel = Duel("banelord")
    duel.mark("head", "superficial")
    with pytest.raises(Refusal, match="while the head is damaged"):
        duel.attack("head", [])
    duel.mark("head", "repaired")
    assert "0 hits from 4" in duel.attack("head", [1] * 4).text


def test_example_9_major_generators_leave_a_reaver_2_shields_for_the_battle():
    duel = Duel("reaver")
    duel.drop_shields(3, OURS)
    duel.mark("generators", "major", dice=[2])
    assert (duel.sheet().shields_up, duel.sheet().shields_down) == (1, 1), "downed ones go first"
    duel.act("repair", dice=[6] * 8)
    assert duel.sheet().shields_up == 2
    with pytest.raises(Refusal, match="Only a downed shield comes back"):
        duel.act("shield", "+")


def test_every_generator_result_destroys_shields_even_a_milder_one():
    duel = Duel("reaver")
    for result in ("major/1", "superficial", "major/3"):
        duel.mark("generators", result)
    assert (duel.sheet().damage.shields_destroyed, duel.sheet().shields_up) == (4, 0)


def test_the_owner_chooses_when_there_are_too_few_repairs():
    duel = Duel("reaver")
    duel.drop_shields(2, OURS)
    duel.mark("reactor", "major")
    duel.act("repair", answers={"repairs": ["reactor/1", "reactor/2"]}, dice=[4, 4] + [3] * 6)
    assert (duel.level("reactor", OURS), duel.sheet().shields_down) == (Level.NONE, 2)
    assert "0 repairs" in duel.act("repair", dice=[3] * 8).text
    duel.act("repair", dice=[4] + [3] * 7)
    assert duel.sheet().shields_down == 1


def test_cracked_armour_outlasts_the_repair_of_worse_damage():
    duel = Duel("reaver")
    for result in ("cracked", "superficial", "repaired"):
        duel.mark("legs", result)
    assert duel.level("legs", OURS) is Level.CRACKED


def test_a_catastrophic_weapon_spreads_once_and_evenly_to_the_other_locations():
    reached = []
    for face in range(1, 6):
        duel = Duel("warhound")
        duel.mark("arm-l", "catastrophic")
        assert duel.act("spread", dice=[face]).throws[0].sides == 5
        reached += [
            p for p, level in duel.sheet().damage.levels.items() if level is Level.SUPERFICIAL
        ]
    assert reached == ["arm-r", "generators", "legs", "head", "reactor"]
    with pytest.raises(Refusal, match="spreads once"):
        duel.act("spread")


def test_a_damaged_reactor_powers_each_weapon_on_a_4():
    duel = Duel("reaver")
    with pytest.raises(Refusal, match="only with a damaged reactor"):
        duel.act("power")
    duel.mark("reactor", "superficial")
    duel.act("power", dice=[3, 4, 1])
    assert duel.sheet().unpowered == ["carapace", "arm-r"]
    with pytest.raises(Refusal, match="failed its reactor roll"):
        duel.attack("carapace", [])
    with pytest.raises(Refusal, match="Only Major"):
        duel.act("move-roll")
    duel.mark("reactor", "repaired")
    assert "Out of action" not in duel.text()


def test_a_major_reactor_moves_on_a_4_in_each_phase():
    duel = Duel("reaver")
    duel.mark("reactor", "major")
    duel.act("move-roll", dice=[3])
    assert speed(duel.sheet()) == 0
    duel.act("move-roll", dice=[4])
    assert speed(duel.sheet()) == 20


def test_a_blast_is_one_radius_and_d6_strength_7_hits_on_each_engine_inside():
    duel = Duel(["questor", "warhound", "questor"], "reaver")
    duel.mark("reactor", "catastrophic", THEIRS)
    answers = {
        "inside/1.u1": "Rear",
        "inside/1.u2": "Front",
        "level/1.u1/1": "catastrophic",
        "level/1.u2/1": "cracked",
    }
    with pytest.raises(Refusal, match="none of yours"):
        duel.act("blast", unit="")
    done = duel.act("blast", answers=answers, roster=THEIRS, dice=[1, 2, 3, 4, 1, 3, 6, 3, 4, 2])
    assert "reaches 10 cm" in done.text
    assert "Reactor: Catastrophic, explodes" in done.text
    assert "Head: Cracked" in done.text
    assert [t.reading for t in done.throws if "damage" in t.key] == ["margin +3", "margin −2"]
    assert duel.sheet(OURS, 1).shields_down == 2
    assert duel.sheet(OURS, 2).damage.levels == {}
    assert duel.sheet(OURS, 0).blast_due, "one explosion can set off another"
    with pytest.raises(Refusal, match="explodes once"):
        duel.act("blast", roster=THEIRS)


def test_counters_stop_at_their_ends():
    duel = Duel("banelord", "questor")
    with pytest.raises(Refusal, match="holds 6 missiles"):
        duel.act("missile", "+")
    for _ in range(6):
        duel.act("missile", "-")
    with pytest.raises(Refusal, match="All 6 Havoc missiles are fired"):
        duel.act("missile", "-")
    with pytest.raises(Refusal, match="no shield up"):
        duel.drop_shields(1)
