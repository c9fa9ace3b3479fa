"""What a roster stores, and what format 1 stored."""

import sqlite3
from contextlib import closing
from pathlib import Path
from shutil import copy

import pytest

from rules.campaign.copies import Stored
from rules.games.knights import KNIGHTS
from rules.games.knights.roster import armoury
from tests.games.champions.replays import replayed
from tests.games.knights.scenes import campaign, household, report, seneschal


def test_a_roster_keeps_neither_its_statement_nor_every_wreck():
    table = campaign(household(seneschal("sen", "a"), armoury=0), income=200)
    sizes = []
    for _ in range(30):
        report(table, {"lost/destroyed": [f"1/{table.roster(1).banners[-1].id}"]})
        table.do("add", 1, {"type": "Questoris"})
        sizes.append(len(table.roster(1).model_dump_json(exclude={"fallen"})))
    assert sizes[29] - sizes[19] < 20, "only ids and totals gain a digit"
    lines = armoury.statement_lines(table.game(1))
    assert len(lines) == 1 + 30 * 3
    assert sum(line.points for line in lines) == table.roster(1).armoury == 30 * (33 + 200 - 165)
    table.do("adjust", 1, {"what": "restore", "unit": "u29", "reason": "It lived"})
    assert table.roster(1).unit("u29").name == "Questoris 29"


def test_a_format_1_statement_keeps_its_lines_before_the_new_ones(tmp_path):
    path = copy(Path(__file__).parents[2] / "fixtures/format-1.db", tmp_path)
    with closing(sqlite3.connect(path)) as sql:
        query = "SELECT format, body FROM documents WHERE campaign = 4 AND key = 'roster/1'"
        stored = Stored(*sql.execute(query).fetchone())
    table = campaign()
    table.loaded.stored["roster/1"] = stored
    table.do("refill", 1)
    _, newest, *older = reversed(armoury.statement(table.game(1)).blocks)
    assert newest.lines == ["Refilled: 2 Knights", "−100 → balance 1,720"]
    assert [block.heading for block in older[:2]] == ["Income, battle 1", "Salvage, battle 1"]
    assert (len(older), older[1].lines[0]) == (8, "20 from Dawn Riders")


def test_format_1_reports_replay_to_the_same_rosters(tmp_path):
    pairs = replayed(KNIGHTS, tmp_path)
    assert len(pairs) == 2
    for then, now in pairs:
        assert now.armoury == then.armoury
        not_kept_then = {"statement": True, "fallen": {"__all__": {"unit"}}}
        assert now.model_dump(exclude=not_kept_then) == then.model_dump(exclude=not_kept_then)


@pytest.mark.parametrize(
    ("old", "standing"),
    [
        ({"lost/mauled": ["1/b", "1/c"], "lost/knights": ["1/b/2"]}, [3, 2, 3]),
        ({"lost/mauled": ["1/b"], "lost/destroyed": ["1/b"]}, [3, 3]),
    ],
)
def test_a_format_1_report_with_a_tick_that_did_nothing_replays_as_it_ran(old, standing):
    table = campaign()
    report(table, KNIGHTS.upgraded("postbattle", old))
    assert [len(banner.standing) for banner in table.roster(1).banners] == standing


def test_format_1_kills_by_scale_become_taps():
    old = {"extras": ["kill/sen"], "kills/sen/banner4": "2", "kills/sen/titan9": "1"}
    table = campaign()
    report(
        table, KNIGHTS.upgraded("postbattle", old | {"kills/sen/titan6": "0"}), against="Visitor"
    )
    assert table.roster(1).commanders[0].xp == 5 + 1 + 2 * 2 + 5
