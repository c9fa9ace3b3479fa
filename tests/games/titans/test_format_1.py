"""The Titans campaign that the first release stored."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rules.campaign.copies import Stored
from rules.games.titans import TITANS
from rules.games.titans.data.models import Battlegroup
from rules.games.titans.views.sheets import unit_sheet
from tests.support.tabletop import Tabletop

CAMPAIGN = 5


@pytest.fixture
def sql(tmp_path):
    path = shutil.copy(Path(__file__).parents[2] / "fixtures/format-1.db", tmp_path)
    with closing(sqlite3.connect(path)) as connection:
        yield connection


def as_it_was(sql, entry):
    """The campaign just before an entry."""
    table = Tabletop(TITANS)
    now = sql.execute("SELECT key, format, body FROM documents WHERE campaign = ?", (CAMPAIGN,))
    copies = sql.execute(
        "SELECT key, format, body FROM journal_documents"
        " WHERE campaign = ? AND entry >= ? AND body IS NOT NULL ORDER BY entry DESC",
        (CAMPAIGN, entry),
    )
    table.loaded.stored |= {key: Stored(*stored) for key, *stored in (*now, *copies)}
    return table


def test_its_reports_replay_to_the_rosters_that_they_stored(sql):
    reports = sql.execute(
        "SELECT number, roster, answers FROM journal WHERE campaign = ? AND action = 'postbattle'",
        (CAMPAIGN,),
    ).fetchall()
    assert len(reports) == 2
    for entry, roster, answers in reports:
        table = as_it_was(sql, entry)
        game = table.game(roster, 1)
        game.seat.reported = None  # The journal keeps no copies of a battle's header.
        table.keep(game)
        table.do("postbattle", roster, json.loads(answers), battle=1)
        stored = as_it_was(sql, entry + 1).loaded.stored[f"roster/{roster}"]
        assert table.roster(roster) == Battlegroup.load(*stored)


def test_its_cards_keep_their_lines_and_its_open_sheets_can_be_corrected(sql):
    table = as_it_was(sql, 1_000)
    last = unit_sheet(table.game(1, subject="u1")).blocks[-1]
    assert last.heading == "Battle 1 v Silken Court · won"
    assert last.lines == ["Kill: Whisper", "Survived"]
    answers = {"parts/u2": ["generators"], "level/u2/generators": "No damage"}
    assert "Shields 6 up" in table.do("correct", 1, answers, battle=2, subject="u2").text
