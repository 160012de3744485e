"""What one viewer knows, put in the terms that every game shares."""

from collections import Counter as Tally
from collections.abc import Sequence
from functools import lru_cache

from msgspec import structs

from engine.bayonet import arrival, aviation, declarations, defence, fire, movement, observation
from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.bayonet.model.position import Position
from engine.bayonet.model.state import COMBAT, MOVEMENT, OVER, SETUP, Flight, Piece, State
from engine.bayonet.report import score
from engine.caching import last_answer
from engine.core.actions import labels
from engine.core.geometry.hexes import Hex
from engine.core.rules.counter_sheet import CounterSheet
from engine.core.sides import ALLIED, COMMUNIST, SIDES, UMPIRE, Side, Viewer
from engine.core.views import UNFOUGHT, Conventions, Counter, Faces, Mark, Marker, Score, Track, Tray, View, dated

_CONVENTIONS = Conventions(invader=COMMUNIST, hider=COMMUNIST, goals="chits")
_PURPOSES = {
    SETUP: "Set your units up.",
    MOVEMENT: "Bring reinforcements on, and move next to what you mean to attack.",
    COMBAT: "Declare every attack and bombardment. Ending the phase fights them all.",
    OVER: "The game has ended.",
}
_UNFLOWN = Flight()
_NO_PIECES, _NOBODY, _NO_SCORE = dict[str, Piece](), frozenset[str](), Score("", 0, "")
_NOTICE = 3
"""The campaign's map shows the reinforcements of this many turns to come."""
_HUNTING = {
    COMMUNIST: "Move unseen. A marker that ends next to an Allied unit is revealed.",
    ALLIED: "Move, lift, and send observers over markers. A marker next to your units is revealed as you finish.",
}
_HELICOPTERS = {
    "huey": "Huey lifts",
    "chinook": "Chinook lifts",
    "gunship": "gunship missions",
    "observer": "observation missions",
}


def phase_name(state: State) -> str:
    return (
        "Game over"
        if state.phase == OVER
        else f"{state.side.title()} {'set-up' if state.phase == SETUP else state.phase}"
    )


def view(position: Position, viewer: Viewer) -> View[State]:
    state, theatre = position.state, position.theatre
    frame = _frame(theatre, viewer, structs.replace(state, pieces=_NO_PIECES, acted=_NOBODY))
    ready = _ready(position) if viewer == frame.acting else _NOBODY
    counters = _sheet(theatre, viewer, state.turn).counters(position.census, state.gone, ready, state.worn)
    return structs.replace(
        frame,
        # States that list the same strikes in another order are equal, and so share a frame.
        purpose=_purpose(position) if state.strikes else frame.purpose,
        counters=counters + frame.counters,
        markers=_markers(position),
        trays=_trays(position, counters),
        score=score.score(position),
        marks=_marks(position) if state.attacks or state.strikes or state.searches else (),
        standing=frame.standing.copy(),
        known=state,
    )


@last_answer
def _frame(theatre: IndexedScenario, viewer: Viewer, state: State) -> View[State]:
    """As much of a view as does not depend on the pieces, and so holds from one move to the next."""
    position = Position(theatre, state)
    blanks = [
        structs.replace(_counter(position, id, False), hex=hex, concealed=True)
        if id
        else Counter(COMMUNIST, hex, concealed=True)
        for hex, id in state.blanks.items()
    ]
    return View(
        viewer=viewer,
        turn=state.turn,
        date=dated(theatre.special.first_day, max(0, state.turn - 1)),
        phase=state.phase_id,
        phase_name=phase_name(state),
        purpose=_purpose(position),
        acting=None if state.result else position.side,
        counters=(*blanks, *_backs(state.markers)),
        tracks=_tracks(position),
        score=_NO_SCORE,
        result=state.result,
        standing=_standing(viewer, state.standing),
        conventions=_CONVENTIONS,
    )


@last_answer
def _standing(viewer: Viewer, standing: dict[str, str]) -> dict[str, str]:
    state = State(standing=standing)
    return {choice: state.policy(viewer, choice) for choice in defence.POLICIES if viewer in SIDES}


@last_answer
def _backs(markers: frozenset[Hex]) -> list[Counter]:
    return [Counter(COMMUNIST, hex, values="marker", concealed=True) for hex in sorted(markers)]


def _marks(position: Position) -> tuple[Mark, ...]:
    state = position.state
    return (
        *(
            Mark("attack", state.side, (*sorted(set(map(position.hex, each.units))), each.hex), UNFOUGHT)
            for each in state.attacks
        ),
        *(Mark("strike", state.side, (hex,), UNFOUGHT) for hex in state.strikes),
        *(Mark("sighting", ALLIED, (hex,)) for hex in state.searches),
    )


def _markers(position: Position) -> tuple[Marker, ...]:
    """A place counts for a side only while its units are in it."""
    enemy, friend = position.stacks[COMMUNIST], position.stacks[ALLIED]
    holders: list[Side | None] = [
        COMMUNIST if hex in enemy else ALLIED if hex in friend else None for hex in position.theatre.objectives
    ]
    return _places(position.theatre, holders, position.state.forts)


@last_answer
def _places(theatre: IndexedScenario, holders: Sequence[Side | None], forts: frozenset[Hex]) -> tuple[Marker, ...]:
    empty = Position(theatre, State())
    return tuple(
        Marker(
            hex,
            side or ALLIED,
            note="fortified" if hex in forts else "",
            worth=score.worth(empty, hex),
            vacant=not side,
        )
        for hex, side in zip(theatre.objectives, holders, strict=True)
    )


def _purpose(position: Position) -> str:
    state, name = position.state, position.board.name
    if state.question:
        return state.question.words
    if position.theatre.scripted and state.side == COMMUNIST and not state.result:
        return "The NVA follows its script."
    plans = [f"a bombardment of {name(hex)}" for hex in state.strikes]
    plans += [
        f"{'an assault' if each.assault else 'an attack'} on {name(each.hex)} by {labels(each.units)}"
        for each in state.attacks
    ]
    if position.theatre.hiding and state.phase == MOVEMENT:
        return _HUNTING[state.side]
    return _PURPOSES[state.phase] + (f" Declared: {'; '.join(plans)}." if plans else "")


def _ready(position: Position) -> set[str]:
    state = position.state
    if state.question or state.pending or (position.theatre.scripted and state.side == COMMUNIST):
        return set(state.question.options if state.question else ())
    if state.phase == COMBAT:
        return {id for hex in declarations.targets(position) for id in declarations.attackers(position, hex)}
    moving = (*movement.unmoved(position), *aviation.liftable(position)) if state.phase == MOVEMENT else ()
    return {*arrival.waiting(position), *moving}


@lru_cache(maxsize=16)
def _sheet(theatre: IndexedScenario, viewer: Viewer, turn: int) -> CounterSheet:
    """Of an enemy that hides, the Allies are shown the units that are face up, and those not yet due."""
    faces, sees_all = _faces(theatre), not theatre.hiding or viewer in (COMMUNIST, UMPIRE)

    def draw(id: str, piece: Piece | None, gone: bool, ready: bool, worn: bool) -> Counter | None:
        if gone:
            return None
        if piece is not None:
            face = faces[id, piece.reduced, piece.fatigued, ready]
            return structs.replace(face, hex=piece.hex, concealed=piece.hidden)
        shown = sees_all or theatre.side_of[id] == ALLIED or theatre.units[id].turn > turn
        return faces[id, worn, False, ready] if shown else None

    return CounterSheet([id for id in theatre.units if id not in theatre.blanks], draw)


@lru_cache(maxsize=16)
def _faces(theatre: IndexedScenario) -> Faces[tuple[str, bool, bool, bool]]:
    """Face up, and off the map."""

    def draw(key: tuple[str, bool, bool, bool]) -> Counter:
        id, reduced, fatigued, ready = key
        alone = Position(theatre, State(pieces={id: Piece("", reduced, fatigued)}))
        return structs.replace(_counter(alone, id, ready), hex=None)

    return Faces(draw)


def _counter(position: Position, id: str, ready: bool) -> Counter:
    unit, piece = position.theatre.units[id], position.state.pieces.get(id)
    values = f"{position.strength([id])}-{unit.ratings['efficiency']}-{unit.movement}"
    if id in position.theatre.guns:
        values = f"{unit.ratings['fire']}/{unit.ratings['range']}"
    if id in position.theatre.dummies:
        values = "dummy"
    conditions = {"fatigued": position.is_fatigued(id), "reduced": position.is_reduced(id)}
    notes = tuple(note for note, holds in conditions.items() if holds)
    size = "I" if unit.kind in ("company", "artillery") else ""
    return Counter(
        position.theatre.side_of[id],
        piece.hex if piece else None,
        id,
        unit.force,
        unit.symbol,
        size,
        values,
        bool(piece and piece.hidden),
        ready,
        notes,
    )


def _tracks(position: Position) -> tuple[Track, ...]:
    state, theatre = position.state, position.theatre
    if state.phase == OVER:
        return ()
    if state.side == COMMUNIST and not state.question:
        return (Track("replacements", state.replacements, theatre.replacements),) if state.resting else ()
    tracks = [Track("air points", fire.air_left(position), state.air_total)]
    for kind, count in _squadrons(theatre):
        if (kind == "gunship") == (state.phase == COMBAT):
            promised = {"gunship": fire.gunships_left, "observer": observation.flights_left}.get(kind)
            left = promised(position) if promised else len(aviation.missions(position, kind))
            tracks.append(Track(_HELICOPTERS[kind], left, count * position.tables.aviation.missions))
    return tuple(track for track in tracks if track.total)


@lru_cache(maxsize=16)
def _squadrons(theatre: IndexedScenario) -> list[tuple[str, int]]:
    return list(Tally(theatre.helicopters.values()).items())


@lru_cache(maxsize=16)
def _tray_names(theatre: IndexedScenario, turn: int) -> dict[str, str]:
    return {id: _tray(theatre, turn, id) for id in theatre.units}


def _tray(theatre: IndexedScenario, turn: int, id: str) -> str:
    unit = theatre.units[id]
    if id in theatre.dummies:
        return "Dummies in hand"
    if unit.reserve and unit.turn <= turn:
        is_pleiku = any(place.name == "Old Pleiku" for place in theatre.scenario.setup.map.places)
        return "Pleiku Ready box" if is_pleiku else "Ready box"
    if theatre.campaign and unit.turn > turn + _NOTICE:
        return ""
    return f"Arriving on turn {unit.turn}" if unit.turn else "To be set up"


@lru_cache(maxsize=16)
def _helicopters(theatre: IndexedScenario) -> Faces[tuple[str, int]]:
    """By a flight's id, and the missions that it has left."""
    force = next((force.id for force in theatre.scenario.forces.values() if force.side == ALLIED), "")

    def draw(key: tuple[str, int]) -> Counter:
        id, left = key
        letter = {"gunship": "G", "observer": "O"}.get(theatre.helicopters[id], "")
        return Counter(ALLIED, None, id, force, "helicopter", letter, f"×{left}")

    return Faces(draw)


@last_answer
def _hangar(theatre: IndexedScenario, turn: int, flights: dict[str, Flight]) -> dict[str, list[Counter]]:
    most, faces = theatre.tables.aviation.missions, _helicopters(theatre)
    boxes: dict[str, list[Counter]] = {}
    for id in theatre.helicopters:
        flight = flights.get(id, _UNFLOWN)
        if flight.back >= aviation.NEVER:
            continue
        if flight.back > turn:
            box, left = "Grounded", 0
        else:
            box, left = "Flown" if flight.missions >= most else "Helicopters ready", most - flight.missions
        boxes.setdefault(box, []).append(faces[id, left])
    return boxes


def _trays(position: Position, counters: Sequence[Counter]) -> tuple[Tray, ...]:
    state, theatre = position.state, position.theatre
    waiting = [counter for counter in counters if counter.hex is None]
    captured = [_counter(position, id, False) for id in state.seized if id in theatre.staffs] if state.seized else []
    return _boxes(theatre, state.turn, waiting, state.flights, captured, state.steps_lost.get(ALLIED, 0))


@last_answer
def _boxes(
    theatre: IndexedScenario,
    turn: int,
    waiting: list[Counter],
    flights: dict[str, Flight],
    captured: list[Counter],
    lost: int,
) -> tuple[Tray, ...]:
    trays: dict[str, list[Counter]] = {}
    names = _tray_names(theatre, turn)
    for counter in waiting:
        if name := names[counter.id]:
            trays.setdefault(name, []).append(counter)
    trays |= _hangar(theatre, turn, flights)
    if captured:
        trays["Captured"] = captured
    if table := theatre.special.villages:
        limit = min((n for n in table.steps_lost if n > lost), default=0)
        trays[f"Allied steps lost: {lost}" + (f" ({limit} cost a level)" if limit else "")] = []
    return tuple([Tray(name, tuple(each)) for name, each in trays.items()])
