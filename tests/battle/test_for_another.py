"""A refusal speaks of whoever the command was for."""

import pytest

from tests.games.champions import sample as champions
from tests.games.crusade import sample as crusade
from tests.games.titans import sample as titans


@pytest.mark.parametrize(
    ("game", "command"),
    [(champions, "champions underdog"), (crusade, "crusade tally"), (titans, "titans sheet")],
)
async def test_a_player_who_is_in_no_battle_is_named(club, bob, olive, game, command):
    await game.founded(club)
    assert (await olive.slash(command, player=bob)).refusal.startswith("bob is not in a battle")
    assert (await bob.slash(command)).refusal.startswith("You are not in a battle")
