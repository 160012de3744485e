"""The chapters, joined behind the Ruleset protocol."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Literal

from msgspec import structs

from engine.bayonet import (
    arrival,
    aviation,
    declarations,
    defence,
    hiding,
    movement,
    novice,
    observation,
    replacements,
    sequence,
    staff,
    victory,
)
from engine.bayonet.model import doubts, guesses, verbs
from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.bayonet.model.position import Position
from engine.bayonet.model.state import COMBAT, MOVEMENT, OVER, SETUP, Pending, State
from engine.bayonet.model.tables import Tables
from engine.bayonet.model.transition import Transition, carry_on
from engine.bayonet.planning import raids, trial_orders
from engine.bayonet.report import (
    calculations,
    features,
    hints,
    narration,
    passages,
    phase_end,
    queries,
    questions,
    replay,
    wording,
)
from engine.bayonet.report import view as display
from engine.bayonet.sand_table import Editor
from engine.core.actions import Action, check_turn
from engine.core.computer.models import Reading
from engine.core.computer.plans import Advice, Manner
from engine.core.dice import Dice
from engine.core.errors import Illegal, Mistake
from engine.core.events import Event
from engine.core.geometry.hexes import Hex
from engine.core.orders import DONE, Order, Verb
from engine.core.rules.base import BaseRules
from engine.core.rules.making_room import Zones
from engine.core.ruleset import DRAW, Awaited, Fortune, Line, Outcome, Preview
from engine.core.scenario import Scenario
from engine.core.sides import ALLIED, COMMUNIST, SIDES, Side, Viewer
from engine.core.text import listed
from engine.core.views import View

_ALL: tuple[Action[Position, Transition, Any], ...] = (
    raids.RAID,
    movement.MOVE,
    aviation.LIFT,
    arrival.PLACE,
    observation.OBSERVE,
    replacements.REPLACE,
    trial_orders.PREPARE,
    declarations.ATTACK,
    declarations.BOMBARD,
    declarations.CANCEL,
)
ACTIONS = {action.verb.name: action for action in _ALL}
_ANSWERS = verbs.REFUSE, verbs.REACT, verbs.FIRE, verbs.STAND, verbs.RETREAT, verbs.LOSE


class Rules(BaseRules[State, Position]):
    revision: ClassVar[int] = 2
    verbs: ClassVar[tuple[Verb, ...]] = (*(action.verb for action in _ALL), *_ANSWERS, DONE, verbs.STANDING)
    state_type: ClassVar[type] = State
    tables_type: ClassVar[type] = Tables
    text_scenario: ClassVar[str] = "pleiku"
    _actions = ACTIONS

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.theatre = IndexedScenario(scenario)
        self.general_work = 1200 if self.theatre.campaign else 2400
        """An order costs more to plan where units are hidden."""
        self._verbs = {
            (side, phase): self._verbs_of(side, phase) for side in SIDES for phase in (SETUP, MOVEMENT, COMBAT, OVER)
        }
        self._stopped: State | None = None
        """The state in which these very rules last stopped a phase, and so would stop it again."""
        self.adviser, self.editor = hints.Adviser(self, self._position), Editor(self.theatre)

    def doubts(self) -> Iterable[Mistake]:
        return doubts.of(self.theatre)

    def passages(self) -> Mapping[str, str]:
        return passages.of(self.theatre)

    def start(self, secret: str) -> Outcome[State]:
        play = Transition(self.theatre, State())
        sequence.start(play, secret)
        return Outcome(play.state, play.events)

    def awaiting(self, state: State) -> Awaited:
        if state.result:
            return None
        return state.question.side if state.question else DRAW if state.pending else state.side

    def step(self, state: State) -> str:
        return f"{state.turn}.{state.phase_id}"

    def resolve(self, state: State, dice: Dice) -> Outcome[State]:
        assert state.pending
        return self._carry_on(state, state.pending, dice)

    def stop(self, state: State, winner: Side | Literal["draw"], level: str) -> Outcome[State]:
        play = Transition(self.theatre, state)
        victory.finish(play, winner, level)
        return Outcome(play.state, play.events, binding=True)

    def view(self, state: State, viewer: Viewer) -> View[State]:
        return display.view(self._known(state, viewer), viewer)

    def describe(self, event: Event) -> Line | None:
        return wording.describe(self.theatre, event)

    def narrate(self, events: Sequence[Event]) -> Sequence[tuple[Event, Line]]:
        return narration.narrate(self.theatre, events)

    def working(self, event: Event) -> Sequence[str]:
        return calculations.of(self.theatre, event)

    def explain_unit(self, view: View[State], id: str) -> Sequence[str]:
        return queries.on_unit(self._position(view), id)

    def explain_hex(self, view: View[State], hex: Hex) -> Sequence[str]:
        return queries.on_hex(self._position(view), hex)

    def fortune(self, event: Event) -> Fortune | None:
        return replay.fortune(self.theatre, event)

    def recall(self, events: Sequence[Event], viewer: Viewer) -> View[State]:
        state = replay.recall(self.theatre, events, viewer)
        # Any chits that the events name have been shown to this viewer.
        return display.view(self._indexed(structs.replace(self._veiled(state, viewer), chits=state.chits)), viewer)

    def reading(self, view: View[State]) -> Reading:
        return features.reading(self._position(view), view)

    def imagine(self, view: View[State], rng: Random) -> State:
        return guesses.imagine(self.theatre, view.known, rng)

    def _veiled(self, state: State, viewer: Viewer) -> State:
        return hiding.known(state, viewer)

    def _indexed(self, known: State) -> Position:
        return Position(self.theatre, known)

    def _transition(self, state: State) -> Transition:
        return Transition(self.theatre, state)

    def _staff(
        self, position: Position, history: Sequence[Event], rng: Random, units: Collection[str], manner: Manner
    ) -> Sequence[Advice]:
        return staff.advise(position, rng, units, manner)

    def _novice(self, position: Position, rng: Random, units: Collection[str]) -> Sequence[Order]:
        return novice.decide(position, rng, units)

    def _setting_up(self, position: Position) -> tuple[Sequence[str], Zones]:
        return arrival.due(position), {id: arrival.open_zone(position, id) for id in arrival.placeable(position)}

    def _has_standing_orders(self, viewer: Viewer) -> bool:
        return not (self.theatre.scripted and viewer == COMMUNIST)

    def _standing_options(self, partial: Order, slot: str) -> Sequence[str]:
        return list(defence.POLICIES) if slot == "choice" else defence.POLICIES.get(partial.one("choice"), ())

    def _options(self, position: Position, partial: Order, slot: str) -> Sequence[str]:
        offer = ACTIONS[partial.verb].options if partial.verb in ACTIONS else defence.answer_options
        return offer(position, partial, slot)

    def _preview(self, position: Position, order: Order, plan: Any) -> Preview:
        if order.verb in ACTIONS:
            return ACTIONS[order.verb].preview(position, plan)
        if order.verb == DONE.name:
            return phase_end.preview(position, display.phase_name(position.state))
        return questions.preview(position, plan)

    def _perform(self, state: State, order: Order, plan: Any) -> Outcome[State]:
        if order.verb in ACTIONS:
            play = self._transition(state)
            ACTIONS[order.verb].perform(play, plan)
            return play.outcome(order)
        # `done` sets the end of the phase going, and an answer takes it up where it stopped.
        order = plan if state.question else order
        pending = (
            structs.replace(state.pending, inputs=(*state.pending.inputs, order)) if state.pending else Pending(state)
        )
        return structs.replace(self._carry_on(state, pending), orders=[order])

    def _timely(self, state: State) -> Sequence[str]:
        if state.question:
            return defence.ANSWERS[state.question.choice]
        return self._verbs[state.side, state.phase]

    def _verbs_of(self, side: Side, phase: str) -> tuple[str, ...]:
        theatre = self.theatre
        if theatre.scripted and side == COMMUNIST:
            return (DONE.name,)
        has = {
            "observe": side == ALLIED and bool(theatre.hiding),
            "replace": side == COMMUNIST and bool(theatre.replacements),
        }
        timely = (name for name, action in ACTIONS.items() if phase in action.phases)
        return (*(name for name in timely if has.get(name, True)), DONE.name)

    def _carry_on(self, state: State, pending: Pending, dice: Dice | None = None) -> Outcome[State]:
        outcome = carry_on(self.theatre, state, pending, sequence.end_phase, dice, proven=state is self._stopped)
        if outcome.state.pending:
            self._stopped = outcome.state
        return outcome

    def _check(self, position: Position, viewer: Viewer, order: Order) -> Any:
        state, phase = position.state, display.phase_name(position.state)
        check_turn(self.awaiting(state), viewer, phase, anytime=order.verb == verbs.STANDING.name)
        if order.verb == verbs.STANDING.name:
            if not self._has_standing_orders(viewer):
                raise Illegal("The script makes all the NVA's choices.")
            if order.one("answer") not in (answers := defence.POLICIES[order.one("choice")]):
                raise Illegal(f"For {order.one('choice')}, choose {listed(answers, 'or')}.")
            return None
        if state.question:
            return defence.check_answer(position, order)
        if order.verb not in self._timely(state):
            raise Illegal(f"You cannot {order.verb} now, in {phase}. The orders now are {listed(self._timely(state))}.")
        return sequence.check_end(position) if order.verb == DONE.name else ACTIONS[order.verb].check(position, order)
