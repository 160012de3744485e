"""Victory: on points, by villages, or at once by chits."""

from typing import Literal

from engine.bayonet import chits
from engine.bayonet.play import Play
from engine.bayonet.position import Position
from engine.bayonet.state import OVER
from engine.bayonet.tables import Level, Villages
from engine.core.hexes import Hex
from engine.core.sides import ALLIED, COMMUNIST, SIDES, Side, opponent
from engine.core.views import LedgerLine, Result, Score

_BY_POINTS: tuple[tuple[str, float | None], ...] = (("Allied victory", -0.5), ("Draw", 0), ("Communist victory", None))


def _score(play: Play, side: Side, reason: str, points: int) -> None:
    if points:
        play.state.ledger += (LedgerLine(play.state.turn, reason, points),)
        play.tell("score", side, {"reason": reason, "points": points})


def _earn(play: Play, side: Side, reason: str, points: int) -> None:
    """The ledger keeps one total, the Communist's lead, so Allied points count against it."""
    _score(play, side, reason, points if side == COMMUNIST else -points)


def count_step(play: Play, id: str) -> None:
    state, side = play.state, play.theatre.side_of[id]
    state.steps_lost = {**state.steps_lost, side: state.steps_lost.get(side, 0) + 1}
    if play.theatre.campaign:
        force = play.theatre.units[id].force
        state.lost_by_force = {**state.lost_by_force, force: state.lost_by_force.get(force, 0) + 1}
    _earn(play, opponent(side), f"{id.upper()} loses a step", play.theatre.worth(id))


def seize_blank(play: Play, hex: Hex) -> None:
    state, id = play.state, play.state.blanks[hex]
    state.blanks = {other: blank for other, blank in state.blanks.items() if other != hex}
    state.seized += (id,)
    play.tell("revealed", COMMUNIST, {"unit": id, "hex": hex})


def occupied(position: Position) -> list[Hex]:
    return [hex for hex in position.theatre.villages if position.stack(ALLIED, hex)]


def captures(position: Position) -> int:
    return sum(id in position.theatre.staffs for id in position.state.seized)


def level(table: Villages, villages: int, captured: int, steps_lost: int) -> Level:
    earned = sum(villages >= each.least for each in table.levels) - 1
    net = sum(captured >= n for n in table.captures) - sum(steps_lost >= n for n in table.steps_lost)
    return table.levels[max(0, min(len(table.levels) - 1, earned + net))]


def score(position: Position) -> Score:
    state, table = position.state, position.theatre.special.villages
    if not table:
        lead = sum(line.points for line in state.ledger)
        name = _BY_POINTS[1 + (lead > 0) - (lead < 0)][0]
        return Score("Communist lead", lead, name, state.ledger, _BY_POINTS, chits.goals(position))
    count = len(occupied(position))
    limits = [*(each.least - 1 for each in table.levels[1:]), None]
    levels = tuple((each.name, most) for each, most in zip(table.levels, limits, strict=True))
    standing = level(table, count, captures(position), state.steps_lost.get(ALLIED, 0))
    return Score("Villages occupied", count, standing.name, state.ledger, levels)


def end_turn(play: Play) -> None:
    if play.theatre.special.villages:
        change = len(occupied(play.position())) - int(sum(line.points for line in play.state.ledger))
        _score(play, ALLIED, "Change in villages occupied", change)
    if side := chits.winner(play):
        finish(play, side, f"{side.title()} automatic victory")


def end_game(play: Play) -> None:
    position, table = play.position(), play.theatre.special.villages
    if table:
        reached = level(table, len(occupied(position)), captures(position), play.state.steps_lost.get(ALLIED, 0))
        return finish(play, ALLIED if reached.wins else COMMUNIST, reached.name)
    for hex, points in play.theatre.prizes.items():
        for side in SIDES:
            _earn(play, side, f"{position.board.name(hex)} held at the end", points * bool(position.stack(side, hex)))
    final = score(position)
    return finish(play, "draw" if not final.points else COMMUNIST if final.points > 0 else ALLIED, final.standing)


def finish(play: Play, winner: Side | Literal["draw"], name: str) -> None:
    state, position = play.state, play.position()
    if play.theatre.special.villages:
        lost = state.steps_lost.get(ALLIED, 0)
        details = {"villages": len(occupied(position)), "captured": captures(position), "steps_lost": lost}
    else:
        gains = [int(line.points) for line in state.ledger]
        details = {"communist_points": sum(n for n in gains if n > 0), "allied_points": -sum(n for n in gains if n < 0)}
    chits.disclose(play)
    state.result = Result(winner, name, float(score(position).points), details)
    state.phase, state.pending, state.question, state.attacks, state.strikes = OVER, None, None, (), {}
