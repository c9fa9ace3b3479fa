"""Warclerk asks which game is meant, and every screen and list says which battle it is."""

import re

import pytest

from tests.games.champions.sample import DWARFS, join
from tests.games.crusade import sample as crusade
from tests.season.play.scenes import holders, pack_file, report, season, values, void

WON = {"Victory": "Cackling Choir"}
HOUR, WEEK = 3600, 7 * 24 * 3600
A_DAY = re.compile(r"<t:\d+:[dDfF]>")

PLACES = pack_file("""
alliances = ["North", "South"]
phase = [{ name = "Spring" }, { name = "Summer" }]
place = [{ name = "Mill" }, { name = "Keep", holder = "South" }]
counter = [{ name = "Points", holder = "alliance" }]
ask = [{ name = "Fought at", type = "place", shared = true }]
award = [
  { counter = "Points", amount = { won = 3 } },
  { take = "here", at = "Fought at", amount = { won = 1 } },
]
""")
TEAMS = ("North", "South", "South", "North")
LEAGUE = pack_file("""
counter = [{ name = "Points", holder = "roster" }]
award = [{ counter = "Points", amount = { won = 3, draw = 1 } }]
""")


def card(club, battle):
    return club.read(club.card(battle)).text


@pytest.mark.parametrize(
    ("result", "old", "rematch"),
    [
        ("won", "Dispute battle 1", "Ironwatch beat The Bloody Host"),
        ("lost", "Battle 1", "The Bloody Host beat Ironwatch"),
    ],
)
async def test_a_rematch_a_week_later_is_asked_about(league, alice, bob, result, old, rematch):
    await alice.run("postbattle", WON, opponent=bob, result="won")
    await league.wait(WEEK)
    await bob.slash("postbattle", opponent=alice, result=result)
    assert bob.screen.labels == [old, "Another game", "Cancel"]
    assert "The Bloody Host beat Ironwatch" in bob.text and A_DAY.search(bob.text)
    await bob.tap("Another game")
    assert "Disputed" not in card(league, 1) and rematch in card(league, 2)


async def test_a_rematch_that_the_opponent_has_reported_is_offered_beside_the_old_game(
    league, alice, bob
):
    await alice.run("postbattle", WON, opponent=bob, result="won")
    await league.wait(WEEK)
    await alice.run("postbattle", opponent=bob, result="lost")
    await bob.slash("postbattle", opponent=alice, result="won")
    assert bob.screen.labels[:3] == ["Dispute battle 1", "Battle 2", "Another game"]
    await (await (await bob.tap("Battle 2")).tap("Report battle 1")).finish()
    assert sorted(league.cards()) == [1, 2] and not league.posts("isputed")


async def test_a_contradiction_is_asked_about_even_from_tonights_only_game(league, alice, bob):
    await alice.slash("postbattle", opponent=bob, result="won")
    await bob.slash("postbattle", opponent=alice, result="won")
    assert "Your result differs" in bob.text and not league.posts("isputed")
    await bob.tap("Dispute battle 1")
    assert "Disputed" in card(league, 1)


async def test_a_second_guest_does_not_rewrite_the_first_battle(league, alice):
    await alice.slash("postbattle", opponent=league.player("sam"), result="lost")
    await alice.tap("Play as a guest")
    await alice.slash("postbattle", opponent=league.player("tom"), result="won")
    await alice.tap("Play as a guest")
    assert "sam beat The Bloody Host" in card(league, 1)
    assert "The Bloody Host beat tom" in card(league, 2)


async def test_a_guest_is_not_taken_for_one_whose_name_begins_alike(league, alice):
    for guest in ("samantha", "sam"):
        await alice.slash("postbattle", opponent=league.player(guest), result="lost")
        await alice.tap("Play as a guest")
        assert "another game" not in alice.text
    assert "sam beat The Bloody Host" in card(league, 2)


async def test_a_second_unnamed_guest_is_asked_about(league, alice):
    await (await alice.slash("postbattle", result="lost")).tap("A guest")
    await alice.slash("postbattle", result="won")
    await (await alice.tap("Another game")).tap("A guest")
    assert "Guest beat The Bloody Host" in card(league, 1)
    assert "The Bloody Host beat Guest" in card(league, 2)


async def test_a_player_who_retires_and_rejoins_reports_for_the_roster_that_fought(
    league, alice, bob, olive
):
    await alice.run("postbattle", opponent=bob, result="draw")
    await olive.run("organiser retire", player=bob)
    await join(bob, "New Hold", *DWARFS[1:])
    await bob.run("postbattle", opponent=alice, result="draw")
    assert [*league.cards()] == [1] and card(league, 1).count("✓ reported") == 2
    assert (await bob.export())["games"] == 0


async def test_a_late_confirm_does_not_take_back_a_place_that_was_won_since(club):
    a, b, c, d = await season(club, PLACES, *TEAMS)
    await a.slash("postbattle", opponent=b, result="won")
    await club.wait(WEEK)
    await report(c, d, {"Fought at": "Mill"})
    await a.run("postbattle", {"Fought at": "Mill"})
    assert await holders(club) == {"Mill": "South", "Keep": "South"}
    await void(club, 2)
    assert await holders(club) == {"Mill": "North", "Keep": "South"}


async def test_a_game_between_team_mates_pays_its_points_and_takes_no_place(club):
    a, _, _, d = await season(club, PLACES, *TEAMS)
    await report(a, d, {"Fought at": "Keep"})
    assert (await holders(club), await values(club, "Points")) == ({"Keep": "South"}, [3, 0])


@pytest.mark.parametrize("phases_ended", [1, 2])
async def test_a_phase_is_not_reopened_beneath_a_later_battle(club, olive, phases_ended):
    a, b, *_ = await season(club, PLACES, *TEAMS)
    for _ in range(phases_ended):
        await olive.run("organiser phase")
    await a.slash("postbattle", opponent=b, result="won")
    await olive.slash("undo")
    assert "Battle 1 was fought after that phase ended" in olive.text
    receipt = await olive.slash("campaign show")
    assert "Spring" not in receipt.text


async def test_an_empty_report_holds_nobody_up_and_is_made_with_the_next(club, olive):
    a, b, c, _ = await season(club, LEAGUE)
    await report(a, b)
    await club.wait(WEEK)
    assert "Report battle 1" not in (await b.slash("help")).screen.labels
    assert "Who owes what" not in (await olive.slash("campaign show")).screen.labels
    await report(b, c)
    assert card(club, 1).count("✓ reported") == 2
    assert await values(club, "Points") == [3, 3, 0, 0]


async def test_every_screen_of_a_report_and_an_amendment_names_its_battle(club, alice, bob):
    await crusade.founded(club)
    await bob.slash("postbattle", opponent=alice, result="lost")
    await club.wait(WEEK)
    club.load_dice(4, 1)
    seen, did = [], alice._did

    async def looking(action):
        await did(action)
        seen.append(alice.screen)
        return alice

    alice._did = looking
    await (await alice.slash("postbattle")).finish(crusade.FIRST_BATTLE)
    await (await alice.tap("Amend", club.card(1))).finish({"Marked": "Kasrkin"})
    assert len(seen) > 10
    for screen in seen:
        assert "v Gutrippa's Mob" in screen.text, str(screen)
        assert "7 days ago" in screen.text or A_DAY.search(screen.text), str(screen)


async def test_lists_of_reports_tell_them_apart(league, alice, bob, olive):
    for later in ({}, {}, {"1 upgrade": "Decide later"}):
        await alice.run("postbattle", later, opponent=bob, result="lost")
        await league.wait(WEEK)
    offered = (await olive.slash("organiser amend")).screen.menus[0]["options"]
    described = {(option["label"], option["description"]) for option in offered}
    assert len({label for label, _ in described}) == 3
    assert all("Ironwatch" in f"{told}" and "days ago" in f"{told}" for told in described)
    labels = (await bob.slash("campaign show")).screen.labels
    assert len(labels) == len(set(labels)) and "Report battle 3" in labels


async def test_the_card_of_a_live_battle_comes_down_when_it_ends(league, alice, bob):
    await (await alice.slash("battle start", opponent=bob)).finish()
    await bob.slash("roll dice", expression="2d6")
    rolled = league.messages()[-1].id
    await alice.slash("postbattle", result="won")
    assert league.card(1).id > rolled and "beat" in card(league, 1)
    assert len(league.posts("Battle 1\n")) == 1


async def test_a_game_whose_empty_report_was_made_unseen_is_not_told_twice(club):
    a, b, c, _ = await season(club, LEAGUE)
    await report(a, b)
    await club.wait(WEEK)
    await report(b, c)
    await club.wait(WEEK)
    await b.slash("postbattle", opponent=a, result="lost")
    assert "It already counts for you" in b.text
    assert "A beat B" in (await b.tap("Battle 1")).text
    assert await values(club, "Points") == [3, 3, 0, 0]


async def test_an_empty_report_does_not_confirm_the_opponents_unconfirmed_word(club):
    a, b, c, _ = await season(club, LEAGUE)
    await a.slash("postbattle", opponent=b, result="won")
    await report(b, c)
    assert await values(club, "Points") == [0, 3, 0, 0]


async def test_a_guest_beside_one_team_mate_takes_no_place_either(club):
    a, _, _, d = await season(club, PLACES, *TEAMS)
    await a.slash("postbattle", opponent=d, result="won")
    await (await a.tap("Add guest", club.card(1))).finish({"Guest's name": "Sam"})
    await a.run("postbattle", {"Fought at": "Keep"})
    assert await holders(club) == {"Keep": "South"}


async def test_a_battle_is_not_restored_into_a_phase_that_has_been_undone(club, olive):
    a, b, *_ = await season(club, PLACES, *TEAMS)
    await olive.run("organiser phase")
    await a.slash("postbattle", opponent=b, result="won")
    await void(club, 1)
    await olive.navigate("undo", "Undo")
    await (await olive.slash("organiser void", battle=1)).fill({"Ruling": "A won", "Reason": "x"})
    assert "a phase that is not open" in olive.text
