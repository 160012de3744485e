"""Answers to a player's questions about a unit or a hex."""

from engine.core.geometry.hexes import Hex
from engine.core.sides import ALLIED, COMMUNIST, SIDES, UMPIRE, Viewer
from engine.core.text import number
from engine.tet import odds, supply, victory
from engine.tet.model.position import Position
from engine.tet.report import places


def on_unit(position: Position, viewer: Viewer, id: str) -> list[str]:
    theatre, unit = position.theatre, position.theatre.units[id]
    kind = "battlegroup" if position.is_battlegroup(id) else unit.kind.replace("-", " ")
    lines = [
        f"A {kind}: attack {position.attack(id)}, defence {position.defence(id)}, movement {position.movement(id)}."
    ]
    if "air" in unit.traits:
        lines.append("It can fly in place of moving.")
    if id not in position.state.pieces:
        return lines
    if theatre.side_of[id] == ALLIED:
        lines.append(
            "It is in supply." if supply.allied(position, id) else "It is unsupplied: attack and movement are halved."
        )
    elif viewer in (COMMUNIST, UMPIRE):
        # Communist supply depends on face-down counters, so nobody else is told.
        if id in theatre.fighters:
            lines.append(f"Its supply: {supply.communist(position, id)}.")
        if victory.is_uncommitted(position, id):
            price = number(position.tables.victory.division_committed, signed=True)
            lines.append(f"Bringing it into {position.tables.home} scores {price}.")
    if id in position.state.acted:
        lines.append("It has acted in this phase.")
    return lines


def on_hex(position: Position, hex: Hex) -> list[str]:
    if hex not in position.board:
        return ["It is not in play."]
    theatre, board, table = position.theatre, position.board, position.tables.movement
    costs = table.place if hex in theatre.places else table.terrain[board.terrain[hex].name]
    lines = [f"Entering costs Communists {number(costs.communist)} and Allies {number(costs.allied)}."]
    if hex not in theatre.home:
        lines = [f"Entering costs {number(costs.communist)}. Allied units cannot enter, attack or bombard it."]
    if hex in board.road_links:
        lines.append(f"Roads lead to {', '.join(map(board.name, board.road_links[hex]))}.")
    if rivers := [near for near in board.neighbours[hex] if (hex, near) in board.unbridged]:
        lines.append(f"A river, with no bridge, lies towards {', '.join(map(board.name, rivers))}.")
    if shift := odds.shifts(position, ALLIED, hex, [hex]).get(board.terrain[hex].name):
        lines.append(f"Attacks on it shift {number(shift, signed=True)}.")
    for cause, added in odds.modifiers(position, ALLIED, hex, [hex]).items():
        lines.append(f"Attacks on it add {number(added, signed=True)} to the roll, for {cause}.")
    if hex in theatre.places:
        lines += places.in_full(theatre, hex, places.his_next_turn(theatre, position.state))
    if hex in theatre.coast and hex in theatre.home:
        lines.append("Naval guns reach it.")
    lines += [
        f"It is in {'an' if side == ALLIED else 'a'} {side.title()} zone of control."
        for side in SIDES
        if hex in position.zoc(side)
    ]
    return lines
