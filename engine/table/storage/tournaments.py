"""Events in the database. Each change takes the event's lock, and is stored with its bulletins in one transaction."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple
from weakref import WeakValueDictionary

import msgspec

from engine.core.errors import Refused
from engine.core.setup import Setup, canonical
from engine.table.club import entries
from engine.table.club.tournament import Format, Tournament
from engine.table.storage.bulletins import Bulletins
from engine.table.storage.database import Database

MOST_EVENTS, MOST_MATCHES = 10, 50
"""Unfinished ones, in one server."""
_MOST_LISTED = 100


class Listing(NamedTuple):
    id: str
    title: str
    organiser: str
    is_match: bool
    is_over: bool


class Shown(NamedTuple):
    """Where an event's one message is, and how old."""

    channel: str
    message: str
    after: str
    """While one may have been sent and not noted: the message that came before it."""
    version: int
    latest: int


class Tournaments:
    def __init__(self, database: Database, bulletins: Bulletins) -> None:
        self._database, self._bulletins = database, bulletins
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.on_saved: Callable[[str], None] = lambda id: None

    def lock(self, id: str) -> asyncio.Lock:
        return self._locks.setdefault(id, asyncio.Lock())

    async def check_room(self, guild: str, *, for_match: bool) -> None:
        most, what = (MOST_MATCHES, "matches") if for_match else (MOST_EVENTS, "events")
        if sum(each.is_match == for_match and not each.is_over for each in await self.listings(guild)) >= most:
            raise Refused(f"This server has its limit of {most} unfinished {what}. Finish one, or /event cancel it.")

    async def add(self, event: Tournament, setup: Setup) -> None:
        """It keeps its own copy of the scenario, so that all its games are played on the same values."""
        is_match, bulletins = event.terms.format == Format.MATCH, event.bulletins
        event.bulletins = []
        async with self.lock(event.guild):
            await self.check_room(event.guild, for_match=is_match)
            row = event.id, event.guild, is_match, msgspec.json.encode(event), canonical(setup)
            await self._database.write(
                ("INSERT INTO tournaments (id, guild, is_match, body, setup) VALUES (?, ?, ?, ?, ?)", row),
                *self._bulletins.queued(event.guild, bulletins),
            )
        self._bulletins.on_queued()
        self.on_saved(event.id)

    async def find(self, id: str) -> Tournament | None:
        rows = await self._database.read("SELECT body FROM tournaments WHERE id = ?", id)
        return next((msgspec.json.decode(body, type=Tournament) for (body,) in rows), None)

    async def load(self, id: str) -> Tournament:
        if not (event := await self.find(id)):
            raise Refused("That event no longer exists.")
        return event

    async def setup_text(self, id: str) -> str:
        return "".join(each for (each,) in await self._database.read("SELECT setup FROM tournaments WHERE id = ?", id))

    @asynccontextmanager
    async def change(self, id: str) -> AsyncIterator[Tournament]:
        """If the block raises, nothing is stored. Otherwise the event is due to be looked at."""
        async with self.lock(id):
            yield (event := await self.load(id))
            await self.save(event, 0)

    async def save(self, event: Tournament, due: float | None) -> None:
        """For whoever holds its lock. `due` is when it next needs attention."""
        bulletins, event.bulletins = event.bulletins, []
        sql = "UPDATE tournaments SET version = version + (body != ?1), body = ?1, is_over = ?2, due = ?3 WHERE id = ?4"
        await self._database.write(
            (sql, (msgspec.json.encode(event), event.is_over, due, event.id)),
            *self._bulletins.queued(event.guild, bulletins),
        )
        if bulletins:
            self._bulletins.on_queued()
        self.on_saved(event.id)

    async def listings(self, guild: str) -> list[Listing]:
        """The unfinished ones first, and then the latest."""
        sql = "SELECT id, json_extract(CAST(body AS TEXT), '$.title'), json_extract(CAST(body AS TEXT), '$.organiser'),"
        sql += " is_match, is_over FROM tournaments WHERE guild = ? ORDER BY is_over, rowid DESC LIMIT ?"
        rows = await self._database.read(sql, guild, _MOST_LISTED)
        return [Listing(id, title, by, bool(is_match), bool(is_over)) for id, title, by, is_match, is_over in rows]

    async def due(self, now: float) -> list[str]:
        return [id for (id,) in await self._database.read("SELECT id FROM tournaments WHERE due <= ?", now)]

    async def out_of_date(self) -> list[str]:
        """Those whose message does not show them as they are."""
        return [id for (id,) in await self._database.read("SELECT id FROM tournaments WHERE shown != version")]

    async def shown(self, id: str) -> Shown | None:
        sql = "SELECT shown_in, message, sent_after, shown, version FROM tournaments WHERE id = ?"
        return next((Shown(*row) for row in await self._database.read(sql, id)), None)

    async def note_shown(self, id: str, shown: Shown) -> None:
        sql = "UPDATE tournaments SET shown_in = ?, message = ?, sent_after = ?, shown = ? WHERE id = ?"
        await self._database.write((sql, (*shown[:4], id)))

    async def touch(self, id: str) -> None:
        """Have its message looked at again, as if it had changed."""
        await self._database.write(("UPDATE tournaments SET version = version + 1 WHERE id = ?", (id,)))
        self.on_saved(id)

    async def forget(self, holder: str) -> None:
        sql = "SELECT id FROM tournaments WHERE instr(CAST(body AS TEXT), ?)"
        for (id,) in await self._database.read(sql, f'"{holder}"'):
            async with self.change(id) as event:
                entries.forget(event, holder)

    async def delete_guild(self, guild: str) -> None:
        for (id,) in await self._database.read("SELECT id FROM tournaments WHERE guild = ?", guild):
            async with self.lock(id):
                await self._database.write(("DELETE FROM tournaments WHERE id = ?", (id,)))
