"""Which game a Secret Mission belongs to, and that nothing reveals one by a slip."""

import pytest

from rules.engine.sheets import do
from tests.games.champions.sample import CARDINAL, join

MISSION = "Tactical Genius"
FAILED = {"Did you complete": "No"}


@pytest.fixture(autouse=True)
async def rolled(league, alice):
    league.load_dice(6)
    assert MISSION in (await alice.slash("roll secret-mission")).text
    league.play_a_game()


async def test_a_mission_just_rolled_is_not_taken_unasked_by_an_older_game(league, alice, bob):
    await bob.slash("roll secret-mission")
    await bob.run("postbattle", {"Did you roll it": "No"}, opponent=alice, result="draw")
    assert not league.posts("🔓")


async def test_a_mission_wrongly_kept_for_later_is_claimed_by_amending(league, alice, bob, olive):
    await bob.run("postbattle", opponent=alice, result="draw")
    await alice.run("postbattle", {"Did you roll it": "No"})
    await olive.slash("organiser amend", battle=1, player=alice)
    assert "Did you roll it" not in olive.text
    await alice.tap("Amend", league.card(1))
    await alice.finish(
        {"Did you roll it": "Yes", "Did you complete": "Yes", "Secret Mission: +3": "Cackling"},
        until="Confirm",
    )
    assert not league.posts(MISSION)
    await alice.finish()
    card = league.read(league.card(1)).text
    assert f"{MISSION}: completed" in card and "kept for a later game" not in card
    assert league.posts("🔓 Secret Mission")
    choir = next(u for u in (await alice.export())["units"] if u["name"] == "Cackling Choir")
    assert choir["honours"] == 1 + 3
    league.load_dice(1)
    assert MISSION not in (await alice.slash("roll secret-mission")).text


async def test_last_weeks_game_does_not_take_tonights_mission(league, alice, bob):
    await bob.run("postbattle", opponent=alice, result="draw")
    await alice.run("postbattle", {"Did you roll it": "No"})
    assert not league.posts(MISSION)
    assert "kept for a later game" in league.read(league.card(1)).text
    await (await alice.slash("postbattle", opponent=bob, result="lost")).tap("Another game")
    await alice.finish(FAILED)
    assert league.posts(MISSION)


async def test_a_mission_rolled_after_a_result_is_not_offered_for_that_game(league, alice, bob):
    await alice.run("postbattle", FAILED, opponent=bob, result="lost")
    await bob.slash("roll secret-mission")
    await bob.slash("postbattle")
    assert "Did you roll it" not in bob.text


async def test_striking_out_the_wrong_opponent_leaves_the_mission_for_the_real_one(
    league, alice, bob
):
    await (await alice.slash("battle start")).tap("A guest")
    await bob.run("postbattle", opponent=alice, result="draw")
    await (await alice.tap("Didn't happen", league.card(1))).finish()
    await alice.run("postbattle", {"Did you roll it": "Yes"} | FAILED)
    assert league.posts(MISSION)


async def test_a_battle_that_is_voided_and_restored_has_its_mission(league, alice, bob, olive):
    await alice.slash("battle start", opponent=bob)
    for ruling in ("Void it", "A draw"):
        await olive.run("organiser void", {"Ruling": ruling, "Reason": "Checked"}, battle=1)
    await alice.run("postbattle", {"Did you roll it": "Yes"} | FAILED)
    assert league.posts(MISSION)


@pytest.mark.parametrize("started", [True, False])
async def test_an_organiser_is_asked_before_anything_is_revealed(
    league, alice, bob, olive, started
):
    if started:
        await alice.slash("battle start", opponent=bob)
    before = league.posts()
    await olive.slash("postbattle", opponent=bob, result="lost", player=alice)
    assert "Reveal Secret Mission" in olive.text and MISSION not in olive.text
    assert league.posts() == before
    await olive.tap("Reveal and report")
    assert league.posts(MISSION)


async def test_an_organiser_cannot_reach_a_report_past_that_question(league, alice, bob, olive):
    await alice.slash("battle start", opponent=bob)
    await bob.slash("postbattle", result="draw")
    assert "whether to reveal" in (await olive.forge(do("postbattle", roster=1, battle=1))).refusal


async def test_retiring_and_joining_again_gives_the_same_mission(league, alice):
    await (await alice.navigate("roster show", "Retire")).finish()
    await join(alice, *CARDINAL)
    league.load_dice(1)
    assert MISSION in (await alice.slash("roll secret-mission")).text
