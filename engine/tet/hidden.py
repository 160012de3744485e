"""Hidden units: what each side knows, and how counters turn face up and face down."""

from collections.abc import Sequence
from operator import itemgetter
from random import Random

from msgspec import structs

from engine.caching import last_answer
from engine.core.actions import Action, besides, labels
from engine.core.errors import Illegal
from engine.core.geometry.hexes import Hex
from engine.core.orders import Order
from engine.core.rules.position import listed_once
from engine.core.rules.state import is_own_key
from engine.core.ruleset import Preview
from engine.core.sides import ALLIED, COMMUNIST, UMPIRE, Viewer
from engine.tet import victory
from engine.tet.model import verbs
from engine.tet.model.indexed_scenario import IndexedScenario
from engine.tet.model.position import Position
from engine.tet.model.state import COMMUNIST_MOVEMENT, PHASING, Piece, State
from engine.tet.model.transition import Transition

_PLACED = itemgetter(1)


def known(theatre: IndexedScenario, state: State, viewer: Viewer) -> State:
    """A state with everything taken out that the viewer may not know."""
    if viewer == UMPIRE:
        return state
    # Always a new set: an encoder leaves out the default one, which would tell that nobody had a standing order.
    asking = frozenset([key for key in state.asking if is_own_key(viewer, key)])
    if viewer == COMMUNIST:
        return structs.replace(state, asking=asking)
    at = state.pieces.get
    open, counts = _cover(theatre, list(map(at, theatre.rosters[COMMUNIST])), state.contacts)
    pieces = dict(filter(_PLACED, zip(open, map(at, open), strict=True)))
    return structs.replace(
        state,
        pieces=pieces,
        contacts=counts,
        acted=frozenset(filter(pieces.__contains__, state.acted)),
        cut_off=state.cut_off if PHASING.get(state.phase) == ALLIED else frozenset(),
        committed=state.committed.difference(state.undisclosed),
        undisclosed={},
        whim="",
        asking=asking,
    )


def contacts(theatre: IndexedScenario, state: State) -> dict[Hex, tuple[int, int]]:
    return _cover(theatre, list(map(state.pieces.get, theatre.rosters[COMMUNIST])), state.contacts)[1].copy()


@last_answer
def _cover(
    theatre: IndexedScenario, pieces: list[Piece | None], reported: dict[Hex, tuple[int, int]]
) -> tuple[list[str], dict[Hex, tuple[int, int]]]:
    """From the Communist's pieces: the counters of both sides that are not face down, and the contacts."""
    counts, face_down = dict(reported), set()
    for id, piece in zip(theatre.rosters[COMMUNIST], pieces, strict=True):
        if piece is not None and piece.hidden:
            face_down.add(id)
            combat, supply = counts.get(piece.hex, (0, 0))
            counts[piece.hex] = (combat, supply + 1) if id in theatre.supply_class else (combat + 1, supply)
    return [id for id in theatre.units if id not in face_down], {hex: counts[hex] for hex in sorted(counts)}


def report_contacts(play: Transition) -> None:
    counts = contacts(play.theatre, play.state).items()
    play.emit(
        {"type": "contacts", "side": COMMUNIST, "hexes": {hex: {"combat": n, "supply": m} for hex, (n, m) in counts}}
    )


def imagine(theatre: IndexedScenario, state: State, rng: Random) -> State:
    """Deal the counters that are unaccounted for into the face-down stacks."""
    unseen = [
        id
        for id, unit in theatre.units.items()
        if theatre.side_of[id] == COMMUNIST and id not in state.pieces and id not in state.gone
    ]
    rng.shuffle(unseen)
    unseen.sort(key=lambda id: -theatre.units[id].turn)
    decks = [[id for id in unseen if (id in theatre.supply_class) == supply] for supply in (False, True)]
    pieces = dict(state.pieces)
    for hex, counts in state.contacts.items():
        for deck, count in zip(decks, counts, strict=True):
            pieces.update({deck.pop(): Piece(hex, hidden=True) for _ in range(count)})
    return structs.replace(state, pieces=pieces, contacts={})


def reveal(play: Transition, id: str) -> None:
    """Turn a counter face up. A dummy is removed."""
    piece = play.state.pieces[id]
    if id in play.theatre.dummies:
        play.remove(id)
        play.emit({"type": "removed", "side": COMMUNIST, "unit": id, "hex": piece.hex, "why": "dummy"})
    elif piece.hidden:
        play.change(id, hidden=False)
        play.emit({"type": "revealed", "side": COMMUNIST, "unit": id, "hex": piece.hex})
    victory.disclose(play, id)


def reveal_hex(play: Transition, hex: Hex) -> None:
    for id in play.position().stack(COMMUNIST, hex):
        reveal(play, id)


def lose_unguarded_supply(play: Transition, hex: Hex) -> None:
    pieces = play.state.pieces
    if hex not in [pieces[id].hex for id in play.theatre.supply_class if id in pieces]:
        return
    position = play.position()
    if not position.fighters(COMMUNIST, hex):
        for id in position.stack(COMMUNIST, hex):
            if id in play.theatre.supply_class:
                reveal(play, id)
                if id in play.state.pieces:
                    play.remove(id)
                    play.emit({"type": "eliminated", "side": COMMUNIST, "unit": id, "hex": hex})


def expose_around_held_places(play: Transition) -> None:
    """As Allied movement opens. Otherwise a ring of dummies would shield a town for a whole turn."""
    near = {hex for place in play.state.held for hex in (place, *play.theatre.board.neighbours[place])}
    for hex in sorted(near & play.position().hexes(COMMUNIST)):
        reveal_hex(play, hex)
        lose_unguarded_supply(play, hex)


def stays_face_up(position: Position, id: str, hex: Hex) -> bool:
    return hex in position.theatre.places or hex in position.census[ALLIED].zone or id in position.state.shown


def conceal(play: Transition) -> None:
    """As Communist movement ends."""
    position = play.position()
    for id in sorted(position.units(COMMUNIST)):
        piece = play.state.pieces[id]
        if not piece.hidden and not stays_face_up(position, id, piece.hex):
            play.change(id, hidden=True)
            play.emit({"type": "concealed", "side": COMMUNIST, "unit": id})


def _check(position: Position, order: Order) -> tuple[str, ...]:
    for id in order.many("units"):
        position.own(id)
        if id not in _showable(position):
            raise Illegal(f"{id.upper()} is already face up, and stays so.")
    return order.many("units")


def _perform(play: Transition, ids: tuple[str, ...]) -> None:
    for id in ids:
        # One that was face up may have moved unseen, so it is shown afresh.
        play.change(id, hidden=True)
        reveal(play, id)
        play.state.shown |= {id}
        play.orders.append(Order("reveal", {"units": (id,)}))


def _options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    return besides(_showable(position), partial.many("units"))


@listed_once
def _showable(position: Position) -> list[str]:
    pieces = position.state.pieces
    return [
        id for id in position.units(COMMUNIST) if pieces[id].hidden or not stays_face_up(position, id, pieces[id].hex)
    ]


def _preview(position: Position, ids: tuple[str, ...]) -> Preview:
    lost = [f"{id.upper()} is a dummy, and will be removed." for id in ids if id in position.theatre.dummies]
    return Preview(f"{labels(ids)} will be face up when the phase ends.", costs=tuple(lost))


REVEAL = Action(verbs.REVEAL, (COMMUNIST_MOVEMENT,), _check, _perform, _options, _preview)
