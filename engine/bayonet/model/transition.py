"""One order being carried out.

A combat is many rolls, with choices between them. It is written as plain code that asks for each die and answer.
When one is not to hand, the code is stopped, and is later run again from its start with all it has been given.
If the rules have changed meanwhile, so that this no longer leads to the map that was published, the phase goes on from
that map instead. No published die is ever given to another roll.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import structs

from engine.bayonet.model.events import BayonetEvent, Cited, Interrupted
from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.bayonet.model.position import Position
from engine.bayonet.model.state import Agenda, Pending, Question, State
from engine.core.dice import Dice
from engine.core.events import Event, stamp
from engine.core.geometry.hexes import Hex
from engine.core.orders import Order
from engine.core.rules.results_table import ResultsTable
from engine.core.rules.transition import BaseTransition
from engine.core.ruleset import Outcome
from engine.core.sides import Side

DIE = 10
Input = TypeVar("Input", int, Order)
Citable = TypeVar("Citable", bound=Cited)


class _Stopped(Exception):
    pass


class _Diverged(Exception):
    """The rules ask for something other than what an input was for."""


class Transition(BaseTransition[State, BayonetEvent]):
    def __init__(
        self, theatre: IndexedScenario, state: State, inputs: tuple[int | Order, ...] = (), dice: Dice | None = None
    ) -> None:
        super().__init__(state)
        self.theatre, self.tables = theatre, theatre.tables
        self.scene: Hex = ""
        """The fight to which events now belong."""
        self.inputs, self._dice = list(inputs), dice
        self.purposes: list[str] = []
        """What each input that has been used was for."""
        self.rest: Agenda | None = None

    def position(self, *, whole: bool = False) -> Position:
        """Good until the next change."""
        return Position(self.theatre, self.state, whole=whole)

    def _record(self, happening: Event, secret: bool) -> None:
        """Whatever concerns a hidden unit is its side's secret."""
        piece = self.state.pieces.get(happening.get("unit", ""))
        if self.scene:
            happening = {**happening, "scene": self.scene}
        self.events.append(stamp(self.state.turn, happening, secret=secret or (piece is not None and piece.hidden)))

    def alive(self, ids: Iterable[str]) -> list[str]:
        return [id for id in ids if id in self.state.pieces]

    def cite(self, happening: Citable, rule: int) -> Citable:
        """Name the rule of the solitaire script that brought an event about, if the script is playing."""
        if self.theatre.scripted:
            happening["rule"] = rule
        return happening

    def roll(self, purpose: str, sides: int = DIE) -> int:
        purpose = f"{purpose} at {self.scene}" if self.scene else purpose
        if len(self.purposes) == len(self.inputs):
            if not self._dice:
                raise _Stopped
            self.inputs += self._dice.roll(purpose, 1, sides)
        return self._next(purpose, int)

    def throw(self, purpose: str, table: ResultsTable) -> list[int]:
        return [self.roll(purpose, table.throw.sides) for _ in range(table.throw.count)]

    def policy(self, side: Side, choice: str) -> str:
        return self.state.policy(side, choice)

    def decide(self, question: Question, *, evident: bool = True) -> Order:
        """The owner's answer if he has asked to give it, and otherwise the one that his standing order gives.

        Everybody sees that he is asked, so he is not, unless it is `evident` to all that he has a choice.
        """
        if self.policy(question.side, question.choice) != "ask" or not evident:
            return question.default
        self.emit({"type": "asked", "side": question.side, "choice": question.choice, "hex": question.hex})
        if len(self.purposes) == len(self.inputs):
            self.state.question = question
            raise _Stopped
        return self._next(f"{question.choice} at {question.hex}", Order)

    def _next(self, purpose: str, kind: type[Input]) -> Input:
        given = self.inputs[len(self.purposes)]
        if not isinstance(given, kind):
            raise _Diverged
        self.purposes.append(purpose)
        return given


Work = Callable[[Transition], None]


def carry_on(
    theatre: IndexedScenario,
    state: State,
    pending: Pending,
    work: Work,
    dice: Dice | None = None,
    *,
    proven: bool = False,
) -> Outcome[State]:
    """`pending` is the state's own, or that with the answer to its question, or else a new one.

    If it is `proven` that today's rules lead to this state, the phase is not run once more to find that out.
    """
    news: list[Event] = []
    waiting = None if proven else state.pending
    if waiting and (told := _told_again(theatre, state, waiting, work)) is not None:
        pending = structs.replace(pending, told=told)
    elif waiting:
        pending = _afresh(state, waiting)
        lost = "" if not waiting.inputs else "step" if waiting.rest else "phase"
        news.append(stamp(state.turn, Interrupted(type="interrupted", side=state.side, lost=lost)))
    play = _run(theatre, pending, work, dice)
    # A standing order that was changed meanwhile counts from the next phase, since this one must run again the same.
    play.state.standing = state.standing
    return Outcome(play.state, news + play.events[pending.told :], binding=True)


def _run(theatre: IndexedScenario, pending: Pending, work: Work, dice: Dice | None = None) -> Transition:
    play = Transition(theatre, pending.base, pending.inputs, dice)
    try:
        work(play)
    except _Stopped:
        inputs, purposes = tuple(play.inputs), tuple(play.purposes)
        play.state.pending = Pending(pending.base, inputs, len(play.events), purposes, play.rest)
    return play


def _told_again(theatre: IndexedScenario, state: State, waiting: Pending, work: Work) -> int | None:
    """How many events today's rules tell on their way to where the game waits, or None if they do not lead there."""
    try:
        again = _run(theatre, waiting, work).state
    except _Diverged:
        return None
    if not again.pending or (waiting.purposes and again.pending.purposes != waiting.purposes):
        return None
    if len(again.pending.purposes) != len(waiting.inputs) or _published(again) != _published(state):
        return None
    return again.pending.told


def _afresh(state: State, waiting: Pending) -> Pending:
    """From the phase's start if nothing has been rolled or chosen in it, and otherwise from the map as published."""
    base = waiting.base
    if waiting.inputs:
        rest = waiting.rest or Agenda()
        base = structs.replace(state, turn=base.turn, side=base.side, phase=base.phase, agenda=rest)
    return Pending(structs.replace(base, pending=None, question=None))


def _published(state: State) -> object:
    asked = state.question and (state.question.choice, state.question.side, state.question.hex)
    return state.turn, state.phase_id, state.pieces, state.ledger, state.air, state.shots, asked
