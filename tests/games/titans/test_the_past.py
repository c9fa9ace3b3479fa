"""Undo and Amend, where sheets and records are concerned."""

from tests.games.titans.sample import (
    BANELORD,
    QUESTOR,
    REAVER,
    WARLORD,
    begin,
    mark,
    records,
    tap,
    text,
    under_way,
)


async def test_a_shot_at_another_engine_does_not_block_an_undo(battle, alice, bob):
    await mark(alice, BANELORD, "Legs", "Major")
    battle.load_dice(6)
    await (await tap(bob, REAVER, "L Arm: Doom Burner")).finish({"Target": WARLORD})
    assert "✓ Undone" in (await (await alice.slash("undo")).tap("Undo")).text
    assert "Move 15 cm" in text(battle, BANELORD)
    assert "5 up · 1 down" in text(battle, WARLORD)


async def test_an_amended_kill_moves_between_cards_and_leaves_open_sheets_alone(club, alice):
    await under_way(club)
    await begin(club)
    await mark(alice, BANELORD, "Legs", "Major")
    await (await alice.tap("Amend", club.card(1))).finish({"Who destroyed": WARLORD})
    assert records(await alice.export()) == {BANELORD: [0, 0], WARLORD: [1, 0]}
    for engine, kills in ((BANELORD, 0), (WARLORD, 1)):
        card = await (await alice.slash("roster show", unit=engine)).all_pages()
        assert (card.count("Battle 1 v"), card.count(f"Kill: {QUESTOR}")) == (1, kills)
    assert "Legs: Major" in text(club, BANELORD)


async def test_a_shot_that_only_dropped_its_shield_does_not_block_an_undo(battle, alice, bob):
    await mark(alice, BANELORD, "Legs", "Major")
    battle.load_dice(6)
    await (await tap(bob, REAVER, "L Arm: Doom Burner")).finish({"Target": BANELORD})
    await alice.slash("undo")
    assert "✓ Undone" in (await alice.tap("Undo")).text
    assert "5 up · 1 down\nMove 15 cm" in text(battle, BANELORD)


async def test_a_later_mark_on_the_same_sheet_does_not_block_an_undo(battle, alice):
    first = (await mark(alice, BANELORD, "Legs", "Major")).message
    await mark(alice, BANELORD, "R Arm", "Major")
    assert "✓ Undone" in (await (await alice.tap("Undo", first)).tap("Undo")).text
    assert "Legs" not in text(battle, BANELORD) and "Hellstrike: Major" in text(battle, BANELORD)


async def test_an_attack_that_was_repaired_is_for_its_targets_player_to_correct(battle, alice, bob):
    battle.load_dice(6, 1, 1, 1, 1, 1, 1, 6)
    await tap(alice, WARLORD, "L Cara: Death Storm")
    await alice.finish({"Target": QUESTOR, "What level": "Superficial"})
    await tap(bob, QUESTOR, "Repair")
    assert "so ask the target's player to tap Correct" in (await alice.slash("undo")).refusal
    await bob.run("postbattle", result="won")
    assert (await alice.slash("undo")).screen.labels == ["Ask an organiser"]


async def test_a_mark_that_an_attack_depends_on_leads_to_correct(battle, alice, bob):
    await tap(bob, REAVER, "Shield −")
    battle.load_dice(6, 6, 6, 6, 1, 1, 6, 6)
    await (await tap(alice, WARLORD, "L Cara: Death Storm")).finish({"What level": "Major"})
    await (await bob.slash("undo")).tap("Correct")
    answers = {"Which engine": REAVER, "Correct which": ["Shields"], "Shields: which": "Tap 1"}
    await bob.finish(answers)
    assert "Major" not in text(battle, REAVER)
