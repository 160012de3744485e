"""What one viewer knows, put in the terms that every game shares."""

from datetime import timedelta

from engine.core.sides import ALLIED, COMMUNIST, SIDES, UMPIRE, Viewer
from engine.core.views import Counter, Marker, Score, Track, View
from engine.tet import airlift, bombardment, choices, combat, deployment, movement, verbs, victory, wording
from engine.tet.position import Position
from engine.tet.state import ALLIED_COMBAT, ALLIED_MOVEMENT, BOMBARDMENT, COMMUNIST_COMBAT, COMMUNIST_MOVEMENT, SETUP

_FACES_KEPT = 5000
_SIZES = {"division": "XX", "brigade": "X", "regiment": "III", "battalion": "II"}


def view(position: Position, viewer: Viewer) -> View:
    state, tables = position.state, position.tables
    day = tables.first_day + timedelta(days=tables.days_a_turn * max(0, state.turn - 1))
    name, purpose = wording.PHASES[state.phase]
    acting = None if state.result else position.side
    ledger = victory.ledger(state)
    points = float(sum(line.points for line in ledger))
    levels = tuple((level.name, level.up_to) for level in tables.victory.levels)
    return View(
        viewer=viewer,
        turn=state.turn,
        date=f"{day.day} {day:%B %Y}",
        phase=state.phase,
        phase_name=name,
        purpose=choices.question(state.tasks[0]) if state.tasks else purpose,
        acting=acting,
        counters=_counters(position, viewer, _ready(position) if viewer == acting and not state.roll else set()),
        markers=tuple(
            Marker(hex, COMMUNIST if hex in state.held else ALLIED, prize.defence if hex in position.garrisoned else 0)
            for hex, prize in position.theatre.places.items()
        ),
        tracks=_tracks(position),
        score=Score("Communist points", points, victory.level(tables.victory, points).name, ledger, levels),
        result=state.result,
        standing={
            choice: "ask" if f"{viewer} {choice}" in state.asking else "default"
            for choice in (verbs.STANDING.slot("choice").choices if viewer in SIDES else ())
        },
        known=state,
    )


def _ready(position: Position) -> set[str]:
    state = position.state
    if state.tasks:
        return set(state.tasks[0].units)
    if state.phase == SETUP:
        return set(deployment.waiting(position))
    if state.phase == COMMUNIST_MOVEMENT:
        return {*movement.unmoved(position), *deployment.waiting(position)}
    if state.phase == ALLIED_MOVEMENT:
        return {*movement.unmoved(position), *(airlift.reserves(position) if movement.moves_left(position) else ())}
    if state.phase in (COMMUNIST_COMBAT, ALLIED_COMBAT):
        return {id for hex in combat.open_targets(position) for id in combat.attackers(position, hex)}
    return set()


def _counters(position: Position, viewer: Viewer, ready: set[str]) -> tuple[Counter, ...]:
    theatre, state = position.theatre, position.state
    waiting = {
        *airlift.reserves(position),
        *(deployment.waiting(position) if viewer in (COMMUNIST, UMPIRE) else ()),
    }
    faces, pieces, cut_off = theatre.faces, state.pieces, state.cut_off
    if len(faces) > _FACES_KEPT:
        faces.clear()
    # A bombardment's effect is shown until the end of the Communist's next turn.
    since = max(1, state.turn - (state.phase in (COMMUNIST_MOVEMENT, COMMUNIST_COMBAT)))
    counters = [
        faces.get(key := (id, pieces.get(id), id in ready, id in cut_off, since))
        or faces.setdefault(key, _counter(position, id, id in ready, since))
        for id in theatre.units
        if id in pieces or id in waiting
    ]
    for hex, (combat_class, supply_class) in state.contacts.items():
        counters += [Counter(COMMUNIST, hex, concealed=True)] * combat_class
        counters += [Counter(COMMUNIST, hex, symbol="supply", concealed=True)] * supply_class
    return tuple(counters)


def _counter(position: Position, id: str, ready: bool, since: int) -> Counter:
    unit, piece = position.theatre.units[id], position.state.pieces.get(id)
    notes = ("unsupplied",) * (id in position.state.cut_off) + ("disrupted",) * bool(piece and piece.disrupted >= since)
    size = "BG" if piece and piece.reduced else _SIZES.get(unit.kind, "")
    hex, concealed = (piece.hex, piece.hidden) if piece else (None, False)
    side = position.theatre.side_of[id]
    return Counter(side, hex, id, unit.force, unit.symbol, size, _values(position, id), concealed, ready, notes)


def _values(position: Position, id: str) -> str:
    attack, defence, speed = position.attack(id), position.defence(id), position.movement(id)
    strength = f"{attack}" if attack == defence else f"{attack}-{defence}"
    return f"{strength}{'Y' if 'air' in position.theatre.units[id].traits else '-'}{speed}"


def _tracks(position: Position) -> tuple[Track, ...]:
    state, tables = position.state, position.tables
    if state.phase == ALLIED_MOVEMENT:
        flights = Track("flights", airlift.flights_left(position), tables.movement.flights)
        return (
            (Track("moves", movement.moves_left(position), state.activation), flights)
            if state.activation
            else (flights,)
        )
    if state.phase == BOMBARDMENT:
        air = Track("air points", bombardment.air_left(position), tables.bombardment.air_points)
        return air, Track("naval counters", bombardment.naval_left(position), tables.bombardment.naval_counters)
    return ()
