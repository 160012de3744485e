"""A finished game, phase by phase, drawn from its events."""

from collections.abc import Sequence

from msgspec import Struct, structs

from engine.core.events import Event, seen_by
from engine.core.ruleset import Fortune, Ruleset
from engine.core.sides import Side, Viewer
from engine.core.views import Result, View, marks_of
from engine.table.match import TAKEN_BACK


class Frame(Struct, frozen=True):
    heading: str
    view: View
    events: list[Event]


def frames(rules: Ruleset, chapters: Sequence[Sequence[Event]], viewer: Viewer, result: Result | None) -> list[Frame]:
    """One for each phase, with only what the viewer knew when it ended."""
    found: list[Frame] = []
    kept: list[Event] = []
    start, before = 0, None
    for number, chapter in enumerate(_standing(chapters), 1):
        kept += seen_by(viewer, chapter)
        view, last = rules.recall(kept, viewer), number == len(chapters)
        if before is None or view.step != before.step or last:
            view = structs.replace(view, result=result if last else None, tracks=())
            heading = before.heading if before else "The start"
            found.append(Frame(heading, view.picture(marks_of(kept[start:])), kept[start:]))
            start = len(kept)
        before = view
    return found


def _standing(chapters: Sequence[Sequence[Event]]) -> list[list[Event]]:
    """The chapters, without what a take-back undid."""
    kept: list[list[Event]] = []
    for chapter in chapters:
        for event in chapter:
            if event["type"] == TAKEN_BACK and "events" in event:
                # What is taken back always closes the last chapter that has anything left in it.
                del next(each for each in reversed(kept) if each)[-event["events"] :]
        kept.append([event for event in chapter if event["type"] not in (TAKEN_BACK, "standing")])
    return kept


def charted(rules: Ruleset, view: View, events: Sequence[Event]) -> View:
    """A view whose score has its history."""
    totals = (sum(line.points for line in view.score.ledger if line.turn <= n) for n in range(1, view.turn + 1))
    return structs.replace(view, score=structs.replace(view.score, history=tuple(totals)))


def luck(rules: Ruleset, events: Sequence[Event]) -> dict[Side, list[Fortune]]:
    totals: dict[Side, dict[str, Fortune]] = {}
    for event in events:
        if roll := rules.fortune(event):
            sums = totals.setdefault(event["side"], {})
            sofar = sums.get(roll.what, Fortune(roll.what, 0, 0))
            sums[roll.what] = Fortune(roll.what, sofar.got + roll.got, sofar.expected + roll.expected)
    return {side: list(sums.values()) for side, sums in totals.items()}
