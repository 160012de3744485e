"""One server plays Tet, first alone, and then while another uploads and plays the costliest scenario allowed.

Tet's post (the situation, its close-ups and the whole map) is drawn twice a second. The other server types, gives
orders, ends phases and asks for pictures without a pause. Memory is the most that all processes held at one moment.
"""

import asyncio
import multiprocessing
import statistics
import time
from functools import partial
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import completion
from bot.pictures import Studio
from bot.warmup import warm_up
from engine.core import files
from engine.core.script import split
from engine.table import players
from engine.table.authoring import load
from engine.table.game import Venue
from engine.table.planning import Planners
from engine.table.referee import open_table
from render import ground_store
from tests import costliest
from tests.benchmarks.figures import show, spread
from tests.benchmarks.load import BOTH, PLANNERS, apart, watch
from tests.games import finished

ALONE, TOGETHER = 8, 32
"""Seconds."""


async def _play_tet(referee, studio, match, seconds):
    """Replays a game's orders, and gives how long each of its posts took to draw."""
    edition, timings = match.edition, []
    game = await referee.create(edition.setup, Venue("1", str(seconds), "Tet"), BOTH, "7")
    posts = [post for post in match.posts if post.view][:16]
    for post in cycle(posts):
        start = time.perf_counter()
        await studio.for_post(edition.scenario, post)
        timings.append(time.perf_counter() - start)
        await _one_order(referee, game.id, len(timings))
        await asyncio.sleep(start + 0.5 - time.perf_counter())
        if len(timings) == 2 * seconds:
            return timings


async def _one_order(referee, id, n):
    game = await referee.store.load(id)
    if game.acting:
        view = game.match.view(game.acting)
        (order,) = await asyncio.to_thread(players.random, game.match.rules, view, (), str(n))
        await referee.submit(id, "1", split(game.match.edition.parser.write(order)), f"order-{n}")


def _keystroke(edition, view):
    slot = next(slot for slot in edition.parser.verbs["move"].slots if slot.kind == "hex")
    return completion.matching(completion.typable(edition.scenario, view, slot, edition.scenario.board.grid.hexes), "9")


async def _play_costliest(referee, studio, data, done):
    upload, _ = await referee.shelf.add("2", "costliest.yaml", data)
    setup, *_ = await asyncio.gather(*(referee.shelf.setup("2", upload.name) for _ in range(6)))
    id = (await referee.create(setup, Venue("2", "0", "Costliest"), BOTH, "1")).id

    async def look():
        for n in count():
            match = (await referee.store.load(id)).match
            scenario, view = match.edition.scenario, match.picture("spectator")
            await studio.whole(scenario, view)
            await studio.situation(scenario, view)
            await studio.close_up(scenario, view, [scenario.board.grid.hexes[n * 997 % 4096]])
            done["pictures"] += 3

    async def give_orders():
        for n in count():
            game = await referee.store.load(id)
            view = game.match.view(game.acting)
            await asyncio.to_thread(_keystroke, game.match.edition, view)
            if n % 8 == 0:
                await referee.submit(id, "1", split("done" if view.turn else "auto; done"), f"phase-{n}")
                done["phases"] += 1
            else:
                await _one_order(referee, id, n)
                done["orders"] += 1
            await asyncio.sleep(0.3)

    await asyncio.gather(look(), give_orders())


def _megabytes():
    """Resident in this process and its children, by Linux's count."""
    pids = ("self", *(each.pid for each in multiprocessing.active_children()))
    return [int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) // 1024 for pid in pids]


async def _weigh(weights):
    while True:
        weights.append(_megabytes())
        await asyncio.sleep(0.05)


async def _serve(game, folder):
    ground_store.keep_in(folder / "ground")
    studio, match, data = Studio(), finished(load("tet-1968"), "7").match, costliest.as_file(costliest.document(game))
    stalls, weights, done = [], [], dict.fromkeys(("orders", "phases", "pictures"), 0)
    with Planners(PLANNERS) as planners:
        async with open_table(folder / f"{game}.db", planners) as referee:
            await warm_up(studio.pool, map(files.load, files.built_in()))
            for post in match.posts[:16]:
                await studio.for_post(match.edition.scenario, post)
            alone = await _play_tet(referee, studio, match, ALONE)
            others = (watch(stalls), _weigh(weights), _play_costliest(referee, studio, data, done))
            tasks = [asyncio.create_task(each) for each in others]
            together = await _play_tet(referee, studio, match, TOGETHER)
            for task in tasks:
                if task.done():
                    task.result()
                task.cancel()
    studio.close()
    return alone, together, max(stalls), max(weights, key=sum), done


def serve(game, folder):
    return asyncio.run(_serve(game, folder))


def report(peers):
    with TemporaryDirectory(dir=".") as folder:
        for game in ("tet", "bayonet"):
            alone, together, stall, memory, done = apart(partial(serve, game), Path(folder).resolve())
            show(f"The costliest for {game}", ", ".join(f"{n} {what}" for what, n in done.items()))
            show("  Tet's post, alone", spread(alone))
            show("  and beside it", spread(together))
            show("  on average", f"{statistics.mean(together) / statistics.mean(alone):.2f} times as long (at most 2)")
            show("  the event loop's longest stall", f"{stall * 1000:.0f} ms (at most 100)")
            show("  memory at its peak, in all processes", f"{sum(memory)} MB (at most 600): {memory}")
