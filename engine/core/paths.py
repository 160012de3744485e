"""Searches over a board."""

import heapq
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from engine.core.board import Board
from engine.core.hexes import Hex
from engine.core.orders import Order
from engine.core.text import number

Stepper = Callable[[Hex], Iterable[tuple[Hex, float]]]
"""From a hex, each that a unit can enter, with its cost."""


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
        self.cost: dict[Hex, float] = {start: 0}
        self._before: dict[Hex, Hex] = {}
        frontier: list[tuple[float, Hex]] = [(0, start)]
        while frontier:
            spent, hex = heapq.heappop(frontier)
            if hex == goal:
                break
            if spent > self.cost[hex]:
                continue
            for near, price in steps(hex):
                total = spent + price
                if total <= budget and (near not in self.cost or total < self.cost[near]):
                    self.cost[near], self._before[near] = total, hex
                    heapq.heappush(frontier, (total, near))

    def to(self, hex: Hex) -> list[Hex]:
        """The hexes entered on the way, in order."""
        route = []
        while hex in self._before:
            route.append(hex)
            hex = self._before[hex]
        return route[::-1]


def through(unit: str, waypoints: Sequence[Hex], steps: Stepper) -> March | None:
    """From each waypoint to the next: straight there if they touch, and otherwise by the cheapest way."""
    route: list[Hex] = []
    cost = 0.0
    for start, end in pairwise(waypoints):
        if price := dict(steps(start)).get(end):
            route, cost = [*route, end], cost + price
        elif end in (routes := Routes(start, steps, goal=end)).cost:
            route, cost = route + routes.to(end), cost + routes.cost[end]
        else:
            return None
    return March(unit, tuple(route), cost)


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
