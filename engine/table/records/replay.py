"""A finished game, phase by phase, drawn from its events."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct, structs

from engine.core import narration
from engine.core.events import Event, seen_by, typed
from engine.core.ruleset import Fortune, Ruleset
from engine.core.sides import Side, Viewer
from engine.core.views import Result, Score, View
from engine.table.matches.match import still_standing as still_standing

START = "The start"


class Frame(Struct, frozen=True):
    heading: str
    view: View
    events: list[Event]


def frames(rules: Ruleset, chapters: Sequence[Sequence[Event]], viewer: Viewer, result: Result | None) -> list[Frame]:
    """One for each phase, with only what the viewer knew when it ended."""
    return list(each_frame(rules, chapters, viewer, result))


def each_frame(
    rules: Ruleset, chapters: Sequence[Sequence[Event]], viewer: Viewer, result: Result | None, since: int = 0
) -> Iterator[Frame]:
    """Frames of the turns before `since` may be left out, or be incomplete. That saves recalling each of them."""
    standing = still_standing(chapters)
    first = next((n for n, chapter in enumerate(standing) if any(each["turn"] >= since - 1 for each in chapter)), 0)
    skipped = first if since > 1 else 0
    kept = list(seen_by(viewer, (each for chapter in standing[:skipped] for each in chapter)))
    start, before = len(kept), None
    for number, chapter in enumerate(standing[skipped:], skipped + 1):
        kept += seen_by(viewer, chapter)
        view, last = rules.recall(kept, viewer), number == len(chapters)
        if before is None or view.step != before.step or last:
            # A game that is played on from another inherits whole turns, which would bury its first map in arrows.
            events = [] if before is None and not skipped and view.turn > 1 else kept[start:]
            yield framed(rules, view, before.heading if before else START, events, result if last else None)
            start = len(kept)
        before = view


def framed(rules: Ruleset, view: View, heading: str, events: list[Event], result: Result | None) -> Frame:
    """`view` is as the events left it."""
    view = structs.replace(view.ended(result), tracks=())
    return Frame(heading, view.picture(narration.marks(rules, events)), events)


def frame_at(rules: Ruleset, chapters: Sequence[Sequence[Event]], viewer: Viewer, step: str) -> Frame | None:
    """The frame that was posted as a step began, unless that step was taken back."""
    turn = step.partition(".")[0]
    found = each_frame(rules, chapters, viewer, None, int(turn) if turn.isdecimal() else 0)
    return next((each for each in found if each.view.step == step), None)


def as_seen(events: Iterable[Event], viewer: Viewer) -> list[Event]:
    """A whole log as one viewer saw it, without what a take-back undid."""
    return seen_by(viewer, (each for kept in still_standing([[each] for each in events]) for each in kept))


def turns(events: Sequence[Event]) -> dict[int, list[Event]]:
    """Each turn's events, closed by the one that opens the next turn."""
    found: dict[int, list[Event]] = {}
    turn = 0
    for event in events:
        found.setdefault(turn, []).append(event)
        turn = max(turn, event["turn"])
    found.setdefault(turn, [])
    return found


def scores(rules: Ruleset, view: View, events: Sequence[Event]) -> dict[int, Score]:
    """The score as each turn ended, which is as the post of its last phase gave it, and for this turn as it is now."""
    found: dict[int, Score] = {}
    so_far: list[Event] = []
    for turn, own in turns(events).items():
        so_far += own
        if 0 < turn < view.turn:
            found[turn] = rules.recall(so_far, view.viewer).score
    return found | {view.turn: view.score} if view.turn else found


def charted(rules: Ruleset, view: View, events: Sequence[Event]) -> View:
    """A view whose score has its history."""
    totals = (score.points for score in scores(rules, view, as_seen(events, view.viewer)).values())
    return structs.replace(view, score=structs.replace(view.score, history=tuple(totals)))


def luck(rules: Ruleset, events: Sequence[Event]) -> dict[Side, list[Fortune]]:
    singly = ((typed(event)["side"], roll) for event in events if (roll := rules.fortune(event)))
    totals: dict[Side, dict[str, Fortune]] = {}
    for side, roll in rules.fortunes(events) if hasattr(rules, "fortunes") else singly:
        sums = totals.setdefault(side, {})
        sofar = sums.get(roll.what, Fortune(roll.what, 0, 0))
        sums[roll.what] = Fortune(roll.what, sofar.got + roll.got, sofar.expected + roll.expected)
    return {side: list(sums.values()) for side, sums in totals.items()}
