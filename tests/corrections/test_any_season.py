"""A corrected season equals one that was right from the start, in every game."""

import random
from itertools import cycle, product

import pytest

from rules.games.registry import SYSTEMS
from tests.support.effort import THOROUGH
from tests.support.seasons import RandomSeason, documents, on_paper, rosters_in, rows

CORRECTIONS = ["amend amend", "void result", "result amend"]
ONE_A_GAME = [(key, corrections, 0) for key, corrections in zip(SYSTEMS, cycle(CORRECTIONS))]
THE_REST = [case for case in product(SYSTEMS, CORRECTIONS, range(3)) if case not in ONE_A_GAME]
CARRIED_OVER = {"Keep what it did"}
"""The one decision that has no season on paper to match it."""


async def correct(season, how, battle):
    olive = season.club.organiser
    for _ in range(8):
        if how == "amend":
            player = season.rng.choice(season.players)
            await olive.slash("organiser amend", battle=battle, player=player)
        else:
            await olive.slash("organiser void", battle=battle)
            ruling = "Void it" if how == "void" else season.rng.choice(["won", "A draw"])
            await olive.fill({"Ruling": ruling, "Reason": "Checked"})
        finished = await season.play(olive)
        # Going Back can end in another ruling than the one that was filled in.
        void = '"status":"void"' in documents(season.club)[f"battle/{battle}"].body
        if finished and void == (how == "void"):
            return
    raise AssertionError(str(olive.screen))


@pytest.mark.parametrize(("key", "corrections", "seed"), THE_REST if THOROUGH else ONE_A_GAME)
async def test_a_corrected_season_equals_one_that_was_right_from_the_start(
    club, key, corrections, seed
):
    season = RandomSeason(club, key, random.Random(f"{key}/{corrections}/{seed}"))
    season.never = CARRIED_OVER
    await season.sample.under_way(club)
    start, ((since,),) = documents(club), rows(club, "SELECT max(number) FROM journal")
    for _ in range(3):
        await season.battle()
        await season.between_battles(3)

    battle = season.rng.choice([2, 2, 3])
    for how in corrections.split():
        await correct(season, how, battle)
        assert rosters_in(documents(club)) == rosters_in(
            on_paper(club, season.system, start, since)
        )
    assert rows(club, "SELECT 1 FROM journal_versions")
