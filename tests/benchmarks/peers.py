"""The `diplomacy` package, at the same two jobs. It needs the `peers` extra."""

import math
import statistics
from random import Random

from diplomacy import Game

from tests.benchmarks.figures import timed

YEARS = 20


def _random_game(seed):
    game, rng, orders = Game(), Random(seed), 0
    while not game.is_game_done and int(game.get_current_phase()[1:5]) <= 1900 + YEARS:
        possible = game.get_all_possible_orders()
        for power in game.powers:
            chosen = [rng.choice(possible[place]) for place in game.get_orderable_locations(power) if possible[place]]
            game.set_orders(power, chosen)
            orders += len(chosen)
        game.process()
    return game, orders


def play(seed):
    return _random_game(seed)[1]


def map_seconds(pixels, times=5):
    """The median time to draw a position and convert it to a PNG of so many pixels, by each converter."""
    import resvg_py

    game, _ = _random_game(1)
    _, _, across, down = map(float, game.render().partition('viewBox="')[2].partition('"')[0].split())
    width = round(math.sqrt(pixels * across / down))
    converters = {"resvg-py": lambda svg: resvg_py.svg_to_bytes(svg_string=svg, width=width)}
    try:
        import cairosvg

        converters["CairoSVG"] = lambda svg: cairosvg.svg2png(svg.encode(), output_width=width)
    except OSError:
        print("  CairoSVG is left out, since the system has no Cairo library.")
    return {
        name: statistics.median(timed(lambda convert=convert: convert(game.render()))[0] for _ in range(times))
        for name, convert in converters.items()
    }
