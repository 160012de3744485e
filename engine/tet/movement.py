"""Movement on the ground, and the activation limit."""

from collections.abc import Collection, Iterator, Sequence
from functools import reduce

from engine.caching import union
from engine.core.actions import Action, besides
from engine.core.dice import Dice
from engine.core.errors import Illegal
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import March, Network
from engine.core.hints import Route
from engine.core.orders import Order
from engine.core.rules.movement import Movement, travelled
from engine.core.rules.position import listed_once
from engine.core.ruleset import Preview
from engine.core.sides import ALLIED, COMMUNIST, opponent
from engine.core.text import counted, number
from engine.core.views import ComingRoll
from engine.tet import hidden, victory
from engine.tet.model import verbs
from engine.tet.model.position import Position
from engine.tet.model.state import ALLIED_MOVEMENT, COMMUNIST_COMBAT, COMMUNIST_MOVEMENT
from engine.tet.model.transition import Transition

_NOWHERE = frozenset[Hex]()


def roll_activation(play: Transition, dice: Dice) -> None:
    rolled = dice.roll("activation", play.tables.surprise.activation_dice[play.state.turn - 1], 6)
    play.state.activation = sum(rolled)
    play.emit({"type": "activation", "side": ALLIED, "limit": sum(rolled), "dice": list(rolled), "draw": dice.n})


def next_activation(position: Position) -> ComingRoll | None:
    state, dice = position.state, position.tables.surprise.activation_dice
    turn = state.turn + (state.phase not in (COMMUNIST_MOVEMENT, COMMUNIST_COMBAT))
    is_rolled = turn <= min(len(dice), position.theatre.scenario.setup.turns) and dice[turn - 1]
    return ComingRoll("activation", turn, dice[turn - 1], 6) if is_rolled else None


def moves_left(position: Position) -> int:
    state = position.state
    return len(position.theatre.units) if state.activation is None else state.activation - len(state.acted)


def check_activation(position: Position, count: int) -> None:
    left, limit = moves_left(position), position.state.activation
    if count > left > 0:
        raise Illegal(f"That is {count} units, and you have {counted(left, 'move')} left of {limit}. Name fewer.")
    if count > left:
        raise Illegal(
            f"The activation roll allowed {limit} units to move, and all have. Undo a move, or end the phase."
        )


def check_unmoved(position: Position, id: str) -> Hex:
    origin = position.own(id)
    if id in position.state.acted:
        raise Illegal(f"{id.upper()} has already moved this turn. Undo that move to send it elsewhere.")
    if not position.movement(id):
        raise Illegal(f"{id.upper()} never moves.")
    return origin


@listed_once
def unmoved(position: Position) -> list[str]:
    if moves_left(position) <= 0:
        return []
    acted, immobile = position.state.acted, position.theatre.immobile
    units = position.census[position.side].units
    return [id for id in units if id not in acted and (id not in immobile or position.movement(id))]


def allowance(position: Position, id: str) -> float:
    points = position.movement(id) / (2 if id in position.state.cut_off else 1)
    return points / 2 if position.is_shaken(id) else points


def _hazards(position: Position, id: str) -> list[frozenset[Hex]]:
    """Where a unit would give something up, the dearest first: the point for its entry, then its secret."""
    hazards = [position.theatre.home] if victory.is_uncommitted(position, id) else []
    return [*hazards, position.theatre.place_hexes] if position.state.pieces[id].hidden else hazards


def network(position: Position, id: str, *, discreet: bool = False, avoid: Collection[Hex] = ()) -> Network:
    """The steps open to a unit. A discreet route stays out of places, and of South Vietnam if entry has a price."""
    if discreet or avoid:
        return _network(position, id, discreet, avoid)
    if id not in position.networks:
        position.networks[id] = _network(position, id, False, ())
    return position.networks[id]


def _network(position: Position, id: str, discreet: bool, avoid: Collection[Hex]) -> Network:
    theatre, side, unit = position.theatre, position.theatre.side_of[id], position.theatre.units[id]
    closed = position.closed(side)
    if id not in theatre.fighters:
        closed = union(closed, theatre.places_besides(position.state.held))
    if discreet:
        closed = reduce(union, _hazards(position, id), union(closed, theatre.place_hexes))
    if avoid:
        closed = union(closed, frozenset(avoid))
    infiltrates = position.state.turn == 1 and (
        unit.force == position.tables.surprise.infiltrators or unit.kind == "dummy"
    )
    return theatre.network(side, closed, _NOWHERE if infiltrates else position.census[opponent(side)].zone)


def reach(position: Position, id: str) -> list[Hex]:
    return network(position, id).reach(position.state.pieces[id].hex, allowance(position, id))


_MOVEMENT = Movement(check_unmoved, allowance, network, reach)


def _plan(position: Position, id: str, goal: Hex, via: tuple[Hex, ...]) -> March:
    _MOVEMENT.check_start(position, id, goal)
    stops, board = (*via, goal), position.board
    for hex in stops:
        position.check_entry(position.side, hex)
        if id not in position.theatre.fighters and hex in position.theatre.places and hex not in position.state.held:
            raise Illegal(f"Dummies and supply enter no place that you do not hold. Take {board.name(hex)} first.")
    slowed = "halved" if allowance(position, id) < position.movement(id) else ""
    march = _MOVEMENT.march(position, id, stops, slowed=slowed, way=" that way" if via else "")
    return _with_discretion(position, march, stops)


def _with_discretion(position: Position, march: March, stops: tuple[Hex, ...]) -> March:
    """Go round each hazard that the allowance permits, whether or not another must be met."""
    id, avoided = march.unit, _NOWHERE
    for hazard in _hazards(position, id):
        if not hazard.isdisjoint(stops):
            continue
        if not hazard.isdisjoint(march.route):
            detours = network(position, id, avoid=union(avoided, hazard))
            around = _MOVEMENT.cheapest(position, id, stops, detours, afar=False)
            if not around or around.cost > allowance(position, id):
                continue
            march = around
        avoided = union(avoided, hazard)
    return march


def routes_to(position: Position, ids: Sequence[str], goals: Sequence[Hex], via: Sequence[Hex]) -> dict[Hex, Route]:
    return _MOVEMENT.routes(position, ids, goals, via, lambda march, stops: _with_discretion(position, march, stops))


def _check(position: Position, order: Order) -> list[March]:
    ids, goal = order.many("units"), order.one("to")
    for id in ids:
        check_unmoved(position, id)
    check_activation(position, len(ids))
    marches = [_plan(position, id, goal, order.many("via")) for id in ids]
    position.check_room(ids, goal)
    return marches


def _unchecked(position: Position, order: Order) -> list[March]:
    return [_with_discretion(position, _MOVEMENT.offered(position, order), (order.one("to"),))]


def enter(play: Transition, id: str, hex: Hex) -> None:
    """What follows from a counter's entering a hex, by any means."""
    theatre = play.theatre
    play.change(id, hex=hex)
    if id in theatre.outsiders and hex in theatre.home:
        victory.commit(play, id)
    if hex in theatre.places:
        if theatre.side_of[id] == COMMUNIST:
            hidden.reveal(play, id)
        if id in theatre.fighters:
            victory.occupy(play, theatre.side_of[id], hex)


def _perform(play: Transition, marches: list[March]) -> None:
    theatre, state = play.theatre, play.state
    for march in marches:
        id, goal = march.unit, march.route[-1]
        piece, side = state.pieces[id], theatre.side_of[id]
        unseen = piece.hidden or (side == COMMUNIST and not hidden.stays_face_up(play.position(), id, goal))
        play.emit(travelled("moved", side, id, piece.hex, march.route), secret=unseen)
        for hex in march.route:
            # Nothing follows from passing through any other hex.
            if id in state.pieces and (hex == goal or hex in theatre.places or id in theatre.outsiders):
                enter(play, id, hex)
        shown_on_the_way = piece.hidden and id in state.pieces and not state.pieces[id].hidden
        if shown_on_the_way and goal not in theatre.places and hidden.stays_face_up(play.position(), id, goal):
            play.emit({"type": "revealed", "side": side, "unit": id, "hex": goal})
        state.acted |= {id}
        play.orders.append(march.order())


def _options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    chosen = partial.many("units")
    if slot == "units":
        return besides(unmoved(position), chosen) if moves_left(position) > len(chosen) else []
    return _MOVEMENT.destinations(position, chosen, stopping=slot != "via")


def _costs(position: Position, march: March) -> Iterator[str]:
    theatre, id = position.theatre, march.unit
    if victory.is_uncommitted(position, id) and not theatre.home.isdisjoint(march.route):
        price = number(position.tables.victory.division_committed, signed=True)
        yield f"Bringing {id.upper()} into {position.tables.home} scores {price} victory point."
    places = [hex for hex in march.route if hex in theatre.places]
    if places and position.state.pieces[id].hidden:
        effect = f"removes {id.upper()}, a dummy" if id in theatre.dummies else f"shows {id.upper()} to the enemy"
        yield f"Entering {position.board.name(places[0])} {effect}."


def _preview(position: Position, marches: list[March]) -> Preview:
    costs = tuple(cost for march in marches for cost in _costs(position, march))
    return Preview(_MOVEMENT.summary(position, marches), costs=costs)


MOVE = Action(
    verbs.MOVE, (COMMUNIST_MOVEMENT, ALLIED_MOVEMENT), _check, _perform, _options, _preview, _unchecked, moves_left
)
