"""What units, places and attacks are worth to the novice, in victory points."""

from collections.abc import Sequence

from engine.core.geometry.hexes import Hex
from engine.core.sides import ALLIED, COMMUNIST, Side, opponent
from engine.tet import odds, victory
from engine.tet.model import results
from engine.tet.model.position import Position

REAL = 0.75
"""How often a face-down combat counter is taken to be real."""


def turns_left(position: Position) -> int:
    """After this one."""
    return position.theatre.scenario.setup.turns - max(1, position.state.turn)


def of_loss(position: Position, id: str) -> float:
    """What a loss to this unit costs its side: points now, and strength for the turns to come."""
    future, table = min(1, turns_left(position) / 3), position.tables.victory
    if position.theatre.side_of[id] == ALLIED:
        return 0.1 + 0.22 * position.defence(id) * future
    if id in position.theatre.divisions and not position.is_battlegroup(id):
        return -table.division_lost + future
    return -table.regiment_lost + 0.3 * future if id in position.theatre.fighters else 0.4 * future


def of_place(position: Position, side: Side, hex: Hex) -> float:
    """What a side gains by taking a place now."""
    prize = position.theatre.places.get(hex)
    if not prize or (hex in position.state.held) == (side == COMMUNIST):
        return 0
    rent = victory.rent(position.theatre, hex)
    left = turns_left(position)
    if side == ALLIED:
        return (prize.held - prize.taken) * (0.6 if left else 1.2) + rent * (1 + left / 2) + 0.3
    first = victory.seizure(position.theatre, hex, position.state.turn, position.state.taken)
    return first + (prize.held - prize.taken) * (0.2 if left else 0.5) + rent * (1 if left else 0.5)


def of_attack(
    position: Position, side: Side, hex: Hex, ids: Sequence[str], origins: Sequence[Hex], strength: float
) -> float:
    """The expected gain from an attack, by the table's own chances."""
    enemy, table = opponent(side), position.tables.combat
    defenders = position.fighters(enemy, hex)
    unseen, supplies = position.state.contacts.get(hex, (0, 0))
    defence = odds.defence(position, enemy, hex) + 1.8 * unseen
    prize = of_place(position, side, hex)
    if not defence:
        return prize + 0.3 + 0.2 * supplies
    kill = sum(of_loss(position, id) for id in defenders) + 1.5 * REAL * unseen
    losses = sorted((position.attack(id), of_loss(position, id)) for id in ids)
    owed, exchange = sum(map(position.defence, defenders)) + odds.garrison(position, hex) + unseen, 0.0
    for attack, cost in losses:
        exchange, owed = exchange + cost * (owed > 0), owed - attack
    survivors = owed <= 0 and (len(ids) > 1 or ids[0] in position.theatre.divisions)
    stands = hex in position.garrisoned
    gains = {
        "Ae": -sum(cost for _, cost in losses),
        "Ar": -0.05,
        "Br": 0 if stands else 0.3 * prize,
        "Dr": 0 if stands else prize + 0.15 * kill,
        "Ex": kill - exchange + prize * (1 if survivors else 0.25),
        "De": kill + prize,
    }
    column = odds.on_table(table, strength, defence, odds.shifts(position, side, hex, origins)).column
    falls = table.falls(column, sum(odds.modifiers(position, side, hex, origins).values()))
    blends = {code: results.likeness(table.effect(code)).items() for code in set(falls)}
    worths = {code: sum(share * gains[like] for like, share in blend) for code, blend in blends.items()}
    expected = sum(map(worths.__getitem__, falls)) / len(falls)
    return expected + (position.tables.victory.attack if side == COMMUNIST else 0)
