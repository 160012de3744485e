"""Choosing what a close-up shows."""

from collections import Counter as Tally
from collections.abc import Collection

from engine.core.hexes import Grid, Hex, Point
from engine.core.setup import Box
from engine.core.views import View
from render.pen import around, overlap

_REACH = {"pointy": (3.0, 3.15), "flat": (2.4, 2.6)}
"""Half a close-up's width and height. Either way it is about six hexes across, which is legible at 390 pixels."""

_WEIGHT = {"attack": 6, "strike": 5, "sighting": 3, "arrival": 2, "retreat": 1, "move": 1, "flight": 1}


def middle(grid: Grid, hexes: Collection[Hex]) -> Point:
    xs, ys = zip(*map(grid.centre, hexes), strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def window(grid: Grid, centre: Point, margin: float = 0) -> Box:
    width, height = _REACH[grid.layout]
    return around(centre, width - margin, height - margin)


def holds(grid: Grid, centre: Point, hex: Hex) -> bool:
    """Whether a close-up shows the whole of a hex's counters."""
    return overlap(window(grid, centre, 0.49), around(grid.centre(hex), 0, 0))


def inside(box: Box, bounds: Box) -> Box:
    """A box slid back onto the map, or centred on a map that is too small for it."""

    def slide(low: float, high: float, least: float, most: float) -> float:
        if high - low >= most - least:
            return (least + most - low - high) / 2
        return max(0, least - low) + min(0, most - high)

    dx, dy = slide(box[0], box[2], bounds[0], bounds[2]), slide(box[1], box[3], bounds[1], bounds[3])
    return box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy


def scenes(grid: Grid, view: View, limit: int) -> list[list[Hex]]:
    """Where the most happened, as groups of hexes that each fit one close-up."""
    interest: Tally[Hex] = Tally()
    for mark in view.marks:
        interest[mark.hexes[-1]] += _WEIGHT[mark.kind]
    if not interest:
        interest.update(counter.hex for counter in view.counters if counter.hex and counter.concealed)
    found: list[list[Hex]] = []
    reach = int(_REACH[grid.layout][0]) - 1
    while interest and len(found) < limit:
        hexes = sorted(interest)
        # Leave room for the hexes beside each, where its attackers stand.
        groups = ([hex for hex in hexes if grid.distance(hex, centre) <= reach] for centre in _centres(grid, hexes))
        best = max(groups, key=lambda group: sum(interest[hex] for hex in group))
        found.append(best)
        centre = middle(grid, best)
        interest = Tally({hex: interest[hex] for hex in hexes if hex not in best and not holds(grid, centre, hex)})
    return found


def _centres(grid: Grid, hexes: list[Hex]) -> list[Hex]:
    return hexes + sorted({near for hex in hexes for near in grid.neighbours(hex)})
