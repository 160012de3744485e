"""The novice's set-up and movement: hold the objectives, mass against the weakest, and rest the weary."""

from collections.abc import Collection
from random import Random
from typing import NamedTuple

from engine.bayonet import arrival, aviation, fire, movement
from engine.bayonet.model.position import Position
from engine.bayonet.planning import forecast, raids
from engine.bayonet.planning.trial_orders import TrialOrders, is_shelled
from engine.core.geometry.hexes import Hex
from engine.core.orders import Order
from engine.core.sides import opponent


class Drill(NamedTuple):
    """The novice keeps to these figures. The general tries others."""

    mass: float = 1
    """How much strength goes against a hex, as a multiple of a raid's."""
    least_gain: float = 0.1
    """The steps that an attack must be expected to gain."""
    whim: float = 1
    """How many steps of a garrison the choice of targets may overlook."""
    company: float = 1
    """How much a target is favoured for the friends and guns that are near it."""
    covered: float = 5
    """A battery stays where it is if it reaches one of so many targets."""
    staged: float = 3
    """How many companies are flown forward to wait near each target."""


_USUAL = Drill()


def _to_objective(position: Position, hex: Hex) -> int:
    theatre = position.theatre
    goals = [
        each for each in theatre.objectives if each in position.stacks[opponent(position.side)]
    ] or theatre.objectives
    return min((position.board.grid.distance(hex, goal) for goal in goals), default=0)


def set_up(sketch: TrialOrders, rng: Random, units: Collection[str]) -> TrialOrders:
    for id in arrival.waiting(sketch.position):
        position, wanted = sketch.position, 2 if id in sketch.position.theatre.guns else 1
        sites = arrival.sites(position, (id,))
        if id in units and sites:
            whims = {hex: rng.random() + 0.4 * bool(position.stack(position.side, hex)) for hex in sites}
            hex = max(
                sites, key=lambda hex: position.cover(hex) - 2 * abs(_to_objective(position, hex) - wanted) + whims[hex]
            )
            sketch.give(Order("place", {"units": (id,), "at": hex}))
    return sketch


def plan(sketch: TrialOrders, rng: Random, units: Collection[str], drill: Drill = _USUAL) -> TrialOrders:
    for id in arrival.placeable(sketch.position):
        position = sketch.position
        on_foot = not position.theatre.units[id].reserve or position.theatre.is_cm(id)
        if id in units and on_foot and (sites := arrival.sites(position, (id,))):
            sketch.give(
                Order("place", {"units": (id,), "at": min(sites, key=lambda hex: _to_objective(position, hex))})
            )
    pool = [
        id
        for id in dict.fromkeys([*sketch.position.units(sketch.position.side), *raids.free(sketch.position)])
        if id in units
    ]
    _garrison(sketch, pool)
    # The batteries go first, or companies would take the Chinooks that they need.
    hexes = _ripest(sketch.position, rng, pool, drill)
    for id in [id for id in pool if id in sketch.position.theatre.guns]:
        _site_battery(sketch, id, hexes[: round(drill.covered)])
    sketch = _mass(sketch, hexes, pool, drill)
    for hex in hexes if sketch.position.state.turn < sketch.position.theatre.scenario.setup.turns else ():
        _stage(sketch, hex, pool, round(drill.staged))
    for id in pool:
        if id in movement.unmoved(sketch.position) and id not in sketch.position.theatre.guns:
            _close_or_rest(sketch, rng, id)
    return sketch


def _garrison(sketch: TrialOrders, pool: list[str]) -> None:
    """A village needs anybody at all in it. A prize that the enemy wants needs the best that there is."""
    theatre, side = sketch.position.theatre, sketch.position.side
    for hex in theatre.objectives:
        position = sketch.position
        if hex in position.stacks[opponent(side)]:
            continue
        sign, wanted = (
            (1, 1 + bool(position.beside(opponent(side), hex)))
            if theatre.special.villages
            else (-1, position.theatre.stack_size)
        )
        inside = position.stack(side, hex)
        candidates = [id for id in pool if id not in theatre.guns or id in inside]
        candidates.sort(
            key=lambda id: (id not in inside and sign < 0, sign * position.strength([id]), id not in inside)
        )
        if sign > 0 and inside and not aviation.missions(position, "huey"):
            candidates.sort(key=lambda id: id not in inside)
        for id in candidates:
            if wanted and (id in inside or sketch.march(id, [hex]) or sketch.lift(id, [hex])):
                pool.remove(id)
                wanted -= 1


def _ripest(position: Position, rng: Random, pool: list[str], drill: Drill) -> list[Hex]:
    """The enemy's hexes: objectives first, and among them the weakest that friends and guns are nearest to."""
    theatre, side, distance = position.theatre, position.side, position.board.grid.distance
    enemies = position.stacks[opponent(side)]
    hexes = [hex for hex in sorted(enemies) if hex in theatre.objectives or not theatre.special.villages]

    def ripeness(hex: Hex) -> float:
        near = [id for id in pool if id in position.state.pieces and distance(position.hex(id), hex) <= 3]
        help = position.strength(near) / 3 + 0.5 * len(fire.available(position, side, hex).guns)
        return (
            position.steps(enemies[hex])
            - drill.company * help
            - 9 * (hex in theatre.objectives)
            + drill.whim * rng.random()
        )

    return sorted(hexes, key=ripeness)


def _mass(sketch: TrialOrders, hexes: list[Hex], pool: list[str], drill: Drill) -> TrialOrders:
    theatre, side, turn = sketch.position.theatre, sketch.position.side, sketch.position.state.turn
    for hex in hexes:
        trial = sketch.fork()
        force = raids.muster(trial, hex, pool, or_near=turn < theatre.scenario.setup.turns, mass=drill.mass)
        position = trial.position
        origins = [position.hex(id) for id in force]
        guns = fire.total(position, fire.available(position, side, hex)) // 2 if theatre.special.villages else 0
        if force and forecast.best(position, hex, force, origins, guns).gain > drill.least_gain:
            sketch = trial
            pool[:] = [id for id in pool if id not in force]
    return sketch


def _stage(sketch: TrialOrders, target: Hex, pool: list[str], companies: int) -> None:
    """Lifts that are left bring the Ready box forward, within a march of a target that nobody is watching."""
    position, grid = sketch.position, sketch.position.board.grid
    if not any(grid.distance(hex, target) <= 4 for hex in position.stacks[position.side]):
        hexes = sorted(
            grid.within(target, 4),
            key=lambda hex: (
                is_shelled(position, hex),
                grid.distance(hex, target) < 2,
                grid.distance(hex, target),
            ),
        )
        for id in [id for id in pool if id in position.theatre.fighters and id not in position.state.pieces][
            :companies
        ]:
            sketch.lift(id, hexes)


def _site_battery(sketch: TrialOrders, id: str, targets: list[Hex]) -> None:
    position = sketch.position
    goals = list(targets)
    reach, distance = position.theatre.units[id].ratings["range"], position.board.grid.distance
    if id in position.state.pieces and any(distance(position.hex(id), hex) <= reach for hex in goals):
        return
    goals.sort(key=lambda hex: len(fire.available(position, position.side, hex).guns))
    if not any(sketch.bring(id, hex) for hex in goals[:2]) and id in movement.unmoved(position):
        sketch.march(id, sorted(movement.reach(position, id), key=lambda hex: max(4, _to_objective(position, hex))))


def _close_or_rest(sketch: TrialOrders, rng: Random, id: str) -> None:
    """Draw near the objective, in cover and out of contact, where fatigue can pass."""
    position = sketch.position
    enemy, origin = opponent(position.side), position.hex(id)
    contact = {near for hex in position.stacks[enemy] for near in position.board.neighbours[hex]}
    shy = 2 if position.is_fatigued(id) or position.strength([id]) <= 2 else 0.6

    def appeal(hex: Hex) -> float:
        company = 0.5 * bool([other for other in position.stack(position.side, hex) if other != id])
        company -= 2 * is_shelled(position, hex)
        return 0.8 * position.cover(hex) + company - shy * (hex in contact) - 0.7 * max(2, _to_objective(position, hex))

    hexes = [origin, *(hex for hex in movement.reach(position, id) if position.fits((id,), hex))]
    best = max(hexes, key=lambda hex: appeal(hex) + 0.2 * rng.random())
    if best != origin:
        sketch.march(id, [best])
