"""An event, as it is stored. In code it is a tournament, since an `Event` is something that happens in a game."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from engine.core.computer.plans import Level
from engine.core.dice import Draw
from engine.core.side_names import USUAL, SideNames
from engine.core.sides import ALLIED, COMMUNIST, Side
from engine.table.matches.announcements import Bulletin
from engine.table.matches.notices import Person, Piece
from engine.table.people.seats import FORGOTTEN
from engine.table.people.settings import Outcome, Pace

WIN, DRAWN, LOSS = 2, 1, 0
"""The points for a pairing."""


class Format(StrEnum):
    ROUND_ROBIN = "round robin"
    SWISS = "swiss"
    KNOCK_OUT = "knock-out"
    SOLITAIRE = "solitaire"
    MATCH = "match"
    """One person's challenge to another, over two games."""


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


MOST_ENTRANTS = {
    Format.ROUND_ROBIN: 64,
    Format.SWISS: 256,
    Format.KNOCK_OUT: 256,
    Format.SOLITAIRE: 256,
    Format.MATCH: 2,
}


class Terms(Struct, frozen=True):
    format: Format
    scenario: str
    """Its title."""
    places: int
    options: tuple[str, ...] = ()
    legs: int = 1
    """The games in a pairing: 2 for a match."""
    round_hours: int = 0
    """0 for no limit."""
    rounds: int = 0
    """Of a Swiss. 0 leaves it to the number of entrants."""
    clock: int = 0
    patience: int = Pace().patience
    dice: Literal["chain", "beacon"] | None = None
    side: Side = COMMUNIST
    level: Level | None = None
    """In a solitaire event: the entrants' side, and the computer's level, unless their enemy is a script."""
    is_rated: bool = True
    sides: SideNames | UnsetType = UNSET
    """Of a scenario that has its own."""

    @property
    def names(self) -> SideNames:
        return self.sides or USUAL


class Entrant(Struct):
    holder: str
    withdrawn: bool = False


class Leg(Struct, omit_defaults=True):
    """One game of a pairing."""

    game: str = ""
    thread: str = ""
    tried: bool = False
    """A thread may have been made for it already."""
    due: float = 0
    told: float = 0
    reminded: float = 0
    """The due dates of which its players have been told, and reminded."""
    outcome: Outcome | None = None


class Pairing(Struct, omit_defaults=True):
    """Entrants are known by their places in the list. `first` is the Communist, and in a second leg the Allies."""

    first: int | None
    second: int | None = None
    legs: list[Leg] = []
    points: tuple[int, int] | None = None
    how: str = ""
    """What decided it, if its games alone did not."""
    version: int = 0
    """How often another pairing has been put in its place."""

    @property
    def players(self) -> list[int]:
        return [each for each in (self.first, self.second) if each is not None]

    @property
    def is_bye(self) -> bool:
        return self.second is None and not self.legs

    @property
    def winner(self) -> int | None:
        if not self.points or self.points[0] == self.points[1]:
            return None
        return self.first if self.points[0] > self.points[1] else self.second

    def opponent(self, entrant: int) -> int | None:
        return self.second if entrant == self.first else self.first

    def points_of(self, entrant: int) -> int:
        return self.points[entrant != self.first] if self.points else 0


class Lots(Struct, frozen=True):
    purpose: str
    among: list[int]
    draw: Draw


class Closure(Struct, frozen=True):
    """A game that the event has no more use for, and has yet to end."""

    game: str
    loser: Side | None
    """None if it is abandoned."""
    why: str


class Tournament(Struct, omit_defaults=True):
    id: str
    guild: str
    channel: str
    title: str
    organiser: str
    terms: Terms
    secret: str
    """The root of the hash chain from which its lots are drawn."""
    closes: float
    """When the sign-up ends or, in a solitaire event, the games do."""
    games_channel: str = ""
    stage: Stage = Stage.SIGN_UP
    entrants: list[Entrant] = []
    invited: str = ""
    """The only person who may join a match."""
    slots: list[int | None] = []
    """The entrants, in the order of the lots. A round robin or a bracket may have empty ones."""
    rounds: list[list[Pairing]] = []
    total_rounds: int = 0
    lots: list[Lots] = []
    closures: list[Closure] = []
    winner: int | None = None
    next_batch: float = 0
    """When more threads may be opened."""
    excused: float = 0
    """Outages up to this time have been allowed for."""
    trouble: str = ""
    """Why some of its games cannot be opened."""
    bulletins: list[Bulletin] = []
    """Those made since it was loaded. They are stored apart."""

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.FINISHED, Stage.CANCELLED)

    @property
    def active(self) -> list[int]:
        return [n for n, each in enumerate(self.entrants) if not each.withdrawn]

    @property
    def current(self) -> list[Pairing]:
        return self.rounds[-1] if self.rounds else []

    def entrant(self, holder: str) -> int | None:
        return next((n for n, each in enumerate(self.entrants) if each.holder == holder), None)

    def who(self, entrant: int) -> Piece:
        holder = self.entrants[entrant].holder
        return "A former player" if holder == FORGOTTEN else Person(holder)

    def sides(self, pairing: Pairing, leg: int) -> dict[Side, int]:
        """Which entrant plays each side in one of a pairing's games."""
        if self.terms.format == Format.SOLITAIRE:
            return dict.fromkeys([self.terms.side], pairing.players[0])
        return dict(zip((ALLIED, COMMUNIST) if leg else (COMMUNIST, ALLIED), pairing.players, strict=True))

    def unfinished(self) -> Iterator[tuple[int, Pairing, int, Leg]]:
        """Each game that is being played or is still to be opened, after its table, its pairing and its number."""
        for table, pairing in enumerate(self.current if self.stage == Stage.RUNNING else (), 1):
            for number, leg in enumerate(pairing.legs if not pairing.points else ()):
                if not leg.outcome:
                    yield table, pairing, number, leg

    def round_name(self, number: int) -> str:
        """Rounds count from 1."""
        left = self.total_rounds - number
        if self.terms.format == Format.KNOCK_OUT and left < 3:
            return ("final", "semi-finals", "quarter-finals")[left]
        return f"round {number}"

    def announce(self, words: Sequence[Piece], ping: Sequence[int] = (), *, to_club: bool = False) -> None:
        """In the event's channel. If the club channel is another one, it may hear too."""
        holders = tuple(self.entrants[each].holder for each in ping)
        self.bulletins.append(Bulletin(self.channel, (f"🏆 {self.title}: ", *words), holders, to_club=to_club))
