"""The database as a file: holding it, backing it up and restoring it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from storage import restores
from storage.schema import (
    StorageError,
    connected,
    damaged,
    failure,
    migrate,
    migrations,
    require_sqlite,
    version_of,
)

_SMALL_CACHE = "PRAGMA cache_size = -128"
"""A backup reads each page once, and the bot would keep the memory that it took."""

BACKUPS_KEPT = 14

Edit = Callable[[sqlite3.Connection], None]
"""A change to make to a copy, before it is put in its place."""


@contextmanager
def locked(database: Path) -> Iterator[None]:
    """Keep other processes off the database. The system lets go if this one is killed."""
    database = database.resolve()
    database.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(f"{database}.lock", blocking=False):
            yield
    except Timeout:
        raise StorageError(
            f"Warclerk is already running on {database}, so stop it first."
        ) from None


def require_file(path: Path) -> None:
    if not path.is_file():
        raise StorageError(
            f"There is no file at {path.absolute()}, so check its name and which folder you are in."
        )


@contextmanager
def opened(
    path: Path, doing: str = "read", *, or_empty: bool = False
) -> Iterator[sqlite3.Connection]:
    """Open a database as it is, unconverted. A failure says that it could not be `doing`."""
    require_sqlite()
    require_file(path)
    try:
        with connected(path) as sql:
            if not version_of(sql, path) and not or_empty:
                raise StorageError(f"{path} is empty, and not a Warclerk database.")
            sql.execute(_SMALL_CACHE)
            yield sql
    except sqlite3.DatabaseError as error:
        raise failure(path, doing, error) from error


@contextmanager
def _copy(source: Path, beside: Path, edit: Edit | None) -> Iterator[Path]:
    """A checked copy under a temporary name, so that half a copy is never taken for a whole."""
    partial = beside.with_name(f"{beside.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(0o600)
        with opened(source, "copied") as sql, connected(partial) as copy:
            copy.execute(_SMALL_CACHE)
            sql.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            sound = copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            if not sound or copy.execute("PRAGMA foreign_key_check").fetchone():
                raise damaged(source, "it fails SQLite's own checks")
            if edit:
                edit(copy)
        yield partial
    finally:
        for suffix in ("", "-journal", "-wal", "-shm"):
            Path(f"{partial}{suffix}").unlink(missing_ok=True)


def back_up(database: Path, target: Path, edit: Edit | None = None) -> None:
    """Copy the database to a new file, which is safe while the bot runs."""
    if target.is_dir():
        raise StorageError(f"{target} is a folder, so name a file, such as {target / 'copy.db'}.")
    if not target.parent.is_dir():
        raise StorageError(f"There is no folder at {target.parent}, so make it or choose another.")
    if str(target.resolve()) in (f"{database.resolve()}-{end}" for end in ("wal", "shm")):
        raise StorageError(f"SQLite keeps {target} for the database, so choose another name.")
    if target.exists():
        raise StorageError(f"{target} already exists, so choose another name.")
    with _copy(database, target, edit) as copy:
        copy.replace(target)


@contextmanager
def converted_copy(database: Path) -> Iterator[Path]:
    """A copy in the present format, to be read. The database itself is left as it is."""
    require_file(database)
    with TemporaryDirectory(dir=database.absolute().parent) as folder:
        copy = Path(folder, "copy.db")
        back_up(database, copy)
        migrate(copy)
        yield copy


def is_of_an_older_format(database: Path) -> bool:
    with opened(database) as sql:
        return version_of(sql, database) < len(migrations())


def back_up_daily(database: Path, today: date) -> None:
    """Make today's backup if it is missing, and only then drop the oldest."""
    folder = database.parent / "backups"
    folder.mkdir(exist_ok=True)
    target = folder / f"{database.stem}-{today.isoformat()}.db"
    if not target.exists():
        back_up(database, target)
    dated = folder.glob("*-????-??-??.db")
    ours = sorted(path for path in dated if path.name[: -len("-2000-01-01.db")] == database.stem)
    past = [path for path in ours if path <= target]
    # A later date means that the clock is wrong, or was. Either way those backups take no place
    # from the others, and go only when there is a full set without them.
    if len(past) >= BACKUPS_KEPT:
        for old in set(ours) - set(past[-BACKUPS_KEPT:]):
            old.unlink()


def formats_in(database: Path) -> list[tuple[str, str, int]]:
    """List each (system, kind of document, format) that is stored. It reads no body."""
    with opened(database, or_empty=True) as sql:
        if not version_of(sql, database):  # A first start was cut short.
            return []
        return sql.execute(
            "SELECT DISTINCT system, substr(key, 1, instr(key || '/', '/') - 1), format"
            " FROM documents JOIN campaigns ON id = campaign"
        ).fetchall()


def restore(
    database: Path, source: Path, now: datetime, check: Callable[[Path], None]
) -> Path | None:
    """Put a backup in the database's place, and give the name that the old one is kept under.

    `check` raises if it cannot read the backup's documents. An older schema is left as it is, for
    the next start to convert.
    """
    kept = database.with_name(f"{database.name}.replaced-{now:%Y%m%d-%H%M%S-%f}")
    with locked(database), _copy(source, database, restores.mark) as copy:
        check(source)
        for suffix in ("", "-wal", "-shm"):
            if (old := Path(f"{database}{suffix}")).exists():
                old.rename(f"{kept}{suffix}")
        copy.replace(database)
    return kept if kept.exists() else None


def kept_copies(database: Path) -> list[Path]:
    """The copies that a restore or a conversion kept, which nothing ever deletes."""
    kinds = (f"{database.name}.replaced-", f"{database.name}.before-v")
    return sorted(path for path in database.parent.iterdir() if path.name.startswith(kinds))


def scrub(database: Path) -> None:
    """Rewrite the file, since deleted rows linger in its free pages and its log."""
    with opened(database, "cleared of the traces of what was erased") as sql:
        sql.execute("VACUUM")
        sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
