"""The keys of each kind of event in Silver Bayonet. `engine.core.events` shows how to emit and to read them."""

from typing import Literal, NotRequired, TypedDict, cast

from engine.core import event_kinds as core
from engine.core.event_kinds import FromHex, Header
from engine.core.events import Event
from engine.core.geometry.hexes import Hex


class Cited(Header):
    rule: NotRequired[int]
    """The rule of the solitaire script that brought it about."""


class Rolled(Cited):
    """A roll against a number."""

    needs: int
    dice: list[int]
    result: str


class AirPoints(Header):
    type: Literal["air-points"]
    points: int
    dice: list[int]
    lost: int


class Readiness(Header):
    type: Literal["readiness"]
    flight: str
    dice: list[int]
    result: Literal["ready", "repairs"]


class Chits(Header):
    type: Literal["chits"]
    chits: list[str]


class ChitsDrawn(Header):
    type: Literal["chits-drawn"]
    chits: list[str]
    met: list[str]
    dice: list[int]


class Scripted(Header):
    type: Literal["scripted"]
    rule: int
    units: list[str]
    hex: NotRequired[Hex]


class UnitChanged(Header):
    type: Literal["recovered", "replaced", "withdrawn"]
    unit: str


class Returned(Header, FromHex):
    """Helicopters take a unit back."""

    type: Literal["returned"]
    unit: str
    to: Hex | None
    """None is off the map."""


class Contact(TypedDict):
    markers: int


class Contacts(Header):
    type: Literal["contacts"]
    hexes: dict[Hex, Contact]


class Concealed(Header):
    type: Literal["concealed"]
    unit: str
    hex: Hex


class Revealed(core.Revealed):
    """A village's face-down counter has neither of these keys."""

    reduced: NotRequired[bool]
    fatigued: NotRequired[bool]


class Observation(Rolled):
    type: Literal["observation"]
    hex: Hex
    by: str


class Cleared(Header):
    """A marker hid only dummies."""

    type: Literal["cleared"]
    hex: Hex
    by: str


class Declared(core.Blow):
    """With no units in either list, it is a bombardment."""

    type: Literal["declared"]
    maneuver: list[str]
    assault: list[str]


class Fired(core.Blow, Cited):
    type: Literal["bombardment", "support", "defensive-fire"]
    fire: int
    cover: int
    dice: list[int]
    result: str


class AirDefence(Rolled):
    type: Literal["air-defence"]
    hex: Hex
    target: str


class Check(Rolled):
    """An efficiency check, whose result is `pass` or `fail`."""

    type: Literal["refusal", "reaction", "second-round", "landing"]
    unit: NotRequired[str]
    hex: NotRequired[Hex]


class Coordination(Rolled):
    type: Literal["coordination"]
    hex: Hex


class Maneuver(core.Attack):
    kind: Literal["maneuver"]
    shifts: dict[str, int]
    attack: int
    defence: int
    odds: str
    column: str
    cover: NotRequired[int]
    firm: NotRequired[bool]
    """Whether the defenders ignore a retreat. Older records have neither this nor `cover`."""
    modifiers: dict[str, int]
    dice: list[int]


class AssaultBegun(Header):
    type: Literal["assault"]
    hex: Hex
    units: list[str]


class Volley(Header):
    type: Literal["volley"]
    hex: Hex
    strength: int
    modifiers: dict[str, int]
    dice: list[int]
    steps: int


class AssaultEnded(core.Attack):
    """Its result is `won` or `held`."""

    kind: Literal["assault"]
    shifts: dict[str, int]


class Lapsed(Header):
    """An assault is called off."""

    type: Literal["lapsed"]
    hex: Hex
    why: Literal["exhausted", "destroyed", "retreated"]


class AtHex(Cited):
    """Something of which there is no more to say than where it happened."""

    type: Literal["hot-landing", "emptied", "stood-firm", "trapped", "unfortified"]
    hex: Hex


class Asked(Header):
    type: Literal["asked"]
    choice: str
    hex: Hex


class Passed(Header):
    """A combat phase with nothing to attack."""

    type: Literal["passed"]
    phase: str


class Interrupted(Header):
    """The rules were corrected in the middle of a phase."""

    type: Literal["interrupted"]
    lost: str
    """What could not be carried on: `step`, `phase` or nothing."""


BayonetEvent = (
    core.Phase
    | AirPoints
    | Readiness
    | Chits
    | ChitsDrawn
    | Scripted
    | core.Placed
    | core.Moved
    | UnitChanged
    | Returned
    | Contacts
    | Concealed
    | Revealed
    | core.Removed
    | Observation
    | core.Sighted
    | Cleared
    | Declared
    | Fired
    | AirDefence
    | Check
    | Coordination
    | Maneuver
    | AssaultBegun
    | Volley
    | AssaultEnded
    | Lapsed
    | AtHex
    | core.Loss
    | core.Fatigued
    | core.Captured
    | core.Scored
    | Asked
    | core.Standing
    | Passed
    | Interrupted
    | core.TableEvent
)


def typed(event: Event) -> BayonetEvent:
    """The same object, for mypy to narrow by its `type`."""
    return cast(BayonetEvent, event)


def rule_of(event: BayonetEvent) -> int | None:
    """The rule of the solitaire script that an event of any kind cites."""
    rule = event.get("rule")
    return rule if isinstance(rule, int) else None
