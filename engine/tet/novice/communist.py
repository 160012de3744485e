"""Communist movement: hold what is won, close on what can be taken, and hide the rest."""

from collections.abc import Collection
from random import Random

from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import spread
from engine.core.orders import Order
from engine.core.sides import ALLIED, COMMUNIST
from engine.tet import deployment, movement, odds, supply, victory
from engine.tet.model.position import Position
from engine.tet.novice import worth
from engine.tet.novice.assaults import Candidate, Planner


def plan(position: Position, rng: Random, units: Collection[str]) -> list[Order]:
    return _Plan(position, rng, units).orders


class _Plan:
    def __init__(self, position: Position, rng: Random, units: Collection[str]) -> None:
        self.position, self.theatre, self.rng = position, position.theatre, rng
        self.planner = Planner(position, COMMUNIST, rng, self._strength)
        self.reach = {id: movement.reach(position, id) for id in movement.unmoved(position) if id in units}
        """The counters that have no orders yet."""
        self.depots = [id for id in self.reach if id in self.theatre.supplies]
        self.orders: list[Order] = []
        for id in deployment.waiting(position):
            if id in units and id not in self.theatre.own_entries:
                self.orders.append(Order("place", {"units": (id,), "at": rng.choice(self.theatre.centres)}))
        self._hold()
        self._assault()
        self._lurk()

    def _send(self, id: str, hex: Hex) -> None:
        del self.reach[id]
        if hex != self.planner.origin(id):
            self.orders.append(Order("move", {"units": (id,), "to": hex}))

    def _price(self, id: str, hex: Hex) -> float:
        entering = hex in self.theatre.home and victory.is_uncommitted(self.position, id)
        return -self.position.tables.victory.division_committed if entering else 0

    def _strength(self, id: str, target: Hex) -> float:
        position, distance = self.position, self.position.board.grid.distance
        served = any(distance(position.state.pieces[depot].hex, target) <= 5 for depot in self.depots)
        if supply.is_free(position) or served:
            return position.attack(id)
        return position.attack(id) * min(0.5, supply.attack_share(position, id))

    def _hold(self) -> None:
        """Walk into open places, and keep or thicken the hold on those that pay."""
        position, places = self.position, self.theatre.places
        open = [hex for hex in places if hex not in position.closed(COMMUNIST)]
        for hex in sorted(open, key=lambda hex: -places[hex].held):
            able = [id for id in self.reach if id in self.theatre.fighters]
            able = [id for id in able if hex == self.planner.origin(id) or hex in self.reach[id]]
            able.sort(key=lambda id: (self._price(id, hex), -position.defence(id), hex != self.planner.origin(id)))
            wanted = (
                3 if places[hex].held >= 5 else 1 if hex in self.theatre.towns or hex not in position.state.held else 0
            )
            for id in able[:wanted]:
                if self.planner.has_room(id, hex) and self._price(id, hex) < places[hex].held / 2:
                    self.planner.book(id, hex)
                    self._send(id, hex)

    def _assault(self) -> None:
        position = self.position
        # Standing next to the enemy invites his counter-attack, and rough ground blunts it.
        risk = 0.03 if position.state.turn == 1 else 0.3
        cover = position.tables.combat.terrain_shifts
        candidates = [
            Candidate(
                id,
                {
                    hex: self._price(id, hex)
                    + risk * worth.of_loss(position, id)
                    - 0.02 * (position.board.terrain[hex].name in cover)
                    for hex in (position.state.pieces[id].hex, *hexes)
                    if hex in self.theatre.home
                },
            )
            for id, hexes in self.reach.items()
            if id in self.theatre.fighters and not position.is_shaken(id)
        ]
        for assault in self.planner.assaults(candidates, position.closed(COMMUNIST)):
            for id, hex in assault.posts.items():
                self._send(id, hex)
            self._bring_supply(list(assault.posts.values()))

    def _bring_supply(self, posts: list[Hex]) -> None:
        if supply.is_free(self.position):
            return
        distance = self.position.board.grid.distance
        options = [
            (max(distance(hex, post) for post in posts), hex not in posts, id, hex)
            for id in self.depots
            if id in self.reach
            for hex in (self.position.state.pieces[id].hex, *self.reach[id])
        ]
        if options and min(options)[0] <= self.position.tables.supply.attack_range:
            self._send(*min(options)[2:])

    def _lurk(self) -> None:
        """Everything else, real or not, keeps out of contact and within reach of a weak place."""
        position, board = self.position, self.position.board
        weak = [hex for hex in position.places(ALLIED) if odds.defence(position, ALLIED, hex) <= 4]
        to_prey = spread(weak or self.theatre.places, board.neighbours)
        to_enemy = spread(position.occupied[ALLIED], board.neighbours, limit=3)
        exposed = {hex for place in self.theatre.places for hex in (place, *board.neighbours[place])}
        cover = position.tables.combat.terrain_shifts

        to_border = spread(set(board.neighbours) - self.theatre.home, board.neighbours)
        # Nothing is attacked or bombed across the border, which matters most to a division.
        caution = 1 if worth.turns_left(position) else 3

        def appeal(id: str, hex: Hex) -> float:
            safety = 0.8 * to_enemy.get(hex, 4) + 1.5 * (board.terrain[hex].name in cover) - 3 * (hex in exposed)
            safety += 5 * (hex not in self.theatre.home) - 0.4 * min(8, to_border.get(hex, 8))
            safety -= 1.5 * self.planner.crowd(hex)
            weight = caution * (2 if id in self.theatre.divisions else 1)
            return weight * safety - 0.7 * max(3, to_prey.get(hex, 40)) - 20 * self._price(id, hex)

        for id in list(self.reach):
            hexes = [position.state.pieces[id].hex, *(hex for hex in self.reach[id] if hex not in self.theatre.places)]
            hex = max(
                (hex for hex in hexes if self.planner.has_room(id, hex)),
                key=lambda hex: appeal(id, hex) + self.rng.random(),
            )
            self.planner.book(id, hex)
            self._send(id, hex)
