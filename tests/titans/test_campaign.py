"""Titans, played through the real bot."""

import random
import re
from pathlib import Path

import pytest

import bot
from rules.registry import SYSTEMS
from tests.titans.sample import (
    BANELORD,
    QUESTOR,
    REAVER,
    WARLORD,
    add,
    begin,
    founded,
    join,
    largest,
    mark,
    mid_game,
    sheet,
    tap,
    under_way,
)


@pytest.fixture
async def war(club):
    await founded(club)
    return club


@pytest.fixture
async def battle(war):
    await begin(war)
    return war


def text(club, engine):
    return club.read(sheet(club, engine)).text


def records(roster):
    return {
        engine["name"]: [sum(s[key] for s in engine["record"]) for key in ("kills", "losses")]
        for engine in roster["engines"]
        if engine["record"]
    }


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
    assert len(battle.posts()) == posts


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


async def test_the_dice_that_levels_call_for_share_one_more_step(battle, alice):
    battle.load_dice(4, 4, 2, 6, 6, 6, 3, 4)
    await tap(alice, BANELORD, "L Arm: Doomfist, close")
    await alice.finish({"What level": "Major", "What level|2": "Catastrophic"})
    assert alice.steps == 2 + 2 + 1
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


async def test_a_warlords_sheet_is_one_page_however_damaged(club, alice):
    await under_way(club)
    await mid_game(club)
    for location in ("L Cara", "R Cara", "L Arm", "Tail", "Legs", "Head", "Reactor"):
        await mark(alice, WARLORD, location, "Major")
    assert "Page" not in text(club, WARLORD)
    assert max(map(len, text(club, WARLORD).splitlines())) <= 36
    labels = club.read(sheet(club, WARLORD)).labels
    assert {"Repair", "🎲 Power", "🎲 Move", "Take a hit"} <= set(labels)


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
    await alice.fill({"Engine name": "Cur", "Left Arm": "Another", "Right Arm": "Death Storm"})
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


@pytest.mark.parametrize("key", SYSTEMS)
def test_the_screens_and_services_name_no_game(key):
    root = Path(bot.__file__).parent
    files = [*root.glob("ui/**/*.py"), *root.glob("services/**/*.py")]
    name = re.compile(key.removesuffix("s"), re.IGNORECASE)
    assert files
    assert [file.name for file in files if name.search(file.read_text(encoding="utf-8"))] == []
