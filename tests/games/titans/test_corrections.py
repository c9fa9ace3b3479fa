"""Correcting a level corrects what it caused."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.titans.data.tables import Level
from tests.games.titans.duel import OURS, THEIRS, Duel, engine
from tests.games.titans.sample import BANELORD, mark, tap, text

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
    duel.correct(generators=level, shields=answer)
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
        duel.correct(head="Major")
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
    assert [button.label for button in done.run.log.offers] == [offer]


async def test_reviving_an_engine_is_posted_and_calls_the_opponent(battle, alice, bob):
    await mark(alice, BANELORD, "Legs", "Catastrophic")
    await tap(alice, BANELORD, "Correct")
    await alice.finish({"Correct which": ["Legs"], "Legs": "Major"})
    assert "Legs corrected: Catastrophic → Major" in battle.posts(f"{BANELORD} is not destroyed")[0]
    assert bob.id in battle.pinged()[-1]
