"""Who stands where: stacks, stacking and zones of control."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from itertools import filterfalse
from typing import TypeVar

from engine.caching import lazy
from engine.core.errors import Illegal
from engine.core.geometry.board import Board
from engine.core.geometry.census import Census, CensusTaker
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import Network
from engine.core.rules.indexed_scenario import BaseIndexedScenario
from engine.core.rules.state import MapState
from engine.core.sides import ALLIED, COMMUNIST, Side


class BasePosition(ABC):
    """A state, or as much of one as a side knows. Answers are remembered, so the state must not change."""

    theatre: BaseIndexedScenario
    state: MapState
    board: Board
    side: Side
    """The side that must choose."""

    def __init__(self, census_taker: CensusTaker) -> None:
        """The census must have a roster under the name of each side."""
        self._census_taker = census_taker
        self._crowds: dict[tuple[Side, int], tuple[set[Hex], list[Hex]]] = {}
        self.lists: dict[object, list[str]] = {}
        """The answers of the functions that are `listed_once`."""
        self.networks: dict[str, Network] = {}
        """The steps open to each unit that has been asked about."""

    @abstractmethod
    def _how_to_enter(self, id: str) -> str:
        """What to tell a player whose unit is due, and still off the map."""

    @lazy
    def census(self) -> Census:
        return self._census_taker.take(self.state.pieces)

    @lazy
    def stacks(self) -> dict[Side, dict[Hex, list[str]]]:
        census = self.census
        return {COMMUNIST: census[COMMUNIST].stacks, ALLIED: census[ALLIED].stacks}

    def stack(self, side: Side, hex: Hex) -> list[str]:
        return self.census[side].stacks.get(hex, [])

    def units(self, side: Side) -> list[str]:
        return self.census[side].units.copy()

    def zoc(self, side: Side) -> frozenset[Hex]:
        """The zones of control of a side's units."""
        return self.census[side].zone

    def hex(self, id: str) -> Hex:
        hex: Hex = self.state.pieces[id].hex
        return hex

    def own(self, id: str) -> Hex:
        """Where the acting side's unit is. Anything else is refused."""
        if self.theatre.side_of.get(id) != self.side:
            raise Illegal(f"{id.upper()} is not one of your units.")
        if id in self.state.gone:
            raise Illegal(f"{id.upper()} is out of the game. Order another unit.")
        if id not in self.state.pieces:
            turn = self.theatre.units[id].turn
            mend = f"It arrives on turn {turn}." if turn > self.state.turn else self._how_to_enter(id)
            raise Illegal(f"{id.upper()} is not on the map. {mend}")
        hex: Hex = self.state.pieces[id].hex
        return hex

    def weight(self, id: str) -> int:
        """How much of a hex's room a counter takes."""
        if id in self.theatre.weightless:
            return 0
        return max(1, self._stacking_strength(id)) if self.theatre.stacks_by_strength else 1

    def _stacking_strength(self, id: str) -> int:
        return self.theatre.units[id].attack

    def room(self, side: Side, hex: Hex) -> int:
        """How much more `weight` a hex can take."""
        free, stack = self.theatre.weightless, self.census[side].stacks.get(hex, ())
        if self.theatre.stacks_by_strength:
            return self.theatre.stacking - sum(map(self.weight, stack))
        return self.theatre.stacking - len(stack) + (0 if free.isdisjoint(stack) else len(free.intersection(stack)))

    def fits(self, ids: Iterable[str], hex: Hex) -> bool:
        pieces, free = self.state.pieces, self.theatre.weightless
        arriving = [id for id in ids if id not in free and (id not in pieces or pieces[id].hex != hex)]
        weight = sum(map(self.weight, arriving)) if self.theatre.stacks_by_strength else len(arriving)
        return not arriving or weight <= self.room(self.theatre.side_of[arriving[0]], hex)

    def with_room(self, ids: Sequence[str], hexes: Iterable[Hex]) -> list[Hex]:
        """Those of some hexes that the counters fit into."""
        theatre, pieces = self.theatre, self.state.pieces
        if theatre.stacks_by_strength:
            return [hex for hex in hexes if self.fits(ids, hex)]
        side, spare = theatre.side_of[ids[0]], theatre.stacking
        for id in ids:
            spare -= id not in theatre.weightless
        if spare < 0:
            return [hex for hex in hexes if hex in self.stacks[side] and self.fits(ids, hex)]
        if spare == theatre.stacking:
            return list(hexes)
        full, doubtful = self._crowds.get((side, spare)) or self._crowded(side, spare)
        for id in ids:
            if id in pieces and (origin := pieces[id].hex) in full:
                full, doubtful = full - {origin}, [*doubtful, origin]
        if doubtful:
            full = full.union([hex for hex in doubtful if not self.fits(ids, hex)])
        return list(filterfalse(full.__contains__, hexes) if full else hexes)

    def _crowded(self, side: Side, most: int) -> tuple[set[Hex], list[Hex]]:
        """The hexes with more than so many counters: those in which all count for stacking, and the rest."""
        stacks, free = self.census[side].stacks, self.theatre.weightless
        full, mixed = set(), []
        for hex, stack in stacks.items():
            if len(stack) > most:
                if free.isdisjoint(stack):
                    full.add(hex)
                else:
                    mixed.append(hex)
        found = self._crowds[side, most] = full, mixed
        return found


P = TypeVar("P", bound=BasePosition)


def any_number(position: BasePosition) -> int:
    """For a verb's `independent`, where nothing but stacking limits it."""
    return len(position.theatre.units)


def listed_once(function: Callable[[P], list[str]]) -> Callable[[P], list[str]]:
    """For a list that a view, the options and a check all ask of one position. Each is given its own copy."""

    @wraps(function)
    def remembered(position: P) -> list[str]:
        lists = position.lists
        if function not in lists:
            lists[function] = function(position)
        return lists[function].copy()

    return remembered
