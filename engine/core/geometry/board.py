"""A map, indexed for play."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from typing import TypeVar

from msgspec import structs

from engine.core.errors import Faults, ScenarioError
from engine.core.geometry.bitboards import Bitboard
from engine.core.geometry.hexes import Grid, Hex, hex_at
from engine.core.setup import Area, Map, Place, Terrain
from engine.core.text import fold

T = TypeVar("T")
Crossing = tuple[Hex, Hex]

_OFFSET = re.compile(r"(\d{1,2}) hex(?:es)? ([NS]?[EW]|[NS])\b", re.IGNORECASE)
_NOWHERE = Area(name="the map", country="the map")


class Board:
    def __init__(self, map: Map) -> None:
        self.map = map
        self.grid = Grid(map.layout, map.columns, map.rows)
        self.terrain: dict[Hex, Terrain] = {}
        self.area: dict[Hex, Area] = dict.fromkeys(self.grid.hexes, _NOWHERE)
        faults = Faults()
        with faults.at("map", "terrain_grid"):
            self.terrain = self._read("terrain_grid", map.terrain_grid, map.terrain)
        with faults.at("map", "area_grid"):
            self.area |= self._read("area_grid", map.area_grid, map.areas) if map.area_grid else {}
        for hex, letter in map.terrain_at.items():
            if hex in self.grid and letter in map.terrain:
                self.terrain[hex] = map.terrain[letter]
            else:
                faults.add("This needs a hex of the map, and a letter from its `terrain`.", "map", "terrain_at", hex)
        for n, corner in enumerate(map.part or ()):
            if corner not in self.grid:
                faults.add(f"{corner!r} is not a hex of the map. A hex has four digits, as in 0715.", "map", "part", n)
        faults.check()
        self.hexes = self._between(*map.part) if map.part else self.grid.hexes
        """Those that are drawn: all of the grid, or the scenario's part of it."""
        in_play = {hex for hex in self.hexes if self.terrain[hex].in_play}
        self.neighbours: dict[Hex, tuple[Hex, ...]] = {
            hex: tuple(sorted(in_play.intersection(self.grid.neighbours(hex)))) for hex in sorted(in_play)
        }
        """Every hex in play, with its neighbours in play."""
        self.places: dict[Hex, Place] = {}
        self.place_names: dict[str, Place] = {}
        for n, place in enumerate(map.places):
            with faults.at("map", "places", n):
                if place.hex in self or not map.part:
                    self._add(place)
        roads, rivers = set[Crossing](), set[Crossing]()
        for n, road in enumerate(map.roads):
            with faults.at("map", "roads", n, "hexes"):
                roads |= self._crossings(road.name, list(pairwise(road.hexes.split())))
        for n, river in enumerate(map.rivers):
            with faults.at("map", "rivers", n, "hexsides"):
                rivers |= self._crossings(river.name, [side.partition("/")[::2] for side in river.hexsides.split()])
        faults.check()
        self.roads, self.rivers = frozenset(roads), frozenset(rivers)
        self.unbridged = self.rivers - self.roads
        self.road_links: dict[Hex, tuple[Hex, ...]] = {
            hex: linked
            for hex, near in self.neighbours.items()
            if (linked := tuple(other for other in near if (hex, other) in self.roads))
        }
        self.around = lru_cache(maxsize=64)(self._around)

    def _between(self, one: Hex, other: Hex) -> tuple[Hex, ...]:
        (left, right), (top, bottom) = sorted((one[:2], other[:2])), sorted((one[2:], other[2:]))
        return tuple(hex for hex in self.grid.hexes if left <= hex[:2] <= right and top <= hex[2:] <= bottom)

    @cached_property
    def whole(self) -> "Board":
        """The map of which this is a part, on which a scenario's locations are found."""
        return Board(structs.replace(self.map, part=None)) if self.map.part else self

    def leaves_out(self, location: str) -> bool:
        """Whether it is on the whole map, and not in this part."""
        return bool(self.map.part) and self.whole.locate(location) not in self

    def _around(self, hexes: frozenset[Hex]) -> frozenset[Hex]:
        """Every hex that is next to one of these."""
        return frozenset(chain.from_iterable(map(self.neighbours.__getitem__, hexes)))

    @cached_property
    def bitboard(self) -> Bitboard:
        return Bitboard(self.grid.hexes, self.map.rows)

    def __contains__(self, hex: Hex) -> bool:
        return hex in self.neighbours

    def is_across_river(self, hex: Hex, origins: Iterable[Hex]) -> bool:
        """Whether an attack on a hex has an unbridged river to cross from every one of its origins."""
        return all((origin, hex) in self.unbridged for origin in origins)

    def name(self, hex: Hex) -> str:
        """A place by its name, and any other hex by its number."""
        return self.places[hex].name if hex in self.places else hex

    @cached_property
    def nearest_place(self) -> dict[Hex, tuple[int, Hex]]:
        """How far each hex is from a place, and where that is. It is empty if the map has no places."""
        return self.grid.nearest(self.places)

    def whereabouts(self, hex: Hex) -> str:
        """A hex for someone who does not know the map by heart: `1809, west of Hue`."""
        if hex in self.places:
            return f"{self.places[hex].name} ({hex})"
        if not self.places:
            return hex
        distance, nearest = self.nearest_place[hex]
        far = f"{distance} " if distance > 1 else ""
        return f"{hex}, {far}{self.grid.bearing(nearest, hex)} of {self.name(nearest)}"

    def place(self, name: str) -> Place:
        if place := self.place_names.get(fold(name)):
            return place
        raise ScenarioError(
            f"There is no place called {name!r} {'in this part of' if self.map.part else 'on'} the map."
        )

    def locate(self, location: str) -> Hex:
        """Find a scenario's location: a hex, a place, or an offset such as `1 hex NW, 1 hex W of Quang Tri`."""
        if self.map.part:
            if (found := self.whole.locate(location)) not in self:
                raise ScenarioError(f"{location!r} is outside the map's `part`.")
            return found
        offsets, _, anchor = location.partition(" of ") if _OFFSET.match(location) else ("", "", location)
        hex: Hex | None = anchor if anchor.isdigit() else self.place(anchor).hex
        for count, direction in _OFFSET.findall(offsets):
            hex = self.grid.go(hex, direction.upper(), int(count)) if hex and hex in self.grid else None
        if hex is None or hex not in self:
            raise ScenarioError(f"{location!r} is not a hex in play. A hex has four digits, as in 0715.")
        return hex

    def _read(self, key: str, text: str, meanings: Mapping[str, T]) -> dict[Hex, T]:
        rows = [line.split() for line in text.splitlines() if line.strip()]
        if len(rows) != self.map.rows:
            raise ScenarioError(f"The map has {self.map.rows} rows, but its {key} has {len(rows)}.")
        cells = {}
        for row, letters in enumerate(rows, 1):
            if len(letters) != self.map.columns:
                raise ScenarioError(f"Row {row} of {key} has {len(letters)} hexes, and needs {self.map.columns}.")
            for column, letter in enumerate(letters, 1):
                if letter not in meanings:
                    raise ScenarioError(f"Row {row} of {key} uses {letter!r}, which the map does not define.")
                cells[hex_at(column, row)] = meanings[letter]
        return cells

    def _add(self, place: Place) -> None:
        if place.hex not in self:
            raise ScenarioError(f"{place.name} is at {place.hex}, which is not a hex in play.")
        if self.places.setdefault(place.hex, place) is not place:
            raise ScenarioError(f"{place.name} and {self.name(place.hex)} share hex {place.hex}.")
        for name in (place.name, *place.aliases):
            if self.place_names.setdefault(fold(name), place) is not place:
                raise ScenarioError(f"Two places answer to {name!r}.")

    def _crossings(self, name: str, pairs: list[Crossing]) -> frozenset[Crossing]:
        for a, b in pairs:
            if a not in self.grid or b not in self.grid.neighbours(a):
                raise ScenarioError(f"{name} joins {a} and {b}, which are not neighbours.")
        return frozenset(crossing for a, b in pairs for crossing in ((a, b), (b, a)))
