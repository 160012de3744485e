"""Applying a result: losses, retreats and advances."""

from collections.abc import Sequence
from functools import partial

from msgspec import structs

from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import ways_back
from engine.core.rules.movement import travelled
from engine.core.rules.results_table import ALL, Harm
from engine.core.sides import ALLIED, COMMUNIST, Side, opponent
from engine.tet import hidden, movement, odds, victory
from engine.tet.model.events import UnitAffected
from engine.tet.model.position import Position
from engine.tet.model.state import ALLIED_COMBAT, Battle, Task
from engine.tet.model.transition import Transition


def apply(play: Transition, battle: Battle, result: str) -> None:
    position, state, effect = play.position(), play.state, play.tables.combat.effect(result)
    side, theirs, ours = play.theatre.side_of[battle.units[0]], effect.defender, effect.attacker
    enemy = opponent(side)
    defenders = position.fighters(enemy, battle.hex)
    printed = sum(map(position.defence, defenders)) + odds.garrison(position, battle.hex)
    state.battle, state.may_advance = battle, (theirs.takes_losses or bool(theirs.retreat)) and not ours.retreat
    stands = battle.hex in position.garrisoned
    # A garrison takes the loss that is left when every unit with it has had one.
    if stands and (theirs.hits_all or theirs.count > len(defenders)):
        state.fallen, stands = state.fallen | {battle.hex}, False
        play.emit({"type": "garrison-destroyed", "side": ALLIED, "hex": battle.hex})
    losses = *suffer(play, enemy, defenders, theirs), *suffer(play, side, battle.units, ours)
    if stands and theirs.retreat:
        play.emit({"type": "stood-firm", "side": ALLIED, "hex": battle.hex})
    retreats = *retreat_tasks(play, enemy, defenders, theirs), *retreat_tasks(play, side, battle.units, ours)
    exchange = [Task("lose", side, battle.units, owed)] if (owed := effect.owed(printed)) else []
    state.tasks = (*losses, *retreats, *exchange)
    carry_on(play)


def suffer(play: Transition, side: Side, ids: Sequence[str], harm: Harm) -> list[Task]:
    """Apply what falls on every unit alike. The losses that the owner shares out are left as tasks."""
    pieces = play.state.pieces
    for id in ids if harm.hits_all else ():
        take_loss(play, id)
        if harm.losses == ALL and id in pieces:
            take_loss(play, id)
    for id in ids if harm.disrupted else ():
        if id in pieces:
            disrupt(play, id)
    return [Task("lose", side, tuple(ids))] * harm.count


def disrupt(play: Transition, id: str) -> None:
    """It lasts through the unit's next turn."""
    state, side = play.state, play.theatre.side_of[id]
    happening = UnitAffected(type="disrupted", side=side, unit=id, hex=state.pieces[id].hex)
    if side == ALLIED and state.phase == ALLIED_COMBAT:
        happening["until"] = state.turn + 1
    play.change(id, disrupted=happening.get("until", state.turn))
    play.emit(happening)


def overrun(play: Transition, battle: Battle) -> None:
    """The hex holds no combat unit, and falls without a roll."""
    hidden.lose_unguarded_supply(play, battle.hex)
    play.state.battle, play.state.may_advance = battle, True
    carry_on(play)


def retreat_tasks(play: Transition, side: Side, ids: Sequence[str], harm: Harm) -> list[Task]:
    """Those that survive must retreat, but for Allied units behind a standing garrison."""
    if not harm.retreat:
        return []
    pieces, garrisoned = play.state.pieces, play.position().garrisoned
    going = tuple(id for id in ids if id in pieces and pieces[id].hex not in garrisoned)
    return [Task("retreat", side, going, hexes=harm.retreat)]


def carry_on(play: Transition) -> None:
    """Work through the tasks until one needs its owner's choice."""
    state = play.state
    while state.tasks:
        task, position = state.tasks[0], play.position()
        if not task.units:
            state.tasks = state.tasks[1:]
        elif len(alive := tuple(filter(state.pieces.__contains__, task.units))) < len(task.units):
            state.tasks = (structs.replace(task, units=alive), *state.tasks[1:])
        elif task.kind == "lose":
            if state.asks(task.side, "losses") and _is_a_choice(position, task):
                return play.emit({"type": "asked", "side": task.side, "choice": "losses", "units": list(task.units)})
            lose(play, weakest(position, task.units))
        else:
            hexes = retreats(position, task.units[0])
            if state.asks(task.side, "retreats") and len(hexes) > 1:
                return play.emit({"type": "asked", "side": task.side, "choice": "retreats", "units": list(task.units)})
            retreat(play, task.units[0], hexes[0] if hexes else None)
    ids = advancers(play.position())
    if state.battle and ids and state.battle.advance:
        advance(play, default_advance(play.position()))
    elif not ids:
        state.battle, state.may_advance = None, False
    return None


def _is_a_choice(position: Position, task: Task) -> bool:
    strengths = sorted(map(position.attack, task.units))
    return len(strengths) > 1 and sum(strengths[1:]) >= task.strength


def weakest(position: Position, ids: Sequence[str]) -> str:
    return min(ids, key=lambda id: (position.attack(id) + position.defence(id), id))


def lose(play: Transition, id: str) -> None:
    """Pay towards the loss that is owed."""
    task, *later = play.state.tasks
    owed = task.strength - play.position().attack(id)
    units = tuple(other for other in task.units if other != id and owed > 0)
    play.state.tasks = (structs.replace(task, units=units, strength=owed), *later)
    take_loss(play, id)


def take_loss(play: Transition, id: str) -> None:
    theatre, piece = play.theatre, play.state.pieces[id]
    side = theatre.side_of[id]
    if id in theatre.divisions and not piece.reduced:
        play.change(id, reduced=True)
        play.emit({"type": "reduced", "side": side, "unit": id, "hex": piece.hex})
    else:
        play.remove(id)
        play.emit({"type": "eliminated", "side": side, "unit": id, "hex": piece.hex})
    if side == COMMUNIST and id in theatre.fighters:
        victory.score_loss(play, id)
        if play.state.battle:
            hidden.lose_unguarded_supply(play, piece.hex)


def routes_out(position: Position, id: str) -> dict[Hex, tuple[Hex, ...]]:
    """Where a unit may retreat, and by which way. Each hex of a long retreat is farther from the fight."""
    side, state = position.theatre.side_of[id], position.state
    if not position.movement(id):
        return {}
    closed, zoc, origin = position.closed(side), position.zoc(opponent(side)), state.pieces[id].hex
    fought = state.battle.hex if state.battle else origin

    def steps(start: Hex) -> list[Hex]:
        open = (hex for hex in position.theatre.steps[side][start] if hex not in closed and hex != fought)
        return [hex for hex in open if side == COMMUNIST or hex not in zoc or hex in position.stacks[side]]

    if (length := state.tasks[0].hexes if state.tasks else 1) == 1:
        ways: list[tuple[Hex, ...]] = [(hex,) for hex in steps(origin)]
    else:
        ways = ways_back(origin, length, partial(position.board.grid.distance, fought), steps)[::-1]
    return {way[-1]: way for way in ways if position.room(side, way[-1]) >= max(1, position.weight(id))}


def ways_out(position: Position, id: str) -> list[Hex]:
    return list(routes_out(position, id))


def retreats(position: Position, id: str) -> list[Hex]:
    """The same, best first: a friendly place, out of enemy zones, far from the enemy, lowest number."""
    side, open = position.theatre.side_of[id], ways_out(position, id)
    if len(open) <= 1:
        return open
    zoc, enemies = position.zoc(opponent(side)), position.hexes(opponent(side))
    held, away = position.state.held, position.board.grid.least_distances(open, enemies)
    friendly = held if side == COMMUNIST else position.theatre.places_besides(held)
    return sorted(open, key=lambda hex: (hex not in friendly, hex in zoc, -away[hex], hex))


def retreat(play: Transition, id: str, hex: Hex | None) -> None:
    """Retreat one unit. With nowhere to go, it takes a loss."""
    task, *later = play.state.tasks
    route = routes_out(play.position(), id)[hex] if hex and task.hexes > 1 else (hex or "",)
    play.state.tasks = (structs.replace(task, units=tuple(other for other in task.units if other != id)), *later)
    origin = play.state.pieces[id].hex
    if hex is None:
        play.emit({"type": "trapped", "side": task.side, "unit": id, "hex": origin})
        take_loss(play, id)
        return
    play.emit(travelled("retreated", task.side, id, origin, route))
    for each in route:
        movement.enter(play, id, each)
    if task.side == COMMUNIST:
        hidden.lose_unguarded_supply(play, origin)


def advancers(position: Position) -> list[str]:
    """The attackers that may still advance, strongest first."""
    state = position.state
    if not state.battle or not state.may_advance or state.tasks:
        return []
    hex, ids = state.battle.hex, state.battle.units
    side = position.theatre.side_of[ids[0]]
    if hex in position.closed(side) or position.room(side, hex) <= 0:
        return []
    able = (id for id in ids if id in state.pieces and state.pieces[id].hex != hex and position.movement(id))
    return sorted((id for id in able if position.fits((id,), hex)), key=lambda id: -position.defence(id))


def default_advance(position: Position) -> tuple[str, ...]:
    assert position.state.battle
    ids: tuple[str, ...] = ()
    for id in advancers(position):
        if position.fits((*ids, id), position.state.battle.hex):
            ids += (id,)
    return ids


def advance(play: Transition, ids: Sequence[str]) -> None:
    state = play.state
    assert state.battle
    for id in ids:
        play.emit(travelled("advanced", play.theatre.side_of[id], id, state.pieces[id].hex, [state.battle.hex]))
        movement.enter(play, id, state.battle.hex)
    if not advancers(play.position()):
        state.battle, state.may_advance = None, False
