"""The real process under faults, with Discord's real three seconds."""

import asyncio
import random
from contextlib import suppress

import psutil
import pytest

from tests.support import monkey
from tests.support.effort import KILLS
from tests.support.wire import Unanswered, until

ROUTED = {"Which of yours": ["Slithering Bishop"]}


def reports_applied(club):
    """Alice's reports, counted in every place that one is written. All must agree."""
    places = (
        "SELECT json_extract(body, '$.games') FROM documents WHERE key = 'roster/1'",
        "SELECT count(*) FROM journal WHERE action = 'postbattle' AND roster = 1",
        "SELECT count(*) FROM seats WHERE roster = 1 AND NOT waiting",
        "SELECT count(*) FROM documents WHERE key LIKE 'side/%/1' AND body LIKE '%text%'",
    )
    counts = set(club.query(" UNION ".join(places)))  # One statement sees one moment.
    assert len(counts) == 1, f"a report is half applied: {counts}"
    return counts.pop()


async def report(player, opponent, rng):
    await player.slash("postbattle", opponent=opponent, result=rng.choice(["won", "lost"]))
    if "Another game" in player.screen.labels:
        interrupted = not player.screen.labels[0].startswith("Amend")
        await player.tap(player.screen.labels[0] if interrupted else "Another game")
    await monkey.play(player, rng, {})
    assert "✓ Saved" in player.text


async def test_sigkill_during_reports_loses_and_doubles_nothing(league, alice, bob):
    rng, wire, loop = random.Random(1), league.wire, asyncio.get_running_loop()
    doom, interrupted = {}, 0

    def watch(name, payload):
        """Kill the bot a few milliseconds after the chosen click. Roll and Confirm matter most."""
        if name == "INTERACTION_CREATE" and doom:
            doom["clicks"] -= 1
            if not doom["clicks"] or doom["on"] in payload["data"].get("custom_id", ""):
                loop.call_later(doom["delay"], wire.process.kill)
                doom.clear()

    league.env.backend.subscribers.append(watch)
    for game in range(KILLS):
        on = rng.choice([":roll:", ":confirm:", ":confirm:"])
        doom.update(on=on, clicks=rng.choice([1, 2, 3, 99, 99, 99, 99]), delay=rng.uniform(0, 0.02))
        confirmed = False
        with suppress(Unanswered):
            await report(alice, bob, rng)
            confirmed = True
        if doom:  # This report needed no dice.
            doom.clear()
            wire.process.kill()
        await wire.process.wait()
        interrupted += not confirmed
        assert reports_applied(league) in ({game + 1} if confirmed else {game, game + 1})
        await league.restart()
        if reports_applied(league) == game:
            await report(alice, bob, rng)
        assert reports_applied(league) == game + 1

    await league.all_posted()
    for roll in league.query("SELECT number FROM rolls"):
        assert len(league.posts(f"Roll {roll} · ")) == 1
    assert len(league.posts("has reported")) == len(league.cards()) == KILLS
    assert all("✓ reported" in league.read(card).text for card in league.cards().values())
    assert len(league.posts("yet to report")) == KILLS
    assert league.query("PRAGMA integrity_check") == ["ok"]
    print(f"\n{KILLS} kills, {interrupted} of them before the player saw Saved")


async def test_429s_500s_and_a_dropped_gateway_only_delay_a_report(league, alice, bob):
    wire = league.wire
    wire.faults += [("POST", "/callback", 429, 0), ("POST", "/messages", 429, 0)]
    await (await alice.slash("postbattle", opponent=bob, result="lost")).finish(
        ROUTED, until="Roll"
    )
    wire.faults += [("POST", "/callback", 500, 0), ("POST", "/messages", 500, 0)]
    await alice.tap("Roll")
    await wire.socket.close(code=4000)
    league.patient = False
    await alice.tap("Confirm")
    await until(lambda: reports_applied(league) == 1)
    await league.all_posted()
    assert 6 in wire.operations, "the session was resumed"
    assert not wire.faults
    assert len(league.posts("🎲")) == len(league.posts("has reported")) == 1


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (401, 50027)])
async def test_when_a_reply_is_lost_the_channel_still_hears_and_confirm_applies_once(
    league, alice, bob, status, code
):
    await (await alice.slash("postbattle", opponent=bob, result="lost")).finish(until="Confirm")
    preview, league.patient = alice.message, False
    league.wire.faults.append(("POST", "/callback", status, code))
    await alice.tap("Confirm")
    await until(lambda: league.posts("has reported"))
    league.patient = True
    assert "finished or closed" in (await alice.tap("Confirm", preview)).refusal
    assert reports_applied(league) == 1


async def test_a_deleted_card_channel_or_permission_only_delays_the_posts(
    league, alice, bob, olive
):
    await (await alice.slash("postbattle", opponent=bob, result="lost")).finish(
        ROUTED, until="Roll"
    )
    await league.all_posted()
    league.env.backend.delete_message(league.channel.id, league.card(1).id)
    league.wire.faults.append(("POST", "/messages", 403, 50013))
    await (await alice.tap("Roll")).tap("Confirm")
    await league.all_posted()
    assert league.posts("🎲")
    assert "✓ reported" in league.read(league.card(1)).text

    league.wire.faults.append(("POST", "/messages", 404, 10003))
    await alice.run("roster add", {"Unit name": "Ghouls"})
    await until(lambda: not league.wire.faults)
    league.env.backend.delete_channel(league.channel.id)
    league.channel = olive.channel = bob.channel = league.guild.create_text_channel("new")
    await olive.run("organiser move", campaign="Winter")
    await bob.run("postbattle", {"Enemy: Slithering": "Routed, but", "Victory": "Shieldbreakers"})
    await league.all_posted()
    assert league.posts("Ghouls")
    assert league.read(league.card(1)).text.count("✓ reported") == 2


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux")
async def test_on_a_full_disk_the_player_is_told_and_can_confirm_later(league, alice, bob):
    await (await alice.slash("postbattle", opponent=bob, result="lost")).finish(until="Confirm")
    await league.all_posted()
    preview, bot = alice.message, psutil.Process(league.wire.process.pid)
    limits = bot.rlimit(psutil.RLIMIT_FSIZE)
    bot.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
    assert "disk is full" in (await alice.tap("Confirm")).refusal
    assert "The Bloody Host" in (await alice.slash("roster show")).text
    assert reports_applied(league) == 0
    bot.rlimit(psutil.RLIMIT_FSIZE, limits)
    assert "✓ Saved" in (await alice.tap("Confirm", preview)).text
    assert (reports_applied(league), league.query("PRAGMA integrity_check")) == (1, ["ok"])


async def test_overlapping_reports_and_confirms_make_one_battle_and_apply_once(league, alice, bob):
    league.patient = False
    for player, opponent in ((alice, bob), (bob, alice)):
        await player.slash("postbattle", opponent=opponent, result="draw")
    await until(lambda: alice.result.acknowledged and bob.result.acknowledged)
    league.patient = True
    for player in (alice, bob):
        await player.finish(until="Confirm")
    confirms = [(player, player.screen.onward[0]["custom_id"]) for player in (alice, bob)]
    league.patient = False
    results = [(await player.forge(confirm)).result for player, confirm in confirms * 10]
    await until(lambda: all(result.acknowledged for result in results))
    await league.all_posted()
    assert (reports_applied(league), len(league.cards())) == (1, 1)
    assert league.read(league.card(1)).text.count("✓ reported") == 2
