"""One turn of a game in brief, as a viewer knew it when the turn ended."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec import structs

from engine.core import narration
from engine.core.events import Event
from engine.core.ruleset import Ruleset
from engine.core.views import Score, View
from engine.table.matches.log import Chapter
from engine.table.records import replay


class Dispatch(NamedTuple):
    turn: int
    picture: View
    """With the turn's fights on it or, if it had none, its moves."""
    events: list[Event]
    before: Score | None
    """As the turn before ended."""
    is_whole: bool


def of_turn(rules: Ruleset, chapters: Sequence[bytes], now: View, turn: int) -> Dispatch:
    """`chapters` are as they are stored, and `now` is the viewer's view once the last of them was sealed, or later."""
    log = (each for body in chapters for each in msgspec.json.decode(body, type=Chapter).events)
    turns = replay.turns(replay.as_seen(log, now.viewer))

    def at_end(last: int) -> View:
        return rules.recall([each for n, events in turns.items() if n <= last for each in events], now.viewer)

    view, events = at_end(turn) if turn < now.turn else now, turns.get(turn, [])
    marks = narration.marks(rules, events)
    fights = [each for each in marks if each.kind in ("attack", "strike")]
    picture = structs.replace(view, tracks=()).picture(fights or marks)
    before = at_end(turn - 1).score if turn > 1 else None
    return Dispatch(turn, picture, events, before, turn < now.turn or bool(now.result))
