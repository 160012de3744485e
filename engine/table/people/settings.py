"""What the table keeps track of that is no part of the record: teams, pace, offers and watchers."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct

from engine.core.computer.plans import STAFF, Level
from engine.core.sides import Side
from engine.table.matches.announcements import Post
from engine.table.people.seats import Seat, Tenure

HOUR = 3600


class Note(Struct, frozen=True):
    holder: str
    text: str


class Team(Struct, omit_defaults=True):
    transfers: dict[str, str] = {}
    notes: tuple[Note, ...] = ()
    step: str = ""
    """The phase to which all that follows belongs."""
    loans: dict[str, str] = {}
    shares: dict[str, int] = {}
    spent: dict[str, int] = {}
    """Both as they are stored. The methods below read and write them."""
    ready: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    """Those who have been called to a note, and have not read it."""

    def shares_of(self, track: str) -> dict[str, int]:
        """By command."""
        keys = (key.partition("|") for key in self.shares)
        return {command: self.shares[_key(command, track)] for command, _, name in keys if name == track}

    def set_share(self, command: str, track: str, amount: int) -> None:
        self.shares = self.shares | {_key(command, track): amount}

    def spent_by(self, command: str, track: str) -> int:
        return self.spent.get(_key(command, track), 0)

    def spend(self, command: str, track: str, amount: int) -> None:
        self.spent = self.spent | {_key(command, track): self.spent_by(command, track) + amount}


def _key(command: str, track: str) -> str:
    return f"{command}|{track}"


class Pace(Struct, omit_defaults=True):
    patience: int = 72
    """Hours before a silent player counts as absent."""
    clock: int = 0
    """Each side's hours for the whole game, if there is a clock."""
    used: dict[Side, float] = {}
    paused: bool = False
    side: Side | None = None
    since: float = 0
    """Who is being waited for, and since when. With no side, time stands still."""
    reminders: dict[str, int] = {}
    """A person's hours between reminders, where he has changed them. 0 is none."""
    reminded: dict[str, int] = {}
    absent: tuple[str, ...] = ()
    away: dict[str, float] = {}
    days_away: dict[str, int] = {}
    begun: float = 0
    """When this wait for a move began. Unlike `since`, it is not moved by leaving a seat and taking it again."""
    deserted: Side | None = None
    """The side to move, while it is its own doing that nobody is waited for."""
    back: tuple[str, ...] = ()
    """Those who have been heard from after an absence, in this wait."""
    excused: float = 0
    """Outages up to this time have been allowed for."""

    def waiting_since(self, holder: str = "") -> float:
        return max(self.begun or self.since, self.away.get(holder, 0))

    def is_missing(self, holder: str, now: float) -> bool:
        """His teammates may act for him."""
        return holder in self.absent or self.away.get(holder, 0) > now

    def seconds_left(self, side: Side, now: float) -> float:
        return self.clock * HOUR - self.used.get(side, 0) - (now - self.since if side == self.side else 0)


class Offer(Struct, frozen=True):
    side: Side
    kind: str
    seal: str
    """An offer lapses once play has moved on from this seal."""
    hours: int = 0


class Invitation(Struct, frozen=True):
    seat: Seat
    replacing: str = ""


class Talk(Struct, omit_defaults=True):
    """A side's private thread, and what it has been sent."""

    thread: str
    members: tuple[str, ...] = ()
    has_map: bool = False
    """For the side's present turn."""
    nudged: tuple[str, str] = ("", "")
    """The step in which somebody was last told that the others are Ready, and who."""


class Prediction(Struct, frozen=True, array_like=True):
    holder: str
    subject: str
    answer: str
    points: int
    """If it is right."""


class Fixture(Struct, omit_defaults=True):
    """The event that a game belongs to."""

    event: str
    title: str
    due: float | None = None
    reminded: float = 0
    """The dates of which its players have been told, and reminded. A date of 0 is none."""


class Outcome(Struct, frozen=True, omit_defaults=True):
    """How a game ended, as far as a match or an event needs to know."""

    winner: str
    level: str
    margin: float = 0
    """The higher, the better for the Communist."""
    points: float = 0
    conceded: bool = False
    """It was neither played out nor agreed."""
    was_late: bool = False
    waited: dict[Side, float] = {}
    """The seconds for which each side kept it waiting."""
    idle: tuple[Side, ...] = ()
    """The sides that gave no order."""
    finished: float = 0


class Auto(NamedTuple):
    """An `auto` order that the staff has yet to finish."""

    side: Side
    holder: str
    step: str


class Settings(Struct, omit_defaults=True):
    auto: tuple[Side, str, str] | None = None
    """The head of `auto_queue`."""
    posts: int = 0
    open_teams: bool = False
    """Anyone may join a side that is already held."""
    teams: dict[Side, Team] = {}
    seen: dict[str, Side] = {}
    """Whose secrets each person has been shown."""
    barred: dict[str, Side] = {}
    """The same, for those who have had their data deleted, by a keyed hash of the id."""
    invitations: tuple[Invitation, ...] = ()
    pace: Pace = msgspec.field(default_factory=Pace)
    offer: Offer | None = None
    quiet: bool = False
    """A lone player sees each result in his panel, and the thread gets one post a turn."""
    held: Post | None = None
    """What that post has gathered so far."""
    watchers: tuple[str, ...] = ()
    level: Level = STAFF
    """How well the computer plays any seat that it holds. A person's `suggest` and `auto` always get the staff."""
    autos: tuple[tuple[Side, str, str], ...] = ()
    """The rest of `auto_queue`."""
    tenures: tuple[Tenure, ...] = ()
    compromised: bool = False
    """Somebody has seen both sides' secrets, so its result does not count."""
    stood_in: str = ""
    """The last step in which the thread was told that the computer's planning failed."""
    board_spectators: bool = True
    """Those who hold no seat may open the web board."""
    key: str = ""
    """What it was made for, such as a rematch. No two games have the same, so none is made twice."""
    kept_for: tuple[str, ...] = ()
    """Those who are challenged, and have yet to answer. Until they do, nobody else takes an empty side."""
    first_game: Outcome | None = None
    match_told: bool = False
    """Of a rematch that is the second game of two: the first, and whether the verdict on both has been posted."""
    fixture: Fixture | None = None
    is_continued: bool = False
    """It is played on from a finished game."""
    talks: dict[Side, Talk] = {}
    predictions: tuple[Prediction, ...] = ()

    @property
    def auto_queue(self) -> Sequence[Auto]:
        return [Auto(*each) for each in (self.auto, *self.autos) if each]

    @auto_queue.setter
    def auto_queue(self, queue: Sequence[Auto]) -> None:
        self.auto, self.autos = next(iter(queue), None), tuple(queue[1:])
