"""The keys of each kind of event in Tet. `engine.core.events` shows how to emit and to read them."""

from typing import Literal, NotRequired, TypedDict, cast

from engine.core import event_kinds as core
from engine.core.event_kinds import Header
from engine.core.events import Event
from engine.core.geometry.hexes import Hex


class Contact(TypedDict):
    """How many face-down counters of each class are in a hex."""

    combat: int
    supply: int


class Contacts(Header):
    type: Literal["contacts"]
    hexes: dict[Hex, Contact]


class Concealed(Header):
    type: Literal["concealed"]
    unit: str


class Declared(core.Declared):
    """An attack has `units`, and a bombardment has `air` and `naval`."""

    air: NotRequired[int]
    naval: NotRequired[int]


class Attack(core.Attack):
    """An overrun has no roll, and so none of the optional keys."""

    shifts: dict[str, int]
    attack: NotRequired[float]
    defence: NotRequired[float]
    odds: NotRequired[str]
    column: NotRequired[str]
    dice: NotRequired[list[int]]
    draw: NotRequired[int]
    modifiers: NotRequired[dict[str, int]]


class Bombardment(core.Bombardment):
    air: int
    naval: int
    shifts: dict[str, int]
    column: str
    draw: int
    modifiers: NotRequired[dict[str, int]]


class UnitAffected(Header):
    """A supply unit is spent on an attack, or a unit is disrupted, or cannot retreat."""

    type: Literal["spent", "disrupted", "trapped"]
    unit: str
    hex: Hex
    until: NotRequired[int]
    """The turn to which a disruption lasts, if it is not this one."""


class Garrison(Header):
    type: Literal["garrison-destroyed", "stood-firm"]
    hex: Hex


class Asked(Header):
    type: Literal["asked"]
    choice: Literal["losses", "retreats"]
    units: list[str]


TetEvent = (
    core.Phase
    | core.Placed
    | core.Activation
    | core.Moved
    | Contacts
    | Concealed
    | core.Revealed
    | core.Removed
    | Declared
    | Attack
    | Bombardment
    | UnitAffected
    | Garrison
    | core.Loss
    | core.Captured
    | core.Scored
    | Asked
    | core.Standing
    | core.TableEvent
)


def typed(event: Event) -> TetEvent:
    """The same object, for mypy to narrow by its `type`."""
    return cast(TetEvent, event)
