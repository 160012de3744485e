"""Answers to a player's questions about a unit or a hex."""

from engine.bayonet import fire, observation, odds
from engine.bayonet.model.position import Position
from engine.bayonet.model.tables import as_printed
from engine.core.geometry.hexes import Hex
from engine.core.sides import SIDES
from engine.core.text import counted, number


def on_unit(position: Position, id: str) -> list[str]:
    theatre, unit = position.theatre, position.theatre.units[id]
    if id in theatre.dummies:
        return ["It shows the enemy a marker, and moves as a company does. Once found, it returns to your hand."]
    by = " by vehicle" if theatre.is_cm(id) else ""
    moves = f"movement {unit.movement}{by}" if unit.movement else "moved only by Chinook"
    steps = counted(position.steps([id]), "step")
    lines = [f"Strength {position.strength([id])}, efficiency {position.efficiency(id)}, {moves}; {steps} left."]
    if id in theatre.guns:
        shots = counted(fire.shots_left(position, id), "shot")
        lines.append(
            f"It fires {unit.ratings['fire']} up to {unit.ratings['range']} hexes, and has {shots} left this turn."
        )
    if position.is_fatigued(id):
        lines.append("It is fatigued: it cannot attack, react or refuse, moves at half, and has lost 1 efficiency.")
    if id in theatre.patrols and theatre.hiding:
        lines.append(f"Its patrols search every marker within {theatre.hiding.patrol_range} hexes.")
    if turn := unit.ratings.get("leaves"):
        lines.append(f"It is withdrawn as turn {turn} opens, or once it is out of contact after that.")
    if unit.formation:
        lines.append(f"It can be ordered with the rest of its formation, as {unit.formation}.")
    return lines


def on_hex(position: Position, hex: Hex) -> list[str]:
    if hex not in position.board:
        return ["It is not in play."]
    theatre, ground = position.theatre, position.theatre.ground[hex]
    maneuver = number(as_printed(position.tables.maneuver, ground.maneuver))
    assault = number(as_printed(position.tables.assault, ground.assault))
    vehicles = f"vehicles {number(ground.cm)}" if ground.cm else "vehicles cannot enter"
    lines = [
        f"Off the road, entering costs foot units {number(ground.foot)}, and {vehicles}.",
        f"Cover {position.cover(hex)}. Attackers add {maneuver} in maneuver, and {assault} in assault.",
        *(f"Maneuver shifts {number(by, signed=True)}." for by in odds.ground_shifts(position, hex, [hex]).values()),
        "Helicopters can land." if hex in theatre.landings else "Helicopters cannot land.",
    ]
    if theatre.hiding and hex in theatre.home:
        lines.append(f"A patrol or an observer finds a marker here on {observation.needs(position, hex)} or less.")
    lines += [
        f"{id.upper()} was last seen here, on turn {seen.turn}."
        for id, seen in position.state.sightings.items()
        if seen.hex == hex
    ]
    if hex in position.state.forts:
        lines.append("It is fortified until an Allied unit enters: its defenders ignore retreats.")
    return lines + [
        f"It is in the {side.title()} side's zone of control." for side in SIDES if hex in position.zoc(side)
    ]
