"""The SQL for the results of finished games."""

import msgspec
from msgspec import structs

from engine.core.views import Result
from engine.table.game import Game
from engine.table.matches.endings import Ending
from engine.table.people.seats import Tenure
from engine.table.records.results import Finished, computer_level, counts, is_rated
from engine.table.storage.database import Database, Statement


def written(game: Game, result: Result) -> list[Statement]:
    """For the transaction in which a game ends. In any later one, they change nothing."""
    ending, tenures = game.match.progress.ending, game.affairs.tenures
    seat = "INSERT INTO result_seats SELECT ?1, ?2, ?3, ?4, ?5, ?6 WHERE ?1 NOT IN (SELECT game FROM results)"
    row = game.id, game.venue.guild, ending, result.winner, result.level, result.points, game.now, counts(game)
    more = game.match.edition.setup.title, is_rated(game), computer_level(game)
    return [
        *((seat, (game.id, *structs.astuple(each))) for each in tenures),
        ("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*row, *more)),
    ]


async def of_guild(database: Database, guild: str) -> list[Finished]:
    """The earliest first."""
    seats = "SELECT json_group_array(json_array(side, command, holder, since, until)) FROM result_seats"
    rows = await database.read(
        f"SELECT game, ending, winner, level, points, finished, counts, ({seats} WHERE game = results.game),"
        " scenario, is_rated, computer FROM results WHERE guild = ? ORDER BY finished, game",
        guild,
    )
    return [
        Finished(
            game,
            Ending(ending),
            winner,
            level,
            points,
            at,
            bool(counted),
            _tenures(tenures),
            title,
            bool(rated),
            computer,
        )
        for game, ending, winner, level, points, at, counted, tenures, title, rated, computer in rows
    ]


def _tenures(rows: str) -> list[Tenure]:
    return [Tenure(*row) for row in msgspec.json.decode(rows)]
