"""What the public is told. A post holds only what a spectator may know."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from engine.core.computer.outlook import Outlook
from engine.core.dice import Draw
from engine.core.events import Event
from engine.core.sides import Side
from engine.core.views import View
from engine.table.matches import notices
from engine.table.matches.notices import Piece


class Post(Struct, frozen=True, omit_defaults=True):
    kind: Literal["opening", "phase", "news", "notice", "declaration", "finale", "review"]
    """A game has begun; a phase has ended; something has happened within one; word about the players;
    an order waits for the beacon; the fog lifts; or the game is reviewed."""
    seal: str
    view: View | None = None
    heading: str = ""
    """The turn and phase that it reports."""
    events: tuple[Event, ...] = ()
    draws: tuple[Draw, ...] = ()
    handover: Side | None = None
    """The side whose turn it has just become."""
    commitments: dict[str, str] = {}
    text: str = ""
    """How far back a merged report goes; or a notice, as the first release wrote it. Read that with `worded`."""
    ping: tuple[str, ...] = ()
    watchers: tuple[str, ...] = ()
    asks: str = ""
    """What a notice invites its readers to do, such as `seat`, `briefing`, `turn`, `claim` or `offer`."""
    declares: int = 0
    """The number of the draw that a declaration is for."""
    pieces: tuple[Piece, ...] = ()
    chances: Outlook | None = None
    """As a phase begins, if the scenario has any."""
    ends_turn: int = 0
    """The turn that it closes, and whose dispatch it carries."""

    @property
    def notice(self) -> tuple[Piece, ...]:
        return self.pieces or notices.from_released_text(self.text)

    def worded(
        self,
        person: Callable[[str], str],
        thread: Callable[[str], str],
        date: Callable[[int], str],
        text: Callable[[str], str] = str,
        moment: Callable[[int], str] | None = None,
    ) -> str:
        """A notice, with its people, threads and dates as a front end shows them, and the rest escaped by `text`."""
        return notices.worded(self.notice, person, thread, date, text, moment)


class Bulletin(Struct, frozen=True, omit_defaults=True):
    """A line for an event's channel, the club channel or a side's private thread."""

    channel: str
    """Empty for the club channel alone."""
    pieces: tuple[Piece, ...] = ()
    ping: tuple[str, ...] = ()
    to_club: bool = False
    unless_in: str = ""
    """A channel that knows already, and is not told even if it is the club channel."""
    game: str = ""
    side: Side | None = None
    """Of one for a side's thread."""
    kind: Literal["line", "map", "members"] = "line"
    """Such a thread may also get the side's map, or gain those in `ping` and lose those who are `leaving`."""
    leaving: tuple[str, ...] = ()


def is_worth_reviewing(view: View) -> bool:
    """Whether a game has ended, and not in its set-up."""
    return bool(view.result and view.turn)
