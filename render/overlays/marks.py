"""What play adds to the map: arrows, battles, place names in their holder's colour, and a player's choices."""

import math
from functools import lru_cache
from itertools import pairwise

from PIL import Image

from engine.core.geometry.hexes import Grid, Hex, Point
from engine.core.side_names import USUAL, SideNames
from engine.core.sides import COMMUNIST, SIDES, Side, opponent
from engine.core.views import Mark, Marker, View
from render import style
from render.background.geography import NUMBER_SIZE, Name
from render.pen import Pen, around, star
from render.sheet import Sheet

_SHAFT, _CASING = 0.085, 0.14
_NUMBER_WIDTH = 0.38
_ARROWS = [(size, aside) for size in (0.16, 0.12, 0.08) for aside in (0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3)]
"""The sizes of an attack's arrowhead and its places along the hexside, from the best to the worst."""

BURST, LETTER = 0.54, 0.5
"""The sides of their pictures."""
TRAVEL = ("move", "flight", "retreat")

Tag = tuple[style.Words, style.Colour, style.Colour]
"""A word, its ground and its ink."""


def blows(view: View) -> dict[Hex, Mark]:
    """A hex has room for one result: its last attack's, or else its bombardment's."""
    return {mark.hexes[-1]: mark for kind in ("strike", "attack") for mark in view.marks if mark.kind == kind}


def result(mark: Mark) -> str:
    return mark.outcome or mark.label or "!"


def seized_colours(invader: Side, names: SideNames = USUAL) -> tuple[str, str]:
    """The edge and fill of a hex that the invader holds."""
    return style.on_paper(names.colour(invader)), names.colour(invader) + "28"


def trail(sheet: Sheet, grid: Grid, mark: Mark, names: SideNames = USUAL) -> None:
    """The path of a move, flight or retreat. It stops at the edge of its last hex, clear of the counter there."""
    points, colour = [grid.centre(hex) for hex in mark.hexes], names.colour(mark.side)
    if mark.kind == "flight":
        points = _arc(points[0], points[-1])
    else:
        points[-1] = towards(points[-1], points[-2], 0.6)
    if mark.kind == "move":
        for ink, width in ((style.ink_on(colour), _CASING), (colour, _SHAFT)):
            for a, b in pairwise(points):
                stroke = _stroke(round(b[0] - a[0], 2), round(b[1] - a[1], 2), ink, width, sheet.scale)
                sheet.stamp(stroke, ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2))
    else:
        dots = points if mark.kind == "flight" else [towards(points[0], points[1], step) for step in (0, 0.17, 0.34)]
        for point in dots:
            sheet.stamp(_dot(colour, sheet.scale), point)
    sheet.stamp(arrowhead(_angle(points[-2], points[-1]), colour, 0.2, sheet.scale, style.ink_on(colour)), points[-1])


def blow(sheet: Sheet, grid: Grid, mark: Mark, names: SideNames = USUAL) -> None:
    """An attack's arrowheads, each as large as it can be without covering any lettering."""
    target = grid.centre(mark.hexes[-1])
    for origin in map(grid.centre, mark.hexes[:-1] if sheet.shows(target) else ()):
        (x, y), angle = towards(target, origin, 0.5), _angle(origin, target)
        for size, aside in _ARROWS:
            head = arrowhead(angle, style.BLAST, size, sheet.scale, style.on_paper(names.colour(mark.side)))
            at = x - aside * math.sin(math.radians(angle)), y + aside * math.cos(math.radians(angle))
            if not sheet.would_cover(head, at):
                sheet.stamp(head, at)
                break


def ring(sheet: Sheet, grid: Grid, hex: Hex, colour: str, fill: str | None = None) -> None:
    if sheet.shows(grid.centre(hex)):
        sheet.stamp(outline(grid, colour, fill, sheet.scale), grid.centre(hex))


def place(
    sheet: Sheet,
    name: Name,
    marker: Marker | None,
    left: float = -math.inf,
    right: float = math.inf,
    invader: Side = COMMUNIST,
) -> None:
    """A place's name, kept between two edges."""
    seized, garrison = (marker.is_held_by(invader), marker.defence) if marker else (False, 0)
    left, right = max(left, name.box[0]), min(right, name.box[2])
    plate = nameplate(name.place.name, name.size, seized, garrison, sheet.scale, round(right - left, 3), invader)
    half = plate.width / sheet.scale / 2
    sheet.stamp(plate, (max(left + half, min(name.at[0], right - half)), name.at[1]))


def letter(sheet: Sheet, grid: Grid, hex: Hex, text: str, crowded: bool = False) -> None:
    """In the middle of a hex, or at its foot if it is `crowded`."""
    x, y = grid.centre(hex)
    sheet.stamp(lettered_disc(text, sheet.scale), (x, y + (0.42 if crowded else 0)))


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
    pen.disc((0, 0), 0.07, colour, style.ink_on(colour), 0.02)
    return pen.finish()


@lru_cache(maxsize=512)
def arrowhead(angle: int, colour: str, size: float, scale: float, edge: str = "#ffffff") -> Image.Image:
    pen, turn = Pen(around((0, 0), 0.3, 0.3), scale, fine=3), math.radians(angle)
    shape = ((1, 0), (-0.7, 0.85), (-0.35, 0), (-0.7, -0.85))
    turned = [(x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)) for x, y in shape]
    pen.polygon([(x * size, y * size) for x, y in turned], colour, edge, 0.025)
    return pen.finish()


@lru_cache(maxsize=16)
def burst(kind: str, scale: float) -> Image.Image:
    pen = Pen(around((0, 0), BURST / 2, BURST / 2), scale, fine=3)
    if kind == "strike":
        pen.line([(-0.25, 0), (0.25, 0)], style.INK, 0.03)
        pen.line([(0, -0.25), (0, 0.25)], style.INK, 0.03)
        pen.disc((0, 0), 0.17, style.BLOW[kind], style.INK, 0.025)
    else:
        pen.polygon(star((0, 0), 0.24, 0.15, 10), style.BLOW[kind], style.INK, 0.016)
    return pen.finish()


@lru_cache(maxsize=64)
def outline(grid: Grid, colour: str, fill: str | None, scale: float) -> Image.Image:
    pen = Pen(around(grid.centre(grid.hexes[0]), 0.62, 0.62), scale)
    pen.polygon(grid.corners(grid.hexes[0], 0.97), fill, colour, max(0.045, 2 / scale))
    return pen.finish()


@lru_cache(maxsize=1024)
def tab(number: str, tags: tuple[Tag, ...], room: float, height: float, scale: float) -> Image.Image:
    """A hex's number, letter and result, in a row. It is wide enough to hide the number printed under it."""
    whole, (start, *widths) = tab_widths(number, tags, room, height)
    pen = Pen((0, 0, whole, height), scale, fine=3)
    if number:
        pen.rectangle((0, 0, start - 0.004, height - 0.004), style.PAPER, style.FAINT, 0.006, 0.025)
        pen.text((start / 2, height / 2), number, NUMBER_SIZE)
    for (text, ground, ink), width in zip(tags, widths, strict=True):
        pen.rectangle((start, 0, start + width - 0.004, height - 0.004), ground, style.INK, 0.012, 0.025)
        pen.text((start + width / 2, height * 0.47), text, height, ink, "Bold", fit=width - 0.04, squeeze=0.75)
        start += width
    return pen.finish()


def tab_widths(number: str, tags: tuple[Tag, ...], room: float, height: float) -> tuple[float, list[float]]:
    """Of the whole tab, and then of its number and each tag."""
    start = _NUMBER_WIDTH if number else 0
    wanted = [max(height, style.width(text, height, "Bold") + 0.07) for text, _, _ in tags]
    share = min(room - 0.02 - start, max(_NUMBER_WIDTH - start, sum(wanted))) / (sum(wanted) or 1)
    return start + sum(wanted) * share, [start, *(each * share for each in wanted)]


@lru_cache(maxsize=256)
def nameplate(
    text: str,
    size: float,
    seized: bool,
    garrison: int,
    scale: float,
    room: float = math.inf,
    invader: Side = COMMUNIST,
    colours: tuple[str, str] | None = None,
) -> Image.Image:
    """A place's name, in the invader's colour if it is `seized`, and capped with the strength of its garrison.

    `colours` are the invader's and the garrison's, if they are not the usual ones.
    """
    seizing, guarding = colours or (style.SIDE[invader], style.SIDE[opponent(invader)])
    (width, cap), height = nameplate_widths(text, size, garrison, room), size
    pen = Pen((0, 0, width, height), scale, fine=3)
    ground, ink = (seizing, style.ink_on(seizing)) if seized else ("#fffdf5", style.INK)
    pen.rectangle((0, 0, width - 0.004, height - 0.004), ground, style.INK, 0.008, size * 0.2)
    pen.text(((width + cap) / 2, height * 0.47), text, size, ink, "Bold", fit=width - cap - 0.04, squeeze=0.72)
    if garrison:
        pen.rectangle((0, 0, cap, height - 0.004), guarding, radius=size * 0.2)
        pen.text((cap / 2, height / 2), str(garrison), size * 0.95, style.ink_on(guarding), "Bold", fit=cap)
    return pen.finish()


def plate_colours(invader: Side, names: SideNames) -> tuple[str, str] | None:
    return (names.colour(invader), names.colour(opponent(invader))) if any(map(names.own_colour, SIDES)) else None


def nameplate_widths(text: str, size: float, garrison: int, room: float) -> tuple[float, float]:
    """Of the whole plate, and of its cap."""
    cap = size * 0.75 if garrison else 0
    return min(room, style.width(text, size, "Bold") + cap + 0.06), cap


@lru_cache(maxsize=128)
def lettered_disc(text: str, scale: float) -> Image.Image:
    pen = Pen(around((0, 0), LETTER / 2, LETTER / 2), scale, fine=3)
    pen.disc((0, 0), 0.225, style.INK, "#ffffff", 0.025)
    pen.text((0, 0), text, 0.32, "#ffffff", "Bold", fit=0.34)
    return pen.finish()
