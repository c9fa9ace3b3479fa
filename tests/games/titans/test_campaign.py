"""Titans, played through the real bot."""

import random

import pytest

from tests.games.titans.sample import (
    BANELORD,
    QUESTOR,
    REAVER,
    WARLORD,
    add,
    begin,
    join,
    largest,
    records,
    sheet,
    tap,
    text,
)


async def test_a_banelord_duels_a_reaver_and_a_questor_to_a_reactor_explosion(war, alice, bob):
    async def play(player, engine, control, dice, answers=None):
        war.load_dice(*dice)
        await (await tap(player, engine, control)).finish(answers)
        assert not war.env.dice.loaded

    await begin(war, ours=[BANELORD])

    # Turn 1: the Slaanesh engines strip every shield, and the Banelord answers.
    await play(bob, REAVER, "Carapace: Death Storm", [4, 4, 5, 6, 6, 2])
    await play(bob, QUESTOR, "L Arm: Castigator", [4])
    await play(bob, REAVER, "L Arm: Doom Burner", [5, 2, 6], {"What level": "Superficial"})
    assert "0 up · 6 down" in text(war, BANELORD)
    salvo = {"Target": QUESTOR, "Missiles": "4", "Closest weapon": "L Arm: Catastrophic"}
    await play(alice, BANELORD, "Carapace: Havoc", [5, 4, 6, 3], salvo)
    assert "Move 20 cm" in text(war, QUESTOR), "the Catastrophic arm spread to the legs"
    repairs = {"Choose 3": ["Shield 1", "Shield 2", "Shield 3"]}
    await play(alice, BANELORD, "Repair", [4, 5, 6, 1, 1, 2, 2, 3, 3, 3], repairs)

    await war.restart()

    # Turn 2: the reactor fails the Hellstrike, so the Banelord closes in.
    await play(alice, BANELORD, "🎲 Power", [4, 6, 1, 4, 5])
    assert "Out of action\nRA · Hellstrike: no power" in text(war, BANELORD)
    await play(bob, REAVER, "R Arm: Energy Whip", [6, 1, 1, 1, 1, 5], {"What level": "Cracked"})
    blow = {"Target": REAVER, "Its facing": "Rear", "What level": "Catastrophic"}
    await play(alice, BANELORD, "L Arm: Doomfist, close", [6, 2, 3, 6], blow)
    assert "💥 Exploded" in text(war, REAVER)

    war.restart_between_steps = True
    inside = {BANELORD: "Front", QUESTOR: "Side", "What level": "Catastrophic"}
    await play(bob, REAVER, "Roll the blast", [3, 3, 4, 4, 2, 1, 1, 6], inside)
    war.restart_between_steps = False
    assert "The blast reaches 14 cm" in war.posts()[-1]
    assert "0 up · 6 down" in text(war, BANELORD)
    assert "💥 Destroyed" in text(war, QUESTOR)

    await alice.run("postbattle", result="won")
    await bob.run("postbattle")
    assert records(await alice.export()) == {BANELORD: [1, 0]}
    assert records(await bob.export()) == {REAVER: [0, 1], QUESTOR: [0, 1]}
    assert "Havoc Rack: 2 left" in text(war, BANELORD)
    assert war.read(sheet(war, BANELORD)).labels == []


async def test_a_lost_battle_with_no_loss_takes_at_most_three_steps(war, alice, bob):
    await alice.run("postbattle", opponent=bob, result="lost")
    assert alice.steps <= 3
    assert records(await alice.export()) == {BANELORD: [0, 0], WARLORD: [0, 0]}
    assert not war.posts("Shields"), "a cold report posts no sheets"
    await bob.run("postbattle")
    await begin(war)
    await bob.run("postbattle", result="lost")
    assert bob.steps <= 3


async def test_the_largest_battlegroups_report_a_plain_loss_in_three_steps(war):
    carol, dave = war.player("carol"), war.player("dave")
    for player in (carol, dave):
        await largest(war, player, random.Random(1))
    await carol.run("postbattle", opponent=dave, result="lost")
    assert carol.steps <= 3


async def test_the_second_report_starts_from_the_first_and_the_card_shows_a_difference(
    war, alice, bob
):
    kill = {"Which of theirs": [QUESTOR], "Who destroyed": WARLORD}
    await alice.run("postbattle", kill, opponent=bob, result="won")
    await bob.slash("postbattle")
    assert [o["label"] for o in bob.screen.questions[1].options if o.get("default")] == [QUESTOR]
    assert f"Brass Host claims {QUESTOR}." in str(bob.screen.components)
    await bob.finish({"Which of yours": []})
    assert f"{QUESTOR}: destroyed, says Brass Host. Not so" in war.read(war.card(1)).text


async def test_a_battle_against_a_guest(war, alice):
    await alice.slash("battle start", opponent=war.player("gus"))
    await (await alice.tap("Play as a guest")).finish({"Which engines": [WARLORD]})
    war.load_dice(4)
    await (await tap(alice, WARLORD, "L Arm: Hellstrike")).tap("Roll")
    assert "1 hit from 1, Strength 7" in war.posts()[-1]
    war.load_dice(1, 5)
    await tap(alice, WARLORD, "Take a hit")
    await alice.finish({"Strength": "8", "Hits": "7", "What level": "Major"})
    assert "0 up · 6 down\nMove 10 cm" in text(war, WARLORD)
    await alice.run("postbattle", {"Guest's engines": "2"}, result="won")
    assert records(await alice.export()) == {WARLORD: [2, 0]}


async def test_an_imperial_weapon_fires_once_its_figures_are_entered(war, alice, bob):
    await add(alice, "Rend", "Lord of Battle", {"Left Arm": "Chainfist", "Right Arm": "Hellblades"})
    assert "Enter Chainfist" in alice.screen.labels
    await begin(war)
    assert "no figures for the Chainfist" in (await tap(alice, "Rend", "L Arm: Chainfist")).text
    await alice.tap("Enter its figures")
    await alice.finish({"Swiftness": "4", "Attacks": "3", "Strength": "8"})
    assert "not entered" not in str(war.read(sheet(war, "Rend")).components)
    war.load_dice(1, 1, 1)
    await (await tap(alice, "Rend", "L Arm: Chainfist")).tap("Roll")
    assert "0 hits from 3, Strength 8" in war.posts()[-1]
    assert (
        "Swiftness 4 · Attacks 3 · Str 8" in (await bob.slash("titans weapon", name="chain")).text
    )

    typed = {"Weapon name": "Inferno Gun", "Range": 30, "Rate of fire": "D6", "Strength": "4"}
    await bob.run("titans profile", {"Which weapon": "Another", **typed})
    assert "Inferno Gun" in await alice.suggestions("titans weapon", "name", "inf")


async def test_an_illegal_typed_weapon_is_refused_over_its_form(war, alice):
    await (await alice.slash("roster add")).tap("Warhound")
    await (await alice.tap("Continue")).fill(
        {"Engine name": "Cur", "Left Arm": "Another", "Right Arm": "Death Storm"}
    )
    await (await alice.tap("Continue")).fill({"Weapon name": "hellstrike cannon"})
    assert "A Warhound can't carry a Hellstrike Cannon, so choose another weapon." in alice.text


async def test_a_battlegroup_needs_an_engine_to_start_a_battle(war, bob):
    carol = war.player("carol")
    await join(carol, "The Pox", "Fire Masters", "Nurgle")
    assert "no engine fit to fight" in (await carol.slash("battle start", opponent=bob)).refusal
    await (await carol.slash("roster show")).tap("Legion")
    await carol.finish({"Legion": "Another", "Legion name": "Legio Morbidus", "Colours": "rust"})
    assert "Legio Morbidus · Nurgle\nColours: rust" in (await carol.slash("roster show")).text


@pytest.mark.parametrize("system", [None, "champions"])
async def test_look_ups_need_no_titans_campaign(club, alice, system):
    if system:
        await club.start(system)
    classes = await alice.suggestions("titans datasheet", "name")
    assert len(classes) == 8
    for name, value in classes.items():
        assert (await alice.slash("titans datasheet", name=value)).text.startswith(name)
    assert "3–4: Lower Torso, Armour 13" in alice.text
    await alice.slash("titans weapon", name="plague")
    assert "30–90 cm · Acc −1 · RoF D6 · Str 5" in alice.text
    assert "No weapon here matches" in (await alice.slash("titans weapon", name="bolter")).refusal
    assert "Major: D3 shields destroyed" in (await alice.slash("titans damage")).text


async def test_an_organiser_closes_a_side_with_defaults(war, alice, bob, olive):
    kill = {"Which of theirs": [QUESTOR], "Who destroyed": WARLORD}
    await alice.run("postbattle", kill, opponent=bob, result="won")
    await (await olive.tap("Close with defaults", war.card(1))).finish()
    assert records(await bob.export()) == {REAVER: [0, 0], QUESTOR: [0, 1]}


async def test_in_doubles_a_kill_goes_to_the_ally_who_made_it(battle, alice, bob):
    carol = battle.player("carol")
    await join(carol, "The Pox", "Fire Masters", "Nurgle")
    await add(carol, "Pincer", "Subjugator")
    await (await alice.tap("Add ally", battle.card(1))).finish()
    await (await carol.tap("Muster", battle.card(1))).finish()
    battle.load_dice(4, 1, 6)
    await (await tap(carol, "Pincer", "L Arm: Hellslicer")).finish({"What level": "Catastrophic"})
    await alice.run("postbattle", result="won")
    for player in (bob, carol):
        await player.run("postbattle")
    assert records(await alice.export()) == {BANELORD: [0, 0], WARLORD: [0, 0]}
    assert records(await carol.export()) == {"Pincer": [1, 0]}
    assert records(await bob.export()) == {REAVER: [0, 1], QUESTOR: [0, 0]}
