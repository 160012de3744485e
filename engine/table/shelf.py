"""Each guild's own scenario files and corrections."""

from collections.abc import Awaitable, Callable
from typing import Any

from engine.core.errors import Refused
from engine.core.setup import Setup
from engine.table import authoring
from engine.table.authoring import Upload
from engine.table.database import Database

MOST_UPLOADS = 15
_SETUPS_KEPT = 8


class Shelf:
    """Files are kept as they were written. Reading one is slow, and is done away from the event loop."""

    def __init__(self, database: Database, offload: Callable[..., Awaitable[Any]]) -> None:
        self._database, self._offload = database, offload
        self._read: dict[tuple[str, tuple[Upload, ...]], Setup] = {}

    async def uploads(self, guild: str, *, whole: bool = True) -> list[Upload]:
        sql = "SELECT name, title, is_correction, iif(?, body, x'') FROM uploads WHERE guild = ? ORDER BY name"
        rows = await self._database.read(sql, whole, guild)
        return [Upload(name, title, bool(is_correction), body) for name, title, is_correction, body in rows]

    async def add(self, guild: str, filename: str, data: bytes) -> tuple[Upload, tuple[str, ...]]:
        """Check a file and keep it, in place of any of the same name. Also gives the values that it changes."""
        kept = await self.uploads(guild)
        upload: Upload
        upload, changes = await self._offload(authoring.vet, filename, data, kept)
        if sum((each.name, each.is_correction) != (upload.name, upload.is_correction) for each in kept) >= MOST_UPLOADS:
            raise Refused(f"A server keeps at most {MOST_UPLOADS} files. Make room with /scenario remove.")
        row = guild, upload.is_correction, upload.name, upload.title, data
        await self._database.write(("REPLACE INTO uploads VALUES (?, ?, ?, ?, ?)", row))
        return upload, changes

    async def remove(self, guild: str, upload: Upload) -> None:
        sql = "DELETE FROM uploads WHERE guild = ? AND is_correction = ? AND name = ?"
        await self._database.write((sql, (guild, upload.is_correction, upload.name)))

    async def setup(self, guild: str, id: str) -> Setup:
        """The last few are kept, since autocomplete asks at each keystroke and cannot wait."""
        needed = tuple(each for each in await self.uploads(guild) if each.is_correction or each.name == id)
        if not (setup := self._read.pop((id, needed), None)):
            setup = await self._offload(authoring.for_guild, id, needed)
        self._read = dict([*self._read.items(), ((id, needed), setup)][-_SETUPS_KEPT:])
        return setup
