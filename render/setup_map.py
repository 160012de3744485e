"""A scenario before it is played: who starts where, the set-up zones, and where later units come on."""

import math
import textwrap
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, islice
from string import ascii_uppercase
from typing import NamedTuple

from PIL import Image, ImageChops

from engine.core.geometry.hexes import Grid, Hex
from engine.core.scenario import Scenario, describe_start
from engine.core.side_names import SideNames
from engine.core.text import clipped, counted
from engine.core.views import View
from render import framing, style
from render.maps import Atlas, Highlights
from render.overlays import legend
from render.pen import Pen, stacked
from render.sheet import Sheet

_ZONE_COLOURS = ("#d55e00", "#7b3294", "#007a5a", "#c2185b", "#005f9e", "#8a6d00")
_MARKS = (*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase))
"""Letters, since a number would be taken for a turn."""
_MOST_LINES, _MOST_UNITS, _MOST_SIGNS = 26, 8, 42
_WIDTH, _TYPE, _LEADING = 390, 13, 17
"""The key's, in the pixels of a phone's screen."""
_WIDEST_KEY = 1400
"""In pixels. A map that is wider has to be zoomed anyway, so its key does not grow with it."""


class Start(NamedTuple):
    """Some units that set up in one zone, or come on alike."""

    mark: str
    words: str
    hexes: tuple[Hex, ...]
    colour: str
    is_zone: bool


def starts(scenario: Scenario, entries: Mapping[str, Sequence[Hex]]) -> list[Start]:
    """Zones, and then entries. Units that come on at the same hexes share a letter, whatever their turn."""
    zones: dict[tuple[Hex, ...], list[str]] = {}
    gates: dict[tuple[Hex, ...], dict[str, list[str]]] = {}
    for id, unit in sorted(scenario.units.items(), key=lambda each: each[1].turn):
        if id in scenario.zones:
            zones.setdefault(scenario.zones[id], []).append(id)
        elif entries.get(id) and id not in scenario.fixed:
            gates.setdefault(tuple(entries[id]), {}).setdefault(describe_start(scenario, unit), []).append(id)
    found, marks = [], iter(_MARKS)
    for n, (hexes, ids) in enumerate(list(zones.items())[:_MOST_LINES]):
        words = f"{_labels(ids)}: {describe_start(scenario, scenario.units[ids[0]])}"
        found.append(Start(next(marks), words, hexes, _ZONE_COLOURS[n % len(_ZONE_COLOURS)], True))
    for mark, (hexes, waves) in zip(marks, list(gates.items())[:_MOST_LINES], strict=False):
        side = scenario.side_of[next(iter(waves.values()))[0]]
        colour = style.on_paper(SideNames.of(scenario.setup).colour(side))
        found += (Start(mark, f"{_labels(ids)}: {when}", hexes, colour, False) for when, ids in list(waves.items())[:6])
    return found


def _labels(ids: Sequence[str]) -> str:
    more = f" and {len(ids) - _MOST_UNITS} more" if ids[_MOST_UNITS:] else ""
    return ", ".join(map(str.upper, ids[:_MOST_UNITS])) + more


def draw(view: View, found: Sequence[Start], maps: Atlas) -> Image.Image:
    """`view` is the umpire's, as the game opens."""
    sheet, grid, scenario = maps.ground.blank(), maps.grid, maps.scenario
    is_small = sheet.image.width * sheet.image.height < 2_000_000
    pen, letters = Pen(sheet.box, sheet.scale, fine=2 if is_small else 1), dict[Hex, str]()
    busy = {*scenario.board.places, *(each.hex for each in view.counters if each.hex)}
    zoned: set[Hex] = set()
    zones = sorted((each for each in found if each.is_zone), key=lambda each: -len(each.hexes))
    for n, zone in enumerate(zones):
        _outline(pen, grid, zone, 0.13 + 0.1 * (n % 3))
    for each in sorted(dict.fromkeys(each._replace(words="") for each in found), key=lambda each: len(each.hexes)):
        is_area = each.is_zone or len(each.hexes) > 12
        if is_area and not each.is_zone:
            _outline(pen, grid, each, 0.13)
        for hex in [_heart(grid, each.hexes, {*busy, *letters}, zoned)] if is_area else each.hexes:
            letters[hex] = f"{letters[hex]},{each.mark}" if hex in letters else each.mark
            if not is_area:
                pen.polygon(grid.corners(hex), None, each.colour, 0.06)
        zoned.update(each.hexes)
    _under_the_print(sheet.image, pen.finish())
    maps.overlay(sheet, view, Highlights(lettered=letters))
    left, top, right, bottom = (round((edge - sheet.box[n % 2]) * sheet.scale) for n, edge in enumerate(maps.bounds))
    image = sheet.image.crop((left, top, right, bottom))
    if image.width < 2 * _WIDTH:
        image = image.resize((2 * _WIDTH, round(image.height * 2 * _WIDTH / image.width)), Image.Resampling.LANCZOS)
    title = f"{scenario.setup.title} · {scenario.setup.map.name} · {counted(scenario.setup.turns, 'turn')}"
    keys = [_key(found, image.width)] if found else []
    return stacked(_heading(title, image.width), image, *keys, _signs(scenario, image.width))


def _outline(pen: Pen, grid: Grid, zone: Start, inset: float) -> None:
    """Each zone's edge lies inside it, clear of any river, and not all as far, so that two alike can be told."""
    inside = set(zone.hexes)
    for hex in zone.hexes:
        x, y = grid.centre(hex)
        for side in grid.border(hex, inside):
            pen.line([(a + (x - a) * inset, b + (y - b) * inset) for a, b in side], zone.colour, 0.04, round_ends=True)


def _under_the_print(image: Image.Image, lines: Image.Image) -> None:
    """Hex numbers and names stay on top."""
    pale = image.convert("L").point(lambda grey: max(0, min(255, (grey - 110) * 5)))
    image.paste(lines, mask=ImageChops.multiply(lines.getchannel("A"), pale))


def _heart(grid: Grid, hexes: Collection[Hex], taken: Collection[Hex], zoned: Collection[Hex]) -> Hex:
    """Near the middle and, if it can be, clear of counters, places and smaller zones."""
    middle = framing.middle(grid, hexes)
    return min(hexes, key=lambda hex: (hex in taken, hex in zoned, math.dist(grid.centre(hex), middle)))


def _scale(width: int) -> float:
    return min(width, _WIDEST_KEY) / _WIDTH


def _heading(title: str, width: int) -> Image.Image:
    pen = Pen((0, 0, width / _scale(width), 26), _scale(width), style.INK, fine=1)
    pen.text((8, 13), title, 16, style.PAPER, "Bold", "lm", fit=pen.box[2] - 16)
    return pen.sheet


def _key(found: Sequence[Start], width: int) -> Image.Image:
    room = width / _scale(width)
    wrapped = [textwrap.wrap(clipped(each.words, 240), int((room - 40) / 5.9)) for each in found]
    pen = Pen(
        (0, 0, room, 10 + sum(_LEADING * len(lines) + 4 for lines in wrapped)), _scale(width), style.PAPER, fine=1
    )
    y = 15.0
    for each, lines in zip(found, wrapped, strict=True):
        pen.disc((16, y), 8.5, style.INK, each.colour, 2.5)
        pen.text((16, y), each.mark, 11, "#ffffff", "Bold")
        for line in lines:
            pen.text((31, y), line, _TYPE, anchor="lm", fit=room - 38)
            y += _LEADING
        y += 4
    return pen.sheet


def _signs(scenario: Scenario, width: int) -> Image.Image:
    """The terrain, the places and the forces."""
    scale = _scale(width)
    board, size = scenario.board, 46 * scale
    unused = {kind.name for kind in board.map.terrain.values()} | {force.name for force in scenario.forces.values()}
    unused -= {board.terrain[hex].name for hex in board.neighbours}
    unused -= {scenario.forces[unit.force].name for unit in scenario.units.values()}
    if len({board.area[hex].country for hex in board.neighbours}) < 2:
        unused |= {"frontier", *(["area border"] if len(board.map.areas) < 2 else [])}
    every = chain(legend.ground(scenario, size), legend.forces(scenario, size))
    signs = list(islice((sign for sign in every if sign[0] not in unused), _MOST_SIGNS))
    room = width / scale
    columns = int(room // 125)
    spots = [(20 + room / columns * (n % columns), 16 + 23 * (n // columns)) for n in range(len(signs))]
    pen = Pen((0, 0, room, spots[-1][1] + 16), scale, style.PAPER, fine=1)
    pen.line([(8, 1), (room - 8, 1)], style.FAINT, 0.5)
    for (name, _), (x, y) in zip(signs, spots, strict=True):
        pen.text((x + 18, y), name[:1].upper() + name[1:], _TYPE - 1, anchor="lm", fit=room / columns - 40)
    sheet = Sheet(pen.sheet, pen.box, scale)
    for (_, picture), at in zip(signs, spots, strict=True):
        sheet.stamp(picture, at)
    return sheet.image
