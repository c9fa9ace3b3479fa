"""Which calls to Discord come between a tap and the next screen, and which do not wait for others.

A call that is held gets no answer, so whatever waits for it never arrives.
"""

from datetime import UTC, datetime, timedelta

import pytest

from tests.games.champions.sample import founded
from tests.games.titans import sample as titans
from tests.support.wire import until

ROUTED = {"Which of yours": ["Slithering Bishop"]}


@pytest.fixture
async def wire(club):
    await club.wire.start_bot(club.database, NO_LATE_DEFERRAL="1")
    return club.wire


async def ready_to(label, alice, bob):
    club = alice.club
    await founded(club)
    await alice.slash("postbattle", opponent=bob, result="lost")
    await alice.finish(ROUTED, until=label)
    await quiet(club)


async def quiet(club):
    await club.all_posted()
    await until(lambda: all(call.answered for call in club.wire.calls))
    club.wire.calls.clear()


async def calls_beside_the_posts(player, tap, count):
    """Tap while every call in the channel is held, and then let only the posts through.

    Gives the posts and responses that had set off together. The screen has to follow at the foot.
    """
    club, wire = player.club, player.club.wire

    def waited_for():
        return sorted(kind for kind in wire.kinds() if kind in ("post", "defer", "screen"))

    with wire.holding("edit", "delete"):
        with wire.holding("post"):
            club.patient = False
            await tap
            await until(lambda: len(waited_for()) >= count, 5)
            together = waited_for()
        await until(lambda: club.newest(player).is_ephemeral and "screen" in wire.kinds(), 5)
        assert waited_for() == [*together, "screen"]
    await club.all_posted()
    assert club.newest(player) is club.stored(player.result)
    return together


async def test_roll_defers_beside_its_post(wire, alice, bob):
    await ready_to("Roll", alice, bob)
    assert await calls_beside_the_posts(alice, alice.tap("Roll"), 2) == ["defer", "post"]


async def test_confirm_waits_for_its_ping_and_for_no_edit(club, wire, alice, bob):
    await ready_to("Confirm", alice, bob)
    assert await calls_beside_the_posts(alice, alice.tap("Confirm"), 2) == ["defer", "post"]
    assert "not finished" not in club.posts("🎲")[0]


async def test_confirm_on_an_older_battle_sends_its_card_and_ping_together(club, wire, alice, bob):
    await ready_to("Confirm", alice, bob)
    club.env.backend.clock.now = lambda: datetime.now(UTC) + timedelta(hours=2)
    together = await calls_beside_the_posts(alice, alice.tap("Confirm"), 3)
    assert together == ["defer", "post", "post"]
    dice, card, ping = club.posts()[-3:]
    assert "🎲" in dice and "✓ reported" in card and "your side is waiting" in ping
    assert len(club.posts("yet to report")) == 1, "the old card has gone"


async def test_a_confirm_that_posts_nothing_is_one_call(club, wire, alice, bob):
    await ready_to("Confirm", alice, bob)
    await alice.tap("Confirm")
    await bob.slash("postbattle")
    won = {"Enemy: Slithering": "Routed, but", "Victory": "Shieldbreakers"}
    await bob.finish(won, until="Confirm")
    await quiet(club)
    with wire.holding("edit", "delete"):
        assert "✓ Saved" in (await bob.tap("Confirm")).text
        assert [kind for kind in wire.kinds() if kind in ("post", "defer", "screen")] == ["screen"]
    await club.all_posted()
    assert not club.posts("your side is waiting")


async def test_a_musters_live_sheets_set_off_together(club, wire, alice, bob):
    await titans.founded(club)
    await alice.slash("battle start", opponent=bob)
    await quiet(club)
    together = await calls_beside_the_posts(alice, alice.use(alice.screen.onward[0]), 3)
    assert together == ["defer", "post", "post"]
    assert titans.sheet(club, titans.BANELORD).id < titans.sheet(club, titans.WARLORD).id


async def test_news_waits_for_the_news_before_it_even_through_a_500(club, wire, alice):
    await founded(club)
    await quiet(club)
    wire.faults += [("POST", "/messages", 403, 50013), ("POST", "/messages", 500, 0)]
    await alice.run("roster add", {"Unit name": "Ghouls"})  # Refused, and so still owed.
    await alice.run("roster add", {"Unit name": "Wraiths"})
    await club.all_posted()
    assert ["Ghouls" in post for post in club.posts("Joins the Company")] == [True, False]
