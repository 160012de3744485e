"""`make bench`: the figures in docs/development.md."""

import asyncio
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from engine.core import files
from engine.core.script import split
from engine.table.catalogue import edition_of
from engine.table.game import Venue
from engine.table.referee import open_table
from engine.table.seats import Seat
from render import framing
from render.maps import atlas, jpeg
from tests.games import finished


def show(name, seconds, note=""):
    print(f"{name:34} median {statistics.median(seconds) * 1000:6.1f} ms, worst {max(seconds) * 1000:6.1f} ms {note}")


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def maps(edition, game):
    maps, views = atlas(edition.scenario), [post.view for post in game.match.posts]
    first, image = timed(lambda: maps.whole(views[0]))
    show("Painting the printed map, once", [first])
    seconds, data = zip(*(timed(lambda view=view: jpeg(maps.whole(view))) for view in views), strict=True)
    show(
        "Whole map, drawn and encoded",
        seconds,
        f"({image.width * image.height / 1e6:.1f} Mpx, at most {max(map(len, data)) / 1e6:.2f} MB)",
    )
    scenes = [(view, hexes) for view in views for hexes in framing.scenes(maps.grid, view, 3)]
    show("Close-up, drawn and encoded", [timed(lambda each=each: jpeg(maps.close_up(*each)))[0] for each in scenes])


async def orders(edition, game):
    with tempfile.TemporaryDirectory(dir=".") as folder, ThreadPoolExecutor(1) as planners:
        async with open_table(Path(folder) / "games.db", planners) as referee:
            seats = [Seat(side, "chief", "1") for side in ("communist", "allied")]
            id, seconds = (await referee.create(edition.setup, Venue("1", "1", "Bench"), seats, "7")).id, []
            for number, order in enumerate(game.record().orders, 1):
                start = time.perf_counter()
                await referee.submit(id, "1", split(order.text), str(number))
                seconds.append(time.perf_counter() - start)
    show(
        "Order, parsed, applied and stored",
        seconds,
        f"({len(seconds)} orders, mean {statistics.mean(seconds) * 1000:.1f} ms)",
    )


if __name__ == "__main__":
    tet = edition_of(files.load("tet-1968"))
    played = finished(tet, "7")
    maps(tet, played)
    asyncio.run(orders(tet, played))
