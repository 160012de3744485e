"""Bombardment: offensive, in support, and in defence."""

from collections.abc import Sequence
from typing import Literal

from engine.bayonet import aviation, hiding, losses, odds
from engine.bayonet.model.events import Fired
from engine.bayonet.model.position import Position
from engine.bayonet.model.state import Fire, Question
from engine.bayonet.model.transition import Transition
from engine.core.actions import besides
from engine.core.errors import Illegal
from engine.core.geometry.hexes import Hex
from engine.core.orders import Order, Value
from engine.core.sides import ALLIED, COMMUNIST, Side, opponent
from engine.core.text import counted

Purpose = Literal["bombardment", "support", "defensive-fire"]


def of_order(order: Order) -> Fire:
    return Fire(order.number("air"), order.number("gunships"), order.many("guns"))


def as_args(fire: Fire) -> dict[str, Value]:
    args: dict[str, Value] = {"air": fire.air, "gunships": fire.gunships, "guns": fire.guns}
    return {name: value for name, value in args.items() if value}


def _promised(position: Position) -> list[Fire]:
    state = position.state
    return (
        [*state.strikes.values(), *[attack.support for attack in state.attacks]]
        if state.attacks or state.strikes
        else []
    )


def air_left(position: Position) -> int:
    left = position.state.air
    for fire in _promised(position):
        left -= fire.air
    return left


def gunships_left(position: Position) -> int:
    left = len(aviation.missions(position, "gunship"))
    for fire in _promised(position):
        left -= fire.gunships
    return left


def shots_left(position: Position, id: str) -> int:
    promised = 0
    for fire in _promised(position):
        promised += id in fire.guns
    return position.tables.fire.shots - position.state.shots.get(id, 0) - promised


def _loaded(position: Position, side: Side) -> list[str]:
    guns, grounded, units = position.theatre.guns, position.state.grounded, position.census[side].units
    return [id for id in units if id in guns and id not in grounded and shots_left(position, id) > 0]


def _bearing(position: Position, guns: Sequence[str], hex: Hex) -> tuple[str, ...]:
    units, pieces, distance = position.theatre.units, position.state.pieces, position.board.grid.distance
    return tuple([id for id in guns if distance(pieces[id].hex, hex) <= units[id].ratings["range"]])


def available(position: Position, side: Side, hex: Hex) -> Fire:
    """All that a side could fire at a hex."""
    guns = _bearing(position, _loaded(position, side), hex)
    return Fire(air_left(position), gunships_left(position), guns) if side == ALLIED else Fire(guns=guns)


def within_range(position: Position, side: Side, hexes: list[Hex]) -> list[Hex]:
    """Those of some hexes at which any fire is available."""
    if not hexes or (side == ALLIED and (air_left(position) or gunships_left(position))):
        return hexes
    guns = _loaded(position, side)
    return [hex for hex in hexes if _bearing(position, guns, hex)] if guns else []


def check(position: Position, hex: Hex, fire: Fire) -> None:
    most = available(position, position.side, hex)
    if fire.air > most.air:
        raise Illegal(f"You have {counted(most.air, 'air point')} left this turn. Use no more than that.")
    if fire.gunships > most.gunships:
        raise Illegal(f"You have {counted(most.gunships, 'gunship mission')} left this turn. Use no more than that.")
    for id in fire.guns:
        position.own(id)
        if id not in position.theatre.guns:
            raise Illegal(f"{id.upper()} is not a battery. Leave it out.")
        if id not in most.guns:
            reach = position.theatre.units[id].ratings["range"]
            why = (
                "has no shot left this turn"
                if shots_left(position, id) <= 0 or id in position.state.grounded
                else f"reaches only {reach} hexes"
            )
            raise Illegal(f"{id.upper()} {why}. Leave it out.")


def options(position: Position, hex: Hex, partial: Order, slot: str) -> Sequence[str]:
    if slot == "guns":
        return besides(list(_bearing(position, _loaded(position, position.side), hex)), partial.many("guns"))
    if position.side != ALLIED:
        return []
    return list(map(str, range(1, (air_left(position) if slot == "air" else gunships_left(position)) + 1)))


def is_spotted(position: Position, hex: Hex) -> bool:
    """The solitaire rule: the Allies bombard only near their own units."""
    reach, distance = position.theatre.spotting_range, position.board.grid.distance
    return (
        position.side == COMMUNIST or not reach or any(distance(hex, own) <= reach for own in position.stacks[ALLIED])
    )


def total(position: Position, fire: Fire) -> int:
    guns = sum(position.theatre.units[id].ratings["fire"] for id in fire.guns)
    return fire.air + fire.gunships * position.tables.fire.gunship + guns


def column(position: Position, points: int) -> list[str]:
    """The result for each way that the dice can fall."""
    return position.tables.fire.column(points)


def _deliver(play: Transition, side: Side, hex: Hex, fire: Fire, type: Purpose, cover: int) -> str:
    """Spend the fire, bring it through the air defence, and roll for hits."""
    state = play.state
    state.air -= fire.air
    guns, gunships = tuple(play.alive(fire.guns)), 0
    for id in guns:
        hiding.reveal(play, state.pieces[id].hex, "fire")
    state.shots = state.shots | {id: state.shots.get(id, 0) + 1 for id in guns}
    air = aviation.air_strike(play, hex, fire.air)
    for _ in range(fire.gunships):
        for flight in aviation.missions(play.position(), "gunship")[:1]:
            aviation.fly(play, flight)
            gunships += aviation.run_gauntlet(play, hex, flight) is None
    if not (points := total(play.position(), Fire(air, gunships, guns))):
        return "0"
    dice = play.throw(type, play.tables.fire)
    result = play.tables.fire.result(points, sum(dice))
    fired = Fired(type=type, side=side, hex=hex, fire=points, cover=cover, dice=dice, result=result)
    play.emit(play.cite(fired, 5) if side == COMMUNIST else fired)
    return result


def bombard(play: Transition, hex: Hex, fire: Fire) -> None:
    side, cover = play.state.side, play.position().cover(hex)
    result = _deliver(play, side, hex, fire, "bombardment", cover)
    targets = play.position().stack(opponent(side), hex)
    losses.lose_steps(play, targets, odds.fire_steps(result, cover), bombarded=True)
    losses.fatigue(play, targets, "F" in result)


def support(play: Transition, side: Side, hex: Hex, fire: Fire) -> int:
    """How far fire at a hex shifts a maneuver roll in the firer's favour."""
    cover = play.position().cover(hex)
    result = _deliver(play, side, hex, fire, "support", cover) if fire else "0"
    return play.tables.fire.support(odds.fire_steps(result, cover))


def break_up(play: Transition, side: Side, hex: Hex, assaulting: Sequence[str]) -> None:
    """Defensive bombardment of the units that assault a hex."""
    if fire := in_defence(play, side, hex, "defensive bombardment"):
        cover = play.tables.fire.defensive_cover
        result = _deliver(play, side, hex, fire, "defensive-fire", cover)
        losses.lose_steps(play, assaulting, odds.fire_steps(result, cover), bombarded=True)


def by_policy(position: Position, policy: str, most: Fire) -> Fire:
    """By default the defender fires the batteries, a gunship and a few air points; with `always`, everything."""
    if policy == "never":
        return Fire()
    if policy == "always":
        return most
    return Fire(min(most.air, position.tables.fire.defensive_air), min(most.gunships, 1), most.guns)


def in_defence(play: Transition, side: Side, hex: Hex, purpose: str) -> Fire:
    position = play.position(whole=True)
    most, policy = available(position, side, hex), play.policy(side, "fire")
    if not most or policy == "never":
        return Fire()
    usual = by_policy(position, policy, most)
    words = f"Choose your {purpose} at {play.theatre.board.name(hex)}, or stand without it."
    default = Order("fire", as_args(usual)) if usual else Order("stand", {"at": hex})
    evident = side == ALLIED or bool(position.face_up(most.guns))
    return of_order(play.decide(Question("fire", side, hex, words, (), default), evident=evident))
