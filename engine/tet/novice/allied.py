"""Allied movement: retake, counter-attack, guard, and close in, for as long as activations last."""

from collections.abc import Collection
from random import Random

from engine.core.actions import allowed
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import spread
from engine.core.orders import Order
from engine.core.sides import ALLIED, COMMUNIST
from engine.tet import airlift, movement, odds
from engine.tet.model.position import Position
from engine.tet.novice import worth
from engine.tet.novice.assaults import Candidate, Planner


def plan(position: Position, rng: Random, units: Collection[str]) -> list[Order]:
    return _Plan(position, rng, units).orders


class _Plan:
    def __init__(self, position: Position, rng: Random, units: Collection[str]) -> None:
        self.position, self.theatre = position, position.theatre
        self.planner = Planner(position, ALLIED, rng, lambda id, target: position.attack(id))
        self.moves, self.flights = movement.moves_left(position), airlift.flights_left(position)
        self.ways = {id: self._ways(id) for id in movement.unmoved(position) if id in units}
        """For each unit with no orders yet, the verb that takes it to each hex."""
        for id in airlift.reserves(position):
            if id in units:
                self.ways[id] = dict.fromkeys(airlift.entries(position, id), "reserve")
        self.to_enemy = spread(position.occupied[COMMUNIST], position.board.neighbours)
        self.manned = {hex: odds.defence(position, ALLIED, hex) for hex in self.theatre.places}
        self.guards = self._guards()
        self.orders: list[Order] = []
        for hex in sorted(position.places(COMMUNIST), key=lambda hex: -worth.of_place(position, ALLIED, hex)):
            self._fill(hex)
        self._assault()
        if worth.turns_left(position):
            for hex in sorted(position.places(ALLIED), key=lambda hex: -self.theatre.places[hex].held):
                if self.to_enemy.get(hex, 99) <= 6 and self.manned[hex] < 3 + self.theatre.places[hex].held / 2:
                    self._fill(hex)
            self._close_in()

    def _ways(self, id: str) -> dict[Hex, str]:
        flies = allowed(airlift.check_take_off, self.position, id)
        by_air = dict.fromkeys(airlift.landings(self.position, id), "fly") if flies else {}
        return by_air | dict.fromkeys(movement.reach(self.position, id), "move")

    def _guards(self) -> dict[str, float]:
        """One unit stays in each threatened place, unless it is wanted badly enough to pay this price."""
        position, guards = self.position, {}
        for hex, prize in self.theatre.places.items():
            stack = position.fighters(ALLIED, hex)
            if stack and self.to_enemy.get(hex, 99) <= 6 and worth.turns_left(position):
                guards[max(stack, key=position.defence)] = 0.15 * (prize.held + 1)
        return guards

    def _price(self, id: str, hex: Hex) -> float:
        if hex == self.planner.origin(id):
            return 0
        verb = self.ways[id][hex]
        scarce = 0.12 if self.position.state.activation else 0.02
        extra = {"move": 0, "fly": 0.06, "reserve": self.position.tables.victory.reserve}[verb]
        return scarce + extra + self.guards.get(id, 0)

    def _affordable(self, posts: dict[str, Hex]) -> bool:
        verbs = [self.ways[id][hex] for id, hex in posts.items() if hex != self.planner.origin(id)]
        return len(verbs) <= self.moves and verbs.count("fly") <= self.flights

    def _send(self, id: str, hex: Hex) -> None:
        verb, origin = self.ways.pop(id).get(hex), self.planner.origin(id)
        if not verb:
            return
        self.moves, self.flights = self.moves - 1, self.flights - (verb == "fly")
        for place, change in ((origin, -1), (hex, 1)):
            if place in self.manned:
                self.manned[place] += change * self.position.defence(id)
        self.orders.append(Order(verb, {"unit": id, "at": hex} if verb == "reserve" else {"units": (id,), "to": hex}))

    def _fill(self, hex: Hex) -> None:
        able = [
            id for id, ways in self.ways.items() if ways.get(hex) in ("move", "fly") and self._affordable({id: hex})
        ]
        able = [id for id in able if self.planner.has_room(id, hex)]
        if hex not in self.position.state.held:
            able = [id for id in able if id not in self.guards]
        if able:
            id = min(able, key=lambda id: (self._price(id, hex), abs(self.position.defence(id) - 3)))
            self.planner.book(id, hex)
            self._send(id, hex)

    def _assault(self) -> None:
        targets = self.position.occupied[COMMUNIST] & self.theatre.home
        front = {near for hex in targets for near in self.position.board.neighbours[hex]}
        candidates = [
            Candidate(
                id, {hex: self._price(id, hex) for hex in (self.planner.origin(id), *ways) if hex and hex in front}
            )
            for id, ways in self.ways.items()
        ]
        for assault in self.planner.assaults(candidates, targets, self._affordable):
            for id, hex in assault.posts.items():
                self._send(id, hex)

    def _close_in(self) -> None:
        position, board = self.position, self.position.board
        goals = position.places(COMMUNIST) or sorted(position.occupied[COMMUNIST] & self.theatre.home)
        to_goal = spread(goals, self.theatre.steps[ALLIED])
        for id in sorted(self.ways, key=lambda id: -position.attack(id)):
            origin = self.planner.origin(id)
            if origin is None or id in self.guards or self.moves <= 0:
                continue
            open = [hex for hex, verb in self.ways[id].items() if verb == "move" and self.planner.has_room(id, hex)]
            hex = min([origin, *open], key=lambda hex: max(2, to_goal.get(hex, 99)) - 1.5 * (hex in board.road_links))
            self.planner.book(id, hex)
            self._send(id, hex)
