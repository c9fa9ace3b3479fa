"""What has rolled is finished after the result, and counts. Nothing new begins."""

import pytest

from rules.engine.sheets import do
from tests.games.titans.sample import BANELORD, QUESTOR, REAVER, mark, records, sheet, tap, text

DOOMFIST = "L Arm: Doomfist, close"


async def concede(player):
    await (await player.tap("Report my side", player.club.card(1))).tap("I lost")


@pytest.mark.parametrize("from_the_dice", [True, False])
async def test_a_rolled_attack_is_finished_and_its_kill_counts(battle, alice, bob, from_the_dice):
    battle.load_dice(4, 1, 1, 6)
    await (await tap(alice, BANELORD, DOOMFIST)).tap("Roll")
    await concede(bob)
    if from_the_dice:
        await alice.tap("Continue", battle.post("not finished"))
    await alice.tap("Catastrophic")
    assert "💥 Destroyed" in text(battle, REAVER)
    await (await alice.tap("Report my side")).finish()
    await bob.run("postbattle")
    assert records(await alice.export())[BANELORD] == [1, 0]
    assert records(await bob.export())[REAVER] == [0, 1]


async def test_an_attack_with_typed_faces_is_finished(battle, alice, bob):
    await tap(alice, BANELORD, DOOMFIST)
    for faces in ("6 2", "1 6"):
        await (await alice.tap("I rolled at the table")).fill({"Faces": faces})
    await concede(bob)
    await alice.tap("Major")
    assert "Legs: Major" in text(battle, REAVER)


async def test_hits_taken_are_finished(battle, alice, bob):
    battle.load_dice(1, 6)
    await tap(alice, BANELORD, "Take a hit")
    await alice.finish({"Strength": "8", "From": "Close combat"}, until="Major")
    await concede(bob)
    await alice.tap("Major")
    assert "Legs: Major" in text(battle, BANELORD)


async def test_a_rolled_repair_is_finished(battle, alice, bob):
    for location in ("Legs", "L Arm"):
        await mark(alice, BANELORD, location, "Superficial")
    battle.load_dice(6, *[1] * 9)
    await tap(alice, BANELORD, "Repair")
    await concede(bob)
    await alice.finish({"Choose 1": ["Legs"]})
    assert "Move 15 cm" in text(battle, BANELORD)


@pytest.mark.parametrize("begun", [True, False])
async def test_the_blast_of_the_last_blow_is_rolled_and_its_kill_counts(battle, alice, bob, begun):
    await mark(alice, BANELORD, "Reactor", "Catastrophic")
    battle.load_dice(3, 3, 3, 3, 1, 1, 6)
    if not begun:
        await concede(bob)
    await tap(alice, BANELORD, "Roll the blast")
    if begun:
        await concede(bob)
    await alice.finish({QUESTOR: "Front", "What level": "Catastrophic"})
    assert battle.read(sheet(battle, BANELORD)).labels == []
    await alice.run("postbattle")
    assert records(await alice.export())[BANELORD] == [1, 1]


async def test_nothing_new_begins_and_the_refusal_leads_to_the_report(battle, alice, bob):
    await tap(alice, BANELORD, "Shield −")
    battle.load_dice(1, 1)
    await (await tap(alice, BANELORD, DOOMFIST)).tap("Roll")
    await concede(bob)
    for action, subject in [("attack", "u1/arm-l+cc"), ("repair", "u1"), ("take-hit", "u1")]:
        assert "Battle 1 is over" in (await alice.forge(do(action, subject))).refusal
    await (await alice.tap("Report my side")).finish()
    assert "✓ Saved" in alice.text


async def test_a_report_waits_for_the_opponents_last_level(battle, alice, bob):
    battle.load_dice(4, 1, 1, 6)
    await (await tap(alice, BANELORD, DOOMFIST)).tap("Roll")
    assert "has to finish" in (await bob.slash("postbattle", result="lost")).text
    await (await alice.slash("titans attack")).tap("Catastrophic")
    await (await bob.tap("Report my side")).finish()
    assert records(await bob.export())[REAVER] == [0, 1]
