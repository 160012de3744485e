"""Communist movement: share the whole army among attacks and garrisons, then hide the rest and bluff."""

from collections.abc import Iterator, Mapping

from engine.core.computer.allotment import Allotment, Hand, Job, Way
from engine.core.computer.plans import Advice
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import spread
from engine.core.orders import Order
from engine.core.sides import ALLIED, COMMUNIST
from engine.tet import movement, supply, victory
from engine.tet.model.position import Position
from engine.tet.staff.arrivals import arrivals
from engine.tet.staff.brief import Brief
from engine.tet.staff.hiding_places import Lairs
from engine.tet.staff.offensive import Hold, Storm
from engine.tet.staff.reprisals import Reprisals

WORK = 20_000
_MARCH = Way("move", 0.01)


def plan(brief: Brief) -> list[Advice]:
    brief, advice = arrivals(brief)
    ways = {id: _ways(brief.position, id) for id in movement.unmoved(brief.position) if id in brief.units}
    for id, (hex, why) in Campaign(brief, ways).errands(brief.work(WORK)).items():
        if ways[id][hex].verb:
            advice.append(Advice(Order("move", {"units": (id,), "to": hex}), why))
    return advice


def _ways(position: Position, id: str) -> dict[Hex, Way]:
    """A route that is not discreet costs an outside division its point, and would be the end of a dummy."""
    origin, theatre = position.state.pieces[id].hex, position.theatre
    discreet = movement.network(position, id, discreet=True).reach(origin, movement.allowance(position, id))
    ways = dict.fromkeys(movement.reach(position, id), bold_way(position, id)) if id in theatre.fighters else {}
    return ways | dict.fromkeys(discreet, _MARCH) | {origin: Way()}


def bold_way(position: Position, id: str) -> Way:
    return Way("move", 0.02 - position.tables.victory.division_committed * victory.is_uncommitted(position, id))


class Campaign:
    """Where every counter should be when movement ends, given the hexes that each can get to."""

    def __init__(self, brief: Brief, ways: Mapping[str, Mapping[Hex, Way]]) -> None:
        self.brief, self.theatre, self.ways = brief, brief.theatre, ways
        self.reprisals = Reprisals(brief)
        self.lairs = Lairs(self.reprisals)
        self._appeals = {id: self._lairs_of(id) for id in ways}

    def _lairs_of(self, id: str) -> dict[Hex, float]:
        theatre, rng = self.theatre, self.brief.rng
        strength = 0 if id in theatre.supply_class else self.brief.position.attack(id) or 2
        appeal = self.lairs.appeal(id, strength)
        hexes = [hex for hex in self.ways[id] if hex not in theatre.places] or list(self.ways[id])
        # A set-up zone can cover the whole country.
        hexes = rng.sample(hexes, most) if len(hexes) > (most := 16 if self.brief.weights.hasty else 150) else hexes
        return {hex: appeal(hex) - self.ways[id][hex].price for hex in hexes}

    def errands(self, work: int) -> dict[str, tuple[Hex, str]]:
        brief, theatre, position = self.brief, self.theatre, self.brief.position
        hands = {
            id: Hand(position.attack(id), ways, self._idle(id), position.weight(id)) for id, ways in self.ways.items()
        }
        allotment = Allotment(brief.board.grid, hands, self._jobs(), brief.rng)
        plan = allotment.plan(lambda hex: position.room(COMMUNIST, hex), {}, work)
        errands = {
            id: (hex, duty.job.reason(duty.posts))
            for duty in sorted(plan.duties.values(), key=lambda duty: -duty.gain)
            for id, hex in (*duty.posts.items(), *duty.job.escorts.items())
        }
        # Real counters choose first, and supply after those that it must feed.
        for id in sorted(hands, key=lambda id: (id in theatre.supply_class, id in theatre.dummies)):
            appeals = {hex: each for hex, each in self._appeals[id].items() if plan.allows(id, hex)}
            if id in plan.posts or not appeals:
                continue
            if id in theatre.supply_class:
                fighters = {other: hex for other, hex in plan.posts.items() if other in theatre.fighters}
                peers = theatre.dummies if id in theatre.dummies else theatre.supplies
                depots = (hex for other, hex in plan.posts.items() if other in peers & theatre.supply_class)
                wanted = self.lairs.wants_supply(fighters, depots)
                appeals = {hex: wanted(hex) + each / 2 for hex, each in appeals.items()}
            taken = set(plan.posts.values())
            hex = max(appeals, key=lambda hex: appeals[hex] - 0.1 * (hex in taken) + 0.06 * brief.rng.random())
            plan.post(id, hex)
            errands[id] = hex, self.lairs.reason(id, hex)
        return errands

    def _idle(self, id: str) -> float:
        return self.brief.loss(id) / 2 if id in self.theatre.supplies else max(self._appeals[id].values(), default=0)

    def _jobs(self) -> Iterator[Job]:
        position, theatre = self.brief.position, self.theatre
        closed, shares = position.closed(COMMUNIST), self._shares()
        yield from (Hold(self.reprisals, hex) for hex in theatre.places if hex not in closed)
        for hex in sorted(closed & theatre.home):
            yield Storm(self.reprisals, hex, shares)
            for depot, at, served in self._supplies(hex)[:2]:
                yield Storm(self.reprisals, hex, shares, {depot: at}, served)

    def _shares(self) -> dict[str, dict[Hex, float]]:
        """The supply that each unit would have beside the enemy, with no supply unit spent."""
        position, theatre, ranges = self.brief.position, self.theatre, self.brief.tables.supply
        front, pieces = position.board.around(position.closed(COMMUNIST)), position.state.pieces
        ids = [id for id in self.ways if id in theatre.fighters and not (id in pieces and position.is_shaken(id))]
        if supply.is_free(position):
            return dict.fromkeys(ids, dict.fromkeys(front, 1.0))
        depots = [pieces[id].hex for id in sorted(theatre.supplies) if id in pieces]
        full = dict.fromkeys(self._lines(theatre.centres, ranges.attack_range), 1.0)
        half = dict.fromkeys(self._lines((*theatre.centres, *depots), ranges.general_range), 0.5)
        regular, forager = dict.fromkeys(front, 0.0) | half | full, dict.fromkeys(front, 0.5) | full
        return {id: forager if supply.forages(position, id) else regular for id in ids}

    def _lines(self, sources: tuple[Hex, ...], limit: int) -> frozenset[Hex]:
        """A line may end in an enemy zone, since the attacker will stand there."""
        position = self.brief.position
        blocked = position.closed(COMMUNIST) | position.zoc(ALLIED)
        inner = frozenset(spread(sources, position.board.neighbours, blocked, max(0, limit - 1)))
        return inner | position.board.around(inner)

    def _supplies(self, target: Hex) -> list[tuple[str, Hex, frozenset[Hex]]]:
        """Each supply unit that can serve an attack, with where it should go and the hexes that it then serves."""
        position, limit, found = self.brief.position, self.brief.tables.supply.attack_range, []
        distance, around = position.board.grid.distance, position.board.neighbours[target]
        for id in self.ways if not supply.is_free(position) else ():
            if id in self.theatre.supplies:
                at = min(self.ways[id], key=lambda hex: (distance(hex, target), hex))
                if distance(at, target) <= limit + 1 and (served := self._lines((at,), limit).intersection(around)):
                    found.append((id, at, served))
        return sorted(found, key=lambda each: -len(each[2]))
