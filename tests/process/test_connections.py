"""The real process with broken connections, refused answers, and an app installed by halves."""

import re

import discord
import pytest

from bot import reconnecting
from bot.ui.router import PERMISSIONS
from tests.support.wire import until

IDENTIFY = 2


async def test_an_answer_is_tried_again_after_a_reset_and_never_doubled(league, alice, bob):
    wire = league.wire
    for took_effect in (False, True):
        wire.resets.append(("screen", took_effect))
        await alice.slash("roll dice", expression="d6")
        await league.all_posted()
        assert not wire.resets
    first, second = league.posts("next seal")
    assert "Roll 1 · " in first and "Roll 2 · " in second

    await alice.slash("postbattle", opponent=bob, result="lost")
    await alice.finish({"Which of yours": ["Slithering Bishop"]}, until="Roll")
    wire.resets += [("defer", True), ("screen", False)]
    assert "Confirm" in (await alice.tap("Roll")).screen.labels
    assert not wire.resets and "could not be answered" not in wire.output


async def test_a_refused_answer_never_leaves_a_player_on_thinking(league, alice):
    league.wire.faults.append(("PATCH", "/webhooks/", 413, 40005))
    assert "Discord refused the file" in (await alice.slash("roster export")).text
    league.wire.faults += [("PATCH", "/webhooks/", 400, 200000)] * 2
    assert "give the host reference" in (await alice.slash("roster export")).refusal


async def test_add_app_is_set_to_install_the_bot_once(club):
    await club.wire.start_bot(club.database)
    ((kind, config),) = club.wire.application["integration_types_config"].items()
    install = config["oauth2_install_params"]
    assert (kind, set(install["scopes"])) == ("0", {"bot", "applications.commands"})
    assert install["permissions"] == PERMISSIONS.value
    await club.restart()
    assert [call.method for call in club.wire.calls].count("PATCH") == 1


async def test_a_private_apps_install_settings_are_left_alone(club):
    club.wire.application["bot_public"] = False
    await club.wire.start_bot(club.database)
    assert club.wire.application == {"bot_public": False}


async def test_a_server_with_the_commands_and_no_bot_is_given_the_invite_link(club, olive):
    club.wire.without_bot.add(club.guild.id)
    club.wire.faults.append(("PATCH", "/applications/@me", 400, 50035))
    await club.wire.start_bot(club.database)
    await olive.slash("campaign create", name="Winter", system="champions")
    invite = discord.utils.oauth_url(club.env.backend.application_id, permissions=PERMISSIONS)
    assert f"(<{invite}>)" in olive.message.content and "ask an admin" in olive.refusal
    assert not club.query("SELECT id FROM campaigns UNION SELECT 1 FROM drafts")
    assert "Add App may leave the bot out" in club.wire.output


async def test_however_long_the_gateway_is_away_the_next_try_is_within_a_minute(club, alice):
    wire = club.wire
    await wire.start_bot(club.database, NO_GATEWAY_WAITS="1")
    wire.gateway_refusals = 20
    await wire.socket.close(code=4000)
    await until(lambda: wire.operations.count(IDENTIFY) == 2)
    assert "Warclerk" in (await alice.slash("help")).text
    waits = [float(wait) for wait in re.findall(r"a reconnect .* in ([\d.]+)s", wire.output)]
    assert len(waits) == 20 and min(waits) >= 1 and max(waits) < 60


@pytest.mark.parametrize("shards", [1, 8])
def test_a_gateway_that_drops_every_login_never_costs_the_token(monkeypatch, shards):
    now, logins = 0, 0
    monkeypatch.setattr(reconnecting.time, "monotonic", lambda: now)
    backoff = reconnecting.Backoff(shards)
    while now < 24 * 3600:
        backoff.note_login()
        logins += 1
        now += backoff.delay()
    assert 500 < logins * shards < 800
