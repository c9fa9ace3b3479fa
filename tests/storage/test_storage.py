import asyncio
import sqlite3
from contextlib import closing, suppress
from datetime import date, timedelta

import aiosqlite
import pytest

from rules.engine.stored import Document
from storage import files, schema
from storage.database import Database, for_each, savepoint
from storage.schema import StorageError


def dump(path):
    with closing(sqlite3.connect(path)) as sql:
        return list(sql.iterdump())


@pytest.fixture
async def db(tmp_path):
    database = await Database.open(tmp_path / "warclerk.db")
    async with database.write() as sql:
        await sql.execute("INSERT INTO meta VALUES ('count', '0')")
    yield database
    await database.close()


async def increment(db, *, fail=False):
    async with db.write() as sql:
        ((value,),) = await sql.execute_fetchall("SELECT value FROM meta")
        await sql.execute("UPDATE meta SET value = ?", (str(int(value) + 1),))
        if fail:
            raise LookupError


async def total(db):
    return int((await db.reader.execute_fetchall("SELECT value FROM meta"))[0][0])


async def test_a_cursor_that_is_collected_late_breaks_no_later_write(db, monkeypatch):
    lingering, made = [], aiosqlite.Cursor.__init__

    def linger(self, connection, cursor):
        lingering.append(cursor)
        made(self, connection, cursor)

    class Collecting:
        def __conform__(self, protocol):
            lingering.clear()
            return "b"

    monkeypatch.setattr(aiosqlite.Cursor, "__init__", linger)
    async with db.write() as sql:
        for keys in (["a"], [Collecting(), "c"]):
            await for_each(sql, "INSERT INTO meta VALUES (?, '')", [(key,) for key in keys])
            await sql.execute_fetchall("SELECT 1")
    assert len(await db.reader.execute_fetchall("SELECT 1 FROM meta")) == 4


async def test_overlapping_writers_take_turns_and_fail_alone(db):
    work = [increment(db, fail=not n % 5) for n in range(100)]
    results = await asyncio.gather(*work, return_exceptions=True)
    assert (results.count(None), await total(db)) == (80, 80)


async def test_a_cancelled_writer_leaves_no_transaction_open_and_nobody_waiting(db):
    for turns in range(40):
        first, second = (asyncio.create_task(increment(db)) for _ in range(2))
        for _ in range(turns):
            await asyncio.sleep(0.0001)
        second.cancel()
        await asyncio.wait_for(asyncio.gather(first, second, return_exceptions=True), 5)
    before = await total(db)
    await increment(db)
    assert 40 <= before == await total(db) - 1


@pytest.mark.parametrize("inner_fails", [False, True])
async def test_a_savepoint_drops_all_of_its_writes_with_another_inside_it(db, inner_fails):
    async with db.write() as sql:
        await sql.execute("UPDATE meta SET value = value + 1")
        with suppress(LookupError):
            async with savepoint(sql):
                await sql.execute("UPDATE meta SET value = value + 10")
                with suppress(ValueError):
                    async with savepoint(sql):
                        await sql.execute("UPDATE meta SET value = value + 100")
                        if inner_fails:
                            raise ValueError
                raise LookupError
    assert await total(db) == 1


async def test_the_writer_is_durable_and_strict(db):
    async with db.write() as sql:
        pragmas = [
            (await sql.execute_fetchall(f"PRAGMA {name}"))[0][0]
            for name in ("journal_mode", "synchronous", "fullfsync", "foreign_keys")
        ]
        loose = await sql.execute_fetchall(
            "SELECT name FROM pragma_table_list WHERE NOT strict AND name NOT LIKE 'sqlite%'"
        )
    assert (pragmas, loose) == (["wal", 2, 1, 1], [])


def test_a_migration_is_atomic_and_backed_up_first(tmp_path, monkeypatch):
    path, shipped = tmp_path / "warclerk.db", schema.migrations()
    schema.migrate(path)
    before = dump(path)
    monkeypatch.setattr(schema, "migrations", lambda: [*shipped, "CREATE TABLE new (a); nonsense"])
    with pytest.raises(StorageError):
        schema.migrate(path)
    assert dump(path) == before
    monkeypatch.setattr(schema, "migrations", lambda: [*shipped, "CREATE TABLE new (a)"])
    schema.migrate(path)
    assert dump(f"{path}.before-v{len(shipped) + 1}") == before != dump(path)

    monkeypatch.undo()
    with pytest.raises(StorageError, match="newer Warclerk"):
        schema.migrate(path)


def test_someone_elses_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as sql:
        sql.execute("CREATE TABLE theirs (a)")
    with pytest.raises(StorageError, match="not a Warclerk database"):
        schema.migrate(tmp_path / "other.db")


def test_an_old_document_is_upgraded_on_reading_and_an_unknown_field_is_an_error():
    class Banner(Document):
        upgrades = (lambda data: data.update(knights=data.pop("models")),)
        knights: int

    assert Banner.load(1, '{"models": 3}') == Banner.load(2, '{"knights": 3}')
    for stored in ((2, '{"knights": 3, "models": 3}'), (3, '{"knights": 3}')):
        with pytest.raises(ValueError, match=r"Extra inputs|newer Warclerk"):
            Banner.load(*stored)


def test_fourteen_daily_backups_are_kept_and_other_files_are_not_touched(tmp_path):
    path = tmp_path / "warclerk.db"
    schema.migrate(path)
    (tmp_path / "backups").mkdir()
    (tmp_path / "backups/warclerk-old-2001-01-01.db").touch()
    for day in [*range(20), 19]:
        files.back_up_daily(path, date(2026, 1, 1) + timedelta(days=day))
    kept = sorted(file.name for file in (tmp_path / "backups").iterdir())
    assert kept == [f"warclerk-2026-01-{day:02}.db" for day in range(7, 21)] + [
        "warclerk-old-2001-01-01.db"
    ]


@pytest.mark.parametrize("wrong_year", [1970, 2099])
def test_backups_made_under_a_wrong_clock_never_push_out_the_real_ones(tmp_path, wrong_year):
    path = tmp_path / "warclerk.db"
    schema.migrate(path)

    def days_pass(year, days):
        for day in days:
            files.back_up_daily(path, date(year, 1, day))
        return [int(file.stem[-2:]) for file in sorted(tmp_path.glob("backups/*-2026-*"))]

    days_pass(2026, range(1, 5))
    assert days_pass(wrong_year, range(5, 15)) == [1, 2, 3, 4]
    assert days_pass(2026, range(15, 20)) == [1, 2, 3, 4, *range(15, 20)]
    assert days_pass(2026, range(20, 26)) == [2, 3, 4, *range(15, 26)]
    assert len(list(tmp_path.glob("backups/*"))) == 14


async def test_restore_keeps_what_it_replaces_and_never_reuses_a_seed(league, alice, warclerk):
    assert warclerk("backup", "copy.db")[0] == 0
    assert "already exists" in warclerk("backup", "copy.db")[1]
    await alice.run("roster add", {"Unit name": "Ghouls"})
    await alice.slash("roll dice", expression="d6")
    spent = (await alice.slash("roll verify", number=1)).text.partition("Seed\n")[2][:64]
    await league.env.bot.close()

    assert warclerk("restore", "copy.db")[0] == 0
    (kept,) = league.database.parent.glob("*.replaced-*[0-9]")  # Its -wal may be beside it.
    assert "Ghouls" in "".join(dump(kept))
    await league.restart()
    assert len((await alice.export())["units"]) == 4
    await alice.slash("roll dice", expression="d6")
    assert spent not in (await alice.slash("roll verify", number=1)).text


@pytest.mark.parametrize("damage", ["missing", "empty", "text", "cut off", "overwritten"])
async def test_restore_refuses_a_bad_file_and_changes_nothing(league, warclerk, damage):
    warclerk("backup", "copy.db")
    await league.env.bot.close()
    copy, before = league.database.parent / "copy.db", dump(league.database)
    good = copy.read_bytes()
    copy.unlink()
    bad = {
        "empty": b"",
        "text": b"hello" * 999,
        "cut off": good[:20_000],
        "overwritten": good[:9000] + bytes(30_000) + good[39_000:],
    }
    if damage in bad:
        copy.write_bytes(bad[damage])
    status, output = warclerk("restore", "copy.db")
    assert (status, output.count("\n"), dump(league.database)) == (1, 1, before)
    assert not [
        *league.database.parent.glob("*.partial*"),
        *league.database.parent.glob("*.replaced*"),
    ]


async def test_forget_erases_one_server_after_confirmation(
    league, alice, bob, warclerk, monkeypatch
):
    await alice.slash("roll secret-mission")
    await alice.slash("postbattle", opponent=bob, result="draw")
    rivals = league.another_server()
    await rivals.start("champions", "Summer War")
    await league.env.bot.close()
    server = str(league.guild.id)

    monkeypatch.setattr("builtins.input", lambda prompt: "yes")
    assert "nothing was erased" in warclerk("forget", server)[1]
    monkeypatch.setattr("builtins.input", lambda prompt: server)
    assert "Winter League" in warclerk("forget", server)[1]

    left = b"".join(file.read_bytes() for file in league.database.parent.glob("warclerk.db*"))
    assert b"Summer War" in left
    assert not any(trace in left for trace in (b"Winter", b"Bloody", b"alice", b"Secret Mission"))
    assert server not in "".join(dump(league.database))
    assert "Nothing is stored" in warclerk("forget", server)[1]


async def test_emptying_the_log_waits_for_a_backup_and_keeps_no_writer_waiting(db, tmp_path):
    with closing(sqlite3.connect(tmp_path / "warclerk.db", isolation_level=None)) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM meta").fetchall()
        emptying = asyncio.create_task(db.empty_the_log())
        await asyncio.sleep(0)
        await asyncio.wait_for(increment(db), 2)
        assert not emptying.done()
        backup.execute("COMMIT")
        await emptying
        assert (await total(db), (tmp_path / "warclerk.db-wal").stat().st_size) == (1, 0)
