"""Answers to a player's questions about a unit or a hex."""

from engine.bayonet import fire
from engine.bayonet.position import Position
from engine.core.hexes import Hex
from engine.core.sides import SIDES
from engine.core.text import counted, number


def on_unit(position: Position, id: str) -> list[str]:
    theatre, unit = position.theatre, position.theatre.units[id]
    moves = f"movement {unit.movement}{' by vehicle' * theatre.is_cm(id)}" if unit.movement else "moved only by Chinook"
    steps = counted(position.steps([id]), "step")
    lines = [f"Strength {position.strength([id])}, efficiency {position.efficiency(id)}, {moves}; {steps} left."]
    if id in theatre.guns:
        shots = counted(fire.shots_left(position, id), "shot")
        lines.append(
            f"It fires {unit.ratings['fire']} up to {unit.ratings['range']} hexes, and has {shots} left this turn."
        )
    if position.is_fatigued(id):
        lines.append("It is fatigued: it cannot attack, react or refuse, moves at half, and has lost 1 efficiency.")
    if unit.formation:
        lines.append(f"It can be ordered with the rest of its formation, as {unit.formation}.")
    return lines


def on_hex(position: Position, hex: Hex) -> list[str]:
    if hex not in position.board:
        return ["It is not in play."]
    theatre, ground = position.theatre, position.theatre.ground[hex]
    vehicles = f"vehicles {number(ground.cm)}" if ground.cm else "vehicles cannot enter"
    lines = [
        f"Off the road, entering costs foot units {number(ground.foot)}, and {vehicles}.",
        f"Cover {position.cover(hex)}. Attackers add {ground.maneuver} in maneuver, and {ground.assault} in assault.",
        "Helicopters can land." if hex in theatre.landings else "Helicopters cannot land.",
    ]
    if hex in position.state.forts:
        lines.append("It is fortified until an Allied unit enters: its defenders ignore retreats.")
    return lines + [
        f"It is in the {side.title()} side's zone of control." for side in SIDES if hex in position.zoc(side)
    ]
