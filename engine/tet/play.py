"""One order or roll being carried out, and the parts that every kind of order has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import structs

from engine.core.errors import Illegal
from engine.core.events import Event, event
from engine.core.orders import Order, Verb
from engine.core.ruleset import Outcome, Preview
from engine.core.sides import Side
from engine.tet.position import Position
from engine.tet.state import State
from engine.tet.theatre import Theatre

Plan = TypeVar("Plan")


class Play:
    """A private copy of a state, with the events that have changed it."""

    def __init__(self, theatre: Theatre, state: State) -> None:
        self.theatre, self.tables, self.state = theatre, theatre.tables, state.copy()
        self.events: list[Event] = []
        self.orders: list[Order] = []
        self.binding = False

    def position(self) -> Position:
        """The true position, good until the next change."""
        return Position(self.theatre, self.state)

    def tell(self, type: str, side: Side, details: dict[str, Any], *, secret: bool = False) -> None:
        self.events.append(event(self.state.turn, type, side, details, secret=secret))

    def change(self, id: str, **changes: Any) -> None:
        self.state.pieces[id] = structs.replace(self.state.pieces[id], **changes)

    def remove(self, id: str) -> None:
        del self.state.pieces[id]
        self.state.gone |= {id}

    def outcome(self, order: Order | None = None) -> Outcome:
        return Outcome(self.state, self.events, self.orders or ([order] if order else []), self.binding)


@dataclass(frozen=True)
class Action(Generic[Plan]):
    """A verb's rules. All but `perform` see only what the acting side knows."""

    verb: Verb
    phases: tuple[str, ...]
    """When it may be used. With none, it answers a choice that the referee has put."""
    check: Callable[[Position, Order], Plan]
    perform: Callable[[Play, Plan], None]
    options: Callable[[Position, Order, str], Sequence[str]]
    preview: Callable[[Position, Plan], Preview]


def allowed(check: Callable[..., object], *args: object) -> bool:
    try:
        check(*args)
    except Illegal:
        return False
    return True


def labels(ids: Sequence[str]) -> str:
    return ", ".join(ids).upper()
