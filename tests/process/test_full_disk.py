"""What the host and the players are told when files can grow no further."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from storage import schema
from tests.support.wire import ROOT, until

pytestmark = pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux")

LITTLE, ALMOST_ENOUGH = 33_000, 3_000_000


@pytest.fixture
def database(tmp_path):
    """A released database, with a row that makes a rewrite need more room than any erasure."""
    path = tmp_path / "warclerk.db"
    path.write_bytes((ROOT / "tests/fixtures/format-2.db").read_bytes())
    schema.migrate(path)
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute("INSERT INTO meta VALUES ('ballast', hex(zeroblob(2000000)))")
    return path


def first(database, query):
    with closing(sqlite3.connect(database)) as sql:
        return sql.execute(query).fetchone()[0]


def warclerk(database, *arguments, room=-1):
    """Run the command, and answer its question with its last argument."""
    script = (
        "import resource, sys, bot.cli;"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room})); sys.exit(bot.cli.main())"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments],
        input=arguments[-1],
        text=True,
        cwd=database.parent,
        env=os.environ | {"WARCLERK_DATABASE": str(database), "PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    assert "Traceback" not in done.stdout
    assert bool(done.returncode) >= ("disk is full" in done.stdout)
    return done.stdout


def test_forget_says_whether_it_erased_and_can_be_finished(database):
    server = str(first(database, "SELECT server FROM campaigns"))
    campaigns = f"SELECT count(*) FROM campaigns WHERE server = {server}"
    said = warclerk(database, "forget", server, room=LITTLE)
    assert "could not be changed, since the disk is full" in said
    assert "Erased" not in said and first(database, campaigns)

    said = warclerk(database, "forget", server, room=ALMOST_ENOUGH)
    assert "Erased." in said and "traces of what was erased, since the disk is full" in said
    assert not first(database, campaigns)
    assert "disk is full" not in warclerk(database, "forget", server)
    assert int(server).to_bytes(8) not in database.read_bytes()
    assert not first(database, "PRAGMA freelist_count")


def test_forget_user_says_that_it_stopped_part_way_and_can_be_finished(database):
    user = str(first(database, "SELECT user FROM journal GROUP BY user ORDER BY count(*) DESC"))
    said = warclerk(database, "forget-user", user, room=LITTLE)
    assert "stopped part-way" in said and "disk is full" in said
    said = warclerk(database, "forget-user", user, room=ALMOST_ENOUGH)
    assert "Erased." in said and "traces of what was erased" in said
    assert "disk is full" not in warclerk(database, "forget-user", user)
    assert user.encode() not in database.read_bytes()


def test_a_backup_with_no_room_leaves_no_file(database):
    assert "disk is full" in warclerk(database, "backup", "copy.db", room=ALMOST_ENOUGH)
    assert not [*database.parent.glob("copy*")]


@pytest.mark.parametrize("room", [0, 1_000, 12_000])
async def test_a_file_that_has_no_room_is_refused_with_the_cause(league, alice, room):
    """These leave no room for a temporary folder's test, for the data, and for the PDF."""
    await league.all_posted()
    bot = psutil.Process(league.wire.process.pid)
    limits = bot.rlimit(psutil.RLIMIT_FSIZE)
    bot.rlimit(psutil.RLIMIT_FSIZE, (room, limits[1]))
    for command in ("campaign export", "roster print"):
        await alice.slash(command)
        await until(lambda: "on its way" not in league.read(league.newest(alice)).text)
        assert "disk is full" in league.read(league.newest(alice)).text
    assert "Traceback" not in league.wire.output
