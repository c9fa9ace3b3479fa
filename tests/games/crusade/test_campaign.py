"""A Crusade, played through the real bot."""

import pytest

from tests.games.crusade.sample import FIRST_BATTLE, founded, owe_an_honour, take_a_relic, under_way

DESTROYED = ["Commissar", "Iron Hounds", "Ash Walkers", "Hellhound", "Sentinels", "Chimera"]
KILLS = {"Varro": 1, "Iron Hounds": 1, "Kasrkin": 1, "Old Thunder": 3, "Hellhound": 1, "Mortar": 1}
XP_AFTER = [3, 1, 3, 2, 5, 3, 1, 1, 1, 1]


@pytest.fixture
async def crusade(club):
    await founded(club)
    await club.organiser.run("organiser table", {"Agendas": "Hold\nSlay\nScout"}, name="agendas")
    return club


async def xp(player):
    return [unit["xp"] for unit in (await player.export())["units"]]


async def pick(player, prompt, label):
    menu = next(menu for menu in player.screen.menus if menu["placeholder"] == prompt)
    await player.use(menu, [next(o["value"] for o in menu["options"] if label in o["label"])])


async def tallied(club, alice, bob):
    await (await alice.slash("battle start", opponent=bob)).finish({"Agendas": ["Hold", "Slay"]})
    await alice.tap("Tally", club.card(1))
    taps = [("Destroyed", name) for name in DESTROYED]
    taps += [("+1 kill", name) for name, kills in KILLS.items() for _ in range(kills)]
    taps += [("+1 XP: Hold", name) for name in ("Iron Hounds", "Iron Hounds", "Ash Walkers")]
    taps += [("+1 XP: Slay", name) for name in ("Varro", "Varro", "Kasrkin", "Old Thunder")]
    for prompt, name in taps:
        await pick(alice, prompt, name)


async def test_a_battle_tallied_live_takes_at_most_4_steps_after_the_game(crusade, alice, bob):
    await tallied(crusade, alice, bob)
    assert "8 kills · 6 lost" in crusade.read(crusade.card(1)).text
    crusade.load_dice(2, 3, 4, 5, 6, 1)
    await alice.run("postbattle", {"Marked": "Kasrkin", "Failed": "Fatigued"}, result="won")
    assert alice.steps <= 4
    assert await xp(alice) == XP_AFTER


async def test_game_over_on_the_pad_takes_4_steps_with_the_result(crusade, alice, bob):
    await tallied(crusade, alice, bob)
    await pick(alice, "Marked for Greatness", "Kasrkin")
    crusade.load_dice(*[6] * 6)
    alice.steps = 0
    await (await (await alice.tap("Game over")).tap("I won")).finish()
    assert alice.steps <= 4
    assert await xp(alice) == XP_AFTER


async def test_a_tally_can_be_taken_back_on_the_pad_or_corrected_in_the_report(crusade, alice, bob):
    await (await alice.slash("battle start", opponent=bob)).finish({"Agendas": ["Hold", "Slay"]})
    await alice.slash("crusade tally")
    for prompt, name in [("Destroyed", "Chimera"), *[("+1 kill", "Kasrkin")] * 3]:
        await pick(alice, prompt, name)
    await alice.tap("Take one back")
    await pick(alice, "Not destroyed", "Chimera")
    await pick(alice, "−1 kill", "Kasrkin")
    assert alice.text.endswith("Kasrkin: 2 kills")
    answers = {"Anything else": ["Correct"], "Kills": {"Kasrkin": 6}}
    await alice.run("postbattle", answers, result="lost")
    assert await xp(alice) == [1, 1, 1, 1, 3, 1, 1, 1, 1, 1]


async def test_a_plain_lost_battle_takes_at_most_3_steps(crusade, alice, bob):
    await alice.run("postbattle", opponent=bob, result="lost")
    assert alice.steps <= 3
    assert await xp(alice) == [1] * 10


async def test_a_units_card_explains_its_xp_battle_by_battle(crusade, alice, bob):
    crusade.load_dice(4, 1)
    await alice.run("postbattle", FIRST_BATTLE, opponent=bob, result="won")
    await alice.slash("postbattle", opponent=bob, result="lost")
    await (await alice.tap("Another game")).finish()
    card = (await alice.slash("roster show", unit="Old Thunder")).text
    assert "7/16 XP · Blooded" in card
    assert "Brutal and Heirloom (Battle cannon)\nStrength +1\nAttacks +1" in card
    assert "+1 XP · Battle 2 v Gutrippa's Mob\n+1 for fighting" in card
    assert (
        "+6 XP · Battle 1 v Gutrippa's Mob\n+1 for fighting\n+1 for 3 kills (3 in all)\n"
        "+3 for being Marked\n+1 for Mission Focussed"
    ) in card


async def test_cancel_and_undo_give_an_honour_no_new_roll_and_no_other_table(crusade, alice):
    await owe_an_honour(crusade)
    crusade.load_dice(1, 2, 5, 6)
    answers = {"Which Battle Honour": "Roll Weapon", "Which weapon": "Hot-shot"}
    await (await alice.slash("crusade honours")).finish(answers, until="Confirm")
    await alice.tap("Cancel")
    for _ in range(2):
        await alice.run("crusade honours", {"Which weapon": "Hot-shot"})
        assert "Finely Balanced and Brutal" in crusade.posts()[-1]
        await (await alice.slash("undo")).tap("Undo")


async def test_a_relic_calls_the_organiser_who_can_move_it_in_one_entry(crusade, alice, bob, olive):
    await take_a_relic(crusade)
    assert crusade.pinged()[-1] == [olive.id]
    await olive.run("crusade theft", {"Its new bearer": "Boss", "How was it": "Krumped for it."})
    assert (await bob.slash("crusade relics")).text.endswith(
        "Found at Ashfall. Krumped for it.\n"
        "Bearers: Castellan Varro (Varro's 9th) → Boss Gutrippa (Gutrippa's Mob)"
    )
    assert "Only an organiser" in (await bob.slash("crusade theft")).refusal
    await (await olive.slash("undo")).tap("Undo")
    assert [len((await p.export())["units"][0]["honours"]) for p in (alice, bob)] == [1, 0]


async def test_a_requisition_is_a_tap_away_from_a_units_card(crusade, alice):
    await alice.slash("roster show", unit="Castellan Varro")
    await alice.tap("Renowned Heroes")
    await alice.finish({"Enhancement": "Grand Strategist", "The Enhancement's": 15})
    assert "1,000/1,000 pts · 4 RP" in (await alice.slash("roster show")).text


async def test_one_players_undo_does_not_wait_on_the_others_report(crusade, alice, bob):
    await alice.run("postbattle", opponent=bob, result="won")
    await bob.run("postbattle")
    await (await alice.slash("undo")).tap("Undo")
    assert (await xp(alice), await xp(bob)) == ([0] * 10, [1] * 6)


@pytest.mark.parametrize(("lost", "differ"), [(["Trukk"], True), (["Trukk", "Nobz"], False)])
async def test_the_card_says_when_kills_outnumber_the_enemys_losses(
    crusade, alice, bob, lost, differ
):
    kills = {"Kills": {"Kasrkin": 2}}
    await alice.run("postbattle", kills, opponent=bob, result="won")
    assert "The reports differ" not in crusade.read(crusade.card(1)).text
    await bob.slash("postbattle")
    assert "The enemy reports 2 kills." in str(bob.screen.components)
    crusade.load_dice(*[6] * len(lost))
    await bob.finish({"Which were destroyed": lost})
    difference = "The reports differ\n2 kills, says Varro's 9th. 1 unit lost, says Gutrippa's Mob."
    assert (difference in crusade.read(crusade.card(1)).text) == differ


async def test_the_same_unit_picked_twice_on_the_pad_counts_twice(crusade, alice, bob):
    await alice.slash("battle start", opponent=bob)
    await alice.slash("crusade tally")
    for _ in range(2):
        await pick(alice, "+1 kill", "Kasrkin")
    assert "Kasrkin: 2 kills" in alice.text


async def tally_meanwhile(alice, *picks):
    """Use the pad, and come back to the screen that was open."""
    screen = alice.message
    await alice.slash("crusade tally")
    for prompt, name in picks:
        await pick(alice, prompt, name)
    return screen


async def test_a_mark_tallied_during_the_preview_is_not_lost(crusade, alice, bob):
    await (await alice.slash("battle start", opponent=bob)).finish({"Agendas": ["Hold", "Slay"]})
    await tally_meanwhile(alice, ("+1 kill", "Kasrkin"))
    await (await alice.slash("postbattle", result="lost")).finish(until="Confirm")
    await alice.tap("Confirm", await tally_meanwhile(alice, ("Marked for Greatness", "Chimera")))
    assert "Something changed since that preview" in alice.text
    await alice.tap("Confirm")
    assert await xp(alice) == [*[1] * 9, 4]


@pytest.mark.parametrize("live", [True, False])
async def test_later_tallies_add_to_what_the_report_was_told(crusade, alice, bob, live):
    await (await alice.slash("battle start", opponent=bob)).finish({"Agendas": ["Hold", "Slay"]})
    answers = {"Kills": {"Kasrkin": 5}}
    if live:
        await tally_meanwhile(alice, ("+1 kill", "Kasrkin"))
        answers["Anything else"] = ["Correct"]
    await (await alice.slash("postbattle", result="lost")).finish(answers, until="Confirm")
    picks = [("+1 kill", "Kasrkin"), ("+1 kill", "Varro"), ("+1 XP: Slay", "Hellhound")]
    await tally_meanwhile(alice, *picks, ("Destroyed", "Chimera"))
    crusade.load_dice(6)
    await alice.run("postbattle")
    units = (await alice.export())["units"]
    assert [unit["kills"] for unit in units] == [1, 0, 0, 0, 6, 0, 0, 0, 0, 0]
    assert await xp(alice) == [1, 1, 1, 1, 3, 1, 2, 1, 1, 1]
    assert crusade.posts("[6] → passed")


async def test_tallies_with_no_muster_still_ask_who_fought(crusade, alice, bob):
    await bob.slash("battle start", opponent=alice)
    await alice.tap("Tally", crusade.card(1))
    await pick(alice, "+1 kill", "Kasrkin")
    await (await alice.tap("Game over")).tap("I won")
    await alice.finish({"Which units fought": ["Varro"]})
    assert await xp(alice) == [1, 0, 0, 0, 1, 0, 0, 0, 0, 0]


async def test_kills_are_asked_once_of_the_army_and_can_be_taken_back(crusade, alice, bob):
    await alice.slash("postbattle", opponent=bob, result="lost")
    assert "Which destroyed" not in alice.text
    await alice.fill({"Which units fought": ["Kasrkin", "Chimera"]})
    (kills,) = alice.screen.questions
    assert [button["label"] for button in kills.options] == ["Kasrkin", "Chimera"]
    for label in ["Kasrkin", "Chimera", "Take one back", "−1 Chimera"]:
        await alice.tap(label)
    await alice.finish()
    assert [unit["kills"] for unit in (await alice.export())["units"]] == [*[0] * 4, 1, *[0] * 5]


async def test_an_opponent_can_read_a_rosters_honours_and_scars(club, alice, bob):
    await under_way(club)
    sheet = (await bob.slash("roster show", player=alice)).text
    assert "Honour: Brutal and Heirloom (Battle cannon)" in sheet
    assert "Scar: Crippling Damage" in sheet


async def test_manage_server_is_offered_the_theft_button(crusade, bob):
    await take_a_relic(crusade)
    for player, offered in ((crusade.player("ada", admin=True), True), (bob, False)):
        assert ("Theft" in (await player.slash("crusade relics")).screen.labels) == offered


async def test_namesakes_keep_their_numbers_in_the_dice_and_the_news(crusade, alice, bob):
    await alice.run("roster edit", {"Name": "Chimera"}, unit="Hellhound")
    crusade.load_dice(1, 3)
    await alice.run("postbattle", {"Which were": ["Chimera #2"]}, opponent=bob, result="lost")
    assert "Chimera #2" in crusade.posts("next seal")[0]
    assert "🩹 Chimera #2: Fatigued" in crusade.read(crusade.card(1)).text
