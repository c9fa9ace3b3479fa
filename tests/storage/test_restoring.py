"""After a restore, the channel still shows what the database has lost."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from random import Random
from unittest.mock import patch

import discord
import pytest

from tests.games.champions.sample import join
from tests.support import monkey

LOST = "gone back to a backup"


@pytest.fixture
def go_back(league, warclerk):
    async def restore(backup="copy.db"):
        await league.env.bot.close()
        assert warclerk("restore", backup)[0] == 0
        await league.restart()

    return restore


async def play(alice, bob):
    await monkey.play(await alice.slash("postbattle", opponent=bob, result="draw"), Random(1), {})
    await monkey.play(await bob.slash("postbattle"), Random(1), {})
    alice.club.env.backend.advance_clock(86_400)


async def test_a_known_card_is_drawn_again_and_works(league, alice, bob, warclerk, go_back):
    await alice.run("postbattle", opponent=bob, result="draw")
    before = league.read(league.card(1)).text
    warclerk("backup", "copy.db")
    await (await alice.tap("Add a story")).fill({"Story": "It rained."})
    card = league.card(1)
    assert "It rained." in league.read(card).text
    await go_back()
    assert (league.card(1).id, league.read(league.card(1)).text) == (card.id, before)
    await (await bob.tap("Report", league.card(1))).finish()
    assert "✓ Saved" in bob.text


async def test_a_known_card_that_was_since_taken_down_comes_back(
    league, alice, bob, warclerk, go_back
):
    await alice.run("postbattle", opponent=bob, result="draw")
    before = league.read(league.card(1)).text
    warclerk("backup", "copy.db")
    await bob.run("postbattle")
    league.env.backend.delete_message(league.channel.id, league.card(1).id)
    await go_back()
    assert league.read(league.card(1)).text == before


async def test_a_lost_battles_card_never_acts_on_the_new_battle_of_its_number(
    league, alice, bob, warclerk, go_back
):
    warclerk("backup", "copy.db")
    await alice.run("postbattle", opponent=bob, result="draw")
    lost, receipt = league.card(1), alice.message
    await go_back()
    await alice.run("postbattle", opponent=bob, result="lost")
    assert league.card(1).id != lost.id
    assert LOST in (await bob.tap("Report", lost)).refusal
    assert LOST in (await alice.tap("Add a story", receipt)).refusal

    warclerk("backup", "later.db")
    await go_back("later.db")
    await league.restart()
    assert LOST in (await bob.tap("Report", lost)).refusal
    await monkey.play(await bob.tap("Report", league.card(1)), Random(1), {})
    assert "✓ Saved" in bob.text


async def test_a_screen_from_before_the_backup_is_refused_once_it_shows_what_was_lost(
    league, alice, bob, warclerk, go_back
):
    screen = (await alice.slash("roster show")).message
    await bob.slash("roster add")
    warclerk("backup", "copy.db")
    league.tick()
    assert (await alice.tap("Cackling Choir")).message.id == screen.id
    await go_back()
    assert LOST in (await alice.tap("Add a story")).refusal


async def test_the_last_post_before_the_backup_still_works(league, olive, bob, warclerk, go_back):
    await olive.run("organiser next-round")
    pairings = league.post("Round 1")
    warclerk("backup", "copy.db")
    league.play_a_game()
    await go_back()
    await bob.tap(league.read(pairings).labels[0], pairings)
    assert LOST not in bob.text


async def test_a_host_whose_clock_runs_fast_loses_no_new_screen(league, alice, warclerk, go_back):
    warclerk("backup", "copy.db")
    tomorrow = discord.utils.time_snowflake(league.env.backend.clock.now() + timedelta(days=1))
    with patch("discord.utils.time_snowflake", return_value=tomorrow):
        await go_back()
    await alice.run("roster add", {"Unit name": "Ghouls"})
    await league.restart()
    await alice.run("roster add", {"Unit name": "Ghasts"})


def redrawn(club, since):
    edits = (r.path for r in club.env.http_requests[since:] if r.method == "PATCH")
    edited = {int(path.rpartition("/")[2]) for path in edits if path.startswith("/channels/")}
    return sorted(number for number, card in club.cards().items() if card.id in edited)


async def test_many_cards_are_drawn_a_few_at_a_time_with_open_battles_first(
    league, alice, bob, warclerk, go_back
):
    carol, dave = league.player("carol"), league.player("dave")
    await join(carol, "Singers", "Conductor", ["Tenors"])
    await join(dave, "Dancers", "Caller", ["Reelers"])
    await carol.run("postbattle", opponent=dave, result="draw")
    for _ in range(5):
        await play(alice, bob)
    warclerk("backup", "copy.db")
    since = len(league.env.http_requests)
    await go_back()
    assert redrawn(league, since) == [1, 3, 4, 5, 6]
    await league.wait(10)
    await league.wait(10)
    assert redrawn(league, since) == [1, 2, 3, 4, 5, 6]


async def test_another_hosts_bot_redraws_only_the_battles_in_hand(
    league, alice, bob, warclerk, go_back
):
    await play(alice, bob)
    await alice.run("postbattle", opponent=bob, result="lost")
    warclerk("backup", "copy.db", "--server", str(league.guild.id))
    with closing(sqlite3.connect("copy.db")) as sql, sql:
        sql.execute("UPDATE meta SET key = 'commands/1' WHERE key LIKE 'commands/%'")
    since = len(league.env.http_requests)
    await go_back()
    assert redrawn(league, since) == [2]
