"""What a game must provide. A ruleset is pure: no clock, no I/O, no randomness but the dice it is handed."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Final, Generic, Literal, Protocol

from msgspec import Struct
from typing_extensions import TypeVar

from engine.core.computer.models import Reading
from engine.core.computer.plans import STAFF, Advice, Level, Manner
from engine.core.dice import Dice
from engine.core.errors import Mistake
from engine.core.events import Event
from engine.core.geometry.hexes import Hex
from engine.core.orders import Order, Verb
from engine.core.scenario import Scenario
from engine.core.setup import Setup
from engine.core.sides import Side, Viewer
from engine.core.views import ComingRoll, View

DRAW: Final = "draw"
Awaited = Side | Literal["draw"] | None
Role = Literal["headline", "step", "consequence", "news", "score", "routine", "working"]
GameState = TypeVar("GameState", default=Any)
"""A ruleset's own Struct. Nothing outside the ruleset looks into it."""
State = Any
"""The state of whichever ruleset is in play, for code that serves them all."""


class Outcome(Struct, Generic[GameState], frozen=True):
    state: GameState
    events: Sequence[Event] = ()
    orders: Sequence[Order] = ()
    """What was ordered, with nothing left for the referee to choose: routes are spelled out."""
    binding: bool = False
    """It ended the phase, or could have shown its side a secret, so it cannot be taken back."""
    revoked: Sequence[Order] = ()
    """The declarations that it called off, each with its verb, its hex and its units."""


class Preview(Struct, frozen=True):
    """What a legal order would do, as far as its side can know."""

    summary: str
    chances: tuple[tuple[str, float], ...] = ()
    """Of outcomes, in plain words, the weightiest first. Two may both come about, so they need not sum to 1."""
    warnings: tuple[str, ...] = ()
    costs: tuple[str, ...] = ()
    """The price or risk of the order itself, which a player must be shown before it is given by a tap."""
    details: tuple[str, ...] = ()
    """The sums and codes behind the chances. For the end of a phase, each fight that it will set off."""


class Line(Struct, frozen=True):
    """An event in words."""

    text: str
    role: Role = "consequence"
    """A headline opens a story, a step adds a line to it, and consequences follow; news is one that stands out.
    Lines of the score are gathered together. Routine lines are the first to be left to the map.
    Working is the small print of a story: its dice and codes."""
    topic: str = ""
    """Lines on one topic are told together, although others came between them."""
    outcome: str = ""
    """On the headline of a fight, its `Mark.outcome`."""
    icon: str = ""
    """An emoji for a headline that is not a plain attack or bombardment."""


class Fortune(Struct, frozen=True):
    """What one roll gave a side, and what it would give on average."""

    what: str
    got: float
    expected: float


class Adjudicator(Protocol[GameState]):
    """The rules proper: what may be ordered, what comes of it, and who may see it."""

    revision: ClassVar[int]
    """Raised whenever an order comes to resolve differently."""
    verbs: ClassVar[tuple[Verb, ...]]
    state_type: ClassVar[type]
    tables_type: ClassVar[type]
    """The shape of a scenario's `tables`, for the JSON Schema and for naming mistakes. A game may leave it out."""
    scenario: Scenario

    def start(self, secret: str) -> Outcome[GameState]: ...

    def awaiting(self, state: GameState) -> Awaited:
        """The side that must choose, DRAW, or None once the game is over."""

    def step(self, state: GameState) -> str:
        """The same as `View.step`, without the cost of a view."""

    def apply(self, state: GameState, side: Side, order: Order) -> Outcome[GameState]:
        """Carry out an order, or raise Illegal with the words of `refusal`. It never rolls."""

    def resolve(self, state: GameState, dice: Dice) -> Outcome[GameState]:
        """Roll up to the next choice by a person, and no further."""

    def stop(self, state: GameState, winner: Side | Literal["draw"], level: str) -> Outcome[GameState]:
        """End the game where it stands."""

    def view(self, state: GameState, viewer: Viewer) -> View[GameState]: ...

    def open_verbs(self, view: View[GameState]) -> Sequence[str]:
        """The verbs that this viewer might use now."""

    def options(self, view: View[GameState], partial: Order, slot: str) -> Sequence[str]:
        """What may fill a slot, or be added to a list, given the slots that are filled so far."""

    def refusal(self, view: View[GameState], order: Order) -> str | None:
        """Why an order is illegal and how to mend it, or None."""

    def preview(self, view: View[GameState], order: Order) -> Preview: ...


class Narrator(Protocol[GameState]):
    """Words and maps for what has happened. It is handed only what one viewer has seen."""

    def describe(self, event: Event) -> Line | None: ...

    def narrate(self, events: Sequence[Event]) -> Sequence[tuple[Event, Line]]:
        """Events as whole stories, each led by its outcome. A game that leaves this out is told by `describe`."""

    def working(self, event: Event) -> Sequence[str]:
        """The sums behind an event that has `dice`, down to the table's cell. A game may leave this out."""

    def explain_unit(self, view: View[GameState], id: str) -> Sequence[str]:
        """What the rules make of a unit that the viewer can see."""

    def explain_hex(self, view: View[GameState], hex: Hex) -> Sequence[str]: ...

    def fortune(self, event: Event) -> Fortune | None: ...

    def fortunes(self, events: Sequence[Event]) -> Sequence[tuple[Side, Fortune]]:
        """The same for a whole game, where what a roll won depends on earlier events. A game may leave this out."""

    def coming_roll(self, view: View[GameState]) -> ComingRoll | None:
        """The next that is known to everybody beforehand. A game may leave this out."""

    def recall(self, events: Sequence[Event], viewer: Viewer) -> View[GameState]:
        """The map as these events left it. They are all that the viewer had seen, and no rule is run again."""


class ComputerPlayer(Protocol[GameState]):
    """Plans a side's orders. It is handed only what its side has seen."""

    def imagine(self, view: View[GameState], rng: Random) -> GameState:
        """Some state that fits this view. If a choice is pending in it, it need not be able to go on from there."""

    def guess(self, view: View[GameState], history: Sequence[Event], rng: Random) -> GameState:
        """The same, but as likely as all that the side has seen makes it. A game may leave this out."""

    def propose(
        self, view: View[GameState], history: Sequence[Event], seed: str, units: Collection[str] | None, manner: Manner
    ) -> Sequence[Advice]:
        """One of the staff's plans, for the general. A game may leave this out, and the seed alone will vary them."""

    def reading(self, view: View[GameState]) -> Reading:
        """What the chances of winning are worked out from. A game that leaves this out has none."""

    def decide(
        self, view: View[GameState], history: Sequence[Event], seed: str, units: Collection[str] | None = None
    ) -> Sequence[Order]:
        """The staff's next orders, up to and including the first that is binding. It may be held to some units."""

    def advise(
        self,
        view: View[GameState],
        history: Sequence[Event],
        seed: str,
        units: Collection[str] | None = None,
        level: Level = STAFF,
    ) -> Sequence[Advice]:
        """The same with reasons, as the staff or the novice. A game with one level and no reasons may leave it out."""


class Editorial(Protocol):
    """Help for those who write a game's scenarios, or correct its tables. A game may leave any of it out."""

    text_scenario: ClassVar[str]
    """The built-in scenario whose values its rules text states."""

    @staticmethod
    def as_loaded(setup: Setup) -> Setup:
        """A set-up that has just been read from files, as it is to be stored."""

    def doubts(self) -> Iterable[Mistake]:
        """Each key that would have no effect, or is seldom meant. Only those that a user's file has are told."""

    def entries(self) -> Mapping[str, Sequence[Hex]]:
        """Where each unit may come on, if the game adds anything to `Scenario.entries`."""

    def passages(self) -> Mapping[str, str]:
        """The sentences of the rules text that state a value: see `engine.core.rules.passages`."""


class Ruleset(Adjudicator[GameState], Narrator[GameState], ComputerPlayer[GameState], Editorial, Protocol[GameState]):
    """A whole game, bound to one scenario. Its package exports the class as `Rules`."""

    def __init__(self, scenario: Scenario) -> None:
        """Raise ScenarioError if these rules cannot play the scenario."""
