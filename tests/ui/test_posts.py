"""A post that fails is tried again, and a slow answer is deferred."""

import asyncio
import sqlite3

import discord
import pytest
from simcord.backend import serializers

from bot.services.background import deliveries
from bot.services.core import open_campaign
from bot.ui import router
from bot.ui.outbox_sender import OutboxSender
from bot.ui.posting import Poster
from tests.games.titans import sample as titans
from tests.support.seasons import rows

ROUTED = {"Which of yours": ["Slithering Bishop"]}


async def test_a_roll_that_could_not_be_posted_arrives_after_a_restart(league, alice, bob):
    await (await alice.slash("postbattle", opponent=bob, result="lost")).finish(
        ROUTED, until="Roll"
    )
    league.env.inject_error("POST", "/channels/*/messages", times=1)
    await alice.tap("Roll")
    assert not league.posts("🎲")
    await league.restart()
    assert len(league.posts("🎲")) == 1


async def test_failed_posts_arrive_in_order_and_less_and_less_often(league, alice):
    league.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await alice.run("roster add", {"Unit name": "Ghouls"})
    await alice.run("roster add", {"Unit name": "Wraiths"})
    calls = len(league.env.http_requests)
    for _ in range(30):
        await league.wait(10)
    assert len(league.env.http_requests) - calls <= 4
    league.env.backend.faults.clear()
    await league.wait(1800)
    assert ["Ghouls" in post for post in league.posts("Joins the Company")] == [True, False]


async def test_an_edit_that_keeps_failing_is_tried_less_and_less_often(league, alice, bob):
    await alice.slash("postbattle", opponent=bob, result="lost")
    league.env.inject_error("PATCH", "/channels/*/messages/*", status=500, times=None)
    await alice.finish()
    calls = len(league.env.http_requests)
    for _ in range(20):
        await league.wait(10)
    assert len(league.env.http_requests) - calls <= 4
    league.env.backend.faults.clear()
    await league.wait(1800)
    assert "✓ reported" in league.read(league.card(1)).text


async def test_a_redraw_that_meets_a_database_error_is_tried_again(league, alice, bob, monkeypatch):
    async def full_disk(*arguments):
        raise sqlite3.OperationalError("database or disk is full")

    await alice.slash("postbattle", opponent=bob, result="lost")
    league.env.inject_error("PATCH", "/channels/*/messages/*", status=500, times=1)
    with monkeypatch.context() as patch:
        patch.setattr(OutboxSender, "_set_aside", full_disk)
        with pytest.raises(AssertionError, match="could not be delivered to"):
            await alice.finish()
    assert "✓ reported" not in league.read(league.card(1)).text
    await league.wait(10)
    assert "✓ reported" in league.read(league.card(1)).text


async def test_a_post_that_a_full_disk_cannot_strike_off_is_not_sent_again(
    league, alice, monkeypatch
):
    async def full_disk(*arguments):
        raise sqlite3.OperationalError("database or disk is full")

    await (await alice.slash("roster add")).finish({"Unit name": "Ghouls"}, until="Confirm")
    with monkeypatch.context() as patch:
        patch.setattr(deliveries, "delivered", full_disk)
        patch.setattr(OutboxSender, "_set_aside", full_disk)
        with pytest.raises(AssertionError, match="could not be delivered to"):
            await alice.tap("Confirm")
        await league.wait(600)
    await league.wait(10)
    assert len(league.posts("Ghouls")) == 1
    assert not rows(league, "SELECT 1 FROM posts")


async def test_a_deleted_card_is_posted_again(league, alice, bob):
    await alice.slash("postbattle", opponent=bob, result="lost")
    league.env.backend.delete_message(league.channel.id, league.card(1).id)
    await alice.finish()
    assert "✓ reported" in league.read(league.card(1)).text


async def test_a_card_can_be_brought_to_the_foot_of_the_channel(league, alice, bob):
    await alice.slash("battle start", opponent=bob)
    await alice.slash("roll dice", expression="d6")
    await alice.tap("Bring this card down", league.card(1))
    assert league.messages()[-1] is league.card(1)
    assert len(league.posts("In progress")) == 1


@pytest.mark.parametrize(("status", "code"), [(404, 10003), (400, 50083), (403, 160005)])
async def test_posts_for_a_deleted_archived_or_locked_thread_go_to_its_channel(
    league, alice, status, code
):
    alice.channel = thread = await league.thread()
    league.env.inject_error(
        "POST", f"/channels/{thread.id}/messages", status=status, code=code, times=None
    )
    await alice.run("roster add", {"Unit name": "Ghouls"})
    assert league.posts("Ghouls")


async def test_dice_for_a_message_in_a_thread_that_has_been_locked_go_to_its_channel(
    league, alice, bob
):
    await alice.slash("postbattle", opponent=bob, result="lost")
    alice.channel = thread = await league.thread()
    await (await alice.slash("postbattle")).finish(ROUTED, until="Confirm")
    assert league.posts("🎲", thread) and not league.posts("🎲")
    for method, path in (("POST", "messages"), ("PATCH", "messages/*")):
        league.env.inject_error(
            method, f"/channels/{thread.id}/{path}", status=403, code=160005, times=None
        )
    await alice.tap("Confirm")
    await league.wait(60)
    (dice,) = league.posts("🎲")
    assert "Slithering" in dice and not rows(league, "SELECT 1 FROM posts")


async def test_a_slow_bot_defers_and_offers_continue_in_place_of_a_modal(
    league, alice, bob, monkeypatch
):
    find = open_campaign.find

    async def slowly(*arguments):
        await asyncio.sleep(0.01)
        return await find(*arguments)

    monkeypatch.setattr(router, "_PATIENCE", 0.001)
    monkeypatch.setattr(open_campaign, "find", slowly)
    await alice.slash("postbattle", opponent=bob, result="lost")
    assert {"type": 5, "data": {"flags": 64}} in [
        request.json for request in league.env.http_requests
    ]
    assert "Continue" in alice.screen.labels
    assert "No unit here" in (await bob.slash("roster show", unit="Dragon")).refusal
    await bob.tap("Report my side", league.card(1))
    assert bob.message.is_ephemeral
    monkeypatch.undo()
    assert "✓ Saved" in (await alice.finish(ROUTED)).text


async def test_commands_are_synced_only_when_they_have_changed(club):
    def syncs():
        return sum(request.method == "PUT" for request in club.env.http_requests)

    await club.restart()
    assert syncs() == 1
    async with club.env.bot.router.db.write() as sql:
        await sql.execute("UPDATE meta SET value = 'those of an older release'")
    await club.restart()
    assert syncs() == 2


@pytest.fixture
def slow_edits(monkeypatch):
    edit = Poster.edit

    async def slowly(poster, card, drawing):
        await asyncio.sleep(0.02 if card.name.startswith("dice") else 0)
        return await edit(poster, card, drawing)

    monkeypatch.setattr(Poster, "edit", slowly)


async def test_a_slow_edit_with_no_new_dice_posts_nothing(league, alice, bob, slow_edits):
    await alice.run("postbattle", {"Which of yours": ["Slithering"]}, opponent=bob, result="lost")
    await league.wait(1)
    (dice,) = league.posts("🎲")
    assert "not finished" not in dice


async def test_dice_whose_edit_is_slow_are_shown_once_and_in_order(club, alice, slow_edits):
    await titans.founded(club)
    await titans.begin(club)
    club.load_dice(1, 1)
    for weapon in ("R Cara: Doom Burner", "L Arm: Hellstrike"):
        await (await titans.tap(alice, titans.WARLORD, weapon)).tap("Roll")
    (dice,) = club.posts("🎲")
    assert dice.index("Doom Burner") < dice.index("Hellstrike")
    assert "not finished" not in dice


async def test_dice_whose_message_was_deleted_are_posted_again(league, alice, bob):
    await alice.slash("postbattle", opponent=bob, result="lost")
    await alice.finish(ROUTED, until="Confirm")
    league.env.backend.delete_message(league.channel.id, league.post("🎲").id)
    await alice.tap("Confirm")
    (dice,) = league.posts("🎲")
    assert "Slithering" in dice and "not finished" not in dice


async def test_a_card_that_moved_is_taken_down_even_after_a_restart(league, alice, bob):
    await alice.slash("battle start", opponent=bob)
    league.env.inject_error("DELETE", "/channels/*/messages/*", status=500, times=1)
    await alice.tap("Bring this card down", league.card(1))
    assert len(league.posts("In progress")) == 2
    await league.restart()
    await league.wait(30)
    assert len(league.posts("In progress")) == 1
    assert league.messages()[-1] is league.card(1)


@pytest.mark.parametrize(
    ("status", "code"), [(400, 20009), (413, 40005), (400, 50045), (400, 50046), (403, 400001)]
)
async def test_a_file_refused_with_any_code_is_left_out(league, alice, bob, status, code):
    await alice.run("postbattle", opponent=bob, result="lost")
    league.env.inject_error("PATCH", "/webhooks/*", status=status, code=code, times=1)
    await alice.slash("roster export")
    assert "Discord refused the file" in alice.text and not alice.message.attachments
    await alice.slash("campaign standings")
    league.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=1)
    await alice.tap("Share")
    assert not league.post("Standings").attachments


async def test_a_private_thread_needs_the_permissions_of_the_channel_that_gets_its_posts(
    league, alice
):
    alice.channel = await league.thread(private_with=alice)
    await deny(league, send_messages_in_threads=True)
    await alice.run("roster add", {"Unit name": "Ghouls"})
    assert league.posts("Ghouls")
    await deny(league, send_messages=True)
    assert "give me Send Messages in this channel" in (await alice.slash("roster add")).refusal


async def deny(club, **permissions):
    club.deny_bot(discord.Permissions(**permissions))
    backend = club.env.backend
    changed = serializers.channel_payload(backend, backend.get_channel(club.channel.id))
    backend.emit("CHANNEL_UPDATE", changed)
    await club.env.settle()


async def test_later_dice_never_join_a_message_that_a_post_has_come_under(league, alice, bob):
    await alice.run("postbattle", {"Which of yours": ["Slithering"]}, opponent=bob, result="lost")
    await alice.tap("Amend", league.card(1))
    await alice.finish({"Which of yours": ["Slithering", "Cackling"]}, until="Confirm")
    old, ping, new = league.posts()[-3:]
    assert "Slithering" in old and "Cackling" not in old
    assert "your side is waiting" in ping and "Cackling" in new
