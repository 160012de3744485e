"""Sharing a side's units among all the jobs on its front. Both games' staffs plan this way.

The first plan takes the best bargain that is left, again and again. Then one sector after another is torn up and
planned afresh, and the better plan is kept, until the work allowed is spent. Work is counted in units tried, never in
seconds, so one seed gives one plan on any machine.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from heapq import heappop, heappush
from random import Random
from typing import NamedTuple

from engine.core.geometry.hexes import Grid, Hex

Posts = dict[str, Hex]
"""Where each of some units is to stand."""

_SECTOR = 6
"""The radius of what is planned afresh."""
_PATIENCE = 3
"""A force that pays stops growing once this many more units have added nothing."""
_FRUITLESS = 3
"""The search also ends when each job in the plan has been torn up this often to no purpose."""


class Way(NamedTuple):
    """How a unit gets to a hex. With no verb, it is there already."""

    verb: str = ""
    price: float = 0
    uses: tuple[str, ...] = ()
    """The scarce things that it spends, such as an activation."""


class Hand(NamedTuple):
    """A unit that the staff may use."""

    strength: float
    ways: Mapping[Hex, Way]
    idle: float = 0
    """What it is worth if it is given no job."""
    stacks: int = 1
    """How much of a hex's room it takes."""


class Job:
    """Something to do at a hex. Of several with one `aim`, at most one is done."""

    hex: Hex
    aim: tuple[str, Hex]
    stands: Sequence[Hex]
    """The hexes from which it can be done, best first."""
    most: int
    encircles: bool = False
    """Its units take a hex each while they can, and do not crowd into the best."""
    escorts: Mapping[str, Hex] = {}
    """Those that must come too, besides the units that do the work."""

    def admits(self, id: str) -> bool:
        return True

    def worth(self, posts: Posts) -> float:
        raise NotImplementedError

    def reason(self, posts: Posts) -> str:
        raise NotImplementedError


class Duty(NamedTuple):
    job: Job
    posts: Posts
    gain: float
    """The job's worth, less what it costs to bring its units and to have them nowhere else."""


class Plan:
    def __init__(self, hands: Mapping[str, Hand], room: Callable[[Hex], int], limits: Mapping[str, int]) -> None:
        self.hands, self._room, self._limits = hands, room, limits
        self.duties: dict[tuple[str, Hex], Duty] = {}
        self.posts: Posts = {}
        self.left = dict(limits)
        self._arrivals = Counter[Hex]()

    def room(self, hex: Hex) -> int:
        """A unit that leaves makes no room, so the orders are legal in any sequence, and any can be undone."""
        return self._room(hex) - self._arrivals[hex]

    def allows(self, id: str, hex: Hex) -> bool:
        hand = self.hands[id]
        way = hand.ways[hex]
        fits = not way.verb or not hand.stacks or self.room(hex) >= hand.stacks
        return fits and all(self.left[each] > 0 for each in way.uses)

    def post(self, id: str, hex: Hex) -> None:
        hand = self.hands[id]
        way = hand.ways[hex]
        self.posts[id] = hex
        self._arrivals[hex] += hand.stacks if way.verb else 0
        for each in way.uses:
            self.left[each] -= 1

    def take(self, duty: Duty) -> None:
        self.duties[duty.job.aim] = duty
        for id, hex in (*duty.posts.items(), *duty.job.escorts.items()):
            if id not in self.posts:
                self.post(id, hex)

    def without(self, aims: Iterable[tuple[str, Hex]]) -> "Plan":
        plan, dropped = Plan(self.hands, self._room, self._limits), set(aims)
        for aim, duty in self.duties.items():
            if aim not in dropped:
                plan.take(duty)
        return plan

    @property
    def gain(self) -> float:
        return sum(duty.gain for duty in self.duties.values())


class Allotment:
    def __init__(self, grid: Grid, hands: Mapping[str, Hand], jobs: Iterable[Job], rng: Random) -> None:
        self._grid, self._hands, self._rng, self._work = grid, hands, rng, 0
        self._offers: dict[Job, dict[str, list[tuple[Hex, Way]]]] = {}
        self._queues: dict[Job, list[list[str]]] = {}
        self._worths: dict[tuple[object, ...], float] = {}
        able: dict[Sequence[Hex], dict[str, list[tuple[Hex, Way]]]] = {}
        for job in jobs:
            if (stands := tuple(job.stands)) not in able:
                able[stands] = {
                    id: found
                    for id, hand in hands.items()
                    if (found := [(hex, hand.ways[hex]) for hex in stands if hex in hand.ways])
                }
            if offers := {id: found for id, found in able[stands].items() if job.admits(id)}:
                self._offers[job], self._queues[job] = offers, self._queued(offers)

    def _queued(self, offers: Mapping[str, list[tuple[Hex, Way]]]) -> list[list[str]]:
        """The cheapest first, which spares the big units; and the most strength for its price, which spares moves."""
        hands = self._hands
        price = {id: hands[id].idle + min(way.price for _, way in found) for id, found in offers.items()}
        floor = min(0, *price.values()) - 0.2
        thrifty = sorted(offers, key=lambda id: (round(price[id], 1), hands[id].strength))
        forceful = sorted(offers, key=lambda id: (price[id] - floor) / (0.1 + hands[id].strength))
        return [thrifty] if thrifty == forceful else [thrifty, forceful]

    def plan(self, room: Callable[[Hex], int], limits: Mapping[str, int], work: int) -> Plan:
        best, rng, distance = Plan(self._hands, room, limits), self._rng, self._grid.distance
        self._fill(best, list(self._offers), thrift=0.6, whim=0.05)
        fruitless = 0
        while self._work < work and best.duties and fruitless < _FRUITLESS * (2 + len(best.duties)):
            aims = list(best.duties)
            _, centre = rng.choice(aims)
            near = sorted(aims, key=lambda aim: distance(aim[1], centre))
            # One from anywhere, since flights and activations tie the sectors together.
            torn = {*near[: rng.randint(1, 4)], rng.choice(aims)}
            jobs = [job for job in self._offers if job.aim in torn or distance(job.hex, centre) <= _SECTOR]
            trial = best.without(torn)
            self._fill(trial, jobs, thrift=rng.random(), whim=0.5)
            best, fruitless = (trial, 0) if trial.gain > best.gain + 1e-6 else (best, fruitless + 1)
        return best

    def _fill(self, plan: Plan, jobs: Sequence[Job], thrift: float, whim: float) -> None:
        """Open or reinforce the best job, until none pays. An offer is worked out again only when it heads the list."""
        bias = [1 + self._rng.uniform(-whim, whim) for _ in jobs]
        offers: list[tuple[float, int, int, Duty]] = []

        def offer(n: int) -> None:
            if found := self._bargain(plan, jobs[n], thrift):
                heappush(offers, (-found[0] * bias[n], n, len(plan.posts), found[1]))

        for n in range(len(jobs)):
            offer(n)
        while offers:
            _, n, posted, duty = heappop(offers)
            if posted == len(plan.posts):
                plan.take(duty)
            offer(n)

    def _bargain(self, plan: Plan, job: Job, thrift: float) -> tuple[float, Duty] | None:
        """The units that add most to a job for their number, and that rate."""
        held = plan.duties.get(job.aim)
        if held.job is not job if held else any(id in plan.posts for id in job.escorts):
            return None
        before = held or Duty(job, {}, 0)
        escorting = sum(self._hands[id].idle for id in job.escorts)
        outlay = self._worth(job, before.posts) - before.gain if held else escorting
        best: tuple[float, Duty] | None = None
        for queue in self._queues[job]:
            peak, wasted = before.gain + 0.01, 0
            for posts, paid, size in self._growing(plan, job, before.posts, queue):
                gain = self._worth(job, posts) - outlay - paid
                if gain > peak:
                    peak, wasted, rate = gain, 0, (gain - before.gain) / size**thrift
                    if not best or rate > best[0]:
                        best = rate, Duty(job, posts, gain)
                elif (held or peak > 0.01) and (wasted := wasted + 1) >= _PATIENCE:
                    break
        return best

    def _growing(self, plan: Plan, job: Job, posts: Posts, queue: list[str]) -> Iterable[tuple[Posts, float, float]]:
        """A force, one unit larger each time, with the price and the size of what has been added."""
        offers, busy, left = self._offers[job], plan.posts, dict(plan.left)
        room: dict[Hex, int] = {}
        paid = size = 0.0
        for id in queue:
            if len(posts) >= job.most:
                return
            if id in busy:
                continue
            self._work += 1
            hand, choice, lowest = self._hands[id], None, 1e9
            for hex, way in offers[id]:
                price = way.price + 0.3 * (job.encircles and hex in posts.values())
                if price < lowest - 0.03 and (not way.uses or all(left[each] > 0 for each in way.uses)):
                    if hex not in room:
                        room[hex] = plan.room(hex)
                    if room[hex] >= hand.stacks or not way.verb or not hand.stacks:
                        choice, lowest = (hex, way), price
            if choice:
                hex, way = choice
                room[hex] -= hand.stacks if way.verb else 0
                for each in way.uses:
                    left[each] -= 1
                posts = {**posts, id: hex}
                paid, size = paid + hand.idle + way.price, size + 0.5 + hand.strength / 8 + len(way.uses)
                yield posts, paid, size

    def _worth(self, job: Job, posts: Posts) -> float:
        if (key := (job, *posts.items())) not in self._worths:
            self._work += 2
            self._worths[key] = job.worth(posts)
        return self._worths[key]
