"""The NVA's script in the solitaire scenario. Its six rules are numbered as the source numbers them.

Rules 2 to 5 are here. In the Allied turn, reactions and last stands (1) are in defence.py and combat.py, fire in
defence (5) in fire.py, and air defence (6) in aviation.py. Ties go to the lowest hex number, then the unit's name.
"""

from engine.bayonet import declarations, fire, movement
from engine.bayonet.play import Play
from engine.bayonet.position import Position
from engine.bayonet.state import Attack, Fire
from engine.core.hexes import Hex
from engine.core.paths import Routes
from engine.core.sides import ALLIED, COMMUNIST

MANEUVER_ODDS, ASSAULT_ODDS, OPEN_GROUND = 4, 2, 2


def _follow(play: Play, rule: int, units: list[str], hex: Hex = "") -> None:
    play.tell("scripted", COMMUNIST, {"rule": rule, "units": units, **({"hex": hex} if hex else {})})


def move(play: Play) -> None:
    start, villages = play.position(), play.theatre.villages
    held = [hex for hex in villages if start.stack(COMMUNIST, hex)]
    afield = sorted((start.hex(id), id) for id in start.units(COMMUNIST) if start.hex(id) not in villages)
    _follow(play, 1, [id for hex in held for id in start.stack(COMMUNIST, hex)])
    moved = []
    for origin, id in afield if held else ():
        position = play.position()
        village = min(held, key=lambda hex: position.board.grid.distance(origin, hex))
        if (goal := _towards(position, id, village)) != origin:
            movement.shift(play, "moved", id, movement.plan(position, id, goal).route)
            moved.append(id)
    if moved:
        _follow(play, 2, moved)


def _towards(position: Position, id: str, village: Hex) -> Hex:
    """The village, if it is in reach and has room; else a hex beside it; else as far on the quickest way as can be."""
    origin, beside = position.hex(id), position.board.neighbours[village]
    open = [hex for hex in movement.reach(position, id) if position.fits((id,), hex)]
    if village in open:
        return village
    if origin in beside:
        return origin
    if near := [hex for hex in open if hex in beside]:
        return min(near, key=lambda hex: (movement.plan(position, id, hex).cost, hex))
    step = movement.stepper(position, id)

    def backwards(hex: Hex) -> list[tuple[Hex, float]]:
        return [(near, cost) for near in position.board.neighbours[hex] if (cost := dict(step(near)).get(hex))]

    left = Routes(village, backwards, goal=origin).cost
    return min((hex for hex in (origin, *open) if hex in left), key=lambda hex: (left[hex], hex), default=origin)


def declare(play: Play) -> None:
    state, villages = play.state, play.theatre.villages
    enemies = sorted(play.position().stacks[ALLIED])
    for hex in enemies:
        position = play.position()
        if position.cover(hex) <= OPEN_GROUND and (shells := fire.available(position, COMMUNIST, hex)):
            state.strikes = {**state.strikes, hex: shells}
            _follow(play, 5, list(shells.guns), hex)
    for hex in enemies:
        position = play.position()
        ids = tuple(sorted(declarations.attackers(position, hex), key=lambda id: (position.hex(id), id)))
        afield = tuple(id for id in ids if position.hex(id) not in villages)
        defence = position.strength(position.stack(ALLIED, hex))
        maneuver = ids if ids and position.strength(ids) >= MANEUVER_ODDS * defence else ()
        assault = afield if afield and position.strength(afield) >= ASSAULT_ODDS * defence else ()
        if maneuver or assault:
            support = fire.available(position, COMMUNIST, hex) if maneuver else Fire()
            state.attacks += (Attack(hex, maneuver, assault, afield, support),)
            for rule, units in ((3, [id for id in maneuver if id not in afield]), (4, list(afield))):
                if units:
                    _follow(play, rule, units, hex)
    if not state.strikes and not state.attacks:
        _follow(play, 0, [])
