"""Running the reports of the format 1 database again, from their stored answers and faces."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from shutil import copy

from rules.campaign.copies import Stored
from rules.campaign.run import run
from rules.engine.ask import Ask, Secret
from rules.engine.dice import Throw
from rules.games.old_answers import Conversion
from tests.support.tabletop import Tabletop


def _as_of(sql, campaign, entry):
    """Every document as it stood just before an entry."""
    now = "SELECT key, format, body FROM documents WHERE campaign = ?"
    earlier = (
        "SELECT key, format, body FROM journal_documents"
        " WHERE campaign = ? AND entry >= ? ORDER BY entry DESC"
    )
    rows = [*sql.execute(now, (campaign,)), *sql.execute(earlier, (campaign, entry))]
    return {key: Stored(version, body) for key, version, body in rows if body}


def replayed(system, folder, missions=None):
    """For each report, its roster as it was stored and as today's rules give it."""
    path, pairs = copy(Path(__file__).parents[2] / "fixtures/format-1.db", folder), []
    with closing(sqlite3.connect(path)) as sql:
        reports = sql.execute(
            "SELECT campaign, number, roster, battle, answers FROM journal"
            " JOIN campaigns ON id = campaign WHERE system = ? AND action = 'postbattle'",
            (system.key,),
        ).fetchall()
        for campaign, entry, roster, battle, answers in reports:
            table = Tabletop(system)
            table.loaded.stored = _as_of(sql, campaign, entry)
            faces = sql.execute(
                "SELECT key, throw FROM faces WHERE campaign = ? AND slot LIKE ?",
                (campaign, f"%r{roster}%"),
            )
            ask = Ask(
                system.upgraded("postbattle", json.loads(answers)),
                {key: Throw.model_validate_json(throw) for key, throw in faces},
                {"mission": Secret("mission", "", missions[roster])} if missions else {},
                take_defaults=True,
            )
            game = table.game(roster, battle)
            ask.before_asking = Conversion(game, [ask.answers], finished=True)
            result = run(system.action("postbattle"), game, ask)
            assert result.stop is None, result.stop
            then = system.roster.load(*_as_of(sql, campaign, entry + 1)[f"roster/{roster}"])
            pairs.append((then, result.game.roster))
    return pairs
