"""The next attack, or the next bombardment. The novice plans again after every roll."""

from collections.abc import Collection
from random import Random

from engine.core.geometry.hexes import Hex
from engine.core.orders import Order, Value
from engine.core.sides import ALLIED, COMMUNIST
from engine.tet import bombardment, combat, supply
from engine.tet.model import results
from engine.tet.model.position import Position
from engine.tet.model.state import Strike
from engine.tet.novice import worth
from engine.tet.novice.assaults import Candidate, Planner


def next_attack(position: Position, rng: Random, units: Collection[str]) -> list[Order]:
    side, pieces = position.side, position.state.pieces
    able = combat.mobile_attackers(position, units)

    def strength(id: str, using: str) -> float:
        return position.attack(id) * supply.attack_share(position, id, using)

    depot = {}
    for hex, ids in able.items():
        choices = ["", *(id for id in combat.depots(position, ids) if id in units)]
        depot[hex] = max(choices, key=lambda using: sum(strength(id, using) for id in ids))
    planner = Planner(position, side, rng, lambda id, target: strength(id, depot[target]))
    ready = dict.fromkeys(id for ids in able.values() for id in ids)
    assaults = list(planner.assaults((Candidate(id, {pieces[id].hex: 0}) for id in ready), able, whim=0))
    if not assaults:
        return []
    hex, busy = assaults[0].target, {id for assault in assaults for id in assault.posts}

    def gain(ids: list[str], using: str) -> float:
        total = sum(strength(id, using) for id in ids)
        return worth.of_attack(position, side, hex, ids, [pieces[id].hex for id in ids], total)

    ids = list(assaults[0].posts)
    spare = [id for id in able[hex] if id not in busy]
    ids = max((ids + spare[:count] for count in range(len(spare) + 1)), key=lambda ids: gain(ids, depot[hex]))
    args: dict[str, Value] = {"target": hex, "units": tuple(ids)}
    if gain(ids, depot[hex]) > gain(ids, ""):
        args["using"] = depot[hex]
    return [Order("attack", args)]


def next_strike(position: Position, rng: Random, units: Collection[str]) -> list[Order]:
    table, best, orders = position.tables.bombardment, 0.0, []
    for hex in bombardment.targets(position):
        gains = _strike_gains(position, hex)
        price = position.tables.victory.town_bombarded * (hex in position.theatre.towns)
        for points in table.columns:
            naval = min(bombardment.naval_left(position, hex), points // max(1, table.naval_points))
            strike = Strike(hex, points - naval * table.naval_points, naval)
            column = bombardment.column(position, strike)
            if strike.air > bombardment.air_left(position) or column < 0:
                continue
            falls = bombardment.falls(position, strike)
            gain = sum(gains[results.strike_like(each)] for each in falls) / len(falls) - price
            merit = gain / (strike.air + 1.5 * naval + 1)
            if merit > best:
                fire = {arm: count for arm, count in (("air", strike.air), ("naval", naval)) if count}
                best, orders = merit, [Order("bombard", {"target": hex, **fire})]
    return orders


def _strike_gains(position: Position, hex: Hex) -> dict[str, float]:
    defenders = position.fighters(COMMUNIST, hex)
    unseen = position.state.contacts.get(hex, (0, 0))[0]
    losses = [worth.of_loss(position, id) for id in defenders] + [1.5 * worth.REAL] * unseen
    attackable = hex in position.zoc(ALLIED)
    softened = 0.3 * (sum(losses) + worth.of_place(position, ALLIED, hex)) if attackable else 0.1 * sum(losses)
    return {"-": 0, "D": softened, "L": softened + min(losses, default=0.3)}
