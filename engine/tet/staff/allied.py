"""Allied movement: share the activations and flights among attacks and guards, then close in with what is left."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import nlargest

from engine.core.actions import allowed
from engine.core.computer.allotment import Allotment, Hand, Job, Plan, Way
from engine.core.computer.plans import Advice
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import spread
from engine.core.orders import Order
from engine.core.sides import ALLIED, COMMUNIST
from engine.tet import airlift, movement, odds
from engine.tet.staff.arrivals import arrivals
from engine.tet.staff.brief import Brief
from engine.tet.staff.counterattack import Attack, Guard, Sally, garrisons, threats

WORK = 25_000
_ACTIVATION = 0.1
"""The least that a move must gain while moves are counted."""
_NEAR = 3
"""An idle unit draws no nearer than this."""
_MOVE, _FLIGHT = ("moves",), ("moves", "flights")


def plan(brief: Brief) -> list[Advice]:
    brief, placing = arrivals(brief)
    position = brief.position
    ids = [id for id in (*movement.unmoved(position), *airlift.reserves(position)) if id in brief.units]
    hands = {id: Hand(position.attack(id), _ways(brief, id), 0, position.weight(id)) for id in ids}
    limits = {"moves": movement.moves_left(position), "flights": airlift.flights_left(position)}
    allotment = Allotment(brief.board.grid, hands, _jobs(brief, hands), brief.rng)
    plan = allotment.plan(lambda hex: position.room(ALLIED, hex), limits, brief.work(WORK))
    duties = sorted(plan.duties.values(), key=lambda duty: -duty.gain)
    reasons = {id: duty.job.reason(duty.posts) for duty in duties for id in duty.posts} | _close_in(brief, plan)
    return placing + [
        Advice(Order(verb, {"unit": id, "at": hex} if verb == "reserve" else {"units": (id,), "to": hex}), why)
        for id, why in reasons.items()
        if (verb := hands[id].ways[hex := plan.posts[id]].verb)
    ]


def _ways(brief: Brief, id: str) -> dict[Hex, Way]:
    position = brief.position
    scarcity = _ACTIVATION if position.state.activation else 0.02
    if id not in position.state.pieces:
        # It will be there on later turns too, which counts for more while the enemy holds places.
        later = brief.weights.reserve * position.attack(id) * brief.turns_left * min(2, len(position.state.held) / 2)
        price = scarcity + max(0, brief.tables.victory.reserve - later)
        return dict.fromkeys(airlift.entries(position, id), Way("reserve", price, _MOVE))
    flies = allowed(airlift.check_take_off, position, id)
    by_air = dict.fromkeys(airlift.landings(position, id), Way("fly", scarcity + 0.08, _FLIGHT)) if flies else {}
    by_land = dict.fromkeys(movement.reach(position, id), Way("move", scarcity, _MOVE))
    return by_air | by_land | {position.state.pieces[id].hex: Way()}


def _jobs(brief: Brief, hands: dict[str, Hand]) -> Iterator[Job]:
    position, theatre, guards = brief.position, brief.theatre, {}
    menace = [threats(brief, guess) for guess in brief.guesses]
    for hex in theatre.places:
        if hex not in position.occupied[COMMUNIST]:
            bound = (id for id in position.fighters(ALLIED, hex) if id not in hands)
            fixed = odds.garrison(position, hex) + sum(map(position.defence, bound))
            guards[hex] = Guard(brief, hex, Counter(each[hex] for each in menace), fixed)
    yield from guards.values()
    ours = {hex: guard for hex, guard in guards.items() if hex not in position.state.held}
    strengths = {id: hand.strength / (2 if id in position.state.cut_off else 1) for id, hand in hands.items()}
    for hex in sorted(position.occupied[COMMUNIST] & theatre.home):
        foes = garrisons(brief, hex)
        if hex not in position.state.contacts and (foe := next(iter(foes))).losses + brief.tenure(hex) > 5:
            # So rich a target will be bombarded first.
            foes = {foe: 0.5, foe._replace(defence=foe.defence / 2): 0.5}
        for encircles in (False, True)[: 1 + any(foe.defence > 1 for foe in foes)]:
            yield Sally(Attack(brief, hex, strengths, foes, encircles), ours)


def _close_in(brief: Brief, plan: Plan) -> dict[str, str]:
    """Idle units draw towards the places that are lost, and the enemy's likeliest strength. They keep to the roads."""
    position, board, reasons = brief.position, brief.board, {}
    pulls = defaultdict(float, {hex: 3 + brief.tenure(hex) for hex in position.places(COMMUNIST)})
    for guess in brief.guesses:
        for hex, stack in guess.stacks[COMMUNIST].items():
            pulls[hex] += sum(map(guess.attack, stack)) / len(brief.guesses) / (1 if hex in brief.theatre.home else 2)
    goals = {
        hex: spread([hex], board.neighbours, limit=24)
        for hex in nlargest(8, pulls, pulls.__getitem__)
        if pulls[hex] >= 2
    }
    idle = [id for id in plan.hands if id not in plan.posts and id in position.state.pieces]
    for id in sorted(idle, key=position.attack, reverse=True) if brief.turns_left and goals else ():
        origin = position.state.pieces[id].hex
        goal = max(goals, key=lambda hex: pulls[hex] / (4 + goals[hex].get(origin, 99)) ** 2)

        def effort(hex: Hex, away: dict[Hex, int] = goals[goal]) -> float:
            return max(_NEAR, away.get(hex, 30)) - 1.5 * (hex in board.road_links) - 1.5 * (hex in brief.theatre.places)

        open = (hex for hex, way in plan.hands[id].ways.items() if way.verb != "fly" and plan.allows(id, hex))
        if effort(hex := min(open, key=effort)) < effort(origin) - 1:
            plan.post(id, hex)
            pulls[goal] *= 0.9
            reasons[id] = f"To close on the enemy around {brief.nearest_place(goal)}, for next turn."
    return reasons
