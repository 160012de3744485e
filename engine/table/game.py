"""A stored game: a match, the people at it, and where it is played."""

from dataclasses import dataclass, field

from msgspec import Struct, structs

from engine.core.ruleset import DRAW
from engine.core.sides import Side, Viewer
from engine.table import seats
from engine.table.match import Match
from engine.table.posts import Post
from engine.table.seats import COMPUTER, Seat


class Venue(Struct, frozen=True):
    guild: str
    thread: str
    title: str


class Affairs(Struct, omit_defaults=True):
    """What the table keeps track of that is no part of the record."""

    auto: tuple[Side, str, str] | None = None
    """The side, seat and step of an `auto` that the staff has yet to finish."""
    posts: int = 0


@dataclass
class Game:
    match: Match
    venue: Venue
    seats: list[Seat]
    affairs: Affairs = field(default_factory=Affairs)
    receipts: list[str] = field(default_factory=list)
    """The requests carried out since it was loaded."""

    @property
    def id(self) -> str:
        return self.match.identity.game

    def viewer(self, holder: str) -> Viewer:
        return seats.viewer_of(self.seats, holder, self.match.awaiting)

    def staff_seat(self) -> tuple[Side, str] | None:
        """The seat for which the staff must now give orders, if any."""
        awaiting, auto = self.match.awaiting, self.affairs.auto
        if auto and (auto[0], auto[2]) == (awaiting, self.match.step):
            return auto[0], auto[1]
        return next(((s.side, s.command) for s in self.seats if (s.side, s.holder) == (awaiting, COMPUTER)), None)

    def has_work(self) -> bool:
        """Whether the referee owes it a roll, a plan or a post, which a restart must take up."""
        return self.match.awaiting == DRAW or bool(self.staff_seat()) or self.match.has_news()

    def announce(self, text: str, ping: tuple[str, ...] = ()) -> None:
        self.match.posts.append(Post("notice", self.match.progress.seal, text=text, ping=ping))

    def take_posts(self) -> list[tuple[int, Post]]:
        """The posts made since it was loaded, numbered, and addressed to whoever holds the seats now."""
        posts, self.match.posts = self.match.posts, []
        first, self.affairs.posts = self.affairs.posts + 1, self.affairs.posts + len(posts)
        pinged = (structs.replace(post, ping=post.ping or seats.people(self.seats, post.handover)) for post in posts)
        return list(enumerate(pinged, first))
