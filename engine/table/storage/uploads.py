"""Each guild's own scenario files and corrections."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from engine.core.errors import Refused, ScenarioError
from engine.core.setup import Setup
from engine.table import authoring
from engine.table.authoring import Receipt, Upload
from engine.table.storage.database import Database

T = TypeVar("T")

MOST_UPLOADS = 15
_SETUPS_KEPT = 32


class Uploads:
    """Files are kept as they were written. Reading one is slow, and is done away from the event loop."""

    def __init__(self, database: Database, offload: Callable[..., Awaitable[Any]]) -> None:
        self._database, self._offload = database, offload
        self._read: dict[tuple[str, str, int], asyncio.Task[Setup]] = {}
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def uploads(self, guild: str, *, whole: bool = True) -> list[Upload]:
        sql = "SELECT name, title, is_correction, iif(?, body, x'') FROM uploads WHERE guild = ? ORDER BY name"
        return _uploads(await self._database.read(sql, whole, guild))

    async def add(self, guild: str, filename: str, data: bytes) -> tuple[Upload, tuple[str, ...]]:
        """Check a file and keep it, in place of any of the same name. Also gives the values that it changes."""
        return (await self.receive(guild, filename, data))[:2]

    async def receive(self, guild: str, filename: str, data: bytes) -> Receipt:
        """The same, with all that its sender is told."""
        kept = await self.uploads(guild)
        receipt = await self._in_turn(guild, authoring.receive, filename, data, kept)
        upload = receipt.upload
        if sum((each.name, each.is_correction) != (upload.name, upload.is_correction) for each in kept) >= MOST_UPLOADS:
            raise Refused(f"A server keeps at most {MOST_UPLOADS} files. Make room with /scenario remove.")
        row = guild, upload.is_correction, upload.name, upload.title, data
        await self._database.write(("REPLACE INTO uploads VALUES (?, ?, ?, ?, ?)", row))
        return receipt

    async def remove(self, guild: str, upload: Upload) -> None:
        sql = "DELETE FROM uploads WHERE guild = ? AND is_correction = ? AND name = ?"
        await self._database.write((sql, (guild, upload.is_correction, upload.name)))

    async def setup(self, guild: str, id: str) -> Setup:
        """Autocomplete asks at each keystroke, so all who ask share one reading, and its result or its mistakes."""
        sql = """SELECT name, title, is_correction, body FROM uploads
            WHERE guild = ? AND (is_correction OR name = ?) ORDER BY name"""
        needed = _uploads(await self._database.read(sql, guild, id))
        key = guild, id, hash(tuple(needed))
        reading = self._read.pop(key, None)
        if not reading or _is_worth_repeating(reading):
            reading = asyncio.create_task(self._in_turn(guild, authoring.for_guild, id, needed))
        self._read = dict([*self._read.items(), (key, reading)][-_SETUPS_KEPT:])
        return await asyncio.shield(reading)

    async def _in_turn(self, guild: str, work: Callable[..., T], *args: object) -> T:
        """A guild's files are read one at a time, so that they never take up all the planners."""
        async with self._turns.setdefault(guild, asyncio.Lock()):
            found: T = await self._offload(work, *args)
            return found


def _uploads(rows: Iterable[Any]) -> list[Upload]:
    return [Upload(name, title, bool(is_correction), body) for name, title, is_correction, body in rows]


def _is_worth_repeating(reading: asyncio.Task[Setup]) -> bool:
    """It failed, and through no fault of the file."""
    return reading.done() and (reading.cancelled() or not isinstance(reading.exception(), ScenarioError | None))
