"""The sequence of play, in the manual's order.

After the set-up, a turn is its opening, then the first side's movement and combat, then the second side's, then its
end. Players act only in those four phases. Every other step is taken as one of them ends.
"""

from engine.bayonet import (
    arrival,
    aviation,
    chits,
    combat,
    declarations,
    hiding,
    observation,
    replacements,
    victory,
)
from engine.bayonet.model import places
from engine.bayonet.model.position import Position
from engine.bayonet.model.state import COMBAT, MOVEMENT, SETUP
from engine.bayonet.model.transition import Transition
from engine.bayonet.planning import raids
from engine.bayonet.report import phase_end, questions
from engine.bayonet.solitaire import script
from engine.core.actions import labels
from engine.core.errors import Illegal
from engine.core.sides import ALLIED, COMMUNIST, Side, opponent

unused = phase_end.unused


def start(play: Transition, secret: str) -> None:
    arrival.set_up(play, secret)
    chits.deal(play, secret)
    if not arrival.waiting(play.position()) and play.theatre.special.air_points:
        hiding.lay_markers(play)
        _begin_turn(play)


def check_end(position: Position) -> None:
    if position.state.phase == SETUP and (ids := arrival.due(position)):
        raise Illegal(f"Still to set up: {labels(ids)}. Place them, or let the staff finish.")


def end_phase(play: Transition) -> None:
    """It may be stopped at any point, for a die or for the answer to a question."""
    try:
        if play.state.phase == MOVEMENT:
            _end_movement(play)
        elif play.state.phase == COMBAT:
            _end_combat(play)
        else:
            _end_setup(play)
    finally:
        questions.brief(play)


def _end_setup(play: Transition) -> None:
    hiding.lay_markers(play)
    _begin_turn(play)


def _begin_turn(play: Transition) -> None:
    play.state.turn += 1
    _open(play, play.theatre.sides[0], MOVEMENT)
    victory.begin_turn(play)
    _allot_air_points(play)
    aviation.make_ready(play)
    play.state.shots = {}  # The batteries reload.
    _recover_from_fatigue(play)
    arrival.withdraw(play)
    replacements.allot(play)


def _end_movement(play: Transition) -> None:
    arrival.bring_on_the_rest(play)
    if play.state.side == COMMUNIST:
        if play.theatre.scripted:
            script.move(play)
        replacements.spend_the_rest(play)
        hiding.lay_markers(play)
    observation.make_contact(play)
    aviation.land(play)
    observation.search(play)
    places.note_captures(play)
    _begin_combat(play)


def _begin_combat(play: Transition) -> None:
    _open(play, play.state.side, COMBAT)
    if play.state.prepared:
        raids.draft_prepared(play)
    if play.theatre.campaign and _is_quiet(hiding.in_public(play)):
        play.emit({"type": "passed", "side": play.state.side, "phase": play.state.phase_id})
        _end_combat(play)


def _end_combat(play: Transition) -> None:
    state, (first, second) = play.state, play.theatre.sides
    # A phase that has an agenda is being taken up again, and the script has already declared.
    if play.theatre.scripted and state.side == COMMUNIST and not state.agenda:
        script.declare(play)
    if not state.agenda:
        state.attacks += declarations.owed(play.position())
    combat.fight(play)
    hiding.conceal(play)
    state.grounded = frozenset()
    if state.side == first:
        _open(play, second, MOVEMENT)
    else:
        _end_turn(play)


def _end_turn(play: Transition) -> None:
    victory.end_turn(play)
    if play.state.result:
        return
    if play.state.turn == play.theatre.scenario.setup.turns:
        victory.end_game(play)
    else:
        _begin_turn(play)


def _open(play: Transition, side: Side, phase: str) -> None:
    state = play.state
    state.side, state.phase, state.acted = side, phase, frozenset()
    play.emit({"type": "phase", "side": side, "phase": state.phase_id})


def _allot_air_points(play: Transition) -> None:
    """The scenario gives those of its first turns, and the rest are rolled for."""
    state, given = play.state, play.theatre.special.air_points
    if state.turn <= len(given):
        dice, allotted = [], given[state.turn - 1]
    else:
        die = play.roll("air points")
        dice, allotted = [die], play.tables.fire.air_points[die - 1]
    state.air = state.air_total = max(0, allotted - state.air_lost)
    play.emit({"type": "air-points", "side": ALLIED, "points": state.air, "dice": dice, "lost": state.air_lost})


def _recover_from_fatigue(play: Transition) -> None:
    """A unit recovers unless it is next to a face-up enemy. A scenario may allow it only on some turns."""
    turns = play.theatre.special.recovery_turns
    if turns is not None and play.state.turn not in turns:
        return
    position = play.position(whole=True)
    fatigued = {id for id, piece in play.state.pieces.items() if piece.fatigued}
    for id, side in play.theatre.side_of.items() if fatigued else ():
        if id in fatigued and not position.face_up(position.beside(opponent(side), position.hex(id))):
            play.change(id, fatigued=False)
            play.emit({"type": "recovered", "side": side, "unit": id})


def _is_quiet(public: Position) -> bool:
    """Nothing can be declared, whatever the markers hide. So passing the phase tells nobody anything."""
    theatre, distance = public.theatre, public.board.grid.distance
    if declarations.targets(public) or declarations.strike_targets(public):
        return False
    guns = (id for id in theatre.guns - public.state.gone if theatre.side_of[id] == COMMUNIST)
    reach = max((theatre.units[id].ratings["range"] for id in guns), default=0)
    return public.side == ALLIED or all(distance(a, b) > reach for a in public.markers for b in public.stacks[ALLIED])
