"""Nobody scrolls up the channel, and the channel reads in the order that things happened."""

import pytest

from tests.games.titans import sample
from tests.games.titans.sample import BANELORD, QUESTOR, REAVER, WARLORD, begin, mark, tap, text

DOOMFIST = "L Arm: Doomfist, close"


async def from_the_foot(player):
    """Tap the one button that the channel's last post has for everyone."""
    await player.tap("My engines", player.club.messages()[-1])
    assert player.club.newest(player) is player.message
    return player


async def roll(player, weapon, dice, answers=None):
    player.club.load_dice(*dice)
    await (await player.tap(weapon)).finish(answers)
    assert "✓ Saved" in player.text and not player.club.env.dice.loaded
    assert player.club.newest(player) is player.message


async def test_two_turns_from_a_players_own_last_screen_and_the_channels_last_post(
    battle, alice, bob
):
    # Turn 1
    await roll(await from_the_foot(alice), "L Arm: Doomfist", [4, 4, 4, 1, 1, 1])
    await alice.tap(WARLORD)
    await roll(
        alice, "L Cara: Death Storm", [5, 5, 1, 1, 1, 1, 1, 6], {"What level": "Superficial"}
    )
    await roll(alice, "R Cara: Doom Burner", [1], {"Target": QUESTOR})
    await roll(await from_the_foot(bob), "Carapace: Death Storm", [6, 6, 1, 1, 1, 1])
    await roll(await bob.tap(QUESTOR), "L Arm: Castigator", [6], {"Target": WARLORD})
    await roll(bob, f"Repair {REAVER}", [6, 6, *[1] * 6], {"Choose 2": ["Legs", "Shield 1"]})
    await roll(await from_the_foot(alice), "Repair", [6, *[1] * 9])
    await roll(alice, f"Repair {WARLORD}", [6, *[1] * 9])

    # Turn 2, in which Bob rolls real dice and Alice marks them.
    await (await from_the_foot(alice)).tap("Shield −")
    assert "4 up · 2 down" in alice.text
    await (await (await alice.tap(WARLORD)).tap("R Arm")).tap("Major")
    await roll(await alice.tap(WARLORD), "Again", [5, 1, 6], {"What level": "Catastrophic"})
    await roll(await from_the_foot(bob), "Again", [1] * 6)
    await roll(bob, f"Repair {REAVER}", [6, *[1] * 7])
    await roll(alice, f"Repair {BANELORD}", [6, 6, *[1] * 8])

    assert "Shields 6 up\n" in text(battle, BANELORD)
    assert "Doomfist: Major" in text(battle, WARLORD)
    assert "Shields 2 up · 2 down\nMove 20 cm" in text(battle, REAVER)
    assert "💥 Destroyed" in text(battle, QUESTOR)


async def test_every_kind_of_post_leads_each_player_to_their_own_engines(battle, alice, bob):
    carol = battle.player("carol")

    async def share():
        await (await alice.slash("roster show")).tap("Share")

    async def undo():
        await (await alice.slash("undo")).tap("Undo")

    for post in (
        lambda: tap(alice, WARLORD, "Repost"),
        lambda: alice.tap("Bring this card down", battle.card(1)),
        lambda: bob.slash("roll dice", expression="2d6"),
        lambda: sample.join(carol, "Rust Choir", "Legio Mortis", "Nurgle"),
        lambda: mark(alice, WARLORD, "Legs", "Catastrophic"),
        undo,
        share,
    ):
        last = battle.messages()[-1]
        await post()
        assert battle.messages()[-1] is not last
        assert (await from_the_foot(alice)).text.startswith(BANELORD)
        assert (await from_the_foot(bob)).text.startswith(REAVER)
    assert "not in a battle" in (await from_the_foot(carol)).refusal


async def test_posts_have_no_such_button_between_battles(war, alice):
    await alice.slash("roll dice", expression="2d6")
    assert not any("My engines" in war.read(message).labels for message in war.messages())


async def test_the_command_opens_them_and_help_names_it(war, alice, bob, olive):
    await (await alice.slash("battle start", opponent=bob)).finish()
    await (await (await bob.slash("titans sheet")).tap("Muster")).finish()
    await (await bob.slash("titans sheet", unit="Whis")).tap("Legs")
    await bob.tap("Major")
    await (await olive.slash("titans sheet", player=alice)).tap("Shield −")
    assert "Legs: Major" in text(war, QUESTOR)
    assert "5 up · 1 down" in text(war, BANELORD) and "5 up · 1 down" in olive.text
    assert "/titans sheet" in await (await alice.slash("help")).all_pages()
    await alice.slash("postbattle", result="won")
    assert (await bob.slash("titans sheet")).screen.labels == ["Correct", "Report my side", QUESTOR]


@pytest.mark.parametrize("engines", [3, 8])
async def test_a_large_battlegroups_sheets_and_receipts_are_one_page(war, alice, engines):
    names = [f"Engine {letter}" for letter in "ABCDEFGH"[: engines - 1]]
    for name in names:
        await sample.add(alice, name, "Banelord")
    await begin(war, [WARLORD, *names])
    for name in names:
        await tap(alice, name, "Shield −")
    await mark(alice, WARLORD, "Reactor", "Major")
    assert "Page" not in alice.text and len(alice.screen.labels) <= 7
    assert "Page" not in (await from_the_foot(alice)).text
    await alice.tap(names[-1])
    assert "Page" not in alice.text and "5 up · 1 down" in alice.text


async def test_a_kill_marked_by_hand_is_announced_and_so_is_its_undo(battle, alice, bob):
    await mark(bob, QUESTOR, "Head", "Catastrophic")
    assert battle.posts()[-1].startswith(f"{QUESTOR} is destroyed")
    assert battle.pinged()[-1] == [alice.id]
    await (await bob.slash("undo")).tap("Undo")
    assert f"Undone: {QUESTOR} is destroyed" in battle.posts()[-1]


async def test_an_engine_destroyed_again_is_the_channels_last_word(battle, alice, bob):
    for weapon in ("R Cara: Doom Burner", "L Arm: Hellstrike"):
        if "Hellstrike" in weapon:
            await tap(bob, QUESTOR, "Correct")
            await bob.finish({"Correct which": ["Legs"], "Legs": "Major"})
            await battle.restart()
        battle.load_dice(5, 1, 6)
        await tap(alice, WARLORD, weapon)
        await alice.finish({"Target": QUESTOR, "What level": "Catastrophic"})
    first, revived, again = battle.posts()[-3:]
    assert "Doom Burner" in first and "Hellstrike" not in first
    assert revived.startswith(f"{QUESTOR} is not destroyed")
    assert "[5] → 1 hit" in again and "💥 Destroyed" in again


async def test_a_result_brings_its_dice_along_if_anything_came_between(battle, alice, bob):
    battle.load_dice(4, 1, 1, 6, 1)
    await (await tap(alice, BANELORD, DOOMFIST)).tap("Roll")
    await (await tap(bob, REAVER, "L Arm: Doom Burner")).tap("Roll")
    await alice.tap("Major")
    dice, theirs, result = battle.posts()[-3:]
    assert "[4] [1] → 1 hit" in dice and "not finished" not in dice and "Legs: Major" not in dice
    assert "Doom Burner" in theirs
    assert "[4] [1] → 1 hit" in result and "Legs: Major" in result


async def test_a_full_message_never_parts_an_attack_from_its_dice(battle, alice):
    for _ in range(12):
        battle.load_dice(1)
        await (await tap(alice, WARLORD, "R Cara: Doom Burner")).tap("Roll")
    posts = battle.posts("🎲 Brass Host")
    assert len(posts) > 1 and sum(post.count("→ 0 hits") for post in posts) == 12
    assert all(post.count("→ 0 hits") == post.count("0 hits from 1") for post in posts)
