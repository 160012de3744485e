"""The odds of the attacks that units are gathering for."""

from functools import lru_cache

from msgspec import msgpack, structs

from engine.bayonet import declarations, odds
from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.bayonet.model.position import Position
from engine.bayonet.model.state import COMBAT, Attack, Fire, State
from engine.bayonet.model.transition import Transition
from engine.bayonet.planning import raids
from engine.bayonet.planning.chances import Fight, Prospects
from engine.bayonet.report import previews
from engine.core.actions import allowed
from engine.core.chances import percent
from engine.core.geometry.hexes import Hex
from engine.core.hints import Hint
from engine.core.orders import Order
from engine.core.rules.advice import NOBODY, SURROUNDINGS, Verdict, joined, likeliest_first, odds_line
from engine.core.sides import opponent


def of(position: Position, order: Order | None) -> list[Hint]:
    if position.theatre.scripted and position.side != position.theatre.scenario.setup.solitaire:
        return []
    declared = {attack.hex for attack in position.state.attacks}
    enemies = sorted(position.barred(position.side))
    targets = [hex for hex in enemies if hex in declared or declarations.attackers(position, hex)]
    hexes = joined(position, order, targets)
    return likeliest_first(position, {hex: _verdict(position, hex, order) for hex in hexes})


def _verdict(position: Position, hex: Hex, order: Order | None) -> Verdict:
    if hex not in position.barred(position.side):
        return Verdict("no enemy is there")
    if not position.stack(opponent(position.side), hex):
        ours = position.strength(declarations.attackers(position, hex))
        return Verdict(f"{ours} against a marker, so the odds are unknown until it is lifted" if ours else NOBODY)
    if order and order.verb == "attack" and order.many("units"):
        if not allowed(declarations.ATTACK.check, position, order):
            return Verdict("these units cannot attack it")
        return _sums(position, declarations.ATTACK.check(position, order))
    if not _attack_on(position, hex):
        position = _prepared(position, hex)
    attack = _attack_on(position, hex)
    return _sums(position, attack) if attack else Verdict(NOBODY)


def _attack_on(position: Position, hex: Hex) -> Attack | None:
    return next((attack for attack in position.state.attacks if attack.hex == hex), None)


def _prepared(position: Position, hex: Hex) -> Position:
    """With the fire and the attack that `prepare` would draft. Fire is shared only with what is prepared already."""
    state = position.state
    for hexes in ({*state.prepared, hex}, {hex}):
        play = Transition(position.theatre, structs.replace(state, phase=COMBAT, prepared=tuple(hexes)))
        raids.draft_prepared(play)
        # Another raid may have taken all its attackers.
        if _attack_on(play.position(), hex):
            break
    return play.position()


def _fought(position: Position, attack: Attack, shells: Fire) -> Prospects:
    """It is worked out from the hex's surroundings and the guns, so that a move elsewhere finds it remembered."""
    theatre, state = position.theatre, position.state
    around = set(position.board.grid.within(attack.hex, SURROUNDINGS))
    local = structs.replace(
        state,
        pieces={id: piece for id, piece in state.pieces.items() if piece.hex in around or id in theatre.guns},
        flights={id: flight for id, flight in state.flights.items() if theatre.helicopters[id] == "gunship"},
        acted=frozenset(),
        lifts=(),
        searches=(),
        ledger=(),
    )
    return _local_fight(theatre, msgpack.encode(local), attack, shells)


@lru_cache(maxsize=1024)
def _local_fight(theatre: IndexedScenario, state: bytes, attack: Attack, shells: Fire) -> Prospects:
    position = Position(theatre, msgpack.decode(state, type=State))
    return previews.rounded(Fight(position, attack).from_bombardment(shells))


def _sums(position: Position, attack: Attack) -> Verdict:
    hex, shells = attack.hex, position.state.strikes.get(attack.hex, Fire())
    found = _fought(position, attack, shells)
    chance, aim = (found.taken, "take it") if attack.advancing else (found.cleared, "clear it")
    means = [word for word, used in (("fire", shells or attack.support), ("assault", attack.assault)) if used]
    aim += f" with {' and '.join(means)}" if means else ""
    defenders = position.stack(opponent(position.side), hex)
    if attack.maneuver:
        sums = odds.maneuver(position, hex, attack.maneuver, defenders, [*map(position.hex, attack.maneuver)])
        line = odds_line(position.tables.maneuver.columns, sums.attack, sums.defence, sums.shifts, chance, aim)
    else:
        line = f"{position.strength(attack.assault)} to {position.strength(defenders)}, {percent(chance)} to {aim}"
    is_doubtful = not position.state.markers.isdisjoint(position.board.neighbours[hex])
    return Verdict(f"{line}; a marker beside it may hide help" if is_doubtful else line, chance)
