"""Searches over a board."""

import math
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence, Set
from heapq import heappop, heappush
from itertools import pairwise, repeat
from operator import indexOf, itemgetter
from typing import TypeVar

from msgspec import Struct

from engine.caching import lazy
from engine.core.geometry.board import Board
from engine.core.geometry.hexes import Hex
from engine.core.geometry.step_table import QUARTERS, StepTable, Tolls, in_quarters
from engine.core.orders import Order
from engine.core.text import number

T = TypeVar("T")
Stepper = Callable[[Hex], Iterable[tuple[Hex, float]]]
"""From a hex, each that a unit can enter, with its cost."""

_MOST_REMEMBERED = 30_000
"""The hexes that one network's searches may hold between them, before it forgets them and starts afresh."""


class March(Struct, frozen=True):
    unit: str
    route: tuple[Hex, ...]
    cost: float

    def order(self) -> Order:
        """As the record has it, with the route spelled out."""
        return Order("move", {"units": (self.unit,), "to": self.route[-1], "via": self.route[:-1]})

    def describe(self, board: Board, allowance: float) -> str:
        way = f" (via {', '.join(map(board.name, self.route[:-1]))})" if len(self.route) > 1 else ""
        spent = f"{number(self.cost)} of {number(allowance)} points"
        return f"{self.unit.upper()} to {board.whereabouts(self.route[-1])}{way}: {spent}."


class Routes:
    """The cheapest way from one hex to each that a budget reaches. Equal routes are settled by hex number."""

    def __init__(
        self,
        start: Hex,
        steps: Stepper,
        budget: float = float("inf"),
        goal: Hex | None = None,
    ) -> None:
        cost: dict[Hex, float] = {start: 0}
        before: dict[Hex, Hex] = {}
        frontier: list[tuple[float, Hex]] = [(0, start)]
        known, beyond = cost.get, math.nextafter(budget, math.inf)
        while frontier:
            spent, hex = heappop(frontier)
            if hex == goal:
                break
            if spent == cost[hex]:
                for near, price in steps(hex):
                    if (total := spent + price) < known(near, beyond):
                        cost[near] = total
                        before[near] = hex
                        heappush(frontier, (total, near))
        self.cost, self._before = cost, before

    def to(self, hex: Hex) -> list[Hex]:
        """The hexes entered on the way, in order."""
        route = []
        while hex in self._before:
            route.append(hex)
            hex = self._before[hex]
        return route[::-1]


class NumberedRoutes(Routes):
    """The same, found on a table of steps. Hexes are given their names only as they are asked for."""

    def __init__(
        self, table: StepTable, start: Hex, budget: float, tolls: Tolls, origin: Hex, goal: Hex | None = None
    ) -> None:
        numbered = table.numbered
        self._start, self._hexes, self._numbers = start, numbered.hexes, numbered.numbers
        at = self._numbers
        self._previous, costs = table.search(at[start], budget * QUARTERS, tolls, at[origin], at.get(goal or ""))
        self._costs = _pick(costs, self._previous)
        self._first_steps, self._entering = numbered.steps[at[start]], tolls.entering
        self._reach: list[Hex] | None = None
        self.size = len(self._costs) + 1

    @lazy
    def cost(self) -> dict[Hex, float]:  # type: ignore[override]
        costs = zip(self._previous, self._costs, strict=True)
        return {self._start: 0} | {self._hexes[hex]: cost / QUARTERS for hex, cost in costs}

    def to(self, hex: Hex) -> list[Hex]:
        route, at, previous = [], self._numbers.get(hex, -1), self._previous
        while at in previous:
            route.append(self._hexes[at])
            at = previous[at]
        return route[::-1]

    def march(self, unit: str, goal: Hex) -> March | None:
        """To another hex, if the budget reaches it."""
        if not (route := self.to(goal)):
            return None
        return March(unit, tuple(route), self._costs[indexOf(self._previous, self._numbers[goal])] / QUARTERS)

    def reach(self) -> list[Hex]:
        """The hexes within the budget or one open step away, in order and without the start."""
        if self._reach is None:
            found = set(self._previous)
            for near, _ in self._first_steps:
                if self._entering.get(near) != math.inf:
                    found.add(near)
            self._reach = _pick(self._hexes, sorted(found))
        return self._reach


def _pick(values: list[T], places: Collection[int]) -> list[T]:
    return list(itemgetter(*places)(values)) if len(places) > 1 else [values[n] for n in places]


class Network(dict[Hex, tuple[tuple[Hex, float], ...]]):
    """The steps open to one kind of unit, with the enemy where he is. It holds for a whole movement phase, so each
    hex's steps and each search are worked out once, when they are first asked for."""

    def __init__(
        self,
        steps: Mapping[Hex, Mapping[Hex, float]],
        closed: Set[Hex],
        zone: Set[Hex],
        entering: float = 0,
        leaving: float = 0,
        *,
        halts: bool = False,
    ) -> None:
        """`entering` and `leaving` are the price of the enemy's zone. If it `halts`, only a first step can leave it."""
        self._steps, self._closed, self._zone, self._halts = StepTable.of(steps), closed, zone, halts
        self._entering, self._leaving = entering, leaving
        self._routes: dict[tuple[Hex, float], NumberedRoutes] = {}
        self._remembered = 0

    def __missing__(self, origin: Hex) -> tuple[tuple[Hex, float], ...]:
        found = self[origin] = () if self._halts and origin in self._zone else self._from(origin)
        return found

    def _from(self, origin: Hex) -> tuple[tuple[Hex, float], ...]:
        closed, zone, entering = self._closed, self._zone, self._entering
        steps = self._steps[origin]
        if origin not in zone and zone.isdisjoint(steps) and closed.isdisjoint(steps):
            return tuple(steps.items())
        toll = self._leaving if origin in zone else 0
        return tuple(
            [(hex, cost + toll + (entering if hex in zone else 0)) for hex, cost in steps.items() if hex not in closed]
        )

    def stepper(self, start: Hex) -> Stepper:
        if self._halts and start in self._zone:
            return lambda hex: self._from(hex) if hex == start else self[hex]
        return self.__getitem__

    @lazy
    def _tolls(self) -> Tolls:
        number = self._steps.numbered.numbers.get
        # A hex that no step leads to has no number, and is given one that the search never meets.
        zone = list(map(number, self._zone, repeat(-1)))
        entry, exit = in_quarters(self._entering), in_quarters(self._leaving)
        entering = dict.fromkeys(zone if entry else (), entry)
        entering |= dict.fromkeys(map(number, self._closed, repeat(-1)), math.inf)
        leaving = dict.fromkeys(zone if exit or self._halts else (), math.inf if self._halts else exit)
        return Tolls(entering, leaving, exit, isinstance(entry + exit, int))

    def through(self, unit: str, waypoints: Sequence[Hex]) -> March | None:
        """The same as the function `through`, for a unit that stands on the first waypoint."""

        def leg(start: Hex, end: Hex) -> March | None:
            if start == end:
                return March(unit, (), 0)
            return NumberedRoutes(self._steps, start, math.inf, self._tolls, waypoints[0], end).march(unit, end)

        return _joined(unit, waypoints, self.stepper(waypoints[0]), leg)

    def routes(self, start: Hex, budget: float) -> NumberedRoutes:
        if not (found := self._routes.get((start, budget))):
            found = NumberedRoutes(self._steps, start, budget, self._tolls, start)
            if self._remembered > _MOST_REMEMBERED:
                self._routes, self._remembered = {}, 0
            self._routes[start, budget] = found
            self._remembered += found.size
        return found

    def reach(self, start: Hex, budget: float) -> list[Hex]:
        """Where a unit can move, stacking aside. It may always move one hex."""
        return self.routes(start, budget).reach()


def networks_kept(board: Board) -> int:
    """How many a game should remember. Each grows with the map, so a very large map keeps fewer."""
    return 12 if len(board.neighbours) <= 2000 else 4


def common(choices: Iterable[Sequence[Hex]]) -> Sequence[Hex]:
    """The hexes that are in every one of some lists, in the order of the first."""
    first, *others = choices
    shared = set(first).intersection(*others) if others else None
    return first if shared is None else [hex for hex in first if hex in shared]


def through(unit: str, waypoints: Sequence[Hex], steps: Stepper) -> March | None:
    """From each waypoint to the next: straight there if they touch, and otherwise by the cheapest way."""

    def leg(start: Hex, end: Hex) -> March | None:
        routes = Routes(start, steps, goal=end)
        return March(unit, tuple(routes.to(end)), routes.cost[end]) if end in routes.cost else None

    return _joined(unit, waypoints, steps, leg)


def _joined(
    unit: str, waypoints: Sequence[Hex], steps: Stepper, leg: Callable[[Hex, Hex], March | None]
) -> March | None:
    route: list[Hex] = []
    cost = 0.0
    for start, end in pairwise(waypoints):
        if price := dict(steps(start)).get(end):
            route, cost = [*route, end], cost + price
        elif march := leg(start, end):
            route, cost = [*route, *march.route], cost + march.cost
        else:
            return None
    return March(unit, tuple(route), cost)


def ways_back(
    start: Hex, length: int, away: Callable[[Hex], int], steps: Callable[[Hex], Iterable[Hex]]
) -> list[tuple[Hex, ...]]:
    """Every retreat of so many hexes on which each is farther `away` than the last.

    >>> ways_back("1", 2, int, lambda hex: [str(int(hex) + each) for each in (-1, 1)])
    [('2', '3')]
    """
    ways: list[tuple[Hex, ...]] = [(start,)]
    for _ in range(length):
        ways = [(*way, hex) for way in ways for hex in steps(way[-1]) if away(hex) > away(way[-1])]
    return [way[1:] for way in ways]


def spread(
    sources: Iterable[Hex], links: Mapping[Hex, Iterable[Hex]], blocked: Container[Hex] = (), limit: int | None = None
) -> dict[Hex, int]:
    """How many links each hex lies from the nearest source, going round the blocked hexes."""
    distance = dict.fromkeys(sources, 0)
    ring, steps = list(distance), 0
    while ring and steps != limit:
        steps += 1
        inner, ring = ring, []
        for hex in inner:
            for near in links.get(hex, ()):
                if near not in distance and near not in blocked:
                    distance[near] = steps
                    ring.append(near)
    return distance
