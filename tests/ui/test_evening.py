"""What a phone at the club shows: the way on in view, and a channel that stays readable."""

import pytest

from tests.games.champions.sample import join
from tests.games.crusade import sample as crusade
from tests.games.heresy import sample as heresy
from tests.games.titans import sample as titans

ROUTED = {"Which of yours": ["Slithering Bishop"]}
WON = {
    "Enemy: Slithering": "Routed by Thane Orla",
    "Victory": "Thane Orla",
    "2 upgrades": "Decide later",
}


async def rolled(alice, bob, answers=ROUTED):
    await alice.slash("postbattle", opponent=bob, result="lost")
    return await (await alice.finish(answers, until="Roll")).tap("Roll")


async def test_after_a_roll_the_next_screen_is_newest_and_shows_the_dice(league, alice, bob):
    league.load_dice(3)
    await alice.slash("postbattle", opponent=bob, result="lost")
    old = (await alice.finish(ROUTED, until="Roll")).message
    await alice.tap("Roll")
    assert league.newest(alice) is alice.message
    assert "[3] → Broken Weapons" in alice.text and "Confirm" in alice.screen.labels
    assert not league.still_there(old), "what is left above must not look like the end"


@pytest.mark.parametrize("restarted", [False, True])
async def test_what_follows_a_modal_comes_under_the_posts_made_while_it_was_open(
    club, alice, olive, restarted
):
    await crusade.founded(club)
    await olive.run("organiser next-round")
    await alice.navigate("help", "Round 1", "Start")
    assert alice.screen.is_modal and club.post("is open")
    if restarted:
        await club.restart()
    await alice.fill({})
    assert club.newest(alice) is alice.message and "Agendas" in alice.text


async def test_dice_that_answer_a_command_count_as_a_post_behind_a_modal(league, alice, bob):
    await (await alice.slash("roster show")).tap("Add a unit")
    await bob.slash("roll dice", expression="2d6")
    await alice.fill({"Unit name": "Ghouls"})
    assert league.newest(alice) is alice.message and "Ghouls" in alice.text


async def test_the_next_screen_comes_under_what_the_opponent_posted_meanwhile(league, alice, bob):
    await alice.slash("postbattle", opponent=bob, result="lost")
    old = (await alice.finish(ROUTED, until="Roll")).message
    await (await bob.slash("roster show")).tap("Share")
    await alice.tap("Back")
    assert league.newest(alice) is alice.message and not league.still_there(old)


async def test_a_screen_that_counts_stays_under_the_thumb_while_others_post(club, alice, bob):
    await crusade.founded(club)
    await alice.slash("postbattle", opponent=bob, result="won")
    counting = (await (await alice.fill({})).tap("Old Thunder")).message
    await bob.slash("roll dice", expression="2d6")
    await alice.tap("Old Thunder")
    assert alice.message is counting and "Old Thunder ×2" in alice.screen.labels


async def test_a_pad_comes_under_what_an_organisers_tally_posts(club, alice, bob, olive):
    await crusade.founded(club)
    await bob.slash("battle start", opponent=alice)
    await (await olive.slash("crusade tally", player=alice)).tap("Old Thunder")
    assert club.posts("1 kill") and "olive" in club.posts()[-1]
    assert club.newest(olive) is olive.message and "Old Thunder: 1 kill" in olive.text


async def test_unfinished_dice_say_so_and_continue_until_the_report_is_confirmed(
    league, alice, bob
):
    await rolled(alice, bob)
    dice = league.post("🎲")
    assert "Battle report: not finished" in league.read(dice).text
    assert "Only an organiser can act for alice" in (await bob.tap("Continue", dice)).refusal
    await (await alice.tap("Continue", dice)).tap("Confirm")
    assert "✓ Saved" in alice.text
    assert "not finished" not in league.read(dice).text and not league.read(dice).labels


async def test_continue_resumes_an_action_outside_a_battle_even_after_cancel(league, alice, olive):
    await olive.run(
        "organiser grant",
        {"Grant what": "Battle Honours", "Battle": 3, "Reason": "r"},
        player=alice,
    )
    league.load_dice(2)
    await (await (await alice.slash("champions upgrade")).tap("1 skill")).tap("Roll")
    await alice.tap("Cancel")
    await (await alice.tap("Continue", league.post("🎲"))).finish()
    assert "✓ Saved" in alice.text
    (dice,) = league.posts("next seal")
    assert "[2]" in dice and "not finished" not in dice


async def test_a_sides_seal_rolls_and_reveal_come_in_order_and_each_roll_checks(league, alice, bob):
    before = len(league.messages())
    await (await alice.slash("battle start", opponent=bob)).finish()
    league.load_dice(4, 3)
    await alice.slash("roll secret-mission")
    await (await rolled(alice, bob)).finish()
    seal, card, dice, ping = (league.read(message).text for message in league.messages()[before:])
    assert card.startswith("Battle 1") and "your side is waiting" in ping
    assert "🔒" in seal and "Roll 1 · " in seal and "Roll 2 · " not in seal
    assert all(part in dice for part in ("[3]", "Roll 2 · ", "🔓"))
    await bob.slash("roll verify", number=2)
    assert f"/{league.post('Roll 1 · ').id})" in bob.screen.markdown
    await (await bob.tap("Report my side", league.post("waiting"))).finish(WON)
    assert not league.posts("waiting"), "a ping that has been answered is taken down"


async def test_hours_later_the_dice_and_the_card_come_to_the_foot_of_the_channel(
    league, alice, bob
):
    await (await alice.slash("battle start", opponent=bob)).finish()
    league.load_dice(4)
    await alice.slash("roll secret-mission")
    await league.wait(3 * 3600)
    await (await rolled(alice, bob)).finish()
    sealed, card, dice, _ = (league.read(message).text for message in league.messages()[-4:])
    assert "🔒" in sealed and "Roll 2 · " in dice and "✓ reported" in card


async def test_a_musters_receipt_leads_on_to_the_report(league, alice, bob):
    await (await alice.slash("battle start", opponent=bob)).finish()
    assert "How did it end?" in (await alice.tap("Game over")).text


async def test_a_musters_receipt_comes_under_the_live_sheets_that_it_posts(club, alice, bob):
    await titans.founded(club)
    await (await alice.slash("battle start", opponent=bob)).finish()
    assert titans.sheet(club, titans.BANELORD)
    assert club.newest(alice) is alice.message and "Game over" in alice.screen.labels


async def test_a_muster_made_from_the_ping_gets_its_receipt(club, alice, bob):
    await heresy.founded(club)
    await alice.slash("battle start", opponent=bob)
    await (await bob.tap("Muster", club.post("is open"))).fill({})
    assert club.newest(bob) is bob.message and "Game over" in bob.screen.labels


async def test_a_ping_is_plain_text_that_a_lock_screen_can_show(league, alice, bob):
    await alice.slash("battle start", opponent=bob)
    ping = league.post("is open")
    assert ping.content.startswith(f"<@{bob.id}>, Battle 1 is open")
    assert league.read(ping).labels == ["Muster"]


async def test_report_on_the_rounds_post_knows_the_opponent(league, alice, olive):
    await olive.run("organiser next-round")
    alice.start_counting()
    await alice.tap("Report", league.post("Round 1"))
    assert "The Bloody Host v Ironwatch" in alice.text
    await alice.tap("I lost")
    assert alice.taps == 2 and alice.screen.in_flow


@pytest.mark.parametrize("command", ["help", "campaign show"])
async def test_report_is_a_tap_from_help_and_the_campaign(league, alice, command):
    assert "Who is the opponent?" in (await (await alice.slash(command)).tap("Report")).text


async def test_the_history_has_one_item_a_battle(league, alice, bob):
    await (await alice.slash("battle start", opponent=bob)).finish()
    await alice.run("postbattle", result="lost")
    await bob.run("postbattle", {"Victory": "Thane Orla", "1 upgrade": "Decide later"})
    for command in ("campaign history", "roster history"):
        assert (await alice.slash(command)).text.count("Battle 1") == 1
    await (await alice.slash("campaign history")).tap("Battle 1")
    assert "+1 survived" in alice.text


async def test_rosters_of_one_name_are_told_apart_by_their_players(league, bob, olive):
    carol = league.player("carol")
    await join(carol, "Ironwatch", "Captain", ["Pikes"])
    await carol.slash("postbattle", opponent=bob, result="lost")
    await carol.finish({"Which of yours": ["Pikes"]})
    assert "Ironwatch (bob) beat Ironwatch (carol)" in league.read(league.card(1)).text
    assert league.posts("🎲 Ironwatch (carol)") and league.posts("Ironwatch (carol) has reported")
    await olive.slash("organiser void", battle=1)
    assert {"Ironwatch (bob) won", "Ironwatch (carol) won"} <= {
        option["label"] for option in olive.screen.questions[0].options
    }
    assert "1. Ironwatch (bob)" in (await bob.slash("campaign standings")).text


async def test_units_of_one_name_keep_their_numbers_in_menus_dice_and_the_ledger(
    league, alice, bob
):
    await alice.run("roster add", {"Unit name": "Cackling Choir"})
    await (await rolled(alice, bob, {"Which of yours": ["Cackling Choir #2"]})).finish()
    details = (await bob.tap("Details", league.card(1))).text
    assert "Cackling Choir #1" in details and "Cackling Choir #2" in details


async def test_a_refused_pick_leaves_a_menu_that_can_be_picked_again(league, alice, bob):
    await alice.slash("postbattle", opponent=bob, result="lost")
    for _ in range(2):
        assert "Only an organiser" in (await bob.tap("Change or void", league.card(1))).refusal


async def test_a_post_that_discord_keeps_refusing_holds_up_no_other(league, alice):
    league.env.inject_error("POST", "/channels/*/messages", status=403, code=200000, times=1)
    await alice.run("roster add", {"Unit name": "Ghouls"})
    await alice.run("roster add", {"Unit name": "Wraiths"})
    assert league.posts("Wraiths") and not league.posts("Ghouls")
    await league.wait(20)
    assert league.posts("Ghouls")


async def test_a_post_whose_file_is_refused_goes_without_it(league, alice, bob):
    await alice.run("postbattle", opponent=bob, result="lost")
    await alice.slash("campaign standings")
    league.env.inject_error("POST", "/channels/*/messages", status=403, code=400001, times=1)
    await alice.tap("Share")
    assert not league.post("Standings").attachments


async def test_a_forged_count_is_refused(league, alice):
    await alice.navigate("roster show", "Rename", "Continue")
    custom_id = alice.result.modal["custom_id"].replace(":answer:", ":add:") + "0=0"
    assert "not on offer" in (await alice.forge(custom_id)).refusal


async def test_a_refused_pick_leaves_an_optional_menu_optional(league, alice, bob):
    await bob.run("postbattle", opponent=alice, result="draw")
    await alice.run("roster add", {"Unit name": "Ghouls"})
    assert "Did any of these fight?" in (await alice.slash("postbattle")).text
    earlier = alice.message
    await alice.run("postbattle")
    assert "finished or closed" in (await alice.tap("Ghouls", earlier)).refusal
    (menu,) = league.read(league.still_there(earlier)).menus
    assert (menu["min_values"], menu["required"]) == (0, False)
