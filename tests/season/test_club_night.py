"""What happens to a battle on a real club night."""

from rules.engine.sheets import Target, do
from tests.games.champions.sample import join

WON = {"Victory": "Cackling Choir"}


def card(club, battle=1):
    return club.read(club.card(battle)).text


async def record(player):
    return (await player.slash("roster show")).text.splitlines()[1].partition(" · ")[2]


async def with_carol(club):
    await join(club.player("carol"), "Greenskins", "Gorp", ["Ax"])
    return club.player("carol")


async def test_two_players_reporting_one_game_make_one_battle(league, alice, bob):
    await alice.slash("postbattle", opponent=bob, result="won")
    await bob.slash("postbattle", opponent=alice, result="lost")
    await bob.finish()
    await alice.finish(WON)
    assert [*league.cards()] == [1]
    assert card(league).count("✓ reported") == 2


async def test_running_it_twice_joins_even_a_cancelled_report(league, alice, bob):
    await (await alice.slash("postbattle", opponent=bob, result="lost")).finish(until="Confirm")
    await alice.tap("Cancel")
    await (await alice.slash("postbattle", opponent=bob, result="lost")).tap("Battle 1")
    assert "✓ Saved" in (await alice.finish()).text
    assert [*league.cards()] == [1]


async def test_a_second_report_within_twelve_hours_asks_if_it_is_another_game(league, alice, bob):
    await alice.run("postbattle", opponent=bob, result="lost")
    assert (
        "Is this another game?"
        in (await alice.slash("postbattle", opponent=bob, result="lost")).text
    )
    assert [*league.cards()] == [1]
    await (await alice.tap("Another game")).finish()
    assert await record(alice) == "2 lost"


async def test_with_no_options_it_asks_for_the_opponent_and_result(league, alice):
    await (await alice.slash("postbattle")).tap("Ironwatch")
    await (await alice.tap("A draw")).finish()
    assert "The Bloody Host drew with Ironwatch" in card(league)


async def test_a_mistyped_result_is_corrected_by_giving_it_again(league, alice, bob):
    await alice.slash("postbattle", opponent=bob, result="won")
    await (await alice.slash("postbattle", opponent=bob, result="lost")).tap("Correct battle 1")
    assert "Ironwatch beat The Bloody Host" in card(league)


async def test_opposite_results_call_the_organiser_who_changes_it(league, alice, bob, olive):
    await alice.run("postbattle", WON, opponent=bob, result="won")
    await (await bob.slash("postbattle", opponent=alice, result="won")).tap("Dispute battle 1")
    assert "disputed" in bob.refusal
    assert [olive.id] in league.pinged()
    assert await record(alice) == "no games"

    await olive.tap("Rule", league.post("is disputed"))
    await olive.finish({"Ruling": "Ironwatch won", "Reason": "Counted again"})
    assert (await alice.export())["games"] == 1
    assert (await record(alice), await record(bob)) == ("1 lost", "1 won")
    assert [len(unit["skills"]) for unit in (await alice.export())["units"]] == [0, 0, 0, 0]


async def test_a_dispute_can_be_withdrawn_or_overruled(league, alice, bob, olive):
    await alice.run("postbattle", WON, opponent=bob, result="won")
    await (await bob.tap("Dispute", league.card(1))).finish()
    assert "already disputed" in (await alice.tap("Withdraw dispute", league.card(1))).refusal
    await (await bob.tap("Withdraw dispute", league.card(1))).finish()
    assert await record(alice) == "1 won"
    await (await bob.tap("Dispute", league.card(1))).finish()
    await olive.run("organiser void", {"Ruling": "Keep", "Reason": "Saw it"})
    assert (await record(alice), (await alice.export())["games"]) == ("1 won", 1)


async def test_one_report_counts_for_both_and_an_organiser_closes_the_other(
    league, alice, bob, olive
):
    await alice.run("postbattle", WON, opponent=bob, result="won")
    assert await record(bob) == "1 lost"
    assert "Only an organiser" in (await alice.tap("Close with defaults", league.card(1))).refusal
    await (await olive.tap("Close with defaults", league.card(1))).tap("Confirm")
    assert (await bob.export())["games"] == 1
    assert "olive for bob" in league.read(league.card(1)).text


async def test_didnt_happen_voids_a_battle_only_while_nobody_has_confirmed(league, alice, bob):
    await alice.slash("postbattle", opponent=bob, result="won")
    await (await bob.tap("Didn't happen", league.card(1))).finish()
    assert "Void" in card(league)
    await alice.run("postbattle", WON, opponent=bob, result="won")
    await (await bob.tap("Didn't happen", league.card(2))).finish()
    assert "Disputed" in card(league, 2)


async def test_voiding_takes_back_the_reports(league, alice, bob, olive):
    before = await alice.export()
    await alice.run("postbattle", WON, opponent=bob, result="won")
    await olive.run("organiser void", {"Ruling": "Void", "Reason": "A practice game"}, battle=1)
    assert (await alice.export(), await record(alice)) == (before, "no games")


async def test_reports_go_oldest_first_and_nobody_else_waits(league, alice, bob):
    carol = await with_carol(league)
    await bob.run("postbattle", opponent=alice, result="draw")
    await alice.slash("postbattle", opponent=carol, result="draw")
    assert "Battle 2 is posted" in alice.text and "Battle 1" in alice.text
    await carol.run("postbattle")
    await (await alice.tap("Report battle 1")).finish()
    await alice.run("postbattle")
    assert await record(alice) == "2 drawn"


async def test_doubles_each_roster_reports_for_itself(league, alice, bob):
    carol = await with_carol(league)
    await alice.slash("battle start", opponent=bob)
    await (await alice.tap("Add ally", league.card(1))).finish()
    await (await bob.tap("Add guest", league.card(1))).finish({"Guest's name": "Sam"})
    await carol.run("postbattle", result="draw")
    assert "The Bloody Host & Greenskins drew with Ironwatch & Sam" in card(league)
    assert card(league).count("yet to report") == 2
    assert await record(bob) == "1 drawn"


async def test_someone_with_no_roster_can_be_played_as_a_guest(league, alice):
    await alice.slash("postbattle", opponent=league.player("sam"), result="lost")
    assert "sam has no Company here" in alice.refusal
    await (await alice.tap("Play as a guest")).finish()
    assert "sam beat The Bloody Host" in card(league)


async def test_amend_starts_again_from_the_old_answers(league, alice, bob):
    league.load_dice(1, 2)
    await alice.run(
        "postbattle", {"Which of yours": ["Cackling Choir"]}, opponent=bob, result="lost"
    )
    await alice.tap("Amend", league.card(1))
    await alice.finish({"Enemy: Sharpshooters": "Routed by Cackling Choir"})
    choir = (await alice.export())["units"][1]
    assert (choir["damage"]["name"], choir["honours"]) == ("Nasty Limp", 2)


async def test_an_organiser_acts_for_someone_without_a_phone(league, alice, olive):
    carol = league.player("carol")
    await olive.run(
        "roster create", {"Champion": "Gorp", "Units": "Ax"}, name="Greenskins", player=carol
    )
    await olive.run("postbattle", opponent=alice, result="lost", player=carol)
    assert await record(carol) == "1 lost"
    assert len(league.posts("olive for carol")) == 2


async def test_a_battle_takes_a_mission_and_a_story(league, alice, bob):
    await alice.run("postbattle", opponent=bob, result="lost")
    await (await alice.tap("Add a story")).fill(
        {"Mission": "Loot", "Story": "It rained.\n# All day."}
    )
    assert card(league).startswith("Battle 1 · Loot")
    chronicle = (await bob.slash("campaign history")).text
    assert "It rained.\n# All day." in chronicle
    assert chronicle.count("It rained.") == 1


async def test_striking_a_battle_out_is_no_way_to_roll_again(league, alice, bob, olive):
    await alice.slash("postbattle", opponent=bob, result="lost")
    await (await alice.finish({"Which of yours": ["Cackling"]}, until="Roll")).tap("Roll")
    await (await alice.tap("Didn't happen", league.card(1))).finish()
    assert "Disputed" in card(league)
    assert league.pinged()[-1] == [olive.id]


async def test_a_player_cannot_overturn_a_ruling_or_take_over_a_dispute(league, alice, bob, olive):
    await alice.run("postbattle", WON, opponent=bob, result="won")
    await (await bob.tap("Dispute", league.card(1))).finish()
    assert "already disputed" in (await alice.forge(do("didnt-happen", battle=1))).refusal
    assert "is disputed" in (await alice.forge(Target("amend", battle=1))).refusal
    await olive.run("organiser void", {"Ruling": "Ironwatch won", "Reason": "Counted"})
    await (await alice.tap("Didn't happen", league.card(1))).finish()
    assert "Disputed" in card(league)


async def test_cancelling_a_report_says_that_it_is_still_owed(league, alice, bob):
    await (await alice.slash("postbattle", opponent=bob, result="lost")).finish(until="Confirm")
    assert "Battle 1 still needs your report" in (await alice.tap("Cancel")).text
    assert "✓ Saved" in (await (await alice.tap("Report it")).finish()).text


async def test_a_battle_outlives_a_retirement(league, alice, bob, olive):
    await bob.slash("postbattle", opponent=alice, result="draw")
    await olive.run("organiser retire", player=bob)
    await alice.run("postbattle", opponent=bob, result="draw")
    await (await olive.tap("Close with defaults", league.card(1))).tap("Confirm")
    assert ([*league.cards()], card(league).count("✓ reported")) == ([1], 2)


async def test_a_second_report_against_one_guest_asks_if_it_is_another_game(league, alice):
    for _ in range(2):
        await (await alice.slash("postbattle", result="lost")).tap("A guest")
        await alice.finish()
    await (await alice.tap("Another game")).finish()
    assert await record(alice) == "2 lost"


async def test_a_refusals_button_acts_for_the_player_whom_the_organiser_named(
    league, alice, bob, olive
):
    await bob.run("postbattle", opponent=alice, result="draw")
    await olive.slash("battle start", opponent=bob, player=alice)
    await (await olive.tap("Report battle 1")).finish()
    assert (await alice.export())["games"] == 1


async def test_changing_a_result_that_only_the_opponent_has_confirmed_offers_a_dispute(
    league, alice, bob
):
    await alice.run("postbattle", WON, opponent=bob, result="won")
    await (await (await bob.tap("Change result", league.card(1))).tap("I won")).tap("Dispute")
    await bob.finish()
    assert "Disputed" in card(league)
