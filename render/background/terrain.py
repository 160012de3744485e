"""Paints the printed map: everything that no order can change."""

from itertools import pairwise
from random import Random

from PIL import Image

from engine.core.geometry.hexes import Hex, Point
from engine.core.setup import Art, Box, Terrain
from render import style
from render.background.geography import NUMBER_SIZE, Geography, runs_near, wander
from render.pen import Pen, around, overlap, star
from render.style import mix

_TINTS = {"town": style.TOWN, "village": style.TOWN, "base": style.BASE}
"""The ground under a place, by its symbol."""


def paint(geography: Geography, box: Box, scale: float) -> Image.Image:
    hexes = geography.hexes_in(box)
    pen = _sea(geography, box, scale)
    ground = Pen(box, scale, style.PAPER)
    _ground(ground, geography, hexes)
    _water_and_borders(ground, geography, hexes)
    pen.sheet.paste(ground.sheet, mask=land_mask(geography, box, scale))
    for shore in (*geography.land, *geography.lakes):
        for run in runs_near(box, [*shore, shore[0]]):
            pen.line(run, style.WATER, 0.022)
    _grid(pen, geography, hexes)
    for colour, width in ((style.PAPER, 0.095), (style.ROAD, 0.052)):
        for road in (run for whole in geography.roads for run in runs_near(box, whole)):
            pen.line(road, colour, width, round_ends=True)
    _captions(pen, geography)
    for hex in hexes:
        if hex in geography.board.places:
            place_symbol(pen, geography.grid.centre(hex), geography.board.places[hex].kind, geography.art)
        if hex in geography.board and (at := geography.number_at(hex)):
            halo = _colour(geography, hex)
            pen.text(at, hex, NUMBER_SIZE, style.INK if is_home(geography, hex) else style.FAINT, halo=halo)
    return pen.finish()


def _sea(geography: Geography, box: Box, scale: float) -> Pen:
    pen = Pen(box, scale, style.SEA)
    shores = [run for shore in geography.land for run in runs_near(box, [*shore, shore[0]])]
    for colour, width in zip(style.SHALLOWS, (0.9, 0.52, 0.22), strict=True):
        for shore in shores:
            for stretch in pairwise(shore):
                pen.line(stretch, colour, width, round_ends=True)
    return pen


def land_mask(geography: Geography, box: Box, scale: float) -> Image.Image | None:
    if not geography.land:
        return None
    pen = Pen(box, scale, "black")
    for outlines, colour in ((geography.land, "white"), (geography.lakes, "black")):
        for outline in outlines:
            pen.polygon(outline, colour)
    return pen.sheet.getchannel(0)


def is_home(geography: Geography, hex: Hex) -> bool:
    return geography.art.home in ("", geography.board.area[hex].country)


def _colour(geography: Geography, hex: Hex) -> str:
    board = geography.board
    if geography.is_sea(hex) and geography.land:
        # The true coast may run a little way into a sea hex.
        hex = next((near for near in geography.grid.neighbours(hex) if not geography.is_sea(near)), hex)
    if hex in board.places and (tint := _TINTS.get(geography.art.symbol_of(board.places[hex].kind))):
        return tint
    colour = board.terrain[hex].colour
    return colour if is_home(geography, hex) else mix(colour, "#e4e1da", 0.62)


def _ground(pen: Pen, geography: Geography, hexes: list[Hex]) -> None:
    board, grid = geography.board, geography.grid
    for hex in hexes:
        if len(grid.neighbours(hex)) < 6:
            pen.disc(grid.centre(hex), 1.3, _colour(geography, hex))
    for hex in hexes:
        pen.polygon(geography.patch(hex), _colour(geography, hex))
    for hex in hexes:
        terrain = board.terrain[hex]
        ink = (
            pattern_ink(terrain) if is_home(geography, hex) else mix(_colour(geography, hex), pattern_ink(terrain), 0.3)
        )
        pattern(pen, grid.centre(hex), terrain, ink, Random(int(hex)))


def pattern_ink(terrain: Terrain) -> str:
    return mix(
        terrain.colour,
        {"reeds": "#1f6b66", "trees": "#1d4a22", "scrub": "#3d6a2a"}.get(terrain.pattern, "#4d4a1e"),
        0.55,
    )


def pattern(pen: Pen, at: Point, terrain: Terrain, ink: str, rng: Random) -> None:
    """The symbols that tell one terrain from another without colour."""
    if terrain.pattern == "none":
        return
    for dx, dy in ((-0.22, -0.1), (0.2, -0.05), (-0.03, 0.24)):
        x, y, size = (
            at[0] + dx + rng.uniform(-0.05, 0.05),
            at[1] + dy + rng.uniform(-0.04, 0.04),
            rng.uniform(0.11, 0.16),
        )
        if terrain.pattern == "hills":
            peak, foot = (x, y - size * 0.9), y + size * 0.35
            pen.polygon([peak, (x + size * 1.2, foot), (x + size * 0.15, foot)], ink + "66")
            pen.line([(x - size * 1.2, foot), peak, (x + size * 1.2, foot)], ink, 0.018)
        elif terrain.pattern == "reeds":
            pen.line([(x - size, y), (x + size, y)], ink, 0.016)
            for lean in (-1, 0, 1):
                pen.line([(x + lean * 0.03, y), (x + lean * 0.08, y - 0.12 + 0.03 * abs(lean))], ink, 0.016)
        elif terrain.pattern == "scrub":
            pen.disc((x, y), size * 0.36, mix(terrain.colour, ink, 0.35), ink, 0.01)
        else:
            for aside, up in ((-0.07, 0), (0.06, 0), (0, 0.06)):
                pen.disc((x + aside, y - up), size * 0.55, mix(terrain.colour, ink, 0.45), ink, 0.012)


def _water_and_borders(pen: Pen, geography: Geography, hexes: list[Hex]) -> None:
    board, grid = geography.board, geography.grid
    sides = [(a, b) for a in hexes for b in grid.neighbours(a) if a < b]
    for a, b in sides:
        if (a, b) in board.rivers:
            pen.line(wander(*grid.hexside(a, b)), "#d5ecf5", 0.15, round_ends=True)
    for a, b in sides:
        if (a, b) in board.rivers:
            pen.line(wander(*grid.hexside(a, b)), style.WATER, 0.085, round_ends=True)
    for a, b in sides:
        if board.area[a] != board.area[b] and not geography.is_sea(a) and not geography.is_sea(b):
            border(pen, wander(*grid.hexside(a, b)), board.area[a].country != board.area[b].country)


def border(pen: Pen, points: list[Point], national: bool) -> None:
    if national:
        pen.line(points, style.FRONTIER + "30", 0.17)
        pen.line(points[:5], style.FRONTIER, 0.05)
        pen.disc(points[6], 0.03, style.FRONTIER)
    else:
        pen.line(points, style.REGION + "38", 0.12)
        pen.dashes(points, style.REGION, 0.035)


def _grid(pen: Pen, geography: Geography, hexes: list[Hex]) -> None:
    board, grid = geography.board, geography.grid
    for hex in hexes:
        if hex in board:
            near = grid.neighbours(hex)
            sides = [grid.hexside(hex, each) for each in near if each > hex or each not in board]
            for side in sides + (grid.border(hex, near) if len(near) < 6 else []):
                pen.line(side, "#4a443070", 0.014)


def _captions(pen: Pen, geography: Geography) -> None:
    near = pen.box[0] - 4, pen.box[1] - 1, pen.box[2] + 4, pen.box[3] + 1
    for caption in geography.captions:
        if not overlap(near, around(caption.at, 0, 0)):
            continue
        at = geography.between_numbers(caption.at)
        if caption.style == "country":
            pen.text(at, " ".join(caption.text), 0.52, "#8d8577", "Bold")
        elif caption.style == "water":
            pen.text(at, caption.text, 0.48, style.WATER, "Italic")
        else:
            pen.text(at, caption.text, 0.24, "#4b4a33", "Italic", halo="#f2edd6")
    for area in geography.labelled:
        if area.label and overlap(near, around(area.label, 0, 0)):
            pen.text(
                geography.between_numbers(area.label), area.name.upper(), 0.3, style.REGION, "Bold", halo="#f2edd6"
            )


def place_symbol(pen: Pen, at: Point, kind: str, art: Art | None = None) -> None:
    (x, y), symbol = at, (art or Art()).symbol_of(kind)
    if symbol == "town":
        pen.disc(at, 0.17, style.PAPER, style.INK, 0.035)
        pen.disc(at, 0.085, style.INK)
    elif symbol == "base":
        pen.rectangle(around(at, 0.16, 0.16), style.PAPER, style.INK, 0.035)
        pen.polygon([(x, y - 0.09), (x + 0.09, y + 0.08), (x - 0.09, y + 0.08)], style.INK)
    elif symbol == "red-star":
        pen.disc(at, 0.24, style.PAPER, style.RED, 0.045)
        pen.polygon(star(at, 0.18, 0.07), style.RED)
    elif symbol == "helipad":
        pen.disc(at, 0.17, style.PAPER, style.INK, 0.025)
        pen.text(at, "H", 0.24, style.INK, "Bold")
    else:
        pen.disc(at, 0.11, style.PAPER, style.INK, 0.035)
