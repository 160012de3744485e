import shutil
import sqlite3
from contextlib import closing

from msgspec import structs

from engine.core.language.order_lists import split
from engine.core.loading import files
from engine.table.club import ratings, standings
from engine.table.game import Venue
from engine.table.people.seats import COMPUTER, Seat
from engine.table.people.settings import Settings
from engine.table.storage import rankings
from tests.folders import FIXTURES


async def test_a_database_of_format_5_opens_with_its_event_and_its_ratings(table, tmp_path):
    """It has a Swiss of eight, one game into its last round."""
    shutil.copy(FIXTURES / "games-5.db", tmp_path / "games.db")
    with closing(sqlite3.connect(tmp_path / "games.db")) as old:
        assert old.execute("PRAGMA user_version").fetchone() == (5,)
        ((id, guild),) = old.execute("SELECT id, guild FROM tournaments")
    async with table() as referee:
        store = referee.store
        event = await store.tournaments.load(id)
        assert sum(each.points for each in standings.table(event)) == 2 * 9 and len([*event.unfinished()]) == 3
        for *_, leg in event.unfinished():
            assert (await store.load(leg.game)).affairs.fixture.event == id
        kept, again = (
            await rankings.kept_ratings(store.database, guild),
            ratings.worked_out(await store.finished(guild)),
        )
        assert kept.games == 9 and [each for each, _ in kept.ranked()] == [each for each, _ in again.ranked()]


async def test_only_fair_games_between_people_are_rated_and_the_upgrade_agrees(table, tmp_path):
    usual = files.load("duc-co")
    games = [
        (usual, "2", True, ""),
        (structs.replace(usual, changes=("stacking: 4",)), "2", False, ""),
        (usual, "1", False, ""),
        (usual, COMPUTER, False, "novice"),
    ]
    async with table() as referee:
        for n, (setup, allied, *_) in enumerate(games):
            seats = [Seat("communist", "chief", "1"), Seat("allied", "chief", allied)]
            game = await referee.create(setup, Venue("1", str(n), ""), seats, str(n), Settings(level="novice"))
            await referee.submit(game.id, "1", split("resign"))
        written = await referee.store.finished("1")
        assert [(each.scenario, each.is_rated, each.computer) for each in written] == [
            ("Duc Co", *each[2:]) for each in games
        ]
        kept = await rankings.ratings_of(referee.store.database, "1")
        assert kept == await rankings.kept_ratings(referee.store.database, "1") == ratings.worked_out(written)
    with closing(sqlite3.connect(tmp_path / "games.db")) as database:
        tables = "game_keys", "tournaments", "clubs", "bulletins", "ratings", "forecasts"
        database.executescript(
            "".join(f"DROP TABLE {each};" for each in tables)
            + "".join(f"ALTER TABLE results DROP COLUMN {each};" for each in ("scenario", "is_rated", "computer"))
            + "PRAGMA user_version = 4"
        )
    async with table() as referee:
        assert await referee.store.finished("1") == written
