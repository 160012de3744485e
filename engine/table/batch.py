"""Orders that arrive together: checked whole, then carried out one by one."""

from collections import deque
from collections.abc import Mapping, Sequence

from msgspec import Struct

from engine.core.errors import Illegal, Malformed, OrderError
from engine.core.events import Event, seen_by
from engine.core.names import quoted
from engine.core.orders import AUTO, DONE, RESIGN, TABLE_VERBS, UNDO, Order
from engine.core.ruleset import DRAW, Preview
from engine.core.script import Typed
from engine.core.sides import Side
from engine.core.text import counted
from engine.table.match import Match


class Done(Struct, frozen=True):
    """What became of one order."""

    text: str
    warnings: tuple[str, ...] = ()
    skipped: bool = False


class Batch:
    def __init__(self, orders: Sequence[Typed], seats: Mapping[Side, str], salt: str = "0") -> None:
        """`seats` names the seat from which this person commands each side that he holds."""
        if not orders:
            raise Malformed("There is no order there. Write one on each line, such as: done")
        self.queue, self.seats, self.salt = deque(orders), seats, salt
        self.done: list[Done] = []
        self.events: list[Event] = []
        """What the orders brought about, as the side that gave them sees it."""
        self.auto = False
        """The staff must finish the phase before the batch goes on."""
        self.side = next(iter(seats))
        self._committed = False

    def check(self, match: Match) -> None:
        """Refuse the batch, naming each bad line. A lone order needs no rehearsal."""
        if len(self.queue) == 1:
            return
        side = self._acting(match)
        trial, faults, rolled, unsure = match.rehearsal(side), [], False, False
        for typed in self.queue:
            try:
                order = match.edition.parser.parse(typed, side, trial.view(side))
                if order.verb in (AUTO.name, RESIGN.name):
                    unsure = True
                elif not unsure and not (rolled and match.edition.parser.verbs[order.verb].follows):
                    rolled |= self._rehearse(trial, side, order, rolled)
                    unsure = trial.awaiting != side and (len(self.seats) > 1 or trial.awaiting == DRAW)
            except OrderError as error:
                if not unsure or (isinstance(error, Malformed) and len(self.seats) == 1):
                    faults.append(f"Line {typed.line}, {quoted(str(typed))}: {error}")
        if faults:
            raise Illegal("\n".join([f"No order was carried out. Mend {counted(len(faults), 'order')}:", *faults]))

    def run(self, match: Match) -> None:
        """Carry out orders until none is left, or the dice or the staff are needed."""
        while self.queue and not self.auto:
            typed = self.queue.popleft()
            try:
                self._carry_out(match, typed)
            except OrderError as error:
                if not self._committed:
                    raise
                self.done.append(Done(f"Skipped line {typed.line}, {quoted(str(typed))}: {error}", skipped=True))
            match.seal_phase()
            if match.awaiting == DRAW:
                return

    def witness(self, events: Sequence[Event]) -> None:
        self.events += seen_by(self.side, events)

    def _acting(self, match: Match) -> Side:
        return next((side for side in self.seats if side == match.awaiting), self.side)

    def _rehearse(self, trial: Match, side: Side, order: Order, rolled: bool) -> bool:
        """Try an order, and say whether it would roll. One that would is left undone, since its result is unknown."""
        if order.verb == UNDO.name:
            if rolled:
                raise Illegal("An order stands once a die has followed it.")
            trial.undo(side, self.seats[side])
        elif order.verb != DONE.name and trial.rules.apply(trial.working, side, order).binding:
            return True
        else:
            trial.give(side, order, self.seats[side])
        return False

    def _carry_out(self, match: Match, typed: Typed) -> None:
        side = self.side = self._acting(match)
        view, parser = match.view(side), match.edition.parser
        order = parser.parse(typed, side, view)
        if order.verb == UNDO.name:
            undone = match.undo(side, self.seats[side])
            self.done.append(Done(f"Undone: {'; '.join(map(parser.write, undone.orders))}"))
        elif order.verb == AUTO.name:
            if match.awaiting != side:
                raise Illegal(match.rules.refusal(view, Order(DONE.name)))
            self.auto = self._committed = True
            self.done.append(Done(f"The staff finishes {view.phase_name}."))
        else:
            own = parser.verbs[order.verb] in TABLE_VERBS
            preview = Preview("You have resigned.") if own else match.rules.preview(view, order)
            outcome = match.give(side, order, self.seats[side], self.salt)
            self._committed |= outcome.binding
            summary = parser.write(order) if match.awaiting == DRAW and order.verb != DONE.name else preview.summary
            self.done.append(Done(summary, () if outcome.binding else preview.warnings))
            self.witness(outcome.events)
