"""The chances of one fight, summed over every fall of its dice. The steps are those of combat.py.

Choices follow the standing orders that the viewer knows, and otherwise the defaults. Hidden units, and whatever the
phase's other fights change or use up, are left out.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cache
from typing import NamedTuple, TypeVar

from msgspec import structs

from engine.bayonet import aviation, defence, fire, losses, odds
from engine.bayonet.model.position import Position
from engine.bayonet.model.results import Verdict
from engine.bayonet.model.state import Attack, Fire, Piece
from engine.bayonet.model.transition import DIE
from engine.bayonet.planning import forces
from engine.bayonet.planning.forces import Force
from engine.core.geometry.hexes import Hex
from engine.core.sides import opponent

T = TypeVar("T")
Spread = Iterable[tuple[T, float]]
"""Each thing that may happen, with its chance."""
passes = odds.chance_to_pass


class Prospects(NamedTuple):
    cleared: float
    """No defender is left in the hex."""
    taken: float
    """An attacker has advanced into it."""
    attacker_loss: float
    defender_loss: float
    attacker_fatigue: float
    defender_fatigue: float
    attacker_steps: float
    """This and the next are the steps lost on average."""
    defender_steps: float


def blend(parts: Spread[Prospects]) -> Prospects:
    weighted = [[value * chance for value in each] for each, chance in parts]
    return Prospects(*map(sum, zip(*weighted, strict=True)))


def merged(spread: Spread[T]) -> Spread[T]:
    """The same, with each thing once, and none that cannot happen."""
    total = defaultdict[T, float](float)
    for each, chance in spread:
        if chance:
            total[each] += chance
    return total.items()


def _through_flak(position: Position, hex: Hex, shells: Fire) -> Spread[int]:
    """The points of fire that arrive."""
    table, gunship = position.tables.aviation, position.tables.fire.gunship
    guns = tuple(id for id in shells.guns if id in position.state.pieces)
    most = fire.total(position, structs.replace(shells, guns=guns))
    hit = passes(aviation.hits_on(position, hex, shells.air)) / DIE if shells.air else 0
    turned = [(most - min(shells.air, air), hit) for air in table.air_turned_back]
    spread = merged([*turned, (most, 1 - hit * len(turned))])
    for _ in range(shells.gunships):
        stopped = passes(aviation.hits_on(position, hex)) * passes(table.helicopter_turned_back)
        spread = merged(part for n, p in spread for part in ((n - gunship, p * stopped), (n, p * (1 - stopped))))
    return spread


def barrage(position: Position, hex: Hex, shells: Fire, cover: int) -> Spread[tuple[int, bool]]:
    """The hits that get through the cover, and whether the result has fatigue."""
    return merged(
        ((odds.fire_steps(result, cover), "F" in result), chance / len(position.tables.fire.throw.totals))
        for points, chance in _through_flak(position, hex, shells)
        for result in fire.column(position, points)
    )


def support(position: Position, hex: Hex, shells: Fire) -> Spread[int]:
    """How far fire at a hex shifts a maneuver roll."""
    table = position.tables.fire
    return merged((table.support(hits), p) for (hits, _), p in barrage(position, hex, shells, position.cover(hex)))


class Fight:
    """Each public method gives the prospects from one step on. An attack with no units is a bombardment alone."""

    def __init__(self, position: Position, attack: Attack) -> None:
        self.position, self.attack, self.hex = position, attack, attack.hex
        self.enemy, self.cover = opponent(position.state.side), position.cover(attack.hex)
        self.attackers = forces.of(position, attack.units)
        self.defenders = forces.of(position, position.stack(self.enemy, attack.hex))
        self._mobile = {id for id in attack.units if attack.hex in position.theatre.steps_of(id)[position.hex(id)]}
        self._with, self._assault = cache(self._position_with), cache(self._assault_prospects)
        self._volley, self._second_round = cache(self._volley_steps), cache(self._second_round_prospects)
        self._defensive_steps = cache(self._steps_from_defensive_fire)

    def from_bombardment(self, shells: Fire) -> Prospects:
        results = barrage(self.position, self.hex, shells, self.cover)
        left = merged((forces.fatigued(forces.worn(self.defenders, hits), tires), p) for (hits, tires), p in results)
        return blend((self.from_refusal(theirs), chance) for theirs, chance in left)

    def from_refusal(self, theirs: Force, tries: bool | None = None) -> Prospects:
        if not theirs.troops or not self.attack.units:
            return self._end(self.attackers, theirs)
        if not (defence.would_refuse(self._with(theirs), self.attack) if tries is None else tries):
            return self.from_reaction(theirs)
        away = passes(theirs.efficiency)
        left, gone = self._retreat(theirs)
        after = self._end(self.attackers, left, cleared=True) if gone else self.from_reaction(left)
        return blend([(after, away), (self.from_reaction(theirs), 1 - away)])

    def from_reaction(self, theirs: Force, helper: str | None = None) -> Prospects:
        position = self._with(theirs)
        if helper is None:
            attacked = {self.hex, *(each.hex for each in position.state.attacks)}
            helper = defence.volunteer(position, defence.reactors(position, self.hex, attacked))
        if not helper:
            return self._coordination(theirs)
        joined, comes = theirs.joined_by(forces.troop(position, helper, self.hex)), passes(position.efficiency(helper))
        return blend([(self._coordination(joined), comes), (self._coordination(theirs), 1 - comes)])

    def _coordination(self, theirs: Force) -> Prospects:
        position, attack = self.position, self.attack
        origins = sorted(set(map(position.hex, attack.units)))
        if len(origins) == 1:
            return self.from_maneuver(theirs, attack.support)
        needs = odds.coordination(position, attack.units)
        below, level, near = passes(needs - 1), passes(needs), odds.chance_to_go_in(needs)
        stack = odds.lead_stack(position, attack.assault, origins)
        parts = [
            (self.from_maneuver(theirs, attack.support), below),
            (self.from_maneuver(theirs, Fire()), level - below),
            (self.from_maneuver(theirs, Fire(), disordered=True), near - level),
            (self.from_assault(self.attackers, theirs, stack, self._reply(theirs), disordered=True), 1 - near),
        ]
        return blend(parts)

    def from_maneuver(
        self, theirs: Force, shells: Fire, reply: Fire | None = None, *, disordered: bool = False, edge: int = 0
    ) -> Prospects:
        """`reply` is the defender's support fire, and `edge` the shift from support that has already fallen."""
        attack, position = self.attack, self._with(theirs)
        reply = self._reply(theirs) if reply is None else reply
        if not attack.maneuver:
            return self.from_assault(self.attackers, theirs, attack.assault, reply, disordered=disordered)
        origins = sorted(set(map(position.hex, attack.maneuver)))
        found = odds.maneuver(position, self.hex, attack.maneuver, theirs.ids, origins)
        hindrance = support(position, min(origins, key=position.cover), reply)
        shifts = merged((b - a, p * q) for a, p in support(position, self.hex, shells) for b, q in hindrance)
        modifier = sum(found.modifiers.values()) - edge
        table = position.tables.maneuver
        results = merged(
            (result, chance / len(table.throw.totals))
            for shift, chance in shifts
            for result in table.chances(found.column, modifier + shift)
        )
        later = self._reply(theirs, reply)

        def after(verdict: Verdict) -> Prospects:
            ours, left, gone = self._after_maneuver(theirs, verdict)
            if gone or not left.troops:
                return self._end(ours, left, cleared=True)
            return self.from_assault(ours, left, attack.assault, later, disordered=disordered)

        return blend((after(table.verdict(result)), chance) for result, chance in results)

    def _after_maneuver(self, theirs: Force, verdict: Verdict) -> tuple[Force, Force, bool]:
        """The attackers that are still there, what is left of the defenders, and whether they are out of the hex."""
        ids = self.attack.maneuver
        engaged = forces.paid(self.attackers.only(ids), verdict.attacker, self.cover)
        left, gone = forces.paid(theirs, verdict.defender, self.cover), False
        if verdict.exchange:
            spared = engaged.strength - verdict.exchange.owed(theirs.strength - left.strength)
            while engaged.troops and engaged.strength > spared:
                engaged = forces.worn(engaged, 1)
        dead = set(ids).difference(engaged.ids)
        position = self._without(self._with(left), dead)
        if verdict.defender.retreat and left.troops and not self._with(theirs).is_last_ditch(self.hex):
            left, goal = self._flee(position, left, self.hex, losses.Flight(self.hex, verdict.defender.retreat))
            gone = bool(goal) or not left.troops
            if verdict.attacker.retreat:
                position = self._without(self._with(left), dead, dict.fromkeys(left.ids, goal or self.hex))
        for origin in sorted({each.hex for each in engaged.troops}) if verdict.attacker.retreat else ():
            group = engaged.only([each.id for each in engaged.troops if each.hex == origin])
            fled, goal = self._flee(position, group, origin, losses.Flight(self.hex, verdict.attacker.retreat, ids))
            position = self._without(position, set(group.ids) - set(fled.ids), dict.fromkeys(fled.ids, goal or origin))
            stayed = [*(each for each in engaged.troops if each.hex != origin), *(() if goal else fled.troops)]
            engaged = structs.replace(fled, troops=tuple(sorted(stayed)))
        others = (each for each in self.attackers.troops if each.id not in ids)
        return structs.replace(engaged, troops=tuple(sorted((*engaged.troops, *others)))), left, gone

    def from_assault(
        self, ours: Force, theirs: Force, ids: Sequence[str], reply: Fire, *, disordered: bool = False
    ) -> Prospects:
        fresh = {each.id: each.strength for each in ours.troops if not each.fatigued}
        able = sorted((id for id in ids if id in fresh), key=lambda id: -fresh[id])
        if not (storm := able[: self.position.tables.assault.most_units]):
            return self._end(ours, theirs)
        followed = any(id in self._mobile for id in ours.ids if id in self.attack.advancing and id not in storm)
        return self._assault(ours.only(storm), theirs, reply, disordered, followed)

    def _assault_prospects(self, ours: Force, theirs: Force, reply: Fire, disorder: bool, followed: bool) -> Prospects:
        ground = odds.assault_modifiers(self.position, self.hex, {each.hex for each in ours.troops})
        our_roll, shelled = sum(ground.values()) + disorder, self._defensive_steps(theirs, reply)
        left = merged((forces.worn(ours, a + b), p * q) for a, p in shelled for b, q in self._volley(theirs, -disorder))
        rounds = merged(
            ((stormers, forces.worn(theirs, steps)), p * q)
            for stormers, p in left
            for steps, q in self._volley(stormers, our_roll)
        )
        return blend((self._second_round(*sides, our_roll, -disorder, followed), p) for sides, p in rounds)

    def _second_round_prospects(
        self, ours: Force, theirs: Force, our_roll: int, their_roll: int, followed: bool
    ) -> Prospects:
        """Both sides fire at once, so the losses of each are independent of the other's."""

        def under_fire(target: Force, firer: Force, roll: int) -> Iterator[tuple[Force, float]]:
            steady = passes(firer.efficiency) if ours.troops and theirs.troops else 0
            yield target, 1 - steady
            yield from ((forces.worn(target, steps), steady * p) for steps, p in self._volley(firer, roll) if steady)

        stormers, defenders = list(under_fire(ours, theirs, their_roll)), list(under_fire(theirs, ours, our_roll))
        cleared = sum(p for each, p in defenders if not each.troops)
        enters = sum(p for each, p in stormers if followed or not self._mobile.isdisjoint(each.ids))
        return Prospects(
            cleared,
            cleared * enters,
            sum(p for each, p in stormers if each.lost),
            sum(p for each, p in defenders if each.lost),
            ours.tired,
            theirs.tired,
            sum(p * each.lost for each, p in stormers),
            sum(p * each.lost for each, p in defenders),
        )

    def _volley_steps(self, firer: Force, modifier: int) -> Spread[int]:
        strength, modifier = firer.strength, modifier + (odds.WEARINESS if firer.is_weary else 0)
        falls = self.position.tables.assault.chances(strength, modifier)
        return merged((steps, 1 / len(falls)) for steps in falls)

    def _steps_from_defensive_fire(self, theirs: Force, reply: Fire) -> Spread[int]:
        position = self._with(theirs) if reply else self.position
        results = barrage(position, self.hex, reply, position.tables.fire.defensive_cover)
        return merged((hits, chance) for (hits, _), chance in results)

    def _reply(self, theirs: Force, spent: Fire | None = None) -> Fire:
        """What the defender fires without being asked, from what he has left."""
        position, spent = self._with(theirs), spent or Fire()
        most, policy = fire.available(position, self.enemy, self.hex), position.policy(self.enemy, "fire")
        guns = tuple(id for id in most.guns if fire.shots_left(position, id) > (id in spent.guns))
        return fire.by_policy(position, policy, Fire(most.air - spent.air, most.gunships - spent.gunships, guns))

    def _retreat(self, theirs: Force) -> tuple[Force, bool]:
        """What is left of the defenders, and whether they are out of the hex."""
        left, goal = self._flee(self._with(theirs), theirs, self.hex, losses.Flight(self.hex))
        return left, bool(goal) or not left.troops

    def _flee(self, position: Position, force: Force, origin: Hex, flight: losses.Flight) -> tuple[Force, Hex | None]:
        """What is left of a stack that must retreat, and where it gets to, if it gets away."""
        theatre = position.theatre
        left = force.abandoning([id for id in force.ids if not theatre.units[id].movement])
        if not left.troops:
            return left, None
        side = theatre.side_of[left.ids[0]]
        way = next(iter(losses.routes_out(position, side, origin, flight).values()), ())
        return forces.worn(left, losses.exposure(position, side, way) if way else 1), way[-1] if way else None

    def _without(self, position: Position, dead: Set[str], moved: Mapping[str, Hex] | None = None) -> Position:
        if not (dead or moved):
            return position
        pieces = {id: piece for id, piece in position.state.pieces.items() if id not in dead}
        pieces |= {id: structs.replace(pieces[id], hex=hex) for id, hex in (moved or {}).items()}
        return Position(position.theatre, structs.replace(position.state, pieces=pieces), whole=True)

    def _position_with(self, theirs: Force) -> Position:
        """The position with these defenders in the hex."""
        state, units, before = self.position.state, self.position.theatre.units, self.defenders.ids
        pieces = {id: piece for id, piece in state.pieces.items() if id not in before}
        for each in theirs.troops:
            pieces[each.id] = Piece(self.hex, each.last_step and "reduced" in units[each.id].ratings, each.fatigued)
        return Position(self.position.theatre, structs.replace(state, pieces=pieces), whole=True)

    def _end(self, ours: Force, theirs: Force, *, cleared: bool = False) -> Prospects:
        cleared = cleared or not theirs.troops
        taken = cleared and any(id in self._mobile and id in self.attack.advancing for id in ours.ids)
        return Prospects(
            cleared, taken, ours.lost > 0, theirs.lost > 0, ours.tired, theirs.tired, ours.lost, theirs.lost
        )
