"""Orders tried out on a copy of a position, as raids and the staff both do."""

from collections.abc import Sequence
from typing import Any

from engine.bayonet import arrival, aviation, declarations, movement, verbs
from engine.bayonet.play import Play
from engine.bayonet.position import Position
from engine.bayonet.state import MOVEMENT
from engine.core.actions import Action
from engine.core.errors import Illegal
from engine.core.hexes import Hex
from engine.core.orders import Order
from engine.core.ruleset import Preview
from engine.core.sides import ALLIED, opponent

_STAGING = 4
"""A unit that cannot get next to its target lands this near, and closes next turn."""


def is_shelled(position: Position, hex: Hex) -> bool:
    """It is open ground, within range of an enemy battery."""
    theatre, distance = position.theatre, position.board.grid.distance
    guns = (id for id in position.units(opponent(position.side)) if id in theatre.guns)
    return position.cover(hex) < 2 and any(
        distance(position.hex(id), hex) <= theatre.units[id].ratings["range"] for id in guns
    )


class Sketch:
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
        play = Play(theatre, self.position.state)
        action.perform(play, plan)
        self.position = Position(theatre, play.state, self.position.routes)
        self.orders += play.orders or [order]
        return True

    def fork(self) -> "Sketch":
        twin = Sketch(self.position)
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
        enemy, landings = position.stacks[opponent(ALLIED)], position.theatre.landings
        hex = next((hex for hex in hexes if hex in landings and hex not in enemy and position.fits((id,), hex)), None)
        return bool(hex and self.give(Order("lift", {"units": (id,), "to": hex})))

    def bring(self, id: str, target: Hex, *, or_near: bool = True) -> bool:
        """Put a company next to a target, or a battery in range of it."""
        position, grid = self.position, self.position.board.grid
        if id in position.theatre.guns:
            reach, enemies = position.theatre.units[id].ratings["range"], position.stacks[opponent(position.side)]
            if id in position.state.pieces and grid.distance(position.hex(id), target) <= reach:
                return True
            hexes = sorted(hex for hex in grid.within(target, reach) if hex in position.board)
            hexes.sort(
                key=lambda hex: (-min(4, *(grid.distance(hex, each) for each in enemies)), grid.distance(hex, target))
            )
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
        near = sorted(
            grid.within(target, _STAGING), key=lambda hex: (is_shelled(position, hex), grid.distance(hex, target), hex)
        )
        far = id not in position.state.pieces or grid.distance(position.hex(id), target) > _STAGING
        return or_near and far and self.lift(id, near)


def check_target(position: Position, order: Order) -> Hex:
    hex = order.one("target")
    if hex not in position.stacks[opponent(position.side)]:
        raise Illegal(f"There is no enemy in {position.board.name(hex)}. Move or lift a unit into it instead.")
    return hex


def _check_prepare(position: Position, order: Order) -> Hex:
    if order.one("target") in position.state.prepared:
        raise Illegal(f"An attack on {position.board.name(order.one('target'))} is already being prepared.")
    return check_target(position, order)


def _prepare(play: Play, hex: Hex) -> None:
    play.state.prepared += (hex,)
    play.orders.append(Order("prepare", {"target": hex}))


def _prepare_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    hexes = sorted(position.stacks[opponent(position.side)])
    return [hex for hex in hexes if hex not in position.state.prepared and position.beside(position.side, hex)]


PREPARE = Action(
    verbs.PREPARE,
    (MOVEMENT,),
    _check_prepare,
    _prepare,
    _prepare_options,
    lambda position, hex: Preview(f"The fire and attack on {position.board.name(hex)} are drafted when combat opens."),
)
PLAIN: dict[str, Action[Position, Play, Any]] = {
    action.verb.name: action
    for action in (arrival.PLACE, movement.MOVE, aviation.LIFT, PREPARE, declarations.ATTACK, declarations.BOMBARD)
}
"""The orders into which others expand."""
