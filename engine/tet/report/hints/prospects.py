"""The odds of the attacks that units are gathering for."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import msgpack, structs

from engine.core.actions import allowed
from engine.core.chances import percent
from engine.core.geometry.hexes import Hex
from engine.core.hints import Hint
from engine.core.orders import Order
from engine.core.rules.advice import NOBODY, SURROUNDINGS, Verdict, joined, likeliest_first, odds_line
from engine.core.sides import COMMUNIST
from engine.core.text import counted
from engine.tet import combat, intent, odds
from engine.tet.model.indexed_scenario import IndexedScenario
from engine.tet.model.position import Position
from engine.tet.model.state import ALLIED_COMBAT, COMMUNIST_COMBAT, COMMUNIST_MOVEMENT, SETUP, Battle, State
from engine.tet.model.transition import Transition
from engine.tet.report import chances


def of(position: Position, order: Order | None) -> list[Hint]:
    later = ""
    if order and order.verb == "approach" and position.state.phase == SETUP:
        position, later = _closed_up(position, order)
    ahead = _in_combat(position)
    hexes = joined(position, order, combat.targets(ahead))
    return likeliest_first(position, {hex: _verdict(ahead, hex, order).between("", later) for hex in hexes})


def _in_combat(position: Position) -> Position:
    """As the acting side's combat phase would open, if nothing more moved."""
    state, phase = position.state, COMMUNIST_COMBAT if position.side == COMMUNIST else ALLIED_COMBAT
    if state.phase == phase:
        return position
    ahead = structs.replace(state, turn=max(1, state.turn), phase=phase, acted=frozenset(), struck=frozenset())
    return Position(position.theatre, ahead)


def _closed_up(position: Position, order: Order) -> tuple[Position, str]:
    """A counter that cannot set up next to its target may still get there on turn 1."""
    play = Transition(position.theatre, structs.replace(position.state, turn=1, phase=COMMUNIST_MOVEMENT))
    target, pieces = order.one("target"), position.state.pieces
    for id in order.many("units"):
        step = Order("approach", {"target": target, "units": (id,)})
        is_apart = id in pieces and pieces[id].hex not in position.board.neighbours.get(target, ())
        if is_apart and allowed(intent.APPROACH.check, play.position(), step):
            intent.APPROACH.perform(play, intent.APPROACH.check(play.position(), step))
    return play.position(), ", once they close up on turn 1" if play.state.acted else ""


def _verdict(position: Position, hex: Hex, order: Order | None) -> Verdict:
    if position.fighters(position.side, hex):
        return Verdict("yours, with no fight")
    if hex not in combat.open_targets(position):
        return Verdict("already attacked" if hex in position.state.struck else "no enemy there can be attacked")
    ids, using = combat.attackers(position, hex), ""
    if order and order.verb == "attack":
        ids = [id for id in ids if id in (order.many("units") or ids)]
        using = order.one("using") if order.one("using") in combat.depots(position, ids) else ""
    if not ids:
        return Verdict(NOBODY)
    if unseen := position.state.contacts.get(hex, (0, 0))[0]:
        worst = chances.supposing(position, hex, chances.strongest_unseen(position, hex))
        return _sums(worst, hex, ids).between(f"{counted(unseen, 'counter')} face down, so at worst ", "")
    return _sums(position, hex, ids, using).between("", "" if using else _with_supply(position, hex, ids))


def _chance(position: Position, hex: Hex, ids: Sequence[str], column: int) -> tuple[float, str]:
    """It is worked out from the hex's surroundings alone, so that a move elsewhere finds it remembered."""
    state, around = position.state, set(position.board.grid.within(hex, SURROUNDINGS))
    local = State(
        turn=state.turn,
        phase=state.phase,
        pieces={id: piece for id, piece in state.pieces.items() if piece.hex in around},
        contacts={each: counts for each, counts in state.contacts.items() if each in around},
        held=state.held & around,
        fallen=state.fallen & around,
    )
    return _local_chance(position.theatre, msgpack.encode(local), Battle(hex, tuple(ids), advance=True), column)


@lru_cache(maxsize=2048)
def _local_chance(theatre: IndexedScenario, state: bytes, battle: Battle, column: int) -> tuple[float, str]:
    position = Position(theatre, msgpack.decode(state, type=State))
    modifiers = odds.modifiers(position, position.side, battle.hex, map(position.hex, battle.units))
    ends = chances.in_column(position, battle, column, sum(modifiers.values()))
    if any(map(position.movement, battle.units)):
        return chances.share(ends, lambda each: each.taken), "take it"
    return chances.share(ends, lambda each: each.cleared), "clear it"


def _sums(position: Position, hex: Hex, ids: Sequence[str], using: str = "") -> Verdict:
    found = odds.of_attack(position, hex, ids, using)
    if not found.defence:
        return Verdict("no combat unit is there, and it falls without a roll", 1)
    columns = position.tables.combat.columns
    chance, aim = _chance(position, hex, ids, found.column)
    return Verdict(odds_line(columns, found.attack, found.defence, found.shifts, chance, aim), chance)


def _with_supply(position: Position, hex: Hex, ids: Sequence[str]) -> str:
    columns = {depot: odds.of_attack(position, hex, ids, depot).column for depot in combat.depots(position, ids)}
    best = max(columns, key=columns.__getitem__, default="")
    if not best or columns[best] <= odds.of_attack(position, hex, ids).column:
        return ""
    column, (chance, _) = position.tables.combat.columns[columns[best]], _chance(position, hex, ids, columns[best])
    return f"; spend {best.upper()} for {column}, {percent(chance)}"
