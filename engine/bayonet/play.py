"""One order being carried out.

A combat is many rolls, with choices between them. It is written as plain code that asks for each die and answer.
When one is not to hand, the code is stopped, and is later run again from its start with all it has been given.
"""

from collections.abc import Callable
from typing import Any

from msgspec import structs

from engine.bayonet.position import Position
from engine.bayonet.state import Pending, Question, State
from engine.bayonet.theatre import Theatre
from engine.core.dice import Dice
from engine.core.events import Event, event
from engine.core.hexes import Hex
from engine.core.orders import Order
from engine.core.ruleset import Outcome
from engine.core.sides import Side

DIE = 10


class _Stopped(Exception):
    pass


class Play:
    """A private copy of a state, with the events that have changed it."""

    def __init__(
        self, theatre: Theatre, state: State, inputs: tuple[int | Order, ...] = (), dice: Dice | None = None
    ) -> None:
        self.theatre, self.tables, self.state = theatre, theatre.tables, state.copy()
        self.events: list[Event] = []
        self.orders: list[Order] = []
        self.scene: Hex = ""
        """The fight to which events now belong."""
        self.inputs, self._used, self._dice = list(inputs), 0, dice

    def position(self, *, whole: bool = False) -> Position:
        """Good until the next change."""
        return Position(self.theatre, self.state, whole=whole)

    def tell(self, type: str, side: Side, details: dict[str, Any], *, secret: bool = False) -> None:
        """Whatever concerns a hidden unit is its side's secret."""
        piece = self.state.pieces.get(details.get("unit", ""))
        secret |= bool(piece and piece.hidden)
        scene = {"scene": self.scene} if self.scene else {}
        self.events.append(event(self.state.turn, type, side, details | scene, secret=secret))

    def change(self, id: str, **changes: Any) -> None:
        self.state.pieces[id] = structs.replace(self.state.pieces[id], **changes)

    def alive(self, ids: tuple[str, ...] | list[str]) -> list[str]:
        return [id for id in ids if id in self.state.pieces]

    def roll(self, purpose: str, sides: int = DIE) -> int:
        if self._used == len(self.inputs):
            if not self._dice:
                raise _Stopped
            self.inputs += self._dice.roll(f"{purpose} at {self.scene}" if self.scene else purpose, 1, sides)
        die = self._next()
        assert isinstance(die, int)
        return die

    def policy(self, side: Side, choice: str) -> str:
        return self.state.standing.get(f"{side} {choice}", "default")

    def decide(self, question: Question, *, evident: bool = True) -> Order:
        """The owner's answer if he has asked to give it, and otherwise the one that his standing order gives.

        Everybody sees that he is asked, so he is not, unless it is `evident` to all that he has a choice.
        """
        if self.policy(question.side, question.choice) != "ask" or not evident:
            return question.default
        self.tell("asked", question.side, {"choice": question.choice, "hex": question.hex})
        if self._used == len(self.inputs):
            self.state.question = question
            raise _Stopped
        answer = self._next()
        assert isinstance(answer, Order)
        return answer

    def _next(self) -> int | Order:
        self._used += 1
        return self.inputs[self._used - 1]


def carry_on(
    theatre: Theatre, state: State, pending: Pending, work: Callable[[Play], None], dice: Dice | None = None
) -> Outcome:
    play = Play(theatre, pending.base, pending.inputs, dice)
    try:
        work(play)
    except _Stopped:
        play.state.pending = Pending(pending.base, tuple(play.inputs), len(play.events))
    # A standing order that was changed meanwhile counts from the next phase, since this one must run again the same.
    play.state.standing = state.standing
    return Outcome(play.state, play.events[pending.told :], binding=True)
