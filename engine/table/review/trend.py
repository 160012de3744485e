"""How the chances have moved through a game so far, as one viewer knew it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.computer.models import Model, model_for
from engine.core.computer.outlook import Outlook, outlook
from engine.core.events import Event
from engine.core.ruleset import Ruleset
from engine.core.sides import Viewer
from engine.core.views import Result, View
from engine.table.review import phases

_MOST_POINTS = 40


class Point(NamedTuple):
    time: float
    """In turns played, so that turn 1 runs from 0 to 1."""
    outlook: Outlook


def so_far(rules: Ruleset, chapters: Sequence[Sequence[Event]], viewer: Viewer, result: Result | None) -> list[Point]:
    """At the start, and as each phase ended. It is empty if the scenario has no model.

    It reads only sealed chapters, so no draft has a part in it.
    """
    if not model_for(rules.scenario):
        return []
    return points(rules, chapters, viewer, list(phases.phase_ends(rules, chapters, viewer, result, _MOST_POINTS)))


def points(
    rules: Ruleset, chapters: Sequence[Sequence[Event]], viewer: Viewer, ends: Sequence[phases.PhaseEnd]
) -> list[Point]:
    """One for the start, and one for each of the `ends`."""
    if not (model := model_for(rules.scenario)):
        return []
    turns, views = [turn for end in ends for turn, _ in end.steps], [end.view for end in ends]
    opening = phases.opening(rules, chapters, viewer)
    each_turn, ended, times = _phases_a_turn(model, turns), 0, [max(0.0, opening.turn - 1)]
    for end in ends:
        ended += len(end.steps)
        times.append(max(0, end.view.turn - 1) + _share_played(end.view, turns[:ended], each_turn))
    outlooks = (outlook(rules, view) for view in (opening, *views))
    return [Point(time, each) for time, each in zip(times, outlooks, strict=True) if each]


def _phases_a_turn(model: Model, turns: Sequence[int]) -> int:
    """One of the model's phases is the set-up."""
    return max([1, len(model.margin.phases) - 1, *(turns.count(turn) for turn in set(turns) if turn)])


def _share_played(view: View, turns: Sequence[int], each_turn: int) -> float:
    return turns.count(view.turn) / each_turn if view.turn else 0
