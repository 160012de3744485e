"""The next bombardment: the first of the set of strikes that does most with the air points and ships that are left."""

from collections.abc import Iterator

from engine.core.computer.plans import Advice
from engine.core.geometry.hexes import Hex
from engine.core.orders import Order
from engine.tet import bombardment, supply
from engine.tet.model import results
from engine.tet.model.state import Strike
from engine.tet.staff.brief import Brief
from engine.tet.staff.counterattack import Attack, garrisons

_SILENCED = 0.06
"""What it is worth to keep a point of strength from attacking next turn."""


def next_strike(brief: Brief) -> list[Advice]:
    position = brief.position
    air, naval = bombardment.air_left(position), bombardment.naval_left(position)
    best: dict[tuple[int, int], tuple[float, tuple[tuple[float, Strike], ...]]] = {(0, 0): (0, ())}
    """For each amount of fire, the most that it can gain and the strikes that gain it."""
    for hex in bombardment.targets(position):
        choices = list(_strikes(brief, hex))
        for (flown, shot), (total, strikes) in list(best.items()):
            for gain, strike in choices:
                used = flown + strike.air, shot + strike.naval
                if used[0] <= air and used[1] <= naval and total + gain > best.get(used, (0,))[0]:
                    best[used] = total + gain, (*strikes, (gain, strike))
    _, strikes = max(best.values(), key=lambda each: each[0])
    ranked = [strike for _, strike in sorted(strikes, key=lambda each: -each[0])]
    return [_advice(brief, strike) for strike in (ranked if brief.weights.hasty else ranked[:1])]


def _advice(brief: Brief, strike: Strike) -> Advice:
    faces = _faces(brief, strike)
    hits, losses = 1 - faces.count("-") / len(faces), faces.count("L") / len(faces)
    why = f"To hit {brief.board.name(strike.hex)}: {hits:.0%} to disrupt it, and {losses:.0%} to cause a loss."
    fire = {arm: count for arm, count in (("air", strike.air), ("naval", strike.naval)) if count}
    return Advice(Order("bombard", {"target": strike.hex, **fire}), why)


def _faces(brief: Brief, strike: Strike) -> list[str]:
    return list(map(results.strike_like, bombardment.falls(brief.position, strike)))


def _strikes(brief: Brief, hex: Hex) -> Iterator[tuple[float, Strike]]:
    """Each way of just reaching a column, with what it can be expected to gain."""
    table, gains = brief.tables.bombardment, _gains(brief, hex)
    price = brief.tables.victory.town_bombarded * (hex in brief.theatre.towns)
    for points in table.columns:
        for naval in range(bombardment.naval_left(brief.position, hex) + 1):
            strike = Strike(hex, max(0, points - naval * table.naval_points), naval)
            if faces := _faces(brief, strike):
                yield sum(gains[face] for face in faces) / len(faces) - price, strike
            if not strike.air:
                break


def _gains(brief: Brief, hex: Hex) -> dict[str, float]:
    position, foes = brief.position, garrisons(brief, hex)
    stacks, pieces = position.stacks[position.side], position.state.pieces
    beside = (id for near in brief.board.neighbours[hex] for id in stacks.get(near, ()) if position.movement(id))
    strengths = {id: position.attack(id) * supply.attack_share(position, id) for id in beside}
    disrupted = sum(chance * foe.strength for foe, chance in foes.items()) * _SILENCED * bool(brief.turns_left)
    if posts := {id: pieces[id].hex for id in strengths}:
        halved = {foe._replace(defence=foe.defence / 2): chance for foe, chance in foes.items()}
        before, after = (max(0, Attack(brief, hex, strengths, each, False).worth(posts)) for each in (foes, halved))
        disrupted += after - before
    lost = sum(chance * (foe.cheapest or foe.supplies) for foe, chance in foes.items())
    return {"-": 0, "D": disrupted, "L": disrupted + lost}
