"""Marks and attacks from the sheets in the channel, and the steps that each takes."""

import pytest

from tests.games.titans.sample import (
    BANELORD,
    QUESTOR,
    REAVER,
    WARLORD,
    mark,
    mid_game,
    sheet,
    tap,
    text,
    under_way,
)


@pytest.mark.parametrize(
    ("location", "level", "shown"),
    [
        ("Legs", "Major", "Move 10 cm"),
        ("VSG", "Major, D3 of 2", "Shields 4 up · 2 lost"),
        ("L Arm", "Catastrophic", "Hellstrike: Catastrophic"),
        ("Reactor", "Catastrophic", "Exploded"),
    ],
)
async def test_marking_damage_by_hand_takes_two_steps(battle, alice, location, level, shown):
    posts = len(battle.posts())
    await mark(alice, WARLORD, location, level)
    assert alice.steps == 2
    assert shown in text(battle, WARLORD)
    assert len(battle.posts()) == posts + (shown == "Exploded"), "only a kill is posted"


async def test_a_shield_or_a_missile_takes_one_step_and_can_be_undone(battle, alice):
    for label, shown in [
        ("Shield −", "5 up · 1 down"),
        ("Shield +", "Shields 6 up\n"),
        ("Missile −", "Havoc Rack: 5 left"),
    ]:
        await tap(alice, BANELORD, label)
        assert alice.steps == 1
        assert shown in text(battle, BANELORD)
    await (await alice.slash("undo")).tap("Undo")
    assert "Havoc Rack: 6 left" in text(battle, BANELORD)


async def test_a_repeat_attack_takes_two_steps_and_one_for_each_hit_through(battle, alice):
    battle.load_dice(*[1] * 6)
    await tap(alice, WARLORD, "L Cara: Death Storm")
    await alice.finish({"Target": QUESTOR, "Its facing": "Side", "Modifier": "−1"})

    battle.load_dice(4, 4, 4, 4, 4, 4)
    await (await tap(alice, WARLORD, "Again")).tap("Roll")
    assert alice.steps == 2
    assert "0 hits from 6" in battle.posts()[-1]

    battle.load_dice(5, 6, 1, 1, 1, 1, 3, 6, 4, 5)
    await (await tap(alice, WARLORD, "R Arm: Doomfist")).tap("Roll")
    assert "D6 6 + Str 6 − Armour 10" in alice.text
    assert not alice.screen.onward, "no level is suggested without the organiser's margins"
    await (await alice.tap("Superficial")).tap("R Arm: Major")
    assert alice.steps == 2 + 2
    assert "Move 20 cm" in text(battle, QUESTOR)
    assert "RA · Castigator: Major" in text(battle, QUESTOR)


async def test_the_dice_that_levels_call_for_cost_no_step(battle, alice):
    battle.load_dice(4, 4, 2, 6, 6, 6, 3, 4)
    await tap(alice, BANELORD, "L Arm: Doomfist, close")
    await alice.finish({"What level": "Major", "What level|2": "Catastrophic"})
    assert alice.steps == 2 + 2
    assert "1 up · 3 lost\nMove 15 cm" in text(battle, REAVER)


async def test_the_organisers_margins_light_up_the_level(battle, alice, olive):
    for level, margin in [("Cracked", 0), ("Superficial", 1), ("Major", 3), ("Catastrophic", 5)]:
        name = f"Margin for {level}"
        await olive.run("organiser settings", {"Change which": name, name: margin})
    battle.load_dice(4, 1, 1, 6)
    await (await tap(alice, BANELORD, "L Arm: Doomfist, close")).tap("Roll")
    assert [button["label"] for button in alice.screen.onward] == ["Major"]


async def test_a_rolled_attack_can_be_resumed_but_not_cancelled(battle, alice):
    battle.load_dice(4, 1, 1, 6)
    await (await tap(alice, BANELORD, "L Arm: Doomfist, close")).tap("Roll")
    assert not {"Cancel", "Back"} & set(alice.screen.labels)
    await battle.restart()
    await tap(alice, WARLORD, "L Cara: Death Storm")
    assert "Legs: margin +3" in alice.text
    await alice.tap("Major")
    assert "Legs: Major" in text(battle, REAVER)


async def test_dice_rolled_at_a_target_never_pass_to_its_neighbour(battle, alice, bob):
    battle.load_dice(4, 1, 1, 6)
    await (await tap(alice, BANELORD, "L Arm: Doomfist, close")).tap("Roll")
    await mark(bob, REAVER, "Head", "Catastrophic")
    await alice.tap("Major")
    assert alice.text == f"{REAVER} is already destroyed, so attack another engine."
    assert "Major" not in text(battle, QUESTOR)


async def test_an_attack_takes_dice_rolled_at_the_table(battle, alice):
    await tap(alice, BANELORD, "L Arm: Doomfist, close")
    for faces in ("6 2", "1 6"):
        await (await alice.tap("I rolled at the table")).fill({"Faces": faces})
    await alice.tap("Major")
    assert "Legs: Major" in text(battle, REAVER)
    assert "Rolled at the table" in battle.posts()[-1]


async def test_both_players_marking_at_once_lose_nothing(battle, alice, bob):
    stale = next(b for b in battle.read(sheet(battle, REAVER)).buttons if b["label"] == "Shield −")
    await tap(alice, BANELORD, "Legs")
    await tap(bob, REAVER, "Head")
    await alice.tap("Major")
    await bob.tap("Superficial")

    # Bob marks the Reaver while Alice has yet to give the level of her hit on it.
    battle.load_dice(4, 1, 1, 6)
    await (await tap(alice, BANELORD, "L Arm: Doomfist, close")).tap("Roll")
    await bob.forge(stale["custom_id"])
    await tap(bob, REAVER, "Carapace")
    await alice.tap("Major")
    await bob.tap("Cracked")
    await bob.forge(stale["custom_id"])

    assert "Legs: Major" in text(battle, BANELORD)
    for kept in ("2 up · 2 down", "Legs: Major", "Head: Superficial", "Death Storm: Cracked"):
        assert kept in text(battle, REAVER)


async def test_only_its_owner_or_an_organiser_marks_a_sheet(battle, bob, olive):
    assert "Only an organiser can act for alice" in (await tap(bob, WARLORD, "Shield −")).refusal
    await tap(olive, WARLORD, "Shield −")
    assert "5 up · 1 down" in text(battle, WARLORD)
    assert "olive for alice" in battle.posts()[-1]


async def test_one_button_moves_a_sheet_to_the_foot_of_the_channel(battle, alice):
    await tap(alice, BANELORD, "Repost")
    assert battle.posts()[-1].startswith(BANELORD)
    assert len(battle.posts("Banelord · Brass Host")) == 1


async def test_a_wrong_mark_is_corrected_from_the_sheet_and_after_the_result(battle, alice):
    await mark(alice, WARLORD, "Legs", "Catastrophic")
    await tap(alice, WARLORD, "Correct")
    await alice.finish({"Correct which": ["Legs"], "Legs": "Major"})
    assert "Move 10 cm" in text(battle, WARLORD)
    await alice.slash("postbattle", result="draw")
    await alice.run("titans correct", {"Correct which": ["Legs"], "Legs": "No damage"}, unit="Dies")
    assert "Move 15 cm" in text(battle, WARLORD)


async def test_a_warlords_sheet_is_one_page_however_damaged(club, alice):
    await under_way(club)
    await mid_game(club)
    for location in ("L Cara", "R Cara", "L Arm", "Tail", "Legs", "Head", "Reactor"):
        await mark(alice, WARLORD, location, "Major")
    assert "Page" not in text(club, WARLORD)
    assert max(map(len, text(club, WARLORD).splitlines())) <= 36
    labels = club.read(sheet(club, WARLORD)).labels
    assert {"Repair", "🎲 Power", "🎲 Move", "Take a hit"} <= set(labels)


async def test_a_target_changed_after_its_dice_is_marked_even_with_another_attack_between(
    battle, alice
):
    battle.load_dice(*[1] * 7)
    await (await tap(alice, WARLORD, "L Cara: Death Storm")).finish(
        {"Target": QUESTOR, "Its facing": "Side"}
    )
    await (await alice.slash("undo")).tap("Undo")
    await (await tap(alice, WARLORD, "R Cara: Doom Burner")).finish(
        {"Target": QUESTOR, "Its facing": "Side"}
    )
    await (await tap(alice, WARLORD, "L Cara: Death Storm")).finish({"Its facing": "Rear"})
    assert "Changed after the dice were seen\nIts facing" in battle.posts("🎲")[-1]
