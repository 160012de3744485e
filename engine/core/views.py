"""What one viewer knows of a game, in terms that fit any game."""

from collections.abc import Callable, Iterable
from datetime import date, timedelta
from functools import lru_cache
from typing import Any, Final, Generic, Literal

from msgspec import Struct, structs
from typing_extensions import TypeVar

from engine.core.events import Event, blow, typed
from engine.core.geometry.hexes import Hex
from engine.core.side_names import USUAL, SideNames
from engine.core.sides import ALLIED, COMMUNIST, Side, Viewer
from engine.core.text import number

Key = TypeVar("Key")
Known = TypeVar("Known", default=Any)
_FACES_KEPT = 5000

UNFOUGHT = "?"
"""The label of an attack or a strike that has been declared, and not yet fought."""
GUESS: Final = "guess"
"""The note on a sand table's counter that stands in for a hidden one."""


class Counter(Struct, frozen=True, omit_defaults=True):
    side: Side
    hex: Hex | None
    """None while it waits off the map."""
    id: str = ""
    """Empty for an enemy counter that is face down."""
    force: str = ""
    symbol: str = "unknown"
    size: str = ""
    """The mark above a NATO symbol, such as XX."""
    values: str = ""
    """Of one that is face down, what it is called if it does not stand for exactly one counter."""
    concealed: bool = False
    """The enemy sees only its back."""
    ready: bool = False
    """It belongs to the viewer, and can still be given an order in this phase."""
    notes: tuple[str, ...] = ()
    """Conditions worth a flag, such as `disrupted`."""


class Faces(dict[Key, Counter]):
    """Counters as they have been shown, since few change from one view to the next."""

    def __init__(self, draw: Callable[[Key], Counter]) -> None:
        self._draw = draw

    def __missing__(self, key: Key) -> Counter:
        if len(self) > _FACES_KEPT:
            self.clear()
        face = self[key] = self._draw(key)
        return face


class Marker(Struct, frozen=True, omit_defaults=True):
    """The state of a place."""

    hex: Hex
    side: Side
    defence: int = 0
    note: str = ""
    worth: str = ""
    """What holding it scores, in a few words."""
    vacant: bool = False
    """It counts for neither side, until one has a unit in it."""

    def is_held_by(self, side: Side) -> bool:
        return self.side == side and not self.vacant


class Track(Struct, frozen=True):
    """Something that is counted, such as air points."""

    name: str
    left: int
    total: int


class Tray(Struct, frozen=True):
    """An off-map box, as it is drawn."""

    name: str
    counters: tuple[Counter, ...]


class LedgerLine(Struct, frozen=True, cache_hash=True):
    turn: int
    reason: str
    points: float


class Goal(Struct, frozen=True):
    """One of the aims that can win a game before its end."""

    side: Side
    text: str
    met: bool
    held: bool = False
    """The viewer knows that the side has drawn it."""


class Score(Struct, frozen=True):
    """How the game would end if it ended now, as far as the viewer knows."""

    name: str
    points: float
    standing: str
    """The level that the game would end on."""
    ledger: tuple[LedgerLine, ...] = ()
    """What has been scored so far."""
    levels: tuple[tuple[str, float | None], ...] = ()
    """Each level, with the most points that still earn it."""
    goals: tuple[Goal, ...] = ()
    assured: tuple[LedgerLine, ...] = ()
    """What the end of the game will add, whatever happens."""
    at_stake: tuple[LedgerLine, ...] = ()
    """What it will add only if the map stays as it is. With the ledger and `assured`, this sums to `points`."""
    leader: Side | Literal["draw"] | None = None
    lead: str = ""
    """Who leads, in under 45 letters that need no scale to be understood, as in `Allies lead by 15`."""
    win: str = ""
    """The same, for a game that has ended so."""
    split: str = ""
    """How much of the total is scored so far and how much is at stake, in a short phrase."""
    reasons: tuple[str, ...] = ()
    """Sentences that lead from the map to the standing."""
    two_sided: bool = False
    """Both sides score, and the points are the Communist's lead: those below 0 are the Allies'."""
    history: tuple[float, ...] = ()
    """The points as each turn ended, from turn 1. Only a view that is to be charted has them."""

    @property
    def headline(self) -> str:
        return self.lead or f"{self.name}: {number(self.points)}"

    @property
    def level_by_points(self) -> str:
        """The level that the points alone earn, if any does. Another rule may move the standing away from it."""
        return next((name for name, most in self.levels if most is None or self.points <= most), "")

    def settled(self, result: "Result | None") -> "Score":
        """Once there is a result, nothing is at stake and nobody merely leads."""
        if not result or not self.win:
            return self
        if result.level == self.standing:
            return structs.replace(self, lead=self.win, split="")
        early = f"The game was cut short. As it stood: {self.headline}."
        return structs.replace(
            self, standing=result.level, leader=result.winner, lead=result.level, split="", reasons=(early,)
        )


@lru_cache(maxsize=64)
def dated(first_day: date, days: int) -> str:
    """
    >>> dated(date(1968, 1, 30), 2)
    '1 February 1968'
    """
    day = first_day + timedelta(days=days)
    return f"{day.day} {day:%B %Y}"


def gain(lead: float, names: SideNames = USUAL) -> str:
    """Points of a two-sided score, under the name of the side that they favour.

    >>> gain(-15), gain(2), gain(0)
    ('Allies +15', 'Communists +2', 'level')
    """
    return f"{names.people(COMMUNIST if lead > 0 else ALLIED)} +{number(abs(lead))}" if lead else "level"


class Result(Struct, frozen=True, omit_defaults=True):
    winner: Side | Literal["draw"]
    level: str
    points: float
    details: dict[str, Any] = {}

    def as_json(self) -> dict[str, Any]:
        return {"winner": self.winner, "level": self.level, "points": self.points, **self.details}


class Mark(Struct, frozen=True):
    """Something that happened on the map: a path travelled, or a blow that fell on the last of its hexes."""

    kind: Literal["move", "flight", "retreat", "arrival", "attack", "strike", "sighting"]
    side: Side
    hexes: tuple[Hex, ...]
    label: str = ""
    in_combat: bool = False
    """It is an advance, and not a move."""
    outcome: str = ""
    """How a blow fell, in one plain word of up to eight letters. `label` is the table's code for it."""


class ShownRoll(Struct, frozen=True):
    """A roll that matters enough to get a picture of its dice."""

    event: str
    """The type of the event that has its `dice`. The picture is named for it."""
    sides: int
    headline: str
    """What it means, with `{total}` for the sum of the dice."""


class ComingRoll(Struct, frozen=True):
    """A `ShownRoll` that has yet to fall, and that spectators may predict."""

    event: str
    turn: int
    dice: int
    sides: int


class Conventions(Struct, frozen=True, omit_defaults=True):
    """How one game is shown. They are the same in all its views."""

    invader: Side = COMMUNIST
    """The side whose places are picked out on the map and listed. Garrisons are its opponent's."""
    hider: Side = COMMUNIST
    """The side in whose colours the legend shows a face-down counter."""
    goals: str = "aims"
    """What the game calls its `Goal`s."""
    rolls: tuple[ShownRoll, ...] = ()
    names: SideNames | None = None
    """Of a scenario that has its own. The table adds them, and not the ruleset."""


class View(Struct, Generic[Known], frozen=True, kw_only=True):
    viewer: Viewer
    turn: int
    date: str
    phase: str
    phase_name: str
    purpose: str
    """What the acting side is there to do, in a sentence."""
    acting: Side | None
    counters: tuple[Counter, ...]
    markers: tuple[Marker, ...] = ()
    tracks: tuple[Track, ...] = ()
    trays: tuple[Tray, ...] = ()
    score: Score
    result: Result | None = None
    marks: tuple[Mark, ...] = ()
    standing: dict[str, str] = {}
    """The viewer's standing orders."""
    conventions: Conventions = Conventions()
    known: Known = None  # type: ignore[assignment]
    """The ruleset's own account of what this viewer knows. A picture lacks it: it is never stored or drawn."""

    @property
    def step(self) -> str:
        """Names this phase of this turn, and no other."""
        return f"{self.turn}.{self.phase}"

    @property
    def heading(self) -> str:
        return f"Turn {self.turn} · {self.phase_name}" if self.turn and not self.result else self.phase_name

    @property
    def names(self) -> SideNames:
        return self.conventions.names or USUAL

    @property
    def acting_name(self) -> str:
        """As in `the Allied side is to play`."""
        return self.names.adjective(self.acting) if self.acting else ""

    @property
    def level(self) -> str:
        """The result as a person reads it. `Result.level` is as it is recorded, in the usual names."""
        return self.names.reword(self.result.level) if self.result else ""

    def ended(self, result: Result | None) -> "View":
        """A recalled view, with the result that the game came to."""
        told = result and structs.replace(result, level=self.names.reword(result.level))
        return structs.replace(self, result=result, score=self.score.settled(told))

    def stack(self, hex: Hex) -> list[Counter]:
        return [counter for counter in self.counters if counter.hex == hex]

    def seized(self) -> list[Hex]:
        """The places that the invader holds."""
        return [marker.hex for marker in self.markers if marker.is_held_by(self.conventions.invader)]

    def picture(self, marks: Iterable[Mark]) -> "View":
        """This view as it is stored and drawn."""
        return structs.replace(self, marks=(*marks, *self.marks), known=None)


def marks_of(events: Iterable[Event]) -> list[Mark]:
    """Arrows and battle marks for the events that one viewer has seen. `narration.marks` adds how each blow fell."""
    marks = []
    for each in map(typed, events):
        side = each["side"]
        match each["type"]:
            case "moved" | "advanced" | "reacted":
                kind: Literal["move", "flight"] = "flight" if each.get("by") == "air" else "move"
                path = each["from"], *each.get("via", ()), each["to"]
                marks.append(Mark(kind, side, path, in_combat=each["type"] != "moved"))
            case "retreated":
                marks.append(Mark("retreat", side, (each["from"], each["to"])))
            case "placed" if each["turn"]:
                marks.append(Mark("arrival", side, (each["to"],)))
            case "sighted":
                marks.append(Mark("sighting", side, (each["hex"],)))
            case "attack":
                hexes = *each.get("from", ()), each["hex"]
                marks.append(Mark("attack", side, hexes, each["result"], outcome=each.get("outcome", "")))
            case "declared" if "outcome" in each:
                # It came to nothing before its die was rolled.
                lapsed: Literal["attack", "strike"] = "attack" if blow(each) == "attack" else "strike"
                marks.append(Mark(lapsed, side, (each["hex"],), outcome=each["outcome"]))
            case "bombardment":
                marks.append(Mark("strike", side, (each["hex"],), each["result"], outcome=each.get("outcome", "")))
    return marks
