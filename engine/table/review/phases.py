"""A game as each of its phases ended, as one viewer knew it. It is recalled from events, so no rule is run again."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from engine.core.events import Event, seen_by
from engine.core.ruleset import Ruleset
from engine.core.sides import Viewer
from engine.core.views import Result, View
from engine.table.records.replay import still_standing


class PhaseEnd(NamedTuple):
    steps: tuple[tuple[int, str], ...]
    """The turn and phase that ended, and any that the referee then passed over."""
    chapters: range
    view: View
    """As the next phase began, or with the result."""
    events: list[Event]


def opening(rules: Ruleset, chapters: Sequence[Sequence[Event]], viewer: Viewer) -> View:
    return rules.recall(seen_by(viewer, chapters[0]), viewer)


def phase_ends(
    rules: Ruleset, chapters: Sequence[Sequence[Event]], viewer: Viewer, result: Result | None, most: int = 0
) -> Iterator[PhaseEnd]:
    """Each costs a pass over the events so far. Given `most`, only so many are recalled, evenly and with the last."""
    seen = [seen_by(viewer, events) for events in still_standing(chapters)]
    opened = _opened(rules, seen, viewer)
    last = len(seen) - 1 if result else None
    ends = [n for n in range(1, len(seen)) if opened[n] or n == last]
    stride = -(-len(ends) // most) if most and ends else 1
    first, so_far, start = opening(rules, chapters, viewer), list(seen[0]), 1
    steps = [(first.turn, first.phase)]
    for n in ends[::-stride][::-1]:
        events = [each for chapter in seen[start : n + 1] for each in chapter]
        steps += (step for chapter in opened[start : n + 1] for step in chapter)
        so_far += events
        view = rules.recall(so_far, viewer)
        if n == last:
            view = view.ended(result)
        yield PhaseEnd(tuple(steps if n == last else steps[:-1]), range(start, n + 1), view, events)
        steps, start = steps[-1:], n + 1


def _opened(rules: Ruleset, seen: Sequence[Sequence[Event]], viewer: Viewer) -> list[list[tuple[int, str]]]:
    """The phases that each chapter opened. A game that has no `phase` events is recalled to find them."""
    told = [[(each["turn"], each["phase"]) for each in events if each["type"] == "phase"] for events in seen]
    if any(told):
        return told
    views = [rules.recall(events, viewer) for events in accumulate(seen, lambda so_far, more: [*so_far, *more])]
    return [[], *([] if now.step == then.step else [(now.turn, now.phase)] for then, now in pairwise(views))]
