"""What an attack can be expected to do. Raids and the staff both choose by it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.bayonet import fire, odds
from engine.bayonet.model.position import Position
from engine.bayonet.model.results import EVERY, Verdict
from engine.bayonet.model.transition import DIE
from engine.core.geometry.hexes import Hex
from engine.core.sides import COMMUNIST, opponent


class Forecast(NamedTuple):
    gain: float
    """In steps, with the hex's own worth counted in."""
    how: str


def steps_from_fire(position: Position, points: int, cover: int) -> float:
    falls = fire.column(position, points)
    return sum(odds.fire_steps(result, cover) for result in falls) / len(falls)


def _volley(position: Position, strength: float, modifier: int) -> float:
    falls = position.tables.assault.chances(round(strength), modifier)
    return sum(falls) / len(falls)


def best(position: Position, hex: Hex, ids: Sequence[str], origins: Sequence[Hex], guns: int = 0) -> Forecast:
    """The better way to attack, if `guns` points of fire first fall on the hex."""
    theatre, side, cover = position.theatre, position.side, position.cover(hex)
    defenders = position.stack(opponent(side), hex)
    steps, softened = position.steps(defenders), steps_from_fire(position, guns, cover)
    counter_fire = fire.available(position, opponent(side), hex)
    shells = min(fire.total(position, counter_fire), 6 + 4 * len(counter_fire.guns))
    hindered = steps_from_fire(position, shells, min(map(position.cover, origins)))

    found = odds.maneuver(position, hex, ids, defenders, origins)
    drm = sum(found.modifiers.values()) + round(hindered)
    effects = list(map(position.tables.maneuver.verdict, position.tables.maneuver.chances(found.column, drm)))
    goes_in = 1 if len(set(origins)) == 1 else odds.chance_to_go_in(position.best_efficiency(ids))
    share, own = goes_in / len(effects), position.steps(ids)

    def cost(verdict: Verdict) -> float:
        toll = verdict.attacker
        if toll.steps == EVERY or toll.fatigue == EVERY:
            toll = toll._replace(steps=min(toll.steps, own), fatigue=min(toll.fatigue, len(ids)))
        exchanged = verdict.exchange.exchange * steps if verdict.exchange else 0
        return toll.about(cover, len(ids)) + 0.25 * toll.fatigue + min(own, exchanged)

    blows = (each.defender for each in effects)
    given = softened + share * sum(
        steps if each.steps == EVERY else each.about(cover, len(defenders)) for each in blows
    )
    lost = share * sum(map(cost, effects))
    driven = 0 if position.is_last_ditch(hex) else share * sum(bool(each.defender.retreat) for each in effects)

    storm = odds.strongest(position, ids)
    theirs = position.strength(defenders) * max(0, 1 - given / steps)
    rounds = 1 + position.best_efficiency(defenders) / DIE
    reply = _volley(position, theirs, sum(odds.weariness(position, defenders).values()))
    shelled = steps_from_fire(position, shells, position.tables.fire.defensive_cover)
    ours = position.strength(storm) - 2 * (reply + shelled)
    ground = sum(odds.assault_modifiers(position, hex, origins).values())
    stormed = (1 - driven) * _volley(position, ours, ground) * (1 + position.best_efficiency(storm) / DIE)
    bled = (1 - driven) * (shelled + reply * (1 + (rounds - 1) * 0.7))

    def gain(given: float, lost: float) -> float:
        cleared = max(driven, min(1, max(0, 0.5 + (given - steps + 0.5) / 3)))
        last, objective = position.state.turn == theatre.scenario.setup.turns, hex in theatre.objectives
        if theatre.special.villages:
            # Blows on a village count only if there is time to finish it.
            in_time = steps <= 2.6 * (1 + theatre.scenario.setup.turns - position.state.turn)
            progress = 0 if last else (1 if in_time else 0.1) if objective else 0.3
            return min(given, steps) * progress + 4 * cleared * objective - 1.4 * lost
        if theatre.campaign:
            theirs, ours = (sum(map(theatre.worth, each)) / len(each) for each in (defenders, ids))
            return min(given, steps) * theirs + 3 * cleared * objective - lost * ours
        keen = 0.6 * (objective and side == COMMUNIST and not last)
        return min(given, steps) * (1 + keen) + 5 * cleared * objective - lost

    return max(Forecast(gain(given, lost), "maneuver"), Forecast(gain(given + stormed, lost + bled), "both"))
