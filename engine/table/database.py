"""The SQLite file: opening and upgrading it, and its one writer."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from engine.core.errors import UserError
from engine.table.schema import APPLICATION_ID, MIGRATIONS

Statement = tuple[str, tuple[Any, ...]]


class Database:
    """Readers have a connection of their own, so they never see a transaction that is half written."""

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer, self._reader = writer, reader
        self._writing = asyncio.Lock()

    async def read(self, sql: str, *values: Any) -> list[Any]:
        return list(await self._reader.execute_fetchall(sql, values))

    async def write(self, *statements: Statement) -> None:
        """One transaction. It holds the connection throughout, or one game's commit would commit half of another's."""
        async with self._writing:
            try:
                for sql, values in statements:
                    await self._writer.execute(sql, values)
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise


@asynccontextmanager
async def connect(path: Path) -> AsyncIterator[Database]:
    try:
        await asyncio.to_thread(_prepare, path)
    except (OSError, sqlite3.Error) as error:
        raise UserError(
            f"The database {path} cannot be opened: {error}. Set HEXUMPIRE_DB to a file of your own."
        ) from None
    async with aiosqlite.connect(path) as writer, aiosqlite.connect(path) as reader:
        await writer.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        yield Database(writer, reader)


def _prepare(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # It holds every game's secrets.
    path.touch(0o600)
    connection = sqlite3.connect(path, isolation_level=None)

    def ask(sql: str) -> Any:
        return connection.execute(sql).fetchone()[0]

    try:
        version = ask("PRAGMA user_version")
        if ask("PRAGMA application_id") != APPLICATION_ID and ask("SELECT count(*) FROM sqlite_master"):
            raise UserError(f"{path} belongs to another program. Set HEXUMPIRE_DB to a new file.")
        if version > len(MIGRATIONS):
            raise UserError(f"{path} was written by a newer release of hexumpire. Upgrade, or restore a backup.")
        ask("PRAGMA journal_mode = WAL")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            stamp = f"PRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION_ID};"
            connection.executescript(f"BEGIN IMMEDIATE; {script} {stamp} COMMIT;")
    finally:
        connection.close()
