"""What it is worth to leave some units in a hex: their safety, the hex itself, and what they can do from it."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

from engine.bayonet import fire, observation, odds
from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.bayonet.model.transition import DIE
from engine.bayonet.staff.battles import Attackers, Profile, Site, force
from engine.bayonet.staff.reprisals import Reprisals, defensive_fire
from engine.core.computer.allotment import Job, Posts
from engine.core.computer.plans import likelihood
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import Routes
from engine.core.sides import ALLIED, COMMUNIST

_RELIEF = 0.015
"""What a point of strength is worth beside an objective of ours that is threatened."""
_LURKING = 9
"""A marker this near may be a threat, although no guess makes it one."""
_BY_AIR = 0.4
"""What is left of a unit's hopes if it must wait for a lift, and land under fire."""
_MOST_PREY = 4


@lru_cache(maxsize=24)
def _approaches(theatre: IndexedScenario, stays_home: bool, goal: Hex) -> dict[Hex, float]:
    """The cost of marching from each hex to one beside a goal."""
    steps, beside = theatre.steps(stays_home, False), [(hex, 0.0) for hex in theatre.board.neighbours[goal]]

    def backwards(hex: Hex) -> list[tuple[Hex, float]]:
        return beside if hex == goal else [(near, steps[near][hex]) for near in steps[hex] if hex in steps[near]]

    return Routes(goal, backwards, 60).cost


class Stations:
    def __init__(self, reprisals: Reprisals) -> None:
        self.reprisals, self.brief = reprisals, reprisals.brief
        brief, position = self.brief, self.brief.position
        self.real = {hex: 1 - brief.foes(hex).get((), 0) for hex in sorted(position.barred(brief.side))}
        """How likely each of the enemy's hexes is to hold a unit."""
        self.targets = {hex: self._as_a_target(hex) for hex in self.real}
        hopes = sorted(((self._hope(hex), hex) for hex in self._prey()), reverse=True)[:_MOST_PREY]
        self._preys = [(hope, hex, _approaches(brief.theatre, brief.side == ALLIED, hex)) for hope, hex in hopes]
        held = (hex for hex in brief.theatre.objectives if position.stack(brief.side, hex) and reprisals.pressure[hex])
        self._relieving = brief.board.around(frozenset(held))
        self._contact = brief.board.around(frozenset(position.stacks[brief.enemy]))
        self.by_air = _BY_AIR * max([0.1 * bool(brief.turns_left), *(hope for hope, _ in hopes)])
        """What a point of strength can hope for where a helicopter can fetch it."""
        self.prey, self.service = cache(self._nearest_prey), cache(self._service)

    def _prey(self) -> list[Hex]:
        brief, theatre = self.brief, self.brief.theatre
        if not brief.turns_left or (brief.side == ALLIED and theatre.campaign):
            return [hex for hex in theatre.objectives if hex in self.real] if brief.turns_left else []
        wanted = [hex for hex in theatre.objectives if brief.prize(hex)]
        return list(dict.fromkeys([*wanted, *(self.real if theatre.campaign else ())]))

    def _hope(self, hex: Hex) -> float:
        """What a point of strength would gain as part of two full stacks of our best."""
        brief, position, theatre = self.brief, self.brief.position, self.brief.theatre
        ids = (id for id in theatre.rosters[brief.side] if id in theatre.fighters and id not in position.state.gone)
        best = sorted(map(brief.own, ids), key=lambda unit: -unit.strength)[: 2 * brief.theatre.stack_size]
        foes, gain = max(brief.foes(hex), key=len), brief.prize(hex)
        if foes and best:
            ground, lead = theatre.ground[hex], tuple(sorted(best[: brief.theatre.stack_size]))
            support, shells = defensive_fire(position, brief.enemy, hex, 20)
            site = Site(
                position.cover(hex),
                ground.maneuver,
                ground.assault,
                support=support,
                shells=shells,
                shift=sum(odds.ground_shifts(position, hex, [hex]).values()),
            )
            ours = Attackers(tuple(sorted(best)), lead, force(lead).efficiency)
            results = (brief.battles.battle(ours, force(foes), site, how) for how in ("maneuver", "both"))
            gain = max(each.given - each.lost + gain * (0.3 + 0.7 * each.cleared) for each in results)
        return brief.temper.hope * max(0.5 * brief.step, gain) / max(12, sum(unit.strength for unit in best))

    def _nearest_prey(self, hex: Hex, allowance: int) -> tuple[float, Hex]:
        hopes = (
            (hope * (0.5 ** max(0, marches - 1) - 0.1 * min(1, marches)), prey)
            for hope, prey, costs in self._preys
            if (marches := costs.get(hex, 99) / max(1, allowance)) <= self.brief.turns_left
        )
        return max(hopes, default=(0, ""))

    def _service(self, id: str, hex: Hex) -> float:
        """What a unit can do from a hex, this turn and next."""
        brief, theatre, position = self.brief, self.brief.theatre, self.brief.position
        if id not in theatre.fighters:
            return self._gunnery(id, hex) if id in theatre.guns else 0
        strength, tired = position.strength([id]), position.is_fatigued(id)
        flies = brief.side == ALLIED and bool(theatre.helicopters) and hex in theatre.landings and not theatre.is_cm(id)
        worth = strength * max(self.prey(hex, theatre.units[id].movement)[0], self.by_air * flies)
        worth += _RELIEF * brief.step * strength * (hex in self._relieving and not tired)
        worth += brief.fatigue * (tired and hex not in self._contact)
        return worth + (self._patrolling(hex) if brief.side == ALLIED and id in theatre.patrols else 0)

    def _as_a_target(self, hex: Hex) -> float:
        """A marker counts in full once a unit is beside it, and an objective that is about to be attacked for most."""
        brief, position = self.brief, self.brief.position
        engaged = bool(position.beside(brief.side, hex))
        hidden = hex in position.markers or not fire.is_spotted(position, hex)
        weight = (3 if hex in brief.theatre.objectives else 1) * (1 if engaged or not hidden else 0.3)
        return self.real[hex] * weight / position.cover(hex) ** 2

    def _gunnery(self, id: str, hex: Hex) -> float:
        brief, unit = self.brief, self.brief.theatre.units[id]
        objectives, reach, distance = brief.theatre.objectives, unit.ratings["range"], brief.board.grid.distance
        targets = sorted(worth for each, worth in self.targets.items() if distance(hex, each) <= reach)
        shelling = brief.temper.gunnery * brief.step * math.sqrt(unit.ratings["fire"]) * min(1.5, 2 * sum(targets[-3:]))
        guards = brief.side == ALLIED and any(distance(hex, each) <= reach for each in objectives)
        return shelling + 0.1 * guards + self.prey(hex, unit.movement or 6)[0]

    def _patrolling(self, hex: Hex) -> float:
        brief, position, rules = self.brief, self.brief.position, self.brief.theatre.hiding
        reach, distance = rules.patrol_range if rules else 0, brief.board.grid.distance
        watched = (each for each in observation.searchable(position) if distance(hex, each) <= reach)
        finds = (self.real[each] * observation.needs(position, each) / DIE / position.cover(each) for each in watched)
        return brief.temper.patrols * sum(finds)

    def worth(self, ids: Sequence[str], hex: Hex) -> float:
        brief, theatre = self.brief, self.brief.theatre
        loss, driven = self.reprisals.outlook(brief.units_of(ids), hex)
        services = [self.service(id, hex) for id in ids]
        # A second patrol in one hex sees nothing more.
        patrols = sorted(
            each for id, each in zip(ids, services, strict=True) if id in theatre.patrols and theatre.hiding
        )
        return sum(services) - sum(patrols[:-1]) - loss + (1 - driven) * self._tenure(hex)

    def _tenure(self, hex: Hex) -> float:
        """An objective that the enemy cannot reach needs no garrison, until the end."""
        brief = self.brief
        if not brief.turns_left or self.reprisals.pressure[hex] or brief.side == COMMUNIST:
            return brief.prize(hex)
        lurking = any(brief.board.grid.distance(hex, each) <= _LURKING for each in brief.position.markers)
        return brief.prize(hex) * (0.3 if lurking else 0.03)

    def at_a_glance(self, id: str, like: Profile, hex: Hex) -> float:
        """A rough `worth` of one unit, by which a few hexes are picked for a closer look."""
        reprisals, cover = self.reprisals, self.brief.position.cover(hex)
        if not self.brief.is_answered:
            return self.service(id, hex)
        seen = reprisals.seen(hex)
        pressed = min(24, reprisals.pressure[hex] / len(self.brief.guesses)) * (0.3 + 0.7 * seen)
        danger = (like.worth + like.bounty) * pressed * self.brief.temper.attacked / (9 + 9 * cover)
        return self.service(id, hex) - seen * reprisals.shelled((like,), cover, reprisals.fire(hex)) - danger

    def reason(self, ids: Sequence[str], hex: Hex) -> str:
        brief, theatre, name = self.brief, self.brief.theatre, self.brief.board.name
        _, prey = self.prey(hex, theatre.units[ids[0]].movement)
        if theatre.dummies.issuperset(ids):
            return f"A bluff, to pass for a battalion near {brief.whereabouts(hex)}."
        if hex in theatre.objectives:
            _, driven = self.reprisals.outlook(brief.units_of(ids), hex)
            return f"To hold {name(hex)}, which is then {likelihood(1 - driven)} to last the enemy's turn."
        if theatre.staffs.issuperset(ids):
            return "To keep out of the enemy's reach."
        if theatre.fighters.isdisjoint(ids):
            return f"To bring the guns to bear around {brief.whereabouts(hex)}, from as safe a place as there is."
        if brief.side == ALLIED and theatre.hiding and not theatre.patrols.isdisjoint(ids):
            return f"To patrol around {brief.whereabouts(hex)}."
        if prey:
            return f"To close on {name(prey)}, in cover {brief.position.cover(hex)}."
        return f"To wait where the enemy can do least harm, near {brief.whereabouts(hex)}."


class Station(Job):
    def __init__(self, stations: Stations, hex: Hex) -> None:
        self.stations, self.hex, self.aim, self.stands = stations, hex, ("station", hex), (hex,)
        self.most = stations.brief.theatre.stack_size + 1

    def worth(self, posts: Posts) -> float:
        return self.stations.worth(list(posts), self.hex)

    def reason(self, posts: Posts) -> str:
        return self.stations.reason(list(posts), self.hex)
