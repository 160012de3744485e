"""What one viewer knows, put in the terms that every game shares."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import chain, starmap

from msgspec import structs

from engine.caching import last_answer
from engine.core.geometry.hexes import Hex
from engine.core.rules.counter_sheet import CounterSheet
from engine.core.rules.state import standing_key
from engine.core.sides import ALLIED, COMMUNIST, SIDES, UMPIRE, Viewer
from engine.core.views import Conventions, Counter, Faces, Marker, ShownRoll, Track, View, dated
from engine.tet import airlift, bombardment, choices, combat, deployment, movement
from engine.tet.model import verbs
from engine.tet.model.indexed_scenario import IndexedScenario
from engine.tet.model.position import Position
from engine.tet.model.state import (
    ALLIED_COMBAT,
    ALLIED_MOVEMENT,
    BOMBARDMENT,
    COMMUNIST_COMBAT,
    COMMUNIST_MOVEMENT,
    SETUP,
    Piece,
    State,
)
from engine.tet.report import places, score, wording

_CONVENTIONS = Conventions(
    invader=COMMUNIST, hider=COMMUNIST, rolls=(ShownRoll("activation", 6, "{total} Allied units may move"),)
)
_SIZES = {"division": "XX", "brigade": "X", "regiment": "III", "battalion": "II"}


def view(position: Position, viewer: Viewer) -> View[State]:
    state, tables = position.state, position.tables
    name, purpose = wording.PHASES[state.phase]
    if state.phase == BOMBARDMENT and not (tables.bombardment.air_points or tables.bombardment.naval_counters):
        purpose = "There are no air points or naval guns in this scenario. End the phase."
    acting = None if state.result else position.side
    return View(
        viewer=viewer,
        turn=state.turn,
        date=dated(tables.first_day, tables.days_a_turn * max(0, state.turn - 1)),
        phase=state.phase,
        phase_name=name,
        purpose=choices.question(state.tasks[0], position) if state.tasks else purpose,
        acting=acting,
        counters=_counters(position, viewer, _ready(position) if viewer == acting and not state.roll else set()),
        markers=_markers(
            position.theatre, state.held, state.taken, state.fallen, places.his_next_turn(position.theatre, state)
        ),
        tracks=tuple(track for track in _tracks(position) if track.total),
        score=score.score(position),
        result=state.result,
        standing=_standing(viewer, state.asking).copy(),
        conventions=_CONVENTIONS,
        known=state,
    )


@lru_cache(maxsize=64)
def _standing(viewer: Viewer, asking: frozenset[str]) -> dict[str, str]:
    choices = verbs.STANDING.slot("choice").choices if viewer in SIDES else ()
    return {choice: "ask" if standing_key(viewer, choice) in asking else "default" for choice in choices}


def _ready(position: Position) -> set[str]:
    state = position.state
    if state.tasks:
        return set(state.tasks[0].units)
    if state.phase == SETUP:
        return set(deployment.waiting(position))
    if state.phase == COMMUNIST_MOVEMENT:
        return {*movement.unmoved(position), *deployment.waiting(position)}
    if state.phase == ALLIED_MOVEMENT:
        called = airlift.reserves(position) if movement.moves_left(position) else ()
        return {*movement.unmoved(position), *called, *deployment.due(position)}
    if state.phase in (COMMUNIST_COMBAT, ALLIED_COMBAT):
        return {id for ids in combat.front(position).values() for id in ids}
    return set()


def _counters(position: Position, viewer: Viewer, ready: set[str]) -> tuple[Counter, ...]:
    theatre, state = position.theatre, position.state
    waiting = {*airlift.in_reserve(position), *deployment.expected(position)}
    if viewer in (COMMUNIST, UMPIRE):
        waiting.update(deployment.waiting(position), deployment.delayed(position))
    # A bombardment's effect is shown until the end of the Communist's next turn.
    since = max(1, state.turn - 1 if state.phase in (COMMUNIST_MOVEMENT, COMMUNIST_COMBAT) else state.turn)
    counters = _sheet(theatre, viewer, since, state.turn if theatre.tables.combat.effects else 0).counters(
        position.census, waiting, ready, state.cut_off
    )
    return counters + _backs(state.contacts) if state.contacts else counters


@last_answer
def _backs(contacts: dict[Hex, tuple[int, int]]) -> tuple[Counter, ...]:
    return tuple(chain.from_iterable(starmap(_face_down, sorted(contacts.items()))))


@lru_cache(maxsize=256)
def _face_down(hex: Hex, counts: tuple[int, int]) -> tuple[Counter, ...]:
    combat_class, supply_class = (
        Counter(COMMUNIST, hex, concealed=True),
        Counter(COMMUNIST, hex, symbol="supply", concealed=True),
    )
    return (combat_class,) * counts[0] + (supply_class,) * counts[1]


@lru_cache(maxsize=32)
def _sheet(theatre: IndexedScenario, viewer: Viewer, since: int, turn: int) -> CounterSheet:
    faces = _faces(theatre)

    def draw(id: str, piece: Piece | None, waiting: bool, ready: bool, cut_off: bool) -> Counter | None:
        if piece is None:
            return faces[id, False, False, ready, cut_off] if waiting else None
        is_disrupted = piece.disrupted >= (since if theatre.side_of[id] == COMMUNIST else max(1, turn))
        face = faces[id, piece.reduced, is_disrupted, ready, cut_off]
        return structs.replace(face, hex=piece.hex, concealed=piece.hidden)

    return CounterSheet(theatre.units, draw)


@lru_cache(maxsize=16)
def _faces(theatre: IndexedScenario) -> Faces[tuple[str, bool, bool, bool, bool]]:
    return Faces(lambda key: _counter(theatre, *key))


def _counter(theatre: IndexedScenario, id: str, reduced: bool, disrupted: bool, ready: bool, cut_off: bool) -> Counter:
    """Face up, and off the map."""
    unit, alone = theatre.units[id], Position(theatre, State(pieces={id: Piece("", reduced=reduced)}))
    notes = tuple(note for note, holds in (("unsupplied", cut_off), ("disrupted", disrupted)) if holds)
    size = "BG" if reduced else _SIZES.get(unit.kind, "")
    attack, defence = alone.attack(id), alone.defence(id)
    strength = f"{attack}" if attack == defence else f"{attack}-{defence}"
    values = f"{strength}{'Y' if 'air' in unit.traits else '-'}{alone.movement(id)}"
    return Counter(theatre.side_of[id], None, id, unit.force, unit.symbol, size, values, False, ready, notes)


@lru_cache(maxsize=16)
def _markers(
    theatre: IndexedScenario, held: frozenset[Hex], taken: frozenset[Hex], fallen: frozenset[Hex], turn: int
) -> tuple[Marker, ...]:
    drawn = _marker_sheet(theatre)
    return tuple([drawn(hex, hex in held, hex in taken, hex in fallen, turn) for hex in theatre.places])


@lru_cache(maxsize=16)
def _marker_sheet(theatre: IndexedScenario) -> Callable[[Hex, bool, bool, bool, int], Marker]:
    return lru_cache(maxsize=512)(partial(_marker, theatre))


def _marker(theatre: IndexedScenario, hex: Hex, held: bool, taken: bool, fallen: bool, turn: int) -> Marker:
    prize = theatre.places[hex]
    worth = score.on_marker(theatre, hex, turn, held=held, taken=taken)
    return Marker(hex, COMMUNIST if held else ALLIED, 0 if fallen else prize.defence, worth=worth)


def _tracks(position: Position) -> tuple[Track, ...]:
    state, tables = position.state, position.tables
    if state.phase == ALLIED_MOVEMENT:
        can_fly = bool(position.theatre.airmobile)
        flights = Track("flights", airlift.flights_left(position), tables.movement.flights * can_fly)
        return (
            (Track("moves", movement.moves_left(position), state.activation), flights)
            if state.activation
            else (flights,)
        )
    if state.phase == BOMBARDMENT:
        air = Track("air points", bombardment.air_left(position), tables.bombardment.air_points)
        return air, Track("naval counters", bombardment.naval_left(position), tables.bombardment.naval_counters)
    return ()
