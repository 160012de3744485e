"""The SQL for a server's ratings and its table of forecasters."""

import asyncio
from typing import NamedTuple

import msgspec

from engine.table.club import ratings
from engine.table.club.predictions import Settled
from engine.table.club.ratings import Ratings
from engine.table.game import Game
from engine.table.storage import result_rows
from engine.table.storage.database import Database, Statement


class Forecaster(NamedTuple):
    holder: str
    points: int
    right: int
    calls: int


async def kept_ratings(database: Database, guild: str) -> Ratings | None:
    rows = await database.read("SELECT body FROM ratings WHERE guild = ?", guild)
    return next((msgspec.json.decode(body, type=Ratings) for (body,) in rows), None)


async def ratings_of(database: Database, guild: str) -> Ratings:
    """Those that are kept, once they have been brought up to date."""
    kept, finished = await kept_ratings(database, guild), await result_rows.of_guild(database, guild)
    found = await asyncio.to_thread(ratings.worked_out, finished, kept)
    if found.games and found != kept:
        # Somebody may have been forgotten meanwhile, and must not be written back.
        sql = "REPLACE INTO ratings SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM json_each(CAST(?2 AS TEXT),"
        sql += " '$.by_holder') WHERE key NOT IN (SELECT holder FROM result_seats))"
        await database.write((sql, (guild, msgspec.json.encode(found))))
    return found


def written(game: Game, settled: list[Settled]) -> list[Statement]:
    """For the transaction that settles them."""
    return [("REPLACE INTO forecasts VALUES (?, ?, ?, ?, ?)", (game.id, game.venue.guild, *each)) for each in settled]


async def forecasters(database: Database, guild: str) -> list[Forecaster]:
    """By points, and then by fewer calls."""
    sql = "SELECT holder, sum(points), sum(points > 0), count(*) FROM forecasts WHERE guild = ?"
    return [Forecaster(*row) for row in await database.read(f"{sql} GROUP BY holder ORDER BY 2 DESC, 4, 1", guild)]


def scrubbed(holder: str) -> list[Statement]:
    """Ratings that name somebody are dropped, and are worked out again when they are next asked for."""
    return [
        ("DELETE FROM forecasts WHERE holder = ?", (holder,)),
        ("DELETE FROM ratings WHERE instr(CAST(body AS TEXT), ?)", (f'"{holder}"',)),
    ]
