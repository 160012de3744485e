"""Orders tried out on a copy of a position, as raids and the staff both do."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from engine.bayonet import arrival, aviation, declarations, movement, observation, replacements
from engine.bayonet.model import verbs
from engine.bayonet.model.position import Position
from engine.bayonet.model.state import MOVEMENT
from engine.bayonet.model.transition import Transition
from engine.core.actions import Action
from engine.core.errors import Illegal
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import spread
from engine.core.orders import Order
from engine.core.ruleset import Preview
from engine.core.sides import ALLIED, opponent

_STAGING = 4
"""A unit that cannot get next to its target lands this near, and closes next turn."""


def is_shelled(position: Position, hex: Hex) -> bool:
    """It is open ground, within range of an enemy battery."""
    theatre, known = position.theatre, position.bearings
    if known.shelled is None:
        guns = (id for id in position.units(opponent(position.side)) if id in theatre.guns)
        known.shelled = {
            near
            for id in guns
            for near in position.board.grid.within(position.hex(id), theatre.units[id].ratings["range"])
        }
    return hex in known.shelled and hex in position.board and position.cover(hex) < 2


def _safety(position: Position, hex: Hex) -> int:
    """How far a hex is from the enemy, up to the distance beyond which a battery is safe."""
    if position.bearings.to_enemy is None:
        position.bearings.to_enemy = spread(sorted(position.barred(position.side)), position.board.neighbours, limit=4)
    return position.bearings.to_enemy.get(hex, 4)


class TrialOrders:
    """Orders tried out on a copy of a position. None of them rolls, so what works here works on the table."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.orders: list[Order] = []

    def give(self, order: Order) -> bool:
        theatre, action = self.position.theatre, PLAIN[order.verb]
        try:
            plan = action.check(self.position, order)
        except Illegal:
            return False
        play = Transition(theatre, self.position.state)
        action.perform(play, plan)
        self.position = Position(theatre, play.state, self.position.bearings)
        self.orders += play.orders or [order]
        return True

    def fork(self) -> "TrialOrders":
        twin = TrialOrders(self.position)
        twin.orders = list(self.orders)
        return twin

    def march(self, id: str, hexes: Sequence[Hex]) -> bool:
        """Move a unit to the first of these hexes that it can reach."""
        position = self.position
        if id not in movement.unmoved(position):
            return False
        reach = set(movement.reach(position, id))
        hex = next((hex for hex in hexes if hex in reach and position.fits((id,), hex)), None)
        return bool(hex and self.give(Order("move", {"units": (id,), "to": hex})))

    def lift(self, id: str, hexes: Sequence[Hex]) -> bool:
        position = self.position
        if id not in aviation.liftable(position):
            return False
        enemy, landings = position.barred(ALLIED), position.theatre.landings
        hex = next((hex for hex in hexes if hex in landings and hex not in enemy and position.fits((id,), hex)), None)
        return bool(hex and self.give(Order("lift", {"units": (id,), "to": hex})))

    def bring(self, id: str, target: Hex, *, or_near: bool = True) -> bool:
        """Put a company next to a target, or a battery in range of it."""
        position, grid = self.position, self.position.board.grid
        if id in position.theatre.guns:
            reach = position.theatre.units[id].ratings["range"]
            if id in position.state.pieces and grid.distance(position.hex(id), target) <= reach:
                return True
            hexes = sorted(hex for hex in grid.within(target, reach) if hex in position.board)
            hexes.sort(key=lambda hex: (-_safety(position, hex), grid.distance(hex, target)))
            return self.march(id, hexes) or self.lift(id, hexes)
        beside = position.board.neighbours[target]
        # Cover keeps the enemy's shells off, and few hexes keep an attack coordinated.
        posts = sorted(
            beside,
            key=lambda hex: (position.cover(hex) < 2, not position.stack(position.side, hex), -position.cover(hex)),
        )
        if id in position.state.pieces and position.hex(id) in beside:
            if position.cover(position.hex(id)) < 2:
                self.march(id, [hex for hex in posts if position.cover(hex) > 1])
            return True
        if self.march(id, posts) or self.lift(id, posts):
            return True
        if not or_near or (id in position.state.pieces and grid.distance(position.hex(id), target) <= _STAGING):
            return False
        near = grid.within(target, _STAGING)
        return self.lift(id, sorted(near, key=lambda hex: (is_shelled(position, hex), grid.distance(hex, target), hex)))


def who_can_come(position: Position, target: Hex, ids: Iterable[str]) -> Iterator[str]:
    """Those that `Sketch.bring` would bring, without the cost of bringing each."""
    theatre, grid, pieces = position.theatre, position.board.grid, position.state.pieces
    walkers, fliers, enemy = (
        set(movement.unmoved(position)),
        set(aviation.liftable(position)),
        position.barred(position.side),
    )
    around = cache(lambda radius: {hex for hex in grid.within(target, radius) if hex not in enemy})
    for id in ids:
        needs = theatre.units[id].ratings["range"] if id in theatre.guns else 1
        away = grid.distance(pieces[id].hex, target) if id in pieces else 999
        lands = theatre.landings & around(_STAGING if needs == 1 and away > _STAGING else needs) if id in fliers else ()
        walks = (
            around(needs).intersection(movement.reach(position, id))
            if id in walkers and away <= needs + 2 * theatre.units[id].movement + 1
            else ()
        )
        if away <= needs or any(position.fits((id,), hex) for hex in (*lands, *walks)):
            yield id


def check_target(position: Position, order: Order) -> Hex:
    hex = order.one("target")
    if hex not in position.barred(position.side):
        raise Illegal(f"There is no enemy in {position.board.name(hex)}. Move or lift a unit into it instead.")
    return hex


def _check_prepare(position: Position, order: Order) -> Hex:
    if order.one("target") in position.state.prepared:
        raise Illegal(f"An attack on {position.board.name(order.one('target'))} is already being prepared.")
    return check_target(position, order)


def _prepare(play: Transition, hex: Hex) -> None:
    play.state.prepared += (hex,)
    play.orders.append(Order("prepare", {"target": hex}))


def _prepare_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    hexes = position.touching(position.side, position.barred(position.side))
    return sorted([hex for hex in hexes if hex not in position.state.prepared])


PREPARE = Action(
    verbs.PREPARE,
    (MOVEMENT,),
    _check_prepare,
    _prepare,
    _prepare_options,
    lambda position, hex: Preview(f"The fire and attack on {position.board.name(hex)} are drafted when combat opens."),
)
PLAIN: dict[str, Action[Position, Transition, Any]] = {
    action.verb.name: action
    for action in (
        arrival.PLACE,
        movement.MOVE,
        aviation.LIFT,
        PREPARE,
        declarations.ATTACK,
        declarations.BOMBARD,
        observation.OBSERVE,
        replacements.REPLACE,
    )
}
"""The orders into which others expand."""
