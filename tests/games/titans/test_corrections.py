"""Correcting a level corrects what it caused."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.titans.data.tables import Level
from tests.games.titans.duel import OURS, THEIRS, Duel, engine
from tests.games.titans.sample import BANELORD, QUESTOR, REAVER, WARLORD, mark, records, tap, text

NONE = "No damage"
SPREADS_TO = {"arm-r": 1, "generators": 2, "legs": 3, "head": 4, "reactor": 5}
"""The face that takes a Warhound's Catastrophic left arm to each location."""


def shields(duel):
    sheet = duel.sheet()
    return sheet.shields_up, sheet.shields_down, sheet.damage.shields_destroyed


def spread_to(part):
    duel = Duel("warhound")
    duel.drop_shields(1, OURS)
    duel.mark("arm-l", "catastrophic")
    duel.act("spread", dice=[SPREADS_TO[part]])
    return duel


@pytest.mark.parametrize(
    ("marked", "level", "answer", "up_down_lost"),
    [
        ("catastrophic", NONE, None, (3, 3, 0)),
        ("catastrophic", "Cracked", None, (3, 3, 0)),
        ("catastrophic", "Superficial", None, (3, 2, 1)),
        ("catastrophic", "Major", 2, (3, 1, 2)),
        ("major/3", "Major", 1, (3, 2, 1)),
        ("cracked", "Superficial", None, (3, 2, 1)),
        ("superficial", "Catastrophic", None, (0, 0, 6)),
    ],
)
def test_corrected_generators_leave_the_shields_as_the_right_level_would(
    marked, level, answer, up_down_lost
):
    duel = Duel("banelord")
    duel.drop_shields(3, OURS)
    duel.mark("generators", marked)
    duel.correct(generators=level, d3=answer)
    assert shields(duel) == up_down_lost


async def test_three_up_and_three_down_come_back_through_the_bot(battle, alice):
    for _ in range(3):
        await tap(alice, BANELORD, "Shield −")
    await mark(alice, BANELORD, "VSG", "Catastrophic")
    await tap(alice, BANELORD, "Correct")
    await alice.finish({"Correct which": ["Generators"], "Generators": NONE})
    assert "Shields 3 up · 3 down\n" in text(battle, BANELORD)
    assert "Generators corrected: Catastrophic → No damage" in battle.posts()[-1]


@pytest.mark.parametrize("level", ["major", "catastrophic"])
def test_a_head_corrected_from_major_has_its_gun_back(level):
    duel = Duel("banelord")
    fresh = duel.text()
    duel.mark("head", level)
    assert "Head gun restored" in duel.correct(head=NONE).text
    assert duel.text() == fresh


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_gun_lost_to_earlier_damage_stays_lost(by_hand):
    duel = Duel("banelord")
    for result in ("major", "repaired"):
        duel.mark("head", result)
    if by_hand:
        duel.mark("head", "major")
    else:
        duel.correct(head="Major", wrong="one is missing")
    duel.correct(head="Superficial")
    assert duel.sheet().damage.head_gun_lost


def test_a_gun_lost_in_an_earlier_battle_stays_lost():
    banelord = engine("banelord")
    banelord.damage.head_gun_lost = True
    duel = Duel(banelord, lasting_damage=True)
    duel.mark("head", "major")
    duel.correct(head=NONE)
    assert duel.sheet().damage.head_gun_lost


def test_a_corrected_catastrophic_weapon_no_longer_spreads():
    duel = Duel("warhound")
    duel.mark("arm-l", "catastrophic")
    duel.correct(arm_l="Major")
    with pytest.raises(Refusal, match="none to roll"):
        duel.act("spread")


@pytest.mark.parametrize("part", SPREADS_TO)
def test_what_it_had_spread_to_is_taken_back(part):
    duel = spread_to(part)
    duel.correct(arm_l="Major")
    assert duel.sheet().damage.levels == {"arm-l": Level.MAJOR}
    assert shields(duel) == (1, 1, 0)


@pytest.mark.parametrize(
    ("part", "results", "level", "lost"),
    [
        ("legs", ["superficial"], Level.SUPERFICIAL, 0),
        ("legs", ["cracked"], Level.CRACKED, 0),
        ("legs", ["repaired", "major"], Level.MAJOR, 0),
        ("generators", ["superficial"], Level.SUPERFICIAL, 1),
        ("generators", ["catastrophic"], Level.CATASTROPHIC, 2),
    ],
)
def test_a_location_keeps_the_damage_that_it_took_apart_from_the_spread(part, results, level, lost):
    duel = spread_to(part)
    for result in results:
        duel.mark(part, result)
    duel.correct(arm_l=NONE)
    assert (duel.level(part, OURS), shields(duel)[2]) == (level, lost)


def test_the_spread_of_a_rolled_attack_is_taken_back_too():
    duel = Duel("subjugator", "warhound")
    duel.attack("arm-l", [4, 5, 6, 5], "arm-l/catastrophic")
    duel.act("power", roster=THEIRS, dice=[1])
    duel.correct(THEIRS, arm_l="Cracked")
    assert duel.sheet(THEIRS).damage.levels == {"arm-l": Level.CRACKED}
    assert "Out of action" not in duel.text(THEIRS)


@pytest.mark.parametrize(
    ("part", "offer"), [("arm_l", "Roll the location"), ("reactor", "Roll the blast")]
)
def test_a_level_corrected_up_to_catastrophic_offers_its_dice(part, offer):
    done = Duel("warhound").correct(**{part: "Catastrophic"})
    assert done.run.log.offers[0].label == offer


async def test_reviving_an_engine_is_posted_and_calls_the_opponent(battle, alice, bob):
    await mark(alice, BANELORD, "Legs", "Catastrophic")
    await tap(alice, BANELORD, "Correct")
    await alice.finish({"Correct which": ["Legs"], "Legs": "Major"})
    assert "Legs corrected: Catastrophic → Major" in battle.posts(f"{BANELORD} is not destroyed")[0]
    assert bob.id in battle.pinged()[-1]


def test_a_mistaken_catastrophic_gives_back_the_rest_of_its_attack():
    duel = Duel("banelord", "reaver")
    duel.attack("arm-l+cc", [4, 4, 1, 6, 2, 6], "catastrophic")
    answers = {"parts/u1": ["legs"], "level/u1/legs": "Major"}
    answers["level/2.u1/2/late/2.u1/1.u1/arm-l+cc/1/2"] = "superficial"
    done = duel.act("correct", answers=answers, roster=THEIRS)
    assert duel.sheet(THEIRS).damage.levels == {"legs": 3, "generators": 2}
    assert "Shields 3 up · 1 lost" in done.text


def test_a_reactor_corrected_from_major_keeps_its_failed_power_rolls():
    duel = Duel("reaver")
    duel.mark("reactor", "major")
    duel.act("power", dice=[3, 4, 1])
    duel.act("move-roll", dice=[1])
    duel.correct(reactor="Superficial")
    assert (duel.sheet().unpowered, duel.sheet().may_move) == (["carapace", "arm-r"], None)


def test_a_reactor_that_was_never_damaged_cuts_no_power():
    duel = Duel("reaver")
    duel.mark("reactor", "superficial")
    duel.act("power", dice=[1, 1, 1])
    assert "Full power" in duel.correct(reactor="Cracked").text
    assert "Out of action" not in duel.text()


def test_a_whips_hit_is_given_again_when_the_shields_change_its_strength():
    duel = Duel(engine("reaver", arm_r="Energy Whip"), "warhound")
    duel.mark("generators", "catastrophic", THEIRS)
    duel.attack("arm-r", [6, 5, 1, 2, 4, 1, 1, 5], "none", "major")
    answers = {"parts/u1": ["generators"], "level/u1/generators": NONE}
    answers["level/2.u1/2/late/2.u1/1.u1/arm-r/1/2"] = "superficial"
    duel.act("correct", answers=answers, roster=THEIRS)
    assert (duel.level("legs"), duel.sheet(THEIRS).shields_down) == (Level.SUPERFICIAL, 2)


def test_a_weapon_corrected_on_a_wreck_still_spreads():
    duel = Duel("warhound")
    duel.mark("arm-l", "cracked")
    duel.mark("head", "catastrophic")
    duel.correct(arm_l="Catastrophic", dice=[SPREADS_TO["legs"]])
    assert duel.level("legs", OURS) is Level.SUPERFICIAL


async def test_a_repair_that_a_correction_frees_can_go_to_what_that_spreads_to(battle, alice):
    await tap(alice, BANELORD, "Shield −")
    await mark(alice, BANELORD, "L Arm", "Superficial")
    battle.load_dice(6, *[1] * 9, 5)
    await (await tap(alice, BANELORD, "Repair")).finish({"Choose 1": ["Left Arm"]})
    await tap(alice, BANELORD, "Correct")
    answers = {
        "Correct which": ["Left Arm"],
        "Left Arm: which": "Mark 1",
        "Left Arm": "Catastrophic",
    }
    await alice.finish(answers, until="Roll")
    await alice.tap("Roll")
    assert "Other location: [5] → Legs" in alice.text
    await alice.finish({"Choose 1": ["Legs"]})
    assert "5 up · 1 down\nMove 15 cm" in text(battle, BANELORD)


def test_a_repair_spent_on_a_mistake_goes_to_a_shield():
    duel = Duel("warhound")
    duel.drop_shields(2, OURS)
    duel.mark("legs", "superficial")
    duel.act("repair", answers={"repairs": ["legs/1"]}, dice=[4, 1, 1, 1])
    duel.correct(legs=NONE, wrong="Superficial")
    assert shields(duel) == (1, 1, 0)


def test_a_mark_under_a_worse_one_is_corrected():
    duel = Duel("reaver")
    for result in ("superficial", "major/1"):
        duel.mark("generators", result)
    done = duel.correct(generators="Cracked", wrong="Superficial")
    assert "Generators, one mark: Superficial → Cracked" in done.text
    assert (duel.level("generators", OURS), shields(duel)) == (Level.MAJOR, (3, 0, 1))


def test_a_mark_on_the_wrong_location_moves_to_its_place_in_the_battle():
    duel = Duel("warhound")
    duel.mark("legs", "superficial")
    duel.drop_shields(2, OURS)
    done = duel.correct(legs=NONE, generators="Superficial")
    assert "No shield was up for 1 hit marked by hand" in done.text
    assert (duel.sheet().damage.levels, shields(duel)) == ({"generators": 2}, (0, 1, 1))


def test_a_blast_that_never_was_is_taken_off_the_other_sheets():
    duel = Duel("warhound", "questor")
    duel.mark("reactor", "catastrophic")
    answers = {"inside/2.u1": "Front", "level/2.u1/1": "catastrophic"}
    duel.act("blast", answers=answers, dice=[3, 3, 3, 3, 1, 1, 6])
    assert "questor (Theirs): Legs corrected" in duel.correct(reactor="Major").text
    assert (duel.sheet(THEIRS).damage.levels, duel.sheet(THEIRS).destroyed_by) == ({}, "")


async def test_correct_offers_the_dice_of_a_hit_that_a_shield_should_not_have_stopped(
    battle, alice, bob
):
    await mark(bob, REAVER, "VSG", "Cracked")
    battle.load_dice(5)
    await (await tap(alice, WARLORD, "R Cara: Doom Burner")).tap("Roll")
    await tap(bob, REAVER, "Correct")
    await bob.finish({"Correct which": ["Generators"], "Generators": "Catastrophic"}, until="Roll")
    assert f"Hit 1 on {REAVER}" in bob.text
    battle.load_dice(1, 6)
    await (await bob.tap("Roll")).tap("Catastrophic")
    assert battle.posts()[-1].startswith(f"{REAVER} is destroyed")
    await alice.run("postbattle", result="won")
    assert records(await alice.export())[WARLORD] == [1, 0]


@pytest.mark.parametrize("by_undo", [True, False])
async def test_a_kill_taken_back_before_anyone_confirms_is_on_neither_record(
    battle, alice, bob, by_undo
):
    battle.load_dice(5, 1, 6)
    await tap(alice, WARLORD, "R Cara: Doom Burner")
    await alice.finish({"Target": QUESTOR, "What level": "Catastrophic"})
    await (await alice.slash("postbattle", result="won")).finish(until="Confirm")
    await (await bob.slash("postbattle")).finish(until="Confirm")
    previews = {alice: alice.message, bob: bob.message}
    if by_undo:
        await (await alice.slash("undo")).tap("Undo")
    else:
        await bob.run("titans correct", {"Correct which": ["Legs"], "Legs": "Major"}, unit=QUESTOR)
    for player, preview in previews.items():
        await (await player.tap("Confirm", preview)).tap("Next")
        await player.finish()
        assert [*records(await player.export()).values()] == [[0, 0], [0, 0]]


async def test_a_mistaken_shield_is_taken_back_with_the_hit_that_it_let_through(battle, alice, bob):
    await tap(bob, REAVER, "Shield −")
    battle.load_dice(6, 6, 6, 6, 1, 1, 6, 6)
    await tap(alice, WARLORD, "L Cara: Death Storm")
    await alice.finish({"What level": "Major"})
    assert "Death Storm: Major" in text(battle, REAVER)
    await tap(bob, REAVER, "Correct")
    await bob.finish({"Correct which": ["Shields"], "Shields: which": "Tap 1: Shield −"})
    assert "A Shield − is taken back" in bob.text
    assert "0 up · 4 down" in text(battle, REAVER) and "Major" not in text(battle, REAVER)


def test_a_missing_shield_tap_needs_a_shield_at_its_moment():
    duel = Duel("warhound")
    duel.drop_shields(1, OURS)
    answers = {"parts/u1": ["shields"], "tap/u1": "+"}
    with pytest.raises(Refusal, match="had no shield down then"):
        duel.act("correct", answers=answers | {"tap-at/u1": duel.option(answers, "At the start")})
    duel.act("correct", answers=answers | {"tap-at/u1": duel.option(answers, "After: Shield −")})
    assert shields(duel) == (2, 0, 0)


@pytest.mark.parametrize("was", ["Catastrophic", NONE])
async def test_correct_asks_for_the_right_level_and_suggests_none(battle, bob, was):
    if was != NONE:
        await mark(bob, QUESTOR, "Head", was)
    await (await tap(bob, QUESTOR, "Correct")).tap("Head")
    assert f"Head: what should it be?\nNow {was}." in bob.text
    assert len({button["style"] for button in bob.screen.buttons[:5]}) == 1


async def test_a_corrected_sheet_wins_over_an_earlier_claim(battle, alice, bob):
    await mark(bob, QUESTOR, "Head", "Catastrophic")
    await alice.run("postbattle", {"Who destroyed": WARLORD}, result="won")
    await bob.run("titans correct", {"Correct which": ["Head"], "Head": "Major"}, unit=QUESTOR)
    await bob.slash("postbattle")
    assert f"Brass Host claims {QUESTOR}, but your sheet disagrees." in str(bob.screen.components)
    await bob.finish()
    assert records(await bob.export())[QUESTOR] == [0, 0]
    assert f"{QUESTOR}: destroyed, says Brass Host. Not so" in battle.read(battle.card(1)).text


def with_a_full_history(*first):
    """These steps, and then enough others that the next one pushes out the oldest."""
    duel = Duel("reaver")
    for step in (*first, *[("mark", "head", {"level": "cracked"})] * (60 - len(first))):
        duel.act(*step)
    return duel


def test_the_shield_tap_that_was_picked_is_taken_back_though_the_oldest_event_has_gone():
    duel = with_a_full_history(("shield", "-"), ("shield", "-"), ("shield", "+"))
    answers = {"parts/u1": ["shields"]}
    answers["tap/u1"] = duel.option(answers, "Tap 2: Shield −")
    duel.mark("head", "cracked")
    assert "A Shield − is taken back" in duel.act("correct", answers=answers).text


def test_a_missing_shield_tap_keeps_its_moment_though_the_oldest_event_has_gone():
    duel = with_a_full_history(("shield", "-"), ("shield", "-"), ("shield", "+"))
    answers = {"parts/u1": ["shields"], "tap/u1": "-"}
    answers["tap-at/u1"] = duel.option(answers, "3. After: Shield −")
    duel.mark("head", "cracked")
    duel.act("correct", answers=answers)
    assert [tap.up for tap in duel.sheet().history[:3]] == [False, False, True]


def test_the_mark_that_was_picked_is_corrected_though_the_oldest_event_has_gone():
    duel = with_a_full_history(
        *[("mark", "generators", {"level": f"major/{n}"}) for n in (1, 1, 2)]
    )
    answers = {"parts/u1": ["generators"]}
    answers["mark/u1/generators"] = duel.option(answers, "Mark 2")
    duel.mark("head", "cracked")
    duel.act("correct", answers=answers | {"level/u1/generators": NONE})
    assert shields(duel) == (1, 0, 3)
