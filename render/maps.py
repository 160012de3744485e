"""A View in, a picture out."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from io import BytesIO
from tempfile import TemporaryFile

from PIL import Image

from engine.core.geometry.hexes import Hex
from engine.core.scenario import Scenario
from engine.core.setup import Box, canonical
from engine.core.views import View
from render import framing, situation, style
from render.background.geography import Geography, Name, bounds_of, names_of
from render.background.ground import CLOSE, Ground, ground_of
from render.background.ground import WHOLE as WHOLE
from render.overlays import boxes, headings, marks, stacks
from render.pen import middle, stacked
from render.sheet import Sheet


@dataclass(frozen=True)
class Highlights:
    """A player's choices: hexes that are open, hexes picked out by letter, and the hexes in hand."""

    shaded: Collection[Hex] = ()
    lettered: Mapping[Hex, str] = field(default_factory=dict)
    chosen: Collection[Hex] = ()


_PLAIN = Highlights()
_WIDEST_CLOSE = 9
"""In hexes. A wider view is cut from the whole map."""


class Atlas:
    """Draws one scenario's maps. Play is stamped on a copy of the printed map."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.grid = scenario, scenario.board.grid
        self.bounds = bounds_of(self.grid, scenario.board.hexes)

    @cached_property
    def _map(self) -> str:
        return canonical(self.scenario.board.map)

    @cached_property
    def names(self) -> list[Name]:
        return names_of(self.scenario.board)

    @property
    def ground(self) -> Ground:
        """It is looked up each time, so that a map which has gone out of use can be forgotten."""
        return ground_of(self._map, built_in=self.scenario.setup.is_built_in)

    @property
    def geography(self) -> Geography:
        return self.ground.geography

    def whole(self, view: View, heading: str = "") -> Image.Image:
        sheet, box = self.ground.blank(), self.geography.art.status_box
        if legend := self.geography.art.legend_box:
            sheet.stamp(_legend(self.scenario, view, legend, sheet.scale), middle(legend))
        self.overlay(sheet, view, _PLAIN)
        if not box:
            return _headed(sheet.image, view, heading, headings.whose(view))
        if trays := self.geography.art.trays_box:
            sheet.stamp(boxes.trays(self.scenario, view, trays, sheet.scale), middle(trays))
        sheet.stamp(boxes.status(self.scenario, view, heading or view.heading, box, sheet.scale), middle(box))
        return sheet.image

    def situation(self, view: View, heading: str = "") -> Image.Image:
        """The state of play at a glance, for a phone."""
        return situation.draw(self.scenario, self.ground, view, heading or view.heading)

    def frame(self, view: View, hexes: Collection[Hex], *, tight: bool = False) -> Box:
        """The part of the map that a close-up shows. A `tight` one is for a scene, and takes in its attackers."""
        hexes = framing.with_attackers(view, hexes) if tight else hexes
        return framing.frame(self.grid, hexes, self.bounds, tight=tight)

    def close_up(
        self,
        view: View,
        hexes: Collection[Hex],
        heading: str = "",
        highlights: Highlights = _PLAIN,
        *,
        tight: bool = False,
    ) -> Image.Image:
        """The ground around some hexes, from farther off if they do not fit six across."""
        box = self.frame(view, hexes, tight=tight)
        if is_close(box):
            sheet = self.ground.part(box, CLOSE)
        else:
            printed = self.ground.whole()
            left, top, right, bottom = (
                round((edge - printed.box[i % 2]) * printed.scale) for i, edge in enumerate(box)
            )
            sheet = Sheet(printed.image.crop((left, top, right, bottom)), box, printed.scale)
        self.overlay(sheet, view, highlights)
        where = self.neighbourhood(framing.with_attackers(view, hexes) if tight else hexes)
        return _headed(sheet.image, view, heading, headings.whose(view) or where)

    def neighbourhood(self, hexes: Collection[Hex]) -> str:
        """It names only what any close-up of the hexes shows: one of them, or a place right beside their middle."""
        board, centre = self.scenario.board, framing.middle(self.grid, hexes)

        def away(hex: Hex) -> float:
            return math.dist(self.grid.centre(hex), centre)

        places = [hex for hex in board.places if hex in hexes] or [hex for hex in board.places if away(hex) < 1.1]
        return f"Around {board.name(min(places or sorted(hexes), key=away))}"

    def overlay(self, sheet: Sheet, view: View, highlights: Highlights) -> None:
        """Stamp the state of play on some of the printed map."""
        grid = self.grid
        for hex in highlights.shaded:
            marks.ring(sheet, grid, hex, "#e0a80060", "#ffe14d48")
        for hex in view.seized():
            marks.ring(sheet, grid, hex, *marks.seized_colours(view.conventions.invader, view.names))
        for hex in highlights.chosen:
            marks.ring(sheet, grid, hex, style.INK)
        for mark in dict.fromkeys(view.marks):
            if mark.kind in ("arrival", "sighting"):
                marks.ring(sheet, grid, mark.hexes[-1], style.on_paper(view.names.colour(mark.side)))
            elif mark.kind in marks.TRAVEL:
                marks.trail(sheet, grid, mark, view.names)
        stacks.draw(sheet, self.scenario, self.names, view, highlights.lettered)
        for mark in marks.blows(view).values():
            marks.blow(sheet, grid, mark, view.names)


def is_close(box: Box) -> bool:
    """Whether a close-up of it has ground of its own, and is not cut from the whole map."""
    return max(box[2] - box[0], box[3] - box[1]) <= _WIDEST_CLOSE


def _legend(scenario: Scenario, view: View, box: Box, scale: float) -> Image.Image:
    notes = tuple(sorted({note for counter in view.counters for note in counter.notes}))
    draw = _built_in_legend if scenario.setup.is_built_in else _uploaded_legend
    return draw(scenario, box, scale, notes, view.conventions)


_built_in_legend, _uploaded_legend = lru_cache(maxsize=8)(boxes.legend), lru_cache(maxsize=1)(boxes.legend)


@lru_cache(maxsize=32)
def atlas(scenario: Scenario) -> Atlas:
    return Atlas(scenario)


def jpeg(image: Image.Image) -> bytes:
    """A close-up keeps its full colour detail. A whole map gives some up, to stay light on a phone."""
    is_small = image.width * image.height < 2_000_000
    # Pillow lets other threads run only while it encodes to a real file, and a whole map takes some 40 ms.
    with BytesIO() if is_small else TemporaryFile() as out:
        image.save(out, "JPEG", quality=86 if is_small else 74, subsampling=0 if is_small else 2)
        out.seek(0)
        return out.read()


def encoded(paint: Callable[[Atlas], Image.Image], maps: Atlas) -> bytes:
    return jpeg(paint(maps))


def _headed(image: Image.Image, view: View, heading: str, note: str) -> Image.Image:
    banner = boxes.banner(heading or view.heading, note, image.width)
    return stacked(banner, headings.score_line(view, image.width), image)
