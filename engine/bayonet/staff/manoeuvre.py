"""Set-up and movement: share the whole force among attacks and stations, then bluff and search."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache
from heapq import nlargest

from engine.bayonet import arrival, aviation, movement
from engine.bayonet.model.state import SETUP
from engine.bayonet.planning.trial_orders import TrialOrders
from engine.bayonet.staff import screens
from engine.bayonet.staff.attacks import Approach
from engine.bayonet.staff.brief import Brief
from engine.bayonet.staff.reprisals import Reprisals
from engine.bayonet.staff.stations import Station, Stations
from engine.core.computer.allotment import Allotment, Hand, Job, Way
from engine.core.computer.plans import Advice
from engine.core.geometry.hexes import Hex
from engine.core.orders import Order
from engine.core.sides import ALLIED

WORK = 5000
_LOOKED_AT = 3
"""How many of a unit's hexes get a close look."""
_REMAIN = Way("remain")
"""A unit that could leave an objective must earn its room there, like any other."""
_MOST_TARGETS, _MOST_LANDINGS = 10, 60


def plan(brief: Brief) -> list[Advice]:
    sketch, advice = TrialOrders(brief.position), []

    def give(order: Order, reason: str) -> bool:
        if given := sketch.give(order):
            advice.append(Advice(sketch.orders[-1], reason))
        return given

    for order in _arrivals(brief, sketch):
        give(order, "To come on as near to the fighting as it can.")
    # Batteries that can fly are sited last, when it is known where the attacks will be.
    batteries = brief.theatre.guns.intersection(brief.units) if aviation.liftable(sketch.position) else frozenset()
    for ids in ({*brief.units} - batteries, batteries)[: 1 + bool(batteries)]:
        stations = Stations(Reprisals(brief.after(sketch.position)))
        waiting = list(_Deployment(stations, ids, spares_chinooks=ids is not batteries and bool(batteries)).orders())
        # One that relieves a garrison has to wait until there is room.
        while len(left := [each for each in waiting if not give(*each)]) < len(waiting):
            waiting = left
    for order, reason in screens.bluffs(stations, sketch):
        give(order, reason)
    for order, reason in screens.searches(stations, sketch):
        give(order, reason)
    return advice


def _arrivals(brief: Brief, sketch: TrialOrders) -> Iterator[Order]:
    """Reinforcements, and those of the Ready box that cannot be lifted."""
    theatre, distance = brief.theatre, brief.board.grid.distance
    goals = theatre.objectives or sorted(brief.position.barred(brief.side))
    for id in arrival.placeable(sketch.position) if brief.position.state.phase != SETUP else ():
        on_foot = not theatre.units[id].reserve or theatre.is_cm(id) or not theatre.helicopters
        if id in brief.units and on_foot and id not in theatre.dummies:
            sites = arrival.sites(sketch.position, (id,))
            for hex in sorted(sites, key=lambda hex: min((distance(hex, goal) for goal in goals), default=0))[:1]:
                yield Order("place", {"units": (id,), "at": hex})


class _Deployment:
    def __init__(self, stations: Stations, units: Collection[str], *, spares_chinooks: bool) -> None:
        self._spares_chinooks = spares_chinooks
        self.stations, self.brief = stations, stations.brief
        brief, position, theatre = self.brief, self.brief.position, self.brief.theatre
        self._setting_up = position.state.phase == SETUP
        self._walkers = set() if self._setting_up else set(movement.unmoved(position))
        self._fliers = set() if self._setting_up else set(aviation.liftable(position))
        able = {*self._walkers, *self._fliers, *(arrival.waiting(position) if self._setting_up else ())}
        able = able.union(() if self._setting_up else position.units(brief.side)) - position.state.acted
        ids = [id for id in theatre.rosters[brief.side] if id in able and id in units and id not in theatre.dummies]
        self._landings = sorted(theatre.landings - position.barred(ALLIED)) if self._fliers else []
        self._clearings = self._likely_landings()
        self._glance = cache(stations.at_a_glance)
        self._twins: dict[object, str] = {}
        self.ways = {id: self._ways(id) for id in ids}
        self.choices = {id: self._choices(id) for id in ids}

    def _ways(self, id: str) -> dict[Hex, Way]:
        position, step = self.brief.position, self.brief.step
        if self._setting_up:
            return dict.fromkeys(arrival.sites(position, (id,)), Way("place"))
        lift = Way(
            "lift", self.brief.temper.lift * step, ("lifts", "chinooks") if id in position.theatre.guns else ("lifts",)
        )
        ways = dict.fromkeys(self._landings if id in self._fliers else (), lift)
        ways |= dict.fromkeys(movement.reach(position, id) if id in self._walkers else (), Way("move", 0.01 * step))
        if id in position.state.pieces:
            ways[position.hex(id)] = _REMAIN if position.hex(id) in position.theatre.objectives and ways else Way()
        return ways

    def _likely_landings(self) -> set[Hex]:
        """Those with friends in them, and a sample of those within a gun's range of the enemy."""
        brief, distance = self.brief, self.brief.board.grid.distance
        real = nlargest(6, self.stations.targets, self.stations.targets.__getitem__)
        near = [hex for hex in self._landings if any(distance(hex, each) <= 7 for each in real)]
        return {*brief.position.stacks[brief.side], *brief.rng.sample(near, min(len(near), _MOST_LANDINGS))}

    def _choices(self, id: str) -> dict[Hex, float]:
        """The few hexes where a unit might best be left alone, and what each is worth. An objective is a job."""
        brief, ways, like = self.brief, self.ways[id], self.brief.own(id)
        unit = brief.theatre.units[id]
        twin = self._twins.setdefault((like, unit.movement, unit.traits, unit.ratings.get("range")), id)
        open = (hex for hex, way in ways.items() if way.verb != "lift" or hex in self._clearings)
        open = (hex for hex in open if hex not in brief.theatre.objectives)
        hexes = nlargest(_LOOKED_AT, open, key=lambda hex: self._glance(twin, like, hex) - ways[hex].price)
        hexes += [hex for hex, way in ways.items() if not way.verb and hex not in brief.theatre.objectives]
        return {hex: self.stations.worth([id], hex) - ways[hex].price for hex in hexes}

    def _idle(self, id: str) -> float:
        """Nothing is safer than the Ready box."""
        boxed = id not in self.brief.position.state.pieces and not self._setting_up
        if boxed:
            return self.stations.by_air * self.brief.own(id).strength * (id in self.brief.theatre.fighters)
        return max(self.choices[id].values(), default=0)

    def _jobs(self) -> Iterator[Job]:
        brief, stations, theatre = self.brief, self.stations, self.brief.theatre
        barred = brief.position.barred(brief.side)
        hexes = {*theatre.objectives, *brief.position.stacks[brief.side]}.union(*self.choices.values()) - barred
        yield from (Station(stations, hex) for hex in sorted(hexes))
        ranked = sorted(
            stations.real, key=lambda hex: (hex not in theatre.objectives, -stations.real[hex], brief.rng.random())
        )
        reached = set().union(*self.ways.values()) - set(theatre.objectives)
        targets = [hex for hex in ranked if stations.real[hex] and not reached.isdisjoint(brief.board.neighbours[hex])]
        for hex in () if self._setting_up else targets[:_MOST_TARGETS]:
            around = sorted(
                reached.intersection(brief.board.neighbours[hex]),
                key=lambda near: (-brief.position.cover(near), (near, hex) in brief.board.unbridged, near),
            )
            yield Approach(stations, hex, around, False, self._flies)
            opposite = max(
                around, key=lambda near: brief.board.grid.distance(near, around[0]) - 0.01 * around.index(near)
            )
            if opposite != around[0]:
                yield Approach(stations, hex, (around[0], opposite), True, self._flies)

    def _flies(self, id: str, hex: Hex) -> bool:
        return self.ways[id][hex].verb == "lift"

    def orders(self) -> Iterator[tuple[Order, str]]:
        brief, position, stations = self.brief, self.brief.position, self.stations
        hands = {
            id: Hand(
                position.strength([id]), ways, self._idle(id), position.weight(id) or int(id in brief.theatre.dummies)
            )
            for id, ways in self.ways.items()
        }
        hueys, chinooks = (len(aviation.missions(position, kind)) for kind in ("huey", "chinook"))
        allotment = Allotment(brief.board.grid, hands, self._jobs(), brief.rng)
        yielding = Counter[Hex]()
        for id, ways in self.ways.items():
            yielding.update({hex: hands[id].stacks for hex, way in ways.items() if way is _REMAIN})
        limits = {"lifts": hueys + chinooks * (not self._spares_chinooks), "chinooks": chinooks}
        plan = allotment.plan(lambda hex: position.room(brief.side, hex) + yielding[hex], limits, brief.work(WORK))
        duties = sorted(plan.duties.values(), key=lambda duty: -duty.gain)
        reasons = {id: why for duty in duties for why in [duty.job.reason(duty.posts)] for id in duty.posts}
        for id in [id for id in hands if id not in plan.posts and (id in position.state.pieces or self._setting_up)]:

            def addition(hex: Hex, id: str = id) -> float:
                there = [other for other, post in plan.posts.items() if post == hex]
                before = stations.worth(there, hex) if there else 0
                return stations.worth([*there, id], hex) - before - self.ways[id][hex].price

            stay = (hex for hex, way in self.ways[id].items() if way in (Way(), _REMAIN))
            open = [hex for hex in dict.fromkeys([*self.choices[id], *stay]) if plan.allows(id, hex)]
            if open := open or [hex for hex in self.ways[id] if plan.allows(id, hex)][:12]:
                plan.post(id, max(open, key=addition))
                reasons[id] = stations.reason([id], plan.posts[id])
        for id, reason in reasons.items():
            if (verb := self.ways[id][plan.posts[id]].verb) not in ("", _REMAIN.verb):
                yield Order(verb, {"units": (id,), "at" if verb == "place" else "to": plan.posts[id]}), reason
