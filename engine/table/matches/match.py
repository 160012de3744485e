"""One game, with no database and no waiting: its published state, the draft on top, and the orders that move them."""

import copy
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Final

from engine.core.dice import Dice, Draw, commitment, derive
from engine.core.errors import Illegal
from engine.core.event_kinds import Restored, Revised, TakenBack
from engine.core.events import REVELATIONS, Event, seen_by, stamp, typed, unsequenced
from engine.core.orders import AUTO, DONE, RESIGN, SUGGEST, UNDO, Order
from engine.core.ruleset import DRAW, Awaited, Outcome, State
from engine.core.setup import canonical, sha256
from engine.core.sides import COMMUNIST, SIDES, SPECTATOR, Side, Viewer, opponent
from engine.core.views import View, marks_of
from engine.table.catalogue import Edition
from engine.table.matches import chains, drafts, reports, seals, snapshots
from engine.table.matches.announcements import Post
from engine.table.matches.endings import Ending
from engine.table.matches.log import CHIEF, Chapter, Identity, Logged
from engine.table.matches.progress import Chain, Drafted, Progress, Retractable

FORFEIT, AGREED_DRAW, ABANDON, TAKE_BACK = "forfeit", "agreed draw", "abandon", "take back"
"""Orders in a record that nobody types: the table gives them, by agreement or on a moderator's word."""
TAKEN_BACK: Final = "taken-back"
RESTORED: Final = "restored"
ABANDONED = "Abandoned"
ENDINGS = {
    RESIGN.name: Ending.RESIGNED,
    FORFEIT: Ending.AWARDED,
    AGREED_DRAW: Ending.AGREED,
    ABANDON: Ending.ABANDONED,
}


class _Position:
    """A state, with the views of it that have been asked for. Copies of a match share it."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.views: dict[Viewer, View] = {}


class Match:
    def __init__(
        self, edition: Edition, identity: Identity, progress: Progress, published: State, working: State
    ) -> None:
        self.edition, self.rules, self.identity, self.progress = edition, edition.rules, identity, progress
        self._published = self._working = _Position(published)
        self.working = working
        self._earlier: State = None
        """The published state to which a take-back returns."""
        self.chapters: list[Chapter] = []
        """Those sealed since this match was begun or loaded. The same goes for `posts`."""
        self.posts: list[Post] = []

    @classmethod
    def begin(cls, edition: Edition, identity: Identity) -> "Match":
        start = edition.rules.start(identity.secret)
        match = cls(
            edition, identity, Progress(edition.rules.revision, edition.rules.revision), start.state, start.state
        )
        match.progress.chapter.events += start.events
        match.seal()
        return match

    @classmethod
    def load(cls, edition: Edition, identity: Identity, data: bytes) -> "Match":
        stored, revision = snapshots.read(data, edition.rules.state_type), edition.rules.revision
        match = cls(edition, identity, stored.progress, stored.published, stored.working)
        match._earlier = stored.earlier
        if match.progress.revision != revision and match.awaiting:
            match.progress.revision = revision
            match._note(Revised(type="revised", side=COMMUNIST, rules=revision))
        return match

    def dump(self) -> bytes:
        return snapshots.write(self.progress, self.published, self.working, self._earlier)

    def copy(self) -> "Match":
        """One that can be played on without changing this. It has none of the `chapters` and `posts` so far."""
        twin = copy.copy(self)
        twin.progress, twin.chapters, twin.posts = self.progress.copy(), [], []
        return twin

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block raises, the match is put back as it was."""
        before, chapters, posts = self.copy(), len(self.chapters), len(self.posts)
        try:
            yield
        except BaseException:
            before.chapters, before.posts = self.chapters[:chapters], self.posts[:posts]
            vars(self).update(vars(before))
            raise

    @property
    def published(self) -> State:
        return self._published.state

    @published.setter
    def published(self, state: State) -> None:
        self._published = self._position(state)

    @property
    def working(self) -> State:
        """The published state with the draft on top."""
        return self._working.state

    @working.setter
    def working(self, state: State) -> None:
        self._working = self._position(state)

    def _position(self, state: State) -> _Position:
        return next((each for each in (self._published, self._working) if each.state is state), _Position(state))

    @property
    def awaiting(self) -> Awaited:
        return self.rules.awaiting(self.published)

    @property
    def step(self) -> str:
        return self.rules.step(self.published)

    def draft(self, viewer: Viewer) -> list[Drafted]:
        return [each for each in self.progress.draft if each.side == viewer]

    def fingerprint(self, side: Side, seat: str) -> str:
        """Names the order that this seat would undo, if there is one."""
        own = [each.orders for each in self.draft(side) if each.seat == seat]
        return sha256(canonical([self.step, own]))[:12] if own else ""

    def view(self, viewer: Viewer) -> View:
        """Only the side that is drafting sees its draft."""
        draft = self.progress.draft
        position = self._working if draft and draft[0].side == viewer else self._published
        if viewer not in position.views:
            position.views[viewer] = self.rules.view(position.state, viewer)
        return position.views[viewer]

    def picture(self, viewer: Viewer) -> View:
        """A view with this phase's arrows and battles, ready to draw."""
        own = marks_of(each for drafted in self.draft(viewer) for each in drafted.events)
        return self.view(viewer).picture([*self.progress.marks, *own])

    def staff_seed(self, side: Side) -> str:
        given = self.progress.given.get(side, 0) + len(self.draft(side))
        return derive(self.identity.secret, f"staff|{side}|{self.step}.{given}")

    def rehearsal(self, side: Side) -> "Match":
        """A copy on which to try orders. It is built from what the side knows, so it has no secret to give away."""
        published = self.rules.imagine(self.rules.view(self.published, side), Random(0))
        working = self.rules.imagine(self.view(side), Random(0))
        progress = copy.copy(self.progress)
        progress.draft, progress.chapter, progress.given = self.draft(side), Chapter(), {}
        progress.retractable = None
        return Match(self.edition, self.identity, progress, published, working)

    def give(self, side: Side, order: Order, seat: str = CHIEF, salt: str = "0") -> Outcome:
        """Carry out an order, or raise Illegal and change nothing."""
        if order.verb == RESIGN.name:
            return self.conclude(side, RESIGN.name, seat)
        if self.edition.parser.verbs[order.verb].anytime:
            return self._slip_in(side, order, seat)
        outcome = self.rules.apply(self.working, side, order)
        self.working = outcome.state
        drafted = Drafted(side, seat, tuple(outcome.orders), tuple(outcome.events))
        if outcome.binding:
            self._publish(drafted)
            self.progress.salt = salt
        else:
            self.progress.draft.append(drafted)
        return outcome

    def replay(self, logged: Logged) -> None:
        """Carry out an order from a record."""
        if logged.text in (FORFEIT, AGREED_DRAW, ABANDON):
            self.conclude(logged.side, logged.text, logged.seat)
        elif logged.text == TAKE_BACK:
            self.check_take_back(logged.side)
            self.take_back()
            # Whatever was kept of the draft is in the record again.
            self._redraft(self.published, [])
        else:
            order = self.edition.parser.parse(logged.text, logged.side, self.view(logged.side))
            if order.verb in (UNDO.name, SUGGEST.name, AUTO.name):
                raise Illegal(f"A record never holds “{order.verb}”.")
            self.give(logged.side, order, logged.seat)

    def bundle(self, count: int) -> None:
        """Join the last few things drafted, so that one undo takes them all back."""
        self.progress.draft = drafts.bundled(self.progress.draft, count)

    def undo(self, side: Side, seat: str = CHIEF, units: tuple[str, ...] = ()) -> list[Order]:
        """Drop a seat's last order or, given units, all its orders for them."""
        own = [each for each in self.draft(side) if each.seat == seat]
        undone = drafts.to_undo(own, units, self.edition.parser.verbs)
        try:
            self._redraft(self.published, drafts.without(self.progress.draft, undone))
        except Illegal as error:
            raise Illegal(f"A later order depends on that one, and must be undone first. {error}") from None
        return undone

    def conclude(self, side: Side, how: str, seat: str = CHIEF, ending: Ending | None = None) -> Outcome:
        """End the game on its published state. A draft is dropped. A forfeit is a moderator's, unless `ending` says."""
        if self.awaiting is None:
            raise Illegal("The game is over.")
        if self.awaiting == DRAW and how != ABANDON:
            raise Illegal("The dice are about to fall. Give the order once they have.")
        if how in (AGREED_DRAW, ABANDON):
            outcome = self.rules.stop(self.published, "draw", ABANDONED if how == ABANDON else "Draw by agreement")
        else:
            level = f"{opponent(side).title()} victory by {'resignation' if how == RESIGN.name else how}"
            outcome = self.rules.stop(self.published, opponent(side), level)
        self.published = self.working = outcome.state
        self.progress.draft, self.progress.retractable, self.progress.ending = [], None, ending or ENDINGS[how]
        self.progress.chapter.orders.append(Logged(side, seat, how))
        self.progress.chapter.events += outcome.events
        return outcome

    def check_take_back(self, *sides: Side) -> Retractable:
        last = self.progress.retractable
        if not last or last.side not in sides or self.awaiting in (None, DRAW):
            raise Illegal(
                "Only a phase that you have just ended can be taken back, and not once a die or a reveal has followed."
            )
        return last

    def take_back(self) -> None:
        """Reopen the last phase, with its orders as a draft again. Whatever has been drafted since is dropped."""
        last, progress = self.check_take_back(*SIDES), self.progress
        self.published, progress.retractable = self._earlier, None
        self._redraft(self.published, last.draft)
        progress.chapter.orders.append(Logged(last.side, CHIEF, TAKE_BACK))
        self._note(TakenBack(type=TAKEN_BACK, side=last.side))
        self._note(TakenBack(type=TAKEN_BACK, side=last.side, events=last.events), secret=True)

    def chain_key(self) -> str:
        return chains.next_key(self.identity, self.progress)

    def restore(self, root: str) -> None:
        """Go on from a backup. Keys that were revealed since it was made are known, so a new chain begins."""
        progress = self.progress
        progress.chain, progress.retractable = Chain(root, progress.draws), None
        self._note(Restored(type=RESTORED, side=COMMUNIST, draws=progress.draws, commitment=commitment(root)))
        self.chapters.append(seals.close_unreported(self.identity, progress))
        self.posts.append(reports.of_restoration(self.identity, progress, root))

    def draw(
        self, key: str, salt: str | None = None, round: int | None = None, signature: str | None = None
    ) -> Outcome:
        """Roll the dice that the state awaits."""
        assert self.awaiting == DRAW
        progress = self.progress
        begins = None if signature else chains.begun_by_next_draw(self.identity, progress)
        progress.draws, progress.retractable = progress.draws + 1, None
        salt = "0" if self.identity.seeded else salt or progress.salt
        dice = Dice(self.identity.game, progress.draws, key, salt)
        outcome = self.rules.resolve(self.published, dice)
        progress.chapter.draws.append(Draw(progress.draws, key, salt, tuple(dice.rolls), begins, round, signature))
        progress.chapter.events += outcome.events
        self.published = self.working = outcome.state
        return outcome

    def declare(self) -> None:
        """Put the order that awaits a draw beyond recall, with a seal, and a post that will fix the beacon's round."""
        progress = self.progress
        if progress.declared <= progress.draws:
            progress.declared, progress.retractable = progress.draws + 1, None
            self.chapters.append(chapter := seals.close_unreported(self.identity, progress))
            self.posts.append(reports.of_declaration(progress, chapter))

    def seal_phase(self) -> None:
        """Seal and post if a phase has ended."""
        if self.step != self.progress.step and self.awaiting != DRAW:
            self.seal()

    def has_news(self) -> bool:
        """Whether anything public is still to be sealed."""
        chapter = self.progress.chapter
        return bool(self.step != self.progress.step or chapter.draws or seen_by(SPECTATOR, chapter.events))

    def seal(self) -> None:
        """Seal and post all that has been published, unless none of it is public."""
        if self.has_news():
            view = self.view(SPECTATOR)
            self.chapters.append(chapter := seals.close(self.edition.setup, self.identity, self.progress, view.result))
            self.posts.append(reports.of_chapter(self.rules, self.identity, self.progress, chapter, view))

    def _note(self, happening: Restored | Revised | TakenBack, *, secret: bool = False) -> None:
        """Log an event of the table's own."""
        self.progress.chapter.events.append(stamp(self.view(SPECTATOR).turn, happening, secret=secret))

    def _publish(self, last: Drafted) -> None:
        progress = self.progress
        events = [*unsequenced(each for drafted in progress.draft for each in drafted.events), *last.events]
        progress.chapter.events += events
        quiet = last.orders == (Order(DONE.name),) and not any(typed(each)["type"] in REVELATIONS for each in events)
        progress.retractable = Retractable(last.side, progress.draft, len(events)) if quiet else None
        self._earlier = self.published
        for drafted in (*progress.draft, last):
            self._log(drafted.side, drafted.seat, drafted.orders)
        progress.draft, self.published = [], self.working

    def _log(self, side: Side, seat: str, orders: Sequence[Order]) -> None:
        self.progress.chapter.orders += (Logged(side, seat, self.edition.parser.write(order)) for order in orders)
        self.progress.given[side] = self.progress.given.get(side, 0) + len(orders)

    def _slip_in(self, side: Side, order: Order, seat: str) -> Outcome:
        """A standing order goes beneath any draft, so that it neither publishes one nor is undone with it."""
        outcome = self.rules.apply(self.published, side, order)
        self._redraft(outcome.state, self.progress.draft)
        self.published = outcome.state
        if self.progress.retractable:
            self._earlier = self.rules.apply(self._earlier, side, order).state
        self._log(side, seat, outcome.orders)
        self.progress.chapter.events += outcome.events
        return outcome

    def _redraft(self, state: State, draft: Sequence[Drafted]) -> None:
        self.working, self.progress.draft = drafts.replayed(self.rules, state, draft)


def still_standing(chapters: Sequence[Sequence[Event]]) -> list[list[Event]]:
    """The chapters, without what a take-back undid: always the last events that are left before it."""
    kept: list[list[Event]] = []
    for chapter in chapters:
        for event in map(typed, chapter):
            if event["type"] == TAKEN_BACK:
                for _ in range(event.get("events", 0)):
                    next(each for each in reversed(kept) if each).pop()
        kept.append(
            [event for event in map(typed, chapter) if event["type"] not in (TAKEN_BACK, "standing", "revised")]
        )
    return kept
