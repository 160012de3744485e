"""A stored game: a match, the people at it, and where it is played."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field, replace

import msgspec
from msgspec import Struct, structs

from engine.core.errors import Refused
from engine.core.ruleset import DRAW
from engine.core.side_names import SideNames
from engine.core.sides import SIDES, UMPIRE, Side, Viewer
from engine.table.matches import notices
from engine.table.matches.announcements import Bulletin, Post, is_worth_reviewing
from engine.table.matches.authority import Authority
from engine.table.matches.endings import Ending
from engine.table.matches.match import Match
from engine.table.matches.notices import Piece, Thread
from engine.table.people import merged_reports, seats
from engine.table.people.seats import COMPUTER, Seat
from engine.table.people.settings import Auto, Settings, Team
from engine.table.people.teams import Teammate


class Venue(Struct, frozen=True):
    guild: str
    thread: str
    title: str
    board: str = ""
    """The thread's first message, which always shows the present state."""


class Version:
    """Stands for a game as it was stored at one time. The store knows which is the latest."""


@dataclass
class Game:
    match: Match
    venue: Venue
    seats: list[Seat]
    affairs: Settings
    now: float
    """When it was loaded."""
    receipts: list[str] = field(default_factory=list)
    """The requests carried out since then."""
    version: Version | None = None
    read_at: float = 0
    """When it was read from the database, which for a copy is earlier than `now`."""
    bulletins: list[Bulletin] = field(default_factory=list)
    """Those for its sides' threads, made since it was loaded."""

    def copy(self) -> "Game":
        """One that can be changed without changing this."""
        affairs = msgspec.json.decode(msgspec.json.encode(self.affairs), type=Settings)
        return replace(self, match=self.match.copy(), seats=[*self.seats], affairs=affairs, receipts=[], bulletins=[])

    @property
    def id(self) -> str:
        return self.match.identity.game

    @property
    def names(self) -> SideNames:
        return self.match.edition.names

    @property
    def acting(self) -> Side | None:
        return next((side for side in SIDES if side == self.match.awaiting), None)

    @property
    def is_quiet(self) -> bool:
        return self.affairs.quiet and len({seat.holder for seat in self.seats} - {COMPUTER}) == 1

    def viewer(self, holder: str) -> Viewer:
        """The fog lifts for everyone when the game ends."""
        return seats.viewer_of(self.seats, holder, self.acting) if self.match.awaiting else UMPIRE

    def side_of(self, holder: str) -> Side:
        viewer = seats.viewer_of(self.seats, holder, self.acting)
        if side := next((side for side in SIDES if side == viewer), None):
            return side
        mend = "Take the open seat with /game join." if seats.vacant(self.seats) else "You can watch with /map."
        raise Refused(f"You are not playing in this game. {mend}")

    def check_open(self) -> None:
        if self.match.awaiting is None:
            raise Refused("That game is over. Start another with /game new.")

    def team(self, side: Side) -> Team:
        team = self.affairs.teams.get(side, Team())
        if team.step != self.match.step:
            team = Team(team.transfers, team.notes, self.match.step)
        self.affairs.teams[side] = team
        return team

    def authority(self, side: Side, holder: str) -> Authority:
        own = [seat for seat in self.seats if seat.side == side]
        return (
            Teammate(self, side, holder) if len({seat.holder for seat in own}) > 1 else Authority(side, own[0].command)
        )

    def awaited_people(self) -> list[str]:
        side = self.acting
        return [holder for holder in seats.people(self.seats, side) if side and holder not in self.team(side).ready]

    def autos(self) -> list[tuple[Side, str]]:
        """The side and holder of each `auto` order that the staff can work on now, the earliest first."""
        return [
            (side, holder)
            for side, holder, step in self.affairs.auto_queue
            if side == self.acting and step == self.match.step and side in seats.held_by(self.seats, holder)
        ]

    def set_auto(self, side: Side, holder: str, *, wanted: bool) -> None:
        """Put a person at the back of the queue, or take them out. Orders from earlier phases are dropped."""
        step = self.match.step
        own = Auto(side, holder, step)
        others = [each for each in self.affairs.auto_queue if each.step == step and each != own]
        self.affairs.auto_queue = [*others, own] if wanted else others

    def staff_turn(self) -> tuple[Side, str] | None:
        """The side and holder for whom the staff must now give orders."""
        if asked := self.autos():
            return asked[0]
        side = self.acting
        return (side, COMPUTER) if side and self._awaits_computer(side) else None

    def _awaits_computer(self, side: Side) -> bool:
        """In a team the computer goes last: when somebody is ready, and everybody else is ready or missing."""
        if side not in seats.held_by(self.seats, COMPUTER):
            return False
        if not seats.people(self.seats, side):
            return True
        rest_are_missing = all(self.affairs.pace.is_missing(each, self.now) for each in self.awaited_people())
        return bool(self.team(side).ready) and rest_are_missing

    def has_work(self) -> bool:
        """Whether the referee owes it a roll, a plan or a post, which a restart must take up."""
        return self.match.awaiting == DRAW or bool(self.staff_turn()) or self.match.has_news()

    def announce(self, text: str | Sequence[Piece], ping: tuple[str, ...] = (), asks: str = "") -> None:
        """Post a notice. One that names a person, a thread or a date is given in pieces."""
        pieces = notices.from_released_text(text) if isinstance(text, str) else notices.joined(text)
        words, seal = notices.as_released_text(pieces), self.match.progress.seal
        self.match.posts.append(Post("notice", seal, text=words, ping=ping, asks=asks, pieces=pieces))

    def move(self, venue: Venue) -> None:
        """The new thread gets every post that the old one did not."""
        self.venue, old = venue, self.venue
        words: list[Piece] = [
            "This game has moved here from ",
            Thread(old.thread),
            ". /catchup tells the story so far.",
        ]
        self.announce(words, seats.people(self.seats, self.acting), "turn")

    def take_posts(self) -> list[tuple[int, Post]]:
        """The posts made since it was loaded, numbered, and addressed to whoever holds the seats now."""
        made, self.match.posts = self.match.posts, []
        posts = [self._addressed(post) for each in made if (post := merged_reports.release(self, each))]
        was_arranged = self.affairs.kept_for or (self.affairs.fixture and not self.match.progress.given)
        was_unplayed = was_arranged and self.match.progress.ending == Ending.ABANDONED
        posts += [Post("finale", post.seal) for post in posts if post.view and post.view.result and not was_unplayed]
        posts += [Post("review", post.seal) for post in posts if post.view and is_worth_reviewing(post.view)]
        first = self.affairs.posts + 1
        self.affairs.posts += len(posts)
        return list(enumerate(posts, first))

    def _addressed(self, post: Post) -> Post:
        if post.view is None:
            return post
        is_milestone = post.kind == "phase" and (post.handover or post.view.result or self.is_quiet)
        watchers = self.affairs.watchers if is_milestone else ()
        return structs.replace(post, ping=seats.people(self.seats, post.handover), watchers=watchers)


Change = Callable[[str, Game | None], AbstractAsyncContextManager[Game]]
"""`Referee.change`, for those who work for the referee."""
