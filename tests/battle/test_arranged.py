"""Challenges, a round's pairings, their days and reminders, and forfeits."""

from datetime import UTC, datetime

import pytest

from tests.games.champions.sample import join
from tests.games.crusade import sample as crusade
from tests.season.play.scenes import pack_file, report, season, values, void

DAY = 24 * 3600
LEAGUE = pack_file("""
counter = [{ name = "Points", holder = "roster" }]
ask = [{ name = "Painted", type = "tick" }]
award = [
  { counter = "Points", amount = { won = 3, draw = 2, lost = 1 } },
  { counter = "Points", amount = 5, answers = { Painted = true } },
]
""")


async def challenged(club, answers=None):
    await club.player("alice").run("battle challenge", answers, opponent=club.player("bob"))
    return club.post("A challenge")


async def arranged(club, answers=None):
    await club.player("bob").tap("Accept", await challenged(club, answers))
    return club.post("Challenge accepted")


def in_london(club):
    """The answers that set the time zone, in winter."""
    return {"What time is it": f"{club.env.now():%a %H:}", "Which city": "London"}


async def wait_until(club, *moment):
    await club.wait((datetime(2026, *moment, tzinfo=UTC) - club.env.now()).total_seconds())


async def test_a_challenge_is_accepted_and_its_report_makes_it_a_battle(league, alice, bob):
    post = await challenged(league, {"Note": "**Bring** 2,000 @everyone"})
    assert "**Bring** 2,000 @everyone" in league.read(post).text
    assert bob.id in league.pinged()[-1]
    assert "Answer The Bloody Host's challenge" in (await bob.slash("help")).text
    assert "someone else to answer" in (await alice.tap("Accept", post)).refusal
    await bob.tap("Accept", post)
    assert not league.posts("A challenge") and not league.cards()
    assert "Play Ironwatch" in (await alice.slash("help")).text
    assert (await alice.navigate("roster show", "Retire")).screen.in_flow, "nobody is committed"

    await (await bob.tap("Report", league.post("Challenge accepted"))).tap("I lost")
    await bob.finish()
    assert "The Bloody Host beat Ironwatch" in league.read(league.card(1)).text
    assert not league.posts("Challenge accepted")
    assert "Play Ironwatch" not in (await alice.slash("help")).text


async def test_a_result_joins_the_only_arranged_game_with_no_question(league, alice, bob):
    await arranged(league)
    await league.wait(20 * DAY)
    await alice.run("postbattle", opponent=bob, result="lost")
    assert "Play The Bloody Host" not in (await bob.slash("help")).text


async def test_starting_an_arranged_game_gives_it_its_number(league, alice, bob):
    await arranged(league)
    await (await alice.slash("battle start", opponent=bob)).finish()
    assert [*league.cards()] == [1] and not league.posts("Challenge accepted")


async def test_a_challenge_is_declined_or_withdrawn(league, alice, bob):
    await bob.tap("Decline", await challenged(league))
    assert league.posts("is off") and league.pinged()[-1] == [alice.id]
    await (await alice.tap("More…", await challenged(league))).tap("Withdraw")
    assert not league.posts("A challenge")
    assert "challenge" not in (await bob.slash("help")).text.replace("/battle challenge", "")


async def test_an_open_challenge_is_on_the_front_page_and_goes_to_the_first_taker(
    league, alice, bob
):
    carol = league.player("carol")
    await join(carol, "Greenskins", "Gorp", ["Ax"])
    await alice.run("battle challenge")
    assert "your own challenge" in (await alice.tap("I'll play", league.post("anyone"))).refusal
    assert "The Bloody Host v anyone" in (await bob.slash("campaign show")).text
    await carol.navigate("campaign show", "I'll play")
    assert "already arranged" in (await bob.tap("I'll play")).refusal
    assert league.posts("The Bloody Host v Greenskins")


async def test_an_unanswered_challenge_lapses_quietly(league, bob):
    await challenged(league)
    await league.wait(6 * DAY)
    assert league.posts("A challenge")
    sent = league.sent()
    await league.wait(DAY + 60)
    assert (league.posts("A challenge"), league.sent()) == ([], sent)
    assert "Answer" not in (await bob.slash("help")).text


async def test_the_time_zone_is_asked_once_and_times_are_timestamps(league, alice):
    post = await arranged(league, {"Day": "Sat 10 Jan", "Time": "19:30", **in_london(league)})
    assert f"<t:{datetime(2026, 1, 10, 19, 30, tzinfo=UTC).timestamp():.0f}:" in (
        league.read(post).text
    )
    await (await alice.tap("More…", post)).tap("Change day")
    await alice.finish({"Day": "Sun 11 Jan"})
    assert "✓" in alice.text


async def test_a_reminder_survives_a_restart_and_a_change_of_the_clocks_and_is_sent_once(
    league, alice, bob
):
    """London's clocks go forward on 29 March, so 09:00 on the 30th is 08:00 UTC."""
    await wait_until(league, 3, 20, 12)
    post = await arranged(league, {"Day": "Mon 30 Mar", "Time": "19:00", **in_london(league)})
    assert f"<t:{datetime(2026, 3, 30, 18, tzinfo=UTC).timestamp():.0f}:" in league.read(post).text
    await league.restart()
    await wait_until(league, 3, 30, 7, 58)
    assert not league.posts("You play today")
    await league.restart()
    sent = league.sent()
    await wait_until(league, 3, 30, 8, 1)
    assert league.posts("You play today") and {*league.pinged()[-1]} == {alice.id, bob.id}
    await league.restart()
    await league.wait(3 * DAY)
    assert league.sent() == sent + 1


async def test_a_game_that_is_moved_or_played_is_not_reminded_on_its_old_day(league, alice, bob):
    post = await arranged(league, {"Day": "Mon 5 Jan", **in_london(league)})
    await (await (await bob.tap("More…", post)).tap("Change day")).finish({"Day": "Thu 8 Jan"})
    await wait_until(league, 1, 7, 12)
    assert not league.posts("You play today")
    await alice.run("postbattle", opponent=bob, result="lost")
    await wait_until(league, 1, 8, 12)
    assert not league.posts("You play today")


async def test_a_pairing_takes_a_day_and_is_reminded_like_a_challenge(league, alice, bob, olive):
    await olive.run("organiser next-round")
    await (await alice.tap("My game", league.post("Round 1"))).tap("Set a day")
    await alice.finish({"Day": "Mon 5 Jan", **in_london(league)})
    await wait_until(league, 1, 5, 9, 1)
    await (await bob.tap("Report", league.post("You play today"))).tap("I lost")
    await bob.finish()
    assert "Round 1" in league.read(league.card(1)).text


async def test_conceding_pays_the_winner_for_the_result_alone_and_needs_no_report(club, olive):
    a, b, *_ = await season(club, LEAGUE)
    await a.run("battle challenge", opponent=b)
    await b.tap("Accept", club.post("A challenge"))
    await (await b.tap("More…", club.post("Challenge accepted"))).tap("Concede")
    assert "counts as a loss" in b.text and "+3" in b.text and not club.cards()
    await b.finish()
    assert await values(club, "Points") == [3, 0, 0, 0]
    assert "forfeit" in club.read(club.card(1)).text.lower()
    assert "Report my side" not in club.read(club.card(1)).labels
    assert "Who owes what" not in (await olive.slash("campaign show")).screen.labels
    await void(club, 1)
    assert await values(club, "Points") == [0, 0, 0, 0]


async def test_a_forfeit_is_a_win_and_a_loss_that_changes_no_roster(league, alice, bob):
    before = [await alice.export(), await bob.export()]
    await (await (await bob.tap("More…", await arranged(league))).tap("Concede")).finish()
    assert "✓ Saved" in bob.text
    assert [await alice.export(), await bob.export()] == before
    assert "1 won" in (await alice.slash("roster show")).text
    assert "1 lost" in (await bob.slash("roster show")).text
    assert (await bob.navigate("roster show", "Retire")).screen.in_flow


@pytest.mark.parametrize(
    ("way", "points", "still_owed"),
    [("B wins", [0, 3], False), ("Drop it", [0, 0], False), ("Leave it", [0, 0], True)],
)
async def test_an_organiser_settles_an_unplayed_game(club, olive, way, points, still_owed):
    a, b, *_ = await season(club, LEAGUE)
    await a.run("battle challenge", opponent=b)
    await b.tap("Accept", club.post("A challenge"))
    assert "Only an organiser" in (await a.slash("organiser settle")).refusal
    score = {"Score": "20-0"} if points[1] else {}
    await (await olive.slash("organiser settle")).finish({"What becomes": way} | score)
    assert (await values(club, "Points"))[:2] == points
    assert ("Play B" in (await a.slash("help")).text) == still_owed
    assert not score or "20-0" in club.read(club.card(1)).text


async def test_a_pairing_stays_owed_until_it_is_played_and_again_if_that_is_void(club, olive):
    a, *others = await season(club, LEAGUE)
    await olive.run("organiser next-round")
    name = (await a.slash("help")).text.partition("Play ")[2][0]
    await olive.run("organiser next-round")
    await report(a, others["BCD".index(name)])
    assert "Round 1" in club.read(club.card(1)).text
    assert f"Play {name}" not in (await a.slash("help")).text
    await void(club, 1)
    assert f"Play {name}" in (await a.slash("help")).text


async def test_a_quiet_arranged_crusade_battle_takes_five_taps(club, alice):
    await crusade.founded(club)
    post = await arranged(club)
    alice.start_counting()
    await (await (await alice.tap("Report", post)).tap("I won")).finish()
    assert "✓ Saved" in alice.text and alice.taps <= 5


async def test_a_quiet_unarranged_crusade_battle_takes_nine_taps(club, alice, bob):
    await crusade.founded(club)
    alice.start_counting()
    await alice.run("postbattle", opponent=bob, result="won")
    assert alice.taps == 9


async def test_both_players_may_tap_report_at_once(league, alice, bob):
    post = await arranged(league)
    for player in (alice, bob):
        await player.tap("Report", post)
    await (await alice.tap("A draw")).finish()
    await (await bob.tap("A draw")).finish()
    assert league.read(league.card(1)).text.count("✓ reported") == 2


async def test_another_game_against_the_same_opponent_leaves_the_arranged_one(league, alice):
    await arranged(league)
    await (await alice.navigate("postbattle", "Another game", "I lost")).finish()
    assert [*league.cards()] == [1] and league.posts("Challenge accepted")


async def test_change_day_comes_filled_in(league, alice):
    post = await arranged(league, {"Day": "Sat 10 Jan", "Time": "19:30", **in_london(league)})
    await (await (await alice.tap("More…", post)).tap("Change day")).finish({"Time": "20:00"})
    assert "Sat 10 Jan 20:00" in alice.text


async def test_a_day_is_changed_after_its_time_zone_has_been_undone(league, alice, olive):
    await olive.run("organiser settings", {"Change which": "Time zone", **in_london(league)})
    post = await arranged(league, {"Day": "Sat 10 Jan", "Time": "19:30"})
    await olive.navigate("undo", "Undo")
    await (await alice.tap("More…", post)).tap("Change day")
    await alice.finish({"Time": "20:00", **in_london(league)})
    assert "Sat 10 Jan 20:00" in alice.text


async def test_a_games_post_goes_when_a_player_retires_or_its_round_is_undone(league, alice, olive):
    await olive.run("organiser next-round")
    await (await alice.tap("My game", league.post("Round 1"))).tap("Set a day")
    await alice.finish({"Day": "Mon 5 Jan", **in_london(league)})
    dated = league.posts()[-1]
    await olive.navigate("undo", "Undo")
    assert "Round 1" in dated and dated not in league.posts()
    await arranged(league)
    await olive.run("organiser retire", player=alice)
    assert not league.posts("Challenge accepted")


async def test_a_challenge_follows_its_campaign_to_another_channel(league, bob, olive):
    await challenged(league)
    olive.channel = league.guild.create_text_channel("elsewhere")
    await league.env.settle()
    await olive.run("organiser move", campaign="Winter League")
    assert league.posts("A challenge", olive.channel)


async def test_two_pairings_played_as_doubles_are_both_played(club, olive):
    a, *others = await season(club, LEAGUE)
    await olive.run("organiser next-round")
    await (await a.tap("Report", club.post("Round 1"))).tap("I won")
    await (await a.tap("Add ally", club.card(1))).finish({"Who joins": ""})
    await (await a.tap("Add ally", club.card(1))).finish()
    for player in others:
        assert "Round 1" not in (await player.slash("help")).screen.labels


async def test_a_void_forfeit_is_not_restored_once_its_pairing_has_been_played(
    league, alice, bob, olive
):
    await olive.run("organiser next-round")
    await (await (await bob.tap("My game", league.post("Round 1"))).tap("Concede")).finish()
    await void(league, 1)
    await alice.run("postbattle", opponent=bob, result="lost")
    await (await olive.slash("organiser void", battle=1)).fill(
        {"Ruling": "Ironwatch", "Reason": "x"}
    )
    assert "since been played as Battle 2" in olive.text


async def test_a_challenge_whose_battle_is_struck_out_is_to_be_played_again(league, alice, bob):
    await arranged(league)
    await alice.slash("postbattle", opponent=bob, result="won")
    await (await alice.tap("Didn't happen", league.card(1))).finish()
    assert "Play Ironwatch" in (await alice.slash("help")).text
    await void(league, 1, "Ironwatch won")
    assert "Play Ironwatch" not in (await alice.slash("help")).text


async def test_a_void_battle_is_not_arranged_again_for_a_player_who_has_left(
    league, alice, bob, olive
):
    await arranged(league)
    await alice.slash("postbattle", opponent=bob, result="won")
    await olive.run("organiser retire", player=bob)
    await void(league, 1)
    assert not league.posts("Challenge accepted")


async def test_a_result_after_a_forfeit_is_asked_about(league, alice, bob):
    await (await (await bob.tap("More…", await arranged(league))).tap("Concede")).finish()
    await alice.slash("postbattle", opponent=bob, result="won")
    assert "by forfeit" in alice.text and "Another game" in alice.screen.labels
