"""Where supply and reinforcements come on."""

from functools import partial

from engine.core.computer.plans import Advice
from engine.core.geometry.hexes import Hex
from engine.core.orders import Order
from engine.core.sides import COMMUNIST, opponent
from engine.tet import deployment
from engine.tet.model.position import Position
from engine.tet.model.transition import Transition
from engine.tet.staff.brief import Brief


def arrivals(brief: Brief) -> tuple[Brief, list[Advice]]:
    """The orders that place them, and the brief once they are given."""
    if not (ids := [id for id in deployment.due(brief.position) if id in brief.units]):
        return brief, []
    play, advice = Transition(brief.theatre, brief.position.state), []
    for id in ids:
        if not (sites := deployment.sites(position := play.position(), id)):
            continue
        if id in brief.theatre.supply_class:
            hex = max(sites, key=lambda hex: _demand(play.position(), hex) + brief.rng.random())
            why = "This centre has the most strength near it for the supply that is there."
        else:
            hex, why = min(sites, key=partial(_from_the_enemy, position)), "This entry is nearest to the enemy."
        deployment.bring_on(play, id, hex)
        advice.append(Advice(Order("place", {"units": (id,), "at": hex}), why))
    return brief.at(play.position()), advice


def _demand(position: Position, centre: Hex) -> float:
    distance, pieces = position.board.grid.distance, position.state.pieces
    near = [id for id in position.units(COMMUNIST) if distance(pieces[id].hex, centre) <= 10]
    return sum(map(position.attack, near)) / (1 + len(position.theatre.supplies.intersection(near)))


def _from_the_enemy(position: Position, hex: Hex) -> int:
    goals = position.hexes(opponent(position.side)).union(position.places(opponent(position.side)))
    return min((position.board.grid.distance(hex, goal) for goal in goals), default=0)
