"""A sand table: a fork of what one side knows, where one person plays both sides and nothing counts.

It is made from that side's view and draft alone, and its secrets, guesses and dice come from a source of its own.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from random import Random, SystemRandom

from engine.core.actions import labels
from engine.core.computer.plans import STAFF, Advice
from engine.core.dice import Dice
from engine.core.errors import Illegal, Malformed, Refused
from engine.core.events import Event, unit_of
from engine.core.geometry.hexes import Hex
from engine.core.orders import UNDO, Order
from engine.core.rules.editing import editor_of
from engine.core.ruleset import DRAW, Outcome, State
from engine.core.sides import SIDES, UMPIRE, Side, opponent
from engine.core.text import quoted
from engine.core.views import GUESS, Mark
from engine.table import sand_orders
from engine.table.matches import consent
from engine.table.matches.authority import Authority
from engine.table.matches.batch import Batch, Done, Need
from engine.table.matches.match import Match
from engine.table.matches.sand_match import SandMatch
from engine.table.request import Request
from engine.table.runtime import planning
from engine.table.sand_orders import Deed
from engine.table.session import Session

logger = logging.getLogger(__name__)

Offload = Callable[..., Awaitable[list[Advice]]]
"""`Referee.offload`."""

MOST_STEPS_BACK = 20
MOST_DEEDS = 500
"""Of the player's own orders and free moves, which are kept to be copied."""
_MOST_MARKS = 300


class _Moment:
    """The table at one time. Only a copy is ever changed, so a change that fails leaves no trace."""

    def __init__(self, match: SandMatch, owner: Side, deeds: Sequence[Deed] = ()) -> None:
        self.match, self.owner = match, owner
        self.deeds = list(deeds)
        """The owner's, but for those that are still in the table's draft."""
        self.is_final = False
        """Something has happened that undoing a draft cannot take back."""

    def copy(self) -> "_Moment":
        return _Moment(self.match.copy(), self.owner, self.deeds)

    def seat(self) -> Authority:
        return _Hand(next((side for side in SIDES if side == self.match.awaiting), self.owner), self)

    def drafted(self) -> list[Deed]:
        match, verbs = self.match, self.match.edition.parser.verbs
        orders = (order for each in match.draft(self.owner) for order in each.orders)
        return [Deed.of(match.step, verbs[order.verb], order) for order in orders]

    def rewrite(self, state: State, deeds: Sequence[Deed] = (), marks: Sequence[Mark] = ()) -> None:
        self.deeds += [*self.drafted(), *deeds]
        self.is_final = True
        self.match.rewrite(state, marks)


class _Hand(Authority):
    """Commands the whole of the side that is to act, and notes the owner's orders as they leave the draft."""

    def __init__(self, side: Side, moment: _Moment) -> None:
        super().__init__(side)
        self._moment = moment

    def give(self, match: Match, order: Order, salt: str = "0") -> Outcome | None:
        moment, step, verb = self._moment, match.step, match.edition.parser.verbs[order.verb]
        drafted = moment.drafted()
        outcome = match.give(self.side, order, self.seat, salt)
        if outcome.binding:
            own = [Deed.of(step, verb, order, binding=True)] if self.side == moment.owner else []
            moment.deeds += [*drafted, *own]
            moment.is_final = True
        return outcome

    def understudy(self) -> Authority:
        return Authority(self.side)


class SandSession(Session):
    def __init__(self, match: Match, seat: Authority, step_back: str) -> None:
        super().__init__(match, seat)
        self._step_back = step_back

    @property
    def last(self) -> str:
        """With no draft left, Undo takes back the last roll, free change or end of a phase."""
        return super().last or self._step_back


class SandTable:
    """It serves one request at a time."""

    def __init__(self, real: Match, side: Side, rng: Random | None = None) -> None:
        if real.awaiting is None:
            raise Refused("That game is over, so there is nothing left to try.")
        self.side, self.edition, self.editor = side, real.edition, editor_of(real.rules)
        self._rng = rng or SystemRandom()
        view = real.rules.view(real.published, side)
        fork = self.editor.fork(view, self._rng)
        self._caveats = fork.caveats
        seen = {each.id for each in (*view.counters, *(each for tray in view.trays for each in tray.counters))}
        enemy = {id for id, owner in self.edition.scenario.side_of.items() if owner == opponent(side)}
        match = SandMatch(self.edition, fork.state, frozenset(enemy - seen), self._rng)
        for drafted in real.draft(side):
            for order in drafted.orders:
                match.give(side, order)
            match.bundle(len(drafted.orders))
        self._earlier: deque[_Moment] = deque(maxlen=MOST_STEPS_BACK)
        self._changes = 0
        self._keep(_Moment(match, side))

    @property
    def match(self) -> SandMatch:
        return self._now.match

    @property
    def is_untouched(self) -> bool:
        return self._changes == 1

    def caveats(self) -> list[str]:
        """How it differs from the real game."""
        guessed = sum(GUESS in each.notes for each in self.session.picture.counters)
        words = f"The enemy's hidden counters are guesses, dealt at random and marked “?” ({guessed} here)."
        return [*([words] if guessed else []), *self._caveats]

    def guesses_in(self, events: Sequence[Event]) -> list[str]:
        """A warning, if what has happened, other than a move, befell counters that the player could not really see."""
        named = (unit_of(each) for each in events if each["type"] not in ("moved", "placed", "concealed"))
        ids = [id for id in dict.fromkeys(named) if id in self.match.unseen]
        return [f"Guessed, and not known to be there in the real game: {labels(ids)}."] if ids else []

    def put(self, ids: Sequence[str], hex: Hex) -> None:
        """Put counters of either side in a hex, whatever the rules say of getting there."""
        scenario, ids, moment = self.edition.scenario, list(dict.fromkeys(ids)), self._editable()
        if unknown := [id for id in ids if id not in scenario.units]:
            raise Malformed(f"There is no unit called {quoted(unknown[0])} that could be put on the map.")
        if hex not in scenario.board.grid:
            raise Malformed("There is no such hex on this map.")
        if len(sides := {scenario.side_of[id] for id in ids}) != 1:
            raise Malformed("Choose some counters, all of one side.")
        if self.session.is_question:
            raise Illegal("Answer the question first, or set the phase.")
        match, side = moment.match, sides.pop()
        origins = dict.fromkeys(each.hex for each in match.view(UMPIRE).counters if each.id in ids)
        arrows = [Mark("move", side, (origin, hex)) for origin in origins if origin and origin != hex]
        deeds = [Deed(match.step, None, id, hex) for id in ids if side == self.side]
        moment.rewrite(self.editor.put(match.working, ids, hex), deeds, arrows)
        self._keep(moment)

    def set_phase(self, phase: str) -> None:
        if self.editor.phases and phase not in self.editor.phases:
            raise Malformed(f"There is no phase called {quoted(phase)}.")
        moment = self._editable()
        dice = Dice(moment.match.identity.game, 0, self._key(), "0")
        moment.rewrite(self.editor.set_phase(moment.match.working, phase, dice))
        self._keep(moment)

    def _editable(self) -> _Moment:
        if self.match.awaiting is None:
            raise Illegal("The game on the sand table is over. Start afresh.")
        return self._now.copy()

    def step_back(self) -> None:
        """To before the last roll, free change or end of a phase."""
        self._show(self._earlier.pop())

    async def carry_out(self, request: Request, offload: Offload) -> Batch:
        """Orders for whichever side is to act. If they are refused, nothing has changed."""
        if request.step and request.step != self.match.step:
            raise consent.Changed("That was meant for a phase that has ended on the sand table.")
        if request.last and request.last != self.session.last:
            raise consent.Changed("That is no longer the last thing done on the sand table, so nothing was undone.")
        batch, moment = Batch(request.orders, request.dice_salt, request.spell, request.terms), self._now.copy()
        if await asyncio.to_thread(self._undo, batch):
            return batch
        while need := await asyncio.to_thread(self._advance, moment, batch):
            await self._consult(moment, batch, need, offload)
        await asyncio.to_thread(self._keep, moment)
        return batch

    def copy(self, real: Session) -> sand_orders.Copy:
        """What the player's real draft can take from the table, as the game is now."""
        if real.seat.side != self.side:
            raise Refused(
                f"This sand table was set for the {self.edition.names.adjective(self.side)} side. Start afresh."
            )
        return sand_orders.copy([*self._now.deeds, *self._now.drafted()], real)

    def _undo(self, batch: Batch) -> bool:
        """Meet a lone `undo` that finds no draft."""
        if len(batch.queue) > 1 or not self._earlier or self.match.progress.draft:
            return False
        if self.session.parse(batch.queue[0]) != Order(UNDO.name):
            return False
        self.step_back()
        batch.done.append(Done("Undone: the last roll, free change or end of a phase."))
        return True

    def _advance(self, moment: _Moment, batch: Batch) -> Need | None:
        while (need := batch.advance(moment.match, moment.seat, both=True)) == Need.DICE:
            batch.witness(self._roll(moment.match))
        return need

    async def _consult(self, moment: _Moment, batch: Batch, need: Need, offload: Offload) -> None:
        """The staff is given no history, since the table knows none."""
        match, seat, step = moment.match, moment.seat(), moment.match.step

        async def plan(units: frozenset[str] | None) -> list[Advice]:
            view = await asyncio.to_thread(match.view, seat.side)
            try:
                return await offload(planning.advise, self.edition.text, view, (), self._key(), units, STAFF)
            except Exception as error:
                logger.warning("The staff's plan for a sand table failed: %r", error)
                raise Refused("The staff could not make a plan, so nothing was done. Give your own orders.") from None

        def follow(advice: Sequence[Advice]) -> None:
            for each in advice:
                outcome = seat.give(match, each.order)
                batch.witness(outcome.events if outcome else ())
            batch.witness(self._roll(match))

        if need == Need.ADVICE:
            await asyncio.to_thread(batch.take_advice, match, seat, await plan(batch.wished_units(match, seat)))
            return
        while (match.awaiting, match.step) == (seat.side, step):
            await asyncio.to_thread(follow, await plan(None))

    def _key(self) -> str:
        return self._rng.randbytes(32).hex()

    def _roll(self, match: Match) -> list[Event]:
        """Each key is new, so a roll that is undone and made again may fall otherwise."""
        events: list[Event] = []
        while match.awaiting == DRAW:
            events += match.draw(self._key()).events
        match.seal()
        return events

    def _keep(self, moment: _Moment) -> None:
        self._roll(moment.match)
        moment.deeds, progress = moment.deeds[-MOST_DEEDS:], moment.match.progress
        progress.marks = progress.marks[-_MOST_MARKS:]
        if moment.is_final:
            self._earlier.append(self._now)
        self._show(moment)

    def _show(self, moment: _Moment) -> None:
        self._changes += 1
        self._now = moment
        self.session = SandSession(moment.match, moment.seat(), f"back{self._changes}" if self._earlier else "")
        """For whichever side is to act."""
