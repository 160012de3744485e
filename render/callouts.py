"""Finding room for labels on a crowded map."""

import math

from PIL import Image, ImageDraw

from engine.core.hexes import Point
from engine.core.setup import Box
from render.pen import around, contains

_BEARINGS = (0, 180, 340, 20, 200, 160, 320, 40, 220, 140, 300, 60, 240, 120, 270, 90)
"""Level first, which reads best."""
_STRIDE, _STEP = 8, 3

SIGN, LINE, PLACE, LABEL = 3, 8, 30, 250
"""What it costs a label's line to take a step across each, as a length that it would rather go round."""


class Callouts:
    """Remembers which parts of a page are taken, to a unit."""

    def __init__(self, width: float, height: float) -> None:
        self._page = 0, 0, width, height
        self._taken = Image.new("L", (math.ceil(width), math.ceil(height)))
        self._draw = ImageDraw.Draw(self._taken)
        self._costs = bytes(self._taken.width * self._taken.height)

    def keep_clear(self, box: Box, cost: int) -> None:
        self._draw.rectangle(box, cost)

    def place(self, anchor: Point, size: Point, nearest: float, farthest: float) -> tuple[Box, Point] | None:
        """The best free box for a label, and the point on it at which a line from its anchor should end."""
        least, best, self._costs = math.inf, None, self._taken.tobytes()
        for reach in range(math.ceil(nearest), math.ceil(farthest) + 1, _STRIDE):
            for bearing in map(math.radians, _BEARINGS if reach < least else ()):
                dx, dy = math.cos(bearing), math.sin(bearing)
                end = anchor[0] + dx * reach, anchor[1] + dy * reach
                across, down = max(-1, min(1, dx * 2)) * size[0] / 2, max(-1, min(1, dy * 1.2)) * size[1] / 2
                box = around((end[0] + across, end[1] + down), size[0] / 2, size[1] / 2)
                if self._is_free(box) and (cost := reach + self._toll(anchor, (dx, dy), nearest, reach)) < least:
                    least, best = cost, (box, end)
        if best:
            box, end = best
            self._draw.line([anchor, end], LINE, _STEP)
            self.keep_clear((box[0] - 1, box[1] - 1, box[2], box[3]), LABEL)
        return best

    def _cost(self, x: float, y: float) -> int:
        return self._costs[int(y) * self._taken.width + int(x)]

    def _is_free(self, box: Box) -> bool:
        # Most boxes fail at a corner, which is far quicker to look at.
        return (
            contains(self._page, box)
            and not (self._cost(box[0] + 1, box[1] + 1) or self._cost(box[2] - 1, box[3] - 1))
            and not self._taken.crop(box).getbbox()
        )

    def _toll(self, anchor: Point, way: Point, start: float, stop: int) -> int:
        steps = range(math.ceil(start), stop, _STEP)
        return sum(self._cost(anchor[0] + way[0] * step, anchor[1] + way[1] * step) for step in steps)
