"""The real process under Discord's limits on posts and edits."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.games.titans import sample
from tests.games.titans.sample import BANELORD, WARLORD, mark, tap
from tests.support.wire import until

REDRAWS_OWED = "SELECT id FROM posts WHERE json_extract(body, '$.battle')"


AN_HOUR = 3600
"""A window that no test outlasts, so that whatever waits for its end is seen never to arrive."""


@pytest.fixture
async def battle(club, alice):
    """A battle of Titans, in which both of Alice's have to roll for power."""
    await club.wire.start_bot(club.database)
    await sample.founded(club)
    await sample.begin(club)
    await club.all_posted()
    for engine in (BANELORD, WARLORD):
        await mark(alice, engine, "Reactor", "Superficial")
    await club.all_posted()
    return club


@pytest.fixture
def old_battle(battle):
    """Its sheets were posted two hours ago."""
    battle.env.backend.clock.now = lambda: datetime.now(UTC) + timedelta(hours=2)
    battle.wire.limited = True
    return battle


async def roll(player, engine=BANELORD):
    await tap(player, engine, "🎲 Power")


async def test_a_tapped_sheet_is_redrawn_without_the_channels_edits(old_battle, alice):
    for _ in range(5):
        before = sample.text(old_battle, BANELORD)
        await tap(alice, BANELORD, "Shield −")
        assert sample.text(old_battle, BANELORD) != before
        await old_battle.all_posted()
    assert not old_battle.wire.refused


async def test_dice_do_not_wait_for_the_redraws_of_old_sheets(old_battle, alice):
    for location in ("L Arm", "R Arm", "Head", "Legs"):
        before = sample.text(old_battle, BANELORD)
        await mark(alice, BANELORD, location, "Superficial")
        await until(
            lambda b=before: old_battle.wire.refused or sample.text(old_battle, BANELORD) != b
        )
    assert old_battle.wire.refused
    await roll(alice)
    await until(lambda: old_battle.posts("Roll 1 · "))
    assert old_battle.query(REDRAWS_OWED), "the dice came while an edit was still waiting"


async def test_redraws_leave_a_channels_last_edit_for_dice(battle, alice):
    wire = battle.wire
    await roll(alice)
    await battle.all_posted()
    wire.limited, wire.buckets["edit"] = True, (4, AN_HOUR)
    wire.calls.clear()
    for location in ("L Arm", "R Arm", "Head"):
        await mark(alice, BANELORD, location, "Superficial")
        await battle.all_posted()
    await mark(alice, BANELORD, "Legs", "Superficial")
    await roll(alice, WARLORD)
    await until(lambda: battle.posts("Roll 2 · "))
    assert len(battle.posts("Roll 1 · ")) == 1
    assert (wire.kinds().count("edit"), wire.kinds().count("post"), wire.refused) == (4, 0, 0)


async def test_a_redraw_that_waited_for_the_next_window_shows_the_latest(battle, alice):
    battle.wire.limited, battle.wire.buckets["edit"] = True, (2, 1)
    for location in ("L Arm", "R Arm", "Head", "Legs"):
        await mark(alice, BANELORD, location, "Superficial")
    await battle.all_posted()
    redrawn = sample.text(battle, BANELORD)
    await tap(alice, BANELORD, "Repost")
    await battle.all_posted()
    assert sample.text(battle, BANELORD) == redrawn
    assert not battle.wire.refused


async def test_a_global_429_on_an_edit_of_dice_only_delays_what_follows(battle, alice):
    await roll(alice)
    await battle.all_posted()
    battle.wire.global_429s.append(("edit", 1.5))
    await roll(alice, WARLORD)
    await until(lambda: not battle.wire.global_429s)
    await tap(alice, BANELORD, "Repost")
    await battle.all_posted()
    (dice,) = battle.posts("Roll 1 · ")
    assert dice.index("Roll 1 · ") < dice.index("Roll 2 · ")
    assert battle.messages()[-1] is sample.sheet(battle, BANELORD)


async def test_a_screen_does_not_wait_out_the_window_that_its_post_used_up(league, alice, bob):
    await alice.slash("postbattle", opponent=bob, result="lost")
    await alice.finish({"Which of yours": ["Slithering Bishop"]}, until="Roll")
    await league.all_posted()
    league.wire.limited, league.wire.buckets["post"] = True, (1, AN_HOUR)
    await alice.tap("Roll")
    assert league.posts("🎲") and league.newest(alice) is alice.message
