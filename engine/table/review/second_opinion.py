"""The phase in which the computer would have done most differently from a person."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec import Struct

from engine.core.computer.outlook import Outlook
from engine.core.computer.plans import GENERAL, STAFF, Level
from engine.core.events import Event, seen_by
from engine.core.geometry.hexes import Hex
from engine.core.ruleset import DRAW
from engine.core.setup import sha256
from engine.core.sides import SIDES, UMPIRE, Side
from engine.core.views import View
from engine.table import players
from engine.table.matches.match import Match
from engine.table.records.record import Record
from engine.table.records.replay import as_seen
from engine.table.review import luck, plans
from engine.table.review.plans import Deed
from engine.table.review.retracing import Retraced, roll_and_weigh

ADVISER: Final[Level] = GENERAL
_ASKED, _MOST_TRIED = 3, 6
"""The staff is asked until it differs in so many of a person's phases, or has been asked about so many."""
_MOST_DEEDS = 4


class Played(NamedTuple):
    """A phase, as a person played it."""

    step: str
    events: Sequence[Event]
    before: Outlook | None
    earned: Outlook | None
    """The chances that its orders led to, with the luck taken out."""


class Plan(Struct, frozen=True):
    picture: View
    """The plan, on the map as the side knew it."""
    hexes: list[Hex]
    """Where it does something that the other plan does not."""
    deeds: list[str]
    """A few of those things, from the close-up outwards."""
    more: int
    earned: Outlook | None


class Opinion(Struct, frozen=True):
    side: Side
    step: str
    heading: str
    hexes: list[Hex]
    """Where the two plans differ most."""
    played: Plan
    advised: Plan
    reason: str
    """The adviser's, for the first of its deeds that has one."""

    @property
    def gain(self) -> float:
        ours, theirs = self.advised.earned, self.played.earned
        return ours.share(self.side) - theirs.share(self.side) if ours and theirs else 0

    @property
    def differences(self) -> int:
        return sum(len(plan.deeds) + plan.more for plan in (self.played, self.advised))


def opinion(record: Record, retraced: Retraced, side: Side, phases: Sequence[Played]) -> Opinion | None:
    """Planning is dear, so the staff sifts the phases that cost most or, with no model, the busiest.

    The adviser then plays the one in which the staff did best, or the next if it has nothing to say of that.
    """

    def cost(phase: Played) -> tuple[float, int]:
        lost = phase.before.share(side) - phase.earned.share(side) if phase.before and phase.earned else 0
        return lost, len(plans.deeds(phase.events, side))

    found: list[tuple[Played, Opinion]] = []
    for phase in sorted(phases, key=cost, reverse=True)[:_MOST_TRIED]:
        if len(found) < _ASKED and (compared := _compared(record, retraced, side, phase, STAFF)):
            found.append((phase, compared))
    found.sort(key=lambda each: (round(max(0, each[1].gain), 2), each[1].differences), reverse=True)
    opinions = (
        staffs if ADVISER == STAFF else _compared(record, retraced, side, phase, ADVISER) for phase, staffs in found
    )
    return next(filter(None, opinions), None)


def _compared(record: Record, retraced: Retraced, side: Side, phase: Played, adviser: Level) -> Opinion | None:
    start = retraced.starts[phase.step]
    view, board = start.view(side), start.edition.scenario.board
    events, reasons, earned = _play_out(record, retraced, start.copy(), side, adviser)
    played, advised = plans.deeds(phase.events, side), plans.deeds(events, side)
    only_played, only_advised = plans.lacking(played, advised), plans.lacking(advised, played)
    if not only_played and not only_advised:
        return None
    hexes = plans.busiest(board, only_played, only_advised)

    def plan(deeds: Sequence[Deed], own: Sequence[Deed], chances: Outlook | None) -> Plan:
        told = plans.in_words(board, sorted(own, key=lambda deed: board.grid.distance(deed.hex, hexes[0])))
        lit = sorted({deed.hex for deed in own})
        return Plan(plans.drawn(view, deeds), lit, told[:_MOST_DEEDS], len(told[_MOST_DEEDS:]), chances)

    listed = sorted(only_advised, key=lambda deed: board.grid.distance(deed.hex, hexes[0]))[:_MOST_DEEDS]
    subjects = (each for deed in listed for each in deed.units or (deed.hex,))
    reason = next((reasons[each] for each in subjects if each in reasons), "")
    theirs, ours = plan(played, only_played, phase.earned), plan(advised, only_advised, earned)
    return Opinion(side, phase.step, view.heading, hexes, theirs, ours, reason)


def _play_out(
    record: Record, retraced: Retraced, match: Match, side: Side, adviser: Level
) -> tuple[list[Event], dict[str, str], Outlook | None]:
    """The adviser's phase: its events, its reasons by unit and hex, and the chances that it earned.

    It knows only what the side knew, and gets the dice that the game had next.
    """
    step, known, reasons, lucks = match.step, len(match.progress.chapter.events), dict[str, str](), []
    while match.step == step and match.awaiting:
        if match.awaiting == DRAW:
            n = match.progress.draws
            key, salt = (record.draws[n].key, record.draws[n].salt) if n < len(record.draws) else (sha256(str(n)), "0")
            lucks.append(roll_and_weigh(match, key, salt, retraced.tries))
            continue
        acting = next(each for each in SIDES if each == match.awaiting)
        history = seen_by(acting, [*retraced.opening, *match.progress.chapter.events])
        level = adviser if acting == side else STAFF
        for each in players.advice(match.rules, match.view(acting), history, match.staff_seed(acting), None, level):
            match.give(acting, each.order)
            for value in each.order.args.values() if each.reason and acting == side else ():
                reasons |= dict.fromkeys(value if isinstance(value, tuple) else [str(value)], each.reason)
    events = as_seen(match.progress.chapter.events[known:], UMPIRE)
    return events, reasons, luck.without(match.rules, match.view(UMPIRE), luck.total(lucks))
