"""What `warclerk` will not restore or start on, and says so in one sentence."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot import cli
from bot.config import Config
from storage import schema

RELEASED = Path(__file__).parents[1] / "fixtures/format-1.db"
ROSTER = "WHERE campaign = 2 AND key = 'roster/1'"
NEWER = [
    f"UPDATE documents SET format = 99 {ROSTER}",
    "INSERT INTO documents VALUES (2, 'starship/1', NULL, 1, '{}')",
    "UPDATE campaigns SET system = 'conkers' WHERE id = 2",
]
MISSING = [
    "DROP TABLE seeds",
    "DROP TABLE cards",
    "DROP INDEX seats_waiting",
    "ALTER TABLE journal DROP COLUMN awards",
]
UNREADABLE = [
    f"UPDATE documents SET body = substr(body, 1, 50) {ROSTER}",
    f"UPDATE documents SET body = json_remove(body, '$.name') {ROSTER}",
    "UPDATE documents SET body = '[]', format = 0 WHERE key LIKE 'side/%'",
    "DELETE FROM documents WHERE campaign = 2 AND key = 'settings'",
]


def released(name, change="SELECT 1"):
    with closing(sqlite3.connect(shutil.copy(RELEASED, name))) as sql, sql:
        sql.execute(change)
    return Path(name)


@pytest.mark.parametrize("change", [*NEWER, *MISSING, *UNREADABLE])
def test_restore_refuses_what_the_bot_could_not_open(warclerk, change):
    live = released("warclerk.db")
    before = live.read_bytes()
    status, output = warclerk("restore", str(released("copy.db", change)))
    assert (status, output.count("\n"), live.read_bytes()) == (1, 1, before)
    assert output.startswith("copy.db ")
    assert ("newer Warclerk" if change in NEWER else "earlier backup") in output
    assert not [*Path().glob("*.partial*"), *Path().glob("*.replaced*")]


@pytest.mark.parametrize("change", [*NEWER, MISSING[0]])
def test_a_start_notices_newer_documents_and_missing_tables(warclerk, change):
    released("warclerk.db", change)
    status, output = warclerk()
    assert (status, output.count("\n")) == (1, 1)
    assert ("newer Warclerk" if change in NEWER else "earlier backup") in output


def test_one_unreadable_roster_stops_neither_a_start_nor_a_backup(warclerk):
    released("warclerk.db", UNREADABLE[0])
    assert "DISCORD_TOKEN is not set" in warclerk()[1]
    assert warclerk("backup", "copy.db")[0] == 0


def test_a_backup_from_before_a_migration_is_restored_and_then_converted(warclerk, monkeypatch):
    later = [*schema.migrations(), "CREATE TABLE new (a); ALTER TABLE journal ADD newer ANY"]
    monkeypatch.setattr(schema, "migrations", lambda: later)
    assert warclerk("restore", str(released("copy.db")))[0] == 0
    schema.migrate(Path("warclerk.db"))
    assert warclerk("backup", "converted.db")[0] == 0
    with closing(sqlite3.connect("converted.db")) as sql:
        assert sql.execute("SELECT count(*) FROM campaigns LEFT JOIN new").fetchone() == (6,)


@pytest.mark.parametrize("command", [(), ("restore", "copy.db")])
def test_an_old_sqlite_is_named_as_the_cause(warclerk, monkeypatch, command):
    released("copy.db")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    status, output = warclerk(*command)
    assert (status, output.count("\n"), Path("warclerk.db").exists()) == (1, 1, False)
    assert "SQLite 3.37" in output


@pytest.mark.parametrize(
    "link", ["http://club.example/privacy", "club.example", "https://", "https://a b", "ftp://a.b"]
)
def test_a_privacy_policy_must_be_an_https_link(warclerk, link):
    Path(".env").write_text(f"WARCLERK_PRIVACY_URL={link}\n")
    status, output = warclerk()
    assert (status, output.count("\n")) == (78, 1)
    assert "WARCLERK_PRIVACY_URL" in output


def test_a_privacy_policy_is_optional(warclerk):
    Path(".env").write_text("WARCLERK_PRIVACY_URL=\n")
    assert Config.read().warclerk_privacy_url is None
    Path(".env").write_text("WARCLERK_PRIVACY_URL=https://club.example/our policy\n")
    assert str(Config.read().warclerk_privacy_url) == "https://club.example/our%20policy"


def test_under_a_supervisor_a_failure_waits_before_it_exits(warclerk, monkeypatch):
    waits = []
    monkeypatch.setattr(cli, "_pause", waits.append)
    assert (warclerk()[0], waits) == (78, [])
    assert (warclerk("--supervised")[0], waits) == (78, [60])
    released("warclerk.db", MISSING[0])
    assert (warclerk("--supervised")[0], waits) == (1, [60, 2])
    Path(".env").write_text("WARCLERK_SHARDS=0-3/8\n")
    assert (warclerk("--supervised")[0], waits) == (1, [60, 2, 16])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("WARCLERK_DATABASE: /media/usb/club.db", "Line 3 "),
        ('WARCLERK_DATABASE="/media/usb/club.db', "Line 3 "),
        ("WARCLERK_DB=/media/usb/club.db", "Line 3 "),
        ("a-token.on-its.own", "Line 3 "),
        (r'WARCLERK_DATABASE="C:\temp\club.db"', "no quotes"),
        ("WARCLERK_DATABASE=“club.db”", "no quotes"),
        ("WARCLERK_DATABASE=$NOT_SET_ANYWHERE/club.db", "a file's path"),
        ("WARCLERK_DATABASE=..", "a file's path"),
        ("WARCLERK_CONTACT=" + "a" * 201, "up to 200 characters"),
        *((f"WARCLERK_SHARDS={typed}", "0-3/8") for typed in ("2", "8/8", "3-1/8", "0/0", "a/b")),
    ],
)
def test_a_mistyped_setting_never_starts_a_new_database(warclerk, line, cause):
    Path(".env").write_text(f"# Ours\n\n{line}\n", "utf-8")
    status, output = warclerk()
    assert (status, output.count("\n"), [*Path().iterdir()]) == (78, 1, [Path(".env")])
    assert cause in output and "a-token" not in output


@pytest.mark.parametrize("home", ["~", "$HOME", "${HOME}"])
def test_the_database_may_be_under_the_home_folder(warclerk, home):
    Path(".env").write_text(f"\ufeffOTHER=1\r\nWARCLERK_DATABASE={home}/club.db\r\n\r\n", "utf-8")
    assert Config.read().warclerk_database == Path.home() / "club.db"


def test_a_database_that_was_cut_off_is_called_damaged(warclerk):
    Path("warclerk.db").write_bytes(RELEASED.read_bytes()[:50_000])
    assert "is damaged" in warclerk()[1]


@pytest.mark.parametrize(("target", "cause"), [(".", "is a folder"), ("usb/a.db", "no folder")])
def test_a_backup_needs_a_file_in_a_folder_that_exists(warclerk, target, cause):
    released("warclerk.db")
    assert cause in warclerk("backup", target)[1]


@pytest.mark.parametrize("command", ["forget", "forget-user"])
def test_a_name_is_not_taken_for_an_id_that_nothing_is_stored_about(warclerk, command):
    released("warclerk.db")
    assert "not a Discord id" in warclerk(command, "alice")[1]


def test_an_erasure_names_the_copies_that_are_never_replaced(warclerk, monkeypatch):
    released("warclerk.db")
    monkeypatch.setattr("builtins.input", lambda prompt: "1456074448594534403")
    assert "warclerk.db.before-v2" in warclerk("forget-user", "1456074448594534403")[1]


@pytest.mark.parametrize("user", ["1456074448594534403", "1456074448594534999"])
def test_an_erasure_that_is_declined_or_finds_nobody_upgrades_nothing(warclerk, monkeypatch, user):
    live = released("warclerk.db")
    monkeypatch.setattr("builtins.input", lambda prompt: "no")
    assert "othing" in warclerk("forget-user", user)[1]
    with closing(sqlite3.connect(live)) as sql:
        assert sql.execute("PRAGMA user_version").fetchone() == (1,)
    assert not [*Path().glob("*.before-*")]


def test_a_file_can_be_named_from_the_home_folder_but_not_as_a_folder(warclerk, monkeypatch):
    released("warclerk.db")
    Path("home").mkdir()
    monkeypatch.setenv("HOME", str(Path("home").absolute()))
    assert warclerk("backup", "~/march.db")[0] == 0 and Path("home/march.db").is_file()
    with pytest.raises(SystemExit):
        warclerk("backup", "new/")
    assert not Path("new").exists()


def test_a_database_that_is_at_the_path_as_typed_is_not_left_for_a_new_one(warclerk):
    Path("~").mkdir()
    Path(".env").write_text("WARCLERK_DATABASE=~/club.db\n")
    kept = released("~/club.db")
    assert Config.read().warclerk_database == kept
