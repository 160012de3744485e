"""A Swiss of 256: pairing each round, and opening the first against a Discord on loopback that answers at once."""

import asyncio
import time
from bisect import bisect
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import discord

from bot.client import Umpire
from bot.interactions.rate_limits import Limits
from bot.warmup import warm_up
from engine.core.loading import files
from engine.table import director
from engine.table.club import entries
from engine.table.club.tournament import Format, Stage, Terms
from engine.table.referee import open_table
from engine.table.runtime.planning import Planners
from tests.benchmarks.figures import show, timed
from tests.benchmarks.load import watch
from tests.loopback import BOT, LiveDiscord, _json, serving
from tests.table.club.paper import begun, outcome, play_round

ENTRANTS = 256


class BusyServer(LiveDiscord):
    """It has as many threads and members as are asked for, and notes when each request came."""

    def __init__(self):
        super().__init__()
        self.times, self._ids = [], count(1000)

    async def handle(self, request):
        self.times.append(time.perf_counter())
        match request.method, *request.path.strip("/").split("/"):
            case "POST", "channels", _, "threads":
                return _json(self._channel(self.THREAD) | {"id": str(next(self._ids))})
            case "GET", "guilds", _, "members", id:
                return _json(self._member(BOT | {"id": id, "username": f"player{id}"}))
            case "GET", "channels", id, "messages" if "after" not in request.query:
                return _json(self.threads.get(id, [])[-1:])
        return await super().handle(request)


async def _open_a_round(path):
    setup, skipped, stalls, batches = files.load("tet-1968"), 0, [], 0
    async with serving(BusyServer()) as server:
        discord.http.Route.BASE = server.url
        with Planners() as planners:
            async with (
                open_table(path, planners, clock=lambda: time.time() + skipped) as referee,
                Umpire(referee, {"tet-1968": setup}, limits=Limits(games=ENTRANTS)) as bot,
            ):
                await bot.login("token")
                await warm_up(bot.studio.pool, [setup])
                terms, now = Terms(Format.SWISS, setup.title, ENTRANTS, round_hours=168), time.time()
                event = entries.found(server.GUILD, server.CHANNEL, "Open", "7", terms, now + 60, now)
                for n in range(ENTRANTS):
                    entries.join(event, str(10**17 + n), now)
                await referee.store.tournaments.add(event, setup)
                watcher = asyncio.create_task(watch(stalls))
                while await referee.store.count_open(server.GUILD) < ENTRANTS / 2:
                    await bot.club.look()
                    for each in (*bot.club.chores, bot.poster.chores):
                        await each.idle()
                    # The wait between two batches is skipped.
                    skipped, batches = skipped + director.BETWEEN_BATCHES, batches + 1
                watcher.cancel()
    busiest = max(bisect(server.times, start + 1) - n for n, start in enumerate(server.times))
    show("opening 128 games of Tet", f"{batches} batches, {len(server.times):,} requests")
    show("  the busiest second", f"{busiest} requests (at most 50)")
    show("  the event loop's longest stall", f"{max(stalls) * 1000:.0f} ms (at most 100)")


def report(peers):
    rng, (first, event) = Random(1), timed(begun, "swiss", ENTRANTS)
    seconds = [first]
    while event.stage == Stage.RUNNING:
        seconds.append(timed(play_round, event, lambda sides: outcome(rng.choice([*sides, *sides, "draw"])))[0])
    show("pairing, round by round", " ".join(f"{each:.1f}" for each in seconds[:-1]) + " s")
    with TemporaryDirectory(dir=".") as folder:
        asyncio.run(_open_a_round(Path(folder) / "games.db"))
