"""Games in the database. All the SQL that concerns a game is here."""

from collections.abc import Callable
from time import time

import msgspec
from msgspec import Struct

from engine.core.errors import Refused
from engine.core.sides import SPECTATOR, Side
from engine.table import timekeeping
from engine.table.affairs import Affairs
from engine.table.catalogue import Edition, edition_from
from engine.table.database import Database, Statement
from engine.table.game import Game, Venue
from engine.table.log import Chapter, Identity
from engine.table.match import Match
from engine.table.posts import Post
from engine.table.seats import Seat

_encode = msgspec.json.encode
_SEATS = "(SELECT json_group_array(json_array(side, command, holder)) FROM seats WHERE game = games.id)"
_EDITIONS_KEPT = 32


class Listing(Struct, frozen=True):
    """A game, without opening it."""

    id: str
    thread: str
    title: str
    heading: str
    acting: Side | None
    winner: str | None
    level: str | None
    seats: list[Seat]


class Letter(Struct, frozen=True):
    """A post that waits in the outbox."""

    game: str
    number: int
    tried: bool
    """It may have arrived already, with the reply lost."""
    post: Post


class Store:
    def __init__(self, database: Database, clock: Callable[[], float] = time) -> None:
        self.database, self.clock = database, clock
        self._editions: dict[str, Edition] = {}

    async def add(self, game: Game) -> None:
        edition, venue = game.match.edition, game.venue
        row = (
            game.id,
            venue.guild,
            venue.thread,
            venue.title,
            venue.board,
            edition.scenario.digest,
            _encode(game.match.identity),
        )
        await self.database.write(
            ("INSERT OR IGNORE INTO setups VALUES (?, ?)", (edition.scenario.digest, edition.text)),
            (
                "INSERT INTO games (id, guild, thread, title, board, setup, identity, heading, has_work, updated,"
                " affairs, snapshot) VALUES (?, ?, ?, ?, ?, ?, ?, '', 0, 0, '', '')",
                row,
            ),
            *self._changes(game, []),
        )

    async def save(self, game: Game, seats_before: list[Seat]) -> None:
        await self.database.write(*self._changes(game, seats_before))

    def _changes(self, game: Game, seats_before: list[Seat]) -> list[Statement]:
        match, id = game.match, game.id
        timekeeping.observe(game, bool(match.chapters) or game.seats != seats_before)
        first = match.progress.seals - len(match.chapters) + 1
        changes: list[Statement] = [
            ("INSERT INTO chapters VALUES (?, ?, ?)", (id, number, _encode(chapter)))
            for number, chapter in enumerate(match.chapters, first)
        ]
        changes += [("INSERT INTO outbox VALUES (?, ?, 0, ?)", (id, n, _encode(post))) for n, post in game.take_posts()]
        changes += [("INSERT INTO receipts VALUES (?, ?)", (id, request)) for request in game.receipts]
        if game.seats != seats_before:
            changes.append(("DELETE FROM seats WHERE game = ?", (id,)))
            changes += [
                ("INSERT INTO seats VALUES (?, ?, ?, ?)", (id, s.side, s.command, s.holder)) for s in game.seats
            ]
        due = timekeeping.next_alarm(game)
        changes.append(
            ("REPLACE INTO timers VALUES (?, ?)", (id, due)) if due else ("DELETE FROM timers WHERE game = ?", (id,))
        )
        result = None if match.awaiting else match.view(SPECTATOR).result
        outcome = (result.winner, result.level) if result else (None, None)
        summary = (match.progress.heading, match.progress.acting, *outcome, game.has_work())
        changes.append(
            (
                # The time moves only with a post: a list that was sorted by it would otherwise betray a draft.
                "UPDATE games SET heading = ?, acting = ?, winner = ?, level = ?, has_work = ?, thread = ?,"
                " updated = coalesce(?, updated), affairs = ?, snapshot = ? WHERE id = ?",
                (
                    *summary,
                    game.venue.thread,
                    game.now if match.chapters else None,
                    _encode(game.affairs),
                    match.dump(),
                    id,
                ),
            )
        )
        return changes

    async def load(self, id: str) -> Game:
        sql = (
            f"SELECT setup, identity, affairs, snapshot, {_SEATS}, guild, thread, title, board FROM games WHERE id = ?"
        )
        for setup, identity, affairs, snapshot, seats, *venue in await self.database.read(sql, id):
            match = Match.load(await self._edition(setup), msgspec.json.decode(identity, type=Identity), snapshot)
            return Game(match, Venue(*venue), _seats(seats), msgspec.json.decode(affairs, type=Affairs), self.clock())
        raise Refused("That game no longer exists. See /game list.")

    async def _edition(self, digest: str) -> Edition:
        if not (edition := self._editions.get(digest)):
            ((text,),) = await self.database.read("SELECT body FROM setups WHERE digest = ?", digest)
            if len(self._editions) >= _EDITIONS_KEPT:
                self._editions.clear()
            edition = self._editions[digest] = edition_from(text)
        return edition

    async def exists(self, id: str) -> bool:
        return bool(await self.database.read("SELECT 1 FROM games WHERE id = ?", id))

    async def in_thread(self, thread: str) -> str | None:
        return next((id for (id,) in await self.database.read("SELECT id FROM games WHERE thread = ?", thread)), None)

    async def listings(self, guild: str, *, over: bool = False) -> list[Listing]:
        """A guild's games, the most recently active first."""
        rows = await self.database.read(
            f"SELECT id, thread, title, heading, acting, winner, level, {_SEATS} FROM games"
            " WHERE guild = ? AND (winner IS NOT NULL) = ? ORDER BY updated DESC, id",
            guild,
            over,
        )
        return [
            Listing(id, thread, title, heading, acting, winner, level, _seats(seats))
            for id, thread, title, heading, acting, winner, level, seats in rows
        ]

    async def chapters(self, id: str) -> list[Chapter]:
        rows = await self.database.read("SELECT body FROM chapters WHERE game = ? ORDER BY number", id)
        return [msgspec.json.decode(body, type=Chapter) for (body,) in rows]

    async def has_receipt(self, id: str, request: str) -> bool:
        return bool(await self.database.read("SELECT 1 FROM receipts WHERE game = ? AND request = ?", id, request))

    async def with_work(self) -> list[str]:
        return [id for (id,) in await self.database.read("SELECT id FROM games WHERE has_work")]

    async def with_alarms(self) -> list[str]:
        return [id for (id,) in await self.database.read("SELECT game FROM timers WHERE due <= ?", self.clock())]

    async def with_letters(self) -> list[str]:
        return [id for (id,) in await self.database.read("SELECT DISTINCT game FROM outbox")]

    async def next_letter(self, id: str, after: int = 0) -> Letter | None:
        sql = "SELECT number, tried, body FROM outbox WHERE game = ? AND number > ? ORDER BY number LIMIT 1"
        for number, tried, body in await self.database.read(sql, id, after):
            return Letter(id, number, bool(tried), msgspec.json.decode(body, type=Post))
        return None

    async def mark_tried(self, letter: Letter) -> None:
        await self.database.write(
            ("UPDATE outbox SET tried = 1 WHERE game = ? AND number = ?", (letter.game, letter.number))
        )

    async def mark_delivered(self, letter: Letter) -> None:
        await self.database.write(("DELETE FROM outbox WHERE game = ? AND number = ?", (letter.game, letter.number)))

    async def setting(self, name: str) -> str | None:
        rows = await self.database.read("SELECT value FROM settings WHERE name = ?", name)
        return next((value for (value,) in rows), None)

    async def set_setting(self, name: str, value: str) -> None:
        await self.database.write(("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value)))


def _seats(rows: str) -> list[Seat]:
    return sorted(Seat(*row) for row in msgspec.json.decode(rows))
