"""Damage stays where it is, and nobody can make the bot do too much."""

import json
import sqlite3
from contextlib import closing

import pytest

from rules.engine import limits
from tests.games.champions.sample import CARDINAL, join

WITH_DEADLINE = {"Change": "Deadline", "Days": 2, "Change|2": "Looks right"}


def damage(club, key):
    with closing(sqlite3.connect(club.database)) as sql, sql:
        sql.execute("UPDATE documents SET body = '{\"name\": ' WHERE key = ?", (key,))


@pytest.fixture
async def damaged(league, alice, bob, olive):
    await bob.run("postbattle", opponent=alice, result="draw")
    await olive.run("organiser next-round", WITH_DEADLINE)
    league.before = await bob.export()
    damage(league, "roster/2")
    league.expect_faults()
    return league


@pytest.mark.parametrize("command", ["campaign show", "campaign standings"])
async def test_a_damaged_roster_is_left_out_and_named(damaged, alice, command):
    assert "Ironwatch is damaged" in (await alice.slash(command)).text


async def test_the_rest_of_its_campaign_goes_on(damaged, alice, bob, olive):
    assert "Report Battle 1" in (await alice.slash("help")).text
    assert "Ironwatch is damaged" in (await bob.slash("help")).text
    exported = json.loads(damaged.file((await alice.slash("campaign export")).message, ".json"))
    assert ([r["id"] for r in exported["rosters"]], exported["left_out_as_damaged"]) == (
        [1],
        ["roster/2"],
    )
    await damaged.wait(25 * 3600)
    assert damaged.posts("⏰")
    await olive.run("organiser retire", player=alice)
    await olive.run("organiser end")
    assert "Ironwatch is damaged" in damaged.posts("final standings")[0]


async def test_an_organiser_puts_back_its_last_good_copy(damaged, bob, olive):
    assert (
        "Only an organiser" in (await (await bob.slash("roster show")).tap("Put it back")).refusal
    )
    await (await olive.slash("campaign show")).tap("Put it back")
    assert await bob.export() == damaged.before
    await olive.run("organiser void", {"Ruling": "Void it", "Reason": "Practice"}, battle=1)
    assert (await bob.export())["games"] == 0


async def test_a_roster_that_is_not_utf_8_is_damaged_like_any_other(league, alice, bob, olive):
    before = await bob.export()
    league.expect_faults()
    with closing(sqlite3.connect(league.database)) as sql, sql:
        sql.execute("UPDATE documents SET body = CAST(x'7bff' AS TEXT) WHERE key = 'roster/2'")
    assert "Ironwatch is damaged" in (await alice.slash("campaign standings")).text
    exported = json.loads(league.file((await alice.slash("campaign export")).message, ".json"))
    assert exported["left_out_as_damaged"] == ["roster/2"]
    assert "no longer know you" in (await alice.navigate("help", "Erase me", "Erase me")).text
    await (await olive.slash("campaign show")).tap("Put it back")
    assert await bob.export() == before


async def test_a_reminder_that_fails_is_dropped_and_posts_are_still_retried(league, alice, olive):
    await olive.run("organiser next-round", WITH_DEADLINE)
    league.env.inject_error("POST", "/channels/*/messages", times=1)
    await alice.slash("roll table", name="skills")
    await alice.run("roster add", {"Unit name": "Ghouls"})
    damage(league, "directory")
    await league.wait(25 * 3600)
    assert league.posts("Ghouls")
    assert len([r for r in league.errors.records if "reminder" in r]) == 1


async def test_shares_are_limited(league, alice):
    roster = (await alice.slash("roster show")).message
    for _ in range(70):
        await alice.tap("Share", roster)
    assert len(league.posts("Shared by")) == limits.SHARES_A_MINUTE


async def test_one_player_cannot_fill_a_campaign_by_retiring(league, alice):
    for _ in range(limits.ROSTERS_A_PLAYER - 1):
        await (await alice.navigate("roster show", "Retire")).finish()
        await join(alice, *CARDINAL)
    await (await alice.navigate("roster show", "Retire")).finish()
    await (await alice.slash("roster create", name="Again")).fill({"Champion": "A", "Units": "B"})
    assert "10 rosters in a campaign at most" in alice.text


async def test_reopening_keeps_to_the_limit_of_campaigns(league, olive):
    await olive.run("organiser end")
    for number in range(limits.CAMPAIGNS):
        olive.channel = league.guild.create_text_channel(f"table-{number}")
        await league.start("champions", f"Season {number}")
    olive.channel = league.channel
    assert (
        "campaigns at most" in (await (await olive.slash("organiser end")).tap("Confirm")).refusal
    )


async def test_a_table_longer_than_one_box_reopens_whole(league, olive):
    pasted = "\n".join(f"Scenario {n:03}: {'x' * 25}" for n in range(100))
    assert len(pasted) < 4_000
    await olive.run("organiser table", {"Scenarios": pasted}, name="scenarios")
    await (await olive.slash("organiser table", name="scenarios")).fill({})
    assert "Nothing is different" in olive.text


async def test_a_story_keeps_nothing_invisible(league, alice, bob):
    await alice.slash("postbattle", opponent=bob, result="draw")
    await (await alice.tap("Mission and story", league.card(1))).tap("Continue")
    await alice.finish({"Story": "It\x00 rained\u202e."})
    assert "It rained." in league.read(league.card(1)).text


async def test_rules_are_copied_only_from_a_campaign_that_one_may_look_into(league):
    carol = league.player("carol", staff=True)
    carol.channel = league.guild.create_text_channel("other")
    await carol.slash("campaign create", name="Spring", system="champions")
    assert "no campaign" in (await carol.slash("organiser settings", copy_from="Winter")).refusal


async def test_a_campaign_does_not_end_over_a_dispute_or_count_void_battles(
    league, alice, bob, olive
):
    await alice.run("postbattle", opponent=bob, result="draw")
    await (await bob.tap("Dispute", league.card(1))).finish()
    assert "rule on it first" in (await olive.slash("organiser end")).refusal
    await (await olive.tap("Rule")).finish({"Ruling": "Void it", "Reason": "Unclear"})
    assert "0 battles" in (await olive.slash("campaign show")).text


async def test_the_deadline_form_remembers_what_was_typed(league, olive):
    await (await (await olive.slash("organiser next-round")).tap("Deadline")).fill({"Days": 12})
    await olive.tap("Deadline")
    assert olive.screen.questions[0].widgets[0]["value"] == "12"
