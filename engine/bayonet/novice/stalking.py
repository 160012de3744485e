"""The Communist novice in the campaign: close in under cover, mass on whatever is weak, and melt away again."""

from collections.abc import Collection, Iterable
from random import Random

from engine.bayonet import arrival, movement
from engine.bayonet.model.position import Position
from engine.bayonet.planning import forecast, raids
from engine.bayonet.planning.trial_orders import TrialOrders
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import spread
from engine.core.orders import Order
from engine.core.sides import ALLIED, COMMUNIST

_SAFE = 9
"""Headquarters keep this far from the enemy."""


class _Ground:
    """Where a stack would like to be. A dummy wants what a battalion wants, so that its marker behaves like one."""

    def __init__(self, position: Position, rng: Random) -> None:
        self.position, self.rng = position, rng
        self.to_enemy = spread(sorted(position.stacks[ALLIED]), position.board.neighbours, limit=_SAFE)

    def prey(self, origin: Hex) -> Hex:
        """The nearest enemy, with an allowance for one that is weak or stands on one of our chits."""
        position, theatre = self.position, self.position.theatre
        drawn = position.state.chits.get(COMMUNIST, ())
        wanted = {hex for id in drawn if theatre.chits[id].hold for hex in theatre.chit_places[id]}
        enemy = position.stacks[ALLIED]

        def effort(hex: Hex) -> float:
            return (
                position.board.grid.distance(origin, hex) + position.strength(enemy.get(hex, ())) - 8 * (hex in wanted)
            )

        return min(sorted({*enemy, *wanted}), key=effort, default=origin)

    def best(self, ids: list[str], hexes: Iterable[Hex], prey: Hex) -> list[Hex]:
        position, theatre = self.position, self.position.theatre
        hurt = 2 * sum(position.is_reduced(id) or position.is_fatigued(id) for id in ids) > len(ids)
        shy = ids[0] in theatre.staffs
        ring = 6 if hurt else 3 if ids[0] in theatre.guns else 2

        def appeal(hex: Hex) -> float:
            near = self.to_enemy.get(hex, _SAFE)
            drawn = 0.5 * near if shy else -0.7 * abs(position.board.grid.distance(hex, prey) - ring)
            return (
                1.2 * position.cover(hex) + drawn - 9 * (near < 2) - 3 * (hex in theatre.objectives) + self.rng.random()
            )

        return sorted(hexes, key=appeal, reverse=True)


def _parties(position: Position, ids: Iterable[str]) -> list[list[str]]:
    """Those that keep together: alike in kind, and in one hex or one formation. Each dummy goes alone."""
    theatre, parties = position.theatre, dict[object, list[str]]()
    for id in ids:
        unit, piece = theatre.units[id], position.state.pieces.get(id)
        where = piece.hex if piece else (unit.formation, repr(unit.zone))
        key = id if id in theatre.dummies else (unit.kind, where, position.is_fatigued(id))
        parties.setdefault(key, []).append(id)
    size = position.theatre.stack_size
    return [party[n : n + size] for party in parties.values() for n in range(0, len(party), size)]


def set_up(sketch: TrialOrders, rng: Random, units: Collection[str]) -> TrialOrders:
    ground, theatre = _Ground(sketch.position, rng), sketch.position.theatre
    for ids in _parties(sketch.position, (id for id in arrival.waiting(sketch.position) if id in units)):
        position = sketch.position
        sites = arrival.sites(position, tuple(ids))
        if ids[0] in theatre.dummies:
            real = rng.choice(sorted(position.markers) or sites)
            sites = [hex for hex in sites if position.board.grid.distance(hex, real) <= 5] or sites
        sites = [hex for hex in sites if hex not in position.markers] or sites
        for hex in ground.best(ids, sites, ground.prey(rng.choice(sites)))[:1] if sites else ():
            sketch.give(Order("place", {"units": tuple(ids), "at": hex}))
    for id in arrival.due(sketch.position):
        for hex in arrival.sites(sketch.position, (id,))[: id in units]:
            sketch.give(Order("place", {"units": (id,), "at": hex}))
    return sketch


def plan(sketch: TrialOrders, rng: Random, units: Collection[str]) -> TrialOrders:
    theatre = sketch.position.theatre
    for ids in _parties(sketch.position, (id for id in arrival.placeable(sketch.position) if id in units)):
        if sites := arrival.sites(sketch.position, tuple(ids)):
            sketch.give(Order("place", {"units": tuple(ids), "at": rng.choice(sites)}))
    pool = [id for id in movement.unmoved(sketch.position) if id in units]
    _seize(sketch, pool)
    sketch = _mass(sketch, pool)
    ground = _Ground(sketch.position, rng)
    for ids in _parties(sketch.position, pool):
        position, origin = sketch.position, sketch.position.hex(ids[0])
        reach = set(movement.reach(position, ids[0])).intersection(*(movement.reach(position, id) for id in ids[1:]))
        open = (
            hex for hex in ground.best(ids, [origin, *sorted(reach)], ground.prey(origin)) if position.fits(ids, hex)
        )
        apart = bool(theatre.hiding) and ids[0] in theatre.dummies
        hex = next((hex for hex in open if not (apart and position.stack(COMMUNIST, hex))), origin)
        if hex != origin:
            sketch.give(Order("move", {"units": tuple(ids), "to": hex}))
    return sketch


def _seize(sketch: TrialOrders, pool: list[str]) -> None:
    """Hold, or walk into, an empty place that may win the game."""
    theatre = sketch.position.theatre
    drawn = sketch.position.state.chits.get(COMMUNIST) or theatre.chits
    for hex in dict.fromkeys(hex for id in drawn if theatre.chits[id].hold for hex in theatre.chit_places[id]):
        position, distance = sketch.position, sketch.position.board.grid.distance
        near = (id for id in pool if id in theatre.fighters and distance(position.hex(id), hex) <= 9)
        for id in sorted(near, key=lambda id: position.hex(id) != hex) if not position.stack(ALLIED, hex) else ():
            if position.hex(id) == hex or sketch.march(id, [hex]):
                pool.remove(id)


def _mass(sketch: TrialOrders, pool: list[str]) -> TrialOrders:
    position = sketch.position
    enemy, distance, worth = position.stacks[ALLIED], position.board.grid.distance, position.theatre.worth
    for hex in sorted(enemy, key=lambda hex: (position.strength(enemy[hex]) / (1 + worth(enemy[hex][0])), hex)):
        near = [id for id in pool if distance(position.hex(id), hex) <= 8]
        trial = sketch.fork()
        force = raids.muster(trial, hex, near, or_near=False)
        origins = [trial.position.hex(id) for id in force]
        # Attackers stay in the open for the enemy's turn, and that has a price too.
        if force and forecast.best(trial.position, hex, force, origins).gain > 0.4:
            sketch = trial
            pool[:] = [id for id in pool if id not in force]
    return sketch
