"""Hex geometry. A hex is its four-digit number: column, then row."""

import math
from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Literal

Hex = str
Point = tuple[float, float]
Layout = Literal["pointy", "flat"]

_RISE = math.sqrt(3) / 2
# Steps in axial coordinates, clockwise from the top.
_STEPS: dict[Layout, dict[str, tuple[int, int]]] = {
    "pointy": {"NE": (1, -1), "E": (1, 0), "SE": (0, 1), "SW": (-1, 1), "W": (-1, 0), "NW": (0, -1)},
    "flat": {"N": (0, -1), "NE": (1, -1), "SE": (1, 0), "S": (0, 1), "SW": (-1, 1), "NW": (-1, 0)},
}
# The two compass points that cut across the grain, each as a leap over two rows or columns.
_LEAPS: dict[Layout, dict[str, tuple[int, int]]] = {
    "pointy": {"N": (1, -2), "S": (-1, 2)},
    "flat": {"E": (2, -1), "W": (-2, 1)},
}
_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


def hex_at(column: int, row: int) -> Hex:
    return f"{column:02}{row:02}"


def column_of(hex: Hex) -> int:
    return int(hex[:2])


def row_of(hex: Hex) -> int:
    return int(hex[2:])


def _axial(layout: Layout, hex: Hex) -> tuple[int, int]:
    column, row = column_of(hex), row_of(hex)
    return (column - (row + 1) // 2, row) if layout == "pointy" else (column, row - (column + 1) // 2)


@lru_cache(maxsize=8)
def _distances(across: int, down: int) -> bytes:
    """By the difference of two hexes' keys, which counts from the end if it is negative."""
    spans = [
        (abs(dq) + abs(dr) + abs(dq + dr)) >> 1 for dq in range(-across, across + 1) for dr in range(-down, down + 1)
    ]
    return bytes(spans[len(spans) // 2 :] + spans[: len(spans) // 2])


@lru_cache(maxsize=32)
def _disc(across: int, down: int, radius: int) -> list[int]:
    """What to add to a hex's key, for the key of each that is within a radius."""
    return [
        dq * (2 * down + 1) + dr
        for dq in range(max(-radius, -across), min(radius, across) + 1)
        for dr in range(max(-radius, -dq - radius, -down), min(radius, radius - dq, down) + 1)
    ]


class Grid:
    """Pointy-topped hexes with even rows half a hex east, or flat-topped hexes with even columns half a hex low."""

    def __init__(self, layout: Layout, columns: int, rows: int) -> None:
        self.layout, self.columns, self.rows = layout, columns, rows
        self.hexes = tuple(hex_at(column, row) for column in range(1, columns + 1) for row in range(1, rows + 1))
        self._axial = {hex: _axial(layout, hex) for hex in self.hexes}
        self._by_axial = {axial: hex for hex, axial in self._axial.items()}
        qs, rs = zip(*self._by_axial, strict=True)
        _, down = self._extent = max(qs) - min(qs), max(rs) - min(rs)
        self._key: dict[Hex, int] = {hex: q * (2 * down + 1) + r for hex, (q, r) in self._axial.items()}
        """One integer for both coordinates, so spaced that the difference of two tells how the hexes lie."""
        self._by_key = {key: hex for hex, key in self._key.items()}
        self._distances = _distances(*self._extent)

    def __contains__(self, hex: Hex) -> bool:
        return hex in self._axial

    def axial(self, hex: Hex) -> tuple[int, int]:
        return self._axial[hex]

    def go(self, hex: Hex, direction: str, count: int = 1) -> Hex | None:
        """The hex `count` hexes away on a compass bearing, or None if there is no such hex.

        >>> grid = Grid("pointy", 29, 60)
        >>> grid.go("2212", "SW"), grid.go("2212", "S", 2), grid.go("2212", "S", 1)
        ('2213', '2214', None)
        """
        q, r = self._axial[hex]
        if direction in _STEPS[self.layout]:
            dq, dr = _STEPS[self.layout][direction]
        elif direction in _LEAPS[self.layout] and count % 2 == 0:
            (dq, dr), count = _LEAPS[self.layout][direction], count // 2
        else:
            return None
        return self._by_axial.get((q + dq * count, r + dr * count))

    def neighbours(self, hex: Hex) -> tuple[Hex, ...]:
        return tuple(near for direction in _STEPS[self.layout] if (near := self.go(hex, direction)))

    def distance(self, a: Hex, b: Hex) -> int:
        return self._distances[self._key[a] - self._key[b]]

    def least_distance(self, hex: Hex, others: Iterable[Hex]) -> int:
        """To the nearest of some hexes, or 0 if there are none."""
        key, keys, distances = self._key[hex], self._key, self._distances
        return min([distances[key - keys[other]] for other in others], default=0)

    def least_distances(self, hexes: Iterable[Hex], others: Iterable[Hex]) -> dict[Hex, int]:
        """The same for several hexes at once."""
        distances, keys, found = self._distances, [self._key[other] for other in others], {}
        for hex in hexes:
            key = self._key[hex]
            found[hex] = min([distances[key - other] for other in keys]) if keys else 0
        return found

    def within(self, hex: Hex, radius: int) -> list[Hex]:
        key, at = self._key[hex], self._by_key.get
        return [near for offset in _disc(*self._extent, radius) if (near := at(key + offset))]

    def nearest(self, sources: Iterable[Hex]) -> dict[Hex, tuple[int, Hex]]:
        """For every hex, how far off the nearest source is, and which. Of equals, it is the lowest in number."""
        found = {hex: (0, hex) for hex in sorted(sources)}
        queue = list(found)
        for hex in queue:
            (distance, source), (q, r) = found[hex], self._axial[hex]
            for dq, dr in _STEPS[self.layout].values():
                if (near := self._by_axial.get((q + dq, r + dr))) and near not in found:
                    found[near] = distance + 1, source
                    queue.append(near)
        return found

    def centre(self, hex: Hex) -> Point:
        """Where a hex lies on the page, in units of the distance between neighbours. Y runs down."""
        column, row = column_of(hex), row_of(hex)
        if self.layout == "pointy":
            return column + (0.5 if row % 2 == 0 else 0), row * _RISE
        return column * _RISE, row + (0.5 if column % 2 == 0 else 0)

    def corners(self, hex: Hex, size: float = 1) -> list[Point]:
        x, y = self.centre(hex)
        radius, first = size / (2 * _RISE), 30 if self.layout == "pointy" else 0
        angles = (math.radians(first + 60 * corner) for corner in range(6))
        return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]

    def hexside(self, a: Hex, b: Hex) -> tuple[Point, Point]:
        """The two ends of the side that neighbours share."""
        (ax, ay), (bx, by) = self.centre(a), self.centre(b)
        x, y, dx, dy = (ax + bx) / 2, (ay + by) / 2, (by - ay) / (4 * _RISE), (ax - bx) / (4 * _RISE)
        return (x - dx, y - dy), (x + dx, y + dy)

    def border(self, hex: Hex, inside: Container[Hex]) -> list[tuple[Point, Point]]:
        """The sides of a hex that face none of `inside`, with those at the edge of the grid.

        >>> grid = Grid("pointy", 2, 1)
        >>> len(grid.border("0101", grid.hexes)), len(grid.border("0101", ()))
        (5, 6)
        """
        shared = [self.centre(near) for near in self.neighbours(hex) if near in inside]
        corners = self.corners(hex)
        sides = pairwise([*corners, corners[0]])
        return [side for side in sides if not any(all(math.dist(end, at) < 0.6 for end in side) for at in shared)]

    def bearing(self, origin: Hex, hex: Hex) -> str:
        """
        >>> Grid("pointy", 29, 60).bearing("1909", "1809")
        'west'
        """
        (ax, ay), (bx, by) = self.centre(origin), self.centre(hex)
        return _COMPASS[round(math.atan2(by - ay, bx - ax) / (math.pi / 4)) % 8]
