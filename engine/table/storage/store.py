"""Games in the database. The SQL that concerns a game is here, and in outbox.py."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import time
from weakref import WeakValueDictionary

import msgspec
from msgspec import Struct

from engine.core.errors import Refused, ScenarioError
from engine.core.events import typed
from engine.core.sides import SPECTATOR, Side
from engine.core.views import Result
from engine.table.catalogue import Edition, edition_from
from engine.table.club import news, predictions, team_talk
from engine.table.game import Game, Venue, Version
from engine.table.matches import notices
from engine.table.matches.endings import Ending
from engine.table.matches.log import Chapter, Identity
from engine.table.matches.match import ABANDONED, RESTORED, Match
from engine.table.people import challenges, timekeeping
from engine.table.people.seats import FORGOTTEN, Seat
from engine.table.people.settings import Settings
from engine.table.people.timekeeping import Outage
from engine.table.records import results
from engine.table.storage import passes, rankings, result_rows
from engine.table.storage.bulletins import Bulletins
from engine.table.storage.database import Database, Statement
from engine.table.storage.outbox import USUAL_DELAY, Outbox
from engine.table.storage.restoration import Later
from engine.table.storage.tournaments import Tournaments
from engine.table.storage.uptime import Uptime

logger = logging.getLogger(__name__)

_encode = msgspec.json.encode
_SEATS = "(SELECT json_group_array(json_array(side, command, holder)) FROM seats WHERE game = games.id)"
_OUTAGES = (
    "(SELECT json_group_array(json_array(since, until)) FROM outages"
    " WHERE (game IS NULL AND until > games.updated) OR (game = games.id AND coalesce(until > games.updated, 1)))"
)
_LEVEL = "iif(games.winner = results.winner AND games.winner != 'draw', games.level, results.level)"
"""A game's own row has it in the scenario's names for the sides."""
_HAS_RESULT = "EXISTS (SELECT 1 FROM results WHERE game = games.id)"
_OF_THE_CLUB = "clubs", "bulletins", "ratings"
_EDITIONS_KEPT = 32
_FRESH_FOR = 10
"""Seconds. Outages are allowed for as a game is read, so an older copy would be charged the wrong time."""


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


class Damaged(Refused):
    """A stored game that cannot be opened."""


class Store(Outbox):
    def __init__(self, database: Database, clock: Callable[[], float] = time) -> None:
        self.database, self.clock = database, clock
        self.uptime = Uptime(database, clock)
        self.bulletins = Bulletins(database)
        self.tournaments = Tournaments(database, self.bulletins)
        self._editions: dict[str, Edition] = {}
        self._versions: WeakValueDictionary[str, Version] = WeakValueDictionary()
        """The latest version of each game of which somebody holds a copy."""
        self.on_removed: Callable[[str], None] = lambda id: None
        """Called with a game's id once it has been deleted or given up."""

    async def add(self, game: Game) -> None:
        edition, venue, key = game.match.edition, game.venue, game.affairs.key
        event = game.affairs.fixture.event if game.affairs.fixture else ""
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
            *([("INSERT INTO game_keys VALUES (?, ?, ?)", (game.id, key, event))] if key else []),
            *self._changes(game, []),
        )
        self.bulletins.on_queued()

    async def save(self, game: Game, seats_before: list[Seat]) -> None:
        with _naming_damage(game.id):
            await self._rewrite([game.id], *self._changes(game, seats_before))
        game.version = self._versions[game.id] = Version()
        if game.affairs.talks or game.seats != seats_before or not game.match.awaiting:
            self.bulletins.on_queued()

    async def _rewrite(self, ids: Sequence[str], *statements: Statement) -> None:
        """A write that puts every copy of some games out of date, even one that is loaded while it goes on."""
        try:
            await self.database.write(*statements)
        finally:
            for id in ids:
                self._versions.pop(id, None)

    async def _remove(self, ids: Sequence[str], *statements: Statement) -> None:
        await self._rewrite(ids, *statements)
        for id in ids:
            self.on_removed(id)

    def _changes(self, game: Game, seats_before: list[Seat]) -> list[Statement]:
        match, id = game.match, game.id
        timekeeping.observe(game, bool(match.chapters))
        results.note_seats(game)
        result = None if match.awaiting else match.view(SPECTATOR).result
        for_the_club = self._for_the_club(game, seats_before, result)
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
        changes += passes.lapsed(game, seats_changed=game.seats != seats_before)
        if any(typed(each)["type"] == RESTORED for chapter in match.chapters for each in chapter.events):
            changes += [(f"DELETE FROM {table} WHERE game = ?", (id,)) for table in ("restorations", "later_lives")]
        due = timekeeping.next_alarm(game)
        changes.append(
            ("REPLACE INTO timers VALUES (?, ?)", (id, due)) if due else ("DELETE FROM timers WHERE game = ?", (id,))
        )
        outcome = (result.winner, game.names.reword(result.level)) if result else (None, None)
        changes += for_the_club
        changes += result_rows.written(game, result) if result else []
        summary = (match.progress.heading, match.progress.acting, *outcome, game.has_work())
        changes.append(
            (
                # The time moves only with a post: a list that was sorted by it would otherwise betray a draft.
                "UPDATE games SET heading = ?, acting = ?, winner = ?, level = ?, has_work = ?, thread = ?,"
                " board = ?, title = ?, updated = coalesce(?, updated), affairs = ?, snapshot = ? WHERE id = ?",
                (
                    *summary,
                    game.venue.thread,
                    game.venue.board,
                    game.venue.title,
                    game.now if match.chapters else None,
                    _encode(game.affairs),
                    match.dump(),
                    id,
                ),
            )
        )
        return changes

    def _for_the_club(self, game: Game, seats_before: list[Seat], result: Result | None) -> list[Statement]:
        """They must come before the result's own row, and it must be called before the game's posts are taken."""
        if result:
            challenges.tell_match(game)
        team_talk.observe(game)
        told, game.bulletins = game.bulletins, []
        told += news.of_result(game, result) if result else news.of_seats(game, seats_before)
        found = [
            *rankings.written(game, predictions.settle(game, result)),
            *self.bulletins.queued(game.venue.guild, told, game.id),
        ]
        if result and game.affairs.fixture:
            found.append(("UPDATE tournaments SET due = 0 WHERE id = ?", (game.affairs.fixture.event,)))
        return found

    async def keyed(self, key: str) -> tuple[str, str] | None:
        """The id and thread of the game that was made for a purpose."""
        rows = await self.database.read("SELECT id, thread FROM game_keys JOIN games ON id = game WHERE key = ?", key)
        return next(iter(rows), None)

    async def ended_in(self, event: str) -> dict[str, bool]:
        """For each of an event's games, whether it is over."""
        sql = "SELECT game, game IN (SELECT game FROM results) FROM game_keys WHERE event = ?"
        return {id: bool(is_over) for id, is_over in await self.database.read(sql, event)}

    async def reload(self, game: Game) -> Game:
        """A game as it is now, in a new copy. If the one given is still good, the database is not asked."""
        is_latest = game.version is not None and game.version is self._versions.get(game.id)
        if not is_latest or self.clock() - game.read_at > _FRESH_FOR:
            return await self.load(game.id)
        game = game.copy()
        game.now = self.clock()
        return game

    async def load(self, id: str) -> Game:
        version = self._versions.setdefault(id, Version())
        sql = (
            f"SELECT setup, identity, affairs, snapshot, {_SEATS}, {_OUTAGES}, {_HAS_RESULT},"
            " guild, thread, title, board FROM games WHERE id = ?"
        )
        with _naming_damage(id, msgspec.MsgspecError, ScenarioError, ValueError, TypeError, LookupError):
            for setup, identity, affairs, snapshot, seats, outages, is_over, *venue in await self.database.read(
                sql, id
            ):
                match = Match.load(await self._edition(setup), msgspec.json.decode(identity, type=Identity), snapshot)
                if is_over and match.awaiting:
                    raise Refused("That game was damaged, and has been given up. See /game list.")
                settings = msgspec.json.decode(affairs, type=Settings)
                now = self.clock()
                game = Game(match, Venue(*venue), _seats(seats), settings, now, version=version, read_at=now)
                game.affairs.tenures = game.affairs.tenures or results.first_tenures(game)
                timekeeping.excuse(game, [*_outages(outages, game.now), *self.uptime.ongoing()])
                return game
        raise Refused("That game no longer exists. See /game list.")

    async def _edition(self, digest: str) -> Edition:
        if not (edition := self._editions.get(digest)):
            ((text,),) = await self.database.read("SELECT body FROM setups WHERE digest = ?", digest)
            edition = await asyncio.to_thread(edition_from, text)
            if len(self._editions) >= _EDITIONS_KEPT:
                del self._editions[next(iter(self._editions))]
            self._editions[digest] = edition
        return edition

    async def exists(self, id: str) -> bool:
        return bool(await self.database.read("SELECT 1 FROM games WHERE id = ?", id))

    async def in_thread(self, thread: str) -> str | None:
        try:
            rows = await self.database.read("SELECT id FROM games WHERE thread = ?", thread)
        except sqlite3.DatabaseError:
            # The indexes alone can name a game whose row is damaged, so that it can be given up.
            by_id = "SELECT id FROM games INDEXED BY sqlite_autoindex_games_1"
            rows = await self.database.read(
                f"{by_id} WHERE +rowid = (SELECT rowid FROM games WHERE thread = ?)", thread
            )
        return next((id for (id,) in rows), None)

    async def listings(self, guild: str, *, over: bool = False) -> list[Listing]:
        """A guild's games, the most recently active first. Those whose rows cannot be read are left out."""
        sql = (
            f"SELECT id, thread, title, heading, acting, results.winner, {_LEVEL}, {_SEATS}"
            " FROM games LEFT JOIN results ON game = id WHERE (game IS NOT NULL) = ?"
        )
        try:
            rows = await self.database.read(f"{sql} AND games.guild = ? ORDER BY updated DESC, id", over, guild)
        except sqlite3.DatabaseError:
            rows = []
            for (row,) in await self.database.read(
                "SELECT rowid FROM games WHERE guild = ? ORDER BY updated DESC", guild
            ):
                with suppress(sqlite3.DatabaseError):
                    rows += await self.database.read(f"{sql} AND games.rowid = ?", over, row)
        return [
            Listing(id, thread, title, heading, None if over else acting, winner, level, _seats(seats))
            for id, thread, title, heading, acting, winner, level, seats in rows
        ]

    async def finished(self, guild: str) -> list[results.Finished]:
        return await result_rows.of_guild(self.database, guild)

    async def chapters(self, id: str) -> list[Chapter]:
        return [msgspec.json.decode(body, type=Chapter) for body in await self.chapters_unread(id)]

    async def chapters_unread(self, id: str) -> list[bytes]:
        with _naming_damage(id):
            rows = await self.database.read("SELECT body FROM chapters WHERE game = ? ORDER BY number", id)
        return [body for (body,) in rows]

    async def has_receipt(self, id: str, request: str) -> bool:
        return bool(await self.database.read("SELECT 1 FROM receipts WHERE game = ? AND request = ?", id, request))

    async def with_work(self) -> list[str]:
        return [id for (id,) in await self.database.read(f"SELECT id FROM games WHERE has_work AND NOT {_HAS_RESULT}")]

    async def with_alarms(self) -> list[str]:
        return [id for (id,) in await self.database.read("SELECT game FROM timers WHERE due <= ?", self.clock())]

    async def with_restorations(self) -> list[str]:
        return [id for (id,) in await self.database.read("SELECT game FROM restorations")]

    async def later_life(self, id: str) -> Later | None:
        """Of a game in a backup, what the database that it replaced knew."""
        rows = await self.database.read("SELECT body FROM later_lives WHERE game = ?", id)
        return next((msgspec.json.decode(later, type=Later) for (later,) in rows), None)

    async def count_open(self, guild: str) -> int:
        """Asked of the indexes alone, so that a damaged row stops no new game."""
        count = "(SELECT count(*) FROM {} WHERE guild = ?1)"
        ((open,),) = await self.database.read(f"SELECT {count.format('games')} - {count.format('results')}", guild)
        return int(open)

    async def shelve(self, id: str, guild: str) -> None:
        """Give up a game that cannot be opened. What is stored of it stays, for a later release to mend.

        Its result alone ends it. The rest is tidying, and touches pages that may be the damaged ones.
        """
        row = id, guild, Ending.ABANDONED, ABANDONED, self.clock()
        await self._remove(
            [id], ("INSERT OR IGNORE INTO results VALUES (?, ?, ?, 'draw', ?, NULL, ?, 0, '', 0, '')", row)
        )
        for statement in (
            ("UPDATE games SET winner = 'draw', level = ?, acting = NULL, has_work = 0 WHERE id = ?", (ABANDONED, id)),
            *((f"DELETE FROM {table} WHERE game = ?", (id,)) for table in ("timers", "outbox", "restorations")),
        ):
            with suppress(sqlite3.DatabaseError):
                await self.database.write(statement)

    async def naming(self, holder: str) -> list[str]:
        sql = "SELECT game FROM seats WHERE holder = ? UNION SELECT id FROM games WHERE instr(CAST(affairs AS TEXT), ?)"
        return [id for (id,) in await self.database.read(sql, holder, f'"{holder}"')]

    async def scrub(self, holder: str) -> None:
        """Take a person's id out of the results, the posts that wait, and the links that they asked for."""
        sql = "UPDATE outbox SET body = CAST(replace(CAST(body AS TEXT), ?1, ?2) AS BLOB)"
        sql += " WHERE instr(CAST(body AS TEXT), ?1)"
        in_text = tuple(notices.as_released_text([notices.Person(each)]) for each in (holder, FORGOTTEN))
        quoted = f'"{holder}"', f'"{FORGOTTEN}"'
        # One that takes them out of a side's thread must still name them, until it has been acted on.
        waiting = sql.replace("outbox", "bulletins") + """ AND NOT instr(CAST(body AS TEXT), '"kind":"members"')"""
        await self.database.write((sql, quoted), (sql, in_text), (waiting, quoted))
        await self.database.write(
            ("UPDATE result_seats SET holder = ? WHERE holder = ?", (FORGOTTEN, holder)),
            ("DELETE FROM passes WHERE holder = ?", (holder,)),
            *rankings.scrubbed(holder),
        )
        await self.database.flush()

    async def delete_game(self, id: str) -> None:
        await self._remove([id], ("DELETE FROM games WHERE id = ?", (id,)))

    async def delete_guild(self, guild: str) -> int:
        ids = [id for (id,) in await self.database.read("SELECT id FROM games WHERE guild = ?", guild)]
        await self._remove(
            ids,
            *((f"DELETE FROM {table} WHERE guild = ?", (guild,)) for table in ("games", "uploads", *_OF_THE_CLUB)),
            ("DELETE FROM setups WHERE digest NOT IN (SELECT setup FROM games)", ()),
        )
        await self.database.flush()
        return len(ids)

    async def setting(self, name: str) -> str | None:
        rows = await self.database.read("SELECT value FROM settings WHERE name = ?", name)
        return next((value for (value,) in rows), None)

    async def set_setting(self, name: str, value: str) -> None:
        await self.database.write(("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value)))


def _seats(rows: str) -> list[Seat]:
    return sorted(Seat(*row) for row in msgspec.json.decode(rows))


def _outages(rows: str, now: float) -> list[Outage]:
    """One with no end is a post that is still on its way."""
    spells = msgspec.json.decode(rows)
    return [(since, until or now) for since, until in spells if until or now - since > USUAL_DELAY]


@contextmanager
def _naming_damage(id: str, *signs: type[Exception]) -> Iterator[None]:
    """`signs` are the errors that show it, besides a bad page of the file."""
    faults: tuple[type[Exception], ...] = sqlite3.DatabaseError, *signs
    try:
        yield
    except faults as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        if code & 0xFF != sqlite3.SQLITE_CORRUPT:
            raise
        logger.warning("Game %s cannot be opened: %r", id, error)
        mend = "Its host can restore a backup, or a moderator can give it up with /moderate end winner: nobody."
        raise Damaged(f"The stored copy of this game is damaged. {mend}") from None
