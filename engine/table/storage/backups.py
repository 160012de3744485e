"""Copies of the database: making and checking them, thinning them, and going back to one."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from engine.core.errors import UserError
from engine.core.text import listed
from engine.table.storage import database, restoration, salvage
from engine.table.storage.salvage import Damage

_SOUND, _SALVAGED = "????-??-??.db", "????-??-??.salvaged.db"


def back_up(path: Path, copy: Path) -> Damage | None:
    """A consistent copy that can be restored, even while the bot runs, and any damage that was found in making it.

    It is marked, so that a game that goes on from it says so.
    """
    if not path.is_file():
        raise UserError(f"There is no database at {path}. Set HEXUMPIRE_DB as you do for `run`.")
    if copy.exists():
        raise UserError(f"{copy} already exists. Give a new name.")
    try:
        with _scratch(copy, "partial") as partial, _scratch(copy, "rebuilt") as rebuilt:
            with closing(sqlite3.connect(path)) as live, closing(sqlite3.connect(partial)) as target:
                live.backup(target)
            if salvage.has_sound_pages(partial):
                _mark(partial)
                unopened = salvage.unopened(partial)
                partial.rename(copy)
                return Damage(unopened, in_pages=False) if unopened else None
            lost = salvage.rebuild(partial, rebuilt)
            _mark(rebuilt)
            rebuilt.rename(copy)
            return Damage(lost, in_pages=True)
    except sqlite3.Error as error:
        raise UserError(f"The backup {copy} could not be made: {error}.") from None


@contextmanager
def _scratch(copy: Path, ending: str) -> Iterator[Path]:
    """An empty file that only its owner can read. Nothing is left of it, or of one that a crash left."""
    file = copy.with_name(f"{copy.name}.{ending}")

    def remove() -> None:
        for suffix in ("", "-wal", "-shm", "-journal"):
            Path(f"{file}{suffix}").unlink(missing_ok=True)

    remove()
    file.touch(0o600)
    try:
        yield file
    finally:
        remove()


def daily(path: Path, kept: int, now: float) -> Path | None:
    """Make today's backup unless there is one. Only a sound copy displaces a sound one, and damage raises."""
    folder = _folder(path)
    copy = folder / f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db"
    if not kept or copy.exists():
        return None
    folder.mkdir(0o700, exist_ok=True)
    unchecked = folder / "unchecked"
    unchecked.unlink(missing_ok=True)
    if damage := back_up(path, unchecked):
        salvaged = unchecked.replace(copy.with_suffix(".salvaged.db"))
        _thin(_SALVAGED, salvaged, kept)
        raise UserError(advice(path, salvaged, damage))
    unchecked.rename(copy)
    _thin(_SOUND, copy, kept)
    oldest = min(folder.glob(_SOUND))
    for salvaged in folder.glob(_SALVAGED):
        if salvaged < oldest:
            salvaged.unlink()
    return copy


def _folder(path: Path) -> Path:
    return path.with_name(f"{path.name}.backups")


def _thin(pattern: str, newest: Path, kept: int) -> None:
    """The newest stays whatever the others are called, since a clock can be wrong."""
    for old in sorted(set(newest.parent.glob(pattern)) - {newest}, reverse=True)[kept - 1 :]:
        old.unlink()


def advice(path: Path, copy: Path, damage: Damage) -> str:
    """What is damaged, and what the host can do about it."""
    games = f"{'game' if len(damage.games) == 1 else 'games'} {listed(damage.games)}" if damage.games else ""
    if damage.in_pages:
        lacking = f" but {listed(damage.games)}" if games else ""
        words = (
            f"The database has damaged pages: check its disk. {copy} holds every game{lacking}. "
            "To go on from it, stop the bot, make a fresh one with `hexumpire backup FILE`, "
            "and run `hexumpire restore FILE`."
        )
    else:
        words = (
            f"The database is damaged: {games} cannot be opened. The rest is sound, and is in {copy}. "
            "A moderator can give up a damaged game with `/moderate end winner: nobody` in its thread."
        )
    if games and (sound := next(filter(_is_sound, sorted(_folder(path).glob(_SOUND), reverse=True)), None)):
        words += f" Or restore {sound}, the last sound backup, which takes every game back to that day."
    return words


def _is_sound(copy: Path) -> bool:
    """It is tried as a restore would try it, since an earlier release may have made it."""
    try:
        with _scratch(copy, "tried") as trial:
            shutil.copyfile(copy, trial)
            _check(trial, copy)
            return not salvage.unopened(trial)
    except (UserError, OSError):
        return False


def restore(path: Path, copy: Path, now: float) -> Path | None:
    """Put a backup in the database's place. The database is set aside, and its new name is returned."""
    aside = path.with_name(f"{path.name}.replaced-{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}")
    incoming = path.with_name(f"{path.name}.incoming")
    with database.exclusive(path):
        try:
            incoming.touch(0o600)
            shutil.copyfile(copy, incoming)
            _check(incoming, copy)
            restoration.carry_over(path, incoming)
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
        if not salvage.has_sound_pages(file):
            raise sqlite3.DatabaseError("it fails its integrity check")
        with closing(sqlite3.connect(file)) as connection:
            connection.execute("SELECT 1 FROM games")
        # A plain copy of the file is as much a step back in time as one that `back_up` made.
        _mark(file)
    except (sqlite3.Error, UserError) as error:
        raise UserError(f"{name} cannot be restored, and nothing was changed: {error}") from None


def _mark(copy: Path) -> None:
    """Its games must be told when it is opened. What then waited to be posted has probably been posted since.

    It keeps no link or session, since any of them may have been withdrawn since.
    """
    database.prepare(copy)
    with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
        connection.executescript(
            "INSERT OR IGNORE INTO restorations SELECT id FROM games WHERE winner IS NULL;"
            "UPDATE outbox SET tried = 1; DELETE FROM passes; DELETE FROM bulletins;"
            "UPDATE tournaments SET due = 0, shown = 0; PRAGMA journal_mode = DELETE;"
        )
