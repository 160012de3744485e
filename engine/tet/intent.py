"""Orders that say what is wanted, and leave the hexes to the referee."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random
from typing import Any

from engine.core.actions import Action, allowed, labels
from engine.core.errors import Illegal
from engine.core.geometry.board import Board
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import spread
from engine.core.orders import Order
from engine.core.ruleset import Preview
from engine.core.sides import ALLIED, COMMUNIST, opponent
from engine.core.text import listed
from engine.tet import airlift, deployment, hidden, movement
from engine.tet.model import verbs
from engine.tet.model.position import Position
from engine.tet.model.state import ALLIED_MOVEMENT, COMMUNIST_MOVEMENT, SETUP
from engine.tet.model.transition import Transition

Steps = list[tuple[str, str, Hex]]
"""For each unit: the verb, its id, and where it goes."""

_PLAIN: dict[str, Action[Position, Transition, Any]] = {
    "place": deployment.PLACE,
    "move": movement.MOVE,
    "fly": airlift.FLY,
}
_STAGING = 4
"""A counter set up this far from its target can still reach it on turn 1."""


class _Room:
    def __init__(self, position: Position) -> None:
        self._position, self._arrivals = position, Counter[Hex]()

    def take(self, id: str, hexes: Sequence[Hex]) -> Hex | None:
        """The first of these hexes that has room for the unit."""
        position, piece = self._position, self._position.state.pieces.get(id)
        for hex in hexes:
            if id in position.theatre.supply_class or (piece and piece.hex == hex):
                return hex
            if position.room(position.side, hex) >= self._arrivals[hex] + position.weight(id):
                self._arrivals[hex] += position.weight(id)
                return hex
        return None


@lru_cache(maxsize=256)
def _staging_area(board: Board, target: Hex, closed: frozenset[Hex]) -> dict[Hex, int]:
    return spread([target], board.neighbours, closed, _STAGING)


def _posts(position: Position, id: str, target: Hex) -> tuple[Hex, ...]:
    beside = position.board.neighbours[target]
    return (target, *beside) if id in position.theatre.fighters else beside


def _landings(position: Position, id: str, flights: int) -> Sequence[Hex]:
    flies = flights > 0 and position.side == ALLIED and allowed(airlift.check_take_off, position, id)
    return airlift.landings(position, id) if flies else ()


def _ways(position: Position, id: str, target: Hex, flights: int) -> dict[Hex, str]:
    """The hexes from which a unit would serve against a target, best first, with the verb that takes it to each."""
    board = position.board
    if position.state.phase == SETUP:
        walk = _staging_area(board, target, position.closed(COMMUNIST))
        ways = {hex: "place" for hex in deployment.sites(position, id) if hex in walk}
        return dict(sorted(ways.items(), key=lambda way: (walk[way[0]], (way[0], target) in board.unbridged)))
    origin = position.state.pieces[id].hex
    near = _posts(position, id, target)
    ways = dict.fromkeys(filter(_landings(position, id, flights).__contains__, near), "fly")
    ways |= dict.fromkeys(filter(movement.reach(position, id).__contains__, near), "move")

    def rank(hex: Hex) -> tuple[bool, bool, bool, bool, int]:
        awkward = hex not in position.theatre.home or (
            hex in position.theatre.places and id not in position.theatre.fighters
        )
        return (
            hex != target,
            awkward,
            ways[hex] == "fly",
            (hex, target) in board.unbridged,
            board.grid.distance(origin, hex),
        )

    return {hex: ways[hex] for hex in sorted((hex for hex in near if hex in ways), key=rank)}


def _free(position: Position) -> list[str]:
    return deployment.placeable(position) if position.state.phase == SETUP else movement.unmoved(position)


def _check_approach(position: Position, order: Order) -> Steps:
    target, ids, room = order.one("target"), order.many("units"), _Room(position)
    name = position.board.name(target)
    if target not in position.board:
        raise Illegal(f"{name} is not in play. Choose a place, or a hex that the enemy holds.")
    steps: Steps = []
    for id in ids:
        if position.state.phase != SETUP:
            movement.check_unmoved(position, id)
        elif id not in _free(position):
            raise Illegal(f"{id.upper()} is not yours to set up now. Leave it out.")
        ways = _ways(position, id, target, airlift.flights_left(position) - sum(step[0] == "fly" for step in steps))
        if not (hex := room.take(id, list(ways))):
            why = "finds no room near" if ways else "cannot get near"
            raise Illegal(f"{id.upper()} {why} {name}. Leave it out, or choose another target.")
        steps.append((ways[hex], id, hex))
    movement.check_activation(position, len(steps))
    return steps


def _approach_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    side, grid, pieces = position.side, position.board.grid, position.state.pieces
    target, chosen, flights = partial.one("target"), partial.many("units"), airlift.flights_left(position)
    closed, is_setup = position.closed(side), position.state.phase == SETUP

    @cache
    def landings(id: str) -> frozenset[Hex]:
        return frozenset(_landings(position, id, flights))

    @cache
    def ground(id: str) -> frozenset[Hex]:
        return frozenset(deployment.sites(position, id) if is_setup else movement.reach(position, id))

    def can_serve(id: str, target: Hex) -> bool:
        """Whether `_ways` would have a hex with room. A route is searched for only if it might be of use."""
        if is_setup:
            hexes = ground(id).intersection(_staging_area(position.board, target, closed))
        elif "air" in position.theatre.units[id].traits:
            posts = _posts(position, id, target)
            if any(position.fits((id,), hex) for hex in landings(id).intersection(posts)):
                return True
            hexes = ground(id).intersection(posts)
        elif grid.distance(pieces[id].hex, target) <= position.movement(id) * 2 + 1:
            hexes = ground(id).intersection(_posts(position, id, target))
        else:
            return False
        return any(position.fits((id,), hex) for hex in hexes)

    free = _free(position)
    if slot == "target":
        enemy = opponent(side)
        hexes = [*position.places(enemy), *sorted(position.occupied[enemy] & position.theatre.home)]
        return [hex for hex in dict.fromkeys(hexes) if any(can_serve(id, hex) for id in free)]
    if len(chosen) >= movement.moves_left(position):
        return []
    ids = [id for id in free if id not in chosen]
    if target not in position.board:
        return [] if target else ids

    def away(id: str) -> int:
        """One that is still to be set up is as near as it can be put."""
        hexes = [pieces[id].hex] if id in pieces else _ways(position, id, target, flights)
        return min(grid.distance(hex, target) for hex in hexes)

    return sorted((id for id in ids if can_serve(id, target)), key=away)


def _carry_out(play: Transition, steps: Steps) -> None:
    for verb, id, hex in steps:
        action = _PLAIN[verb]
        order = Order(verb, {"units": (id,), "at" if verb == "place" else "to": hex})
        position = Position(play.theatre, hidden.known(play.theatre, play.state, play.theatre.side_of[id]))
        action.perform(play, action.check(position, order))


def _preview(position: Position, steps: Steps) -> Preview:
    groups: dict[Hex, list[str]] = {}
    for _, id, hex in steps:
        groups.setdefault(hex, []).append(id)
    marches = (Order(verb, {"units": (id,), "to": hex}) for verb, id, hex in steps if verb == "move")
    moves = [movement.MOVE.preview(position, movement.MOVE.check(position, order)) for order in marches]
    summary = "; ".join(f"{labels(ids)} to {position.board.whereabouts(hex)}" for hex, ids in groups.items())
    return Preview(
        f"{summary}.",
        warnings=tuple(warning for move in moves for warning in move.warnings),
        costs=tuple(cost for move in moves for cost in move.costs),
    )


def _check_scatter(position: Position, order: Order) -> Steps:
    area, room, steps = order.one("area"), _Room(position), []
    for id in order.many("units"):
        if id not in deployment.placeable(position):
            raise Illegal(f"{id.upper()} is not yours to set up now. Leave it out.")
        sites = [hex for hex in deployment.sites(position, id) if position.board.area[hex].name == area]
        Random(f"{position.state.whim}|{id}|{position.state.pieces.get(id)}").shuffle(sites)
        if not (hex := room.take(id, sites)):
            raise Illegal(f"{id.upper()} cannot set up in {area}. It can in {listed(_areas(position, id), 'or')}.")
        steps.append(("place", id, hex))
    return steps


def _areas(position: Position, id: str) -> list[str]:
    sites = (hex for hex in deployment.sites(position, id) if position.fits((id,), hex))
    return sorted({position.board.area[hex].name for hex in sites})


def _scatter_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    chosen, theatre = partial.many("units"), position.theatre
    if slot == "units":
        return [id for id in deployment.placeable(position) if id not in theatre.fighters and id not in chosen]
    first, *others = [_areas(position, id) for id in chosen] or [[]]
    return [area for area in first if all(area in each for each in others)]


def _check_swap(position: Position, order: Order) -> Steps:
    one, other = order.one("unit"), order.one("other")
    steps: Steps = [("place", one, position.own(other)), ("place", other, position.hex_of(one))]
    if steps[0][2] == steps[1][2]:
        raise Illegal(f"{one.upper()} and {other.upper()} are in the same hex. Choose two that stand apart.")
    for _, id, hex in steps:
        deployment.check_site(position, id, hex)
        if (one in position.theatre.supply_class) != (other in position.theatre.supply_class):
            position.check_room((id,), hex)
    return steps


def _swap(play: Transition, steps: Steps) -> None:
    for _, id, hex in steps:
        deployment.put(play, id, hex)


def _swap_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    placed = [id for id in deployment.placeable(position) if id in position.state.pieces]
    if slot == "unit":
        return placed
    return [id for id in placed if allowed(_check_swap, position, Order("swap", {**partial.args, "other": id}))]


APPROACH = Action(
    verbs.APPROACH,
    (SETUP, COMMUNIST_MOVEMENT, ALLIED_MOVEMENT),
    _check_approach,
    _carry_out,
    _approach_options,
    _preview,
)
SCATTER = Action(verbs.SCATTER, (SETUP,), _check_scatter, _carry_out, _scatter_options, _preview)
SWAP = Action(verbs.SWAP, (SETUP,), _check_swap, _swap, _swap_options, _preview)
