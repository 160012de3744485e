"""Who holds each place, and the ledger of victory points."""

from typing import Literal

from engine.core.events import disclosure, event
from engine.core.hexes import Hex
from engine.core.paths import spread
from engine.core.sides import ALLIED, COMMUNIST, Side
from engine.core.views import LedgerLine, Result
from engine.tet.play import Play
from engine.tet.position import Position
from engine.tet.state import OVER, State
from engine.tet.tables import Level, Victory


def score(play: Play, reason: str, points: float, *, unit: str = "") -> None:
    if points:
        play.state.ledger += (LedgerLine(play.state.turn, reason, points),)
        play.tell("score", COMMUNIST, {"reason": reason, "points": points, **({"unit": unit} if unit else {})})


def lines(state: State) -> tuple[LedgerLine, ...]:
    secret = (LedgerLine(each["turn"], each["reason"], each["points"]) for each in state.undisclosed.values())
    return (*state.ledger, *secret)


def in_order(ledger: tuple[LedgerLine, ...]) -> tuple[LedgerLine, ...]:
    """Sorted, so that it does not tell in what sequence orders were given."""
    return tuple(sorted(ledger, key=lambda line: (line.turn, line.reason)))


def level(table: Victory, points: float) -> Level:
    return next(level for level in table.levels if level.up_to is None or points <= level.up_to)


def occupy(play: Play, side: Side, hex: Hex) -> None:
    state = play.state
    if (hex in state.held) != (side == COMMUNIST):
        state.held ^= {hex}
        state.taken |= {hex}
        play.tell("captured", side, {"hex": hex})


def is_uncommitted(position: Position, id: str) -> bool:
    return id in position.theatre.outsiders and id not in position.state.committed


def commit(play: Play, id: str) -> None:
    """An outside division has entered South Vietnam. The price is a secret until the division is seen."""
    state = play.state
    if id in state.committed:
        return
    state.committed |= {id}
    reason = f"{play.theatre.units[id].name} enters {play.tables.home}"
    details = {"reason": reason, "points": play.tables.victory.division_committed, "unit": id}
    secret = event(state.turn, "score", COMMUNIST, details, secret=True)
    play.events.append(secret)
    state.undisclosed = {**state.undisclosed, id: secret}


def disclose(play: Play, id: str) -> None:
    state = play.state
    if secret := state.undisclosed.get(id):
        state.undisclosed = {other: each for other, each in state.undisclosed.items() if other != id}
        state.ledger += (LedgerLine(secret["turn"], secret["reason"], secret["points"]),)
        play.events.append({**disclosure(state.turn, secret), "unit": id})


def score_loss(play: Play, id: str) -> None:
    name, table = play.theatre.units[id].name, play.tables.victory
    if id in play.state.pieces:
        score(play, f"{name} reduced", table.division_lost)
    else:
        score(play, f"{name}{' battlegroup' * (id in play.theatre.divisions)} eliminated", table.regiment_lost)


def capital_is_isolated(position: Position) -> bool:
    theatre, state = position.theatre, position.state
    seen = {state.pieces[id].hex for id in position.units(COMMUNIST) if not state.pieces[id].hidden}
    zones = position.zoc(COMMUNIST) - position.occupied[ALLIED] - set(theatre.capital)
    reached = spread(
        (hex for hex in theatre.capital if hex not in state.held), theatre.home_roads, state.held | seen | zones
    )
    return bool(theatre.capital) and not any(hex in theatre.towns and hex not in theatre.capital for hex in reached)


def score_turn(play: Play) -> None:
    position, table = play.position(), play.tables.victory
    for hex in position.places(COMMUNIST):
        if hex in play.theatre.towns:
            score(play, f"{position.board.name(hex)} held this turn", table.town_each_turn)
    if capital_is_isolated(position):
        score(play, f"{table.capital} isolated", table.capital_isolated)


def score_game(play: Play) -> None:
    state, board, places = play.state, play.theatre.board, play.theatre.places
    for hex, prize in places.items():
        if hex in state.held:
            score(play, f"{board.name(hex)} held at the end", prize.held)
        elif hex in state.taken:
            score(play, f"{board.name(hex)} taken, and lost again", prize.taken)
    for region, points in play.tables.victory.regions.items():
        if all(hex in state.held for hex in places if board.area[hex].name == region):
            score(play, f"{region} region held", points)
    reached = level(play.tables.victory, sum(line.points for line in lines(state)))
    finish(play, reached.winner, reached.name)


def finish(play: Play, winner: Side | Literal["draw"], name: str) -> None:
    state = play.state
    for id in sorted(state.undisclosed):
        disclose(play, id)
    state.result = Result(winner, name, float(sum(line.points for line in state.ledger)))
    state.phase, state.roll, state.tasks, state.battle = OVER, None, (), None
    play.binding = True
