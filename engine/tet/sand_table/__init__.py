"""Changes to a state that the rules do not allow, for a sand table."""

from collections.abc import Sequence
from random import Random

from msgspec import structs

from engine.core.dice import Dice
from engine.core.errors import Illegal
from engine.core.geometry.hexes import Hex
from engine.core.rules.editing import Fork, Phase, pick
from engine.core.sides import COMMUNIST
from engine.core.views import View
from engine.tet import deployment, hidden, movement, sequence, supply
from engine.tet.model.indexed_scenario import IndexedScenario
from engine.tet.model.position import Position
from engine.tet.model.state import ALLIED_MOVEMENT, COMMUNIST_MOVEMENT, PHASING, SETUP, State
from engine.tet.model.transition import Transition
from engine.tet.report import wording


class Editor:
    def __init__(self, theatre: IndexedScenario) -> None:
        self._theatre = theatre
        self.phases = {id: Phase(wording.PHASES[id][0], side) for id, side in PHASING.items() if id != SETUP}

    def fork(self, view: View[State], rng: Random) -> Fork[State]:
        theatre, whim = self._theatre, rng.randbytes(32).hex()
        if view.known.phase == SETUP and view.viewer != COMMUNIST:
            # Only the counters whose hexes are fixed can be down, and no other could be set up in their stead.
            play = Transition(theatre, State(asking=view.known.asking))
            sequence.start(play)
        else:
            play = Transition(theatre, hidden.imagine(theatre, view.known, rng))
        if view.viewer != COMMUNIST:
            _check_supply(play, COMMUNIST_MOVEMENT)
        return Fork(structs.replace(play.state, whim=whim))

    def put(self, state: State, ids: Sequence[str], hex: Hex) -> State:
        play = Transition(self._theatre, state)
        _check_site(play.position(), ids, hex)
        for id in ids:
            if id not in play.state.pieces:
                deployment.put(play, id, hex)
            movement.enter(play, id, hex)
        play.state.gone = state.gone.difference(ids)
        play.state.battle, play.state.may_advance = None, False
        _check_supply(play, COMMUNIST_MOVEMENT, ALLIED_MOVEMENT)
        return play.state

    def set_phase(self, state: State, phase: str, dice: Dice) -> State:
        play, order = Transition(self._theatre, state), list(PHASING)
        state = play.state
        state.tasks, state.battle, state.may_advance = (), None, False
        if state.phase == SETUP:
            _set_up(play, dice)
        is_behind = order.index(phase) <= order.index(state.phase)
        if is_behind and (PHASING[phase] == PHASING[state.phase] or state.turn == self._theatre.scenario.setup.turns):
            state.phase = order[order.index(phase) - 1]
            if state.phase == SETUP:
                # Ending the set-up begins the next turn, and scores nothing.
                state.turn -= 1
        while state.phase != phase:
            state.roll = None
            sequence.END.perform(play, None)
        return state


def _check_site(position: Position, ids: Sequence[str], hex: Hex) -> None:
    theatre, side, name = position.theatre, position.theatre.side_of[ids[0]], position.board.name(hex)
    if side == COMMUNIST and hex in position.garrisoned:
        raise Illegal(f"The garrison of {name} still stands. Put them next to it, and attack it.")
    position.check_entry(side, hex)
    if hex in theatre.places and not theatre.dummies.isdisjoint(ids):
        raise Illegal(f"A dummy would be removed in {name}. Put it next to it.")
    if hex in theatre.places and hex not in position.state.held and theatre.fighters.isdisjoint(ids):
        raise Illegal(f"Supply enters no place that its side does not hold. Take {name} first.")
    if not position.fits(ids, hex):
        raise Illegal(
            f"A hex holds {theatre.capacity('combat counters')}, and {name} has no room. Try a hex beside it."
        )


def _check_supply(play: Transition, *phases: str) -> None:
    if play.state.phase in phases:
        play.state.cut_off = supply.cut_off(play.position(), PHASING[play.state.phase])


def _set_up(play: Transition, dice: Dice) -> None:
    for id in deployment.waiting(play.position()):
        position = play.position()
        if open := position.with_room([id], deployment.sites(position, id)):
            deployment.put(play, id, pick(open, dice))
