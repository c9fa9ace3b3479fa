"""Bringing a database file up to date."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

APPLICATION_ID = 0x57434C4B  # "WCLK"


class StorageError(Exception):
    """A problem with the database file, worded for whoever hosts the bot."""


def migrations() -> list[str]:
    scripts = sorted(files("storage").joinpath("migrations").iterdir(), key=lambda file: file.name)
    return [script.read_text("utf-8") for script in scripts]


def version_of(sql: sqlite3.Connection, path: Path) -> int:
    """The schema version: 0 for an empty file. Refuses what this Warclerk cannot open."""
    version: int = sql.execute("PRAGMA user_version").fetchone()[0]
    ours = sql.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and sql.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StorageError(f"{path} is not a Warclerk database.")
    if version > len(migrations()):
        raise StorageError(f"{path} was written by a newer Warclerk, so upgrade Warclerk first.")
    return version


def migrate(path: Path) -> None:
    """Apply each missing migration atomically, after copying the database beside itself."""
    if not path.exists():
        path.touch(0o600)  # It holds the seeds and secrets, so it is the host's alone.
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as sql:
            version = version_of(sql, path)
            missing = migrations()[version:]
            if missing and version:
                before = Path(f"{path}.before-v{version + 1}")
                before.touch(0o600)
                with closing(sqlite3.connect(before)) as copy:
                    sql.backup(copy)
            sql.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(missing, version + 1):
                sql.executescript(
                    f"BEGIN; {script}; PRAGMA application_id = {APPLICATION_ID};"
                    f" PRAGMA user_version = {number}; COMMIT;"
                )
    except sqlite3.DatabaseError as error:
        raise StorageError(f"{path} could not be opened: {error}.") from error
