"""Finishing a set-up in which the counters placed first have filled the zone of another."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain

from engine.core.computer.plans import Advice
from engine.core.geometry.hexes import Hex
from engine.core.orders import DONE, Order
from engine.core.rules.position import BasePosition

Zones = Mapping[str, Sequence[Hex]]
"""Where each counter may set up, stacking aside."""
_Step = tuple[str, Hex]


def completed(position: BasePosition, plan: Sequence[Advice], due: Iterable[str], zones: Zones) -> Sequence[Advice]:
    """The plan, with a place for each counter that it left out, if those in `zones` can make one by standing aside."""
    steps = [
        (id, each.order.one("at")) for each in plan if each.order.verb == "place" for id in each.order.many("units")
    ]
    floor = _Floor(position, zones, steps)
    left_out = [id for id in due if id in zones and id not in floor.hexes]
    more = [
        Advice(
            Order("place", {"units": (id,), "at": hex}),
            "Its zone is crowded, and this hex has room." if id == waiting else f"To make room for {waiting.upper()}.",
        )
        for waiting in left_out
        for id, hex in floor.settle(waiting, set())
    ]
    end = len(plan) - any(each.order.verb == DONE.name for each in plan[-1:])
    return [*plan[:end], *more, *plan[end:]]


class _Floor:
    """Who stands where, as the set-up goes on."""

    def __init__(self, position: BasePosition, zones: Zones, steps: Collection[_Step]) -> None:
        self._position, self._zones = position, zones
        self.hexes = {id: piece.hex for id, piece in position.state.pieces.items()} | dict(steps)

    def settle(self, id: str, tried: set[Hex]) -> list[_Step]:
        """The steps that end with a counter in a hex not yet tried, or none if there is no way."""
        untried = [hex for hex in self._zones[id] if hex not in tried]
        for hex in chain((hex for hex in untried if self._fits(id, hex)), untried):
            if hex in tried:
                continue
            tried.add(hex)
            before, steps = self.hexes.copy(), list[_Step]()
            for other in self._stack(id, hex):
                if other in self._zones and not self._fits(id, hex):
                    steps += self.settle(other, tried)
            if self._fits(id, hex):
                self.hexes[id] = hex
                return [*steps, (id, hex)]
            self.hexes = before
        return []

    def _stack(self, id: str, hex: Hex) -> list[str]:
        """The friends of a counter that take up room in a hex."""
        position, side_of = self._position, self._position.theatre.side_of
        there = (other for other, at in self.hexes.items() if at == hex and side_of.get(other) == side_of[id])
        return list(filter(position.weight, there))

    def _fits(self, id: str, hex: Hex) -> bool:
        weight = self._position.weight
        return not weight(id) or sum(map(weight, [id, *self._stack(id, hex)])) <= self._position.theatre.stacking
