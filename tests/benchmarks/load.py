"""The referee and the renderer under load, with the database on this folder's disk.

Requests are sent on a fixed timetable, whether or not earlier ones have been answered, and are timed from when they
were due. Nothing is posted, so the outbox only grows. The clock starts once the bot has warmed up.
"""

import asyncio
import multiprocessing
import os
import sqlite3
import statistics
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path
from random import Random
from shutil import copyfile
from tempfile import TemporaryDirectory

from bot.delivery.images import Studio
from bot.warmup import warm_up
from engine.core.language.order_lists import split
from engine.core.loading import files
from engine.table import players
from engine.table.authoring import load
from engine.table.game import Venue
from engine.table.people.seats import COMPUTER, Seat
from engine.table.people.settings import Settings
from engine.table.referee import open_table
from engine.table.request import Request
from engine.table.runtime.planning import Planners
from tests.benchmarks.figures import show, spread
from tests.benchmarks.open_boards import open_boards
from tests.games import finished

SCENARIOS = ("tet-1968", "duc-co", "tet-1968", "ia-drang", "nine-villages")
OPEN, STORED, MODELS = 1000, 10_000, 20
ORDERS, MAPS, SECONDS = 50, 5, 60
PLANNERS, BOARDS = 2, 500
BOTH = [Seat(side, "chief", "1") for side in ("communist", "allied")]


async def _replay(referee, id, orders):
    """Give a record's orders one by one, and yield the turn and the seconds of each."""
    for number, order in enumerate(orders, 1):
        turn = (await referee.store.load(id)).match.step.partition(".")[0]
        start = time.perf_counter()
        await referee.submit(id, "1", split(order.text), str(number))
        yield int(turn), time.perf_counter() - start


async def _models(path):
    """Games stopped at all stages, and a few that are over. In one open game in four, the computer plays a side."""
    with ThreadPoolExecutor(1) as planners:
        async with open_table(path, planners) as referee:
            for n in range(MODELS + 2):
                edition = load(SCENARIOS[n % len(SCENARIOS)])
                orders = finished(edition, str(n)).record().orders
                game = await referee.create(edition.setup, Venue("1", str(n), "Bench"), BOTH, str(n), Settings())
                stop = len(orders) * (n + 1) // (MODELS + 4) if n < MODELS else None
                async for _ in _replay(referee, game.id, orders[:stop]):
                    pass
                if n < MODELS and n % 4 == 0:
                    async with referee.change(game.id) as game:
                        game.seats = sorted(
                            Seat(s.side, "chief", "1" if s.side == game.acting else COMPUTER) for s in BOTH
                        )


def _multiply(path, over, count):
    """Copy the open games, or the finished ones, until there are so many of them."""
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM outbox")
        ids = [id for (id,) in db.execute("SELECT id FROM games WHERE (winner IS NOT NULL) = ?", (over,))]
        for n in range(count - len(ids)):
            names = {"old": ids[n % len(ids)], "new": f"copy-{over:d}-{n}", "guild": n // 20}
            db.execute(
                "INSERT INTO games SELECT :new, :guild, :new, title, board, setup, heading, acting, winner, level,"
                " has_work, updated, CAST(replace(CAST(identity AS TEXT), :old, :new) AS BLOB), affairs, snapshot,"
                " last_message FROM games WHERE id = :old",
                names,
            )
            for table, columns in (("seats", "side, command, holder"), ("chapters", "number, body")):
                db.execute(f"INSERT INTO {table} SELECT :new, {columns} FROM {table} WHERE game = :old", names)


async def _on_time(rate, work):
    start, tasks = time.perf_counter(), []

    async def one(n):
        await work(n)
        return time.perf_counter() - (start + n / rate)

    for n in range(rate * SECONDS):
        await asyncio.sleep(start + n / rate - time.perf_counter())
        tasks.append(asyncio.create_task(one(n)))
    return await asyncio.gather(*tasks)


async def watch(stalls):
    while True:
        start = time.perf_counter()
        await asyncio.sleep(0.005)
        stalls.append(time.perf_counter() - start - 0.005)


def _peak(pid):
    """A process's most resident megabytes so far, by Linux's count."""
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) // 1024


async def _serve(path, boards, general):
    rng, studio, stalls, busy = Random(1), Studio(), [], set()
    with Planners(PLANNERS) as planners:
        start = time.perf_counter()
        async with open_table(path, planners) as referee:
            await referee.resume()
            await referee.store.with_alarms()
            started = time.perf_counter() - start
            ids = [id for (id,) in await referee.store.database.read("SELECT id FROM games WHERE winner IS NULL")]
            await warm_up(studio.pool, map(files.load, files.built_in()))

            async def order(n):
                """A legal order, chosen at random, in a game that waits for a person."""
                while True:
                    if (id := rng.choice(ids)) not in busy:
                        busy.add(id)
                        game = await referee.store.load(id)
                        if game.acting and not game.has_work():
                            break
                        busy.discard(id)
                    else:
                        await asyncio.sleep(0)
                (chosen,) = players.random(game.match.rules, game.match.view(game.acting), (), str(n))
                typed = split(game.match.edition.parser.write(chosen))
                await referee.carry_out(game, Request("1", typed, f"load-{n}"))
                busy.discard(id)

            async def picture(n):
                match = (await referee.store.load(rng.choice(ids))).match
                await studio.whole(match.edition.scenario, match.picture("spectator"))

            async def think():
                while general:
                    if (game := await referee.store.load(rng.choice(ids))).acting:
                        await referee.advise(game, game.acting, level="general")

            watched = open_boards(referee, studio, Random(2).sample(ids, boards)) if boards else nullcontext()
            async with watched as browsers:
                watcher, thinker = asyncio.create_task(watch(stalls)), asyncio.create_task(think())
                orders, maps = await asyncio.gather(_on_time(ORDERS, order), _on_time(MAPS, picture))
                watcher.cancel()
                thinker.cancel()
                children = (each.pid for each in multiprocessing.active_children() if each.name != "browsers")
                peaks = [_peak(pid) for pid in ("self", *children)]
    return {
        "started": started,
        "orders": orders,
        "maps": maps,
        "stall": max(stalls),
        "peaks": peaks,
        "boards": browsers,
    }


def serve(path, boards=0, general=False):
    return asyncio.run(_serve(path, boards, general))


def apart(work, path):
    """In a process of its own, so that its memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(_leaving_no_child, work, path).result()


def _leaving_no_child(work, path):
    """A pool's worker, unlike a main process, can close a queue at exit before its own pools have said goodbye."""
    try:
        return work(path)
    finally:
        for child in multiprocessing.active_children():
            child.kill()


async def _long_game(path):
    edition = load("pleiku")
    seed, record = next(
        (str(n), r) for n in range(99) if (r := finished(edition, str(n)).record()).events[-1]["turn"] == 39
    )
    with ThreadPoolExecutor(1) as planners:
        async with open_table(path, planners) as referee:
            game = await referee.create(edition.setup, Venue("1", "1", "Bench"), BOTH, seed)
            timings = [each async for each in _replay(referee, game.id, record.orders)]
    first, last = ([seconds for turn, seconds in timings if turn == wanted] for wanted in (1, 39))
    show("pleiku, turn 1: an order, stored", spread(first))
    show("pleiku, turn 39", f"{spread(last)}: {statistics.median(last) / statistics.median(first):.2f} times turn 1")


def _show(name, path, boards=0, general=False):
    found = apart(partial(serve, boards=boards, general=general), path)
    late = sum(each > 0.25 for each in found["orders"])
    show(f"{name}: start-up", f"{found['started'] * 1000:.0f} ms, of a {path.stat().st_size / 2**20:.0f} MB file")
    show("  orders", f"{spread(found['orders'])}; {late} over 250 ms")
    show("  whole maps", spread(found["maps"]))
    if boards:
        show(f"  a new state, on the {found['boards']['open']} boards still open", spread(found["boards"]["states"]))
    show("  the event loop's longest stall", f"{found['stall'] * 1000:.0f} ms")
    show("  memory at its peak, with each planner's", f"{sum(found['peaks'])} MB: {found['peaks']}")


def report(peers):
    with TemporaryDirectory(dir=".") as folder:
        small, watched, busy, large = (Path(folder) / f"{name}.db" for name in ("open", "watched", "busy", "stored"))
        asyncio.run(_models(small))
        _multiply(small, False, OPEN)
        for copy in (watched, busy, large):
            copyfile(small, copy)
        _multiply(large, True, STORED - OPEN)
        # The copying is not to be flushed to disk while orders are timed.
        os.sync()
        _show(f"{OPEN:,} open games", small)
        _show(f"With {BOARDS} boards open", watched, BOARDS)
        _show("With the general always thinking", busy, general=True)
        _show(f"With {STORED:,} stored", large)
        asyncio.run(_long_game(Path(folder) / "long.db"))
