"""Changes to a state that the rules do not allow, for a sand table."""

from collections.abc import Sequence
from random import Random

from msgspec import structs

from engine.bayonet import arrival, hiding, movement, observation, sequence
from engine.bayonet.model import guesses, places
from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.bayonet.model.position import Position
from engine.bayonet.model.state import COMBAT, MOVEMENT, SETUP, Pending, Piece, State
from engine.bayonet.model.transition import Transition, carry_on
from engine.bayonet.report.view import phase_name
from engine.core.dice import Dice
from engine.core.errors import Illegal
from engine.core.geometry.hexes import Hex
from engine.core.rules.editing import Fork, Phase, pick
from engine.core.sides import ALLIED, COMMUNIST, opponent
from engine.core.views import View

_GUESSED_CHITS = "The enemy's chits are a guess."
_FOUGHT_AGAIN = "The attacks that are under way begin again from this map, without their support fire."
_BROKEN_OFF = "What the game is waiting for is left out, and its phase is open again on the map as it stands."


class Editor:
    def __init__(self, theatre: IndexedScenario) -> None:
        self._theatre = theatre
        steps = (State(side=side, phase=phase) for side in theatre.sides for phase in (MOVEMENT, COMBAT))
        self._steps = {each.phase_id: each for each in steps}
        self.phases = {id: Phase(phase_name(each), each.side) for id, each in self._steps.items()}

    def fork(self, view: View[State], rng: Random) -> Fork[State]:
        state = self._imagined(view.known, rng)
        caveats = (_GUESSED_CHITS,) if state.chits else ()
        if not state.pending:
            return Fork(state, caveats)
        # A view does not hold the start of the phase, from which the rules would run it again.
        if question := state.question:
            state.set_standing(question.side, question.choice, "ask")
        state.pending = state.question = None
        state.lifts = tuple(each for each in state.lifts if each.unit in state.pieces.keys() - state.grounded)
        _call_off_what_is_void(Position(self._theatre, state.copy()), state)
        if not state.attacks:
            return Fork(state, (*caveats, _BROKEN_OFF))
        if self._theatre.scripted and state.side == COMMUNIST:
            # The script declares afresh, and its bombardments have fallen already.
            guns = (id for id in self._theatre.rosters[COMMUNIST] if id in self._theatre.guns)
            state.attacks, state.shots = (), state.shots | dict.fromkeys(guns, self._theatre.tables.fire.shots)
        return Fork(carry_on(self._theatre, state, Pending(state), sequence.end_phase).state, (*caveats, _FOUGHT_AGAIN))

    def _imagined(self, known: State, rng: Random) -> State:
        theatre = self._theatre
        if known.phase == SETUP and known.markers:
            # Only the counters whose hexes are fixed can be down.
            fixed = {id: Piece(hex, hidden=True) for id, hex in theatre.scenario.fixed.items()}
            known = structs.replace(known, pieces=fixed | known.pieces, markers=frozenset())
        # By its combat phase a side's reinforcements are on the map, as they are in the other side's phases.
        side = ALLIED if known.phase == COMBAT else known.side
        return structs.replace(guesses.imagine(theatre, structs.replace(known, side=side), rng), side=known.side)

    def put(self, state: State, ids: Sequence[str], hex: Hex) -> State:
        theatre, play = self._theatre, Transition(self._theatre, state)
        if not set(theatre.blanks).isdisjoint(ids):
            return _with_blank_in(state, ids, hex)
        state = play.state
        _check_site(play.position(whole=True), ids, hex)
        for id in ids:
            if id in state.pieces:
                play.change(id, hex=hex)
            else:
                arrival.put(play, id, hex)
        state.gone, state.departed = state.gone.difference(ids), state.departed.difference(ids)
        state.lifts = tuple(each for each in state.lifts if each.unit not in ids)
        if theatre.side_of[ids[0]] == ALLIED:
            movement.overrun_fort(play, hex)
        _settle(play)
        _call_off_what_is_void(play.position(), state)
        state.strikes = {at: fire for at, fire in state.strikes.items() if set(fire.guns).isdisjoint(ids)}
        return state

    def set_phase(self, state: State, phase: str, dice: Dice) -> State:
        theatre, wanted = self._theatre, self._steps[phase]
        play = Transition(theatre, state, dice=dice)
        state = play.state
        state.pending = state.question = None
        state.attacks, state.strikes, state.prepared, state.searches, state.lifts = (), {}, (), (), ()
        state.grounded = frozenset()
        is_next_turn = (wanted.side, state.side) == theatre.sides and state.turn < theatre.scenario.setup.turns
        if state.phase == SETUP:
            _set_up(play, dice)
        elif state.phase == MOVEMENT and state.phase_id != phase:
            arrival.bring_on_the_rest(play)
        if state.phase == SETUP or is_next_turn:
            # Ending the set-up begins the next turn, and neither fights nor scores.
            state.phase = SETUP
            sequence.end_phase(play)
        state.side, state.phase, state.acted = wanted.side, wanted.phase, frozenset()
        _settle(play)
        return state


def _check_site(position: Position, ids: Sequence[str], hex: Hex) -> None:
    theatre, side, name = position.theatre, position.theatre.side_of[ids[0]], position.board.name(hex)
    if not theatre.hiding and not theatre.dummies.isdisjoint(ids):
        raise Illegal("Nothing hides in this scenario, so it has no dummies.")
    if hex not in position.board or (hex not in theatre.home and any(map(theatre.stays_home, ids))):
        raise Illegal(f"{name} is in {position.board.area[hex].name}, which they cannot enter.")
    if hex in position.barred(side):
        raise Illegal(f"{name} holds the other side's counters. Put them next to it, or move those first.")
    if not position.fits(ids, hex):
        raise Illegal(f"A hex holds {theatre.capacity('units')}, and {name} has no room. Try a hex beside it.")


def _with_blank_in(state: State, ids: Sequence[str], hex: Hex) -> State:
    """A village's face-down counter changes places with another's."""
    origin = next((at for at, id in state.blanks.items() if [id] == list(ids)), None)
    if not origin or hex not in state.blanks:
        raise Illegal("A village's face-down counter can only change places, alone, with another village's.")
    return structs.replace(state, blanks={**state.blanks, origin: state.blanks[hex], hex: ids[0]})


def _set_up(play: Transition, dice: Dice) -> None:
    for id in arrival.due(play.position()):
        if open := arrival.sites(play.position(), (id,)):
            arrival.put(play, id, pick(open, dice))


def _settle(play: Transition) -> None:
    """Do what the end of an earlier phase would have done, had the counters been there then."""
    state = play.state
    if state.phase == SETUP or (state.side, state.phase) == (COMMUNIST, MOVEMENT):
        return
    hiding.lay_markers(play)
    if state.phase == COMBAT:
        observation.make_contact(play)
        movement.occupy_villages(play)
        places.note_captures(play)


def _call_off_what_is_void(position: Position, state: State) -> None:
    """Attacks and bombardments on a hex with no enemy, and attacks by a unit that is not next to theirs."""
    enemy = position.stacks[opponent(state.side)]
    state.strikes = {hex: fire for hex, fire in state.strikes.items() if hex in enemy}
    state.attacks = tuple(
        each
        for each in state.attacks
        if each.hex in enemy and each.units and set(each.units) <= set(position.beside(state.side, each.hex))
    )
