import asyncio
import itertools
import shutil
import sqlite3
from contextlib import closing

import pytest

from engine.core.errors import Illegal, Refused, UserError
from engine.core.language.order_lists import split
from engine.table.game import Venue
from engine.table.people.seats import COMPUTER, Seat
from engine.table.records import audit
from engine.table.referee import open_table
from engine.table.runtime.planning import process_pool
from tests.folders import FIXTURES


async def start(referee, edition, allied="2", guild="1", thread="10", seed=None):
    seats = [Seat("communist", "chief", "1"), Seat("allied", "chief", allied)]
    game = await referee.create(edition.setup, Venue(guild, thread, "A game"), seats, seed)
    # A new game's first look for work would otherwise race the test's first order, and might plan its `auto` too.
    await referee.chores.idle()
    return game.id


async def test_two_presses_at_once_give_one_order_one_draw_and_one_refusal(table, tet):
    async with table() as referee:
        id = await start(referee, tet)
        await referee.submit(id, "1", split("auto; done"))
        presses = (referee.submit(id, "1", split("done"), request, "1.communist-combat") for request in ("5", "6"))
        first, second = await asyncio.gather(*presses, return_exceptions=True)
        assert not isinstance(first, Exception)
        assert isinstance(second, Refused) and "phase that has ended" in str(second)
        assert [(draw.n, draw.salt) for draw in (await referee.record(id)).draws] == [(1, "5")]


async def test_a_request_delivered_twice_is_carried_out_once(table, tet):
    async with table() as referee:
        id = await start(referee, tet)
        await referee.submit(id, "1", split("auto"), "5")
        with pytest.raises(Refused, match="already been carried out"):
            await referee.submit(id, "1", split("auto"), "5")
        assert (await referee.store.load(id)).match.step == "1.communist-movement"


async def test_outsiders_and_the_waiting_side_change_nothing(table, tet):
    async with table() as referee:
        id = await start(referee, tet)
        before = (await referee.store.load(id)).match.dump()
        for holder, order, kind in (("3", "resign", Refused), ("2", "done", Illegal), ("2", "auto", Illegal)):
            with pytest.raises(kind):
                await referee.submit(id, holder, split(order))
        assert (await referee.store.load(id)).match.dump() == before


async def test_many_games_in_many_guilds_at_once(table, toy):
    async with table() as referee:

        async def play(n):
            id = await start(referee, toy, COMPUTER, guild=str(n % 4), thread=str(n))
            while (await referee.store.load(id)).match.awaiting:
                await referee.submit(id, "1", split("auto"), str(next(requests)))
                await referee.chores.idle()
            return id

        requests = itertools.count(1)
        ids = await asyncio.gather(*map(play, range(1, 13)))
        await referee.chores.idle()
        assert [len(audit.verify(await referee.record(id)).checked) for id in ids] == [3] * 12
        assert len(await referee.store.listings("0", over=True)) == 3


async def test_a_restart_resumes_the_computers_turn_in_another_process(table, tet, tmp_path):
    async with table() as referee:
        id = await start(referee, tet, COMPUTER)
        await referee.submit(id, "1", split("auto; done; done"))
    with process_pool() as planners:
        async with open_table(tmp_path / "games.db", planners) as referee:
            assert (await referee.store.load(id)).match.step == "1.allied-movement"
            await referee.resume()
            await referee.chores.idle()
            assert (await referee.store.load(id)).match.step == "2.communist-movement"


async def test_a_failed_transaction_leaves_nothing(table, tet):
    async with table() as referee:
        with pytest.raises(sqlite3.IntegrityError):
            await referee.store.database.write(*[("INSERT INTO settings VALUES ('a', 'b')", ())] * 2)
        await start(referee, tet)
        assert await referee.store.setting("a") is None


async def test_a_version_1_database_opens_and_its_game_finishes(table, tmp_path):
    shutil.copy(FIXTURES / "games-1.db", tmp_path / "games.db")
    async with table() as referee:
        game = await referee.store.load("tet-fixture")
        assert len(game.match.progress.draft) == 1
        # It keeps the values with which it began, although the built-in scenario's have changed.
        assert game.match.edition.setup.tables["victory"]["places"]["Hue"]["held"] == "8"
        assert (await referee.store.next_letter(game.id)).post.view.counters
        while (await referee.store.load(game.id)).match.awaiting:
            await referee.submit(game.id, "1", split("done"))
        assert len(audit.verify(await referee.record(game.id)).checked) >= 2


async def test_a_version_1_database_resumes_a_fight_that_waits_on_an_answer(table, tmp_path):
    shutil.copy(FIXTURES / "games-1.db", tmp_path / "games.db")
    async with table() as referee:
        await referee.submit("bayonet-fixture", "2", split("fire with 5 air"))
        while side := (await referee.store.load("bayonet-fixture")).acting:
            await referee.submit("bayonet-fixture", "1" if side == "communist" else "2", split("auto"))
        assert len(audit.verify(await referee.record("bayonet-fixture")).checked) >= 2


@pytest.mark.parametrize(
    ("script", "cause"), [("PRAGMA user_version = 99", "newer release"), ("CREATE TABLE t (a)", "another program")]
)
async def test_a_database_that_is_not_ours_is_left_alone(table, tmp_path, script, cause):
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection:
        connection.execute(script)
    with pytest.raises(UserError, match=cause):
        async with table():
            pass
