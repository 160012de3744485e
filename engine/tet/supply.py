"""Supply."""

from functools import lru_cache
from typing import Literal

from engine.core.geometry.bitboards import Rings
from engine.core.geometry.board import Board
from engine.core.geometry.hexes import Hex
from engine.core.sides import ALLIED, COMMUNIST, Side, opponent
from engine.tet.model import tables
from engine.tet.model.position import Position

Supply = Literal["attack supply", "general supply", "unsupplied"]
LASTING = tables.LASTING


def is_free(position: Position) -> bool:
    """Every Communist unit is in attack supply, and none is spent."""
    return position.state.turn <= 1 or position.theatre.scenario.option(LASTING)


def forages(position: Position, id: str) -> bool:
    unit = position.theatre.units[id]
    return unit.force == position.tables.supply.foragers and unit.kind == "regiment"


def communist(position: Position, id: str, using: str = "") -> Supply:
    """A Communist unit's supply, if `using` were spent as well."""
    theatre, hex = position.theatre, position.state.pieces[id].hex
    if is_free(position) or hex in attack_lines(position, using):
        return "attack supply"
    if forages(position, id) or id in theatre.dummies or hex not in theatre.home:
        return "general supply"
    return "general supply" if hex in general_lines(position) else "unsupplied"


def attack_lines(position: Position, using: str = "") -> Rings:
    state, key = position.state, ("attack", using)
    if key not in position.supply_lines:
        sources = *position.theatre.centres, *state.spent.values(), *([state.pieces[using].hex] if using else ())
        position.supply_lines[key] = lines(position, sources, position.tables.supply.attack_range)
    return position.supply_lines[key]


def general_lines(position: Position) -> Rings:
    if ("general",) not in position.supply_lines:
        sources = *position.theatre.centres, *depot_hexes(position), *position.state.spent.values()
        position.supply_lines["general",] = lines(position, sources, position.tables.supply.general_range)
    return position.supply_lines["general",]


def depot_hexes(position: Position) -> tuple[Hex, ...]:
    pieces = position.state.pieces
    return tuple(sorted([pieces[depot].hex for depot in position.theatre.supplies if depot in pieces]))


def lines(position: Position, sources: tuple[Hex, ...], limit: int) -> Rings:
    """The hexes that Communist supply reaches from some sources."""
    key = (str(limit), *sources)
    if key not in position.supply_lines:
        packed, blocked = _packed(position.board, frozenset(sources)), _blocked(position, COMMUNIST)
        position.supply_lines[key] = position.theatre.links[COMMUNIST].spread(packed, blocked, limit)
    return position.supply_lines[key]


def allied(position: Position, id: str) -> bool:
    return position.state.pieces[id].hex in allied_lines(position)


def allied_lines(position: Position) -> Rings:
    if () not in position.supply_lines:
        theatre, blocked = position.theatre, _blocked(position, ALLIED)
        roads = theatre.road_links.spread(_packed(theatre.board, theatre.places_besides(position.state.held)), blocked)
        reach = position.tables.supply.allied_range
        position.supply_lines[()] = theatre.links[ALLIED].spread(roads.bits, blocked, reach)
    return position.supply_lines[()]


def cut_off(position: Position, side: Side) -> frozenset[str]:
    """The units that move at half."""
    if side == ALLIED:
        supplied, stacks = allied_lines(position), position.census[side].stacks
        return frozenset([id for hex, stack in stacks.items() if hex not in supplied for id in stack])
    if is_free(position):
        return frozenset()
    return frozenset(id for id in position.units(side) if communist(position, id) == "unsupplied")


def attack_share(position: Position, id: str, using: str = "") -> float:
    """How much of its attack strength a unit has."""
    if position.theatre.side_of[id] == ALLIED:
        return 1 if allied(position, id) else 0.5
    return {"attack supply": 1, "general supply": 0.5, "unsupplied": 0}[communist(position, id, using)]


@lru_cache(maxsize=64)
def _packed(board: Board, hexes: frozenset[Hex]) -> int:
    return board.bitboard.pack(hexes)


def _blocked(position: Position, side: Side) -> int:
    """The enemy's counters and places, and his zones of control where no real friend stands."""
    if side not in position.supply_blocks:
        theatre, enemy, stacks = position.theatre, opponent(side), position.census[side].stacks
        places = position.state.held if side == ALLIED else theatre.places_besides(position.state.held)
        zone = position.zoc(enemy)
        manned = frozenset([hex for hex in stacks if hex in zone and not theatre.dummies.issuperset(stacks[hex])])
        counters, towns, zones, friends = [
            _packed(theatre.board, hexes) for hexes in (position.hexes(enemy), places, zone, manned)
        ]
        position.supply_blocks[side] = counters | towns | (zones ^ friends)
    return position.supply_blocks[side]
