"""Set-up, and the arrival of supply and reinforcements."""

from collections.abc import Sequence

from engine.core.actions import Action, besides, labels
from engine.core.errors import Illegal
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import common, spread
from engine.core.orders import Order
from engine.core.rules.position import any_number, listed_once
from engine.core.ruleset import Preview
from engine.core.scenario import describe_zone
from engine.core.sides import ALLIED, COMMUNIST, opponent
from engine.core.text import listed
from engine.tet import movement
from engine.tet.model import verbs
from engine.tet.model.position import Position
from engine.tet.model.state import ALLIED_MOVEMENT, COMMUNIST_MOVEMENT, SETUP, Piece
from engine.tet.model.transition import Transition

Placement = tuple[tuple[str, ...], Hex]


def put(play: Transition, id: str, hex: Hex) -> None:
    side = play.theatre.side_of[id]
    play.state.pieces[id] = Piece(hex, hidden=side == COMMUNIST)
    play.emit({"type": "placed", "side": side, "unit": id, "to": hex}, secret=side == COMMUNIST)


def bring_on(play: Transition, id: str, hex: Hex) -> None:
    put(play, id, hex)
    if id in play.theatre.own_entries:
        movement.enter(play, id, hex)


@listed_once
def waiting(position: Position) -> list[str]:
    """The Communist counters that are due on the map and not yet on it."""
    state = position.state
    return [
        id for id in position.theatre.arrivals.get(state.turn, ()) if id not in state.pieces and id not in state.gone
    ]


def expected(position: Position) -> list[str]:
    """The Allied reinforcements that are yet to come."""
    state = position.state
    return [id for id in position.theatre.reinforcements if id not in state.pieces and id not in state.gone]


def delayed(position: Position) -> list[str]:
    """The Communist reinforcements of later turns."""
    theatre, turn = position.theatre, position.state.turn
    return [id for id in theatre.own_entries if theatre.side_of[id] == COMMUNIST and theatre.units[id].turn > turn]


def due(position: Position) -> list[str]:
    """The acting side's counters that come on in this phase."""
    if position.state.phase != ALLIED_MOVEMENT:
        return waiting(position)
    return [id for id in expected(position) if position.theatre.units[id].turn <= position.state.turn]


@listed_once
def placeable(position: Position) -> list[str]:
    """Those that wait, then those whose set-up can still be changed."""
    state = position.state
    zoned = position.theatre.scenario.zones if state.phase == SETUP else ()
    return [*due(position), *filter(state.pieces.__contains__, zoned)]


def sites(position: Position, id: str) -> list[Hex]:
    """Where a counter may be placed, stacking aside."""
    theatre = position.theatre
    if position.state.phase != SETUP:
        return _entries(position, id) if id in theatre.own_entries else list(theatre.centres)
    return list(theatre.open_zone(id, position.hexes(ALLIED)))


def _entries(position: Position, id: str) -> list[Hex]:
    """Its open entries or, if there is none, the open hexes that are nearest to one. It takes no place by arriving."""
    theatre, side = position.theatre, position.theatre.side_of[id]
    barred = position.closed(side).union(position.places(opponent(side)))

    def is_open(hex: Hex) -> bool:
        return hex not in barred and position.fits((id,), hex)

    if open := list(filter(is_open, dict.fromkeys(theatre.own_entries[id]))):
        return open
    away = spread(theatre.own_entries[id], theatre.steps[side])
    open = list(filter(is_open, away))
    return sorted(hex for hex in open if away[hex] == away[open[0]])


def check_site(position: Position, id: str, hex: Hex) -> None:
    board, unit = position.board, position.theatre.units[id]
    if id not in placeable(position):
        if unit.reserve and id not in position.state.pieces:
            raise Illegal(f"{id.upper()} is a reserve. Call it in with `reserve`.")
        if unit.turn > position.state.turn and id not in position.state.pieces:
            raise Illegal(f"{id.upper()} arrives on turn {unit.turn}. Place it then.")
        raise Illegal(f"{id.upper()} is already in {board.name(position.own(id))}. It can move in a movement phase.")
    legal = sites(position, id)
    if hex in legal:
        return
    if id in position.theatre.own_entries:
        where = describe_zone(unit.zone) if unit.zone and legal[8:] else f"at {listed(map(board.name, legal), 'or')}"
        raise Illegal(f"{id.upper()} comes on {where}, outside any place or hex of the enemy's.")
    if position.state.phase != SETUP or not unit.zone:
        raise Illegal(f"Supply arrives at a supply centre: {listed(map(board.name, legal), 'or')}.")
    if hex in position.theatre.places or hex in position.hexes(ALLIED):
        cause = f"No counter sets up in a town, a base or an Allied unit's hex, such as {board.name(hex)}."
    else:
        cause = f"{id.upper()} sets up {describe_zone(unit.zone)}, and {board.name(hex)} is not."
    nearest = sorted(legal, key=lambda site: board.grid.distance(site, hex))[:3]
    raise Illegal(f"{cause} The nearest hexes open to it: {listed(nearest)}.")


def _check(position: Position, order: Order) -> Placement:
    ids, hex = order.many("units"), order.one("at")
    for id in ids:
        check_site(position, id, hex)
    position.check_room(ids, hex)
    return ids, hex


def _unchecked(position: Position, order: Order) -> Placement:
    return order.many("units"), order.one("at")


def _perform(play: Transition, placement: Placement) -> None:
    ids, hex = placement
    for id in ids:
        bring_on(play, id, hex)
        play.orders.append(Order("place", {"units": (id,), "at": hex}))


def _options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    chosen = partial.many("units")
    if slot == "units":
        return besides(placeable(position), chosen)
    return position.with_room(chosen, common([sites(position, id) for id in chosen])) if chosen else []


def _preview(position: Position, placement: Placement) -> Preview:
    return Preview(f"{labels(placement[0])} in {position.board.whereabouts(placement[1])}.")


PLACE = Action(verbs.PLACE, (SETUP, COMMUNIST_MOVEMENT), _check, _perform, _options, _preview, _unchecked, any_number)
