"""The sequence of play: how each phase ends, and the next opens. No phase is ever skipped."""

from collections.abc import Sequence

from engine.core.actions import Action, labels
from engine.core.errors import Illegal
from engine.core.orders import DONE, Order
from engine.core.ruleset import Preview
from engine.core.sides import COMMUNIST
from engine.core.text import counted
from engine.tet import combat, deployment, hidden, supply, victory
from engine.tet.model.position import Position
from engine.tet.model.state import (
    ALLIED_COMBAT,
    ALLIED_MOVEMENT,
    COMMUNIST_MOVEMENT,
    PHASING,
    SETUP,
    Activation,
)
from engine.tet.model.transition import Transition
from engine.tet.report import phase_end, previews, wording


def start(play: Transition) -> None:
    for id, hex in play.theatre.scenario.fixed.items():
        deployment.put(play, id, hex)
    hidden.report_contacts(play)


def _end_phase(play: Transition, _: None) -> None:
    play.binding = True
    if play.tables.attacks == "compulsory":
        play.state.closing = True
        carry_on(play)
    else:
        _next_phase(play)


def carry_on(play: Transition) -> None:
    """Where attacks are compulsory, a phase that has been ended first makes each that is left."""
    state = play.state
    while state.closing and not (state.roll or state.tasks):
        state.battle, state.may_advance = None, False
        if battles := combat.owed(play.position()):
            combat.declare(play, (battles[0], ""))
        else:
            state.closing = False
            _next_phase(play)


def _next_phase(play: Transition) -> None:
    state, phases = play.state, list(PHASING)
    _close(play)
    if state.phase == ALLIED_COMBAT and state.turn == play.theatre.scenario.setup.turns:
        victory.score_game(play)
    elif state.phase in (SETUP, ALLIED_COMBAT):
        state.turn += 1
        _open(play, COMMUNIST_MOVEMENT)
    else:
        _open(play, phases[phases.index(state.phase) + 1])


def _close(play: Transition) -> None:
    state = play.state
    if state.phase in (COMMUNIST_MOVEMENT, ALLIED_MOVEMENT):
        for id in deployment.due(play.position()):
            for hex in deployment.sites(play.position(), id)[:1]:
                deployment.bring_on(play, id, hex)
    if state.phase == COMMUNIST_MOVEMENT:
        hidden.conceal(play)
        for id in sorted(state.undisclosed):
            if not state.pieces[id].hidden:
                victory.disclose(play, id)
    if state.phase in (SETUP, COMMUNIST_MOVEMENT):
        hidden.report_contacts(play)
    for id, hex in state.spent.items():
        if id in state.pieces:
            play.remove(id)
            play.emit({"type": "removed", "side": COMMUNIST, "unit": id, "hex": hex, "why": "spent"})
    if state.phase == ALLIED_COMBAT:
        victory.score_turn(play)
    state.acted = state.struck = state.shown = state.cut_off = frozenset()
    state.spent, state.activation, state.flights, state.air, state.naval = {}, None, 0, 0, 0


def _open(play: Transition, phase: str) -> None:
    state = play.state
    state.phase = phase
    play.emit({"type": "phase", "side": PHASING[phase], "phase": phase})
    if phase == ALLIED_MOVEMENT:
        hidden.expose_around_held_places(play)
        if state.turn <= len(play.tables.surprise.activation_dice):
            state.roll = Activation()
    if phase in (COMMUNIST_MOVEMENT, ALLIED_MOVEMENT):
        state.cut_off = supply.cut_off(play.position(), PHASING[phase])


def _check(position: Position, order: Order) -> None:
    if position.state.phase == SETUP and (ids := deployment.waiting(position)):
        raise Illegal(
            f"You have {counted(len(ids), 'counter')} still to set up: {labels(ids[:8])}{'…' if ids[8:] else '.'} "
            "Place them, or let the staff finish."
        )


def _preview(position: Position, _: None) -> Preview:
    unused = tuple(hint.text for hint in phase_end.reminders(position))
    owed = tuple(previews.compulsory(position, each) for each in combat.owed(position))
    return Preview(f"End {wording.PHASES[position.state.phase][0]}.", warnings=unused, costs=owed)


def _no_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    return ()


END = Action(DONE, tuple(PHASING), _check, _end_phase, _no_options, _preview)
