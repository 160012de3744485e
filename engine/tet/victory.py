"""Who holds each place, and the ledger of victory points."""

from collections.abc import Container
from functools import lru_cache
from typing import Literal, NamedTuple

from engine.core.event_kinds import Scored
from engine.core.events import Event, disclosure, stamp
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import spread
from engine.core.sides import ALLIED, COMMUNIST, Side
from engine.core.views import LedgerLine, Result
from engine.tet.model.events import typed
from engine.tet.model.indexed_scenario import IndexedScenario
from engine.tet.model.position import Position
from engine.tet.model.state import OVER, State
from engine.tet.model.tables import Level, Victory
from engine.tet.model.transition import Transition


class Award(NamedTuple):
    reason: str
    points: float
    assured: float = 0
    """The part of it that the Allies can no longer prevent."""
    place: Hex = ""


def score(play: Transition, reason: str, points: float, *, unit: str = "") -> None:
    if points:
        play.state.ledger += (LedgerLine(play.state.turn, reason, points),)
        play.emit(_scored(reason, points, unit))


def _scored(reason: str, points: float, unit: str) -> Scored:
    scored = Scored(type="score", side=COMMUNIST, reason=reason, points=points)
    if unit:
        scored["unit"] = unit
    return scored


def _line(secret: Event) -> LedgerLine:
    scored = typed(secret)
    assert scored["type"] == "score"
    return LedgerLine(scored["turn"], scored["reason"], scored["points"])


def lines(state: State) -> tuple[LedgerLine, ...]:
    return (*state.ledger, *map(_line, state.undisclosed.values()))


def in_order(ledger: tuple[LedgerLine, ...]) -> tuple[LedgerLine, ...]:
    """Sorted, so that it does not tell in what sequence orders were given."""
    return tuple(sorted(ledger, key=lambda line: (line.turn, line.reason)))


def level(table: Victory, points: float) -> Level:
    return next(level for level in table.levels if level.up_to is None or points <= level.up_to)


def occupy(play: Transition, side: Side, hex: Hex) -> None:
    state = play.state
    if (hex in state.held) != (side == COMMUNIST):
        state.held ^= {hex}
        state.taken |= {hex}
        play.emit({"type": "captured", "side": side, "hex": hex})
        if side == COMMUNIST and play.tables.victory.seizure_by_turn:
            score(play, f"{play.theatre.board.name(hex)} seized", seizure(play.theatre, hex, state.turn))


def multiple(table: Victory, turn: int) -> int:
    """How many times its points a place scores when it is seized in a turn."""
    return (table.seizure_by_turn[: max(1, turn)] or (1,))[-1]


def seizure(theatre: IndexedScenario, hex: Hex, turn: int, taken: Container[Hex] = ()) -> float:
    """What the Communist gains for good by entering a place, given those that he has taken before."""
    table = theatre.tables.victory
    return theatre.places[hex].taken * multiple(table, turn) if table.seizure_by_turn or hex not in taken else 0


def rent(theatre: IndexedScenario, hex: Hex) -> float:
    """What a place scores at the end of each turn in which the Communist holds it."""
    own = theatre.places[hex].each_turn
    return theatre.tables.victory.town_each_turn * (hex in theatre.towns) if own is None else own


def is_uncommitted(position: Position, id: str) -> bool:
    return id in position.theatre.outsiders and id not in position.state.committed


def commit(play: Transition, id: str) -> None:
    """An outside division has entered South Vietnam. The price is a secret until the division is seen."""
    state = play.state
    if id in state.committed:
        return
    state.committed |= {id}
    reason = f"{play.theatre.units[id].name} enters {play.tables.home}"
    secret = stamp(state.turn, _scored(reason, play.tables.victory.division_committed, id), secret=True)
    play.events.append(secret)
    state.undisclosed = {**state.undisclosed, id: secret}


def disclose(play: Transition, id: str) -> None:
    state = play.state
    if secret := state.undisclosed.get(id):
        state.undisclosed = {other: each for other, each in state.undisclosed.items() if other != id}
        state.ledger += (_line(secret),)
        play.events.append({**disclosure(state.turn, secret), "unit": id})


def score_loss(play: Transition, id: str) -> None:
    name, table = play.theatre.units[id].name, play.tables.victory
    if id in play.state.pieces:
        score(play, f"{name} reduced", table.division_lost)
    else:
        what = f"{name} battlegroup" if id in play.theatre.divisions else name
        score(play, f"{what} eliminated", table.regiment_lost)


def capital_is_isolated(position: Position) -> bool:
    theatre, state = position.theatre, position.state
    seen = {piece.hex for id, piece in state.pieces.items() if not piece.hidden and theatre.side_of[id] == COMMUNIST}
    zones = position.zoc(COMMUNIST).difference(position.occupied[ALLIED], theatre.capital)
    return _is_cut_off(theatre, state.held, state.held.union(seen, zones))


@lru_cache(maxsize=64)
def _is_cut_off(theatre: IndexedScenario, held: frozenset[Hex], blocked: frozenset[Hex]) -> bool:
    reached = spread((hex for hex in theatre.capital if hex not in held), theatre.capital_roads, blocked)
    return bool(theatre.capital) and not any(hex in theatre.towns and hex not in theatre.capital for hex in reached)


def turn_awards(theatre: IndexedScenario, held: frozenset[Hex], isolated: bool) -> list[Award]:
    """What the end of a turn scores."""
    table, rents = theatre.tables.victory, {hex: rent(theatre, hex) for hex in theatre.places if hex in held}
    awards = [Award(f"{theatre.board.name(hex)} held this turn", points) for hex, points in rents.items() if points]
    return [*awards, Award(f"{table.capital} isolated", table.capital_isolated)] if isolated else awards


def final_awards(theatre: IndexedScenario, held: frozenset[Hex], taken: frozenset[Hex]) -> list[Award]:
    """What the end of the game scores."""
    board, places, awards = theatre.board, theatre.places, []
    for hex, prize in places.items():
        if theatre.tables.victory.seizure_by_turn:
            if hex in held:
                awards.append(Award(f"{board.name(hex)} held at the end", prize.held - prize.taken, 0, hex))
        elif hex in held:
            awards.append(Award(f"{board.name(hex)} held at the end", prize.held, min(prize.held, prize.taken), hex))
        elif hex in taken:
            awards.append(Award(f"{board.name(hex)} taken, and lost again", prize.taken, prize.taken, hex))
    for region, points in theatre.regions.items():
        if all(hex in held for hex in places if board.area[hex].name == region):
            awards.append(Award(f"{region} region held", points))
    return awards


def score_turn(play: Transition) -> None:
    for award in turn_awards(play.theatre, play.state.held, capital_is_isolated(play.position())):
        score(play, award.reason, award.points)


def _score_places(play: Transition) -> None:
    for award in final_awards(play.theatre, play.state.held, play.state.taken):
        score(play, award.reason, award.points)


def cut_short(play: Transition, winner: Side | Literal["draw"], name: str) -> None:
    if play.tables.victory.scored_if_cut_short and play.state.turn:
        score_turn(play)
        _score_places(play)
    finish(play, winner, name)


def score_game(play: Transition) -> None:
    _score_places(play)
    reached = level(play.tables.victory, sum(line.points for line in lines(play.state)))
    finish(play, reached.winner, reached.name)


def finish(play: Transition, winner: Side | Literal["draw"], name: str) -> None:
    state = play.state
    for id in sorted(state.undisclosed):
        disclose(play, id)
    state.result = Result(winner, name, float(sum(line.points for line in state.ledger)))
    state.phase, state.roll, state.tasks, state.battle = OVER, None, (), None
    play.binding = True
