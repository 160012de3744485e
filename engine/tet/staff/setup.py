"""The Communist set-up: plan the first turn's attacks, and put each counter a short march from its part in them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import structs

from engine.core.computer.allotment import Way
from engine.core.computer.plans import Advice
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import Routes, spread
from engine.core.orders import Order
from engine.core.sides import ALLIED, COMMUNIST
from engine.tet import deployment, movement, victory
from engine.tet.model.position import Position
from engine.tet.staff import communist
from engine.tet.staff.brief import Brief

_ANYWHERE = ""


def plan(brief: Brief) -> list[Advice]:
    position, theatre, rng, pieces = brief.position, brief.theatre, brief.rng, brief.position.state.pieces
    waiting = [id for id in deployment.waiting(position) if id in brief.units]
    eve = Position(theatre, structs.replace(position.state, turn=1))
    sites = {id: deployment.sites(position, id) for id in waiting}
    sites |= {id: [pieces[id].hex] for id in position.units(COMMUNIST)}
    decoys = [id for id in waiting if id in theatre.dummies and id not in theatre.supply_class]
    routes = {id: _routes(eve, id, sites[id]) for id in sites if id in theatre.fighters}
    ways = {id: _ways(eve, id, routes[id].cost if id in routes else sites[id]) for id in sites if id not in decoys}
    errands = communist.Campaign(brief.at(eve), ways).errands(communist.WORK)

    # A dummy borrows a real counter's errand and its route there, and lies as that one might.
    models = [id for id in routes if id in errands and id not in theatre.outsiders and len(sites[id]) > 12]
    for id in decoys if models else ():
        model = rng.choice(models)
        sites[id] = [hex for hex in sites[model] if hex in sites[id]] or sites[id]
        routes[id] = routes[model]
        errands[id] = (
            errands[model][0],
            f"A bluff, to pass for a regiment near {brief.nearest_place(errands[model][0])}.",
        )
    arrivals, advice = Counter[Hex](), []
    # Those with few hexes to choose from go first, so that none is crowded out.
    for id in sorted(waiting, key=lambda id: (len(sites[id]) > 12, rng.random())):
        weight = position.weight(id)
        open = [hex for hex in sites[id] if not weight or position.room(COMMUNIST, hex) >= arrivals[hex] + weight]
        anywhere = () if open else deployment.sites(position, id)
        open += [hex for hex in anywhere if position.room(COMMUNIST, hex) >= arrivals[hex] + weight]
        if open:
            post, why = errands.get(id, (open[0], "Its zone offers nothing better."))
            start = routes[id].to(post)[0] if id in routes and post in routes[id].cost else post
            hex = _near(brief, post, start, open)
            arrivals[hex] += weight
            advice.append(Advice(Order("place", {"units": (id,), "at": hex}), why))
    # The weightiest errands are told first.
    rank = {id: n for n, id in enumerate(errands)}
    return sorted(advice, key=lambda each: rank.get(each.order.many("units")[0], len(rank)))


def _routes(eve: Position, id: str, sites: Sequence[Hex]) -> Routes:
    """From whichever site is best for each hex."""
    network, first = movement.network(eve, id), [(hex, 0.0) for hex in sites]
    return Routes(_ANYWHERE, lambda hex: network[hex] if hex else first, eve.movement(id))


def _ways(eve: Position, id: str, hexes: Iterable[Hex]) -> dict[Hex, Way]:
    entering, free = communist.bold_way(eve, id), Way("move")
    costly = eve.theatre.home if victory.is_uncommitted(eve, id) else ()
    return {hex: entering if hex in costly else free for hex in hexes if hex}


def _near(brief: Brief, post: Hex, start: Hex, open: Sequence[Hex]) -> Hex:
    """Any hex from which it is an easy walk to the post, or else the nearest to where the best route starts."""
    position = brief.position
    walk = spread([post], brief.board.neighbours, position.closed(COMMUNIST) | position.zoc(ALLIED), 2)
    close = [hex for hex in open if hex in walk]
    return brief.rng.choice(close) if close else min(open, key=lambda hex: brief.board.grid.distance(hex, start))
