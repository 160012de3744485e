"""One order against a hex that drafts the lift, the preparation and the attack."""

from collections.abc import Collection, Sequence
from typing import Any

from engine.bayonet import arrival, aviation, declarations, fire, forecast, movement, verbs
from engine.bayonet.play import Play
from engine.bayonet.position import Position
from engine.bayonet.state import MOVEMENT, Fire
from engine.core.actions import Action, labels
from engine.core.errors import Illegal
from engine.core.hexes import Hex
from engine.core.orders import Order
from engine.core.ruleset import Preview
from engine.core.sides import ALLIED, opponent

_STAGING = 4
"""A unit that cannot get next to its target lands this near, and closes next turn."""
_OVERMATCH, _MOST_COMPANIES = 2.7, 8
"""How many times the defence's strength a raid brings, and in how many companies at most."""


def is_shelled(position: Position, hex: Hex) -> bool:
    """It is open ground, within range of an enemy battery."""
    theatre, distance = position.theatre, position.board.grid.distance
    guns = (id for id in position.units(opponent(position.side)) if id in theatre.guns)
    return position.cover(hex) < 2 and any(
        distance(position.hex(id), hex) <= theatre.units[id].ratings["range"] for id in guns
    )


class Sketch:
    """Orders tried out on a copy of a position. None of them rolls, so what works here works on the table."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.orders: list[Order] = []

    def give(self, order: Order) -> bool:
        theatre, action = self.position.theatre, _PLAIN[order.verb]
        try:
            plan = action.check(self.position, order)
        except Illegal:
            return False
        play = Play(theatre, self.position.state)
        action.perform(play, plan)
        self.position = Position(theatre, play.state, self.position.routes)
        self.orders += play.orders or [order]
        return True

    def fork(self) -> "Sketch":
        twin = Sketch(self.position)
        twin.orders = list(self.orders)
        return twin

    def march(self, id: str, hexes: Sequence[Hex]) -> bool:
        """Move a unit to the first of these hexes that it can reach."""
        position = self.position
        if id not in movement.unmoved(position):
            return False
        reach = set(movement.reach(position, id))
        hex = next((hex for hex in hexes if hex in reach and position.fits((id,), hex)), None)
        return bool(hex and self.give(Order("move", {"units": (id,), "to": hex})))

    def lift(self, id: str, hexes: Sequence[Hex]) -> bool:
        position = self.position
        if id not in aviation.liftable(position):
            return False
        enemy, landings = position.stacks[opponent(ALLIED)], position.theatre.landings
        hex = next((hex for hex in hexes if hex in landings and hex not in enemy and position.fits((id,), hex)), None)
        return bool(hex and self.give(Order("lift", {"units": (id,), "to": hex})))

    def bring(self, id: str, target: Hex, *, or_near: bool = True) -> bool:
        """Put a company next to a target, or a battery in range of it."""
        position, grid = self.position, self.position.board.grid
        if id in position.theatre.guns:
            reach, enemies = position.theatre.units[id].ratings["range"], position.stacks[opponent(position.side)]
            if id in position.state.pieces and grid.distance(position.hex(id), target) <= reach:
                return True
            hexes = sorted(hex for hex in grid.within(target, reach) if hex in position.board)
            hexes.sort(
                key=lambda hex: (-min(4, *(grid.distance(hex, each) for each in enemies)), grid.distance(hex, target))
            )
            return self.march(id, hexes) or self.lift(id, hexes)
        beside = position.board.neighbours[target]
        # Cover keeps the enemy's shells off, and few hexes keep an attack coordinated.
        posts = sorted(
            beside,
            key=lambda hex: (position.cover(hex) < 2, not position.stack(position.side, hex), -position.cover(hex)),
        )
        if id in position.state.pieces and position.hex(id) in beside:
            if position.cover(position.hex(id)) < 2:
                self.march(id, [hex for hex in posts if position.cover(hex) > 1])
            return True
        if self.march(id, posts) or self.lift(id, posts):
            return True
        near = sorted(
            grid.within(target, _STAGING), key=lambda hex: (is_shelled(position, hex), grid.distance(hex, target), hex)
        )
        far = id not in position.state.pieces or grid.distance(position.hex(id), target) > _STAGING
        return or_near and far and self.lift(id, near)


def free(position: Position) -> list[str]:
    return list(dict.fromkeys([*movement.unmoved(position), *aviation.liftable(position)]))


def muster(sketch: Sketch, target: Hex, pool: Collection[str], *, or_near: bool = True) -> list[str]:
    """Bring the handiest companies until there are enough: first those that can walk, then the strongest by air."""
    position, distance = sketch.position, sketch.position.board.grid.distance
    wanted = max(12, _OVERMATCH * position.strength(position.stack(opponent(position.side), target)) + 2)

    def handiness(id: str) -> tuple[int, int, int]:
        away = distance(position.hex(id), target) if id in position.state.pieces else 99
        walks = away <= 1 or (
            away <= 12
            and id in movement.unmoved(position)
            and any(distance(hex, target) == 1 for hex in movement.reach(position, id))
        )
        return (min(away, 2) if walks else 3), -position.strength([id]), -position.efficiency(id)

    force: list[str] = []
    for id in sorted(
        (id for id in pool if id in position.theatre.fighters and not position.is_fatigued(id)), key=handiness
    ):
        if position.strength(force) >= wanted or len(force) == _MOST_COMPANIES:
            break
        if sketch.bring(id, target, or_near=or_near):
            force.append(id)
    return force


def _check_target(position: Position, order: Order) -> Hex:
    hex = order.one("target")
    if hex not in position.stacks[opponent(position.side)]:
        raise Illegal(f"There is no enemy in {position.board.name(hex)}. Move or lift a unit into it instead.")
    return hex


def _spare(position: Position, target: Hex) -> list[str]:
    """The companies that a raid may take: not one that holds an objective, or faces another raid's target."""
    side, fighters = position.side, position.theatre.fighters
    busy = {id for hex in position.theatre.objectives for id in position.stack(side, hex)[-1:]}
    busy |= {id for hex in position.state.prepared if hex != target for id in position.beside(side, hex)}
    able = dict.fromkeys([*position.beside(side, target), *free(position)])
    return [id for id in able if id not in busy and id in fighters and not position.is_fatigued(id)]


def _check_raid(position: Position, order: Order) -> tuple[Hex, list[Order]]:
    target, sketch, theatre = _check_target(position, order), Sketch(position), position.theatre
    name = position.board.name(target)
    for id in sorted(order.many("units"), key=lambda id: id not in theatre.guns):
        if not sketch.bring(id, target):
            raise Illegal(
                f"{id.upper()} cannot get near {name} this turn, by foot or by the lifts that are left. Leave it out."
            )
    if not order.many("units"):
        if not muster(sketch, target, _spare(position, target)):
            raise Illegal(f"No company can get near {name} this turn. Choose another target, or end the phase.")
        if len(fire.available(sketch.position, position.side, target).guns) < 2:
            any(sketch.bring(id, target) for id in arrival.waiting(sketch.position) if id in theatre.guns)
    if target not in position.state.prepared:
        sketch.give(Order("prepare", {"target": target}))
    if not sketch.orders:
        raise Illegal(
            f"The raid on {name} is already drafted, and has the force that it needs. Name units to add more."
        )
    return target, sketch.orders


def _raid(play: Play, raid: tuple[Hex, list[Order]]) -> None:
    for order in raid[1]:
        action = _PLAIN[order.verb]
        action.perform(play, action.check(play.position(), order))


def _raid_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    theatre, side, target = position.theatre, position.side, partial.one("target")
    enemies, pool = position.stacks[opponent(side)], free(position)

    def comes(id: str, hex: Hex) -> bool:
        return Sketch(position).bring(id, hex)

    if slot == "units":
        return [id for id in pool if id not in partial.many("units") and comes(id, target)] if target in enemies else []
    hexes = [hex for hex in theatre.objectives if hex in enemies] if theatre.special.villages else sorted(enemies)
    fresh = [hex for hex in hexes if hex not in position.state.prepared]
    return [
        hex
        for hex in fresh
        if any(comes(id, hex) for id in sorted(_spare(position, hex), key=position.state.pieces.__contains__))
    ]


def _preview_raid(position: Position, raid: tuple[Hex, list[Order]]) -> Preview:
    target, orders = raid
    groups: dict[str, list[str]] = {}
    for order in orders:
        if order.verb != "prepare":
            groups.setdefault(f"{'by air ' * (order.verb == 'lift')}to {order.one('to')}", []).append(
                order.many("units")[0]
            )
    moves = "; ".join(f"{labels(ids)} {where}" for where, ids in groups.items()) or "the force is in place"
    return Preview(
        f"Raid on {position.board.name(target)}: {moves}. Its fire and attack are drafted when combat opens."
    )


def _check_prepare(position: Position, order: Order) -> Hex:
    if order.one("target") in position.state.prepared:
        raise Illegal(f"An attack on {position.board.name(order.one('target'))} is already being prepared.")
    return _check_target(position, order)


def _prepare(play: Play, hex: Hex) -> None:
    play.state.prepared += (hex,)
    play.orders.append(Order("prepare", {"target": hex}))


def _prepare_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    hexes = sorted(position.stacks[opponent(position.side)])
    return [hex for hex in hexes if hex not in position.state.prepared and position.beside(position.side, hex)]


def plan_fire(sketch: Sketch, attacks: dict[Hex, tuple[list[str], str]], pool: Collection[str]) -> None:
    """Declare attacks, each prepared by a fair share of the fire, up to what the table's last column needs."""
    for number, hex in enumerate(attacks):
        position, left = sketch.position, len(attacks) - number
        most, enough = fire.available(position, position.side, hex), position.tables.fire.columns[-1]
        shells = Fire()
        for id in most.guns:
            if id in pool and fire.total(position, shells) < enough:
                shells = Fire(guns=(*shells.guns, id))
        air = max(0, min(-(-most.air // left), enough - fire.total(position, shells)))
        short = max(0, enough - fire.total(position, shells) - air)
        shells = Fire(
            air, min(-(-most.gunships // left), -(-short // max(1, position.tables.fire.gunship))), shells.guns
        )
        if shells:
            sketch.give(Order("bombard", {"target": hex, **fire.as_args(shells)}))
    for hex, (ids, how) in attacks.items():
        if ids:
            guns = tuple(id for id in fire.available(sketch.position, sketch.position.side, hex).guns if id in pool)
            support = fire.as_args(Fire(guns=guns))
            sketch.give(Order("attack", {"target": hex, "units": tuple(ids), "how": how, **support}))


def draft_prepared(play: Play) -> None:
    """As combat opens. The player can still cancel or add to what is declared."""
    state, hexes = play.state, sorted(play.state.prepared)
    state.prepared = ()
    position = Position(play.theatre, state.copy())
    attacks: dict[Hex, tuple[list[str], str]] = {}
    for hex in hexes:
        taken = {id for ids, _ in attacks.values() for id in ids}
        ids = [id for id in declarations.attackers(position, hex) if id not in taken]
        guns = fire.total(position, fire.available(position, state.side, hex)) // len(hexes)
        attacks[hex] = ids, forecast.best(position, hex, ids, [position.hex(id) for id in ids], guns).how if ids else ""
    sketch = Sketch(position)
    plan_fire(sketch, attacks, play.theatre.units)
    state.attacks, state.strikes = sketch.position.state.attacks, sketch.position.state.strikes


RAID = Action(verbs.RAID, (MOVEMENT,), _check_raid, _raid, _raid_options, _preview_raid)
PREPARE = Action(
    verbs.PREPARE,
    (MOVEMENT,),
    _check_prepare,
    _prepare,
    _prepare_options,
    lambda position, hex: Preview(f"The fire and attack on {position.board.name(hex)} are drafted when combat opens."),
)
_PLAIN: dict[str, Action[Position, Play, Any]] = {
    action.verb.name: action
    for action in (arrival.PLACE, movement.MOVE, aviation.LIFT, PREPARE, declarations.ATTACK, declarations.BOMBARD)
}
