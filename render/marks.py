"""What play adds to the map: arrows, battles, place names in their holder's colour, and a player's choices."""

import math
from functools import lru_cache
from itertools import pairwise

from PIL import Image

from engine.core.hexes import Grid, Hex, Point
from engine.core.sides import ALLIED, COMMUNIST
from engine.core.views import Mark, Marker, View
from render import style
from render.geography import Name
from render.pen import Pen, around, star
from render.sheet import Sheet

_SHAFT, _CASING = 0.085, 0.14

TRAVEL = ("move", "flight", "retreat")


def blows(view: View) -> dict[Hex, Mark]:
    """A hex has room for one result: its last attack's, or else its bombardment's."""
    return {mark.hexes[-1]: mark for kind in ("strike", "attack") for mark in view.marks if mark.kind == kind}


def result(mark: Mark) -> str:
    return mark.outcome or mark.label or "!"


def trail(sheet: Sheet, grid: Grid, mark: Mark) -> None:
    """The path of a move, flight or retreat. It stops at the edge of its last hex, clear of the counter there."""
    points, colour = [grid.centre(hex) for hex in mark.hexes], style.SIDE[mark.side]
    if mark.kind == "flight":
        points = _arc(points[0], points[-1])
    else:
        points[-1] = towards(points[-1], points[-2], 0.55)
    if mark.kind == "move":
        for ink, width in (("#ffffff", _CASING), (colour, _SHAFT)):
            for a, b in pairwise(points):
                stroke = _stroke(round(b[0] - a[0], 2), round(b[1] - a[1], 2), ink, width, sheet.scale)
                sheet.stamp(stroke, ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2))
    else:
        dots = points if mark.kind == "flight" else [towards(points[0], points[1], step) for step in (0, 0.17, 0.34)]
        for point in dots:
            sheet.stamp(_dot(colour, sheet.scale), point)
    sheet.stamp(_head(_angle(points[-2], points[-1]), colour, 0.2, sheet.scale), points[-1])


def blow(sheet: Sheet, grid: Grid, mark: Mark) -> None:
    """An attack's arrows, and the burst that carries its result."""
    target = grid.centre(mark.hexes[-1])
    for origin in map(grid.centre, mark.hexes[:-1]):
        sheet.stamp(
            _head(_angle(origin, target), style.SIDE[mark.side], 0.13, sheet.scale), towards(origin, target, 0.5)
        )
    label = mark.label if len(mark.label) <= 5 else "!"
    sheet.stamp(_burst(label, mark.kind == "strike", sheet.scale), (target[0], target[1] + 0.5))


def ring(sheet: Sheet, grid: Grid, hex: Hex, colour: str, fill: str | None = None) -> None:
    x, y = grid.centre(hex)
    corners = tuple((round(cx - x, 3), round(cy - y, 3)) for cx, cy in grid.corners(hex, 0.97))
    sheet.stamp(_ring(corners, colour, fill, sheet.scale), (x, y))


def place(sheet: Sheet, name: Name, marker: Marker | None) -> None:
    seized = bool(marker and marker.side == COMMUNIST)
    defence = marker.defence if marker else 0
    sheet.stamp(nameplate(name.place.name, name.size, seized, defence, sheet.scale), name.at)


def letter(sheet: Sheet, grid: Grid, hex: Hex, text: str, crowded: bool) -> None:
    """In the middle of an empty hex, and at the foot of one whose counters must stay in view."""
    x, y = grid.centre(hex)
    sheet.stamp(_letter(text, sheet.scale), (x, y + 0.42 * crowded))


def towards(a: Point, b: Point, length: float) -> Point:
    share = length / (math.dist(a, b) or 1)
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def _angle(a: Point, b: Point) -> int:
    return round(math.degrees(math.atan2(b[1] - a[1], b[0] - a[0])) / 5) * 5


def _arc(a: Point, b: Point) -> list[Point]:
    count = max(4, round(math.dist(a, b) / 0.22))
    dx, dy = b[0] - a[0], b[1] - a[1]
    bows = ((t, 0.12 * math.sin(math.pi * t)) for t in (step / count for step in range(count - 1)))
    return [(a[0] + dx * t + dy * bow, a[1] + dy * t - dx * bow) for t, bow in bows]


@lru_cache(maxsize=256)
def _stroke(dx: float, dy: float, colour: str, width: float, scale: float) -> Image.Image:
    pen = Pen(around((0, 0), abs(dx) / 2 + width, abs(dy) / 2 + width), scale, fine=3)
    pen.line([(-dx / 2, -dy / 2), (dx / 2, dy / 2)], colour, width, round_ends=True)
    return pen.finish()


@lru_cache(maxsize=16)
def _dot(colour: str, scale: float) -> Image.Image:
    pen = Pen(around((0, 0), 0.09, 0.09), scale, fine=3)
    pen.disc((0, 0), 0.07, colour, "#ffffff", 0.02)
    return pen.finish()


@lru_cache(maxsize=512)
def _head(angle: int, colour: str, size: float, scale: float) -> Image.Image:
    pen, turn = Pen(around((0, 0), 0.3, 0.3), scale, fine=3), math.radians(angle)
    shape = ((1, 0), (-0.7, 0.85), (-0.35, 0), (-0.7, -0.85))
    turned = [(x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)) for x, y in shape]
    pen.polygon([(x * size, y * size) for x, y in turned], colour, "#ffffff", 0.025)
    return pen.finish()


@lru_cache(maxsize=128)
def _burst(label: str, from_afar: bool, scale: float) -> Image.Image:
    pen = Pen(around((0, 0), 0.27, 0.27), scale, fine=3)
    if from_afar:
        pen.line([(-0.25, 0), (0.25, 0)], style.INK, 0.03)
        pen.line([(0, -0.25), (0, 0.25)], style.INK, 0.03)
        pen.disc((0, 0), 0.17, "#ff9d3b", style.INK, 0.025)
    else:
        pen.polygon(star((0, 0), 0.22, 0.15, 10), style.BLAST, style.INK, 0.016)
    pen.text((0, 0), label, 0.2, style.INK, "Bold", fit=0.32)
    return pen.finish()


@lru_cache(maxsize=32)
def _ring(corners: tuple[Point, ...], colour: str, fill: str | None, scale: float) -> Image.Image:
    pen = Pen(around((0, 0), 0.62, 0.62), scale)
    pen.polygon(corners, fill, colour, 0.045)
    return pen.finish()


@lru_cache(maxsize=256)
def nameplate(text: str, size: float, seized: bool, garrison: int, scale: float) -> Image.Image:
    """A place's name, red if the Communist holds it, and capped with the strength of a garrison that stands."""
    cap = size * 0.75 if garrison else 0
    half = (style.font(100, "Bold").getlength(text) / 100 * size + cap) / 2 + 0.035
    pen = Pen(around((0, 0), half + 0.03, size), scale, fine=3)
    ground, ink = (style.SIDE[COMMUNIST], "#ffffff") if seized else ("#fffdf5", style.INK)
    pen.rectangle(around((0, 0), half, size * 0.53), ground, style.INK, 0.008, size * 0.3)
    pen.text((cap / 2, 0), text, size, ink, "Bold")
    if garrison:
        pen.rectangle((-half, -size * 0.53, cap - half, size * 0.53), style.SIDE[ALLIED], radius=size * 0.3)
        pen.text((cap / 2 - half, 0), str(garrison), size * 0.95, "#ffffff", "Bold", fit=cap)
    return pen.finish()


@lru_cache(maxsize=128)
def _letter(text: str, scale: float) -> Image.Image:
    pen = Pen(around((0, 0), 0.36, 0.36), scale, fine=3)
    radius = min(0.27, 26 / scale)
    pen.disc((0, 0), radius, "#ffffff", style.INK, 0.03)
    pen.text((0, 0), text, radius * 1.5, style.INK, "Bold")
    return pen.finish()
