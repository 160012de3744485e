"""Flight, and the Allied reserves."""

from collections.abc import Sequence
from functools import lru_cache

from engine.core.actions import Action, allowed, besides, labels
from engine.core.errors import Illegal
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import common
from engine.core.orders import Order
from engine.core.rules.position import listed_once
from engine.core.ruleset import Preview
from engine.core.sides import ALLIED, COMMUNIST
from engine.core.text import counted, listed, number
from engine.tet import deployment, movement, victory
from engine.tet.deployment import Placement
from engine.tet.model import verbs
from engine.tet.model.indexed_scenario import IndexedScenario
from engine.tet.model.position import Position
from engine.tet.model.state import ALLIED_MOVEMENT
from engine.tet.model.transition import Transition


def flights_left(position: Position) -> int:
    return position.tables.movement.flights - position.state.flights


def _can_fly(position: Position) -> int:
    """How many more units may fly in this phase."""
    return min(flights_left(position), movement.moves_left(position))


def check_take_off(position: Position, id: str) -> Hex:
    origin = movement.check_unmoved(position, id)
    if id not in position.theatre.airmobile:
        raise Illegal(f"{id.upper()} is not air-transportable. Only counters with a Y fly; move this one.")
    if cause := _grounding(position, id):
        raise Illegal(f"{id.upper()} {cause}")
    return origin


def _grounding(position: Position, id: str) -> str:
    """What keeps an air-transportable unit from flying, if anything does."""
    if id in position.state.cut_off:
        return "is out of supply and cannot fly. It can still move at half."
    origin = position.state.pieces[id].hex
    if origin in position.census[COMMUNIST].zone and origin not in position.theatre.places:
        return "is in an enemy zone of control outside a town or base. It can only move."
    return ""


def landings(position: Position, id: str) -> list[Hex]:
    """Where a unit can land, stacking aside."""
    if id not in position.landings:
        origin, closed = position.state.pieces[id].hex, position.hexes(COMMUNIST)
        hexes = _in_flying_range(position.theatre, origin, position.state.held)
        position.landings[id] = [hex for hex in hexes if hex not in closed]
    return position.landings[id]


@lru_cache(maxsize=128)
def _in_flying_range(theatre: IndexedScenario, origin: Hex, held: frozenset[Hex]) -> list[Hex]:
    near = theatre.board.grid.within(origin, theatre.tables.movement.flight_range)
    hexes = dict.fromkeys([*filter(theatre.home.__contains__, near), *theatre.places_besides(held)])
    hexes.pop(origin, None)
    return sorted(hexes)


def _check_flight(position: Position, order: Order) -> Placement:
    ids, goal, rules = order.many("units"), order.one("to"), position.tables.movement
    origins = [check_take_off(position, id) for id in ids]
    movement.check_activation(position, len(ids))
    if len(ids) > flights_left(position):
        left = counted(flights_left(position), "flight")
        raise Illegal(f"There are {rules.flights} flights a turn, and you have {left} left. Move on the ground.")
    position.check_entry(ALLIED, goal)
    name = position.board.name(goal)
    for id, origin in zip(ids, origins, strict=True):
        distance = position.board.grid.distance(origin, goal)
        if not distance:
            raise Illegal(f"{id.upper()} is already in {name}.")
        if distance > rules.flight_range and goal not in position.places(ALLIED):
            raise Illegal(
                f"{name} is {distance} hexes from {id.upper()}. Fly up to {rules.flight_range} hexes, "
                "or to any town or base that you hold."
            )
    position.check_room(ids, goal)
    return ids, goal


def _unchecked_flight(position: Position, order: Order) -> Placement:
    return order.many("units"), order.one("to")


def _fly(play: Transition, flight: Placement) -> None:
    ids, goal = flight
    for id in ids:
        play.emit(
            {"type": "moved", "side": ALLIED, "unit": id, "from": play.state.pieces[id].hex, "to": goal, "by": "air"}
        )
        movement.enter(play, id, goal)
        play.state.acted |= {id}
        play.state.flights += 1
        play.orders.append(Order("fly", {"units": (id,), "to": goal}))


@listed_once
def _fliers(position: Position) -> list[str]:
    airmobile = position.theatre.airmobile
    return [id for id in movement.unmoved(position) if id in airmobile and not _grounding(position, id)]


def _flight_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    chosen = partial.many("units")
    if slot == "units":
        if _can_fly(position) <= len(chosen):
            return []
        return besides(_fliers(position), chosen)
    if not chosen or not all(allowed(check_take_off, position, id) for id in chosen):
        return []
    return position.with_room(chosen, common([landings(position, id) for id in chosen]))


def _preview_flight(position: Position, flight: Placement) -> Preview:
    return Preview(f"{labels(flight[0])} by air to {position.board.whereabouts(flight[1])}.")


def in_reserve(position: Position) -> list[str]:
    state = position.state
    return [id for id in position.theatre.reserves if id not in state.pieces and id not in state.gone]


def reserves(position: Position) -> list[str]:
    """Those that can be called in now."""
    return [id for id in in_reserve(position) if position.theatre.released.get(id, 0) <= position.state.turn]


def entries(position: Position, id: str = "") -> list[Hex]:
    """Where a reserve may enter, stacking aside."""
    if own := position.theatre.own_entries.get(id):
        return [hex for hex in dict.fromkeys(own) if hex not in position.state.held | position.hexes(COMMUNIST)]
    return [hex for hex in position.theatre.entries if hex not in position.state.held]


def _check_reserve(position: Position, order: Order) -> Placement:
    id, hex = order.one("unit"), order.one("at")
    if id in in_reserve(position) and id not in reserves(position):
        raise Illegal(f"{id.upper()} cannot be called in before turn {position.theatre.released[id]}.")
    if id not in reserves(position):
        raise Illegal(f"{id.upper()} is not waiting in reserve. Still waiting: {labels(reserves(position)) or 'none'}.")
    movement.check_activation(position, 1)
    if hex not in entries(position, id):
        open = listed(map(position.board.name, entries(position, id)), "or") or "none, until you retake one"
        raise Illegal(f"Reserves enter at a port or airfield that you hold: {open}.")
    position.check_room((id,), hex)
    return (id,), hex


def _bring_in(play: Transition, arrival: Placement) -> None:
    (id,), hex = arrival
    deployment.put(play, id, hex)
    play.state.acted |= {id}
    victory.score(play, f"{play.theatre.units[id].name} called in", play.tables.victory.reserve, unit=id)


def _reserve_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    def open(id: str) -> list[Hex]:
        return [
            hex for hex in entries(position, id) if position.room(ALLIED, hex) >= (position.weight(id) if id else 1)
        ]

    if movement.moves_left(position) <= 0:
        return []
    if slot == "at":
        return open(partial.one("unit") if partial.one("unit") in position.theatre.reserves else "")
    return list(filter(open, reserves(position)))


def _preview_reserve(position: Position, arrival: Placement) -> Preview:
    price = f"The Communist scores {number(position.tables.victory.reserve)}."
    return Preview(f"{labels(arrival[0])} enters at {position.board.name(arrival[1])}.", costs=(price,))


FLY = Action(
    verbs.FLY, (ALLIED_MOVEMENT,), _check_flight, _fly, _flight_options, _preview_flight, _unchecked_flight, _can_fly
)
RESERVE = Action(verbs.RESERVE, (ALLIED_MOVEMENT,), _check_reserve, _bring_in, _reserve_options, _preview_reserve)
