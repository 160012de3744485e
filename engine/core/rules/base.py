"""The path that an order takes through a game's rules: whose turn, which verb, standing orders, then its chapter."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from engine.core.actions import Action, Checking
from engine.core.computer.choices import Choices, Plan
from engine.core.computer.plans import NOVICE, STAFF, USUALLY, Advice, Advising, Level, Manner
from engine.core.events import Event
from engine.core.orders import Order, Verb
from engine.core.rules import making_room
from engine.core.rules.position import BasePosition
from engine.core.rules.state import MapState
from engine.core.rules.transition import BaseTransition
from engine.core.ruleset import DRAW, Awaited, Outcome, Preview
from engine.core.sides import SIDES, Side, Viewer
from engine.core.views import View

S = TypeVar("S", bound=MapState)
P = TypeVar("P", bound=BasePosition)
STANDING = "standing"
"""The one verb that may be used out of turn."""


class BaseRules(Checking[P, S], Advising, ABC, Generic[S, P]):
    """A base for `Rules`. A plan is whatever a verb's check returns, and differs from verb to verb."""

    verbs: ClassVar[tuple[Verb, ...]]
    _actions: ClassVar[Mapping[str, Action[Any, Any, Any]]] = {}
    """By the name of the verb. A game need give only those that have an `unchecked` or an `independent`."""

    _open: tuple[View[S], list[str], P] | None = None
    """The view that was last asked about, with its open verbs and its position."""

    @abstractmethod
    def awaiting(self, state: S) -> Awaited: ...

    def apply(self, state: S, side: Side, order: Order) -> Outcome[S]:
        return self.carry_out(state, self.plan(state, side, order))

    def choices(self, state: S, side: Side) -> Choices:
        """What the awaited side may do, worked out on what it knows, but without a view."""
        position, verbs = self._known(state, side), _simple_verbs(type(self), tuple(self._timely(state)))
        options, offered = functools.partial(self._options, position), functools.partial(self._offered, position, side)
        return Choices(
            side,
            verbs,
            options,
            offered,
            settled=() if state.turn else position.state.pieces,
            independent=functools.partial(self._independent, position),
        )

    def plan(self, state: S, side: Side, order: Order) -> Plan:
        """Check any order once, or raise Illegal. The plan holds in every state that looks the same to that side."""
        return Plan(side, order, self._plan(self._known(state, side), side, order))

    def carry_out(self, state: S, plan: Plan) -> Outcome[S]:
        """The same as `apply`, with no check."""
        if plan.order.verb != STANDING:
            return self._perform(state, plan.order, plan.details)
        play = self._transition(state)
        play.set_standing(plan.side, plan.order)
        return play.outcome(plan.order)

    def carry_out_together(self, state: S, plans: Sequence[Plan]) -> Outcome[S]:
        """Plans that `Choices.random` drew at once. It gives what carrying out each in turn would, in one outcome."""
        if len(plans) == 1:
            return self.carry_out(state, plans[0])
        play, perform = self._transition(state), self._actions[plans[0].order.verb].perform
        for plan in plans:
            perform(play, plan.details)
        return play.outcome()

    def _independent(self, position: P, verb: Verb) -> int:
        action = self._actions.get(verb.name)
        return action.independent(position) if action and action.independent else 1

    def _offered(self, position: P, side: Side, order: Order) -> Any:
        action = self._actions.get(order.verb)
        if action and action.unchecked:
            return action.unchecked(position, order)
        return self._check(position, side, order)

    def open_verbs(self, view: View[S]) -> Sequence[str]:
        return self._opened(view)[1].copy()

    def _opened(self, view: View[S]) -> tuple[View[S], list[str], P]:
        last = self._open
        if not last or last[0] is not view:
            verbs = []
            if view.viewer in SIDES and self.awaiting(view.known) not in (None, DRAW):
                verbs = list(self._timely(view.known)) if view.viewer == view.acting else []
                if self._has_standing_orders(view.viewer):
                    verbs.append(STANDING)
            last = self._open = view, verbs, self._position(view)
        return last

    def options(self, view: View[S], partial: Order, slot: str) -> Sequence[str]:
        last = self._open
        if not last or last[0] is not view:
            last = self._opened(view)
        if partial.verb not in last[1]:
            return []
        if partial.verb == STANDING:
            return self._standing_options(partial, slot)
        return self._options(last[2], partial, slot)

    def preview(self, view: View[S], order: Order) -> Preview:
        position = self._position(view)
        plan = self._plan(position, view.viewer, order)
        if order.verb == STANDING:
            return Preview(f"Standing order for {order.one('choice')}: {order.one('answer')}.")
        return self._preview(position, order, plan)

    def advise(
        self,
        view: View[S],
        history: Sequence[Event],
        seed: str,
        units: Collection[str] | None = None,
        level: Level = STAFF,
    ) -> Sequence[Advice]:
        if level != NOVICE:
            return self.propose(view, history, seed, units, USUALLY)
        position = self._position(view)
        ids = position.theatre.units if units is None else units
        return self._completed(position, [Advice(order) for order in self._novice(position, Random(seed), ids)], ids)

    def propose(
        self, view: View[S], history: Sequence[Event], seed: str, units: Collection[str] | None, manner: Manner
    ) -> Sequence[Advice]:
        position = self._position(view)
        ids = position.theatre.units if units is None else units
        return self._completed(position, self._staff(position, history, Random(seed), ids, manner), ids)

    def _completed(self, position: P, plan: Sequence[Advice], units: Collection[str]) -> Sequence[Advice]:
        if position.state.turn:
            return plan
        due, zones = self._setting_up(position)
        return making_room.completed(position, plan, due, {id: zones[id] for id in zones if id in units})

    def _setting_up(self, position: P) -> tuple[Sequence[str], making_room.Zones]:
        """The counters that must still be set up, and the zone of each that may be, or may be set up afresh."""
        return (), {}

    def _has_standing_orders(self, viewer: Viewer) -> bool:
        return True

    @abstractmethod
    def _standing_options(self, partial: Order, slot: str) -> Sequence[str]: ...

    @abstractmethod
    def _timely(self, state: S) -> Sequence[str]:
        """The verbs of the side that must choose."""

    @abstractmethod
    def _options(self, position: P, partial: Order, slot: str) -> Sequence[str]: ...

    @abstractmethod
    def _preview(self, position: P, order: Order, plan: Any) -> Preview: ...

    @abstractmethod
    def _perform(self, state: S, order: Order, plan: Any) -> Outcome[S]: ...

    @abstractmethod
    def _transition(self, state: S) -> BaseTransition[S, Any]: ...

    @abstractmethod
    def _staff(
        self, position: P, history: Sequence[Event], rng: Random, units: Collection[str], manner: Manner
    ) -> Sequence[Advice]: ...

    @abstractmethod
    def _novice(self, position: P, rng: Random, units: Collection[str]) -> Sequence[Order]: ...


@functools.lru_cache(maxsize=64)
def _simple_verbs(rules: type[BaseRules[Any, Any]], timely: tuple[str, ...]) -> tuple[Verb, ...]:
    return tuple(verb for verb in rules.verbs if verb.name in timely and not verb.clerical)
