"""Recognising a database file, and bringing it up to date."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path

from storage import old_names

APPLICATION_ID = 0x57434C4B  # "WCLK"
_OLDEST_SQLITE = (3, 37)
"""STRICT tables need it. RETURNING is older, and the JSON functions were optional until 3.38."""
DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
"""Without the second, macOS leaves a commit in the drive's cache, which a power cut empties."""
_AFTER_SCRIPT = {3: old_names.convert}
"""What a migration does in Python, after its script and in the same transaction."""


class StorageError(Exception):
    """A problem with the database file, worded for whoever hosts the bot."""


def migrations() -> list[str]:
    scripts = sorted(files("storage").joinpath("migrations").iterdir(), key=lambda file: file.name)
    return [script.read_text("utf-8") for script in scripts]


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info >= _OLDEST_SQLITE:
        with closing(sqlite3.connect(":memory:")) as sql, suppress(sqlite3.OperationalError):
            sql.execute("SELECT * FROM json_each('[]')")
            return
    raise StorageError(
        f"Warclerk needs SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or later with its JSON "
        f"functions, and this Python has {sqlite3.sqlite_version}, so upgrade Python or the system."
    )


def too_new(path: Path) -> StorageError:
    return StorageError(f"{path} was written by a newer Warclerk, so upgrade Warclerk first.")


def damaged(path: Path, how: str) -> StorageError:
    return StorageError(f"{path} is damaged ({how}), so restore an earlier backup.")


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_disk_trouble(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
    return _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)


def failure(path: Path, doing: str, error: sqlite3.DatabaseError) -> StorageError:
    if _code(error) == sqlite3.SQLITE_CORRUPT:
        return damaged(path, str(error))
    if _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return StorageError(
            f"{path} could not be {doing}, since the disk is full or failing, "
            "so free some space and try again."
        )
    return StorageError(f"{path} could not be {doing}: {error}.")


def lenient_text(stored: bytes) -> str:
    """Every connection's `text_factory`, or one damaged row would fail any query that met it."""
    return stored.decode("utf-8", "replace")


@contextmanager
def connected(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path, isolation_level=None)) as sql:
        sql.text_factory = lenient_text
        sql.executescript(DURABLE)
        yield sql


def _parts(sql: sqlite3.Connection) -> set[str]:
    rows = sql.execute(
        "SELECT type || ' ' || name FROM sqlite_master"
        " UNION SELECT 'table ' || m.name || '.' || c.name"
        " FROM sqlite_master m, pragma_table_info(m.name) c WHERE m.type = 'table'"
    )
    return {part for (part,) in rows}


def _parts_at(version: int) -> set[str]:
    with closing(sqlite3.connect(":memory:")) as sql:
        for script in migrations()[:version]:
            sql.executescript(script)
        return _parts(sql)


def version_of(sql: sqlite3.Connection, path: Path) -> int:
    """The schema version: 0 for an empty file. Refuses what this Warclerk cannot open."""
    version: int = sql.execute("PRAGMA user_version").fetchone()[0]
    ours = sql.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and sql.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StorageError(f"{path} is not a Warclerk database.")
    if version > len(migrations()):
        raise too_new(path)
    if missing := _parts_at(version) - _parts(sql):
        raise damaged(path, f"it has no {min(missing)}")
    return version


def migrate(path: Path) -> None:
    """Apply each missing migration atomically, after copying the database beside itself."""
    require_sqlite()
    if not path.exists():
        path.touch(0o600)  # It holds the seeds and secrets, so it is the host's alone.
    try:
        with connected(path) as sql:
            version = version_of(sql, path)
            missing = migrations()[version:]
            if missing and version:
                before = Path(f"{path}.before-v{version + 1}")
                before.touch(0o600)
                with connected(before) as copy:
                    sql.backup(copy)
            sql.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(missing, version + 1):
                sql.executescript(
                    f"BEGIN; {script}; PRAGMA application_id = {APPLICATION_ID};"
                    f" PRAGMA user_version = {number};"
                )
                if convert := _AFTER_SCRIPT.get(number):
                    convert(sql)
                sql.execute("COMMIT")
    except sqlite3.DatabaseError as error:
        raise failure(path, "opened", error) from error
