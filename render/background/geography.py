"""The shapes of a map: coasts, the edges of terrain, rivers, roads, borders, and where the lettering goes."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from random import Random

from msgspec import Struct

from engine.core.geometry.board import Board
from engine.core.geometry.hexes import Grid, Hex, Point, hex_at
from engine.core.geometry.outlines import thinned
from engine.core.loading.totals import MOST_ROAD_HEXES, road_hexes
from engine.core.setup import MOST_AREAS, MOST_CAPTIONS, Box, Place
from render.pen import around, overlap

NAME_SIZE = 0.185
NUMBER_SIZE = 0.16
TAB_HEIGHT, NAME_HEIGHT = 0.165, 0.19
"""The strips at the top and the foot of a hex's cell, for its number and its name."""
_CELL = {"pointy": (1, math.sqrt(3) / 2), "flat": (math.sqrt(3) / 2, 1)}
_LONGEST_NAME = {"pointy": 2.2, "flat": 1.3}


class Name(Struct, frozen=True, cache_hash=True):
    place: Place
    at: Point
    size: float
    box: Box
    """The most room that it may take."""
    cells: tuple[tuple[Hex, Box], ...] = ()
    """Those that its box reaches into."""


class Geography:
    def __init__(self, board: Board) -> None:
        self.board, self.grid, self.art = board, board.grid, board.map.art
        self.bounds = bounds_of(self.grid, board.hexes)
        boxes = [box for box in (self.art.status_box, self.art.legend_box, self.art.trays_box) if box]
        right, bottom = (max([self.bounds[edge], *(box[edge] + 0.2 for box in boxes)]) for edge in (2, 3))
        self.page: Box = *self.bounds[:2], right, bottom
        """The map, and any margin in which its boxes lie."""
        self.land = thinned(self.art.land)
        self.lakes = thinned(self.art.lakes)
        self.roads = [_rounded([self.grid.centre(hex) for hex in road]) for road in _roads(board)]
        self.captions = self.art.captions[:MOST_CAPTIONS]
        self.labelled = [area for area in board.map.areas.values() if area.label][:MOST_AREAS]
        self._reach = {hex: around(self.grid.centre(hex), 0.8, 0.8) for hex in self.grid.hexes}

    @property
    def names(self) -> list[Name]:
        return names_of(self.board)

    def cell(self, hex: Hex) -> Box:
        return cell(self.grid, hex)

    def hexes_in(self, box: Box) -> list[Hex]:
        """Those that may leave a mark inside a box."""
        return [hex for hex, reach in self._reach.items() if overlap(box, reach)]

    def is_sea(self, hex: Hex) -> bool:
        return self.board.terrain[hex].name == "sea"

    def patch(self, hex: Hex) -> list[Point]:
        """A hex with wandering sides, which its neighbours' patches meet exactly."""
        corners = self.grid.corners(hex)
        return [point for a, b in pairwise([*corners, corners[0]]) for point in wander(a, b)[:-1]]

    def number_at(self, hex: Hex) -> Point | None:
        """Always at the top of a hex, and wholly inside it."""
        return self.grid.centre(hex)[0], self.cell(hex)[1] + TAB_HEIGHT / 2 + 0.005

    def between_numbers(self, at: Point) -> Point:
        """The nearest spot at which a caption runs clear of the hex numbers."""
        rows = [self.grid.centre(hex_at(1, row + 1))[1] for row in range(self.grid.rows)]
        return at[0], min(rows, key=lambda y: abs(y - at[1])) - (0.17 if self.grid.layout == "flat" else 0)


def cell(grid: Grid, hex: Hex) -> Box:
    """A rectangle about a hex's centre. Cells tile the map as bricks do a wall."""
    width, height = _CELL[grid.layout]
    return around(grid.centre(hex), width / 2, height / 2)


def names_of(board: Board) -> list[Name]:
    """Each goes at the foot of its hex, and stops short of any other on its level."""
    grid, names = board.grid, []
    for hex, place in board.places.items():
        x, y = grid.centre(hex)
        others = (grid.centre(near) for near in grid.within(hex, 2) if near in board.places)
        gaps = [abs(x - ox) for ox, oy in others if abs(y - oy) < 0.3 and ox != x]
        room = min([_LONGEST_NAME[grid.layout], *gaps]) - 0.02
        at = x, cell(grid, hex)[3] - NAME_HEIGHT / 2
        box = around(at, room / 2, NAME_HEIGHT / 2 - 0.005)
        beside = tuple((near, cell(grid, near)) for near in grid.within(hex, 2) if overlap(cell(grid, near), box))
        names.append(Name(place, at, NAME_SIZE, box, beside))
    return names


def bounds_of(grid: Grid, part: Sequence[Hex] = ()) -> Box:
    xs, ys = zip(*map(grid.centre, part or grid.hexes), strict=True)
    return min(xs) - 0.6, min(ys) - 0.7, max(xs) + 0.6, max(ys) + 0.7


def runs_near(box: Box, line: Sequence[Point]) -> list[list[Point]]:
    """The parts of a long line that come near a box."""
    near = box[0] - 0.6, box[1] - 0.6, box[2] + 0.6, box[3] + 0.6

    def is_near(stretch: tuple[Point, Point]) -> bool:
        (ax, ay), (bx, by) = stretch
        return overlap(near, (min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)))

    runs = (list(run) for close, run in groupby(pairwise(line), is_near) if close)
    return [[run[0][0], *(end for _, end in run)] for run in runs]


@lru_cache(maxsize=2048)
def wander(a: Point, b: Point) -> list[Point]:
    """A hexside as nature would draw it. It is the same from either end."""
    a, b = (round(a[0], 3), round(a[1], 3)), (round(b[0], 3), round(b[1], 3))
    if a > b:
        return wander(b, a)[::-1]
    rng = Random(round(a[0] * 10) * 7919 + round(a[1] * 10) * 104729 + round(b[1] * 10))
    bow, ripple = rng.uniform(-0.13, 0.13), rng.uniform(-0.075, 0.075)
    dx, dy = b[0] - a[0], b[1] - a[1]
    offsets = ((t, bow * math.sin(math.pi * t) + ripple * math.sin(2 * math.pi * t)) for t in (i / 8 for i in range(9)))
    return [(a[0] + dx * t - dy * off, a[1] + dy * t + dx * off) for t, off in offsets]


def _roads(board: Board) -> list[Sequence[Hex]]:
    """Roads that were stored past the limit are drawn link by link, so that none is drawn twice."""
    if road_hexes(board.map) > MOST_ROAD_HEXES:
        return [(a, b) for a, b in sorted(board.roads) if a < b]
    return [road.hexes.split() for road in board.map.roads]


def _rounded(points: Sequence[Point]) -> list[Point]:
    """A chain of hex centres with its corners cut, gently enough that it still meets other roads at them."""
    for cut in (0.2, 0.25):
        inner = [
            (a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t) for a, b in pairwise(points) for t in (cut, 1 - cut)
        ]
        points = [*points[:1], *inner, *points[-1:]]
    return list(points)
