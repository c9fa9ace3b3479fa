"""Undo, walking away and another roll in between never bring new dice."""

import pytest

from tests.games.titans.sample import BANELORD, QUESTOR, REAVER, WARLORD, mark, tap, text


async def undo(player):
    await (await player.slash("undo")).tap("Undo")
    assert "Undone" in player.text


async def test_an_undone_miss_is_still_a_miss_after_another_attack_and_at_another_target(
    battle, alice
):
    battle.load_dice(1, 2)
    await (await tap(alice, WARLORD, "L Arm: Hellstrike")).tap("Roll")
    await undo(alice)
    await (await tap(alice, WARLORD, "R Cara: Doom Burner")).tap("Roll")
    battle.load_dice(6)
    await (await tap(alice, WARLORD, "L Arm: Hellstrike")).finish({"Target": QUESTOR})
    assert "0 hits from 1, Strength 7" in battle.posts("🎲")[-1]
    await (await tap(alice, WARLORD, "Again")).finish({"Target": REAVER})
    assert "1 hit from 1, Strength 7" in battle.posts("🎲")[-1], "its next attack is a new roll"


async def test_an_attack_abandoned_by_marking_its_weapon_keeps_its_dice(battle, alice):
    battle.load_dice(4, 1, 1, 1, 1)
    await (await tap(alice, BANELORD, "L Arm: Doomfist, close")).tap("Roll")
    await mark(alice, BANELORD, "L Arm", "Superficial")
    assert "is out while" in (await tap(alice, WARLORD, "L Arm: Hellstrike")).text
    await (await tap(alice, WARLORD, "L Arm: Hellstrike")).tap("Roll")
    await mark(alice, BANELORD, "L Arm", "Repaired")
    battle.load_dice(6, 6, 6, 6, 6, 6)
    await (await tap(alice, BANELORD, "L Arm: Doomfist, close")).tap("Next")
    assert "Legs: margin −2" in alice.text


async def _power(alice, engine):
    await tap(alice, engine, "🎲 Power")


async def _move(alice, engine):
    await tap(alice, engine, "🎲 Move")


async def _repair(alice, engine):
    await tap(alice, engine, "Repair")


async def _generators(alice, engine):
    await (await mark(alice, engine, "VSG", "Major, roll")).finish()


async def _spread(alice, engine):
    await (await mark(alice, engine, "L Arm", "Catastrophic")).tap("Roll the location")


async def _take_hit(alice, engine):
    await tap(alice, engine, "Take a hit")
    await alice.finish({"Strength": "8", "From": "Close combat", "What level": "Cracked"})


@pytest.mark.parametrize("roll", [_power, _move, _repair, _generators, _spread, _take_hit])
async def test_an_undone_roll_comes_back_after_another_engine_has_made_it(battle, alice, roll):
    for engine in (BANELORD, WARLORD):
        await mark(alice, engine, "Reactor", "Major")
    battle.load_dice(*[1] * 30)
    await roll(alice, BANELORD)
    first = text(battle, BANELORD)
    await undo(alice)
    await roll(alice, WARLORD)
    battle.env.dice.loaded.clear()
    battle.load_dice(*[3 if roll is _generators else 6] * 10)
    await roll(alice, BANELORD)
    assert len(battle.env.dice.loaded) == 10
    assert text(battle, BANELORD) == first


async def test_a_blast_is_rolled_once_by_the_wrecks_owner_or_for_them(battle, alice, bob, olive):
    await mark(bob, REAVER, "Reactor", "Catastrophic")
    battle.load_dice(6, 6, 6, 6, 1, 1, 1, 1)
    assert "within 24 cm" in (await tap(bob, REAVER, "Roll the blast")).text
    assert "can act for bob" in (await tap(alice, REAVER, "Roll the blast")).refusal
    assert "within 24 cm" in (await tap(olive, REAVER, "Roll the blast")).text


async def test_a_rolled_attack_does_not_pass_on_when_its_target_is_mustered_out(battle, alice, bob):
    battle.load_dice(4, 1, 1, 6)
    await (await tap(alice, BANELORD, "L Arm: Doomfist, close")).tap("Roll")
    await (await bob.tap("Muster", battle.card(1))).finish({"Which engines": [QUESTOR]})
    await alice.tap("Major")
    assert alice.text == f"{REAVER} is already out of this battle, so attack another engine."
    assert "Major" not in text(battle, QUESTOR)


async def test_shields_restored_under_a_half_resolved_attack_stop_its_hits(battle, alice, bob):
    for _ in range(4):
        await tap(bob, REAVER, "Shield −")
    battle.load_dice(4, 4, 1, 1, 1, 1, 1, 6, 3, 6)
    await (await tap(alice, WARLORD, "L Cara: Death Storm")).tap("Roll")
    await tap(bob, REAVER, "Shield +")
    await alice.tap("Major")
    assert "0 up · 4 down" in text(battle, REAVER)
    assert "Legs: Major" in text(battle, REAVER) and "Head:" not in text(battle, REAVER)


@pytest.mark.parametrize("control", ["Repair", "🎲 Power", "🎲 Move"])
async def test_a_second_tap_asks_before_it_rolls_again(battle, alice, control):
    await mark(alice, BANELORD, "Reactor", "Major")
    battle.load_dice(*[1] * 30)
    await tap(alice, BANELORD, control)
    left = len(battle.env.dice.loaded)
    assert "Is this a new" in (await tap(alice, BANELORD, control)).text
    await (await alice.tap("The same")).tap("Next")
    assert "so tap Cancel" in alice.text
    await alice.tap("Cancel")
    assert len(battle.env.dice.loaded) == left < 30
    await (await tap(alice, BANELORD, control)).tap("Roll")
    assert "✓ Saved" in alice.text and len(battle.env.dice.loaded) == 2 * left - 30


@pytest.mark.parametrize("changed", [True, False])
async def test_an_undone_attack_starts_from_its_target_and_a_change_is_marked(
    battle, alice, changed
):
    battle.load_dice(1)
    await (await tap(alice, WARLORD, "L Arm: Hellstrike")).finish({"Target": QUESTOR})
    await undo(alice)
    await tap(alice, WARLORD, "L Arm: Hellstrike")
    options = alice.screen.questions[0].options
    assert [option["label"] for option in options if option.get("default")] == [QUESTOR]
    await alice.finish({"Target": REAVER} if changed else {})
    assert ("Changed after the dice were seen\nTarget" in battle.posts()[-1]) == changed
