"""Searches over a board."""

import heapq
from collections.abc import Callable, Container, Iterable, Mapping

from engine.core.hexes import Hex


class Routes:
    """The cheapest way from one hex to each that a budget reaches. Equal routes are settled by hex number."""

    def __init__(
        self,
        start: Hex,
        steps: Callable[[Hex], Iterable[tuple[Hex, float]]],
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
