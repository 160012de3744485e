"""The Allied novice in the campaign: guard what matters, search, and bring guns and battalions to what is found."""

from collections.abc import Collection
from random import Random

from engine.bayonet import arrival, fire, movement, observation
from engine.bayonet.model.position import Position
from engine.bayonet.planning import forecast, raids
from engine.bayonet.planning.trial_orders import TrialOrders
from engine.core.geometry.hexes import Hex
from engine.core.orders import Order
from engine.core.sides import ALLIED, COMMUNIST

_MARCH = 6
"""About as far as the enemy goes in a day."""


def suspicion(position: Position) -> dict[Hex, float]:
    """How likely each of the enemy's hexes is to be real: more so, near where units were lately seen."""
    state, distance = position.state, position.board.grid.distance
    trails = {(seen.hex, state.turn - seen.turn) for seen in state.sightings.values()}
    likely = {
        hex: 0.5 + 0.4 * any(distance(hex, last) <= 3 * age and age <= 2 for last, age in trails)
        for hex in sorted(position.markers)
    }
    return likely | dict.fromkeys(sorted(position.stacks[COMMUNIST]), 1.0)


def _near(position: Position, enemy: dict[Hex, float], hex: Hex, radius: int) -> float:
    return sum(weight for other, weight in enemy.items() if position.board.grid.distance(hex, other) <= radius)


def plan(sketch: TrialOrders, rng: Random, units: Collection[str]) -> TrialOrders:
    theatre, enemy = sketch.position.theatre, suspicion(sketch.position)
    for id in arrival.placeable(sketch.position):
        if id in units and (theatre.is_cm(id) or not theatre.units[id].reserve):
            for hex in arrival.sites(sketch.position, (id,))[:1]:
                sketch.give(Order("place", {"units": (id,), "at": hex}))
    pool = [id for id in dict.fromkeys([*sketch.position.units(ALLIED), *raids.free(sketch.position)]) if id in units]
    _garrison(sketch, enemy, pool)
    _site_batteries(sketch, enemy, pool)
    sketch = _strike(sketch, rng, enemy, pool)
    _gather(sketch, enemy, pool)
    _search(sketch, rng, enemy)
    return sketch


def _garrison(sketch: TrialOrders, enemy: dict[Hex, float], pool: list[str]) -> None:
    """The more markers near a place, the more must stay in it. Those that are in it come first, then the ARVN."""
    theatre, distance = sketch.position.theatre, sketch.position.board.grid.distance
    threats = {hex: _near(sketch.position, enemy, hex, _MARCH + 2) for hex in theatre.objectives if hex not in enemy}
    for hex in sorted(threats, key=threats.__getitem__, reverse=True):
        position = sketch.position
        wanted, pieces = min(position.theatre.stack_size, 1 + round(2 * threats[hex])), position.state.pieces
        spare = (id for id in pool if id in theatre.fighters)
        away = {id: distance(pieces[id].hex, hex) if id in pieces else 9 for id in spare}
        for id in sorted(away, key=lambda id: (away[id] > 0, theatre.worth(id), away[id])):
            holds = (
                id in pieces
                and pieces[id].hex in threats
                and away[id]
                and len(position.stack(ALLIED, pieces[id].hex)) < 3
            )
            if wanted and not holds and (not away[id] or sketch.march(id, [hex]) or sketch.lift(id, [hex])):
                pool.remove(id)
                wanted -= 1


def _site_batteries(sketch: TrialOrders, enemy: dict[Hex, float], pool: list[str]) -> None:
    """In range of the most markers, and as far as can be from the nearest."""
    theatre, distance = sketch.position.theatre, sketch.position.board.grid.distance
    for id in [id for id in pool if id in theatre.guns] if enemy else ():
        position, reach = sketch.position, theatre.units[id].ratings["range"]
        here = [position.hex(id)] if id in position.state.pieces else []

        def appeal(hex: Hex, reach: int = reach, here: list[Hex] = here, position: Position = position) -> float:
            nearest = min(distance(hex, other) for other in enemy)
            danger = 1.5 * _near(position, enemy, hex, _MARCH - 2)
            company = hex in here or bool(position.stack(ALLIED, hex))
            return min(4, _near(position, enemy, hex, reach)) - danger - 0.2 * abs(nearest - reach) + company

        walks = id in movement.unmoved(position)
        hexes = movement.reach(position, id) if walks else _landings_near(position, enemy, reach)
        ranked = sorted([*here, *hexes], key=appeal, reverse=True)
        better = ranked[: ranked.index(here[0])] if here else ranked
        if not sketch.march(id, better):
            sketch.lift(id, better)
        pool.remove(id)


def _landings_near(position: Position, enemy: dict[Hex, float], radius: int) -> list[Hex]:
    return sorted(
        position.theatre.landings.intersection(
            near for hex in enemy for near in position.board.grid.within(hex, radius)
        )
    )


def _strike(sketch: TrialOrders, rng: Random, enemy: dict[Hex, float], pool: list[str]) -> TrialOrders:
    """Mass on units that are in view, if it pays, and then on the likeliest marker that has few friends near."""
    position = sketch.position
    crowds = {hex: _near(position, enemy, hex, 4) for hex in enemy if hex in position.theatre.home}
    order = sorted(
        crowds, key=lambda hex: crowds[hex] - 4 * enemy[hex] - 9 * (hex in position.theatre.objectives) + rng.random()
    )
    probes = 1
    for hex in order[:6]:
        trial, seen = sketch.fork(), hex not in position.markers
        if not seen and not probes:
            continue
        force = raids.muster(trial, hex, pool, or_near=False)
        after = trial.position
        if seen:
            guns = fire.total(after, fire.available(after, ALLIED, hex)) // 2
            pays = bool(force) and forecast.best(after, hex, force, [after.hex(id) for id in force], guns).gain > 0
        else:
            pays = after.strength(force) >= 11 and crowds[hex] <= 2.5
        if pays:
            sketch, probes = trial, probes - (not seen)
            pool[:] = [id for id in pool if id not in force]
    return sketch


def _gather(sketch: TrialOrders, enemy: dict[Hex, float], pool: list[str]) -> None:
    """Nobody is left alone near the enemy: the rest join the guns, or one another."""
    theatre = sketch.position.theatre
    for id in (id for id in pool if id in theatre.fighters):
        position = sketch.position
        stacks, here = position.stacks[ALLIED], position.state.pieces.get(id)

        def appeal(
            hex: Hex, id: str = id, position: Position = position, stacks: dict[Hex, list[str]] = stacks
        ) -> float:
            others = [other for other in stacks[hex] if other != id]
            guards = 2 * (not theatre.guns.isdisjoint(others))
            watch = id in theatre.patrols and _near(position, enemy, hex, 3) > 0
            return guards + bool(others) + watch + 0.3 * position.cover(hex) - 2 * bool(position.beside(COMMUNIST, hex))

        ranked = sorted((hex for hex in sorted(stacks) if position.fits((id,), hex)), key=appeal, reverse=True)
        better = [hex for hex in ranked if appeal(hex) > (appeal(here.hex) + 0.5 if here else 2.5)]
        if not sketch.march(id, better):
            sketch.lift(id, better)


def _search(sketch: TrialOrders, rng: Random, enemy: dict[Hex, float]) -> None:
    """Look where a find is likeliest, and can be shelled."""
    position = sketch.position
    worth = {
        hex: enemy[hex]
        * observation.needs(position, hex)
        * (1 + 0.2 * len(fire.available(position, ALLIED, hex).guns))
        / position.cover(hex)
        * (0.7 + 0.6 * rng.random())
        for hex in observation.searchable(position)
        if not position.beside(ALLIED, hex)
    }
    for _ in range(observation.flights_left(position) if worth else 0):
        hex = max(worth, key=worth.__getitem__)
        worth[hex] *= 0.5
        sketch.give(Order("observe", {"target": (hex,)}))
