"""The sequence of play. Each side has a movement phase and a combat phase; the rest are steps within them."""

from engine.bayonet import arrival, aviation, combat, declarations, fire, movement, raids, script, victory
from engine.bayonet.play import Play
from engine.bayonet.position import Position
from engine.bayonet.state import COMBAT, MOVEMENT, SETUP
from engine.core.actions import labels
from engine.core.errors import Illegal
from engine.core.sides import ALLIED, COMMUNIST, Side, opponent
from engine.core.text import clipped, counted, listed


def start(play: Play, secret: str) -> None:
    arrival.set_up(play, secret)
    if not arrival.waiting(play.position()) and play.theatre.special.air_points:
        _begin_turn(play)


def check_end(position: Position) -> None:
    if position.state.phase == SETUP and (ids := arrival.waiting(position)):
        raise Illegal(f"Still to set up: {labels(ids)}. Place them, or order “auto” and the staff will.")


def end_phase(play: Play) -> None:
    state, theatre = play.state, play.theatre
    scripted = theatre.scripted and state.side == COMMUNIST
    if state.phase == MOVEMENT:
        arrival.bring_on_the_rest(play)
        if scripted:
            script.move(play)
        aviation.land(play)
        _open(play, state.side, COMBAT)
        raids.draft_prepared(play)
        return None
    if state.phase == COMBAT:
        if scripted:
            script.declare(play)
        combat.fight(play)
        state.grounded = frozenset()
        if state.side == theatre.sides[0]:
            return _open(play, theatre.sides[1], MOVEMENT)
        victory.end_turn(play)
    return victory.end_game(play) if state.turn == theatre.scenario.setup.turns else _begin_turn(play)


def _open(play: Play, side: Side, phase: str) -> None:
    state = play.state
    state.side, state.phase, state.acted = side, phase, frozenset()
    play.tell("phase", side, {"phase": state.phase_id})


def _begin_turn(play: Play) -> None:
    """The Initial phase: air points, helicopters, batteries and fatigue."""
    state, special = play.state, play.theatre.special
    state.turn += 1
    _open(play, play.theatre.sides[0], MOVEMENT)
    dice = [] if state.turn <= len(special.air_points) else [play.roll("air points")]
    allotted = play.tables.fire.air_points[dice[0] - 1] if dice else special.air_points[state.turn - 1]
    state.air = state.air_total = max(0, allotted - state.air_lost)
    play.tell("air-points", ALLIED, {"points": state.air, "dice": dice, "lost": state.air_lost})
    aviation.make_ready(play)
    state.shots = {}
    if special.recovery_turns is None or state.turn in special.recovery_turns:
        position = play.position()
        for id, side in play.theatre.side_of.items():
            if position.is_fatigued(id) and not position.beside(opponent(side), position.hex(id)):
                play.change(id, fatigued=False)
                play.tell("recovered", side, {"unit": id})


def unused(position: Position) -> list[str]:
    """What a player might regret leaving as he ends the phase."""
    state, theatre, name, warnings = position.state, position.theatre, position.board.name, []
    if theatre.scripted and state.side == COMMUNIST:
        return []
    if theatre.special.villages and state.turn == theatre.scenario.setup.turns:
        empty = [hex for hex in theatre.villages if not any(hex in stacks for stacks in position.stacks.values())]
        if empty:
            warnings.append(f"Cleared but empty, and so worth nothing at the end: {listed(map(name, empty))}.")
    if state.phase == MOVEMENT:
        if ids := arrival.due(position):
            warnings.append(f"{labels(ids)} will come on at the first hex that is open.")
        if lifts := len(aviation.missions(position, "huey")) * bool(aviation.liftable(position)):
            warnings.append(f"{counted(lifts, 'Huey lift')} could still fly.")
        elif ids := movement.unmoved(position):
            warnings.append(f"{counted(len(ids), 'more unit')} could move.")
    if state.phase == COMBAT:
        if hexes := declarations.targets(position):
            warnings.append(f"You could still attack {clipped(listed(map(name, hexes)), 200)}.")
        if state.side == ALLIED and fire.air_left(position) and declarations.strike_targets(position):
            warnings.append(f"{counted(fire.air_left(position), 'air point')} are not yet promised.")
    return warnings
