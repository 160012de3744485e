"""The after-action review of a finished game, seen with nothing hidden. docs/review.md gives the method."""

from collections.abc import Collection, Sequence
from itertools import accumulate, pairwise

import msgspec
from msgspec import Struct

from engine.core import narration
from engine.core.computer.outlook import Outlook, outlook
from engine.core.events import Event
from engine.core.ruleset import Ruleset
from engine.core.sides import COMMUNIST, SIDES, UMPIRE, Side
from engine.core.views import Result, View
from engine.table.catalogue import Edition, edition_from
from engine.table.matches.match import ENDINGS
from engine.table.records.record import Record
from engine.table.review import luck, phases, retracing, second_opinion, trend, turning_points
from engine.table.review.luck import Luck
from engine.table.review.phases import PhaseEnd
from engine.table.review.second_opinion import Opinion, Played
from engine.table.review.turning_points import Account

_TURNING_POINTS = 3
_LEAST_SWING = 0.02
_LEAST_BLOW = 0.3
"""Of the greatest move that the score made in any phase."""


class Phase(Struct, frozen=True):
    """Its swing is in the Communist's chance of winning, with a draw as half; or, with no model, in the score."""

    steps: tuple[tuple[int, str], ...]
    """Its turn and id, and those of any phases that the referee then passed over."""
    heading: str
    side: Side | None
    chapter: int
    """How many had been sealed as it ended."""
    points: float
    outlook: Outlook | None
    swing: float
    """0 for a phase that was cut short, as by resignation."""
    dice: float
    """The part of the swing that was luck."""


class TurningPoint(Struct, frozen=True):
    index: int
    """Of its phase."""
    picture: View
    account: Account


class Split(Struct, frozen=True):
    """The swings of a whole game, by their cause."""

    dice: float
    orders: dict[Side, float]
    share_of_dice: float
    """Of all the movement, in either direction."""


class Review(Struct, frozen=True):
    result: Result
    score_name: str
    is_cut_short: bool
    is_retraced: bool
    """False if it was played under older rules, which cannot be run again. It then has no split and no opinions."""
    start: Phase
    """The position before the first order. It has no steps."""
    phases: list[Phase]
    trend: list[trend.Point]
    """For the start and each phase. It is empty if the scenario has no model."""
    turning_points: list[TurningPoint]
    last_blow: TurningPoint | None
    """The phase after the last of those in which the score moved most, if it moved far."""
    split: Split | None
    """None too if nothing moved."""
    opinions: dict[Side, Opinion | None]
    """For each side that was asked about. None if the adviser would have played the same."""

    def before(self, index: int) -> Phase:
        return self.phases[index - 1] if index else self.start


def of_record(setup: str, record: Record, people: Collection[Side]) -> Review:
    """`review`, in a form that can go to a planner."""
    return review(edition_from(setup), record, people)


def is_cut_short(record: Record) -> bool:
    return bool(record.orders) and record.orders[-1].text in ENDINGS


def review(edition: Edition, record: Record, people: Collection[Side] = ()) -> Review:
    """The record must be whole and sound. `people` are the sides that get a second opinion."""
    rules, chapters, result = edition.rules, record.chapters(), msgspec.convert(record.result, Result)
    ends = list(phases.phase_ends(rules, chapters, UMPIRE, result))
    starts = [phases.opening(rules, chapters, UMPIRE), *(end.view for end in ends[:-1])]
    retraced = retracing.retrace(edition, record) if retracing.is_possible(edition, record) else None
    drawn = [0, *accumulate(draws for _, draws, _ in record.sealed)]
    found: list[Phase] = []
    played: dict[Side | None, list[Played]] = {side: [] for side in SIDES}
    for start, end in zip(starts, ends, strict=True):
        rolled = luck.total(retraced.lucks[drawn[end.chapters.start] : drawn[end.chapters.stop]] if retraced else ())
        is_whole = not (end.view.result and is_cut_short(record))
        found.append(_phase(rules, start, end, rolled, is_whole))
        if retraced and is_whole and start.turn and start.acting and start.step in retraced.starts:
            earned = luck.without(rules, end.view, rolled)
            played[start.acting].append(Played(start.step, end.events, outlook(rules, start), earned))
    opinions = {
        side: second_opinion.opinion(record, retraced, side, played[side])
        for side in SIDES
        if retraced and side in people and played[side]
    }
    swung = _swung_most(found)
    late = _last_blow([each.score.points for each in (*starts, ends[-1].view)], max(swung, default=0))
    return Review(
        result,
        starts[0].score.name,
        is_cut_short(record),
        retraced is not None,
        Phase((), "", None, 1, starts[0].score.points, outlook(rules, starts[0]), 0, 0),
        found,
        trend.points(rules, chapters, UMPIRE, ends),
        [_turning_point(rules, chapters[0], ends, n, found[n].swing) for n in swung],
        _turning_point(rules, chapters[0], ends, late, _gain(rules, starts[late], ends[late].view)) if late else None,
        _split(found) if retraced else None,
        opinions,
    )


def _phase(rules: Ruleset, start: View, end: PhaseEnd, rolled: Luck, is_whole: bool) -> Phase:
    before, after, earned = outlook(rules, start), outlook(rules, end.view), luck.without(rules, end.view, rolled)
    points = end.view.score.points
    if not is_whole:
        swing = dice = 0.0
    elif before and after and earned:
        swing, dice = (after.share(COMMUNIST) - each.share(COMMUNIST) for each in (before, earned))
    else:
        swing, dice = points - start.score.points, rolled.gain
    return Phase(end.steps, start.heading, start.acting, end.chapters.stop, points, after, swing, dice)


def _swung_most(found: Sequence[Phase]) -> list[int]:
    swung = (n for n, phase in enumerate(found) if abs(phase.swing) >= _LEAST_SWING and phase.steps[0][0])
    return sorted(sorted(swung, key=lambda n: -abs(found[n].swing))[:_TURNING_POINTS])


def _last_blow(scores: Sequence[float], after: int) -> int | None:
    """A blow that comes once the winner is plain is no turning point, but a player will look for it.

    >>> _last_blow([0, 0, 40, 35, 15, 16], after=1), _last_blow([0, 0, 40, 35, 30], after=1)
    (3, None)
    """
    moves = [abs(new - old) for old, new in pairwise(scores)]
    n = max(range(after + 1, len(moves)), key=moves.__getitem__, default=None)
    return n if n and moves[n] > _LEAST_BLOW * max(moves) else None


def _gain(rules: Ruleset, start: View, end: View) -> float:
    return luck.forecast(rules, end) - luck.forecast(rules, start)


def _turning_point(
    rules: Ruleset, opening: Sequence[Event], ends: Sequence[PhaseEnd], n: int, swing: float
) -> TurningPoint:
    earlier, events = [*opening, *(each for end in ends[:n] for each in end.events)], ends[n].events
    picture = ends[n].view.picture(narration.marks(rules, events))
    return TurningPoint(n, picture, turning_points.account(rules, earlier, events, swing))


def _split(found: Sequence[Phase]) -> Split | None:
    by_dice, by_orders = sum(abs(each.dice) for each in found), sum(abs(each.swing - each.dice) for each in found)
    if not by_dice + by_orders:
        return None
    orders = {side: sum(each.swing - each.dice for each in found if each.side == side) for side in SIDES}
    return Split(sum(each.dice for each in found), orders, by_dice / (by_dice + by_orders))
