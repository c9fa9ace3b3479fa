"""Converting the names in formats 1 and 2 takes work in step with the database's size."""

import json
import random
import re
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from storage import old_names, schema

FIXTURE = Path(__file__).parents[1] / "fixtures/nicknames-format-2.db"


def crowded(path, players):
    """A format 2 database with this many more rosters, each named in an entry's notes."""
    shutil.copy(FIXTURE, path)
    with closing(sqlite3.connect(path)) as sql, sql:
        for n in range(100, 100 + players):
            roster = {"name": f"Host {n}", "player": 10**17 + n, "player_name": f"Sam {n}"}
            note = {"heading": f"Host {n} (Sam {n})", "text": f"Sam {n} · 1 won"}
            sql.execute(
                "INSERT INTO documents VALUES (1, ?, NULL, 1, ?)",
                (f"roster/{n}", json.dumps(roster)),
            )
            sql.execute(
                "INSERT INTO journal_versions VALUES (1, ?, 0, '', ?, '[]', '{}', '', NULL)",
                (n, json.dumps([note])),
            )
    return path


def lines_run_to_convert(path):
    lines = 0

    def count(frame, event, argument):
        nonlocal lines
        lines += event == "line"
        return count if frame.f_code.co_filename == old_names.__file__ else None

    before = sys.gettrace()
    sys.settrace(count)
    try:
        schema.migrate(path)
    finally:
        sys.settrace(before)
    return lines


def test_four_times_the_players_take_no_more_than_four_times_the_work(tmp_path):
    few, many = (lines_run_to_convert(crowded(tmp_path / f"{n}.db", n)) for n in (200, 800))
    assert few < many <= 4 * few
    with closing(sqlite3.connect(tmp_path / "800.db")) as sql:
        (notes,) = sql.execute("SELECT notes FROM journal_versions WHERE entry = 899").fetchone()
    sam = f"\ufdda{10**17 + 899}\ufddb"
    assert json.loads(notes) == [{"heading": f"Host 899 ({sam})", "text": f"{sam} · 1 won"}]


def test_the_longest_name_that_lets_a_sentence_fit_is_the_one_that_is_found():
    rng = random.Random(0)

    def word():
        return "".join(rng.choices("ab (|.", k=rng.randint(1, 4)))

    for _ in range(300):
        names = {word() for _ in range(rng.randrange(30))}
        sentence = re.compile(f"({old_names._any_of(names)}) ")
        for text in (word() + word() + " " for _ in range(20)):
            fitting = [name for name in names if text.startswith(f"{name} ")]
            found = sentence.match(text)
            assert (found and found[1]) == max(fitting, key=len, default=None)
