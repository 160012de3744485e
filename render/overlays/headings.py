"""The bands above a picture that say who leads. Lengths are in the pixels of a phone's screen."""

from functools import lru_cache

from PIL import Image

from engine.core.sides import SIDES
from engine.core.views import View
from render import style
from render.pen import Pen

_WIDTH, _EDGE = 390, 8
_ROOM = _WIDTH - 2 * _EDGE


def whose(view: View) -> str:
    return f"{view.names.adjective(view.viewer)} eyes only" if view.viewer in SIDES and not view.result else ""


def verdict(view: View) -> tuple[str, str]:
    """What to say large, and what to say after it. A result comes first, since a resignation overrules the score."""
    if view.result:
        return view.level, view.score.headline
    return view.score.headline, f"If it ended now: {view.score.standing}" if view.score.standing else ""


def colour(view: View) -> str:
    """The leader's."""
    leader = view.result.winner if view.result else view.score.leader
    return next((view.names.colour(side) for side in SIDES if side == leader), "#57523f")


def scoreboard(view: View, heading: str, turns: int, width: int) -> Image.Image:
    (large, small), ink = verdict(view), style.ink_on(colour(view))
    lines = [line for line in (small, "" if view.result else view.score.split) if line]
    pen = Pen((0, 0, _WIDTH, 56 + 18 * len(lines)), width / _WIDTH, colour(view), fine=1)
    pen.rectangle((0, 0, _WIDTH, 23), style.INK)
    pen.text((_EDGE, 12), heading, 15, style.PAPER, "Bold", "lm", fit=250)
    length = f"Ends after turn {turns}" if not view.result else ""
    pen.text((_WIDTH - _EDGE, 12), whose(view) or length, 13.5, style.PAPER, anchor="rm", fit=120)
    pen.text((_EDGE, 39), large, 24, ink, "Bold", "lm", fit=_ROOM)
    for index, line in enumerate(lines):
        pen.text((_EDGE, 62 + 18 * index), line, 15, ink, anchor="lm", fit=_ROOM)
    return pen.sheet


def score_line(view: View, width: int) -> Image.Image:
    """The same in one line, for under a banner."""
    parts = [*verdict(view), "" if view.result else view.score.split]
    if style.width(" · ".join(parts), 14) > _ROOM:
        parts.pop()
    return _line(" · ".join(filter(None, parts)), colour(view), width)


@lru_cache(maxsize=16)
def _line(text: str, ground: str, width: int) -> Image.Image:
    pen = Pen((0, 0, _WIDTH, 20), width / _WIDTH, ground, fine=1)
    pen.text((_EDGE - 1, 10), text, 14, style.ink_on(ground), anchor="lm", fit=_ROOM, squeeze=0.85)
    return pen.sheet
