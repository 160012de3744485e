"""Set-up and reinforcements."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse
from random import Random
from typing import TypedDict, Unpack

from engine.bayonet import movement
from engine.bayonet.model import verbs
from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.bayonet.model.position import Position
from engine.bayonet.model.state import MOVEMENT, SETUP, Piece
from engine.bayonet.model.transition import Transition
from engine.core.actions import Action, besides, labels
from engine.core.dice import derive
from engine.core.errors import Illegal, ScenarioError
from engine.core.event_kinds import Header, Placed
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import common, spread
from engine.core.orders import Order
from engine.core.rules.position import any_number, listed_once
from engine.core.ruleset import Preview
from engine.core.scenario import describe_zone
from engine.core.sides import ALLIED, COMMUNIST, Side
from engine.core.text import listed

Placement = tuple[tuple[str, ...], Hex]


class _Means(TypedDict, total=False):
    by: str


def put(play: Transition, id: str, hex: Hex, **details: Unpack[_Means]) -> None:
    hidden = bool(play.theatre.hiding) and play.theatre.side_of[id] == COMMUNIST
    play.state.pieces[id] = Piece(hex, reduced=id in play.state.worn, hidden=hidden)
    play.state.worn -= {id}
    placed: Placed = {"type": "placed", **Header(side=play.theatre.side_of[id]), "unit": id, "to": hex, **details}
    play.emit(placed)


def _march_on(play: Transition, id: str, hex: Hex) -> None:
    put(play, id, hex)
    if play.theatre.side_of[id] == ALLIED:
        movement.overrun_fort(play, hex)


def set_up(play: Transition, secret: str) -> None:
    theatre, state = play.theatre, play.state
    if not theatre.hiding:
        state.gone = theatre.dummies
    if theatre.special.fortified:
        state.forts = frozenset(theatre.villages)
    for id, hex in theatre.scenario.fixed.items():
        if id not in state.gone:
            _march_on(play, id, hex)
    if theatre.scripted:
        for id in theatre.scenario.zones:
            position = play.position()
            if not (open := sites(position, (id,))):
                raise ScenarioError(
                    f"Unit {id}: its zone has no room left for it.", *theatre.scenario.route(id), "zone"
                )
            put(play, id, min(open, key=lambda hex: (-position.cover(hex), hex)))
    pile = list(theatre.blanks)
    Random(derive(secret, "shuffle|1")).shuffle(pile)
    state.blanks = dict(zip(theatre.villages, pile, strict=False))
    for hex, id in state.blanks.items():
        play.emit({"type": "placed", "side": COMMUNIST, "unit": id, "to": hex}, secret=True)


@listed_once
def waiting(position: Position) -> list[str]:
    """The acting side's units that may come onto the map now."""
    state = position.state
    pieces, setting_up = state.pieces, state.phase == SETUP
    arrived = _arrived(position.theatre, state.side, setting_up, state.turn)
    return [id for id in arrived if id not in pieces and id not in state.gone and (setting_up or id not in state.acted)]


@lru_cache(maxsize=32)
def _arrived(theatre: IndexedScenario, side: Side, setting_up: bool, turn: int) -> list[str]:
    """The units whose time has come, and that have a way onto the map."""
    if setting_up:
        return [id for id in theatre.rosters[side] if id in theatre.scenario.zones]
    able = (id for id in theatre.rosters[side] if theatre.entries[id] or id in theatre.dummies)
    return [id for id in able if theatre.units[id].turn <= turn]


def due(position: Position) -> list[str]:
    """Those that must come on in this phase. A unit in the Ready box may stay there, and a dummy may stay in hand."""
    theatre = position.theatre
    return [id for id in waiting(position) if not theatre.units[id].reserve and id not in theatre.dummies]


@listed_once
def placeable(position: Position) -> list[str]:
    theatre, state = position.theatre, position.state
    if state.phase == SETUP:
        return waiting(position) + [id for id in theatre.scenario.zones if id in state.pieces]
    return [id for id in waiting(position) if theatre.units[id].movement]


def _entries(position: Position, id: str) -> list[Hex]:
    """A reinforcement's open entries or, if all are held or full, the open hexes that are nearest to one."""
    theatre, enemy = position.theatre, position.barred(position.theatre.side_of[id])

    def is_open(hex: Hex) -> bool:
        return hex not in enemy and position.fits((id,), hex)

    if open := list(filter(is_open, theatre.entries[id])):
        return open
    away = spread(theatre.entries[id], position.board.neighbours)
    country = (hex for hex in away if hex in theatre.home or not theatre.stays_home(id))
    open = [hex for hex in country if is_open(hex) and (theatre.ground[hex].cm or not theatre.is_cm(id))]
    return sorted(hex for hex in open if away[hex] == away[open[0]])


def sites(position: Position, ids: tuple[str, ...]) -> list[Hex]:
    enemy, hexes = position.barred(position.theatre.side_of[ids[0]]), common([_sites(position, id) for id in ids])
    return position.with_room(ids, hexes if enemy.isdisjoint(hexes) else filterfalse(enemy.__contains__, hexes))


def open_zone(position: Position, id: str) -> list[Hex]:
    """Where a counter may set up, stacking aside."""
    return list(filterfalse(position.barred(position.theatre.side_of[id]).__contains__, _sites(position, id)))


def _sites(position: Position, id: str) -> Sequence[Hex]:
    theatre = position.theatre
    if position.state.phase == SETUP:
        zone = theatre.scenario.zones.get(id, ())
        return [hex for hex in zone if hex in theatre.home] if theatre.stays_home(id) else zone
    if id in theatre.dummies:
        return sorted(position.markers)
    return list(dict.fromkeys(theatre.entries[id] if theatre.units[id].reserve else _entries(position, id)))


def _check(position: Position, order: Order) -> Placement:
    ids, hex, name = order.many("units"), order.one("at"), position.board.name
    for id in ids:
        unit = position.theatre.units[id]
        if id not in placeable(position):
            if id in waiting(position):
                raise Illegal(f"{id.upper()} travels only by air, so it needs a lift.")
            raise Illegal(f"{id.upper()} is already in {name(position.own(id))}. It can move in a movement phase.")
        if hex not in (open := sites(position, (id,))):
            if id in position.theatre.dummies and position.state.phase != SETUP:
                raise Illegal(f"{id.upper()} comes back under one of your markers, and can then move off on its own.")
            if unit.zone and hex in position.theatre.scenario.zones.get(id, ()):
                position.check_destination((id,), hex)
            where = (
                describe_zone(unit.zone)
                if unit.zone
                else f"at {listed(map(name, open), 'or') or 'a hex that is now full'}"
            )
            raise Illegal(f"{id.upper()} comes on {where}.")
    position.check_destination(ids, hex)
    return ids, hex


def _unchecked(position: Position, order: Order) -> Placement:
    return order.many("units"), order.one("at")


def _perform(play: Transition, placement: Placement) -> None:
    ids, hex = placement
    for id in ids:
        _march_on(play, id, hex)
        play.orders.append(Order("place", {"units": (id,), "at": hex}))


def bring_on_the_rest(play: Transition) -> None:
    for id in due(play.position()):
        for hex in sites(play.position(), (id,))[:1]:
            _march_on(play, id, hex)


def withdraw(play: Transition) -> None:
    """A unit whose tour is over leaves from wherever it is, as soon as it is out of contact."""
    state, position = play.state, play.position()
    for id, leaves in play.theatre.departures.items():
        if leaves > state.turn or id in state.gone:
            continue
        if id not in state.pieces or not position.face_up(position.beside(COMMUNIST, position.hex(id))):
            state.pieces.pop(id, None)
            state.gone, state.departed = state.gone | {id}, state.departed | {id}
            play.emit({"type": "withdrawn", "side": ALLIED, "unit": id})


def _options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    chosen, able = partial.many("units"), placeable(position)
    if slot == "units":
        return besides(able, chosen)
    return sites(position, chosen) if chosen and set(chosen) <= set(able) else []


def _preview(position: Position, placement: Placement) -> Preview:
    return Preview(f"{labels(placement[0])} in {position.board.whereabouts(placement[1])}.")


PLACE = Action(verbs.PLACE, (SETUP, MOVEMENT), _check, _perform, _options, _preview, _unchecked, any_number)
