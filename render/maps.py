"""A View in, a picture out."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO

from PIL import Image

from engine.core.hexes import Hex
from engine.core.scenario import Scenario
from engine.core.setup import Box, canonical
from engine.core.sides import COMMUNIST
from engine.core.text import number
from engine.core.views import Counter, View
from render import boxes, counters, framing, marks, situation, style
from render.geography import Geography
from render.ground import CLOSE, WHOLE, Ground, ground_of
from render.pen import around, middle
from render.sheet import Sheet


@dataclass(frozen=True)
class Highlights:
    """A player's choices: hexes that are open, hexes picked out by letter, and the hexes in hand."""

    shaded: Collection[Hex] = ()
    lettered: Mapping[Hex, str] = field(default_factory=dict)
    chosen: Collection[Hex] = ()


_PLAIN = Highlights()


class Atlas:
    """Draws one scenario's maps. Play is stamped on a copy of the printed map."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.grid = scenario, scenario.board.grid
        self._map = canonical(scenario.board.map)

    @property
    def ground(self) -> Ground:
        """It is looked up each time, so that a map which has gone out of use can be forgotten."""
        return ground_of(self._map)

    @property
    def geography(self) -> Geography:
        return self.ground.geography

    def whole(self, view: View, heading: str = "") -> Image.Image:
        printed, box = self.ground.whole(), self.geography.art.status_box
        sheet = Sheet(printed.image.copy(), printed.box, WHOLE)
        if legend := self.geography.art.legend_box:
            sheet.stamp(_legend(self.scenario, legend), middle(legend))
        self._overlay(sheet, view, _PLAIN)
        if not box:
            return _headed(sheet.image, heading or view.heading, f"{view.score.name}: {number(view.score.points)}")
        if trays := self.geography.art.trays_box:
            sheet.stamp(boxes.trays(self.scenario, view, trays, WHOLE), middle(trays))
        sheet.stamp(boxes.status(self.scenario, view, heading or view.heading, box, WHOLE), middle(box))
        return sheet.image

    def situation(self, view: View, heading: str = "") -> Image.Image:
        """The state of play at a glance, for a phone."""
        return situation.draw(self.scenario, self.ground, view, heading or view.heading)

    def close_up(
        self, view: View, hexes: Collection[Hex], heading: str = "", highlights: Highlights = _PLAIN
    ) -> Image.Image:
        """The ground around some hexes, from farther off if they do not fit six across."""
        centre = framing.middle(self.grid, hexes)
        if all(framing.holds(self.grid, centre, hex) for hex in hexes):
            box = framing.inside(framing.window(self.grid, centre), self.geography.bounds)
            sheet = self.ground.part(box, CLOSE)
        else:
            spans = [max(abs(self.grid.centre(hex)[axis] - centre[axis]) for hex in hexes) + 1 for axis in (0, 1)]
            printed = self.ground.whole()
            box = framing.inside(around(centre, max(4.5, spans[0]), max(4.5, spans[1])), self.geography.bounds)
            left, top, right, bottom = (round((edge - printed.box[i % 2]) * WHOLE) for i, edge in enumerate(box))
            sheet = Sheet(printed.image.crop((left, top, right, bottom)), box, WHOLE)
        self._overlay(sheet, view, highlights)
        return _headed(sheet.image, heading or view.heading, boxes.whose(view) or self.neighbourhood(hexes))

    def neighbourhood(self, hexes: Collection[Hex]) -> str:
        board, centre = self.scenario.board, framing.middle(self.grid, hexes)
        nearest = min(board.places or hexes, key=lambda hex: math.dist(self.grid.centre(hex), centre))
        return f"Around {board.name(nearest)}"

    def _overlay(self, sheet: Sheet, view: View, highlights: Highlights) -> None:
        grid, markers = self.grid, {marker.hex: marker for marker in view.markers}
        for hex in highlights.shaded:
            marks.ring(sheet, grid, hex, "#e0a80060", "#ffe14d48")
        for hex in highlights.chosen:
            marks.ring(sheet, grid, hex, style.INK)
        for marker in view.markers:
            if marker.side == COMMUNIST:
                marks.ring(sheet, grid, marker.hex, style.SIDE[COMMUNIST], style.SIDE[COMMUNIST] + "28")
        for mark in dict.fromkeys(view.marks):
            if mark.kind in ("arrival", "sighting"):
                marks.ring(sheet, grid, mark.hexes[-1], style.SIDE[mark.side])
            elif mark.kind in ("move", "flight", "retreat"):
                marks.trail(sheet, grid, mark)
        stacks: dict[Hex, list[Counter]] = {}
        for counter in view.counters:
            if counter.hex and sheet.shows(grid.centre(counter.hex)):
                stacks.setdefault(counter.hex, []).append(counter)
        for hex in sorted(stacks):
            sheet.stamp(
                counters.sprite(counters.faces(stacks[hex], self.scenario.forces), sheet.scale), grid.centre(hex)
            )
        # A hex has room for one result: its last attack's, or else its bombardment's.
        for mark in {
            mark.hexes[-1]: mark for kind in ("strike", "attack") for mark in view.marks if mark.kind == kind
        }.values():
            marks.blow(sheet, grid, mark)
        for name in self.geography.names:
            marks.place(sheet, name, markers.get(name.place.hex))
        for hex, text in highlights.lettered.items():
            marks.letter(sheet, grid, hex, text, hex in stacks)


@lru_cache(maxsize=8)
def _legend(scenario: Scenario, box: Box) -> Image.Image:
    return boxes.legend(scenario, box, WHOLE)


@lru_cache(maxsize=32)
def atlas(scenario: Scenario) -> Atlas:
    return Atlas(scenario)


def jpeg(image: Image.Image) -> bytes:
    """A close-up keeps its full colour detail. A whole map gives some up, to stay light on a phone."""
    out, small = BytesIO(), image.width * image.height < 2_000_000
    image.save(out, "JPEG", quality=86 if small else 74, subsampling=0 if small else 2)
    return out.getvalue()


def _headed(image: Image.Image, left: str, right: str) -> Image.Image:
    banner = boxes.banner(left, right, image.width)
    page = Image.new("RGB", (image.width, image.height + banner.height))
    page.paste(banner)
    page.paste(image, (0, banner.height))
    return page
