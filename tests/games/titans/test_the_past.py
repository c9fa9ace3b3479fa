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
