"""A setup, checked and indexed for play."""

from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from engine.core.errors import Faults, Route, ScenarioError
from engine.core.geometry.board import Board
from engine.core.geometry.hexes import Hex
from engine.core.geometry.zones import Zones
from engine.core.loading import shapes
from engine.core.setup import Force, Setup, Unit, Zone, canonical, sha256
from engine.core.sides import SIDES, Side
from engine.core.text import fold, listed
from engine.core.views import Counter

T = TypeVar("T")

OFF_THE_MAP = "Off the map"


class _Cover(NamedTuple):
    """The part of the map that a set-up zone covers."""

    hexes: tuple[Hex, ...]
    area: str
    """The one area that holds them all, if there is one."""


class Scenario:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.board = Board(setup.map)
        self._whole = self.board.whole
        self.forces: dict[str, Force] = {force.id: force for force in setup.forces}
        self.units: dict[str, Unit] = {}
        self.side_of: dict[str, Side] = {}
        self.fixed: dict[str, Hex] = {}
        """Where each unit with a fixed location starts."""
        self.zones: dict[str, tuple[Hex, ...]] = {}
        """The hexes that each other unit's set-up zone covers."""
        self.entries: dict[str, tuple[Hex, ...]] = {}
        """Where each unit may come on later: its `entries` or, if it has a `turn`, its zone."""
        self._covers: dict[Zone, _Cover] = {}
        folded: set[str] = set()
        faults = Faults()
        for n, unit in enumerate(setup.units):
            if fold(unit.id) in folded:
                faults.add(f"Two units have the id {unit.id!r}, once punctuation is set aside.", "units", n, "id")
            folded.add(fold(unit.id))
            self._add(unit, faults, n)
        for side in SIDES:
            if all(force.side != side for force in setup.forces):
                faults.add(f"The {side.title()} side has no force.", "forces")
        faults.check()

    @cached_property
    def digest(self) -> str:
        return sha256(canonical(self.setup))

    def starting_area(self, id: str) -> str:
        """The one area in which a unit must start, if there is one."""
        if id in self.fixed:
            return self.board.area[self.fixed[id]].name
        zone = self.units[id].zone
        return self._cover(zone).area if zone else ""

    @cached_property
    def command_of(self) -> dict[str, str]:
        """The command to which a unit belongs. Those that are left out are the chief's."""
        commands = self.setup.commands.items()
        by_area = {area: key for key, command in commands for area in command.areas}
        found = {id: by_area[area] for id in self.units if (area := self.starting_area(id)) in by_area}
        # Being listed, alone or in a formation, counts for more than where a unit starts.
        for key, command in commands:
            for name in command.units:
                found |= {id: key for id in self.formations.get(name, [name]) if id in self.units}
        return found

    @cached_property
    def formations(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for unit in self.units.values():
            if unit.formation:
                found.setdefault(unit.formation, []).append(unit.id)
        return found

    @cached_property
    def homes(self) -> dict[str, str]:
        return {id: self.starting_area(id) for id in self.units}

    def area_of(self, counter: Counter) -> str:
        """Where a counter is or, while it waits, where it must be set up."""
        if counter.hex:
            return self.board.area[counter.hex].name
        return self.homes[counter.id] or OFF_THE_MAP

    def tables(self, shape: type[T]) -> T:
        """The scenario's tables, in the shape that its game gives them."""
        return shapes.convert(self.setup.tables, shape, "tables")

    def route(self, id: str) -> Route:
        """Where a unit is in the setup, for a ruleset that finds fault with it."""
        return "units", [unit.id for unit in self.setup.units].index(id)

    def option(self, name: str) -> bool:
        return name in self.setup.options and self.setup.options[name].on

    def summary(self) -> dict[str, Any]:
        """The resolved set-up, as `hexumpire check --json` prints it."""
        units = [
            {
                "id": unit.id,
                "name": unit.name,
                "side": self.side_of[unit.id],
                "force": unit.force,
                "kind": unit.kind,
                "attack": unit.attack,
                "defence": unit.defence,
                "movement": unit.movement,
                "hex": self.fixed.get(unit.id),
                "turn": unit.turn,
                "traits": unit.traits,
                **unit.ratings,
                **({"reserve": True} if unit.reserve else {}),
            }
            for unit in self.units.values()
        ]
        places = [{"name": place.name, "hex": place.hex, "kind": place.kind} for place in self.board.places.values()]
        changes = {"changes": self.setup.changes} if self.setup.changes else {}
        return {"scenario": self.setup.id, "turns": self.setup.turns, "units": units, "places": places} | changes

    def _add(self, unit: Unit, faults: Faults, n: int) -> None:
        about = f"Unit {unit.id}: "
        if unit.force not in self.forces:
            faults.add(f"{about}There is no force called {unit.force!r}.", "units", n, "force")
            return
        entries, start, zone = list[Hex](), list[Hex](), tuple[Hex, ...]()
        with faults.at("units", n, "entries", about=about):
            entries = list(map(self._whole.locate, unit.entries))
        if unit.at:
            with faults.at("units", n, "at", about=about):
                start = [self._whole.locate(unit.at)]
        elif unit.zone:
            with faults.at("units", n, "zone", about=about):
                zone = self._cover(unit.zone).hexes
        entries, start = ([hex for hex in each if hex in self.board] for each in (entries, start))
        if (
            self.board.map.part
            and (unit.at or unit.zone or unit.entries)
            and not (start if unit.at else zone or entries)
        ):
            return
        self.units[unit.id], self.side_of[unit.id] = unit, self.forces[unit.force].side
        self.entries[unit.id] = tuple(entries) or (zone if unit.turn else ())
        if start:
            self.fixed[unit.id] = start[0]
        elif zone and not unit.turn:
            self.zones[unit.id] = zone

    @cached_property
    def _zones(self) -> Zones:
        return Zones(self._whole)

    def _cover(self, zone: Zone) -> _Cover:
        """Many units share a zone, so each is worked out once."""
        if zone not in self._covers:
            hexes = self._zones.cover(zone)
            if not hexes:
                raise ScenarioError(f"No hex lies {describe_zone(zone)}.")
            hexes = tuple(filter(self.board.__contains__, hexes)) if self.board.map.part else hexes
            areas = {self.board.area[hex].name for hex in hexes}
            self._covers[zone] = _Cover(hexes, areas.pop() if len(areas) == 1 else "")
        return self._covers[zone]


def describe_start(scenario: Scenario, unit: Unit) -> str:
    """Where and when a unit comes into play."""
    board = scenario.board
    if unit.id in scenario.fixed:
        return board.whereabouts(scenario.fixed[unit.id])
    entries = listed(map(board.name, dict.fromkeys(scenario.entries[unit.id])), "or") if unit.entries else ""
    where = f"at {entries}" if entries else describe_zone(unit.zone) if unit.zone else ""
    turn = f"{'in reserve from ' if unit.reserve else ''}turn {unit.turn}" if unit.turn else ""
    return ", ".join(filter(None, [turn or ("in reserve" if unit.reserve else ""), where])) or "face down"


def describe_zone(zone: Zone) -> str:
    """
    >>> describe_zone(Zone(area="Laos", next_to="Hue", within=3, away_from={"Vinh": 2}))
    'in Laos, within 3 hexes of Hue, at least 2 hexes from Vinh'
    """
    conditions = []
    if zone.area:
        conditions.append(f"in {zone.area}")
    if zone.next_to:
        near = "next to" if zone.within == 1 else f"within {zone.within} hexes of"
        conditions.append(f"{near} {zone.next_to}")
    if zone.north_of:
        conditions.append(f"north of {zone.north_of}")
    if zone.away_from:
        distances = (f"{distance} hexes from {name}" for name, distance in zone.away_from.items())
        conditions.append(f"at least {listed(distances)}")
    return ", ".join(conditions) or "anywhere"
