"""Copies of the database: making them, thinning them, and going back to one."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from engine.core.errors import UserError
from engine.table import database


def back_up(path: Path, copy: Path) -> None:
    """A consistent copy, even while the bot runs. It is marked, so that a game that goes on from it says so."""
    if not path.is_file():
        raise UserError(f"There is no database at {path}. Set HEXUMPIRE_DB as you do for `run`.")
    if copy.exists():
        raise UserError(f"{copy} already exists. Give a new name.")
    partial = copy.with_name(f"{copy.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(0o600)
        with closing(sqlite3.connect(path)) as live, closing(sqlite3.connect(partial)) as target:
            live.backup(target)
        _mark(partial)
        partial.rename(copy)
    except sqlite3.Error as error:
        raise UserError(f"The backup {copy} could not be made: {error}.") from None
    finally:
        partial.unlink(missing_ok=True)


def daily(path: Path, kept: int, now: float) -> Path | None:
    """Make today's backup unless there is one, and only then delete the oldest."""
    folder = path.with_name(f"{path.name}.backups")
    copy = folder / f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db"
    if not kept or copy.exists():
        return None
    folder.mkdir(0o700, exist_ok=True)
    back_up(path, copy)
    for old in sorted(folder.glob("????-??-??.db"))[:-kept]:
        old.unlink()
    return copy


def restore(path: Path, copy: Path, now: float) -> Path | None:
    """Put a backup in the database's place. The database is set aside, and its new name is returned."""
    aside = path.with_name(f"{path.name}.replaced-{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}")
    incoming = path.with_name(f"{path.name}.incoming")
    with database.exclusive(path):
        try:
            incoming.touch(0o600)
            shutil.copyfile(copy, incoming)
            _check(incoming, copy)
            existed = path.exists()
            # A log that was left beside the backup would be played into it.
            for suffix in ("", "-wal", "-shm"):
                if (old := Path(f"{path}{suffix}")).exists():
                    old.rename(f"{aside}{suffix}")
            incoming.rename(path)
        finally:
            incoming.unlink(missing_ok=True)
    return aside if existed else None


def _check(file: Path, name: Path) -> None:
    try:
        with closing(sqlite3.connect(file, isolation_level=None)) as connection:
            if connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError("it fails its integrity check")
            connection.execute("SELECT 1 FROM games")
        # A plain copy of the file is as much a step back in time as one that `back_up` made.
        _mark(file)
    except (sqlite3.Error, UserError) as error:
        raise UserError(f"{name} cannot be restored, and nothing was changed: {error}") from None


def _mark(copy: Path) -> None:
    """Its games must be told when it is opened. What then waited to be posted has probably been posted since."""
    database.prepare(copy)
    with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
        connection.executescript(
            "INSERT OR IGNORE INTO restorations SELECT id FROM games WHERE winner IS NULL;"
            "UPDATE outbox SET tried = 1; PRAGMA journal_mode = DELETE;"
        )
