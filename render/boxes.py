"""The boxes in the margin of the map: the state of play, and the legend."""

from collections.abc import Callable
from random import Random

from PIL import Image

from engine.core.hexes import Point
from engine.core.scenario import Scenario
from engine.core.setup import Box
from engine.core.sides import ALLIED, COMMUNIST, SIDES
from engine.core.text import number
from engine.core.views import Counter, Score, View
from render import counters, marks, style, terrain
from render.pen import Pen, around, star
from render.sheet import Sheet

_WIDTH = 8.4
"""Both boxes are laid out at this width, and scaled to the room that the map gives them."""


def _panel(box: Box, scale: float) -> tuple[Pen, float]:
    zoom = (box[2] - box[0]) / _WIDTH
    pen = Pen((0, 0, _WIDTH, (box[3] - box[1]) / zoom), scale * zoom, style.PAPER)
    pen.rectangle(pen.box, None, style.INK, 0.05)
    pen.rectangle((0.12, 0.12, _WIDTH - 0.12, pen.box[3] - 0.12), None, style.INK, 0.014)
    return pen, scale * zoom


def whose(view: View) -> str:
    return f"{view.viewer.title()} eyes only" if view.viewer in SIDES and not view.result else ""


def status(scenario: Scenario, view: View, heading: str, box: Box, scale: float) -> Image.Image:
    pen, scale = _panel(box, scale)
    setup, middle = scenario.setup, _WIDTH / 2
    pen.text((middle, 0.8), setup.title.upper(), 0.95, style.INK, "Bold", fit=7.6)
    pen.text((middle, 1.58), heading, 0.46, style.INK, "Bold", fit=7.6)
    tracks = view.tracks if heading == view.heading else ()
    details = [view.date, *(f"{track.name} {track.left}/{track.total}" for track in tracks), whose(view)]
    pen.text((middle, 2.08), " · ".join(filter(None, details)), 0.34, style.FAINT, fit=7.6)
    _turn_track(pen, view.turn, setup.turns, 2.75)
    _score(pen, view.score, view.result.level if view.result else f"as it stands: {view.score.standing}", 3.6)
    waiting = [counter for counter in view.counters if counter.hex is None and not scenario.board.map.art.trays_box]
    if waiting:
        pen.text((0.4, 5.25), "Off the map", 0.32, style.FAINT, anchor="lm")
    if len(waiting) > 7:
        pen.text((7.9, 5.25), f"+{len(waiting) - 7}", 0.32, style.FAINT)
    sheet = Sheet(pen.finish(), pen.box, scale)
    for index, counter in enumerate(waiting[:7]):
        sheet.stamp(counters.sprite(counters.faces([counter], scenario.forces), scale), (2.5 + 0.78 * index, 5.25))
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


def _score(pen: Pen, score: Score, verdict: str, y: float) -> None:
    pen.text((_WIDTH / 2, y), f"{score.name}: {number(score.points)}", 0.5, style.INK, "Bold", fit=7.6)
    pen.text((_WIDTH / 2, y + 0.46), verdict, 0.33, style.FAINT, "Italic", fit=7.6)
    for index, (name, most) in enumerate(score.levels):
        left, right = (0.4 + 7.6 * step / len(score.levels) for step in (index, index + 1))
        reached = name == score.standing
        pen.rectangle((left, y + 0.72, right, y + 1.12), style.INK if reached else "#e6dfc8", style.INK, 0.012)
        span = "more" if most is None else f"up to {number(most)}"
        pen.text(
            ((left + right) / 2, y + 0.92), span, 0.27, style.PAPER if reached else style.INK, fit=right - left - 0.1
        )


def legend(scenario: Scenario, box: Box, scale: float) -> Image.Image:
    pen, scale = _panel(box, scale)
    board = scenario.board
    entries: list[tuple[str, Callable[[Point], object] | Image.Image]] = []

    def add(text: str, picture: Callable[[Point], object] | Image.Image) -> None:
        entries.append((text, picture))

    def line(at: Point) -> list[Point]:
        return [(at[0] - 0.32 + 0.08 * step, at[1]) for step in range(9)]

    for kind in board.map.terrain.values():
        if kind.in_play:
            swatch = Pen(around((0, 0), 0.42, 0.4), scale * 0.7, kind.colour)
            terrain.pattern(swatch, (0, 0), kind, terrain.pattern_ink(kind), Random(1))
            swatch.rectangle(swatch.box, None, style.FAINT, 0.03)
            add(kind.name, swatch.finish())
    for name in dict.fromkeys(place.kind for place in board.places.values()):
        symbol = Pen(around((0, 0), 0.35, 0.35), scale)
        terrain.place_symbol(symbol, (0, 0), name)
        add(name, symbol.finish())
    add("road", lambda at: pen.line(line(at), style.ROAD, 0.06))
    add("river", lambda at: pen.line(line(at), style.WATER, 0.09))
    add("area border", lambda at: terrain.border(pen, line(at), False))
    add("frontier", lambda at: terrain.border(pen, line(at), True))
    if board.map.art.garrisons:
        add("garrison strength", marks.nameplate("Town", 0.225, False, 2, scale))
    add("Communist-held", marks.nameplate("Town", 0.225, True, 0, scale))
    add("move", lambda at: pen.line(line(at), style.SIDE[ALLIED], 0.085))
    add("flight or retreat", lambda at: pen.dashes(line(at), style.SIDE[ALLIED], 0.085))
    add("attack", lambda at: pen.polygon(star(at, 0.25, 0.165, 10), style.BLAST, style.INK, 0.016))
    add("bombardment", lambda at: pen.disc(at, 0.17, "#ff9d3b", style.INK, 0.025))
    add("arrival or sighting", lambda at: pen.disc(at, 0.2, None, style.SIDE[ALLIED], 0.05))
    for force in scenario.forces.values():
        face = counters.Face("", "", "infantry", "", force.colour, force.ink, False, "")
        add(force.name, counters.sprite((face,), scale * 0.75))
    add("face down", counters.sprite(counters.faces([Counter(COMMUNIST, None)], {}), scale * 0.75))

    rows = -(-len(entries) // 3)
    pitch = (pen.box[3] - 1.5) / rows
    spots = [(0.7 + 2.6 * (index // rows), 0.35 + pitch * (index % rows + 0.5)) for index in range(len(entries))]
    for (text, picture), at in zip(entries, spots, strict=True):
        pen.text((at[0] + 0.48, at[1]), text[0].upper() + text[1:], 0.28, anchor="lm", fit=1.75)
        if callable(picture):
            picture(at)
    pen.text((_WIDTH / 2, pen.box[3] - 0.85), board.map.art.key, 0.22, fit=7.8)
    pen.text((_WIDTH / 2, pen.box[3] - 0.45), board.map.art.credit, 0.18, style.FAINT, fit=7.8)
    sheet = Sheet(pen.finish(), pen.box, scale)
    for (_, picture), at in zip(entries, spots, strict=True):
        if not callable(picture):
            sheet.stamp(picture, at)
    return sheet.image


def trays(scenario: Scenario, view: View, box: Box, scale: float) -> Image.Image:
    """The off-map boxes, flowing left to right. Counters shrink if they would not otherwise fit."""
    pen = Pen((0, 0, box[2] - box[0], box[3] - box[1]), scale, style.PAPER, fine=1)
    pen.rectangle(pen.box, None, style.INK, 0.06)
    for size in (1.0, 0.85, 0.7, 0.55):
        pitch, x, y, bottom, layout = 0.78 * size, 0.25, 0.2, 0.2, []
        across = int((pen.box[2] - 0.7) / pitch)
        for tray in view.trays:
            width = max(min(across, len(tray.counters)) * pitch, pen.measure(tray.name, 0.34, "Bold")) + 0.2
            if x + width > pen.box[2] - 0.2:
                x, y = 0.25, bottom + 0.15
            height = 0.6 + pitch * -(-len(tray.counters) // across)
            layout.append((tray, (x, y, x + width, y + height)))
            x, bottom = x + width + 0.15, max(bottom, y + height)
        if bottom < pen.box[3]:
            break
    sheet = Sheet(pen.sheet, pen.box, scale)
    for tray, frame in layout:
        pen.rectangle(frame, "#e6dfc8", style.FAINT, 0.015)
        pen.text((frame[0] + 0.1, frame[1] + 0.28), tray.name, 0.34, weight="Bold", anchor="lm")
        for index, counter in enumerate(tray.counters):
            at = frame[0] + 0.1 + pitch * (index % across + 0.5), frame[1] + 0.52 + pitch * (index // across + 0.5)
            sheet.stamp(counters.sprite(counters.faces([counter], scenario.forces), scale * size), at)
    return sheet.image


def banner(left: str, right: str, width: int) -> Image.Image:
    """The strip that heads a close-up."""
    pen = Pen((0, 0, 1, 0.068), width, style.INK, fine=1)
    pen.text((0.018, 0.034), left, 0.04, style.PAPER, "Bold", "lm", fit=0.58)
    pen.text((0.982, 0.034), right, 0.036, style.PAPER, anchor="rm", fit=0.36)
    return pen.sheet
