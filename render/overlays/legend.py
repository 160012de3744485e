"""What every sign on the map means."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from random import Random
from textwrap import wrap

from PIL import Image

from engine.core.geometry.hexes import Point
from engine.core.scenario import Scenario
from engine.core.side_names import SideNames
from engine.core.sides import Side, opponent
from engine.core.text import clipped
from engine.core.views import GUESS, UNFOUGHT, Conventions, Counter
from render import style
from render.background import terrain
from render.overlays import counters, marks
from render.pen import Pen, around
from render.sheet import Sheet

Entry = tuple[str, Image.Image]

_COLUMNS, _MOST_ENTRIES = 4, 120


def draw(pen: Pen, scale: float, scenario: Scenario, notes: Sequence[str], conventions: Conventions) -> Image.Image:
    """`notes` are the conditions that counters on the map are flagged with."""
    art, (width, height) = scenario.board.map.art, pen.box[2:]
    names = SideNames.of(scenario.setup)
    every = chain(
        ground(scenario, scale),
        _play(scenario, conventions.invader, scale, names),
        _counters(scenario, notes, conventions.hider, scale, names),
    )
    entries, key = list(islice(every, _MOST_ENTRIES)), wrap(art.key[:400], 100)[:3]
    rows = math.ceil(len(entries) / _COLUMNS)
    pitch, column = (height - 0.95 - 0.28 * len(key)) / rows, (width - 0.4) / _COLUMNS
    spots = [(0.55 + column * (index // rows), 0.28 + pitch * (index % rows + 0.5)) for index in range(len(entries))]
    for (text, _), at in zip(entries, spots, strict=True):
        pen.text((at[0] + 0.36, at[1]), text[0].upper() + text[1:], 0.24, anchor="lm", fit=column - 0.7, squeeze=0.8)
    for index, line in enumerate(reversed(key)):
        pen.text((width / 2, height - 0.68 - 0.28 * index), line, 0.22, fit=width - 0.6)
    pen.text((width / 2, height - 0.36), clipped(art.credit, 300), 0.18, style.FAINT, fit=width - 0.6)
    sheet = Sheet(pen.finish(), pen.box, scale)
    for (_, picture), at in zip(entries, spots, strict=True):
        sheet.stamp(picture, at)
    return sheet.image


def _sketched(scale: float, paint: Callable[[Pen, list[Point]], None]) -> Image.Image:
    pen = Pen(around((0, 0), 0.3, 0.18), scale, style.PAPER)
    paint(pen, [(-0.28 + 0.07 * step, 0) for step in range(9)])
    return pen.finish()


def ground(scenario: Scenario, scale: float) -> Iterator[Entry]:
    board = scenario.board
    for kind in board.map.terrain.values():
        if kind.in_play:
            swatch = Pen(around((0, 0), 0.42, 0.4), scale * 0.5, kind.colour)
            terrain.pattern(swatch, (0, 0), kind, terrain.pattern_ink(kind), Random(1))
            swatch.rectangle(swatch.box, None, style.FAINT, 0.03)
            yield kind.name, swatch.finish()
    for name in dict.fromkeys(place.kind for place in board.places.values()):
        symbol = Pen(around((0, 0), 0.3, 0.3), scale * 0.85)
        terrain.place_symbol(symbol, (0, 0), name, board.map.art)
        yield name, symbol.finish()
    yield "road", _sketched(scale, lambda pen, line: pen.line(line, style.ROAD, 0.06))
    yield "river", _sketched(scale, lambda pen, line: pen.line(line, style.WATER, 0.09))
    yield "area border", _sketched(scale, lambda pen, line: terrain.border(pen, line, False))
    yield "frontier", _sketched(scale, lambda pen, line: terrain.border(pen, line, True))


def _play(scenario: Scenario, invader: Side, scale: float, names: SideNames) -> Iterator[Entry]:
    grid, colour = scenario.board.grid, style.on_paper(names.colour(opponent(invader)))
    held, plate = f"{names.adjective(invader)}-held", marks.plate_colours(invader, names)
    yield "number of the hex", marks.tab("0101", (), 0.6, 0.2, scale * 1.2)
    if scenario.board.map.art.garrisons:
        yield "garrison strength", marks.nameplate("Town", 0.2, False, 2, scale, invader=invader, colours=plate)
    yield held, marks.nameplate("Town", 0.2, True, 0, scale, invader=invader, colours=plate)
    yield held, marks.outline(grid, *marks.seized_colours(invader, names), scale * 0.4)
    yield "arrival or sighting", marks.outline(grid, colour, None, scale * 0.4)
    yield "move", _sketched(scale, lambda pen, line: pen.line(line, colour, 0.085))
    yield "flight or retreat", _sketched(scale, lambda pen, line: pen.dashes(line, colour, 0.085))
    yield "attacked from here", marks.arrowhead(0, style.BLAST, 0.18, scale, colour)
    for kind, name in (("attack", "attack"), ("strike", "bombardment")):
        yield name, marks.burst(kind, scale * 0.8)
        yield "its result", marks.tab("", (("result", style.BLOW[kind], style.INK),), 0.6, 0.22, scale)
    yield "not yet fought", marks.tab("", ((UNFOUGHT, style.BLAST, style.INK),), 0.6, 0.22, scale)


def forces(scenario: Scenario, scale: float) -> Iterator[Entry]:
    for force in scenario.forces.values():
        face = counters.Face("", "", "infantry", "", force.colour, force.ink, False, "")
        yield force.name, counters.sprite((face,), scale * 0.55)


def _counters(scenario: Scenario, notes: Sequence[str], hider: Side, scale: float, names: SideNames) -> Iterator[Entry]:
    yield from forces(scenario, scale)
    yield "face down", counters.sprite(counters.faces([Counter(hider, None)], {}, names), scale * 0.55)
    plain = counters.Face("", "", "infantry", "", *style.back(names, hider), True, "")
    yield "hidden from enemy", counters.sprite((plain,), scale * 0.55)
    for note in notes:
        yield "a guess" if note == GUESS else note, counters.flag(counters.letter_of(note), scale * 1.5)
    for name in dict.fromkeys(unit.symbol for unit in scenario.units.values()):
        pen = Pen(around((0, 0), 0.24, 0.16), scale, fine=3)
        counters.symbol(pen, plain._replace(symbol=name, colour=style.PAPER, ink=style.INK), around((0, 0), 0.22, 0.14))
        yield name.replace("-", " "), pen.finish()
