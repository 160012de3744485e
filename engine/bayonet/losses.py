"""Step losses, fatigue, retreats and advances."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from engine.bayonet import hiding, movement, victory
from engine.bayonet.model.position import Position
from engine.bayonet.model.results import EVERY, Toll
from engine.bayonet.model.state import Question
from engine.bayonet.model.transition import Transition
from engine.core.actions import labels
from engine.core.event_kinds import Loss
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import ways_back
from engine.core.orders import Order
from engine.core.sides import COMMUNIST, Side, opponent


class Flight(NamedTuple):
    """A retreat, on which each hex is farther from the fight than the last."""

    fought: Hex
    length: int = 1
    units: Sequence[str] | None = None
    """Those that must go, if that is not all in their hex."""

    def of(self, position: Position, side: Side, origin: Hex) -> list[str]:
        return [id for id in position.stack(side, origin) if self.units is None or id in self.units]


def lose_step(play: Transition, id: str, *, cause: str = "", bombarded: bool = False) -> None:
    side, hex, full = play.theatre.side_of[id], play.state.pieces[id].hex, play.position().is_full(id)
    if full:
        play.change(id, reduced=True)
    else:
        play.remove(id)
    loss = Loss(type="reduced" if full else "eliminated", side=side, unit=id, hex=hex)
    if cause:
        loss["cause"] = cause
    if bombarded and not victory.is_counted(play.position(), opponent(side), hex):
        loss["uncounted"] = True
    play.emit(loss)
    if "uncounted" not in loss:
        victory.count_step(play, id)


def tire(play: Transition, id: str) -> None:
    if not play.state.pieces[id].fatigued:
        play.change(id, fatigued=True)
        play.emit({"type": "fatigued", "side": play.theatre.side_of[id], "unit": id})


def _victim(play: Transition, ids: Sequence[str], what: str) -> str:
    position, theatre = play.position(), play.theatre
    ids = [id for id in ids if id not in theatre.staffs] or ids
    first = min(ids, key=lambda id: (position.loss_rank(id), position.hex(id), id))
    if len(ids) == 1:
        return first
    words = f"Choose which of {labels(ids)} takes {what}."
    question = Question(
        "losses", theatre.side_of[first], position.hex(first), words, tuple(ids), Order("lose", {"unit": first})
    )
    return play.decide(question).one("unit")


def lose_steps(play: Transition, ids: Sequence[str], steps: int, *, bombarded: bool = False) -> None:
    """Units that destroy the last of a village's garrison capture its blank counter. A bombardment does not."""
    for _ in range(steps):
        if alive := play.alive(ids):
            id = _victim(play, alive, "a step loss")
            side, hex = play.theatre.side_of[id], play.state.pieces[id].hex
            lose_step(play, id, bombarded=bombarded)
            if (
                side == COMMUNIST
                and not bombarded
                and hex in play.state.blanks
                and not play.position().stack(side, hex)
            ):
                victory.seize_blank(play, hex)


def fatigue(play: Transition, ids: Sequence[str], count: int) -> None:
    fresh = [id for id in play.alive(ids) if not play.state.pieces[id].fatigued]
    for _ in range(min(count, len(fresh))):
        id = fresh[0] if count >= len(fresh) else _victim(play, fresh, "the fatigue")
        fresh.remove(id)
        count -= 1
        tire(play, id)


def pay(play: Transition, ids: Sequence[str], toll: Toll, cover: int) -> None:
    """The losses and fatigue of a maneuver result."""
    alive = play.alive(ids)
    if toll.each or toll.steps == EVERY:
        # Nothing is left for the owner to choose.
        for id in alive:
            lose_steps(play, [id], 1 if toll.each else 2)
    else:
        lose_steps(play, ids, toll.shared(cover))
    fatigue(play, ids, toll.fatigue)


def is_exposed(position: Position, side: Side, hex: Hex) -> bool:
    """A retreat there would cost a step."""
    return hex in position.zoc(opponent(side)) and not position.stack(side, hex)


def can_enter(position: Position, id: str, hex: Hex) -> bool:
    theatre = position.theatre
    return hex in theatre.steps_of(id)[position.hex(id)] and hex not in position.barred(theatre.side_of[id])


def routes_out(position: Position, side: Side, origin: Hex, flight: Flight | None = None) -> dict[Hex, tuple[Hex, ...]]:
    """Where a stack can go together, and how. Best first: safe, then in the best cover, then the lowest number."""
    flight, theatre, barred = flight or Flight(origin), position.theatre, position.barred(side)
    ids = [id for id in flight.of(position, side, origin) if theatre.units[id].movement]

    def steps(start: Hex) -> list[Hex]:
        near = position.board.neighbours[start]
        return [hex for hex in near if all(hex in theatre.steps_of(id)[start] and hex not in barred for id in ids)]

    ways = ways_back(origin, flight.length, partial(position.board.grid.distance, flight.fought), steps)
    best: dict[Hex, tuple[Hex, ...]] = {}
    for way in sorted(ways, key=lambda way: (exposure(position, side, way), -position.cover(way[-1]), way[-1], way)):
        if way[-1] not in best and position.fits(ids, way[-1]):
            best[way[-1]] = way
    return best


def exposure(position: Position, side: Side, way: Sequence[Hex]) -> int:
    """The steps that a retreat costs."""
    return sum(is_exposed(position, side, hex) for hex in way)


def retreats(position: Position, side: Side, origin: Hex) -> list[Hex]:
    return list(routes_out(position, side, origin))


def retreat(play: Transition, side: Side, origin: Hex, flight: Flight | None = None) -> None:
    flight = flight or Flight(origin)
    for id in flight.of(play.position(), side, origin):
        while not play.theatre.units[id].movement and id in play.state.pieces:
            lose_step(play, id, cause="abandoned")
    position = play.position(whole=True)
    ids, routes = flight.of(position, side, origin), routes_out(position, side, origin, flight)
    if not ids:
        return
    if not routes:
        play.emit({"type": "trapped", "side": side, "hex": origin})
        lose_steps(play, ids, 1)
        return
    hex = next(iter(routes))
    if len(routes_out(hiding.in_public(play), side, origin, flight)) > 1:
        words = f"Choose where {labels(ids)} will retreat. An enemy zone with no friend in it costs a step."
        question = Question("retreats", side, origin, words, tuple(routes), Order("retreat", {"to": hex}))
        hex = play.decide(question).one("to")
    cost = exposure(position, side, routes[hex])
    hiding.reveal(play, hex, "retreat")
    for id in ids:
        movement.shift(play, "retreated", id, routes[hex])
    lose_steps(play, ids, cost)


def advance(play: Transition, ids: Sequence[str], hex: Hex) -> None:
    """The strongest go in, as far as stacking allows."""
    position = play.position()
    able = [id for id in play.alive(ids) if can_enter(position, id, hex)]
    for id in sorted(able, key=lambda id: -position.strength([id])):
        if play.position().fits((id,), hex):
            movement.shift(play, "advanced", id, [hex])
