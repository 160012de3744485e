"""The boxes in the margin of the map: the state of play, and the legend."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from engine.core.scenario import Scenario
from engine.core.setup import Box
from engine.core.text import number
from engine.core.views import Conventions, Tray, View
from render import style
from render.overlays import counters
from render.overlays import legend as key
from render.overlays.headings import verdict
from render.overlays.headings import whose as whose
from render.pen import Pen, around
from render.sheet import Sheet

_WIDTH = 8.4
"""Both boxes are laid out at this width, and scaled to the room that the map gives them."""
_MOST_WAITING = 7
"""The status box has room for this many counters that are off the map."""


def _panel(box: Box, scale: float) -> tuple[Pen, float]:
    zoom = (box[2] - box[0]) / _WIDTH
    pen = Pen((0, 0, _WIDTH, (box[3] - box[1]) / zoom), scale * zoom, style.PAPER)
    pen.rectangle(pen.box, None, style.INK, 0.05)
    pen.rectangle((0.12, 0.12, _WIDTH - 0.12, pen.box[3] - 0.12), None, style.INK, 0.014)
    return pen, scale * zoom


def status(scenario: Scenario, view: View, heading: str, box: Box, scale: float) -> Image.Image:
    pen, scale = _panel(box, scale)
    setup, middle = scenario.setup, _WIDTH / 2
    pen.text((middle, 0.8), setup.title.upper(), 0.95, style.INK, "Bold", fit=7.6)
    pen.text((middle, 1.58), heading, 0.46, style.INK, "Bold", fit=7.6)
    # A report is headed with the phase that has ended, and its view is of the one that has begun.
    tracks = view.tracks if heading == view.heading else ()
    now = f"Next: {view.heading}" if heading != view.heading and view.turn and not view.result else ""
    details = [now, view.date, *(f"{track.name} {track.left}/{track.total}" for track in tracks), whose(view)]
    pen.text((middle, 2.08), " · ".join(filter(None, details)), 0.34, style.FAINT, fit=7.6)
    _turn_track(pen, view.turn, setup.turns, 2.75)
    _score(pen, view, 3.52)
    waiting = [] if scenario.board.map.art.trays_box else [each for each in view.counters if each.hex is None]
    if waiting:
        pen.text((0.4, 5.45), "Off the map", 0.32, style.FAINT, anchor="lm")
    if len(waiting) > _MOST_WAITING:
        pen.text((7.9, 5.45), f"+{len(waiting) - _MOST_WAITING}", 0.32, style.FAINT)
    sheet = Sheet(pen.finish(), pen.box, scale)
    for index, counter in enumerate(waiting[:_MOST_WAITING]):
        sheet.stamp(
            counters.sprite(counters.faces([counter], scenario.forces, view.names), scale * 0.85),
            (2.5 + 0.78 * index, 5.45),
        )
    return sheet.image


def _turn_track(pen: Pen, turn: int, turns: int, y: float) -> None:
    pitch = min(1.0, 7.6 / turns)
    for each in range(1, turns + 1):
        at = _WIDTH / 2 + (each - (turns + 1) / 2) * pitch, y
        ground = style.INK if each == turn else "#d8d1ba" if each < turn else style.PAPER
        pen.rectangle(around(at, pitch * 0.46, 0.3), ground, style.INK, 0.02)
        if turns <= 12:
            pen.text(at, str(each), 0.44, style.PAPER if each == turn else style.INK, "Bold", fit=pitch * 0.8)
        elif each % 5 == 0:
            pen.text((at[0], y + 0.44), str(each), 0.24, style.FAINT)


def _score(pen: Pen, view: View, y: float) -> None:
    score, (large, small) = view.score, verdict(view)
    pen.text((_WIDTH / 2, y), large, 0.52, style.INK, "Bold", fit=7.6)
    pen.text((_WIDTH / 2, y + 0.44), small, 0.33, fit=7.6)
    pen.text((_WIDTH / 2, y + 0.77), "" if view.result else score.split, 0.28, style.FAINT, "Italic", fit=7.6)
    earned = score.level_by_points
    for index, (name, most) in enumerate(score.levels):
        left, right = (0.4 + 7.6 * step / len(score.levels) for step in (index, index + 1))
        span = "more" if most is None else f"up to {number(most)}"
        for top, text, lit in ((y + 1, name, name == score.standing), (y + 1.28, span, name == earned)):
            pen.rectangle((left, top, right, top + 0.28), style.INK if lit else "#e6dfc8", style.INK, 0.012)
            at, ink = ((left + right) / 2, top + 0.14), style.PAPER if lit else style.INK
            pen.text(at, text, 0.22, ink, fit=right - left - 0.08, squeeze=0.8)


def legend(
    scenario: Scenario, box: Box, scale: float, notes: Sequence[str] = (), conventions: Conventions | None = None
) -> Image.Image:
    return key.draw(*_panel(box, scale), scenario, notes, conventions or Conventions())


def trays(scenario: Scenario, view: View, box: Box, scale: float) -> Image.Image:
    """The off-map boxes, flowing left to right. Counters shrink if they would not otherwise fit."""
    pen = Pen((0, 0, box[2] - box[0], box[3] - box[1]), scale, style.PAPER, fine=1)
    pen.rectangle(pen.box, None, style.INK, 0.06)
    for size in (1.0, 0.85, 0.7, 0.55):
        pitch = 0.78 * size
        across = int((pen.box[2] - 0.7) / pitch)
        frames = _flowed(pen, view.trays, pitch, across)
        if all(bottom < pen.box[3] for *_, bottom in frames):
            break
    sheet = Sheet(pen.sheet, pen.box, scale)
    for tray, frame in zip(view.trays, frames, strict=True):
        pen.rectangle(frame, "#e6dfc8", style.FAINT, 0.015)
        pen.text((frame[0] + 0.1, frame[1] + 0.28), tray.name, 0.34, weight="Bold", anchor="lm")
        for index, counter in enumerate(tray.counters):
            at = frame[0] + 0.1 + pitch * (index % across + 0.5), frame[1] + 0.52 + pitch * (index // across + 0.5)
            sheet.stamp(counters.sprite(counters.faces([counter], scenario.forces, view.names), scale * size), at)
    return sheet.image


def _flowed(pen: Pen, trays: Sequence[Tray], pitch: float, across: int) -> list[Box]:
    """A frame for each tray, with its counters `pitch` apart and no more than `across` to a row."""
    x, y, bottom, frames = 0.25, 0.2, 0.2, []
    for tray in trays:
        width = max(min(across, len(tray.counters)) * pitch, pen.measure(tray.name, 0.34, "Bold")) + 0.2
        if x + width > pen.box[2] - 0.2:
            x, y = 0.25, bottom + 0.15
        height = 0.6 + pitch * math.ceil(len(tray.counters) / across)
        frames.append((x, y, x + width, y + height))
        x, bottom = x + width + 0.15, max(bottom, y + height)
    return frames


@lru_cache(maxsize=32)
def banner(left: str, right: str, width: int) -> Image.Image:
    """The strip that heads a close-up."""
    pen = Pen((0, 0, 1, 0.06), width, style.INK, fine=1)
    pen.text((0.018, 0.031), left, 0.04, style.PAPER, "Bold", "lm", fit=0.58)
    pen.text((0.982, 0.031), right, 0.036, style.PAPER, anchor="rm", fit=0.36)
    return pen.sheet
