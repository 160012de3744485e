"""The chapters, joined behind the Ruleset protocol."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Literal

from msgspec import structs

from engine.core.actions import Action, check_turn
from engine.core.computer.models import Reading
from engine.core.computer.plans import Advice, Manner
from engine.core.dice import Dice, derive
from engine.core.errors import Illegal, Mistake
from engine.core.events import Event
from engine.core.geometry.hexes import Hex
from engine.core.orders import Order, Verb
from engine.core.rules.base import BaseRules
from engine.core.rules.making_room import Zones
from engine.core.ruleset import DRAW, Awaited, Fortune, Line, Outcome, Preview
from engine.core.scenario import Scenario
from engine.core.setup import Setup
from engine.core.sides import COMMUNIST, Side, Viewer
from engine.core.text import listed
from engine.core.views import ComingRoll, View
from engine.tet import (
    airlift,
    bombardment,
    choices,
    combat,
    deployment,
    hidden,
    intent,
    movement,
    novice,
    sequence,
    staff,
    victory,
)
from engine.tet.model import doubts, validation
from engine.tet.model.indexed_scenario import IndexedScenario
from engine.tet.model.position import Position
from engine.tet.model.state import ALLIED_MOVEMENT, PHASING, Battle, State, Strike
from engine.tet.model.tables import HISTORICAL, Tables
from engine.tet.model.transition import Transition
from engine.tet.model.verbs import STANDING
from engine.tet.report import calculations, features, hints, narration, passages, queries, replay, wording
from engine.tet.report import view as display
from engine.tet.sand_table import Editor
from engine.tet.staff import intelligence, weights

_ALL: tuple[Action[Position, Transition, Any], ...] = (
    movement.MOVE,
    deployment.PLACE,
    intent.APPROACH,
    intent.SCATTER,
    intent.SWAP,
    airlift.FLY,
    airlift.RESERVE,
    hidden.REVEAL,
    choices.ADVANCE,
    combat.ATTACK,
    bombardment.BOMBARD,
    choices.RETREAT,
    choices.LOSE,
    sequence.END,
)
ACTIONS = {action.verb.name: action for action in _ALL}
_TIMELY = {phase: tuple(name for name, action in ACTIONS.items() if phase in action.phases) for phase in PHASING}


class Rules(BaseRules[State, Position]):
    revision: ClassVar[int] = 1
    verbs: ClassVar[tuple[Verb, ...]] = (*(action.verb for action in _ALL), STANDING)
    state_type: ClassVar[type] = State
    tables_type: ClassVar[type] = Tables
    general_work: ClassVar[int] = 3600
    text_scenario: ClassVar[str] = "tet-1968"
    _actions = ACTIONS

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.theatre = IndexedScenario(scenario)
        self.adviser, self.editor = hints.Adviser(self, self._position), Editor(self.theatre)
        arriving = (deployment.PLACE.verb.name,) if self.theatre.reinforcements else ()
        self._verbs = _TIMELY | {ALLIED_MOVEMENT: (*arriving, *_TIMELY[ALLIED_MOVEMENT])}

    @staticmethod
    def as_loaded(setup: Setup) -> Setup:
        waiting = filter(validation.once_untimed, setup.units)
        is_timed = any(unit.entries or (unit.turn and (unit.reserve or unit.zone)) for unit in waiting)
        return structs.replace(setup, timetable=is_timed)

    def doubts(self) -> Iterable[Mistake]:
        return doubts.of(self.theatre)

    def entries(self) -> Mapping[str, Sequence[Hex]]:
        theatre = self.theatre
        supply = {id: theatre.centres for id in theatre.rosters[COMMUNIST] if theatre.units[id].turn}
        return supply | dict.fromkeys(theatre.reserves, theatre.entries) | theatre.own_entries

    def passages(self) -> Mapping[str, str]:
        return passages.of(self.theatre)

    def start(self, secret: str) -> Outcome[State]:
        play = Transition(self.theatre, State(whim=derive(secret, "staff|communist|scatter")))
        sequence.start(play)
        return play.outcome()

    def awaiting(self, state: State) -> Awaited:
        if state.result:
            return None
        return DRAW if state.roll else state.tasks[0].side if state.tasks else PHASING[state.phase]

    def step(self, state: State) -> str:
        return f"{state.turn}.{state.phase}"

    def resolve(self, state: State, dice: Dice) -> Outcome[State]:
        play = Transition(self.theatre, state)
        play.binding = True
        while roll := play.state.roll:
            play.state.roll = None
            if isinstance(roll, Battle):
                combat.roll(play, roll, dice)
            elif isinstance(roll, Strike):
                bombardment.roll(play, roll, dice)
            else:
                movement.roll_activation(play, dice)
            sequence.carry_on(play)
        return play.outcome()

    def stop(self, state: State, winner: Side | Literal["draw"], level: str) -> Outcome[State]:
        play = Transition(self.theatre, state)
        victory.cut_short(play, winner, level)
        return play.outcome()

    def view(self, state: State, viewer: Viewer) -> View[State]:
        return display.view(self._known(state, viewer), viewer)

    def describe(self, event: Event) -> Line | None:
        return wording.describe(self.theatre, event)

    def narrate(self, events: Sequence[Event]) -> Sequence[tuple[Event, Line]]:
        return narration.narrate(self.theatre, events)

    def working(self, event: Event) -> Sequence[str]:
        return calculations.of(self.theatre, event)

    def explain_unit(self, view: View[State], id: str) -> Sequence[str]:
        return queries.on_unit(self._position(view), view.viewer, id)

    def explain_hex(self, view: View[State], hex: Hex) -> Sequence[str]:
        return queries.on_hex(self._position(view), hex)

    def fortune(self, event: Event) -> Fortune | None:
        return replay.fortune(self.theatre, event)

    def fortunes(self, events: Sequence[Event]) -> Sequence[tuple[Side, Fortune]]:
        return replay.fortunes(self.theatre, events)

    def coming_roll(self, view: View[State]) -> ComingRoll | None:
        return movement.next_activation(self._position(view))

    def recall(self, events: Sequence[Event], viewer: Viewer) -> View[State]:
        return display.view(Position(self.theatre, replay.recall(self.theatre, events, viewer)), viewer)

    def reading(self, view: View[State]) -> Reading:
        return features.reading(self.theatre, view)

    def imagine(self, view: View[State], rng: Random) -> State:
        return hidden.imagine(self.theatre, view.known, rng)

    def guess(self, view: View[State], history: Sequence[Event], rng: Random) -> State:
        return intelligence.guesses(self._position(view), history, rng, 1)[0].state

    def _veiled(self, state: State, viewer: Viewer) -> State:
        return hidden.known(self.theatre, state, viewer)

    def _indexed(self, known: State) -> Position:
        return Position(self.theatre, known)

    def _transition(self, state: State) -> Transition:
        return Transition(self.theatre, state)

    def _staff(
        self, position: Position, history: Sequence[Event], rng: Random, units: Collection[str], manner: Manner
    ) -> Sequence[Advice]:
        return staff.advise(position, history, rng, units, weights.of(manner))

    def _novice(self, position: Position, rng: Random, units: Collection[str]) -> Sequence[Order]:
        if self.scenario.option(HISTORICAL) and position.side == COMMUNIST and position.state.turn <= 1:
            return [each.order for each in staff.advise(position, (), rng, units)]
        return novice.decide(position, rng, units)

    def _setting_up(self, position: Position) -> tuple[Sequence[str], Zones]:
        zones = {id: deployment.sites(position, id) for id in deployment.placeable(position)}
        return deployment.waiting(position), zones

    def _standing_options(self, partial: Order, slot: str) -> Sequence[str]:
        return STANDING.slot(slot).choices

    def _options(self, position: Position, partial: Order, slot: str) -> Sequence[str]:
        return ACTIONS[partial.verb].options(position, partial, slot)

    def _preview(self, position: Position, order: Order, plan: Any) -> Preview:
        return ACTIONS[order.verb].preview(position, plan)

    def _perform(self, state: State, order: Order, plan: Any) -> Outcome[State]:
        play, action = self._transition(state), ACTIONS[order.verb]
        if action.phases and action is not choices.ADVANCE:
            play.state.battle, play.state.may_advance = None, False
        action.perform(play, plan)
        sequence.carry_on(play)
        return play.outcome(order)

    def _timely(self, state: State) -> Sequence[str]:
        return (state.tasks[0].kind,) if state.tasks else self._verbs.get(state.phase, ())

    def _check(self, position: Position, viewer: Viewer, order: Order) -> Any:
        state, phase = position.state, wording.PHASES[position.state.phase][0]
        check_turn(self.awaiting(state), viewer, phase, anytime=order.verb == STANDING.name)
        if order.verb == STANDING.name:
            return None
        if order.verb in self._timely(state):
            return ACTIONS[order.verb].check(position, order)
        if state.tasks:
            raise Illegal(f"{choices.question(state.tasks[0], position)} Answer that first.")
        if order.verb in ("retreat", "lose"):
            raise Illegal("You have no such choice to make. To be asked in future, change your standing orders.")
        raise Illegal(f"You cannot {order.verb} during {phase}. The orders now are {listed(self._timely(state))}.")
