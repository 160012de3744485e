"""The outbox for every channel but a game's own thread, and which channel is each server's club channel."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import msgspec
from msgspec import structs

from engine.table.matches.announcements import Bulletin
from engine.table.storage.database import Database, Statement

_INSERT = "INSERT INTO bulletins (guild, channel, body)"


class Waiting(NamedTuple):
    number: int
    guild: str
    bulletin: Bulletin
    after: str
    digest: str
    """If it may have arrived already: the message that came before it, and a digest of its words."""


class Bulletins:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.on_queued: Callable[[], None] = lambda: None

    def queued(self, guild: str, bulletins: Iterable[Bulletin], unless_ended: str = "") -> list[Statement]:
        """For the transaction that gives rise to them. With `unless_ended`, only if that game has no result yet."""
        found: list[Statement] = []
        for each in bulletins:
            if each.channel:
                found.append((f"{_INSERT} VALUES (?, ?, ?)", (guild, each.channel, msgspec.json.encode(each))))
            if each.to_club:
                sql = f"{_INSERT} SELECT guild, channel, ?1 FROM clubs WHERE guild = ?2 AND channel != ?3"
                sql += " AND ?4 NOT IN (SELECT game FROM results)"
                body = msgspec.json.encode(structs.replace(each, channel="", ping=()))
                found.append((sql, (body, guild, each.channel or each.unless_in, unless_ended)))
        return found

    async def channels(self) -> list[str]:
        """Those for which something waits."""
        return [each for (each,) in await self._database.read("SELECT DISTINCT channel FROM bulletins")]

    async def next(self, channel: str) -> Waiting | None:
        sql = "SELECT number, guild, body, sent_after, digest FROM bulletins WHERE channel = ? ORDER BY number LIMIT 1"
        for number, guild, body, after, digest in await self._database.read(sql, channel):
            return Waiting(number, guild, msgspec.json.decode(body, type=Bulletin), after, digest)
        return None

    async def mark_tried(self, waiting: Waiting, after: str, digest: str) -> None:
        sql = "UPDATE bulletins SET sent_after = ?, digest = ? WHERE number = ?"
        await self._database.write((sql, (after, digest, waiting.number)))

    async def remove(self, waiting: Waiting) -> None:
        await self._database.write(("DELETE FROM bulletins WHERE number = ? AND guild = ?", waiting[:2]))

    async def redirect(self, waiting: Waiting, channel: str) -> None:
        sql = "UPDATE bulletins SET channel = ?, sent_after = '', digest = '' WHERE number = ?"
        await self._database.write((sql, (channel, waiting.number)))
        self.on_queued()

    async def club_channel(self, guild: str) -> str:
        return "".join(
            each for (each,) in await self._database.read("SELECT channel FROM clubs WHERE guild = ?", guild)
        )

    async def set_club_channel(self, guild: str, channel: str) -> None:
        """With no channel, there is none."""
        changes: list[Statement] = [("DELETE FROM clubs WHERE guild = ?", (guild,))]
        await self._database.write(
            *changes, *([("INSERT INTO clubs VALUES (?, ?)", (guild, channel))] if channel else [])
        )
