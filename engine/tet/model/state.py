"""A game of Tet at one moment."""

from typing import Final, Literal

from msgspec import Struct, structs

from engine.core.events import Event
from engine.core.geometry.hexes import Hex
from engine.core.rules.state import standing_key
from engine.core.sides import ALLIED, COMMUNIST, Side
from engine.core.views import LedgerLine, Result

SETUP: Final = "setup"
COMMUNIST_MOVEMENT: Final = "communist-movement"
COMMUNIST_COMBAT: Final = "communist-combat"
ALLIED_MOVEMENT: Final = "allied-movement"
BOMBARDMENT: Final = "allied-bombardment"
ALLIED_COMBAT: Final = "allied-combat"
OVER: Final = "over"

PHASING: dict[str, Side] = {
    SETUP: COMMUNIST,
    COMMUNIST_MOVEMENT: COMMUNIST,
    COMMUNIST_COMBAT: COMMUNIST,
    ALLIED_MOVEMENT: ALLIED,
    BOMBARDMENT: ALLIED,
    ALLIED_COMBAT: ALLIED,
}
"""The phases in order, each with the side whose phase it is."""


class Piece(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A counter on the map."""

    hex: Hex
    hidden: bool = False
    reduced: bool = False
    disrupted: int = 0
    """The last turn in which it defends at half. `Position.is_shaken` says when it cannot attack."""


class Activation(Struct, frozen=True, tag="activation"):
    """The Allied activation dice are about to fall."""


class Battle(Struct, frozen=True, tag="battle"):
    hex: Hex
    units: tuple[str, ...]
    advance: bool
    """The attackers advance, if they can, without a further order."""


class Strike(Struct, frozen=True, tag="strike"):
    hex: Hex
    air: int
    naval: int


class Task(Struct, frozen=True):
    """A part of a result that is still to be applied."""

    kind: Literal["retreat", "lose"]
    side: Side
    units: tuple[str, ...]
    strength: int = 0
    """The attack strength still owed in an exchange. At 0, one loss is owed."""
    hexes: int = 1
    """The length of a retreat."""


class State(Struct, omit_defaults=True):
    """Only a `Transition` changes one, and only its own copy."""

    turn: int = 0
    phase: str = SETUP
    pieces: dict[str, Piece] = {}
    contacts: dict[Hex, tuple[int, int]] = {}
    """In what the Allies know, the face-down counters of each hex: combat-class, then supply-class."""
    whim: str = ""
    """The Communist's own seed, from which `scatter` draws."""
    gone: frozenset[str] = frozenset()

    held: frozenset[Hex] = frozenset()
    """The places that the Communist holds."""
    taken: frozenset[Hex] = frozenset()
    fallen: frozenset[Hex] = frozenset()
    """The places whose garrisons are destroyed."""

    acted: frozenset[str] = frozenset()
    struck: frozenset[Hex] = frozenset()
    shown: frozenset[str] = frozenset()
    """Turned face up by choice in this phase."""
    cut_off: frozenset[str] = frozenset()
    """Unsupplied as this movement phase opened."""
    spent: dict[str, Hex] = {}
    activation: int | None = None
    flights: int = 0
    air: int = 0
    naval: int = 0

    roll: Activation | Battle | Strike | None = None
    tasks: tuple[Task, ...] = ()
    battle: Battle | None = None
    """The last attack, while its result is applied and until its attackers lose the chance to advance."""
    may_advance: bool = False
    asking: frozenset[str] = frozenset()
    """The choices that a side wants to make itself, each as a `standing_key`."""

    committed: frozenset[str] = frozenset()
    ledger: tuple[LedgerLine, ...] = ()
    undisclosed: dict[str, Event] = {}
    """The ledger lines of divisions that entered unseen."""
    result: Result | None = None
    closing: bool = False
    """The phase has been ended, and the attacks that were compulsory are being made."""

    def asks(self, side: Side, choice: str) -> bool:
        return standing_key(side, choice) in self.asking

    def set_standing(self, side: Side, choice: str, answer: str) -> None:
        key = standing_key(side, choice)
        self.asking = self.asking | {key} if answer == "ask" else self.asking - {key}

    def copy(self) -> "State":
        return structs.replace(self, pieces=dict(self.pieces))
