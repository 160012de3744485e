"""Every map and close-up of one whole game, drawn and encoded."""

import statistics

from engine.table.authoring import load
from render import framing
from render.maps import atlas, jpeg
from tests.benchmarks.figures import show, spread, timed
from tests.games import finished


def report(peers):
    for id in ("tet-1968", "ia-drang"):
        edition = load(id)
        maps, views = atlas(edition.scenario), [post.view for post in finished(edition, "7").match.posts]
        show(f"{id}: painting the ground, once", f"{timed(list, maps.ground.in_advance())[0]:.1f} s")
        seconds, data = zip(
            *(timed(lambda each, maps=maps: jpeg(maps.whole(each)), view) for view in views), strict=True
        )
        width, height = maps.whole(views[0]).size
        show(f"{id}: whole, {width * height / 1e6:.1f} Mpx, to {max(map(len, data)) / 1e6:.2f} MB", spread(seconds))
        situations = [timed(lambda each, maps=maps: jpeg(maps.situation(each)), view)[0] for view in views]
        show(f"{id}: situation", spread(situations))
        scenes = [(view, hexes) for view in views for hexes in framing.scenes(maps.grid, view, 3)]
        show(f"{id}: close-up", spread([timed(lambda s, maps=maps: jpeg(maps.close_up(*s)), s)[0] for s in scenes]))
        for name, theirs in peers.map_seconds(width * height).items() if peers else ():
            show(
                f"diplomacy and {name}, as large",
                f"{theirs * 1000:.0f} ms, {theirs / statistics.median(seconds):.1f} times ours",
            )
