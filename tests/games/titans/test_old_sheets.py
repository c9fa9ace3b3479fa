"""A battle that an older format stored half played is corrected and played on."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rules.campaign.copies import Stored
from rules.games.titans.data.tables import Level
from tests.games.titans.duel import OURS, THEIRS, Duel

CAMPAIGN = 5


@pytest.fixture(params=["format-1.db", "format-2.db"])
def duel(request, tmp_path):
    """Their Reaver has Superficial legs and 4 shields down. Our Warlord has Major generators."""
    path = shutil.copy(Path(__file__).parents[2] / "fixtures" / request.param, tmp_path)
    with closing(sqlite3.connect(path)) as sql:
        rows = sql.execute("SELECT key, format, body FROM documents WHERE campaign = ?", [CAMPAIGN])
        duel = Duel([], [], mustered=False)
        duel.loaded.stored |= {key: Stored(*stored) for key, *stored in rows}
    duel.number = 2
    return duel


def test_a_new_mark_is_corrected_on_top_of_the_stored_state(duel):
    duel.attack("tail", [5, 1, 1, 1, 6], "catastrophic")
    duel.correct(THEIRS, legs="Cracked")
    assert "Shields 0 up · 4 down\nMove 15 cm · Manoeuvre 2\nLegs: Superficial" in duel.text(THEIRS)


def test_the_stored_state_is_corrected_under_what_came_after(duel):
    duel.act("shield", "-", unit="u2")
    duel.act("power", dice=[1, 4, 4, 4, 4, 4], unit="u2")
    answers = {"parts/u2": ["generators"], "level/u2/generators": "Superficial"}
    duel.act("correct", answers=answers, unit="u2")
    warlord = duel.sheet(OURS, 1)
    assert (warlord.shields_up, warlord.shields_down, warlord.unpowered) == (4, 1, ["carapace-l"])


def test_a_spread_that_was_still_to_roll_is_rolled(duel):
    game = duel.game(THEIRS, duel.number)
    game.side.sheets[0].damage.write("arm-l", Level.CATASTROPHIC)
    game.side.sheets[0].spreading = ["arm-l"]
    duel.keep(game)
    assert "It spreads. Right Arm" in duel.act("spread", roster=THEIRS, dice=[2]).text
    assert (duel.level("arm-r"), duel.sheet(THEIRS).spreading) == (2, [])
