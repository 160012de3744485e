"""The look ahead: what the enemy's next phase will do to a stack, played out in every guess at his forces."""

from collections import Counter
from functools import cache, lru_cache

from engine.bayonet import aviation, fire, observation, odds
from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.bayonet.model.position import Position
from engine.bayonet.model.transition import DIE
from engine.bayonet.staff.battles import Attackers, Profile, Site, Units, force
from engine.bayonet.staff.brief import Brief
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import Routes
from engine.core.sides import ALLIED, COMMUNIST, Side

_FIRE_PRICE = 0.03
"""The steps that a point of Allied fire would cost us elsewhere, if it did not fall here."""
_USUAL_AIR = 20


@lru_cache(maxsize=512)
def _striking_range(
    theatre: IndexedScenario, stays_home: bool, cm: bool, origin: Hex, allowance: float
) -> frozenset[Hex]:
    """The hexes that a unit can get next to over open ground."""
    steps = theatre.steps(stays_home, cm)
    reached = Routes(origin, lambda hex: steps[hex].items(), allowance).cost
    return frozenset(near for hex in (*reached, *steps[origin]) for near in theatre.board.neighbours[hex])


def defensive_fire(position: Position, side: Side, hex: Hex, air: int) -> tuple[int, int]:
    """What a side's standing order fires in support of a hex, and then against an assault on it."""
    most, usual = fire.available(position, side, hex), position.tables.fire.defensive_air
    others = fire.total(position, most) - most.air - position.tables.fire.gunship * max(0, most.gunships - 1)
    air *= side == ALLIED
    return others + min(air, usual), others + min(max(0, air - usual), usual)


class Reprisals:
    def __init__(self, brief: Brief) -> None:
        self.brief, theatre, position = brief, brief.theatre, brief.position
        self._marchers = [self._on_foot(guess) for guess in brief.guesses]
        self.pressure = Counter[Hex]()
        """The strength that can be expected to get next to each hex."""
        for ranges in self._marchers:
            for hexes, units in ranges.items():
                weight = sum(unit.strength for unit in units)
                self.pressure.update(dict.fromkeys(hexes, weight))
        self._fliers = self._by_air() if brief.enemy == ALLIED and theatre.helicopters else []
        fixed = theatre.special.air_points[brief.enemy_turn - 1 : brief.enemy_turn] or [_USUAL_AIR]
        self._air = position.state.air if brief.enemy_turn == position.state.turn else fixed[0]
        self._gunships = len(aviation.missions(position, "gunship")) * brief.tables.fire.gunship
        self._batteries = [
            (guess.hex(id), unit.ratings["range"] + min(3, unit.movement // 2), unit.ratings["fire"])
            for guess in brief.guesses
            for id in guess.units(brief.enemy)
            if id in theatre.guns and (unit := theatre.units[id])
        ]
        self._patrols = [position.hex(id) for id in position.units(ALLIED) if id in theatre.patrols]
        self.fire, self.seen, self._attackers = cache(self._fire), cache(self._seen), cache(self._comers)
        self.outlook, self.shelled = cache(self._outlook), cache(self._shelled)

    def _on_foot(self, guess: Position) -> dict[frozenset[Hex], list[Profile]]:
        brief, theatre, state = self.brief, self.brief.theatre, guess.state
        recovery = theatre.special.recovery_turns
        rests = brief.enemy_turn > state.turn and (recovery is None or brief.enemy_turn in recovery)
        found: dict[frozenset[Hex], list[Profile]] = {}
        for id in theatre.rosters[brief.enemy] if brief.is_answered else ():
            unit, piece = theatre.units[id], state.pieces.get(id)
            if id not in theatre.fighters or id in state.gone or (piece and piece.fatigued and not rests):
                continue
            due = not unit.reserve and unit.turn == brief.enemy_turn
            origins = (piece.hex,) if piece else theatre.entries[id] * due
            kind = theatre, theatre.stays_home(id), theatre.is_cm(id)
            if ranges := [_striking_range(*kind, origin, unit.movement) for origin in origins]:
                hexes = ranges[0].union(*ranges[1:]) if ranges[1:] else ranges[0]
                found.setdefault(hexes, []).append(brief.profile(guess, id)._replace(fatigued=False))
        return found

    def _by_air(self) -> list[Profile]:
        """Those that would come through a hot landing fit to attack."""
        brief, theatre, state = self.brief, self.brief.theatre, self.brief.position.state
        able = [
            brief.profile(brief.position, id)
            for id in theatre.rosters[ALLIED]
            if id in theatre.fighters and id not in state.gone and not theatre.is_cm(id)
            if theatre.units[id].turn <= state.turn and not brief.position.is_fatigued(id)
        ]
        return sorted(able, key=lambda unit: -unit.strength)[: min(4, len(able) // 2)]

    def _comers(self, hex: Hex) -> Counter[Units]:
        brief = self.brief
        flown = self._fliers if not brief.theatre.landings.isdisjoint(brief.board.neighbours[hex]) else []
        found = Counter[Units]()
        for ranges in self._marchers:
            units = [unit for hexes, stack in ranges.items() if hex in hexes for unit in stack] + flown
            units.sort(key=lambda unit: (unit.strength, unit.efficiency), reverse=True)
            found[tuple(units[: 2 * brief.theatre.stack_size])] += 1
        return found

    def _fire(self, hex: Hex) -> int:
        """All that he could fire at a hex."""
        distance = self.brief.board.grid.distance
        guns = sum(points for at, reach, points in self._batteries if distance(at, hex) <= reach)
        aircraft = (self._air + self._gunships) * (self.brief.enemy == ALLIED)
        return aircraft + round(guns / len(self.brief.guesses))

    def _seen(self, hex: Hex) -> float:
        """The chance that a stack which ends its move in a hex can be fired on."""
        brief, theatre, position = self.brief, self.brief.theatre, self.brief.position
        distance = brief.board.grid.distance
        if brief.side == ALLIED or hex in brief.board.around(position.barred(COMMUNIST)):
            return 1
        if not theatre.hiding:
            return 0.4 if theatre.spotting_range else 1
        if hex in theatre.objectives:
            return 1
        patrolled = any(distance(hex, post) <= theatre.hiding.patrol_range for post in self._patrols)
        found = observation.needs(position, hex) / DIE * (hex in theatre.home)
        return 1 - (1 - brief.temper.searched * found) * (1 - found * patrolled)

    def _shelled(self, units: Units, cover: int, points: int) -> float:
        """What his fire gains by having this target: the best that it can do here, less what it forgoes elsewhere."""
        brief, ours = self.brief, force(units)
        price = _FIRE_PRICE * brief.step * (brief.enemy == ALLIED)
        amounts = (each for each in brief.tables.fire.columns if each <= points)
        return brief.temper.shelled * max(
            [0, *(brief.battles.bombarded(ours, cover, each) - price * each for each in amounts)]
        )

    def _outlook(self, units: Units, hex: Hex) -> tuple[float, float]:
        """What a stack can expect to lose there, net of what it kills, and the chance that it is driven out."""
        brief, theatre, position = self.brief, self.brief.theatre, self.brief.position
        if not brief.is_answered:
            return 0, 0
        cover, ground, ours, seen = position.cover(hex), theatre.ground[hex], force(units), self.seen(hex)
        points, objective, prize = self.fire(hex), hex in theatre.objectives, brief.prize(hex)
        chosen = brief.temper.attacked if seen == 1 else brief.temper.attacked_unseen
        loss, driven = seen * self.shelled(units, cover, points), 0.0
        slips = not objective and not any(unit.rank == 1 or unit.fatigued for unit in units)
        support, shells = defensive_fire(position, brief.side, hex, self._air)
        site = Site(
            cover,
            ground.maneuver,
            ground.assault,
            False,
            False,
            slips,
            support,
            shells,
            shift=sum(odds.ground_shifts(brief.position, hex, [hex]).values()),
        )
        points = max([0, *(each for each in brief.tables.fire.columns if each <= min(points, 15))])
        anyway, most = brief.battles.bombarded(ours, cover, points), brief.theatre.stack_size
        for comers, count in self._attackers(hex).items():
            lead = tuple(sorted(comers[:most]))
            ways = [(Attackers(lead), site)] if comers else []
            if len(comers) > most:
                needs, closed = force(lead).efficiency, site._replace(cornered=not objective, refuses=False)
                ways.append((Attackers(tuple(sorted(comers)), lead, needs), closed))
            best = 0.0, 0.0, 0.0
            for theirs, where in ways:
                for how in ("maneuver", "both"):
                    result = brief.battles.battle(theirs, ours, where, how, points)
                    net = (
                        result.given
                        - anyway
                        - result.lost
                        - brief.fatigue * result.fatigued
                        - brief.temper.exposure * brief.step
                    )
                    best = max(best, (net + prize * result.cleared, net, result.cleared))
            share = chosen * count / len(self._marchers)
            loss, driven = loss + share * best[1], driven + share * best[2]
        return loss, driven
