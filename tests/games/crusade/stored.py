"""The reports in the format 1 database, run again by today's rules."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from rules.campaign.copies import Stored
from rules.campaign.run import run
from rules.engine.ask import Ask
from rules.engine.dice import Throw
from tests.support.tabletop import Tabletop

FIXTURE = Path(__file__).parents[2] / "fixtures" / "format-1.db"


def _before(sql, system, campaign, entry):
    table = Tabletop(system)
    now = "SELECT key, format, body FROM documents WHERE campaign = ?"
    then = (
        "SELECT key, format, body FROM journal_documents"
        " WHERE campaign = ? AND entry >= ? AND body IS NOT NULL ORDER BY entry DESC"
    )
    for key, *stored in [*sql.execute(now, (campaign,)), *sql.execute(then, (campaign, entry))]:
        table.loaded.stored[key] = Stored(*stored)
    return table


def replayed(system, folder):
    """For each report, the roster that it gives now and the one that it gave."""
    with closing(sqlite3.connect(shutil.copy(FIXTURE, folder))) as sql:
        reports = sql.execute(
            "SELECT campaign, number, roster, battle, answers FROM journal"
            " JOIN campaigns ON id = campaign WHERE system = ? AND action = 'postbattle'",
            (system.key,),
        ).fetchall()
        for campaign, entry, roster, battle, answers in reports:
            faces = "SELECT key, throw FROM faces WHERE campaign = ? AND slot = ?"
            rows = sql.execute(faces, (campaign, f"{battle}/r{roster}/postbattle/0"))
            thrown = {key: Throw.model_validate_json(throw) for key, throw in rows}
            ask = Ask(system.upgrade_report(json.loads(answers)), thrown)
            game = _before(sql, system, campaign, entry).game(roster, battle)
            result = run(system.action("postbattle"), game, ask)
            assert result.stop is None
            yield result.game.roster, _before(sql, system, campaign, entry + 1).roster(roster)
