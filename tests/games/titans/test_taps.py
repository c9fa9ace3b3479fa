"""The figures in docs/titans.md, and the way on from each receipt."""

from tests.games.titans.sample import BANELORD, QUESTOR, REAVER, WARLORD, begin, mark, tap, text


async def typical_battle(club, alice):
    """Two attacks, one of them a kill, two shields and a level by hand, and a repair."""
    await begin(club)
    club.load_dice(4, 4, 4, 1, 1, 1)
    await (await tap(alice, WARLORD, "L Cara: Death Storm")).tap("Roll")
    club.load_dice(5, 1, 6)
    await alice.tap("R Cara: Doom Burner")
    await alice.finish({"Target": QUESTOR, "What level": "Catastrophic"})
    for _ in range(2):
        await tap(alice, BANELORD, "Shield −")
    await mark(alice, BANELORD, "R Arm", "Major")
    club.load_dice(6, 6, *[1] * 8)
    await tap(alice, BANELORD, "Repair")
    await alice.run("postbattle", result="won")


async def test_a_typical_battle(war, alice, bob):
    before = len(war.messages())
    alice.start_counting()
    await typical_battle(war, alice)
    assert (alice.taps, len(alice.screens)) == (27, 15)
    await bob.run("postbattle")
    assert len(war.messages()) - before == 6, "the card, four sheets and one side's dice"
    card = war.read(war.card(1))
    assert f"Brass Host · 1 kill · no losses\n💥 {WARLORD} destroyed {QUESTOR}" in card.text
    assert card.phone_lines <= 15


async def test_what_level_is_the_newest_message_and_shows_the_dice(battle, alice):
    battle.load_dice(4, 4, 1, 6, 3, 6)
    await (await tap(alice, BANELORD, "L Arm: Doomfist, close")).tap("Roll")
    assert "[4] [4] → 2 hits" in alice.text
    for level in ("Cracked", "Major"):
        assert battle.newest(alice) is alice.message and "What level?" in alice.text
        await alice.tap(level)
    await alice.tap(BANELORD)
    assert battle.newest(alice) is alice.message and alice.text.startswith(BANELORD)
    assert "Head: Major" in text(battle, REAVER)


async def test_the_last_kill_offers_the_report(war, alice):
    await begin(war, theirs=[QUESTOR])
    war.load_dice(5, 1, 6)
    await (await tap(alice, WARLORD, "R Cara: Doom Burner")).finish({"What level": "Catastrophic"})
    await (await (await alice.tap("Report my side")).tap("I won")).finish()
    assert f"{WARLORD} destroyed {QUESTOR}" in war.read(war.card(1)).text


async def test_the_first_of_six_levels_is_asked_within_one_phone_screen(battle, alice):
    battle.load_dice(*[6] * 6)
    await tap(alice, WARLORD, "L Cara: Death Storm")
    await (await alice.tap(QUESTOR)).tap("Roll")
    assert alice.text.startswith("Hit 1 of 6") and alice.screen.phone_lines <= 12
    assert f"Hit 6 on {QUESTOR}" in battle.posts()[-1]
