"""A scenario before it is played: who starts where, the set-up zones, and where later units come on."""

import math
import textwrap
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from engine.core.geometry.hexes import Grid, Hex
from engine.core.scenario import Scenario, describe_start
from engine.core.side_names import SideNames
from engine.core.text import clipped, counted
from engine.core.views import View
from render import framing, style
from render.maps import Atlas, Highlights
from render.pen import Pen, stacked

_ZONE_COLOURS = ("#d55e00", "#7b3294", "#007a5a", "#c2185b", "#005f9e", "#8a6d00")
_MOST_LINES, _MOST_UNITS, _MOST_TINTED = 26, 8, 40
_WIDTH, _TYPE, _LEADING = 390, 13, 17
"""The key's, in the pixels of a phone's screen."""
_WIDEST_KEY = 1400
"""In pixels. A map that is wider has to be zoomed anyway, so its key does not grow with it."""


class Start(NamedTuple):
    """Some units that set up in one zone, or come on alike."""

    mark: str
    """A letter for a zone, and a number for entries."""
    words: str
    hexes: tuple[Hex, ...]
    colour: str

    @property
    def is_zone(self) -> bool:
        return self.mark.isalpha()


def starts(scenario: Scenario, entries: Mapping[str, Sequence[Hex]]) -> list[Start]:
    """Zones, and then entries. Units that come on at the same hexes share a number, whatever their turn."""
    zones: dict[tuple[Hex, ...], list[str]] = {}
    gates: dict[tuple[Hex, ...], dict[str, list[str]]] = {}
    for id, unit in sorted(scenario.units.items(), key=lambda each: each[1].turn):
        if id in scenario.zones:
            zones.setdefault(scenario.zones[id], []).append(id)
        elif entries.get(id) and id not in scenario.fixed:
            gates.setdefault(tuple(entries[id]), {}).setdefault(describe_start(scenario, unit), []).append(id)
    found = []
    for n, (hexes, ids) in enumerate(list(zones.items())[:_MOST_LINES]):
        words = f"{_labels(ids)}: {describe_start(scenario, scenario.units[ids[0]])}"
        found.append(Start(chr(ord("A") + n), words, hexes, _ZONE_COLOURS[n % len(_ZONE_COLOURS)]))
    for n, (hexes, waves) in enumerate(list(gates.items())[:_MOST_LINES], 1):
        side = scenario.side_of[next(iter(waves.values()))[0]]
        colour = style.on_paper(SideNames.of(scenario.setup).colour(side))
        found += (Start(str(n), f"{_labels(ids)}: {when}", hexes, colour) for when, ids in list(waves.items())[:6])
    return found


def _labels(ids: Sequence[str]) -> str:
    more = f" and {len(ids) - _MOST_UNITS} more" if ids[_MOST_UNITS:] else ""
    return ", ".join(map(str.upper, ids[:_MOST_UNITS])) + more


def draw(view: View, found: Sequence[Start], maps: Atlas) -> Image.Image:
    """`view` is the umpire's, as the game opens."""
    sheet, grid, scenario = maps.ground.blank(), maps.grid, maps.scenario
    pen, letters = Pen(sheet.box, sheet.scale, fine=1), dict[Hex, str]()
    busy = {*scenario.board.places, *(each.hex for each in view.counters if each.hex)}
    zones = sorted((each for each in found if each.is_zone), key=lambda each: -len(each.hexes))
    for zone in zones:
        for hex in zone.hexes if len(zone.hexes) <= _MOST_TINTED else ():
            pen.polygon(grid.corners(hex), zone.colour + "28")
    for n, zone in enumerate(zones):
        _outline(pen, grid, zone, 0.11 * (n % 3))
    for each in sorted(dict.fromkeys(each._replace(words="") for each in found), key=lambda each: len(each.hexes)):
        is_area = each.is_zone or len(each.hexes) > 12
        if is_area and not each.is_zone:
            _outline(pen, grid, each, 0)
        for hex in [_heart(grid, each.hexes, {*busy, *letters})] if is_area else each.hexes:
            letters[hex] = f"{letters[hex]},{each.mark}" if hex in letters else each.mark
            if not is_area:
                pen.polygon(grid.corners(hex, 0.93), None, each.colour, 0.07)
    sheet.image.paste(pen.sheet, mask=pen.sheet)
    maps.overlay(sheet, view, Highlights(lettered=letters))
    left, top, right, bottom = (round((edge - sheet.box[n % 2]) * sheet.scale) for n, edge in enumerate(maps.bounds))
    image = sheet.image.crop((left, top, right, bottom))
    if image.width < 2 * _WIDTH:
        image = image.resize((2 * _WIDTH, round(image.height * 2 * _WIDTH / image.width)), Image.Resampling.LANCZOS)
    title = f"{scenario.setup.title} · {scenario.setup.map.name} · {counted(scenario.setup.turns, 'turn')}"
    return stacked(_heading(title, image.width), image, *([_key(found, image.width)] if found else []))


def _outline(pen: Pen, grid: Grid, zone: Start, inset: float) -> None:
    """Each zone's edge lies a little inside it, and not all by as much, so that those which coincide can be told."""
    inside = set(zone.hexes)
    for hex in zone.hexes:
        x, y = grid.centre(hex)
        for near in grid.neighbours(hex):
            if near not in inside:
                ends = [(a + (x - a) * inset, b + (y - b) * inset) for a, b in grid.hexside(hex, near)]
                pen.line(ends, zone.colour, 0.05, round_ends=True)


def _heart(grid: Grid, hexes: Collection[Hex], busy: Collection[Hex]) -> Hex:
    middle = framing.middle(grid, hexes)
    return min(hexes, key=lambda hex: (hex in busy, math.dist(grid.centre(hex), middle)))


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
