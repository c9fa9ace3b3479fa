"""The real process under Discord's limits on posts, and on edits of old messages."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.games.titans import sample
from tests.games.titans.sample import BANELORD, mark, tap
from tests.support.wire import until

REDRAWS_OWED = "SELECT id FROM posts WHERE json_extract(body, '$.battle')"


@pytest.fixture
async def old_battle(club, alice):
    """A battle whose sheets were posted two hours ago."""
    await club.wire.start_bot(club.database)
    await sample.founded(club)
    await sample.begin(club)
    await club.all_posted()
    await mark(alice, BANELORD, "Reactor", "Superficial")
    await club.all_posted()
    club.env.backend.clock.now = lambda: datetime.now(UTC) + timedelta(hours=2)
    club.wire.limited = True
    return club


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
    await tap(alice, BANELORD, "🎲 Power")
    await until(lambda: old_battle.posts("Roll 1 · "))
    assert old_battle.query(REDRAWS_OWED), "the dice came while an edit was still waiting"
