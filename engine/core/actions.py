"""Parts from which a ruleset can build its verbs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from engine.core.errors import Illegal
from engine.core.orders import Order, Verb
from engine.core.ruleset import DRAW, Awaited, Preview
from engine.core.sides import SIDES, Viewer

Known = TypeVar("Known")
Table = TypeVar("Table")
Plan = TypeVar("Plan")


@dataclass(frozen=True)
class Action(Generic[Known, Table, Plan]):
    """A verb's rules. All but `perform` see only what the acting side knows."""

    verb: Verb
    phases: tuple[str, ...]
    """When it may be used. With none, it answers a choice that the referee has put."""
    check: Callable[[Known, Order], Plan]
    perform: Callable[[Table, Plan], None]
    options: Callable[[Known, Order, str], Sequence[str]]
    preview: Callable[[Known, Plan], Preview]


def check_turn(awaiting: Awaited, viewer: Viewer, phase: str, *, anytime: bool) -> None:
    if awaiting is None:
        raise Illegal("The game is over.")
    if viewer not in SIDES:
        raise Illegal("Only the players give orders.")
    if awaiting == DRAW:
        raise Illegal("The dice are about to fall. Give the order once they have.")
    if viewer != awaiting and not anytime:
        raise Illegal(f"It is {phase}, and the {awaiting.title()} side is to act. Wait for your turn.")


def allowed(check: Callable[..., object], *args: object) -> bool:
    try:
        check(*args)
    except Illegal:
        return False
    return True


def labels(ids: Sequence[str]) -> str:
    return ", ".join(ids).upper()
