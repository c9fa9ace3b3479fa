"""Making a long campaign out of one battle between two rosters, by copying rows."""

import json
import sqlite3
from contextlib import closing

from rules.campaign.copies import Stored
from rules.campaign.documents import Directory
from rules.games.registry import SYSTEMS

ROSTERS, BATTLES, UNITS = 200, 1_000, 30


def _copy(sql, table, where, **changed):
    columns = [row[1] for row in sql.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(f"({changed[c]})" if c in changed else f'"{c}"' for c in columns)
    sql.execute(f"INSERT INTO {table} SELECT {values} FROM {table}, n WHERE {where}")


def multiply(path, rosters=ROSTERS, battles=BATTLES):
    """Copy the two rosters and their battle. In copy i, roster r's place is taken by `seat`."""

    def seat(roster):
        return f"(2 * i + {roster} - 1) % {rosters} + 1"

    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute("CREATE TEMP TABLE n (i)")
        sql.executemany("INSERT INTO n VALUES (?)", [(i,) for i in range(1, battles)])
        roster = seat("json_extract(body, '$.id')")
        _copy(
            sql,
            "documents",
            f"key LIKE 'roster/%' AND i < {rosters // 2}",
            key=f"'roster/' || ({roster})",
            owner="owner + 1000 * i",
            body=f"json_set(body, '$.id', {roster}, '$.name', 'Force ' || ({roster}),"
            " '$.player', owner + 1000 * i)",
        )
        _copy(
            sql,
            "documents",
            "key = 'battle/1'",
            key="'battle/' || (i + 1)",
            body="json_set(body, '$.number', i + 1,"
            f" '$.seats[0].roster', {seat(1)}, '$.seats[1].roster', {seat(2)})",
        )
        side = f"'side/' || (i + 1) || '/' || ({seat('substr(key, 8)')})"
        _copy(sql, "documents", "key LIKE 'side/1/%'", key=side)
        _copy(sql, "seats", "battle = 1", battle="i + 1", roster=seat("roster"))
        moved = {"number": "number + 100 * i", "battle": "i + 1", "roster": seat("roster")}
        _copy(sql, "journal", "battle = 1", **moved)
        _copy(sql, "rolls", "1", number="number + 100 * i")
        counters = json.dumps({"rosters": rosters, "battles": battles})
        sql.execute(
            "UPDATE documents SET body = json_patch(body, ?) WHERE key = 'almanac'", [counters]
        )
        system = SYSTEMS[sql.execute("SELECT system FROM campaigns").fetchone()[0]]
        bodies = sql.execute("SELECT format, body FROM documents WHERE key LIKE 'roster/%'")
        listed = {one.id: one for stored in bodies if (one := system.listing(Stored(*stored)))}
        directory = Directory(rosters=listed).model_dump_json()
        sql.execute("UPDATE documents SET body = ? WHERE key = 'directory'", [directory])


def fill_rosters(path):
    """Bring each roster to thirty units, with copies of its last."""
    with closing(sqlite3.connect(path)) as sql, sql:
        for key, body in sql.execute(
            "SELECT key, body FROM documents WHERE key LIKE 'roster/%'"
        ).fetchall():
            roster = json.loads(body)
            units = next(roster[name] for name in ("units", "banners", "engines") if name in roster)
            while len(units) < UNITS:
                roster["ids_made"] += 1
                units.append(
                    units[-1] | {"id": f"u{roster['ids_made']}", "name": f"Unit {len(units)}"}
                )
            sql.execute("UPDATE documents SET body = ? WHERE key = ?", (json.dumps(roster), key))


def leave_unreported(path, battles):
    with closing(sqlite3.connect(path)) as sql, sql:
        first = BATTLES - battles + 1
        sql.execute("UPDATE seats SET waiting = 1, result = NULL WHERE battle >= ?", [first])
        sql.execute("DELETE FROM journal WHERE action = 'postbattle' AND battle >= ?", [first])
        sql.execute(
            "UPDATE documents SET body = json_set(body, '$.seats[0].reported', NULL,"
            " '$.seats[1].reported', NULL)"
            " WHERE key LIKE 'battle/%' AND json_extract(body, '$.number') >= ?",
            [first],
        )


def move_to(path, old_ids, new_ids):
    """Give the campaign the server, channel and people of another club."""
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute("UPDATE campaigns SET server = ?, channel = ?", new_ids[:2])
        sql.execute("DELETE FROM cards")
        for old, new in zip(old_ids, new_ids, strict=True):
            sql.execute("UPDATE documents SET body = replace(body, ?, ?)", (old, new))
            sql.execute("UPDATE documents SET owner = ? WHERE owner = ?", (new, old))
